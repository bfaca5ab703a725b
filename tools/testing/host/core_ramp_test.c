// SPDX-License-Identifier: MIT
/* The lines that take the place of tables of f32. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "kernels/detect.h"
#include "pixels/ramp.h"
#include "tests/random.h"

#define ENTRIES DRM_TINYCV_TABLE_ENTRIES
#define ROUNDS 2000

struct table {
	float of[ENTRIES];
};

static struct table table_of(double rescale, double mean, double stddev)
{
	struct table table;

	for (int v = 0; v < ENTRIES; v++)
		table.of[v] = (float)((v * rescale - mean) / stddev);
	return table;
}

/* Returns whether a line was found. If so, every back end must give the table. */
static bool fits(const struct table *table)
{
	struct tcv_ramps ramps = { .channels = 1 };
	u8 values[ENTRIES], made[sizeof(*table)];

	if (!tcv_ramp_fit(&ramps, 0, (const u8 *)table))
		return false;
	for (u32 lane = 1; lane < TCV_RAMP_LANES; lane++)
		tcv_ramp_copy(&ramps, lane, &ramps, 0);
	for (u32 v = 0; v < ENTRIES; v++)
		values[v] = v;
	for (u32 level = 0; level < tcv_kernels_count(); level++) {
		tcv_kernels_at(level)->map_ramp(&ramps, values, made, ENTRIES,
						0);
		assert_memory_equal(made, table, sizeof(made));
	}
	return true;
}

static void the_usual_tables_are_lines(void **state)
{
	static const double unit = 1.0 / 255, usual[][3] = {
		{ 1, 0, 1 },
		{ 1, 0, 255 },
		{ unit, 0, 1 },
		{ unit, 0.5, 0.5 },
		{ 1, 127.5, 127.5 },
		{ 1, 127.5, 128 },
		{ 1, 128, 128 },
		{ 1, 103.939, 1 },
		{ unit, 0.485, 0.229 },
		{ unit, 0.456, 0.224 },
		{ unit, 0.406, 0.225 },
		{ 1, 123.675, 58.395 },
		{ 1, 116.28, 57.12 },
		{ 1, 103.53, 57.375 },
		{ unit, 0.48145466, 0.26862954 },
		{ unit, 0.4578275, 0.26130258 },
		{ unit, 0.40821073, 0.27577711 },
	};

	for (size_t i = 0; i < ARRAY_SIZE(usual); i++) {
		struct table table =
			table_of(usual[i][0], usual[i][1], usual[i][2]);

		if (!fits(&table))
			fail_msg("no line for table %zu", i);
	}
}

static struct table any_table(struct tcv_random *random)
{
	double mean = tcv_random_in(random, 0, 600000) / 1000.0 - 200;
	double stddev = tcv_random_in(random, 1, 300000) / 1000.0;

	return table_of(1, tcv_random_chance(random, 4) ? (int)mean : mean,
			tcv_random_chance(random, 8) ? -stddev : stddev);
}

static void most_means_and_deviations_fit(void **state)
{
	struct tcv_random random = { .seed = 1 };
	u32 found = 0;

	for (u32 i = 0; i < ROUNDS; i++) {
		struct table table = any_table(&random);

		found += fits(&table);
	}
	assert_in_range(found, ROUNDS * 9 / 10, ROUNDS);
}

/* An entry that is off by its last place seldom leaves room for another line. */
static void a_changed_entry_is_kept(void **state)
{
	struct tcv_random random = { .seed = 2 };
	u32 found = 0;

	for (u32 i = 0; i < ROUNDS; i++) {
		struct table table = any_table(&random);
		float *entry =
			&table.of[tcv_random_in(&random, 0, ENTRIES - 1)];

		tcv_store32(entry, tcv_load32(entry) ^ 1);
		found += fits(&table);
	}
	assert_in_range(found, 0, ROUNDS / 10);
}

static void special_values_stay_in_the_table(void **state)
{
	static const u32 special[] = { TCV_F32_SIGN, 1, TCV_F32_INFINITY,
				       TCV_F32_NAN, TCV_F32_INFINITY - 1 };
	static const u32 places[] = { 0, 128, ENTRIES - 1 };

	for (size_t i = 0; i < ARRAY_SIZE(special); i++) {
		struct table table;

		for (size_t p = 0; p < ARRAY_SIZE(places); p++) {
			table = table_of(1, places[p], 1);
			tcv_store32(&table.of[places[p]], special[i]);
			assert_false(fits(&table));
		}
		for (size_t v = 0; v < ENTRIES; v++)
			tcv_store32(&table.of[v], special[i]);
		assert_false(fits(&table));
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_usual_tables_are_lines),
		cmocka_unit_test(most_means_and_deviations_fit),
		cmocka_unit_test(a_changed_entry_is_kept),
		cmocka_unit_test(special_values_stay_in_the_table),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

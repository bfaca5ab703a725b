// SPDX-License-Identifier: MIT
#include <err.h>
#include <stdlib.h>

#include "inject.h"
#include "lower/support.h"
#include "rig.h"
#include "run.h"
#include "tinycv_hw.h"

#define KMEMLEAK DEBUGFS "kmemleak"
/* It reports nothing younger than five seconds. */
#define KMEMLEAK_AGE_MS 5500
#define EXIT_USAGE 2

u64 run_count;
u64 run_seed = 1;
bool run_injects;

static s64 started_ns;

void run_sample(struct tcv_sample *sample, struct tcv_random *dice,
		u32 elements)
{
	static const struct tinycv_logic core = { U32_MAX, TINYCV_HW_MAX_LINE };
	bool any = tcv_random_chance(dice, 3);
	struct drm_tinycv_refusal why;

	do {
		tcv_sample_make(sample, dice,
				tcv_random_in(dice, 0, TCV_SAMPLE_KINDS - 1),
				elements);
	} while (!any && tinycv_logic_check(&core, &sample->op, &why));
}

void run_progress(u64 done, const char *what)
{
	static u64 tenths;

	if (done * 10 / run_count == tenths)
		return;
	tenths = done * 10 / run_count;
	print_message("# %llu %s after %lld s\n", done, what,
		      (now_ns() - started_ns) / NS_PER_MS / 1000);
}

static int prepare(void **state)
{
	if (file_exists(KMEMLEAK) && try_write(KMEMLEAK, "scan=off"))
		errx(EXIT_FAILURE, "boot this kernel with kmemleak=on");
	/* The dma-buf core warns if an exporter's vmap fails. */
	run_injects = inject_prepare() && inject_spare("dma_buf_vmap");
	if (!run_injects)
		print_message("# this kernel cannot make allocations fail\n");
	machine_reset();
	started_ns = now_ns();
	return 0;
}

static void the_driver_holds_nothing(void **state)
{
	rig_teardown(state);
}

static void kmemleak_finds_nothing(void **state)
{
	const char *leaks;

	skip_unless(file_exists(KMEMLEAK), "this kernel has no kmemleak");

	/* An object counts once two scans have seen it unchanged. */
	file_write(KMEMLEAK, "scan");
	sleep_ms(KMEMLEAK_AGE_MS);
	file_write(KMEMLEAK, "scan");

	leaks = file_read(KMEMLEAK);
	if (leaks[0])
		fail_msg("%s", leaks);
}

static u64 parse_argument(const char *text)
{
	char *end;
	u64 value = strtoull(text, &end, 0);

	if (*end || !value || text[0] == '-')
		errx(EXIT_USAGE, "'%s' is not a positive number", text);
	return value;
}

int run_main(int argc, char **argv, struct CMUnitTest test)
{
	const struct CMUnitTest tests[] = {
		test,
		cmocka_unit_test(the_driver_holds_nothing),
		cmocka_unit_test(kmemleak_finds_nothing),
	};

	if (argc < 2 || argc > 3)
		errx(EXIT_USAGE, "usage: %s COUNT [SEED]", argv[0]);
	run_count = parse_argument(argv[1]);
	if (argc > 2)
		run_seed = parse_argument(argv[2]);
	return cmocka_run_group_tests(tests, prepare, NULL);
}

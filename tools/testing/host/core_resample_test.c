// SPDX-License-Identifier: MIT
/*
 * The resampler's weights equal those of doubles and the C library, in all 22
 * bits. Pictures would not show that: a last bit moves one pixel in 30,000.
 */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "resize/filters/filter.h"
#include "resize/filters/resample_axis.h"
#include "trial.h"

#define TRIANGLE DRM_TINYCV_FILTER_PILLOW_BILINEAR
#define BICUBIC DRM_TINYCV_FILTER_BICUBIC
#define LANCZOS DRM_TINYCV_FILTER_LANCZOS
#define ONE (1 << TCV_RESAMPLE_BITS)

static double sinc(double t)
{
	return t ? sin(M_PI * t) / (M_PI * t) : 1;
}

static double kernel(u32 filter, double t)
{
	t = fabs(t);
	if (filter == TRIANGLE)
		return 1 - t;
	if (filter == LANCZOS)
		return sinc(t) * sinc(t / 3);
	return t < 1 ? (1.5 * t - 2.5) * t * t + 1 :
		       (1 - t) * (2 - t) * (2 - t) / 2;
}

static struct tcv_resample_axis weigh_with(const struct tcv_kernels *kernels,
					   u32 filter, u32 src, u32 dst)
{
	struct tcv_resample_axis axis = { .filter = tcv_filter(filter)->weights,
					  .src = src,
					  .dst = dst,
					  .readable = src,
					  .count = dst };
	u64 arena = 0;

	tcv_resample_describe_axis(&axis, &arena);
	arena = (uintptr_t)malloc(arena);
	tcv_resample_describe_axis(&axis, &arena);
	tcv_resample_estimate(&axis, kernels);
	tcv_resample_weigh_axis(&axis, false);
	return axis;
}

static struct tcv_resample_axis weigh(u32 filter, u32 src, u32 dst)
{
	return weigh_with(&tcv_scalar_kernels, filter, src, dst);
}

static void release(const struct tcv_resample_axis *axis)
{
	free(axis->reach);
}

static s32 weight(const struct tcv_resample_axis *axis, u32 x, u32 tap)
{
	return tcv_resample_weights(axis, x)[tap];
}

static void compare(u32 filter, u32 src, u32 dst)
{
	static double raw[TCV_MAX_SIZE];
	const struct tcv_resample_axis axis = weigh(filter, src, dst);
	const double ratio = (double)src / dst, slope = 1 / fmax(ratio, 1);

	for (u32 x = 0; x < dst; x++) {
		const struct tcv_resample_reach reach = axis.reach[x];
		/* A plain product could be fused with the difference below. */
		const double centre = fma(x + 0.5, ratio, 0);
		double total = 0;

		for (u32 i = 0; i < reach.count; i++) {
			raw[i] = kernel(filter, (reach.first + i - centre +
						 0.5) * slope);
			total += raw[i];
		}
		for (u32 i = 0; i < reach.count; i++) {
			double want = raw[i] / total * ONE;
			s32 got = weight(&axis, x, i);

			if (got != lround(want))
				fail_msg("%u: %u to %u: %u/%u: %d, not %.9f",
					 filter, src, dst, x, i, got, want);
		}
	}
	release(&axis);
}

static u32 any_length(struct tcv_random *random)
{
	return tcv_random_in(random, 1, BIT(tcv_random_in(random, 0, 12)));
}

static void weights_equal_those_of_doubles(void **state)
{
	struct tcv_random random = { .seed = 1 };

	for (u32 i = 0; i < trial_count(200); i++) {
		u32 src = any_length(&random), dst = any_length(&random);

		compare(TRIANGLE, src, dst);
		compare(LANCZOS, src, dst);
	}
}

static void weights_hold_at_the_size_limits(void **state)
{
	static const u32 pairs[][2] = { { TCV_MAX_SIZE, 1 },
					{ TCV_MAX_SIZE, 3 },
					{ 3, 4 * TCV_MAX_SIZE - 1 },
					{ TCV_MAX_SIZE - 1, TCV_MAX_SIZE } };

	for (u32 i = 0; i < ARRAY_SIZE(pairs); i++) {
		compare(TRIANGLE, pairs[i][0], pairs[i][1]);
		compare(LANCZOS, pairs[i][0], pairs[i][1]);
	}
}

static void weights_close_to_a_tie_go_the_same_way(void **state)
{
	/* With exact centres, one weight of each would go the other way. */
	compare(LANCZOS, 1521, 2528);
	compare(LANCZOS, 1845, 1147);
	/* These need more than the top 41 bits of the sum. */
	compare(BICUBIC, 4295, 224);
	compare(BICUBIC, 7613, 224);
}

static void compare_estimate(u32 filter, u32 src, u32 dst)
{
	const struct tcv_resample_axis exact = weigh(filter, src, dst);
	const struct tcv_resample_axis quick =
		weigh_with(tcv_best_kernels(), filter, src, dst);

	for (u32 x = 0; x < dst; x++) {
		assert_int_equal(quick.reach[x].first, exact.reach[x].first);
		assert_int_equal(quick.reach[x].count, exact.reach[x].count);
		assert_memory_equal(tcv_resample_weights(&quick, x),
				    tcv_resample_weights(&exact, x),
				    exact.reach[x].count * sizeof(s32));
	}
	release(&exact);
	release(&quick);
}

static void estimates_change_no_weight(void **state)
{
	static const u32 filters[] = { TRIANGLE, BICUBIC, LANCZOS };
	struct tcv_random random = { .seed = 2 };

	if (!tcv_best_kernels()->estimate) {
		print_message("no back end of this CPU estimates weights\n");
		skip();
	}
	for (u32 i = 0; i < trial_count(900); i++) {
		u32 src = any_length(&random), dst = any_length(&random);

		compare_estimate(filters[i % 3], src, dst);
	}
	compare_estimate(LANCZOS, 1521, 2528);
	compare_estimate(LANCZOS, 1845, 1147);
	compare_estimate(BICUBIC, 4295, 224);
	compare_estimate(LANCZOS, TCV_MAX_SIZE, 4 * TCV_MAX_SIZE - 1);
}

/*
 * The kernels sum bytes in 32 bits, and the high parts of two weights in 16. Any
 * run of weights may be merged into one, so all the positive ones must fit.
 */
static void check_headroom(const struct tcv_resample_axis *axis, u32 x)
{
	s32 positive = 0;

	assert_in_range(axis->reach[x].count, 1, axis->taps);
	for (u32 i = 0; i < axis->reach[x].count; i++)
		positive += max(weight(axis, x, i), 0);
	assert_in_range(positive, ONE / 2, ONE * 3 / 2);
}

/* Weights are largest at the edges of a short source. */
static void weights_fit_the_kernels(void **state)
{
	static const u32 filters[] = { TRIANGLE, BICUBIC, LANCZOS };
	static const u32 lengths[] = { 1, 2, 3, 4, 5, 6, 7, 11, 256 };
	const u32 count = ARRAY_SIZE(lengths);

	for (u32 i = 0; i < ARRAY_SIZE(filters) * count * count; i++) {
		const struct tcv_resample_axis axis =
			weigh(filters[i / count / count], lengths[i % count],
			      lengths[i / count % count]);

		for (u32 x = 0; x < axis.dst; x++)
			check_headroom(&axis, x);
		release(&axis);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(weights_equal_those_of_doubles),
		cmocka_unit_test(weights_hold_at_the_size_limits),
		cmocka_unit_test(weights_close_to_a_tie_go_the_same_way),
		cmocka_unit_test(estimates_change_no_weight),
		cmocka_unit_test(weights_fit_the_kernels),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

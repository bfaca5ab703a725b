// SPDX-License-Identifier: MIT
/* What the library adds to a warp and a blur: their maps and their weights. */
#include <math.h>

#include "host_rig.h"

static u8 in[] = { 0, 0, 0, 64, 0, 0, 0 }, out[sizeof(in)];

static int warp(struct tinycv_warp_opts opts)
{
	struct tinycv_image src = gray_at(in, sizeof(in), 1);
	struct tinycv_image dst = gray_at(out, sizeof(out), 1);

	memset(out, 9, sizeof(out));
	opts.sz = sizeof(opts);
	return tinycv_warp(ctx, &src, &dst, &opts);
}

static int blur(struct tinycv_blur_opts opts)
{
	struct tinycv_image src = gray_at(in, sizeof(in), 1);
	struct tinycv_image dst = gray_at(out, sizeof(out), 1);

	memset(out, 9, sizeof(out));
	opts.sz = sizeof(opts);
	opts.mode = opts.mode ?: TINYCV_BORDER_REPLICATE;
	return tinycv_blur(ctx, &src, &dst, &opts);
}

#define WARP(...) warp((struct tinycv_warp_opts){ __VA_ARGS__ })
#define BLUR(...) blur((struct tinycv_blur_opts){ __VA_ARGS__ })
#define assert_made(...) \
	assert_memory_equal(out, ((u8[]){ __VA_ARGS__ }), sizeof(out))

static void a_transform_goes_either_way(void **state)
{
	assert_works(WARP(.transform = { 1, 0, 1.5, 0, 1, 0 },
			  .value = { 8, 1 }));
	assert_made(8, 4, 0, 0, 32, 32, 0);
	assert_works(WARP(.transform = { 1, 0, 1.5, 0, 1, 0 },
			  .flags = TINYCV_WARP_INVERSE,
			  .mode = TINYCV_BORDER_REPLICATE, .value = { 8 }));
	assert_made(0, 32, 32, 0, 0, 0, 0);
	assert_works(WARP(.transform = { 0, 0, 3, 0, 0, 0 },
			  .flags = TINYCV_WARP_INVERSE));
	assert_made(64, 64, 64, 64, 64, 64, 64);
}

static void assert_refused(int result, const char *words)
{
	assert_fails(result, -EINVAL, words);
	assert_made(9, 9, 9, 9, 9, 9, 9);
}

static void bad_transforms_are_named(void **state)
{
	assert_refused(WARP(.transform = { 1, 2, 0, 2, 4, 0 }),
		       "opts.transform is singular");
	assert_refused(WARP(.transform = { 1, 0, NAN, 0, 1, 0 }),
		       "opts.transform is not finite");
	assert_refused(WARP(.transform = { 1e200, 0, 0, 0, 1e200, 0 }),
		       "opts.transform is too large");
	assert_refused(WARP(.transform = { 1 / 1e9, 0, 0, 0, 1, 0 }),
		       "opts.transform's reach");
	assert_refused(WARP(.transform = { 1e300, 0, -1e300, 0, 1, 0 },
			    .flags = TINYCV_WARP_INVERSE),
		       "the most is 1048576");
	assert_refused(WARP(.flags = 4), "opts.flags is 4");
	assert_fails(WARP(.transform = { 1, 0, 0, 0, 1, 0 },
			  .mode = TINYCV_BORDER_WRAP),
		     -EOPNOTSUPP, "opts.mode is wrap");
}

static void small_kernels_are_opencvs(void **state)
{
	assert_works(BLUR(.kernel_x = 1, .kernel_y = 3));
	assert_made(0, 0, 0, 64, 0, 0, 0);
	assert_works(BLUR(.kernel_x = 3, .kernel_y = 1));
	assert_made(0, 0, 16, 32, 16, 0, 0);
	assert_works(BLUR(.kernel_x = 5, .kernel_y = 5));
	assert_made(0, 4, 16, 24, 16, 4, 0);
	assert_works(BLUR(.kernel_x = 7, .kernel_y = 511));
	assert_made(2, 7, 14, 18, 14, 7, 2);
}

static void a_sigma_gives_the_size(void **state)
{
	assert_works(BLUR(.sigma_x = 1));
	assert_made(0, 3, 15, 26, 15, 3, 0);
	assert_works(BLUR(.sigma_x = 1 / 1e300));
	assert_made(0, 0, 0, 64, 0, 0, 0);
}

static void bad_kernels_are_named(void **state)
{
	assert_refused(BLUR(.kernel_x = 3), "opts.kernel_y is 0, which needs");
	assert_refused(BLUR(.kernel_x = 4, .kernel_y = 3),
		       "opts.kernel_x is 4");
	assert_refused(BLUR(.kernel_x = 3, .kernel_y = U32_MAX),
		       "opts.kernel_y is 4294967295; the most is 511");
	assert_refused(BLUR(.sigma_x = 1, .sigma_y = NAN),
		       "opts.sigma_y is not finite");
	assert_refused(BLUR(.sigma_x = 1e9), "more than 511 taps");
	assert_refused(BLUR(.sigma_x = 1, .mode = 5), "opts.mode is 5");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_transform_goes_either_way),
		cmocka_unit_test(bad_transforms_are_named),
		cmocka_unit_test(small_kernels_are_opencvs),
		cmocka_unit_test(a_sigma_gives_the_size),
		cmocka_unit_test(bad_kernels_are_named),
	};

	return run_library_tests(tests);
}

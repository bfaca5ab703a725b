// SPDX-License-Identifier: MIT
/* The calls of tinycv_c.h. */
#include <tinycv_c.h>

#include "host_rig.h"

static char in[8] = "abcdef", out[32];
static const TinyMat wide = { 2, 3, 1, in };
static const TinyMat wide_out = { 2, 3, 1, out }, tall_out = { 3, 2, 1, out };

static void assert_made(const char *want)
{
	assert_string_equal(out, want);
	memset(out, 0, sizeof(out));
}

static void pixels_are_moved(void **state)
{
	tinycv_transpose_ui8(&wide, &tall_out);
	assert_made("adbecf");
	tinycv_flip_ui8(&wide, &wide_out, true, false);
	assert_made("defabc");
	tinycv_flip_ui8(&wide, &wide_out, false, true);
	assert_made("cbafed");
	tinycv_flip_ui8(&wide, &wide_out, true, true);
	assert_made("fedcba");
	tinycv_rotate_ui8(&wide, &tall_out, true);
	assert_made("daebfc");
	tinycv_rotate_ui8(&wide, &tall_out, false);
	assert_made("cfbead");
	tinycv_rotate_f16(&(TinyMat){ 1, 3, 1, in }, &(TinyMat){ 3, 1, 1, out },
			  false);
	assert_made("efcdab");
	tinycv_roi_copy_ui8(&wide, &(TinyMat){ 2, 2, 1, out }, 0, 2, 1, 3);
	assert_made("bcef");
	tinycv_roi_copy_ui8(&(TinyMat){ 3, 1, 2, in },
			    &(TinyMat){ 1, 1, 2, out }, 2, 3, 0, 1);
	assert_made("ef");
}

static void values_are_converted(void **state)
{
	u8 row[] = { 0, 200 };

	errno = EDOM;
	tinycv_cvt_rgb2bgr_ui8(&(TinyMat){ 1, 2, 3, in },
			       &(TinyMat){ 1, 2, 3, out });
	assert_int_equal(errno, EDOM);
	assert_made("cbafed");
	tinycv_cvt_gray2rgb_ui8(&wide, &(TinyMat){ 2, 3, 3, out });
	assert_made("aaabbbcccdddeeefff");
	tinycv_resize_linear_ui8(&(TinyMat){ 1, 2, 1, row },
				 &(TinyMat){ 1, 4, 1, out });
	assert_memory_equal(out, ((u8[]){ 0, 50, 150, 200 }), 4);
	memset(out, 0, sizeof(out));
}

static void colours_follow_megccs_formulas(void **state)
{
	u8 rgb[] = { 255, 0, 0, 10, 200, 250 },
	   nv21[] = { 100, 250, 7, 200, 60, 128, 128 };
	const TinyMat pixels = { 1, 2, 3, rgb };
	float gray[] = { 1.5f, -2 }, spread[6];

	tinycv_cvt_rgb2gray_ui8(&pixels, &(TinyMat){ 1, 2, 1, out });
	assert_made("\114\225");
	tinycv_cvt_rgb2yuv_ui8(&pixels, &(TinyMat){ 1, 2, 3, out });
	assert_memory_equal(out, ((u8[]){ 29, 239, 103, 193, 38, 178 }), 6);
	tinycv_cvt_yuv2bgr_nv21_ui8(&(TinyMat){ 2, 3, 1, nv21 },
				    &(TinyMat){ 1, 3, 3, out });
	assert_memory_equal(out, ((u8[]){ 0, 72, 200, 129, 222, 255, 7, 7, 7 }),
			    9);
	memset(out, 0, sizeof(out));
	tinycv_cvt_gray2rgb_f32(&(TinyMat){ 1, 2, 1, gray },
				&(TinyMat){ 1, 2, 3, spread });
	assert_memory_equal(spread, ((float[]){ 1.5f, 1.5f, 1.5f, -2, -2, -2 }),
			    sizeof(spread));
}

static void warps_take_the_way_back(void **state)
{
	const double shift[] = { 1, 0, 1, 0, 1, 0 };

	tinycv_warp_affine_replicate_linear_ui8(&wide, &wide_out, shift);
	assert_made("bcceff");
	tinycv_warp_affine_constant_linear_ui8(&wide, &wide_out, shift, '.');
	assert_made("bc.ef.");
}

static void floats_are_resized(void **state)
{
	float row[] = { 0, 2 }, made[4];

	tinycv_resize_linear_f32(&(TinyMat){ 1, 2, 1, row },
				 &(TinyMat){ 1, 4, 1, made });
	assert_memory_equal(made, ((float[]){ 0, 0.5f, 1.5f, 2 }),
			    sizeof(made));
}

/* Five taps across a row of 16, 32 and 64, of which the first result is taken. */
static void each_blur_has_its_border(void **state)
{
	static const struct {
		typeof(tinycv_gaussian_blur_constant_ui8) *calls[2];
		u8 first;
	} blurs[] = {
		{ { tinycv_gaussian_blur_constant_ui8,
		    tinycv_gaussian_blur_constant_f32 },
		  18 },
		{ { tinycv_gaussian_blur_replicate_ui8,
		    tinycv_gaussian_blur_replicate_f32 },
		  23 },
		{ { tinycv_gaussian_blur_reflect_ui8,
		    tinycv_gaussian_blur_reflect_f32 },
		  24 },
		{ { tinycv_gaussian_blur_reflect_101_ui8,
		    tinycv_gaussian_blur_reflect_101_f32 },
		  30 },
	};
	float floats[] = { 16, 32, 64 }, made[3];
	u8 bytes[] = { 16, 32, 64 }, rounded[3];

	for (size_t i = 0; i < ARRAY_SIZE(blurs); i++) {
		blurs[i].calls[0](&(TinyMat){ 1, 3, 1, bytes },
				  &(TinyMat){ 1, 3, 1, rounded }, 1, 5, 0, 0);
		blurs[i].calls[1](&(TinyMat){ 1, 3, 1, floats },
				  &(TinyMat){ 1, 3, 1, made }, 1, 5, 0, 0);
		assert_int_equal(rounded[0], blurs[i].first);
		assert_true(made[0] == blurs[i].first);
	}
}

static void assert_refused(const char *words)
{
	static const char blank[sizeof(out)];

	assert_fails(errno, EINVAL, words);
	assert_memory_equal(out, blank, sizeof(out));
	errno = 0;
}

static void refusals_write_nothing(void **state)
{
	tinycv_transpose_ui8(&wide, &wide_out);
	assert_refused("dst.width");
	tinycv_roi_copy_ui8(&wide, &wide_out, 1, 3, 0, 3);
	assert_refused("row_to is 3; the most is 2");
	tinycv_roi_copy_ui8(&wide, &wide_out, 0, 2, SIZE_MAX, 2);
	assert_refused("col_to");
	tinycv_cvt_gray2rgb_ui8(&wide, &(TinyMat){ 3, 2, 3, out });
	assert_refused("dst.cols");
	tinycv_cvt_rgb2bgr_ui8(&wide, &wide_out);
	assert_refused("src.channels");
	tinycv_resize_linear_ui8(&wide,
				 &(TinyMat){ SIZE_MAX / 2 + 2, 1, 1, out });
	assert_refused("dst.height");
	tinycv_resize_linear_ui8(NULL, &wide_out);
	assert_refused("src is NULL");
	tinycv_cvt_rgb2gray_ui8(&wide, &wide_out);
	assert_refused("src.channels");
	tinycv_cvt_yuv2bgr_nv21_ui8(&wide_out, &(TinyMat){ 2, 3, 3, out });
	assert_refused("overlaps");
	tinycv_warp_affine_replicate_linear_ui8(&wide, &wide_out, NULL);
	assert_refused("trans is NULL");
	tinycv_gaussian_blur_reflect_ui8(&wide, &wide_out, -1, 3, 0, 0);
	assert_refused("kernel_h");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(pixels_are_moved),
		cmocka_unit_test(values_are_converted),
		cmocka_unit_test(colours_follow_megccs_formulas),
		cmocka_unit_test(warps_take_the_way_back),
		cmocka_unit_test(floats_are_resized),
		cmocka_unit_test(each_blur_has_its_border),
		cmocka_unit_test(refusals_write_nothing),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

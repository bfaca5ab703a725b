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

static void assert_refused(const char *words)
{
	assert_fails(errno, EINVAL, words);
	assert_made("");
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
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(pixels_are_moved),
		cmocka_unit_test(values_are_converted),
		cmocka_unit_test(refusals_write_nothing),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

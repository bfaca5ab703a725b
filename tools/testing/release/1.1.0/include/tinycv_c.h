/* SPDX-License-Identifier: MIT */
#ifndef TINYCV_C_H
#define TINYCV_C_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * DOC: Compatibility calls
 *
 * These have the names and arguments of MegCC's tinycv. They need no context,
 * and run on the user engine in the calling thread.
 *
 * They return nothing. A call that is refused leaves the destination as it
 * was, sets errno, and has its message in tinycv_last_error(); any other leaves
 * errno alone. Source and destination may not overlap.
 */

/**
 * struct TinyMat - An image with interleaved channels and packed rows
 * @rows: Its height.
 * @cols: Its width.
 * @channels: Elements in a pixel.
 * @data: The first of them.
 */
typedef struct TinyMat {
	size_t rows;
	size_t cols;
	size_t channels;
	void *data;
} TinyMat;

/**
 * tinycv_resize_linear_ui8() - Scale bilinearly, as tinycv_resize() does
 * @src: What is read.
 * @dst: What is written.
 */
void tinycv_resize_linear_ui8(const TinyMat *src, const TinyMat *dst);

/**
 * tinycv_transpose_ui8() - Swap rows and columns
 * @src: What is read.
 * @dst: What is written.
 */
void tinycv_transpose_ui8(const TinyMat *src, const TinyMat *dst);

/**
 * tinycv_flip_ui8() - Mirror
 * @src: What is read.
 * @dst: What is written.
 * @vertical: Swap top and bottom.
 * @horizontal: Swap left and right.
 */
void tinycv_flip_ui8(const TinyMat *src, const TinyMat *dst, bool vertical,
		     bool horizontal);

/**
 * tinycv_rotate_ui8() - Rotate by a quarter turn
 * @src: What is read.
 * @dst: What is written.
 * @clockwise: Which way.
 */
void tinycv_rotate_ui8(const TinyMat *src, const TinyMat *dst, bool clockwise);

/**
 * tinycv_rotate_f16() - Rotate an image of 16-bit floats by a quarter turn
 * @src: What is read.
 * @dst: What is written.
 * @clockwise: Which way.
 */
void tinycv_rotate_f16(const TinyMat *src, const TinyMat *dst, bool clockwise);

/**
 * tinycv_roi_copy_ui8() - Copy a rectangle
 * @src: What is read.
 * @dst: What is written, of the rectangle's size.
 * @row_from: Its first row.
 * @row_to: Just past its last row.
 * @col_from: Its first column.
 * @col_to: Just past its last column.
 */
void tinycv_roi_copy_ui8(const TinyMat *src, const TinyMat *dst,
			 size_t row_from, size_t row_to, size_t col_from,
			 size_t col_to);

/**
 * tinycv_cvt_rgb2bgr_ui8() - Swap the first and the third channel
 * @src: Three channels.
 * @dst: Three channels, of the same size.
 */
void tinycv_cvt_rgb2bgr_ui8(const TinyMat *src, const TinyMat *dst);

/**
 * tinycv_cvt_gray2rgb_ui8() - Make three equal channels of one
 * @src: One channel.
 * @dst: Three channels, of the same size.
 */
void tinycv_cvt_gray2rgb_ui8(const TinyMat *src, const TinyMat *dst);

/**
 * tinycv_cvt_gray2rgb_f32() - Make three equal channels of one, for floats
 * @src: One channel.
 * @dst: Three channels, of the same size.
 */
void tinycv_cvt_gray2rgb_f32(const TinyMat *src, const TinyMat *dst);

/**
 * tinycv_cvt_rgb2gray_ui8() - Convert to gray, with weights of 14 bits
 * @src: Three channels.
 * @dst: One channel, of the same size.
 */
void tinycv_cvt_rgb2gray_ui8(const TinyMat *src, const TinyMat *dst);

/**
 * tinycv_cvt_rgb2yuv_ui8() - Convert to Y, U and V
 * @src: Three channels, of which the first is weighed as blue.
 * @dst: Three channels, of the same size.
 */
void tinycv_cvt_rgb2yuv_ui8(const TinyMat *src, const TinyMat *dst);

/**
 * tinycv_cvt_yuv2bgr_nv21_ui8() - Convert full-range NV21, with weights of 8 bits
 * @src: Its two planes, packed. Only the address is looked at.
 * @dst: Three channels. It gives the size.
 */
void tinycv_cvt_yuv2bgr_nv21_ui8(const TinyMat *src, const TinyMat *dst);

/**
 * tinycv_resize_linear_f32() - Scale floats bilinearly, as tinycv_resize() does
 * @src: What is read.
 * @dst: What is written.
 */
void tinycv_resize_linear_f32(const TinyMat *src, const TinyMat *dst);

/**
 * tinycv_warp_affine_replicate_linear_ui8() - Warp, repeating the edges
 * @src: One to four channels.
 * @dst: The same channels.
 * @trans: Six numbers that map the destination to the source.
 */
void tinycv_warp_affine_replicate_linear_ui8(const TinyMat *src,
					     const TinyMat *dst,
					     const double *trans);

/**
 * tinycv_warp_affine_constant_linear_ui8() - Warp, with a constant outside
 * @src: One to four channels.
 * @dst: The same channels.
 * @trans: Six numbers that map the destination to the source.
 * @board: The constant, in every channel.
 */
void tinycv_warp_affine_constant_linear_ui8(const TinyMat *src,
					    const TinyMat *dst,
					    const double *trans, uint8_t board);

/**
 * DOC: Gaussian blur
 *
 * ``tinycv_gaussian_blur_MODE_TYPE(src, dst, kernel_h, kernel_w, sigma_x,
 * sigma_y)`` is tinycv_blur(). MODE is ``constant``, ``reflect``, ``reflect_101``
 * or ``replicate``, and TYPE is ``ui8`` or ``f32``. A size of 0 or less follows
 * from the sigma. Results are rounded, where MegCC's are cut off and so darker.
 */
void tinycv_gaussian_blur_constant_ui8(const TinyMat *src, const TinyMat *dst,
				       int kernel_h, int kernel_w,
				       double sigma_x, double sigma_y);
void tinycv_gaussian_blur_constant_f32(const TinyMat *src, const TinyMat *dst,
				       int kernel_h, int kernel_w,
				       double sigma_x, double sigma_y);
void tinycv_gaussian_blur_reflect_ui8(const TinyMat *src, const TinyMat *dst,
				      int kernel_h, int kernel_w,
				      double sigma_x, double sigma_y);
void tinycv_gaussian_blur_reflect_f32(const TinyMat *src, const TinyMat *dst,
				      int kernel_h, int kernel_w,
				      double sigma_x, double sigma_y);
void tinycv_gaussian_blur_reflect_101_ui8(const TinyMat *src,
					  const TinyMat *dst, int kernel_h,
					  int kernel_w, double sigma_x,
					  double sigma_y);
void tinycv_gaussian_blur_reflect_101_f32(const TinyMat *src,
					  const TinyMat *dst, int kernel_h,
					  int kernel_w, double sigma_x,
					  double sigma_y);
void tinycv_gaussian_blur_replicate_ui8(const TinyMat *src, const TinyMat *dst,
					int kernel_h, int kernel_w,
					double sigma_x, double sigma_y);
void tinycv_gaussian_blur_replicate_f32(const TinyMat *src, const TinyMat *dst,
					int kernel_h, int kernel_w,
					double sigma_x, double sigma_y);

#ifdef __cplusplus
}
#endif

#endif /* TINYCV_C_H */

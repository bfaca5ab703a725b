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

#ifdef __cplusplus
}
#endif

#endif /* TINYCV_C_H */

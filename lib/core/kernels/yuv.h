/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The row kernels that convert colours. */
#ifndef TCV_KERNELS_YUV_H
#define TCV_KERNELS_YUV_H

#include "base.h"

/* Y, U and V; or R, G and B. */
#define TCV_YUV_COMPONENTS 3

/* Colour coefficients have this many fractional bits. */
#define TCV_MATRIX_BITS 20
#define TCV_CHROMA_ZERO 128

/**
 * struct tcv_matrix - How YUV becomes RGB
 * @black: The luma of black.
 * @y: The weight of luma above @black in each colour.
 * @rv: Of V in red.
 * @gu: Of U in green.
 * @gv: Of V in green.
 * @bu: Of U in blue.
 */
struct tcv_matrix {
	s32 black;
	s32 y;
	s32 rv;
	s32 gu;
	s32 gv;
	s32 bu;
};

/* Converts @count pixels from three planes of one size to three others. */
typedef void tcv_yuv_to_rgb_fn(const struct tcv_matrix *matrix,
			       const u8 *const *yuv, u8 *const *rgb, u32 count);

/**
 * struct tcv_yuv_taps - The four source pixels of each output of a row
 * @matrix: How they become RGB.
 * @top: Y, U and V of the upper row: each output's left tap, and then its right.
 * @bottom: Those of the lower row. Chroma that is shared has the same pointers.
 * @weights: For each output, tcv_weight_pair() of its right tap.
 * @weight: The weight of @bottom, as in &struct tcv_row_pair.
 */
struct tcv_yuv_taps {
	const struct tcv_matrix *matrix;
	const u8 *top[TCV_YUV_COMPONENTS];
	const u8 *bottom[TCV_YUV_COMPONENTS];
	const u16 *weights;
	u32 weight;
};

/* Converts the taps of @count outputs, and blends them into three planes. */
typedef void tcv_yuv_blend_fn(const struct tcv_yuv_taps *taps, u8 *const *rgb,
			      u32 count);

/**
 * struct tcv_gray - How one or three planes become gray
 * @black: What is taken from each sample first, down to 0.
 * @planes: How many.
 * @weights: Theirs, with %TCV_MATRIX_BITS fractional bits. They add up to less
 *	than 2.
 */
struct tcv_gray {
	u32 black;
	u32 planes;
	u32 weights[TCV_YUV_COMPONENTS];
};

/* Makes @count pixels, rounded half up and saturated. */
typedef void tcv_to_gray_fn(const struct tcv_gray *gray,
			    const u8 *const *planes, u8 *out, u32 count);

#endif /* TCV_KERNELS_YUV_H */

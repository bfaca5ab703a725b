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

/*
 * The rest convert YUV where it lies, when two neighbours share their chroma.
 * They work out each chroma term once for up to four pixels.
 */

/**
 * enum tcv_packing - How the samples of a row lie
 * @TCV_PACKING_OTHER: In a way that these kernels do not take.
 * @TCV_PACKING_PLANAR: Each component has a plane.
 * @TCV_PACKING_SEMI_PLANAR: U and V are interleaved, in either order.
 * @TCV_PACKING_PACKED: Four bytes hold two pixels, in any order.
 */
enum tcv_packing {
	TCV_PACKING_OTHER,
	TCV_PACKING_PLANAR,
	TCV_PACKING_SEMI_PLANAR,
	TCV_PACKING_PACKED,
};

/*
 * Two rows of a frame, from an even column.
 * @top: The first Y, U and V of one.
 * @bottom: Those of the other. Chroma that is shared has the same pointers.
 */
struct tcv_subsampled {
	const struct tcv_matrix *matrix;
	enum tcv_packing packing;
	const u8 *top[TCV_YUV_COMPONENTS];
	const u8 *bottom[TCV_YUV_COMPONENTS];
};

/*
 * Takes @pairs pairs of pixels from each row.
 *
 * subsampled_to_rgb writes the three planes of the top row, and after them in
 * @rgb those of the bottom row. That has the same chroma; or else its Y is NULL,
 * and it is left out.
 *
 * subsampled_halve writes three planes with the mean of each two by two pixels.
 */
typedef void tcv_subsampled_fn(const struct tcv_subsampled *rows,
			       u8 *const *rgb, u32 pairs);

static inline size_t tcv_luma_pitch(enum tcv_packing packing)
{
	return packing == TCV_PACKING_PACKED ? 2 : 1;
}

static inline size_t tcv_chroma_pitch(enum tcv_packing packing)
{
	return packing == TCV_PACKING_PLANAR ? 1 : 2 * tcv_luma_pitch(packing);
}

/*
 * The start of the interleaved bytes that hold component @c of a row's first
 * pair.
 */
static inline const u8 *tcv_pair_start(const u8 *const *row, u32 c,
				       enum tcv_packing packing)
{
	const u8 *chroma = min(row[1], row[2]);

	if (packing == TCV_PACKING_PACKED)
		return min(row[0], chroma);
	return c && packing == TCV_PACKING_SEMI_PLANAR ? chroma : row[c];
}

#endif /* TCV_KERNELS_YUV_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The row kernels that convert YUV where it lies, when two neighbours share
 * their chroma. They work out each chroma term once for up to four pixels.
 */
#ifndef TCV_KERNELS_SUBSAMPLED_H
#define TCV_KERNELS_SUBSAMPLED_H

#include "yuv.h"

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

/**
 * struct tcv_subsampled - Two rows of a frame, from an even column
 * @matrix: How they become RGB.
 * @packing: How they lie.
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

#endif /* TCV_KERNELS_SUBSAMPLED_H */

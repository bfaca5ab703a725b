/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The row kernels of warping: before its taps are fetched, and after. */
#ifndef TCV_KERNELS_WARP_H
#define TCV_KERNELS_WARP_H

#include "base.h"

/* Fractional bits of the terms of a position, and of the position itself. */
#define TCV_WARP_TERM_BITS 10
#define TCV_WARP_BITS 5
#define TCV_WARP_ONE (1U << TCV_WARP_BITS)

/* The most pixels that are made together, and the most bytes in one. */
#define TCV_WARP_PIXELS 256U
#define TCV_WARP_LANES 4

/* The terms of columns can be read up to a multiple of this many. */
#define TCV_WARP_GROUP 8U

/**
 * struct tcv_warp_terms - Positions on one axis of the source, modulo 2^32
 * @columns: The term of each output column.
 * @row: That of the output row, with what rounds the sum.
 */
struct tcv_warp_terms {
	const u32 *columns;
	u32 row;
};

/**
 * struct tcv_warp_axis - Where output pixels lie on that axis
 * @pixels: Their first taps.
 * @weights: Those of their second taps, once for each byte of a pixel.
 */
struct tcv_warp_axis {
	s32 pixels[TCV_WARP_PIXELS];
	u8 weights[TCV_WARP_PIXELS * TCV_WARP_LANES];
};

/* Locates @count pixels of 1, 2 or 4 @lanes. It may clobber the rest of @axis. */
typedef void tcv_warp_locate_fn(const struct tcv_warp_terms *terms, u32 lanes,
				struct tcv_warp_axis *axis, u32 count);

/*
 * The taps of some outputs, two neighbours at a time.
 * @rows: The upper pairs, and the lower. Each takes twice the lanes of a pixel,
 *	and starts with its two pixels side by side.
 * @pixel: Bytes in a pixel, 1 to 4.
 */
struct tcv_warp_pairs {
	const u8 *rows[2];
	const u8 *x_weights;
	const u8 *y_weights;
	u32 pixel;
};

static inline u32 tcv_warp_lanes(u32 pixel)
{
	return pixel > 2 ? TCV_WARP_LANES : pixel;
}

/* Makes @count pixels. A spare lane repeats the first. */
typedef void tcv_warp_blend_fn(const struct tcv_warp_pairs *pairs, u8 *out,
			       u32 count);

#endif /* TCV_KERNELS_WARP_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The row kernel that fills in the missing colours of a Bayer mosaic. */
#ifndef TCV_KERNELS_BAYER_H
#define TCV_KERNELS_BAYER_H

#include "base.h"

/* A pixel depends on this many rows, and on as many columns. */
#define TCV_MOSAIC_ROWS 3U

/*
 * The order of the results. A row of a mosaic has green and its own colour,
 * which is red or blue. The rows above and below it have the other.
 */
enum {
	TCV_MOSAIC_OWN,
	TCV_MOSAIC_GREEN,
	TCV_MOSAIC_OTHER,
	TCV_MOSAIC_COLOURS
};

/*
 * Makes @pairs pairs of pixels from the middle one of three @rows, which starts
 * with its own colour. It reads one more sample at both ends of each row.
 * @ahead is a prefetch hint: the bytes to the rows that are read next.
 */
typedef void tcv_demosaic_fn(const u8 *const *rows, ptrdiff_t ahead,
			     u8 *const *colours, u32 pairs);

/* The colours at column @x of the middle row, between columns @left and @right. */
static __always_inline void tcv_demosaic_pixel(const u8 *const *rows,
					       ptrdiff_t left, ptrdiff_t x,
					       ptrdiff_t right, bool green,
					       u8 *colours)
{
	const u32 across = rows[1][left] + rows[1][right];
	const u32 down = rows[0][x] + rows[2][x];
	const u32 corners =
		rows[0][left] + rows[0][right] + rows[2][left] + rows[2][right];
	const u32 here = rows[1][x];

	colours[TCV_MOSAIC_OWN] = green ? (across + 1) / 2 : here;
	colours[TCV_MOSAIC_GREEN] = green ? here : (across + down + 2) / 4;
	colours[TCV_MOSAIC_OTHER] = green ? (down + 1) / 2 : (corners + 2) / 4;
}

#endif /* TCV_KERNELS_BAYER_H */

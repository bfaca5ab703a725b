/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The colours of any one pixel of a Bayer frame. */
#ifndef TCV_BAYER_H
#define TCV_BAYER_H

#include "frame.h"

/* The three rows, or the three columns, from which a pixel is made. */
struct tcv_neighbours {
	u32 before;
	u32 centre;
	u32 after;
};

/*
 * The outermost pixels repeat their neighbours. A side that is too short to have
 * an inner pixel wraps around.
 */
static __always_inline struct tcv_neighbours tcv_bayer_neighbours(u32 at,
								  u32 length)
{
	if (length < TCV_MOSAIC_ROWS)
		return (struct tcv_neighbours){ length - 1 - at, at,
						length - 1 - at };
	at = clamp(at, 1U, length - 2);
	return (struct tcv_neighbours){ at - 1, at, at + 1 };
}

/* Whether the own colour of row @y is blue. */
static inline bool tcv_bayer_row_is_blue(const struct tcv_frame *frame, u32 y)
{
	return (y ^ frame->red_y) & 1;
}

static inline bool tcv_bayer_is_green(const struct tcv_frame *frame, u32 x,
				      u32 y)
{
	return (x ^ frame->red_x ^ y ^ frame->red_y) & 1;
}

/* The R, G and B of a pixel inside the frame. @first is row 0, column 0. */
static __always_inline void tcv_bayer_pixel(const struct tcv_frame *frame,
					    const u8 *first, u32 x, u32 y,
					    u8 *rgb)
{
	const struct tcv_neighbours xs = tcv_bayer_neighbours(x, frame->width);
	const struct tcv_neighbours ys = tcv_bayer_neighbours(y, frame->height);
	const ptrdiff_t stride = frame->components[0].stride;
	const u8 *const rows[] = { first + (s32)ys.before * stride,
				   first + (s32)ys.centre * stride,
				   first + (s32)ys.after * stride };
	const bool blue = tcv_bayer_row_is_blue(frame, ys.centre);
	u8 colours[TCV_MOSAIC_COLOURS];

	tcv_demosaic_pixel(rows, xs.before, xs.centre, xs.after,
			   tcv_bayer_is_green(frame, xs.centre, ys.centre),
			   colours);
	rgb[0] = blue ? colours[TCV_MOSAIC_OTHER] : colours[TCV_MOSAIC_OWN];
	rgb[1] = colours[TCV_MOSAIC_GREEN];
	rgb[2] = blue ? colours[TCV_MOSAIC_OWN] : colours[TCV_MOSAIC_OTHER];
}

#endif /* TCV_BAYER_H */

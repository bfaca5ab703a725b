/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The row kernels of area scaling by small whole ratios. */
#ifndef TCV_KERNELS_BOX_H
#define TCV_KERNELS_BOX_H

#include "base.h"

/* The longest side of a box. Its sum then fits 15 bits, and divides exactly. */
#define TCV_BOX_SIDE 8U

/* The box kernel may make its elements up to a multiple of this many. */
#define TCV_BOX_STEP 64U

/* The box_pixels kernel makes this many at a time, and fewer only slowly. */
#define TCV_BOX_PIXELS 8U

/**
 * struct tcv_box - How sums of rows become means
 * @taps: The width of a box in pixels.
 * @channels: Elements in a pixel.
 * @half: Half the pixels in a box.
 * @inverse: 2^(15 + @shift) over the pixels in a box, rounded up. It is below
 *	2^15.
 * @shift: See @inverse.
 */
struct tcv_box {
	u32 taps;
	u32 channels;
	u32 half;
	u32 inverse;
	u32 shift;
};

/* Takes a box of at least two pixels. */
static inline struct tcv_box tcv_box_of(u32 width, u32 height, u32 channels)
{
	u32 pixels = width * height, shift = fls64(pixels - 1) - 1;

	return (struct tcv_box){ width, channels, pixels / 2,
				 DIV_ROUND_UP(1U << (15 + shift), pixels),
				 shift };
}

/*
 * Makes the mean of the box that starts at each of @count elements of @line.
 * That is more than a sampler wants, but takes no shuffles.
 */
typedef void tcv_box_fn(const struct tcv_box *box, const u16 *line, u8 *means,
			u32 count);

/*
 * Makes @count whole pixels of three or four channels, from boxes that lie side
 * by side. It may read %TCV_BOX_STEP elements past the last box.
 */
typedef void tcv_box_pixels_fn(const struct tcv_box *box, const u16 *line,
			       u8 *out, u32 count);

#endif /* TCV_KERNELS_BOX_H */

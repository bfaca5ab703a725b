/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Bars: the fill around the part of a destination that the picture covers. */
#ifndef TCV_BARS_H
#define TCV_BARS_H

#include "pixels/target.h"

/**
 * struct tcv_bars - The plan of the bars
 * @covered: The part of the destination to leave alone. It may be empty.
 * @width: Columns of the destination.
 * @height: Rows of the destination.
 * @channels: Channels of the destination.
 * @planes: Planes of the destination; 0 if there are no bars.
 * @pixel: Bytes of a pixel in each plane.
 * @stride: Bytes between the rows of each plane.
 * @patterns: The repeating fill bytes of each plane.
 * @fill: The row kernel.
 */
struct tcv_bars {
	struct drm_tinycv_rect covered;
	u32 width;
	u32 height;
	u32 channels;
	u32 planes;
	u32 pixel;
	size_t stride[DRM_TINYCV_MAX_PLANES];
	u8 *patterns[DRM_TINYCV_MAX_PLANES];
	tcv_fill_fn *fill;
};

/* The next column and row to fill. */
struct tcv_bars_cursor {
	u32 x;
	u32 y;
};

/*
 * Completes @bars, whose members up to the height are set, and allocates
 * patterns.
 */
void tcv_bars_describe(struct tcv_bars *bars, const struct tcv_target *target,
		       u64 *arena);
void tcv_bars_plan(struct tcv_bars *bars, const struct tcv_target *target,
		   const struct tcv_kernels *kernels);

/* Cost of all the bars of one image. */
u64 tcv_bars_work(const struct tcv_bars *bars);

static inline struct tcv_bars_cursor tcv_bars_start(const struct tcv_bars *bars,
						    const struct tcv_band *band)
{
	return (struct tcv_bars_cursor){ 0, bars->planes ? band->first :
							   band->end };
}

/* Continues the bars of @band. Returns true once they are done. */
bool tcv_bars_run(const struct tcv_bars *bars, struct tcv_bars_cursor *at,
		  const struct tcv_band *band, s32 *budget);

#endif /* TCV_BARS_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The fill around the part of a destination that a picture covers. */
#ifndef TCV_BARS_H
#define TCV_BARS_H

#include "pixels/target.h"

/**
 * struct tcv_bars - Their plan
 * @covered: The part that they leave alone. It may be empty.
 * @width: Columns of the destination.
 * @height: Its rows.
 * @channels: Its channels.
 * @planes: Its planes; 0 if there are no bars.
 * @pixel: Bytes of a pixel in each.
 * @stride: Bytes between the rows of each.
 * @patterns: For each, the start of a bar.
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

/* The next column and row to put bars in. */
struct tcv_bars_cursor {
	u32 x;
	u32 y;
};

/* Fills in @bars, whose members up to the height are set, and makes room. */
void tcv_bars_describe(struct tcv_bars *bars, const struct tcv_target *target,
		       u64 *arena);
void tcv_bars_plan(struct tcv_bars *bars, const struct tcv_target *target,
		   const struct tcv_kernels *kernels);

/* The work of all the bars of an image. */
u64 tcv_bars_work(const struct tcv_bars *bars);

static inline struct tcv_bars_cursor tcv_bars_start(const struct tcv_bars *bars,
						    const struct tcv_band *band)
{
	return (struct tcv_bars_cursor){ 0, bars->planes ? band->first :
							   band->end };
}

/* Goes on with the bars of @band. Returns true once they are done. */
bool tcv_bars_run(const struct tcv_bars *bars, struct tcv_bars_cursor *at,
		  const struct tcv_band *band, s32 *budget);

#endif /* TCV_BARS_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Where pooling windows lie. */
#ifndef TCV_POOL_WINDOW_H
#define TCV_POOL_WINDOW_H

#include "core.h"

/*
 * Checks @pool, and gives the size of its output for a source of @width by
 * @height. Safe on unchecked input. On a refusal returns -errno and fills in
 * @why as tcv_check() does.
 */
int tcv_pool_size(const struct drm_tinycv_pool *pool, u32 width, u32 height,
		  u32 *out_width, u32 *out_height,
		  struct drm_tinycv_refusal *why);

/**
 * struct tcv_windows - The windows along one axis
 * @size: Length of the source.
 * @before: Padding before it.
 * @after: Padding after it.
 * @kernel: Taps in a window.
 * @stride: Distance between windows.
 * @dilation: Distance between taps.
 * @count_pad: Whether taps on the padding count towards the divisor.
 * @windows: Length of the output.
 */
struct tcv_windows {
	u32 size;
	u32 before;
	u32 after;
	u32 kernel;
	u32 stride;
	u32 dilation;
	bool count_pad;
	u32 windows;
};

/* Some taps of a window, or some windows of an axis. */
struct tcv_range {
	u32 first;
	u32 count;
};

/* The axes of a pooling whose sizes have been checked. */
struct tcv_windows tcv_pool_columns(const struct drm_tinycv_op *op);
struct tcv_windows tcv_pool_rows(const struct drm_tinycv_op *op);

/* Where the first tap of a window lies; negative in the padding. */
static inline s32 tcv_window_start(const struct tcv_windows *axis, u32 window)
{
	return window * axis->stride - axis->before;
}

/* Length from the first tap of a window to just past its last. */
static inline u32 tcv_window_extent(const struct tcv_windows *axis)
{
	return (axis->kernel - 1) * axis->dilation + 1;
}

/* Which of @count taps from @start on fall on the source. */
struct tcv_range tcv_clip_taps(const struct tcv_windows *axis, s32 start,
			       u32 count);

/* No window has more taps than this on the source. */
u32 tcv_most_taps(const struct tcv_windows *axis);

/* This axis's factor of a window's divisor. */
u32 tcv_window_divisor(const struct tcv_windows *axis, u32 window);

/*
 * How many windows from this one on are alike in their taps and divisor: all
 * that lie wholly on the source, and at the edges one.
 */
u32 tcv_windows_alike(const struct tcv_windows *axis, u32 window);

/* The windows that lie wholly on the source; both members are 0 for none. */
struct tcv_range tcv_inner_windows(const struct tcv_windows *axis);

#endif /* TCV_POOL_WINDOW_H */

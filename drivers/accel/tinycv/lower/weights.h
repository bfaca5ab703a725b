/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The weights of Pillow's filters along one axis.
 *
 * They are computed as commands need them, in a cache that is large enough for any
 * axis and that keeps them until the geometry changes. So a job holds no memory for
 * them, and the frames of a camera share them.
 */
#ifndef TINYCV_WEIGHTS_H
#define TINYCV_WEIGHTS_H

#include "resize/filters/resample_axis.h"
#include "walk.h"

/*
 * An output of Lanczos has at most 6 taps if it enlarges. Otherwise it has one
 * more than 6 times the reduction, and that many fewer outputs.
 */
#define TINYCV_MAX_WEIGHTS (7 * TCV_MAX_SIZE)

/**
 * struct tinycv_filter - One axis of a resampling
 * @axis: Its visible outputs, with no tables. It can read the part of the crop
 *	that is in the frame, and one pixel on either side that stands for all the fill.
 * @start: Where the first pixel that it can read lies in the frame.
 * @step: 1, or -1 if the crop is mirrored.
 * @size: Pixels of the frame.
 */
struct tinycv_filter {
	struct tcv_resample_axis axis;
	s32 start;
	s32 step;
	u32 size;
};

/* It has to start as zeros. An output whose reach is empty has no weights yet. */
struct tinycv_weights {
	struct tcv_resample_axis axis;
	struct tcv_resample_reach reach[TCV_MAX_SIZE];
	s32 values[TINYCV_MAX_WEIGHTS];
};

/* The weights of one output, for @count readable pixels from @first. */
struct tinycv_window {
	u32 first;
	u32 count;
	const s32 *weights;
};

/* @visible are the outputs to make, counted from the start of @walk's content. */
void tinycv_filter_init(struct tinycv_filter *filter,
			const struct tcv_resample_weights *weights,
			const struct tinycv_walk *walk,
			struct tinycv_run visible);

/* Where a readable pixel lies in the frame. Outside it, the pixel is the fill. */
static inline u32 tinycv_filter_pixel(const struct tinycv_filter *filter, u32 i)
{
	return filter->start + filter->step * (s32)i;
}

/* Empties the cache, unless it holds the weights of @filter. */
void tinycv_weights_select(struct tinycv_weights *cache,
			   const struct tinycv_filter *filter);

/* The window of visible output number @n. */
struct tinycv_window tinycv_weights_of(struct tinycv_weights *cache, u32 n);

#endif /* TINYCV_WEIGHTS_H */

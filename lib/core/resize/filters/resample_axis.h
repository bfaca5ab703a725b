/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The resampler's weights along one axis, which scales S pixels to D. With a
 * filter's weight function K, source pixel i counts towards output x with the raw
 * weight K(t), where
 *
 *   t = |(2i + 1) D - (2x + 1) S| / (2 max(S, D))
 *
 * is below K's support. As in Pillow, each is divided by their sum and rounded on
 * its own.
 */
#ifndef TCV_RESAMPLE_AXIS_H
#define TCV_RESAMPLE_AXIS_H

#include "op.h"

struct tcv_geometry;
struct tcv_resample_axis;

/**
 * struct tcv_resample_weights - A filter of the resampler
 * @support: K is 0 from this t on.
 * @curve: Which K it is, if a back end knows it.
 * @weigh: Calls tcv_resample_weigh() with the filter's K.
 */
struct tcv_resample_weights {
	u32 support;
	enum tcv_curve curve;
	void (*weigh)(const struct tcv_resample_axis *axis);
};

extern const struct tcv_resample_weights tcv_triangle_weights;
extern const struct tcv_resample_weights tcv_bicubic_weights;
extern const struct tcv_resample_weights tcv_lanczos_weights;

/**
 * struct tcv_resample_axis - The weights of a run of outputs
 * @filter: The weight function.
 * @src: S.
 * @dst: D.
 * @origin: The first source pixel that can be read. It takes the weight of those
 *	before it, and @first, @end and @reach count from it.
 * @readable: How many can be read. The last takes the weight of those after it.
 * @x: The first of the outputs.
 * @count: The number of outputs.
 * @first: The first source pixel of any of them.
 * @end: One past the last source pixel.
 * @taps: No output has more source pixels than this.
 * @estimated: The outputs that are firm have their weights already.
 * @reach: The source pixels of each output.
 * @weights: Room for @taps for each output, with %TCV_RESAMPLE_BITS fractional
 *	bits. The positive ones of an output add up to at most 3/2.
 */
struct tcv_resample_axis {
	const struct tcv_resample_weights *filter;
	u32 src;
	u32 dst;
	u32 origin;
	u32 readable;
	u32 x;
	u32 count;
	u32 first;
	u32 end;
	u32 taps;
	bool estimated;
	struct tcv_resample_reach *reach;
	s32 *weights;
};

/* Sets the members up to @count, for the columns or the rows of a pass. */
struct tcv_resample_axis tcv_resample_axis_of(const struct tcv_geometry *geom,
					      u32 filter, bool vertical);

/* Completes an axis whose members up to @count are set, and allocates its tables. */
void tcv_resample_describe_axis(struct tcv_resample_axis *axis, u64 *arena);

/* Spares tcv_resample_weigh_axis() most of its work, if @kernels can. */
void tcv_resample_estimate(struct tcv_resample_axis *axis,
			   const struct tcv_kernels *kernels);

/*
 * Fills in the tables. Rounded weights may not add up to exactly one, which only
 * 16-bit elements show. With @balance, the middle weight makes up the difference.
 */
void tcv_resample_weigh_axis(const struct tcv_resample_axis *axis,
			     bool balance);

/* The distance at which t is 1. */
static inline u32 tcv_resample_unit(const struct tcv_resample_axis *axis)
{
	return 2 * max(axis->src, axis->dst);
}

/* What tcv_resample_describe_axis() makes &tcv_resample_axis.taps. */
static inline u32 tcv_resample_taps(const struct tcv_resample_axis *axis)
{
	return min(DIV_ROUND_UP(axis->filter->support * tcv_resample_unit(axis),
				axis->dst),
		   axis->readable);
}

/* The source pixels of output @x, whether they can be read or not. */
static inline struct tcv_resample_reach
tcv_resample_reach(const struct tcv_resample_axis *axis, u32 x)
{
	u32 radius = axis->filter->support * tcv_resample_unit(axis);
	u32 centre = (2 * x + 1) * axis->src + axis->dst;
	u32 first = (max(centre, radius) - radius) / (2 * axis->dst);
	u32 end = (centre + radius - 1) / (2 * axis->dst);

	return (struct tcv_resample_reach){
		.first = first, .count = min(end, axis->src) - first
	};
}

/* The pixel that is read in place of source pixel @i, counted from the origin. */
static inline u32 tcv_resample_read(const struct tcv_resample_axis *axis, u32 i)
{
	return min(max(i, axis->origin) - axis->origin, axis->readable - 1);
}

/* The weights of output number @n of the run. */
static inline s32 *tcv_resample_weights(const struct tcv_resample_axis *axis,
					size_t n)
{
	return axis->weights + n * axis->taps;
}

#endif /* TCV_RESAMPLE_AXIS_H */

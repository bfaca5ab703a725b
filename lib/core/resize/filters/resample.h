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
#ifndef TCV_RESAMPLE_H
#define TCV_RESAMPLE_H

#include "op.h"

/* The source pixels of an output. */
struct tcv_resample_reach {
	u16 first;
	u16 count;
};

/**
 * struct tcv_resample_axis - The weights of some outputs
 * @src: S.
 * @dst: D.
 * @support: K is 0 from this t on.
 * @origin: The first source pixel that can be read. It takes the weight of those
 *	before it, and @first, @end and @reach count from it.
 * @readable: How many can be read. The last takes the weight of those after it.
 * @x: The first of the outputs.
 * @count: The number of outputs.
 * @first: The first source pixel of any of them.
 * @end: One past the last source pixel.
 * @taps: No output has more source pixels than this.
 * @reach: The source pixels of each output.
 * @low: @taps weights for each output; see &struct tcv_resample_taps.
 * @high: The high part of each weight in @low.
 */
struct tcv_resample_axis {
	u32 src;
	u32 dst;
	u32 support;
	u32 origin;
	u32 readable;
	u32 x;
	u32 count;
	u32 first;
	u32 end;
	u32 taps;
	struct tcv_resample_reach *reach;
	s16 *low;
	s8 *high;
};

/**
 * struct tcv_resample_weights - A filter of the resampler
 * @support: K is 0 from this t on.
 * @weigh: Calls tcv_resample_weigh() with the filter's K.
 */
struct tcv_resample_weights {
	u32 support;
	void (*weigh)(const struct tcv_resample_axis *axis, bool balance);
};

extern const struct tcv_resample_weights tcv_bicubic_weights;

/*
 * K(@distance / @unit), times any factor that depends on @unit alone. The raw
 * weights of an output must add up to less than 2^61.
 */
typedef s64 tcv_weight_fn(s32 distance, s64 unit);

/* The distance at which t is 1. */
static inline u32 tcv_resample_unit(const struct tcv_resample_axis *axis)
{
	return 2 * max(axis->src, axis->dst);
}

/* The source pixels of output @x, whether they can be read or not. */
static inline struct tcv_resample_reach
tcv_resample_reach(const struct tcv_resample_axis *axis, u32 x)
{
	u32 radius = axis->support * tcv_resample_unit(axis);
	u32 centre = (2 * x + 1) * axis->src + axis->dst;
	u32 first = (max(centre, radius) - radius) / (2 * axis->dst);
	u32 end = (centre + radius - 1) / (2 * axis->dst);

	return (struct tcv_resample_reach){ first,
					    min(end, axis->src) - first };
}

/* The pixel that is read in place of source pixel @i, counted from the origin. */
static inline u32 tcv_resample_read(const struct tcv_resample_axis *axis, u32 i)
{
	return min(max(i, axis->origin) - axis->origin, axis->readable - 1);
}

static inline struct tcv_resample_reach
tcv_resample_reads(const struct tcv_resample_axis *axis,
		   struct tcv_resample_reach reach)
{
	u32 first = tcv_resample_read(axis, reach.first);
	u32 last = tcv_resample_read(axis, reach.first + reach.count - 1);

	return (struct tcv_resample_reach){ first, last + 1 - first };
}

/* @raw over @total in fixed point, with halves rounded away from zero. */
static inline s32 tcv_resample_normalise(s64 raw, u64 total)
{
	u32 excess = max(fls64(total) + TCV_RESAMPLE_BITS - 63, 0);
	u64 part = max(raw, -raw) >> excess, whole = max(total >> excess, 1ULL);
	s32 weight = div64_u64((part << TCV_RESAMPLE_BITS) + whole / 2, whole);

	return raw < 0 ? -weight : weight;
}

static inline void tcv_resample_set(const struct tcv_resample_axis *axis,
				    size_t at, s32 weight)
{
	axis->low[at] = (s16)weight;
	axis->high[at] = (s8)((weight - axis->low[at]) >> 16);
}

static inline void tcv_resample_add(const struct tcv_resample_axis *axis,
				    size_t at, s32 weight)
{
	tcv_resample_set(axis, at,
			 axis->high[at] * 65536 + axis->low[at] + weight);
}

/*
 * Fills in the tables of output number @n. @merges is a constant, which spares
 * most outputs the search for each weight's place.
 */
static __always_inline void
tcv_resample_weigh_one(const struct tcv_resample_axis *axis, size_t n,
		       struct tcv_resample_reach reach, bool balance,
		       tcv_weight_fn *raw, bool merges)
{
	const u32 unit = tcv_resample_unit(axis);
	const s32 step = 2 * axis->dst;
	const s32 start = (2 * reach.first + 1) * axis->dst -
			  (2 * (axis->x + (u32)n) + 1) * axis->src;
	const size_t at = n * axis->taps, first = axis->reach[n].first;
	s32 missing = 1 << TCV_RESAMPLE_BITS;
	u64 total = 0;

	for (s32 i = 0; i < reach.count; i++)
		total += raw(start + i * step, unit);
	for (u32 i = 0; merges && i < axis->reach[n].count; i++)
		tcv_resample_set(axis, at + i, 0);
	for (s32 i = 0; i < reach.count; i++) {
		s32 weight = tcv_resample_normalise(raw(start + i * step, unit),
						    total);

		if (merges)
			tcv_resample_add(axis,
					 at +
						 tcv_resample_read(axis,
								   reach.first +
									   i) -
						 first,
					 weight);
		else
			tcv_resample_set(axis, at + i, weight);
		missing -= weight;
	}
	if (balance) {
		u32 middle = reach.first + reach.count / 2;

		tcv_resample_add(axis,
				 at + tcv_resample_read(axis, middle) - first,
				 missing);
	}
}

/*
 * Fills in the tables of @axis. It is inlined, so that @raw is too.
 *
 * Rounded weights may not add up to exactly one, which only 16-bit elements show.
 * With @balance, the middle weight of each output makes up the difference.
 */
static __always_inline void
tcv_resample_weigh(const struct tcv_resample_axis *shared, bool balance,
		   tcv_weight_fn *raw)
{
	/* A local copy, which the stores to the tables cannot alias. */
	const struct tcv_resample_axis axis = *shared;

	for (u32 n = 0; n < axis.count; n++) {
		const struct tcv_resample_reach reach =
			tcv_resample_reach(&axis, axis.x + n);

		axis.reach[n] = tcv_resample_reads(&axis, reach);
		if (axis.reach[n].count == reach.count)
			tcv_resample_weigh_one(&axis, n, reach, balance, raw,
					       false);
		else
			tcv_resample_weigh_one(&axis, n, reach, balance, raw,
					       true);
	}
}

#endif /* TCV_RESAMPLE_H */

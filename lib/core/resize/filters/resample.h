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

/* The raw weights of an output that stay on the stack while their sum is found. */
#define TCV_RESAMPLE_KEPT 40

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
 * @weigh: Calls tcv_resample_weigh(), or tcv_resample_weigh_output() for each
 *	output, with the filter's K.
 */
struct tcv_resample_weights {
	u32 support;
	void (*weigh)(const struct tcv_resample_axis *axis, bool balance);
};

extern const struct tcv_resample_weights tcv_triangle_weights;
extern const struct tcv_resample_weights tcv_bicubic_weights;
extern const struct tcv_resample_weights tcv_lanczos_weights;

/**
 * struct tcv_resample_line - Where the source pixels of an output lie
 * @start: The signed distance of the first from the output's centre.
 * @step: The distance between two of them.
 * @unit: What the weight function needs to turn a distance into t.
 * @shift: Bits to drop from each raw weight, so that they add up to less than 2^61.
 */
struct tcv_resample_line {
	s64 start;
	s64 step;
	u64 unit;
	u32 shift;
};

/* K at @distance, times any factor that depends on @unit alone. */
typedef s64 tcv_weight_fn(s64 distance, u64 unit);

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
	u64 part = max(raw, -raw), whole = max(total >> excess, 1ULL);
	s32 weight = div64_u64(part >> excess << TCV_RESAMPLE_BITS, whole);
	/* The quotient is the answer or one less. The high bits of this cancel. */
	s64 rest = (part << TCV_RESAMPLE_BITS) - weight * total;

	weight += 2 * rest >= (s64)total;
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

/* @merges is a constant, which spares most outputs the search for each weight's place. */
static __always_inline void
tcv_resample_weigh_taps(const struct tcv_resample_axis *axis, size_t n,
			struct tcv_resample_reach reach,
			struct tcv_resample_line line, bool balance,
			tcv_weight_fn *raw, bool merges)
{
	const size_t at = n * axis->taps, first = axis->reach[n].first;
	s64 kept[TCV_RESAMPLE_KEPT], distance = line.start;
	s32 missing = 1 << TCV_RESAMPLE_BITS;
	u64 total = 0;

	for (u32 i = 0; i < reach.count; i++, distance += line.step) {
		s64 value = raw(distance, line.unit) >> line.shift;

		if (i < TCV_RESAMPLE_KEPT)
			kept[i] = value;
		total += value;
	}
	for (u32 i = 0; merges && i < axis->reach[n].count; i++)
		tcv_resample_set(axis, at + i, 0);
	distance = line.start;
	for (u32 i = 0; i < reach.count; i++, distance += line.step) {
		s64 value = i < TCV_RESAMPLE_KEPT ?
				    kept[i] :
				    raw(distance, line.unit) >> line.shift;
		s32 weight = tcv_resample_normalise(value, total);
		size_t place = tcv_resample_read(axis, reach.first + i) - first;

		if (merges)
			tcv_resample_add(axis, at + place, weight);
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
 * Fills in the tables of output number @n. It is inlined, so that @raw can be too.
 *
 * Rounded weights may not add up to exactly one, which only 16-bit elements show.
 * With @balance, the middle weight makes up the difference.
 */
static __always_inline void
tcv_resample_weigh_output(const struct tcv_resample_axis *axis, size_t n,
			  struct tcv_resample_reach reach,
			  struct tcv_resample_line line, bool balance,
			  tcv_weight_fn *raw)
{
	axis->reach[n] = tcv_resample_reads(axis, reach);
	if (axis->reach[n].count == reach.count)
		tcv_resample_weigh_taps(axis, n, reach, line, balance, raw,
					false);
	else
		tcv_resample_weigh_taps(axis, n, reach, line, balance, raw,
					true);
}

/* Fills in the tables of an axis from exact distances: t is distance / unit. */
static __always_inline void
tcv_resample_weigh(const struct tcv_resample_axis *shared, bool balance,
		   tcv_weight_fn *raw)
{
	/* A local copy, which the stores to the tables cannot alias. */
	const struct tcv_resample_axis axis = *shared;

	for (u32 n = 0; n < axis.count; n++) {
		const struct tcv_resample_reach reach =
			tcv_resample_reach(&axis, axis.x + n);
		const struct tcv_resample_line line = {
			.start = (s32)((2 * reach.first + 1) * axis.dst -
				       (2 * (axis.x + n) + 1) * axis.src),
			.step = 2LL * axis.dst,
			.unit = tcv_resample_unit(&axis),
		};

		tcv_resample_weigh_output(&axis, n, reach, line, balance, raw);
	}
}

#endif /* TCV_RESAMPLE_H */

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

/*
 * Fills in the tables of @axis. It is inlined, so that @raw is too.
 *
 * Rounded weights may not add up to exactly one, which only 16-bit elements show.
 * With @balance, the middle weight of each output makes up the difference.
 */
static __always_inline void
tcv_resample_weigh(const struct tcv_resample_axis *axis, bool balance,
		   tcv_weight_fn *raw)
{
	const u32 unit = tcv_resample_unit(axis);
	const s32 step = 2 * axis->dst;

	for (u32 n = 0; n < axis->count; n++) {
		const u32 x = axis->x + n;
		const struct tcv_resample_reach reach =
			tcv_resample_reach(axis, x);
		const size_t at = (size_t)n * axis->taps,
			     middle = at + reach.count / 2;
		s32 start = (2 * reach.first + 1) * axis->dst -
			    (2 * x + 1) * axis->src;
		s32 missing = 1 << TCV_RESAMPLE_BITS;
		u64 total = 0;

		axis->reach[n] = reach;
		for (s32 i = 0; i < reach.count; i++)
			total += raw(start + i * step, unit);
		for (s32 i = 0; i < reach.count; i++) {
			s32 weight =
				tcv_resample_normalise(raw(start + i * step,
							   unit),
						       total);

			tcv_resample_set(axis, at + i, weight);
			missing -= weight;
		}
		if (balance)
			tcv_resample_set(axis, middle,
					 axis->high[middle] * 65536 +
						 axis->low[middle] + missing);
	}
}

#endif /* TCV_RESAMPLE_H */

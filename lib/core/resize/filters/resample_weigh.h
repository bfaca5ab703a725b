/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The loop that fills in an axis. Each filter inlines it with its own K. */
#ifndef TCV_RESAMPLE_WEIGH_H
#define TCV_RESAMPLE_WEIGH_H

#include "resample_axis.h"

/* The raw weights of an output that stay on the stack while their sum is found. */
#define TCV_RESAMPLE_KEPT 64

/**
 * struct tcv_resample_line - How a filter measures distances
 * @step: The distance between two source pixels.
 * @unit: What the weight function needs to turn a distance into t.
 * @shift: Bits to drop from each raw weight, so that they add up to less than 2^61.
 * @own: What else the filter needs.
 */
struct tcv_resample_line {
	s64 step;
	u64 unit;
	u32 shift;
	const void *own;
};

/* The signed distance of source pixel @i from the centre of output @x. */
typedef s64 tcv_distance_fn(const struct tcv_resample_axis *axis,
			    const struct tcv_resample_line *line, u32 i, u32 x);

/* K at @distance, times any factor that depends on @unit alone. */
typedef s64 tcv_weight_fn(s64 distance, u64 unit);

/*
 * Division by the sum of an output's raw weights.
 * @zeros: Shifts @total up to bit 61.
 * @inverse: 2^61 over the top 31 bits of that.
 * @firm: No quotient so far lay near a tie.
 */
struct tcv_resample_divisor {
	s64 total;
	u32 zeros;
	s64 inverse;
	bool firm;
};

static inline struct tcv_resample_divisor tcv_resample_divisor(u64 total)
{
	u32 zeros = 62 - fls64(total), top = total << zeros >> 31;

	return (struct tcv_resample_divisor){
		total, zeros, div_u64(BIT_ULL(61), max(top, 1U)), true
	};
}

/* @raw over the total in fixed point, with halves rounded away from zero. */
static inline s32 tcv_resample_divide(struct tcv_resample_divisor *by, s64 raw)
{
	const s64 total = by->total, margin = total >> TCV_RESAMPLE_TIE_BITS;
	/* This is the answer or one less. */
	s64 weight = ((s64)((u64)raw << by->zeros) >> 31) * by->inverse >>
		     (61 - TCV_RESAMPLE_BITS);
	/* The high bits of the two products cancel. */
	s64 over = 2 * (((u64)raw << TCV_RESAMPLE_BITS) - (u64)weight * total) -
		   total;

	if ((u64)(over + 2 * margin) <= (u64)(4 * margin)) {
		by->firm = false;
		over -= raw < 0;
	}
	return weight + (over >= 0);
}

/* For an output whose reach is set, and whose pixels are few and can all be read. */
static __always_inline void
tcv_resample_weigh_plain(const struct tcv_resample_axis *axis, size_t n,
			 const struct tcv_resample_line *line, s64 distance,
			 tcv_weight_fn *raw)
{
	const size_t count = axis->reach[n].count;
	s32 *weights = tcv_resample_weights(axis, n);
	s64 kept[TCV_RESAMPLE_KEPT];
	struct tcv_resample_divisor by;
	u64 total = 0;

	for (size_t i = 0; i < count; i++, distance += line->step) {
		kept[i] = raw(distance, line->unit) >> line->shift;
		total += kept[i];
	}
	by = tcv_resample_divisor(total);
	for (size_t i = 0; i < count; i++)
		weights[i] = tcv_resample_divide(&by, kept[i]);
	axis->reach[n].firm = by.firm;
}

/* For any output. It sets the reach too. */
static __always_inline void
tcv_resample_weigh_any(const struct tcv_resample_axis *axis, size_t n,
		       struct tcv_resample_reach whole,
		       const struct tcv_resample_line *line, s64 start,
		       tcv_weight_fn *raw)
{
	const u32 first = tcv_resample_read(axis, whole.first);
	const u32 count =
		tcv_resample_read(axis, whole.first + whole.count - 1) + 1 -
		first;
	s32 *weights = tcv_resample_weights(axis, n);
	struct tcv_resample_divisor by;
	s64 distance = start;
	u64 total = 0;

	for (u32 i = 0; i < whole.count; i++, distance += line->step)
		total += raw(distance, line->unit) >> line->shift;
	by = tcv_resample_divisor(total);
	memset(weights, 0, count * sizeof(*weights));
	for (u32 i = 0; i < whole.count; i++, start += line->step)
		weights[tcv_resample_read(axis, whole.first + i) - first] +=
			tcv_resample_divide(&by, raw(start, line->unit) >>
							 line->shift);

	axis->reach[n] = (struct tcv_resample_reach){
		first, count,
		by.firm && first + axis->origin == whole.first &&
			count == whole.count
	};
}

/*
 * Copies the weights of output number @n from an earlier one, if it can. They
 * repeat after @period outputs and @advance pixels, and are mirrored about the
 * middle of the axis.
 */
static inline bool tcv_resample_copy_twin(const struct tcv_resample_axis *axis,
					  u32 n, u32 period, u32 advance)
{
	const struct tcv_resample_reach *own = &axis->reach[n];
	const u32 mirror = axis->dst - 1 - 2 * axis->x - n;
	s32 *weights = tcv_resample_weights(axis, n);
	const size_t count = own->count;
	const s32 *twin;

	if (n >= period && axis->reach[n - period].firm &&
	    axis->reach[n - period].count == count &&
	    axis->reach[n - period].first + advance == own->first) {
		twin = tcv_resample_weights(axis, n - period);
		for (size_t i = 0; i < count; i++)
			weights[i] = twin[i];
		return true;
	}
	if (mirror >= n || !axis->reach[mirror].firm)
		return false;
	twin = tcv_resample_weights(axis, mirror);
	for (size_t i = 0; i < count; i++)
		weights[i] = twin[count - 1 - i];
	return true;
}

static __always_inline void
tcv_resample_weigh(const struct tcv_resample_axis *shared,
		   const struct tcv_resample_line *line,
		   tcv_distance_fn *distance, tcv_weight_fn *raw)
{
	/* A local copy, which the stores to the tables cannot alias. */
	const struct tcv_resample_axis axis = *shared;
	const u32 common = tcv_gcd(axis.src, axis.dst);
	const u32 period = axis.dst / common, advance = axis.src / common;

	for (u32 n = 0; n < axis.count; n++) {
		struct tcv_resample_reach whole;
		bool readable;
		s64 start;

		if (axis.estimated && axis.reach[n].firm)
			continue;

		whole = tcv_resample_reach(&axis, axis.x + n);
		readable = whole.first >= axis.origin &&
			   whole.first + whole.count <=
				   axis.origin + axis.readable;
		axis.reach[n] =
			(struct tcv_resample_reach){ whole.first - axis.origin,
						     whole.count, true };
		if (readable &&
		    tcv_resample_copy_twin(&axis, n, period, advance))
			continue;

		start = distance(&axis, line, whole.first, axis.x + n);
		if (readable && whole.count <= TCV_RESAMPLE_KEPT)
			tcv_resample_weigh_plain(&axis, n, line, start, raw);
		else
			tcv_resample_weigh_any(&axis, n, whole, line, start,
					       raw);
	}
}

static inline s64 tcv_exact_distance(const struct tcv_resample_axis *axis,
				     const struct tcv_resample_line *line,
				     u32 i, u32 x)
{
	return (s32)((2 * i + 1) * axis->dst - (2 * x + 1) * axis->src);
}

/* Fills in an axis from exact distances: t is distance / unit. */
static __always_inline void
tcv_resample_weigh_exactly(const struct tcv_resample_axis *axis,
			   tcv_weight_fn *raw)
{
	const struct tcv_resample_line line = {
		.step = 2LL * axis->dst,
		.unit = tcv_resample_unit(axis),
	};

	tcv_resample_weigh(axis, &line, tcv_exact_distance, raw);
}

#endif /* TCV_RESAMPLE_WEIGH_H */

// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "bicubic_weights.h"

/* Fractional bits of t, and of a raw weight. */
#define RAW_BITS 24
#define RAW_ONE (1LL << RAW_BITS)
#define INVERSE_BITS 20

/*
 * A weight is below 1.2 over the reduction, so each halving makes room for a bit
 * more. Past the most, a sum of bytes would not fit 32 bits.
 */
#define LEAST_SHIFT 14
#define MOST_SHIFT 22

/* The distance at which t is 1. */
static u32 radius(const struct tcv_bicubic_axis *axis)
{
	return 2 * max(axis->src, axis->dst);
}

static struct tcv_bicubic_reach reach_of(const struct tcv_bicubic_axis *axis,
					 u32 x)
{
	u32 centre = (2 * x + 1) * axis->src + axis->dst;
	u32 first = (max(centre, 2 * radius(axis)) - 2 * radius(axis)) /
		    (2 * axis->dst);
	u32 end = (centre + 2 * radius(axis) - 1) / (2 * axis->dst);

	return (struct tcv_bicubic_reach){ first, min(end, axis->src) - first };
}

void tcv_bicubic_describe(struct tcv_bicubic_axis *axis, u64 *arena)
{
	struct tcv_bicubic_reach last =
		reach_of(axis, axis->x + axis->count - 1);
	u32 halvings = fls64(max(axis->src / axis->dst, 1U)) - 1;

	axis->first = reach_of(axis, axis->x).first;
	axis->end = last.first + last.count;
	axis->taps = min(DIV_ROUND_UP(2 * radius(axis), axis->dst), axis->src);
	axis->shift = min_t(u32, LEAST_SHIFT + halvings, MOST_SHIFT);
	axis->reach = tcv_carve(arena, axis->count * sizeof(*axis->reach));
	axis->weights = tcv_carve(arena, (u64)axis->count * axis->taps *
						 sizeof(*axis->weights));
}

static s64 times(s64 a, s64 b)
{
	return (a * b) >> RAW_BITS;
}

/* Twice K, for a signed distance that @inverse turns into t. */
static s64 raw_weight(s32 distance, u64 inverse)
{
	s64 t = (max(distance, -distance) * inverse) >> INVERSE_BITS;

	if (t < RAW_ONE)
		return times(3 * t - 5 * RAW_ONE, times(t, t)) + 2 * RAW_ONE;
	return times(RAW_ONE - t, times(2 * RAW_ONE - t, 2 * RAW_ONE - t));
}

static void weigh_output(const struct tcv_bicubic_axis *axis, u32 x,
			 struct tcv_bicubic_reach reach, u64 inverse,
			 s16 *weights)
{
	s32 start = (2 * reach.first + 1) * axis->dst - (2 * x + 1) * axis->src;
	s32 step = 2 * axis->dst, edge = 1 << axis->shift;
	u64 total = 0, passed;

	for (s32 i = 0; i < reach.count; i++)
		total += raw_weight(start + i * step, inverse);

	/* The sum runs from one to two, since the first weights are negative. */
	passed = total;
	for (s32 i = 0; i < reach.count; i++) {
		s32 before = edge;

		passed += raw_weight(start + i * step, inverse);
		edge = div64_u64((passed << axis->shift) + total / 2, total);
		weights[i] = edge - before;
	}
}

void tcv_bicubic_weigh(const struct tcv_bicubic_axis *axis)
{
	u64 inverse = div_u64(BIT_ULL(RAW_BITS + INVERSE_BITS), radius(axis));

	for (size_t i = 0; i < axis->count; i++) {
		axis->reach[i] = reach_of(axis, axis->x + i);
		weigh_output(axis, axis->x + i, axis->reach[i], inverse,
			     axis->weights + i * axis->taps);
	}
}

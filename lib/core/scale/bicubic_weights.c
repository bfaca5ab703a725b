// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "bicubic_weights.h"
#include "kernels/bicubic.h"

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
	u64 weights;

	axis->first = reach_of(axis, axis->x).first;
	axis->end = last.first + last.count;
	axis->taps = min(DIV_ROUND_UP(2 * radius(axis), axis->dst), axis->src);
	weights = (u64)axis->count * axis->taps;
	axis->reach = tcv_carve(arena, axis->count * sizeof(*axis->reach));
	axis->low = tcv_carve(arena, weights * sizeof(*axis->low));
	axis->high = tcv_carve(arena, weights * sizeof(*axis->high));
}

/* 2 r^3 K(distance / r), exactly. Those of an output add up to less than 2^61. */
static s64 raw_weight(s32 distance, s64 r)
{
	s64 n = max(distance, -distance);

	if (n < r)
		return (3 * n - 5 * r) * n * n + 2 * r * r * r;
	return (r - n) * (2 * r - n) * (2 * r - n);
}

/* @raw over @total, with halves rounded away from zero. */
static s32 normalise(s64 raw, u64 total)
{
	u32 excess = max(fls64(total) + TCV_BICUBIC_BITS - 63, 0);
	u64 part = max(raw, -raw) >> excess, whole = max(total >> excess, 1ULL);
	s32 weight = div64_u64((part << TCV_BICUBIC_BITS) + whole / 2, whole);

	return raw < 0 ? -weight : weight;
}

static void set_weight(const struct tcv_bicubic_axis *axis, size_t at,
		       s32 weight)
{
	axis->low[at] = (s16)weight;
	axis->high[at] = (s8)((weight - axis->low[at]) >> 16);
}

static void weigh_output(const struct tcv_bicubic_axis *axis, u32 index,
			 bool balance)
{
	const u32 x = axis->x + index, r = radius(axis);
	const struct tcv_bicubic_reach reach = reach_of(axis, x);
	const size_t at = (size_t)index * axis->taps;
	s32 start = (2 * reach.first + 1) * axis->dst - (2 * x + 1) * axis->src;
	s32 step = 2 * axis->dst, missing = 1 << TCV_BICUBIC_BITS;
	s32 middle = reach.count / 2;
	u64 total = 0;

	axis->reach[index] = reach;
	for (s32 i = 0; i < reach.count; i++)
		total += raw_weight(start + i * step, r);
	for (s32 i = 0; i < reach.count; i++) {
		s32 weight = normalise(raw_weight(start + i * step, r), total);

		set_weight(axis, at + i, weight);
		missing -= weight;
	}
	if (balance)
		set_weight(axis, at + middle,
			   normalise(raw_weight(start + middle * step, r),
				     total) +
				   missing);
}

void tcv_bicubic_weigh(const struct tcv_bicubic_axis *axis, bool balance)
{
	for (u32 i = 0; i < axis->count; i++)
		weigh_output(axis, i, balance);
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "convolve_weights.h"

#define SCALE_BITS 32

struct tcv_weight_axis tcv_weight_axis(u32 src, u32 dst, bool triangle)
{
	u32 reach = triangle ? 2 * max(src, dst) :
			       src + dst - tcv_gcd(src, dst);
	u32 taps = DIV_ROUND_UP(reach, dst);

	return (struct tcv_weight_axis){
		.src = src,
		.dst = dst,
		.end = src,
		.taps = min(taps, src),
		.triangle = triangle,
	};
}

void tcv_weights_limit(struct tcv_weight_axis *axis, u32 first, u32 count)
{
	axis->first = first;
	axis->end = first + count;
	axis->taps = min(axis->taps, count);
}

static void start_box(struct tcv_weights *taps,
		      const struct tcv_weight_axis *axis, u32 x)
{
	taps->origin = x * axis->src;
	taps->next = taps->origin / axis->dst;
	taps->end = DIV_ROUND_UP(taps->origin + axis->src, axis->dst);
	taps->total = axis->src;
}

/* The sum of (2i + 1) D - origin for @first <= i < @end, modulo 2^32. */
static u32 sum_offsets(u32 first, u32 end, u32 dst, u32 origin)
{
	return (end - first) * ((end + first) * dst - origin);
}

/* The raw weights of the walk's pixels before @end, added up. */
static __always_inline u32 sum_triangle(const struct tcv_weights *taps,
					const struct tcv_weight_axis *axis,
					u32 end)
{
	u32 first = taps->next, dst = axis->dst, origin = taps->origin;
	u32 peak = min((origin + dst) / (2 * dst), end);

	return (end - first) * 2 * max(axis->src, dst) +
	       sum_offsets(first, peak, dst, origin) -
	       sum_offsets(peak, end, dst, origin);
}

static void start_triangle(struct tcv_weights *taps,
			   const struct tcv_weight_axis *axis, u32 x)
{
	u32 dst = axis->dst;
	u32 radius = 2 * max(axis->src, dst);
	u32 origin = (2 * x + 1) * axis->src;
	u32 first = (max(origin + dst, radius) - radius) / (2 * dst);
	u32 end = (origin + dst + radius - 1) / (2 * dst);

	end = min(end, axis->src);
	taps->origin = origin;
	taps->next = first;
	taps->end = end;
	taps->total = sum_triangle(taps, axis, end);
}

/* Skips to the first pixel that can be read. E stays 0, so it gets their weight. */
static void skip_to_first(struct tcv_weights *taps,
			  const struct tcv_weight_axis *axis)
{
	if (axis->first < taps->end)
		taps->passed = axis->triangle ?
				       sum_triangle(taps, axis, axis->first) :
				       axis->first * axis->dst - taps->origin;
	taps->next = axis->first;
	taps->end = max(taps->end, axis->first + 1);
}

void tcv_weights_start(struct tcv_weights *taps,
		       const struct tcv_weight_axis *axis, u32 x)
{
	if (axis->triangle)
		start_triangle(taps, axis, x);
	else
		start_box(taps, axis, x);
	taps->passed = 0;
	taps->edge = 0;
	if (taps->next < axis->first)
		skip_to_first(taps, axis);
	if (taps->end > axis->end) {
		taps->next = min(taps->next, axis->end - 1);
		taps->end = axis->end;
	}
	taps->scale = div_u64((u64)axis->unit << SCALE_BITS, taps->total);
}

static u32 raw_weight(const struct tcv_weights *taps,
		      const struct tcv_weight_axis *axis)
{
	u32 left = taps->next * axis->dst;
	u32 centre = 2 * left + axis->dst;

	if (!axis->triangle)
		return min(left + axis->dst, taps->origin + axis->src) -
		       max(left, taps->origin);

	return 2 * max(axis->src, axis->dst) -
	       (max(centre, taps->origin) - min(centre, taps->origin));
}

/* The scale gives E or E - 1, which saves a 64-bit division for each tap. */
static u32 next_edge(const struct tcv_weights *taps, u32 unit)
{
	u64 dividend = (u64)taps->passed * unit + taps->total / 2;
	u32 edge = (taps->passed * taps->scale + BIT_ULL(SCALE_BITS - 1)) >>
		   SCALE_BITS;

	return edge + (dividend - (u64)edge * taps->total >= taps->total);
}

u32 tcv_weights_take(struct tcv_weights *taps,
		     const struct tcv_weight_axis *axis, u32 *weights, u32 room)
{
	/* Local copies, which the stores to @weights cannot alias. */
	const struct tcv_weight_axis line = *axis;
	struct tcv_weights walk = *taps;
	u32 count = min(room, walk.end - walk.next);

	for (u32 i = 0; i < count; i++, walk.next++) {
		u32 before = walk.edge;

		walk.passed += raw_weight(&walk, &line);
		walk.edge = next_edge(&walk, line.unit);
		weights[i] = walk.edge - before;
	}

	/* The last pixel gets the weight of any that cannot be read. */
	if (count && walk.next == walk.end)
		weights[count - 1] += line.unit - walk.edge;
	*taps = walk;
	return count;
}

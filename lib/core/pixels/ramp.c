// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A mean and a deviation make a table whose entries are the floats nearest to the
 * points of a line. Each entry so confines the line to an interval, and any line
 * through all 256 intervals will do. This finds one in integers: it goes round the
 * entries, and whenever the line misses one, moves it to the middle of what the
 * missed ones allow. That ends with a whole round of hits, which is the proof.
 *
 * Numbers are counted in units, of which the larger end of the table has 2^46 or
 * more, and no entry has 2^47. The coarse part of the kernel's formula is in
 * multiples of 2^25 units, and so is exact. The fine part has terms of at most 2^24
 * units, whose two roundings add up to at most 2 |w| + 1 units. The intervals are
 * narrowed by that. What is left is the one rounding of the sum.
 */
#include "kernels/floats.h"
#include "ramp.h"

#define ENTRIES DRM_TINYCV_TABLE_ENTRIES
#define FRACTION TCV_F32_FRACTION_BITS
#define UNIT_BITS (2 * FRACTION)
#define COARSE_BITS (FRACTION + 2)

/* The larger end lies within 2^-REACH and 2^REACH, so that nothing is subnormal. */
#define REACH 64

/* A line that fits is found after about ten misses. */
#define MOST_MISSES 32

/* More than any slope between two entries, in units. */
#define STEEP BIT_ULL(UNIT_BITS + 3)

/* The line has to pass from @low to @high at @w. */
struct interval {
	s64 low;
	s64 high;
	s32 w;
};

/*
 * @top: The biased exponent of the larger end.
 * @least: The least slope that the missed entries allow.
 * @most: The greatest.
 * @missed: Their numbers.
 * @count: How many there are.
 */
struct fit {
	const u8 *table;
	u32 top;
	s32 centre;
	s64 slope;
	s64 offset;
	s64 least;
	s64 most;
	u8 missed[MOST_MISSES];
	u32 count;
};

static u32 entry_at(const struct fit *fit, size_t index)
{
	return tcv_load32(fit->table + index * sizeof(u32));
}

static u32 exponent_of(u32 bits)
{
	return (bits & ~TCV_F32_SIGN) >> FRACTION;
}

/* It is empty for an entry that is too large or too small, or is -0. */
static __always_inline struct interval interval_at(const struct fit *fit,
						   s32 index)
{
	const u32 bits = entry_at(fit, index), fraction = bits % BIT(FRACTION);
	const u32 shift = exponent_of(bits) + FRACTION - fit->top;
	const s32 w = index - fit->centre;
	s64 value, slack;

	if (shift - 2 > FRACTION - 2)
		return (struct interval){ bits || w, 0, w };

	/* Below a power of two, floats lie twice as close. Ties are kept out. */
	slack = (s64)(1U << shift >> (fraction ? 1 : 2)) - 1;
	if (w)
		slack -= 2 * (w < 0 ? -w : w) + 1;
	value = (s64)(fraction + BIT(FRACTION)) << shift;
	if (bits & TCV_F32_SIGN)
		value = -value;
	return (struct interval){ value - slack, value + slack, w };
}

/* Rounds down. */
static s64 slope_of(s64 rise, u32 run)
{
	return (s64)(div_u64(rise + STEEP * run, run) - STEEP);
}

/* Narrows the slopes to those of the lines through @left and @right. */
static void allow_slopes(struct fit *fit, struct interval left,
			 struct interval right)
{
	const s64 least = -slope_of(left.high - right.low, right.w - left.w);
	const s64 most = slope_of(right.high - left.low, right.w - left.w);

	fit->least = max(fit->least, least);
	fit->most = min(fit->most, most);
}

/* Makes the line pass entry @index as well. Returns false if it cannot. */
static bool take_in(struct fit *fit, s32 index)
{
	const struct interval added = interval_at(fit, index);
	s64 low, high;

	if (added.low > added.high || fit->count == MOST_MISSES)
		return false;
	for (u32 i = 0; i < fit->count; i++) {
		const struct interval old = interval_at(fit, fit->missed[i]);

		if (old.w < added.w)
			allow_slopes(fit, old, added);
		else if (old.w > added.w)
			allow_slopes(fit, added, old);
	}
	if (fit->least > fit->most)
		return false;

	fit->slope = (fit->least + fit->most) / 2;
	low = added.low - fit->slope * added.w;
	high = added.high - fit->slope * added.w;
	for (u32 i = 0; i < fit->count; i++) {
		const struct interval old = interval_at(fit, fit->missed[i]);

		low = max(low, old.low - fit->slope * old.w);
		high = min(high, old.high - fit->slope * old.w);
	}
	fit->offset = (low + high) / 2;
	fit->missed[fit->count++] = index;
	return true;
}

/* The entry that would be nearest to zero, judging by the two ends. */
static s32 centre_of(const struct fit *fit)
{
	const s64 first = interval_at(fit, 0).high,
		  last = interval_at(fit, ENTRIES - 1).high;
	const u64 before = first < 0 ? -first : first,
		  after = last < 0 ? -last : last;

	if ((first ^ last) >= 0)
		return before <= after ? 0 : ENTRIES - 1;
	return div64_u64(before * (ENTRIES - 1) + (before + after) / 2,
			 before + after);
}

/*
 * Neighbours tell much the same, so a round takes the entries in steps of about the
 * golden section.
 */
static bool find_line(struct fit *fit)
{
	const u32 step = 157;

	if (!take_in(fit, 0) || !take_in(fit, ENTRIES - 1))
		return false;
	for (u32 hits = 0, index = fit->centre; hits < ENTRIES;
	     index = (index + step) % ENTRIES) {
		const struct interval at = interval_at(fit, index);
		const s64 line = fit->slope * at.w + fit->offset;

		if (line >= at.low && line <= at.high)
			hits++;
		else if (take_in(fit, index))
			hits = 0;
		else
			return false;
	}
	return true;
}

/* For a number that has at most 24 significant bits. */
static u32 float_of(const struct fit *fit, s64 units)
{
	const s32 exponent =
		(s32)fit->top - (s32)exponent_of(TCV_F32_POWER(UNIT_BITS));

	return tcv_f32_from(units < 0 ? -units : units, exponent) |
	       (units < 0 ? TCV_F32_SIGN : 0);
}

static void split(const struct fit *fit, s64 units, u32 *coarse, u32 *fine)
{
	const s64 nearest = (units + (s64)BIT(COARSE_BITS - 1)) &
			    -(s64)BIT(COARSE_BITS);

	*coarse = float_of(fit, nearest);
	*fine = float_of(fit, units - nearest);
}

bool tcv_ramp_fit(struct tcv_ramps *ramps, u32 lane, const u8 *table)
{
	struct fit fit = { .table = table,
			   .least = -(s64)STEEP,
			   .most = STEEP };

	fit.top = max(exponent_of(entry_at(&fit, 0)),
		      exponent_of(entry_at(&fit, ENTRIES - 1)));
	if (fit.top < exponent_of(TCV_F32_POWER(-REACH)) ||
	    fit.top > exponent_of(TCV_F32_POWER(REACH)))
		return false;
	fit.centre = centre_of(&fit);
	if (!find_line(&fit))
		return false;

	ramps->centre[lane] = fit.centre;
	split(&fit, fit.slope, &ramps->slope[lane], &ramps->fine_slope[lane]);
	split(&fit, fit.offset, &ramps->offset[lane],
	      &ramps->fine_offset[lane]);
	return true;
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "doubles.h"

#define FRACTION_BITS 52
#define LEAST_EXPONENT (-1074)

/* Bits below the last place of a double, of which the lowest is sticky. */
#define GUARD_BITS 8
#define WIDTH (FRACTION_BITS + 1 + GUARD_BITS)

/* The fast estimate has this many fractional bits, and is off by less than 2^-9. */
#define ROUGH_BITS 26
#define ROUGH_DOUBT BIT(ROUGH_BITS - 9)

static u64 shift_sticky(u64 value, s32 bits)
{
	bits = min(bits, 63);
	return value >> bits | (value & (BIT_ULL(bits) - 1) ? 1 : 0);
}

static void normalise(struct tcv_double *x)
{
	s32 excess = fls64(x->value) - WIDTH;

	x->value = excess > 0 ? shift_sticky(x->value, excess) :
				x->value << -excess;
	x->exponent += excess;
}

static struct tcv_double to_double(struct tcv_double x)
{
	normalise(&x);
	x.value = tcv_shift_to_even(x.value, GUARD_BITS) << GUARD_BITS;
	normalise(&x);
	return x;
}

struct tcv_double tcv_double_unpack(u64 bits)
{
	u64 magnitude = bits << 1 >> 1;
	u64 scale = max_t(u64, magnitude >> FRACTION_BITS, 1) - 1;
	struct tcv_double x = { magnitude - (scale << FRACTION_BITS),
				LEAST_EXPONENT + (s32)scale, bits >> 63 };

	normalise(&x);
	return x;
}

struct tcv_double tcv_double_from(s32 whole)
{
	struct tcv_double x = { max(whole, -whole), 0, whole < 0 };

	normalise(&x);
	return x;
}

/* Halves of 32 bits keep the parts of the product within 64. */
struct tcv_double tcv_double_multiply(struct tcv_double a, struct tcv_double b)
{
	u64 low = (u64)(u32)a.value * (u32)b.value;
	u64 middle = (a.value >> 32) * (u32)b.value +
		     (b.value >> 32) * (u32)a.value + (low >> 32);
	u64 high = (a.value >> 32) * (b.value >> 32) + (middle >> 32);

	a.value = high | ((u32)middle | (u32)low ? 1 : 0);
	a.exponent += b.exponent + 64;
	a.negative ^= b.negative;
	return to_double(a);
}

struct tcv_double tcv_double_add(struct tcv_double a, struct tcv_double b)
{
	bool a_larger = a.exponent == b.exponent ? a.value > b.value :
						   a.exponent > b.exponent;
	struct tcv_double large = a_larger ? a : b, small = a_larger ? b : a;
	u64 other;

	if (!a.value || !b.value)
		return a.value ? a : b;

	other = shift_sticky(small.value, large.exponent - small.exponent);
	large.value += a.negative == b.negative ? other : -other;
	return to_double(large);
}

s32 tcv_double_log(struct tcv_double x)
{
	return x.value ? x.exponent + WIDTH - 1 : TCV_DOUBLE_NO_LOG;
}

static s64 exact_term(u64 slope, u16 n, u64 offset, s32 bits)
{
	struct tcv_double x =
		tcv_double_add(tcv_double_multiply(tcv_double_unpack(slope),
						   tcv_double_from(n)),
			       tcv_double_unpack(offset));
	s64 magnitude = TCV_DOUBLE_FAR;

	if (!x.value)
		return 0;
	if (x.exponent + bits < 0)
		magnitude =
			min_t(u64,
			      tcv_shift_to_even(x.value,
						min(-x.exponent - bits, 63)),
			      TCV_DOUBLE_FAR);
	return x.negative ? -magnitude : magnitude;
}

/*
 * Converts a double to fixed point with @bits fractional bits, truncating.
 * Returns false if the magnitude is 2^@limit or more.
 */
static bool to_fixed(u64 number, s32 bits, s32 limit, s64 *fixed)
{
	s32 log = (s32)(number << 1 >> (FRACTION_BITS + 1)) - 1023 + bits;
	u64 top_aligned = number << (63 - FRACTION_BITS) | BIT_ULL(63);
	s64 magnitude = log < 0 || log >= limit ? 0 : top_aligned >> (63 - log);

	*fixed = number >> 63 ? -magnitude : magnitude;
	return log < limit;
}

/* Only a term that is close to a tie depends on how the doubles round. */
s64 tcv_double_term(u64 slope, u16 n, u64 offset, s32 bits)
{
	s64 step, start, rough;

	if (!to_fixed(slope, bits + ROUGH_BITS, 45, &step) ||
	    !to_fixed(offset, bits + ROUGH_BITS, 61, &start))
		return exact_term(slope, n, offset, bits);

	rough = step * n + start + (1 << (ROUGH_BITS - 1));
	if (((u32)rough + ROUGH_DOUBT) % BIT(ROUGH_BITS) < 2 * ROUGH_DOUBT)
		return exact_term(slope, n, offset, bits);
	return rough >> ROUGH_BITS;
}

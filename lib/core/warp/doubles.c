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

/*
 * @value * 2^@exponent. Unless it is 0, @value has WIDTH bits. The exponent has
 * no bounds, which changes no result that is neither 0 nor saturated.
 */
struct number {
	u64 value;
	s32 exponent;
	bool negative;
};

static u64 shift_sticky(u64 value, s32 bits)
{
	bits = min(bits, 63);
	return value >> bits | (value & (BIT_ULL(bits) - 1) ? 1 : 0);
}

static void normalise(struct number *x)
{
	s32 excess = fls64(x->value) - WIDTH;

	x->value = excess > 0 ? shift_sticky(x->value, excess) :
				x->value << -excess;
	x->exponent += excess;
}

static struct number to_double(struct number x)
{
	normalise(&x);
	x.value = tcv_shift_to_even(x.value, GUARD_BITS) << GUARD_BITS;
	normalise(&x);
	return x;
}

static struct number unpack(u64 bits)
{
	u64 magnitude = bits << 1 >> 1;
	u64 scale = max_t(u64, magnitude >> FRACTION_BITS, 1) - 1;
	struct number x = { magnitude - (scale << FRACTION_BITS),
			    LEAST_EXPONENT + (s32)scale, bits >> 63 };

	normalise(&x);
	return x;
}

/* With @n at its full 16 bits, the product is never too short to round. */
static struct number multiply(struct number x, u32 n)
{
	s32 spare = 16 - fls64(n);
	u64 factor = n << spare, low = (x.value & 0xffff) * factor;

	x.value = ((x.value >> 16) * factor + (low >> 16)) |
		  (low & 0xffff ? 1 : 0);
	x.exponent += 16 - spare;
	return to_double(x);
}

static struct number add(struct number a, struct number b)
{
	bool a_larger = a.exponent == b.exponent ? a.value > b.value :
						   a.exponent > b.exponent;
	struct number large = a_larger ? a : b, small = a_larger ? b : a;
	u64 other;

	if (!a.value || !b.value)
		return a.value ? a : b;

	other = shift_sticky(small.value, large.exponent - small.exponent);
	large.value += a.negative == b.negative ? other : -other;
	return to_double(large);
}

static s64 exact_term(u64 slope, u16 n, u64 offset, s32 bits)
{
	struct number x = add(multiply(unpack(slope), n), unpack(offset));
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

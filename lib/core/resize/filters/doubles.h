/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Integer arithmetic for following other libraries' doubles, with no FPU. */
#ifndef TCV_DOUBLES_H
#define TCV_DOUBLES_H

#include "base.h"

#define TCV_MANTISSA_BITS 52

/* A remainder below 2^53 can be shifted this far without overflow. */
#define TCV_DIVISION_BITS 11

static inline s32 tcv_floor_log2(u32 value)
{
	return 31 - __builtin_clz(value);
}

static inline s32 tcv_floor_log2_ratio(u32 a, u32 b)
{
	s32 log = tcv_floor_log2(a) - tcv_floor_log2(b);

	return log - (a << __builtin_clz(a) < b << __builtin_clz(b));
}

/* 2^@shift * @dividend / @divisor, to nearest with ties to even. */
static inline u64 tcv_divide_rounded(u64 dividend, u64 divisor, s32 shift)
{
	u64 rest, quotient = div64_u64_rem(dividend, divisor, &rest);

	for (; shift > 0; shift -= TCV_DIVISION_BITS) {
		s32 bits = min(shift, TCV_DIVISION_BITS);

		quotient = (quotient << bits) +
			   div64_u64_rem(rest << bits, divisor, &rest);
	}
	return quotient + (2 * rest + (quotient & 1) > divisor);
}

/* The high half of the 128-bit product. */
static inline u64 tcv_mul_high(u64 a, u64 b)
{
#if defined(__KERNEL__)
	return mul_u64_u64_shr(a, b, 64);
#elif defined(__SIZEOF_INT128__)
	return (__uint128_t)a * b >> 64;
#else
	u64 low = (u64)(u32)a * (u32)b;
	u64 left = (a >> 32) * (u32)b + (low >> 32);
	u64 right = (b >> 32) * (u32)a + (u32)left;

	return (a >> 32) * (b >> 32) + (left >> 32) + (right >> 32);
#endif
}

#endif /* TCV_DOUBLES_H */

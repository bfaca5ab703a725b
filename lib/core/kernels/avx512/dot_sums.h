/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The resampler's sums with VNNI: four taps by each of three digits. */
#ifndef TCV_AVX512_DOT_SUMS_H
#define TCV_AVX512_DOT_SUMS_H

#include "avx512.h"

#define GROUP 4U
#define DIGITS 3

/* With the intrinsic, GCC copies each sum to and fro. */
static __always_inline vec_s32 add_dot(vec_s32 sum, vec taps, vec digits)
{
	__asm__("vpdpbusd %2, %1, %0" : "+v"(sum) : "v"(taps), "v"(digits));
	return sum;
}

/*
 * The sums of @count groups, less their low 16 bits. Each digit's sum starts from
 * the carry of the last, which suits taps that stay in registers.
 */
static __always_inline vec_s32 chained_sum(const vec *taps, const vec *digits,
					   size_t count)
{
	vec_s32 sum = {};

#pragma GCC unroll 18
	for (size_t n = 0; n < DIGITS * count; n++) {
		const size_t digit = n / count, g = n % count;

		sum = add_dot(n && !g ? sum >> 8 : sum, taps[g],
			      digits[g * DIGITS + digit]);
	}
	return sum;
}

/* Two vectors of such sums as results of 16 bits. */
static __always_inline __m512i rounded(const vec_s32 *sums)
{
	const __m512i scale = _mm512_set1_epi16(BIT(31 - TCV_RESAMPLE_BITS));

	return _mm512_mulhrs_epi16(_mm512_packs_epi32((__m512i)sums[0],
						      (__m512i)sums[1]),
				   scale);
}

#endif /* TCV_AVX512_DOT_SUMS_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The steps of 8-bit bilinear sampling, which weigh as those of AVX2 do. */
#ifndef TCV_AVX512_BLEND_H
#define TCV_AVX512_BLEND_H

#include "avx512.h"

/* The fractional bits of a blend whose second weights are scaled to fill s16. */
#define BLEND_BITS (TCV_WEIGHT_BITS + TCV_TAP_WEIGHT_BITS)

/* The numbers of the bytes in a vector. */
static __always_inline __m512i byte_numbers(void)
{
	const u64 eights = 0x0808080808080808;

	return _mm512_setr_epi64(0, eights, 2 * eights, 3 * eights, 4 * eights,
				 5 * eights, 6 * eights, 7 * eights) |
	       _mm512_set1_epi64(0x0706050403020100);
}

/* Four windows of 16 bytes, whose offsets lie @step apart in @windows. */
static __always_inline __m512i load_windows(const u8 *row, const u32 *windows,
					    size_t step)
{
	__m512i bytes =
		_mm512_castsi128_si512(_mm_loadu_epi8(row + windows[0]));

	bytes = _mm512_inserti32x4(bytes, _mm_loadu_epi8(row + windows[step]),
				   1);
	bytes = _mm512_inserti32x4(bytes,
				   _mm_loadu_epi8(row + windows[2 * step]), 2);
	return _mm512_inserti32x4(bytes,
				  _mm_loadu_epi8(row + windows[3 * step]), 3);
}

/* Rounds 32-bit sums with over 16 fractional @bits, and gives @even and @odd in turn. */
static __always_inline __m512i round_tops(__m512i even, __m512i odd, u32 bits)
{
	const __m512i down = _mm512_setr4_epi32(0x0302, 0x0706, 0x0b0a, 0x0f0e);

	return _mm512_mulhrs_epi16(_mm512_mask_shuffle_epi8(odd,
							    0x3333333333333333,
							    even, down),
				   _mm512_set1_epi16((s16)BIT(31 - bits)));
}

/* Weighs pairs of u8, made signed. The sums fit, as the weights add up to 256. */
static __always_inline __m512i weigh(__m512i pairs, __m512i weights)
{
	return _mm512_maddubs_epi16(weights,
				    pairs ^ _mm512_set1_epi8((char)0x80));
}

#endif /* TCV_AVX512_BLEND_H */

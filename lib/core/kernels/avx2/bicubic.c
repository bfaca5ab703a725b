// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The bicubic filter for AVX2, which takes the taps in pairs. */
#include "avx2.h"

#define SUMS 4

static __always_inline void add_pair(__m256i *sums, __m256i a, __m256i b,
				     u32 weights)
{
	const __m256i zero = _mm256_setzero_si256();
	const __m256i by = _mm256_set1_epi32(weights);
	__m256i low = _mm256_unpacklo_epi8(a, b);
	__m256i high = _mm256_unpackhi_epi8(a, b);
	__m256i pairs[SUMS] = {
		_mm256_unpacklo_epi8(low, zero),
		_mm256_unpackhi_epi8(low, zero),
		_mm256_unpacklo_epi8(high, zero),
		_mm256_unpackhi_epi8(high, zero),
	};

#pragma GCC unroll 4
	for (u32 i = 0; i < SUMS; i++)
		sums[i] = _mm256_add_epi32(sums[i],
					   _mm256_madd_epi16(pairs[i], by));
}

static __always_inline void add_taps(__m256i *sums,
				     const struct tcv_bicubic_taps *taps,
				     const u8 *src, __m256i sign)
{
	size_t tap = 0;

	for (; tap + 1 < taps->count; tap += 2)
		add_pair(sums, tcv_load256(src + tap * taps->step) ^ sign,
			 tcv_load256(src + (tap + 1) * taps->step) ^ sign,
			 tcv_load32(taps->weights + tap));
	if (tap < taps->count)
		add_pair(sums, tcv_load256(src + tap * taps->step) ^ sign, sign,
			 (u16)taps->weights[tap]);
}

static __always_inline __m256i results(const __m256i *sums, u32 shift)
{
	__m128i by = _mm_cvtsi32_si128(shift);

	return _mm256_packus_epi16(_mm256_packs_epi32(_mm256_sra_epi32(sums[0],
								       by),
						      _mm256_sra_epi32(sums[1],
								       by)),
				   _mm256_packs_epi32(_mm256_sra_epi32(sums[2],
								       by),
						      _mm256_sra_epi32(sums[3],
								       by)));
}

static __always_inline void weigh(const struct tcv_bicubic_taps taps,
				  __m256i *carry, u8 *out, u32 count, char sign)
{
	const __m256i half = _mm256_set1_epi32(BIT(taps.shift - 1));
	const __m256i signs = _mm256_set1_epi8(sign);

	for (size_t next = 0; next < count; next += VECTOR, carry += SUMS) {
		size_t at = min_t(size_t, next, count - VECTOR);
		__m256i sums[SUMS];

#pragma GCC unroll 4
		for (u32 i = 0; i < SUMS; i++)
			sums[i] = taps.resume ? tcv_load256(carry + i) : half;
		add_taps(sums, &taps, taps.src + at, signs);
		if (taps.finish) {
			tcv_store256(out + at,
				     results(sums, taps.shift) ^ signs);
			continue;
		}
#pragma GCC unroll 4
		for (u32 i = 0; i < SUMS; i++)
			tcv_store256(carry + i, sums[i]);
	}
}

void tcv_avx2_bicubic8(const struct tcv_bicubic_taps *taps, void *carry,
		       u8 *out, u32 count)
{
	if (count < VECTOR)
		tcv_scalar_bicubic8(taps, carry, out, count);
	else if (taps->sign)
		weigh(*taps, carry, out, count, (char)BIT(7));
	else
		weigh(*taps, carry, out, count, 0);
}

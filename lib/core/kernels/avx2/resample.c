// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The resampler's kernel for AVX2, which takes the taps in pairs. */
#include "avx2.h"

#define SUMS 4

/* Only 16 bits of the sums of the weights' high parts count. */
struct sums {
	__m256i low[SUMS];
	__m256i high[SUMS / 2];
};

static __always_inline void add_pair(struct sums *sums, __m256i a, __m256i b,
				     u32 low, u16 high)
{
	const __m256i zero = _mm256_setzero_si256();
	const __m256i by_low = _mm256_set1_epi32(low);
	const __m256i by_high = _mm256_set1_epi16(high);
	const __m256i halves[] = { _mm256_unpacklo_epi8(a, b),
				   _mm256_unpackhi_epi8(a, b) };

#pragma GCC unroll 2
	for (size_t i = 0; i < SUMS / 2; i++) {
		__m256i *sum = sums->low + 2 * i;
		__m256i left = _mm256_unpacklo_epi8(halves[i], zero);
		__m256i right = _mm256_unpackhi_epi8(halves[i], zero);
		__m256i rest = _mm256_maddubs_epi16(halves[i], by_high);

		sum[0] = _mm256_add_epi32(sum[0],
					  _mm256_madd_epi16(left, by_low));
		sum[1] = _mm256_add_epi32(sum[1],
					  _mm256_madd_epi16(right, by_low));
		sums->high[i] = _mm256_add_epi16(sums->high[i], rest);
	}
}

static __always_inline void add_taps(struct sums *sums,
				     const struct tcv_resample_taps *taps,
				     const u8 *src, __m256i sign)
{
	const __m256i zero = _mm256_setzero_si256();
	size_t tap = 0;

	sums->high[0] = zero;
	sums->high[1] = zero;
	for (; tap + 1 < taps->count; tap += 2)
		add_pair(sums, tcv_load256(src + tap * taps->step) ^ sign,
			 tcv_load256(src + (tap + 1) * taps->step) ^ sign,
			 tcv_load32(taps->low + tap),
			 tcv_load16(taps->high + tap));
	if (tap < taps->count)
		add_pair(sums, tcv_load256(src + tap * taps->step) ^ sign, zero,
			 (u16)taps->low[tap], (u8)taps->high[tap]);

#pragma GCC unroll 2
	for (size_t i = 0; i < SUMS / 2; i++) {
		__m256i *sum = sums->low + 2 * i, rest = sums->high[i];

		sum[0] = _mm256_add_epi32(sum[0],
					  _mm256_unpacklo_epi16(zero, rest));
		sum[1] = _mm256_add_epi32(sum[1],
					  _mm256_unpackhi_epi16(zero, rest));
	}
}

static __always_inline __m256i results(const __m256i *sums)
{
	return _mm256_packs_epi32(_mm256_srai_epi32(sums[0], TCV_RESAMPLE_BITS),
				  _mm256_srai_epi32(sums[1],
						    TCV_RESAMPLE_BITS));
}

static __always_inline void weigh(const struct tcv_resample_taps taps,
				  __m256i *carry, u8 *out, u32 count, char sign)
{
	const __m256i half = _mm256_set1_epi32(BIT(TCV_RESAMPLE_BITS - 1));
	const __m256i signs = _mm256_set1_epi8(sign);

	for (size_t next = 0; next < count; next += VECTOR, carry += SUMS) {
		size_t at = min_t(size_t, next, count - VECTOR);
		struct sums sums;

#pragma GCC unroll 4
		for (u32 i = 0; i < SUMS; i++)
			sums.low[i] = taps.resume ? tcv_load256(carry + i) :
						    half;
		add_taps(&sums, &taps, taps.src + at, signs);
		if (taps.finish) {
			__m256i bytes =
				_mm256_packus_epi16(results(sums.low),
						    results(sums.low + 2));

			tcv_store256(out + at, bytes ^ signs);
			continue;
		}
#pragma GCC unroll 4
		for (u32 i = 0; i < SUMS; i++)
			tcv_store256(carry + i, sums.low[i]);
	}
}

void tcv_avx2_resample8(const struct tcv_resample_taps *taps, void *carry,
			u8 *out, u32 count)
{
	if (count < VECTOR)
		tcv_scalar_resample8(taps, carry, out, count);
	else if (taps->sign)
		weigh(*taps, carry, out, count, (char)BIT(7));
	else
		weigh(*taps, carry, out, count, 0);
}

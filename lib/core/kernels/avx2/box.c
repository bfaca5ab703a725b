// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Area scaling by small whole ratios for AVX2. */
#include "avx2.h"

#define TERMS 16UL
#define VECTORS (TCV_BOX_STEP / TERMS)

static __always_inline __m256i add_terms(__m256i sums, const u16 *terms)
{
	return _mm256_add_epi16(sums, tcv_load256(terms));
}

void tcv_avx2_box(const struct tcv_box *box, const u16 *line, u8 *means,
		  u32 count)
{
	const __m256i half = _mm256_set1_epi16((s16)box->half);
	const __m256i inverse = _mm256_set1_epi16((s16)(2 * box->inverse));
	const __m128i shift = _mm_cvtsi32_si128((s32)box->shift);
	const size_t step = box->channels, reach = box->taps * step;

	for (size_t at = 0; at < count; at += TCV_BOX_STEP) {
		__m256i sums[VECTORS] = { half, half, half, half };

		for (const u16 *tap = line + at; tap < line + at + reach;
		     tap += step) {
#pragma GCC unroll 4
			for (size_t i = 0; i < VECTORS; i++)
				sums[i] = add_terms(sums[i], tap + i * TERMS);
		}
#pragma GCC unroll 4
		for (size_t i = 0; i < VECTORS; i++)
			sums[i] = _mm256_srl_epi16(_mm256_mulhi_epu16(sums[i],
								      inverse),
						   shift);
		tcv_store_packed(means + at,
				 _mm256_packus_epi16(sums[0], sums[1]));
		tcv_store_packed(means + at + VECTOR,
				 _mm256_packus_epi16(sums[2], sums[3]));
	}
}

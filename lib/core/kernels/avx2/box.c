// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Area scaling by small whole ratios for AVX2. */
#include "vec.h"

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

/* The means of pixels 0 and 1 of @sums in one lane, and 4 and 5 in the other. */
static __always_inline __m256i mean_four(const struct tcv_box *box,
					 const __m128i *sums)
{
	__m256i four = _mm256_setr_m128i(_mm_unpacklo_epi64(sums[0], sums[1]),
					 _mm_unpacklo_epi64(sums[4], sums[5]));

	four = _mm256_add_epi16(four, _mm256_set1_epi16((s16)box->half));
	four = _mm256_mulhi_epu16(four,
				  _mm256_set1_epi16((s16)(2 * box->inverse)));
	return _mm256_srl_epi16(four, _mm_cvtsi32_si128((s32)box->shift));
}

/* Each pixel is summed in the first half of a quad. */
static __always_inline void mean_pixels(quad *means, const struct tcv_box *box,
					const u16 *line, size_t channels,
					size_t taps)
{
	const size_t pitch = taps * channels;
	__m128i sums[TCV_BOX_PIXELS];
	__m256i bytes;

#pragma GCC unroll 8
	for (size_t i = 0; i < TCV_BOX_PIXELS; i++)
		sums[i] = tcv_load128(line + i * pitch);
#pragma GCC unroll 3
	for (size_t n = 1; n < taps; n++) {
		const u16 *tap = line + n * channels;

#pragma GCC unroll 8
		for (size_t i = 0; i < TCV_BOX_PIXELS; i++)
			sums[i] = _mm_add_epi16(sums[i],
						tcv_load128(tap + i * pitch));
	}

	bytes = _mm256_packus_epi16(mean_four(box, sums),
				    mean_four(box, sums + 2));
	means[0] = (quad)_mm256_castsi256_si128(bytes);
	means[1] = (quad)_mm256_extracti128_si256(bytes, 1);
}

#include "kernels/generic/box.h"

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The steps of 8-bit bilinear sampling. In the horizontal pass, pmaddubsw weighs
 * pairs of elements that were made signed, and cannot saturate as the weights
 * sum to 256. In the vertical pass, pmaddwd weighs pairs of those sums.
 */
#ifndef TCV_AVX2_BLEND_H
#define TCV_AVX2_BLEND_H

#include "avx2.h"

/* With weights scaled by this much, the top half of a sum keeps 7 fractions. */
#define DOWN_SCALE 128

/* For each number of outputs in a group, packs what blend() gives. */
static const u8 packings[TCV_GROUP_PAIRS + 1][HALF] = {
	[1] = { 0, 1 },
	[2] = { 0, 2, 1, 3 },
	[3] = { 0, 2, 4, 1, 3, 5 },
	[4] = { 0, 2, 4, 6, 1, 3, 5, 7 },
	[5] = { 0, 2, 4, 6, 1, 8, 10, 12, 14, 9 },
	[6] = { 0, 2, 4, 6, 1, 3, 8, 10, 12, 14, 9, 11 },
	[7] = { 0, 2, 4, 6, 1, 3, 5, 8, 10, 12, 14, 9, 11, 13 },
	[8] = { 0, 2, 4, 6, 1, 3, 5, 7, 8, 10, 12, 14, 9, 11, 13, 15 },
};

/* What stays the same along an output row. */
struct blender {
	__m256i weights;
	__m256i flip;
	__m256i packing;
};

/* The XOR mask that makes elements signed, and restores the results. */
static __always_inline __m256i flip_of(u32 sign)
{
	return _mm256_set1_epi8((char)(sign ^ 0x80));
}

/* A row that stands alone is both rows, so any weights but one and zero serve. */
static __always_inline __m256i weights_of(u32 weight)
{
	const __m256i signs =
		_mm256_set1_epi32(DOWN_SCALE << 16 | (u16)-DOWN_SCALE);
	__m256i second = _mm256_max_epu16(_mm256_set1_epi16((s16)weight),
					  _mm256_set1_epi16(1));

	return _mm256_add_epi16(_mm256_mullo_epi16(second, signs),
				_mm256_set1_epi32(TCV_WEIGHT_ONE * DOWN_SCALE));
}

static __always_inline struct blender blender_of(u32 weight, u32 sign,
						 u32 elements)
{
	return (struct blender){
		.weights = weights_of(weight),
		.flip = flip_of(sign),
		.packing = tcv_load_twice(packings[elements]),
	};
}

static __always_inline __m256i weigh(__m256i pairs, __m256i weights,
				     __m256i flip)
{
	return _mm256_maddubs_epi16(weights, _mm256_xor_si256(pairs, flip));
}

/* The results of sums that were scaled by %DOWN_SCALE, from @low and @high in turn. */
static __always_inline __m256i round_sums(__m256i low, __m256i high)
{
	return _mm256_mulhrs_epi16(_mm256_blend_epi16(_mm256_srli_epi32(low,
									16),
						      high, 0xaa),
				   _mm256_set1_epi16(BIT(15) / DOWN_SCALE));
}

/* In each half, gives outputs 0, 4, 1, 5, 2, 6, 3 and 7. */
static __always_inline __m256i blend(__m256i top, __m256i bottom,
				     const struct blender *blender)
{
	__m256i low = _mm256_unpacklo_epi16(top, bottom);
	__m256i high = _mm256_unpackhi_epi16(top, bottom);

	return round_sums(_mm256_madd_epi16(low, blender->weights),
			  _mm256_madd_epi16(high, blender->weights));
}

/* In each half, the bytes of that half of @a and then of @b. */
static __always_inline __m256i pack(__m256i a, __m256i b,
				    const struct blender *blender)
{
	__m256i bytes =
		_mm256_xor_si256(_mm256_packs_epi16(a, b), blender->flip);

	return _mm256_shuffle_epi8(bytes, blender->packing);
}

#endif /* TCV_AVX2_BLEND_H */

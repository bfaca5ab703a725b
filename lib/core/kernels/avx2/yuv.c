// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Colour conversion for AVX2. */
#include "avx2.h"

/*
 * A coefficient is too wide for pmaddwd, so it is split at this bit, and meets
 * a sample beside the same sample shifted.
 */
#define SPLIT_BITS 7

struct converter {
	__m256i black;
	__m256i y;
	__m256i rv;
	__m256i gu;
	__m256i gv;
	__m256i bu;
};

/* Eight pixels in 32 bits each, or sixteen in 16, or 32 in 8. */
struct colours {
	__m256i r;
	__m256i g;
	__m256i b;
};

static __always_inline __m256i split_coefficient(s32 value)
{
	u32 low = value & (BIT(SPLIT_BITS) - 1), high = value >> SPLIT_BITS;

	return _mm256_set1_epi32(low | high << 16);
}

static __always_inline struct colours convert8(const struct converter *by,
					       __m256i y, __m256i u, __m256i v)
{
	__m256i luma = _mm256_madd_epi16(y, by->y);
	__m256i green = _mm256_add_epi32(_mm256_madd_epi16(u, by->gu),
					 _mm256_madd_epi16(v, by->gv));

	return (struct colours){
		_mm256_add_epi32(luma, _mm256_madd_epi16(v, by->rv)),
		_mm256_add_epi32(luma, green),
		_mm256_add_epi32(luma, _mm256_madd_epi16(u, by->bu)),
	};
}

/* Rounds to whole numbers, and interleaves. */
static __always_inline __m256i join(__m256i low, __m256i high)
{
	__m256i tops =
		_mm256_blend_epi16(_mm256_srli_epi32(low, 16), high, 0xaa);

	return _mm256_mulhrs_epi16(tops,
				   _mm256_set1_epi16(BIT(31 -
							 TCV_MATRIX_BITS)));
}

/* In each half, gives pixels 0, 4, 1, 5, 2, 6, 3 and 7. */
static __always_inline struct colours convert16(const struct converter *by,
						__m256i y, __m256i u, __m256i v)
{
	__m256i ys = _mm256_slli_epi16(y, SPLIT_BITS);
	__m256i us = _mm256_slli_epi16(u, SPLIT_BITS);
	__m256i vs = _mm256_slli_epi16(v, SPLIT_BITS);
	struct colours low = convert8(by, _mm256_unpacklo_epi16(y, ys),
				      _mm256_unpacklo_epi16(u, us),
				      _mm256_unpacklo_epi16(v, vs));
	struct colours high = convert8(by, _mm256_unpackhi_epi16(y, ys),
				       _mm256_unpackhi_epi16(u, us),
				       _mm256_unpackhi_epi16(v, vs));

	return (struct colours){ join(low.r, high.r), join(low.g, high.g),
				 join(low.b, high.b) };
}

static __always_inline void store_colour(u8 *out, __m256i low, __m256i high)
{
	static const u8 order[HALF] = { 0, 2,  4,  6,  1, 3,  5,  7,
					8, 10, 12, 14, 9, 11, 13, 15 };

	tcv_store256(out, _mm256_shuffle_epi8(_mm256_packus_epi16(low, high),
					      tcv_load_twice(order)));
}

static __always_inline void convert32(const struct converter *by,
				      const u8 *const *yuv, u8 *const *rgb,
				      size_t at)
{
	const __m256i zero = _mm256_setzero_si256();
	const __m256i grey = _mm256_set1_epi16(TCV_CHROMA_ZERO);
	__m256i y = _mm256_subs_epu8(tcv_load256(yuv[0] + at), by->black);
	__m256i u = tcv_load256(yuv[1] + at), v = tcv_load256(yuv[2] + at);
	struct colours low, high;

	low = convert16(by, _mm256_unpacklo_epi8(y, zero),
			_mm256_sub_epi16(_mm256_unpacklo_epi8(u, zero), grey),
			_mm256_sub_epi16(_mm256_unpacklo_epi8(v, zero), grey));
	high = convert16(by, _mm256_unpackhi_epi8(y, zero),
			 _mm256_sub_epi16(_mm256_unpackhi_epi8(u, zero), grey),
			 _mm256_sub_epi16(_mm256_unpackhi_epi8(v, zero), grey));
	store_colour(rgb[0] + at, low.r, high.r);
	store_colour(rgb[1] + at, low.g, high.g);
	store_colour(rgb[2] + at, low.b, high.b);
}

void tcv_avx2_yuv_to_rgb(const struct tcv_matrix *matrix, const u8 *const *yuv,
			 u8 *const *rgb, u32 count)
{
	const u8 *const in[] = { yuv[0], yuv[1], yuv[2] };
	u8 *const out[] = { rgb[0], rgb[1], rgb[2] };
	const struct converter by = {
		.black = _mm256_set1_epi8((char)matrix->black),
		.y = split_coefficient(matrix->y),
		.rv = split_coefficient(matrix->rv),
		.gu = split_coefficient(matrix->gu),
		.gv = split_coefficient(matrix->gv),
		.bu = split_coefficient(matrix->bu),
	};

	if (count < VECTOR) {
		tcv_scalar_yuv_to_rgb(matrix, yuv, rgb, count);
		return;
	}
	for (size_t at = 0; at < count - VECTOR; at += VECTOR)
		convert32(&by, in, out, at);
	convert32(&by, in, out, count - VECTOR);
}

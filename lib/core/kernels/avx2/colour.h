/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The steps of colour conversion. Thirty-two pixels are four vectors of 32-bit
 * lanes: the even and the odd pixels of the first eight bytes of each half, and
 * then those of the last eight. Joined and packed, they come out in order.
 */
#ifndef TCV_AVX2_COLOUR_H
#define TCV_AVX2_COLOUR_H

#include "avx2.h"

#define RGB TCV_YUV_COMPONENTS

struct converter {
	__m256i black;
	__m256i y;
	__m256i rv;
	__m256i gu;
	__m256i gv;
	__m256i bu;
};

/* A vector for each colour. */
struct colours {
	__m256i of[RGB];
};

/* A weight is too wide for pmaddwd, so its low byte and the rest go apart. */
static __always_inline __m256i split_weight(s32 weight)
{
	return _mm256_set1_epi32((weight & 0xff) | (u32)(weight >> 8) << 16);
}

static __always_inline struct converter converter_of(const struct tcv_matrix *m)
{
	return (struct converter){
		.black = _mm256_set1_epi8((char)m->black),
		.y = _mm256_set1_epi32(m->y),
		.rv = split_weight(m->rv),
		.gu = split_weight(m->gu),
		.gv = split_weight(m->gv),
		.bu = split_weight(m->bu),
	};
}

/* A shuffle that widens four bytes of each half, @step apart from @first. */
static __always_inline __m256i luma_order(s32 first, s32 step)
{
	s32 lane = first - 0x100;

	return _mm256_setr_epi32(lane, lane + step, lane + 2 * step,
				 lane + 3 * step, lane, lane + step,
				 lane + 2 * step, lane + 3 * step);
}

/* A luma_order() that puts each byte at both ends of its lane. */
static __always_inline __m256i chroma_order(s32 first, s32 step)
{
	__m256i order = luma_order(first, step);

	return _mm256_srli_epi32(_mm256_slli_epi32(order, 8), 8) |
	       _mm256_slli_epi32(order, 24);
}

/* The terms of luma that has lost its black. */
static __always_inline __m256i luma_terms(const struct converter *by,
					  __m256i bytes, __m256i order)
{
	return _mm256_mullo_epi32(_mm256_shuffle_epi8(bytes, order), by->y);
}

/* In each lane, a signed sample and 256 times that. */
static __always_inline __m256i centre(__m256i bytes, __m256i order)
{
	return _mm256_sub_epi16(_mm256_shuffle_epi8(bytes, order),
				_mm256_set1_epi32((s32)(TCV_CHROMA_ZERO *
							0x1000001U)));
}

static __always_inline struct colours chroma_terms(const struct converter *by,
						   __m256i u, __m256i v)
{
	return (struct colours){ {
		_mm256_madd_epi16(v, by->rv),
		_mm256_add_epi32(_mm256_madd_epi16(u, by->gu),
				 _mm256_madd_epi16(v, by->gv)),
		_mm256_madd_epi16(u, by->bu),
	} };
}

/* Sixteen pixels as whole numbers of 16 bits, from the terms of the even and odd. */
static __always_inline struct colours join(__m256i even_luma,
					   struct colours even_chroma,
					   __m256i odd_luma,
					   struct colours odd_chroma)
{
	const __m256i rounding = _mm256_set1_epi16(BIT(31 - TCV_MATRIX_BITS));
	struct colours done;

#pragma GCC unroll 3
	for (u32 c = 0; c < RGB; c++) {
		__m256i even = _mm256_add_epi32(even_luma, even_chroma.of[c]);
		__m256i odd = _mm256_add_epi32(odd_luma, odd_chroma.of[c]);

		even = _mm256_blend_epi16(_mm256_srli_epi32(even, 16), odd,
					  0xaa);
		done.of[c] = _mm256_mulhrs_epi16(even, rounding);
	}
	return done;
}

static __always_inline struct colours saturate(struct colours first,
					       struct colours last)
{
	return (struct colours){ { _mm256_packus_epi16(first.of[0], last.of[0]),
				   _mm256_packus_epi16(first.of[1], last.of[1]),
				   _mm256_packus_epi16(first.of[2],
						       last.of[2]) } };
}

static __always_inline void store_row(u8 *const *rgb, size_t x,
				      const struct colours *row)
{
#pragma GCC unroll 3
	for (u32 c = 0; c < RGB; c++)
		tcv_store256(rgb[c] + x, row->of[c]);
}

#endif /* TCV_AVX2_COLOUR_H */

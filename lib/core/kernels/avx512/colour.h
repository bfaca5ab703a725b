/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The steps of colour conversion. They are those of AVX2, on four quarters of a
 * vector in place of its two halves.
 */
#ifndef TCV_AVX512_COLOUR_H
#define TCV_AVX512_COLOUR_H

#include "blend.h"

#define RGB TCV_YUV_COMPONENTS

struct converter {
	__m512i black;
	__m512i y;
	__m512i rv;
	__m512i gu;
	__m512i gv;
	__m512i bu;
};

/* A vector for each colour. */
struct colours {
	__m512i of[RGB];
};

/* A weight is too wide for pmaddwd, so its low byte and the rest go apart. */
static __always_inline __m512i split_weight(s32 weight)
{
	return _mm512_set1_epi32((weight & 0xff) | (u32)(weight >> 8) << 16);
}

static __always_inline struct converter converter_of(const struct tcv_matrix *m)
{
	return (struct converter){
		.black = _mm512_set1_epi8((char)m->black),
		.y = _mm512_set1_epi32(m->y),
		.rv = split_weight(m->rv),
		.gu = split_weight(m->gu),
		.gv = split_weight(m->gv),
		.bu = split_weight(m->bu),
	};
}

/* The terms of the luma that @order widens. */
static __always_inline __m512i luma_terms(const struct converter *by,
					  __m512i bytes, __m512i order)
{
	bytes = _mm512_subs_epu8(bytes, by->black);
	return _mm512_mullo_epi32(_mm512_shuffle_epi8(bytes, order), by->y);
}

/* A signed sample and 256 times that, if @order puts it at both ends of a lane. */
static __always_inline __m512i centre(__m512i bytes, __m512i order)
{
	return _mm512_sub_epi16(_mm512_shuffle_epi8(bytes, order),
				_mm512_set1_epi32((s32)(TCV_CHROMA_ZERO *
							0x1000001U)));
}

static __always_inline struct colours chroma_terms(const struct converter *by,
						   __m512i u, __m512i v)
{
	return (struct colours){ {
		_mm512_madd_epi16(v, by->rv),
		_mm512_dpwssd_epi32(_mm512_madd_epi16(u, by->gu), v, by->gv),
		_mm512_madd_epi16(u, by->bu),
	} };
}

/* Pixels as whole numbers of 16 bits, from the terms of the even and the odd ones. */
static __always_inline struct colours join(__m512i even_luma,
					   struct colours even_chroma,
					   __m512i odd_luma,
					   struct colours odd_chroma)
{
	struct colours done;

#pragma GCC unroll 3
	for (u32 c = 0; c < RGB; c++)
		done.of[c] =
			round_tops(_mm512_add_epi32(even_luma,
						    even_chroma.of[c]),
				   _mm512_add_epi32(odd_luma, odd_chroma.of[c]),
				   TCV_MATRIX_BITS);
	return done;
}

static __always_inline struct colours saturate(struct colours first,
					       struct colours last)
{
	return (struct colours){ { _mm512_packus_epi16(first.of[0], last.of[0]),
				   _mm512_packus_epi16(first.of[1], last.of[1]),
				   _mm512_packus_epi16(first.of[2],
						       last.of[2]) } };
}

#endif /* TCV_AVX512_COLOUR_H */

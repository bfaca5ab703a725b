// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Colour conversion and tensor output for AVX2. */
#include "../resize_kernels.h"
#include "avx2.h"

/* A shuffle index that gives zero. */
#define X 0x80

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

static void yuv_to_rgb(const struct tcv_matrix *matrix, const u8 *const *yuv,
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

	for (size_t at = 0; at < count - VECTOR; at += VECTOR)
		convert32(&by, in, out, at);
	convert32(&by, in, out, count - VECTOR);
}

/*
 * Sixteen pixels of three channels are three vectors, and a channel takes each
 * place in a vector once. So blends gather a channel, and a shuffle sorts it.
 */
static const u8 thirds[HALF + 2] = { 0, 0, X, 0, 0, X, 0, 0, X,
				     0, 0, X, 0, 0, X, 0, 0, X };

/* Takes places 0, 3, ... from @a, 1, 4, ... from @b and the rest from @c. */
static __always_inline __m256i by_thirds(__m256i a, __m256i b, __m256i c)
{
	a = _mm256_blendv_epi8(a, b, tcv_load_twice(thirds + 1));
	return _mm256_blendv_epi8(a, c, tcv_load_twice(thirds));
}

static __always_inline __m256i sort(__m256i bytes, const u8 *order)
{
	return _mm256_shuffle_epi8(bytes, tcv_load_twice(order));
}

static __always_inline void split3(const u8 *in, u8 *const *planes, size_t at)
{
	static const u8 orders[TCV_COLOURS][HALF] = {
		{ 0, 3, 6, 9, 12, 15, 2, 5, 8, 11, 14, 1, 4, 7, 10, 13 },
		{ 1, 4, 7, 10, 13, 0, 3, 6, 9, 12, 15, 2, 5, 8, 11, 14 },
		{ 2, 5, 8, 11, 14, 1, 4, 7, 10, 13, 0, 3, 6, 9, 12, 15 },
	};
	const __m128i *from = (const void *)(in + at * TCV_COLOURS);
	__m256i a = tcv_load_halves(from, from + 3);
	__m256i b = tcv_load_halves(from + 1, from + 4);
	__m256i c = tcv_load_halves(from + 2, from + 5);

	tcv_store256(planes[0] + at, sort(by_thirds(a, c, b), orders[0]));
	tcv_store256(planes[1] + at, sort(by_thirds(b, a, c), orders[1]));
	tcv_store256(planes[2] + at, sort(by_thirds(c, b, a), orders[2]));
}

static __always_inline void split4(const u8 *in, u8 *const *planes, size_t at)
{
	static const u8 order[HALF] = { 0, 4, 8,  12, 1, 5, 9,	13,
					2, 6, 10, 14, 3, 7, 11, 15 };
	const __m128i *from = (const void *)(in + at * 4);
	__m256i a = sort(tcv_load_halves(from, from + 4), order);
	__m256i b = sort(tcv_load_halves(from + 1, from + 5), order);
	__m256i c = sort(tcv_load_halves(from + 2, from + 6), order);
	__m256i d = sort(tcv_load_halves(from + 3, from + 7), order);
	__m256i ab = _mm256_unpacklo_epi32(a, b);
	__m256i cd = _mm256_unpacklo_epi32(c, d);

	tcv_store256(planes[0] + at, _mm256_unpacklo_epi64(ab, cd));
	tcv_store256(planes[1] + at, _mm256_unpackhi_epi64(ab, cd));
	tcv_store256(planes[2] + at,
		     _mm256_unpacklo_epi64(_mm256_unpackhi_epi32(a, b),
					   _mm256_unpackhi_epi32(c, d)));
}

static void split(const u8 *in, u32 channels, u8 *const *planes, u32 count)
{
	u8 *const out[] = { planes[0], planes[1], planes[2] };

	for (size_t next = 0; next < count; next += VECTOR) {
		size_t at = min_t(size_t, next, count - VECTOR);

		if (channels == TCV_COLOURS)
			split3(in, out, at);
		else
			split4(in, out, at);
	}
}

static void merge(u8 *const *planes, u8 *out, u32 count)
{
	static const u8 orders[TCV_COLOURS][HALF] = {
		{ 0, 11, 6, 1, 12, 7, 2, 13, 8, 3, 14, 9, 4, 15, 10, 5 },
		{ 5, 0, 11, 6, 1, 12, 7, 2, 13, 8, 3, 14, 9, 4, 15, 10 },
		{ 10, 5, 0, 11, 6, 1, 12, 7, 2, 13, 8, 3, 14, 9, 4, 15 },
	};
	const u8 *const in[] = { planes[0], planes[1], planes[2] };

	for (size_t next = 0; next < count; next += VECTOR) {
		size_t at = min_t(size_t, next, count - VECTOR);
		__m128i *to = (void *)(out + at * TCV_COLOURS);
		__m256i r = sort(tcv_load256(in[0] + at), orders[0]);
		__m256i g = sort(tcv_load256(in[1] + at), orders[1]);
		__m256i b = sort(tcv_load256(in[2] + at), orders[2]);

		tcv_store_halves(to, to + 3, by_thirds(r, g, b));
		tcv_store_halves(to + 1, to + 4, by_thirds(g, b, r));
		tcv_store_halves(to + 2, to + 5, by_thirds(b, r, g));
	}
}

/* The entries of @index among the 32 at @table, by its low five bits. */
static __always_inline __m256i look_up32(const u8 *table, __m256i index)
{
	__m256i low = _mm256_and_si256(index, _mm256_set1_epi8(HALF - 1));

	return _mm256_blendv_epi8(_mm256_shuffle_epi8(tcv_load_twice(table),
						      low),
				  _mm256_shuffle_epi8(tcv_load_twice(table +
								     HALF),
						      low),
				  _mm256_slli_epi16(index, 3));
}

static __always_inline __m256i look_up64(const u8 *table, __m256i index)
{
	return _mm256_blendv_epi8(look_up32(table, index),
				  look_up32(table + 32, index),
				  _mm256_slli_epi16(index, 2));
}

static __always_inline __m256i look_up128(const u8 *table, __m256i index)
{
	return _mm256_blendv_epi8(look_up64(table, index),
				  look_up64(table + 64, index),
				  _mm256_slli_epi16(index, 1));
}

static void map8(const u8 *table, const u8 *in, u8 *out, u32 count)
{
	for (size_t next = 0; next < count; next += VECTOR) {
		size_t at = min_t(size_t, next, count - VECTOR);
		__m256i index = tcv_load256(in + at);

		tcv_store256(out + at,
			     _mm256_blendv_epi8(look_up128(table, index),
						look_up128(table + 128, index),
						index));
	}
}

static void fill(const u8 *pattern, u8 *out, u32 count)
{
	const __m256i *from = (const void *)pattern;
	__m256i a = tcv_load256(from), b = tcv_load256(from + 1);
	__m256i c = tcv_load256(from + 2);
	size_t at = 0, last = count - VECTOR;

	for (; at + TCV_FILL_PERIOD <= count; at += TCV_FILL_PERIOD) {
		__m256i *to = (void *)(out + at);

		tcv_store256(to, a);
		tcv_store256(to + 1, b);
		tcv_store256(to + 2, c);
	}
	if (at < last)
		tcv_store256(out + at, a);
	if (at + VECTOR < last)
		tcv_store256(out + at + VECTOR, b);
	tcv_store256(out + last, tcv_load256(pattern + last % TCV_FILL_PERIOD));
}

const struct tcv_resize_kernels tcv_simd_resize_kernels = {
	.shuffle = &tcv_simd_shuffle_kernels,
	.linear8 = tcv_simd_linear8,
	.linear16 = tcv_scalar_linear16,
	.yuv_to_rgb = yuv_to_rgb,
	.split = split,
	.merge = merge,
	.map8 = map8,
	.fill = fill,
};

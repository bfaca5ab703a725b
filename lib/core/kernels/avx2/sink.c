// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Laying out results for AVX2. */
#include "vec.h"

#define RGB 3

/* A shuffle index that gives zero. */
#define X 0x80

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
	static const u8 orders[RGB][HALF] = {
		{ 0, 3, 6, 9, 12, 15, 2, 5, 8, 11, 14, 1, 4, 7, 10, 13 },
		{ 1, 4, 7, 10, 13, 0, 3, 6, 9, 12, 15, 2, 5, 8, 11, 14 },
		{ 2, 5, 8, 11, 14, 1, 4, 7, 10, 13, 0, 3, 6, 9, 12, 15 },
	};
	const __m128i *from = (const void *)(in + at * RGB);
	__m256i a = tcv_load_halves(from, from + 3);
	__m256i b = tcv_load_halves(from + 1, from + 4);
	__m256i c = tcv_load_halves(from + 2, from + 5);

	tcv_store256(planes[0] + at, sort(by_thirds(a, c, b), orders[0]));
	tcv_store256(planes[1] + at, sort(by_thirds(b, a, c), orders[1]));
	tcv_store256(planes[2] + at, sort(by_thirds(c, b, a), orders[2]));
}

static __always_inline void split4(const u8 *in, u8 *const *planes, size_t at,
				   bool alpha)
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
	ab = _mm256_unpackhi_epi32(a, b);
	cd = _mm256_unpackhi_epi32(c, d);
	tcv_store256(planes[2] + at, _mm256_unpacklo_epi64(ab, cd));
	if (alpha)
		tcv_store256(planes[RGB] + at, _mm256_unpackhi_epi64(ab, cd));
}

static void merge3(u8 *const *planes, u8 *out, u32 count)
{
	static const u8 orders[RGB][HALF] = {
		{ 0, 11, 6, 1, 12, 7, 2, 13, 8, 3, 14, 9, 4, 15, 10, 5 },
		{ 5, 0, 11, 6, 1, 12, 7, 2, 13, 8, 3, 14, 9, 4, 15, 10 },
		{ 10, 5, 0, 11, 6, 1, 12, 7, 2, 13, 8, 3, 14, 9, 4, 15 },
	};
	const u8 *const in[] = { planes[0], planes[1], planes[2] };

	for (size_t next = 0; next < count; next += VECTOR) {
		size_t at = min_t(size_t, next, count - VECTOR);
		__m128i *to = (void *)(out + at * RGB);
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

void tcv_avx2_map8(const u8 *table, const u8 *in, u8 *out, u32 count)
{
	if (count < VECTOR) {
		tcv_scalar_map8(table, in, out, count);
		return;
	}
	for (size_t next = 0; next < count; next += VECTOR) {
		size_t at = min_t(size_t, next, count - VECTOR);
		__m256i index = tcv_load256(in + at);

		tcv_store256(out + at,
			     _mm256_blendv_epi8(look_up128(table, index),
						look_up128(table + 128, index),
						index));
	}
}

void tcv_avx2_fill(const u8 *pattern, u8 *out, u32 count)
{
	const __m256i *from = (const void *)pattern;
	__m256i a = tcv_load256(from), b = tcv_load256(from + 1);
	__m256i c = tcv_load256(from + 2);
	size_t at = 0, last = count - VECTOR;

	if (count < VECTOR) {
		tcv_scalar_fill(pattern, out, count);
		return;
	}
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

#include "kernels/generic/sink.h"

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The resampler for bytes with AVX-512. */
#include "dot_sums.h"

/* @bytes is 8 or 16. Quad n comes from @rows[n * @step]. */
static __always_inline vec lanes_load(const u8 *const *rows, size_t step,
				      size_t at, u32 bytes)
{
	__m128i parts[4];
	__m512i all;

#pragma GCC unroll 4
	for (size_t i = 0; i < 4; i++) {
		const void *from = rows[i * step] + at;

		parts[i] = bytes == QUAD_BYTES ? _mm_loadu_si128(from) :
						 _mm_loadl_epi64(from);
	}
	all = _mm512_inserti32x4(_mm512_castsi128_si512(parts[0]), parts[1], 1);
	return (vec)_mm512_inserti32x4(_mm512_inserti32x4(all, parts[2], 2),
				       parts[3], 3);
}

static __always_inline vec lanes_shuffle(vec value, quad order)
{
	return (vec)_mm512_shuffle_epi8((__m512i)value,
					_mm512_broadcast_i32x4((__m128i)order));
}

static __always_inline void lanes_zip(vec *out, vec a, vec b)
{
	out[0] = (vec)_mm512_unpacklo_epi32((__m512i)a, (__m512i)b);
	out[1] = (vec)_mm512_unpackhi_epi32((__m512i)a, (__m512i)b);
}

#define FEW_GROUPS 3

/* These two give @vectors of sums, each less its low 16 bits. */
static __always_inline void sum_few(u8 *const *groups, size_t at,
				    const u8 *weights, size_t count,
				    u32 vectors, vec_s32 *sums)
{
	vec digits[FEW_GROUPS * DIGITS], taps[FEW_GROUPS];

#pragma GCC unroll 9
	for (size_t n = 0; n < count * DIGITS; n++)
		digits[n] = vec_splat(tcv_load32(weights +
						 (n + n / DIGITS) * GROUP),
				      4);
#pragma GCC unroll 4
	for (size_t i = 0; i < vectors; i++) {
#pragma GCC unroll 3
		for (size_t g = 0; g < count; g++)
			taps[g] = vec_load(groups[g] + at + i * VEC_BYTES);
		sums[i] = chained_sum(taps, digits, count);
	}
}

static __always_inline void sum_many(u8 *const *groups, size_t at,
				     const u8 *weights, u32 count, u32 vectors,
				     vec_s32 *sums)
{
	vec_s32 of[GROUP][DIGITS] = {};

	do {
		const u8 *taps = *groups++ + at;

		__asm__("" : "+r"(taps));
#pragma GCC unroll 4
		for (size_t i = 0; i < vectors; i++)
			__asm__("vpdpbusd %4, %3, %0\n\t"
				"vpdpbusd %5, %3, %1\n\t"
				"vpdpbusd %6, %3, %2"
				: "+&v"(of[i][0]), "+&v"(of[i][1]),
				  "+&v"(of[i][2])
				: "v"(vec_load(taps + i * VEC_BYTES)),
				  "v"(vec_splat(tcv_load32(weights), 4)),
				  "v"(vec_splat(tcv_load32(weights + 4), 4)),
				  "v"(vec_splat(tcv_load32(weights + 8), 4)));
		weights += GROUP * sizeof(s32);
	} while (--count);

#pragma GCC unroll 4
	for (size_t i = 0; i < vectors; i++)
		sums[i] = of[i][2] + ((of[i][1] + (of[i][0] >> 8)) >> 8);
}

/* The results of two or four @vectors. Lane i of quad q is from quad q of vector i. */
static __always_inline vec results(u8 *const *groups, size_t at,
				   const u8 *weights, u32 count, u32 vectors)
{
	vec_s32 sums[GROUP];

	if (count == 2)
		sum_few(groups, at, weights, 2, vectors, sums);
	else if (count > FEW_GROUPS)
		sum_many(groups, at, weights, count, vectors, sums);
	else if (count == 3)
		sum_few(groups, at, weights, 3, vectors, sums);
	else
		sum_few(groups, at, weights, 1, vectors, sums);
	return (vec)_mm512_packus_epi16(rounded(sums),
					rounded(sums + vectors - 2));
}

static __always_inline vec weigh(u8 *const *groups, size_t at,
				 const u8 *weights, u32 count)
{
	const vec order = {
		0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15
	};

	return (vec)_mm512_permutexvar_epi32((__m512i)order,
					     (__m512i)results(groups, at,
							      weights, count,
							      GROUP));
}

#include "kernels/generic/dot_tile.h"

/* Transposes the square of quads that four vectors make. */
static __always_inline void transpose_quads(__m512i *v)
{
#pragma GCC unroll 2
	for (u32 round = 0; round < 2; round++) {
		const __m512i a = v[0], b = v[1], c = v[2], d = v[3];

		v[0] = _mm512_shuffle_i32x4(a, b, _MM_SHUFFLE(2, 0, 2, 0));
		v[1] = _mm512_shuffle_i32x4(c, d, _MM_SHUFFLE(2, 0, 2, 0));
		v[2] = _mm512_shuffle_i32x4(a, b, _MM_SHUFFLE(3, 1, 3, 1));
		v[3] = _mm512_shuffle_i32x4(c, d, _MM_SHUFFLE(3, 1, 3, 1));
	}
}

/*
 * The horizontal pass of a strong reduction is too short to prefetch in, and a
 * burst of prefetches is dropped. So each load also asks for so many bytes ahead.
 */
#define PREFETCHED 256

/* Takes @quads quads of pixels from @at in each of sixteen rows. */
static __always_inline void load_square(const u8 *const *rows, size_t at,
					u32 quads, u32 channels, vec flip,
					u8 *out, size_t ring_stride)
{
	const size_t pixels = quad_pixels(channels), bytes = pixels * channels;
	const __mmask64 mask = U64_MAX >> (VEC_BYTES - quads * bytes);
	const vec starts = { 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3 };
	const vec order =
		(vec)_mm512_broadcast_i32x4((__m128i)grouping(channels)) +
		starts * (u32)(bytes * 0x01010101);
	vec tiles[QUADS][SIDE];

#pragma GCC unroll 16
	for (u32 r = 0; r < QUADS * SIDE; r++) {
		__m512i row = _mm512_maskz_loadu_epi8(mask, rows[r] + at);

		__builtin_prefetch(rows[r] + at + PREFETCHED);
		if (channels > 1)
			row = _mm512_permutexvar_epi8((__m512i)order, row);
		tiles[r / SIDE][r % SIDE] = (vec)row;
		if (r % SIDE == SIDE - 1)
			transpose(tiles[r / SIDE]);
	}
#pragma GCC unroll 4
	for (size_t i = 0; i < bytes / GROUP; i++) {
		__m512i v[] = { (__m512i)tiles[0][i], (__m512i)tiles[1][i],
				(__m512i)tiles[2][i], (__m512i)tiles[3][i] };

		transpose_quads(v);
#pragma GCC unroll 4
		for (size_t q = 0; q < QUADS; q++)
			if (q < quads)
				vec_store(out + q * pixels * VEC_BYTES +
						  group_at(i, channels,
							   ring_stride),
					  (vec)v[q] ^ flip);
	}
}

/* A whole vector from each row takes a quarter of the loads that quads would. */
static __always_inline void load_rows(const struct tcv_dot_pixels *job,
				      size_t top, size_t count, u32 channels,
				      bool flips)
{
	const size_t pixels = quad_pixels(channels), step = QUADS * pixels;
	const size_t ring_stride = job->ring_stride;
	const vec flip = vec_splat(flips ? job->flip : 0, 1);
	u8 *out = job->out + top * GROUP;
	size_t at = job->offset;

	for (; count >= step; count -= step) {
		load_square(job->rows + top, at, QUADS, channels, flip, out,
			    ring_stride);
		at += step * channels;
		out += step * VEC_BYTES;
	}
	if (step > TCV_DOT_TILE && count)
		load_square(job->rows + top, at, count / pixels, channels, flip,
			    out, ring_stride);
}

static __always_inline void make_rows(const struct tcv_dot_columns *job,
				      size_t x, struct tcv_dot_ahead *ahead,
				      u32 vectors)
{
	const struct tcv_dot *dot = job->dots + x;
	vec tiles[QUADS][SIDE];

	for (u32 q = 0; q < QUADS; q++) {
		vec tile[SIDE];

		tcv_dot_prefetch(ahead, job->pace / QUADS);
#pragma GCC unroll 4
		for (u32 i = 0; i < SIDE; i++, dot++)
			tile[i] = results(job->groups + dot->first,
					  job->ring + dot->ring,
					  job->weights + dot->weights,
					  dot->groups, vectors);
		transpose(tile);
#pragma GCC unroll 4
		for (u32 i = 0; i < vectors; i++)
			tiles[q][i] = tile[i];
	}
#pragma GCC unroll 4
	for (size_t i = 0; i < vectors; i++) {
		__m512i v[] = { (__m512i)tiles[0][i], (__m512i)tiles[1][i],
				(__m512i)tiles[2][i], (__m512i)tiles[3][i] };

		transpose_quads(v);
#pragma GCC unroll 4
		for (size_t q = 0; q < QUADS; q++)
			vec_store(job->tiers[i * QUADS + q] + job->offset +
					  x * GROUP,
				  (vec)v[q]);
	}
}

/* The last block of a picture is often no more than half full. */
static __always_inline void make_batch(const struct tcv_dot_columns *job,
				       size_t x, struct tcv_dot_ahead *ahead)
{
	if (job->row_count > VEC_BYTES / 2)
		make_rows(job, x, ahead, GROUP);
	else
		make_rows(job, x, ahead, GROUP / 2);
}

#include "kernels/generic/dot.h"

#define PAIR_ORDER 0, 1, 2, 3
#define CENTRE 0
#define LOADED_TILES 2

static __always_inline vec lanes_less(vec bytes, vec less)
{
	return (vec)_mm512_subs_epu8((__m512i)bytes, (__m512i)less);
}

/* In each quad, eight pixels of one row and then of the other. */
struct two_rows {
	__m512 bytes;
};

static __always_inline __m512i one_row(const vec_s32 *luma, vec_s32 chroma)
{
	const __m128i tops = (__m128i)(quad){ 0x0302, 0x0706, 0x0b0a, 0x0f0e };
	const __m512i both =
		_mm512_mask_shuffle_epi8((__m512i)(luma[1] + chroma),
					 0x3333333333333333,
					 (__m512i)(luma[0] + chroma),
					 _mm512_broadcast_i32x4(tops));

	return _mm512_srai_epi16(both, TCV_MATRIX_BITS - 16);
}

static __always_inline struct two_rows two_rows(const vec_s32 *upper,
						vec_s32 upper_chroma,
						const vec_s32 *lower,
						vec_s32 lower_chroma)
{
	const __m512i bytes = _mm512_packus_epi16(one_row(upper, upper_chroma),
						  one_row(lower, lower_chroma));

	return (struct two_rows){ (__m512)bytes };
}

static __always_inline void store_tile(u8 *out, struct two_rows upper,
				       struct two_rows lower)
{
	vec_store(out, (vec)_mm512_shuffle_ps(upper.bytes, lower.bytes,
					      _MM_SHUFFLE(2, 0, 2, 0)));
	vec_store(out + GROUP_BYTES,
		  (vec)_mm512_shuffle_ps(upper.bytes, lower.bytes,
					 _MM_SHUFFLE(3, 1, 3, 1)));
}

#include "kernels/generic/dot_yuv.h"

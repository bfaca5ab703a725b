// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * 8-bit linear sampling for AVX2. Across, pmaddubsw weighs pairs of elements
 * that were made signed, and cannot saturate as the weights sum to 256. Down,
 * pmaddwd weighs pairs of those sums.
 */
#include "../resize_kernels.h"
#include "vector.h"

#define VECTOR 32U
#define HALF 16U
#define QUARTER 8U

/* With weights scaled by this much, the top half of a sum keeps 7 fractions. */
#define DOWN_SCALE 128

/* For each number of outputs in a group, packs what blend() gives. */
static const u8 packings[TCV_GROUP_PAIRS + 1][HALF] = {
	[1] = { 0, 8 },
	[2] = { 0, 2, 8, 10 },
	[3] = { 0, 2, 4, 8, 10, 12 },
	[4] = { 0, 2, 4, 6, 8, 10, 12, 14 },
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

/* What makes elements signed, and turns the results back. */
static __always_inline __m256i flip_of(u32 sign)
{
	return _mm256_set1_epi8((char)(sign ^ 0x80));
}

static __always_inline struct blender blender_of(u32 weight, u32 sign,
						 u32 elements)
{
	u32 second = tcv_second_weight(weight), first = TCV_WEIGHT_ONE - second;

	return (struct blender){
		.weights = _mm256_set1_epi32((first | second << 16) * DOWN_SCALE),
		.flip = flip_of(sign),
		.packing = tcv_load_twice(packings[elements]),
	};
}

static __always_inline __m256i weigh(__m256i pairs, __m256i weights,
				     __m256i flip)
{
	return _mm256_maddubs_epi16(weights, _mm256_xor_si256(pairs, flip));
}

/* In each half, gives outputs 0, 4, 1, 5, 2, 6, 3 and 7. */
static __always_inline __m256i blend(__m256i top, __m256i bottom,
				     const struct blender *blender)
{
	__m256i low = _mm256_unpacklo_epi16(top, bottom);
	__m256i high = _mm256_unpackhi_epi16(top, bottom);

	low = _mm256_srli_epi32(_mm256_madd_epi16(low, blender->weights), 16);
	high = _mm256_madd_epi16(high, blender->weights);
	return _mm256_mulhrs_epi16(_mm256_blend_epi16(low, high, 0xaa),
				   _mm256_set1_epi16(BIT(15) / DOWN_SCALE));
}

/* In each half, the bytes of that half of @a and then of @b. */
static __always_inline __m256i pack(__m256i a, __m256i b,
				    const struct blender *blender)
{
	__m256i bytes = _mm256_xor_si256(_mm256_packs_epi16(a, b), blender->flip);

	return _mm256_shuffle_epi8(bytes, blender->packing);
}

static void swap_groups(u8 *a, u8 *b)
{
	__m128i kept = tcv_load128(a);

	tcv_store128(a, tcv_load128(b));
	tcv_store128(b, kept);
}

/* One vector is to hold groups 0 and 2, and the other 1 and 3, for pack(). */
static void arrange(const struct tcv_blocks *blocks)
{
	struct tcv_block *block = blocks->block;

	for (u32 n = blocks->count; n; n--, block++) {
		swap_groups(block->taps[1], block->taps[2]);
		swap_groups(block->weights[1], block->weights[2]);
	}
}

/* Groups @n and @n + 2 of a block, across one row. */
static __always_inline __m256i sample(const struct tcv_block *block,
				      const u32 *windows, size_t n,
				      const u8 *row, __m256i flip)
{
	__m256i bytes = tcv_load_halves(row + windows[n], row + windows[n + 2]);

	bytes = _mm256_shuffle_epi8(bytes, tcv_load256(block->taps[2 * n]));
	return weigh(bytes, tcv_load256(block->weights[2 * n]), flip);
}

static void linear(const struct tcv_blocks *blocks,
		   const struct tcv_row_pair *rows, u8 *out)
{
	const struct blender blender =
		blender_of(rows->weight, blocks->sign, blocks->elements);
	const struct tcv_block *block = blocks->block;
	const struct tcv_block *end = block + blocks->count;
	const u8 *top = rows->top, *bottom = rows->bottom;
	const size_t half = 2 * (size_t)blocks->elements;
	const u32 *windows = blocks->windows;
	const __m256i flip = blender.flip;

	do {
		__m256i even = blend(sample(block, windows, 0, top, flip),
				     sample(block, windows, 0, bottom, flip),
				     &blender);
		__m256i odd = blend(sample(block, windows, 1, top, flip),
				    sample(block, windows, 1, bottom, flip),
				    &blender);

		tcv_store_halves(out, out + half, pack(even, odd, &blender));
		out += 2 * half;
		windows += TCV_BLOCK_GROUPS;
	} while (++block < end);
}

static void across(const struct tcv_blocks *blocks, const u8 *row, u8 *out)
{
	const struct tcv_block *block = blocks->block;
	const struct tcv_block *end = block + blocks->count;
	const size_t group = blocks->elements * sizeof(u16);
	const __m256i flip = flip_of(blocks->sign);
	const u32 *windows = blocks->windows;

	do {
		__m256i even = sample(block, windows, 0, row, flip);
		__m256i odd = sample(block, windows, 1, row, flip);

		tcv_store128(out, _mm256_castsi256_si128(even));
		tcv_store128(out + group, _mm256_castsi256_si128(odd));
		out += 2 * group;
		tcv_store128(out, _mm256_extracti128_si256(even, 1));
		tcv_store128(out + group, _mm256_extracti128_si256(odd, 1));
		out += 2 * group;
		windows += TCV_BLOCK_GROUPS;
	} while (++block < end);
}

static __always_inline void down_vector(const u8 *top, const u8 *bottom,
					const struct blender *blender, u8 *out,
					size_t at)
{
	size_t i = at * sizeof(u16), j = i + VECTOR;
	__m256i a = blend(tcv_load256(top + i), tcv_load256(bottom + i), blender);
	__m256i b = blend(tcv_load256(top + j), tcv_load256(bottom + j), blender);

	tcv_store256(out + at,
		     _mm256_permute4x64_epi64(pack(a, b, blender),
					      _MM_SHUFFLE(3, 1, 2, 0)));
}

static void down(const struct tcv_row_pair *rows, u32 sign, u8 *out, u32 count)
{
	const struct blender blender =
		blender_of(rows->weight, sign, TCV_GROUP_PAIRS);
	const u8 *top = rows->top, *bottom = rows->bottom;

	for (size_t at = 0; at < count - VECTOR; at += VECTOR)
		down_vector(top, bottom, &blender, out, at);
	down_vector(top, bottom, &blender, out, count - VECTOR);
}

static void pick(const struct tcv_groups *groups, const u8 *row, u8 *out)
{
	const size_t count = groups->count, bytes = groups->bytes;
	const u32 *windows = groups->windows;
	const u8 *taps = groups->taps;

#pragma GCC unroll 4
	for (size_t n = 0; n < count; n++, out += bytes)
		tcv_store128(out, _mm_shuffle_epi8(tcv_load128(row + windows[n]),
						   tcv_load128(taps + n * HALF)));
}

const struct tcv_shuffle_kernels tcv_simd_shuffle_kernels = {
	.window = HALF,
	.pick = pick,
	.arrange = arrange,
	.linear = linear,
	.across = across,
	.down = down,
};

/* One output pixel of many channels. */
struct wide_pixel {
	const u8 *top;
	const u8 *bottom;
	size_t next;
	__m256i weights;
};

static __always_inline __m256i load_some(const u8 *from, size_t bytes)
{
	if (bytes == VECTOR)
		return tcv_load256(from);
	return _mm256_zextsi128_si256(_mm_loadl_epi64((const void *)from));
}

/* Makes %VECTOR or %QUARTER of the channels, from @at. */
static __always_inline void blend_channels(const struct wide_pixel *pixel,
					   const struct blender *blender,
					   u8 *out, size_t at, size_t bytes)
{
	__m256i weights = pixel->weights, flip = blender->flip;
	__m256i t0 = load_some(pixel->top + at, bytes);
	__m256i t1 = load_some(pixel->top + at + pixel->next, bytes);
	__m256i b0 = load_some(pixel->bottom + at, bytes);
	__m256i b1 = load_some(pixel->bottom + at + pixel->next, bytes);
	__m256i low = blend(weigh(_mm256_unpacklo_epi8(t0, t1), weights, flip),
			    weigh(_mm256_unpacklo_epi8(b0, b1), weights, flip),
			    blender);
	__m256i high = blend(weigh(_mm256_unpackhi_epi8(t0, t1), weights, flip),
			     weigh(_mm256_unpackhi_epi8(b0, b1), weights, flip),
			     blender);

	if (bytes == VECTOR)
		tcv_store256(out + at, pack(low, high, blender));
	else
		_mm_storel_epi64((void *)(out + at),
				 _mm256_castsi256_si128(pack(low, low, blender)));
}

static __always_inline void blend_pixels(const struct tcv_columns *columns,
					 const struct tcv_row_pair *rows,
					 u8 *out, size_t bytes)
{
	const struct blender blender =
		blender_of(rows->weight, columns->sign, TCV_GROUP_PAIRS);
	const size_t channels = columns->channels;

	for (u32 x = 0; x < columns->count; x++, out += channels) {
		size_t offset = columns->positions[x] / TCV_WEIGHT_ONE * channels;
		u32 weight = columns->positions[x] % TCV_WEIGHT_ONE;
		const struct wide_pixel pixel = {
			.top = rows->top + offset,
			.bottom = rows->bottom + offset,
			.next = weight ? channels : 0,
			.weights = _mm256_set1_epi16((s16)tcv_weight_pair(weight)),
		};

		for (size_t at = 0; at < channels - bytes; at += bytes)
			blend_channels(&pixel, &blender, out, at, bytes);
		blend_channels(&pixel, &blender, out, channels - bytes, bytes);
	}
}

void tcv_simd_linear8(const struct tcv_columns *columns,
		      const struct tcv_row_pair *rows, u8 *out)
{
	if (columns->channels >= VECTOR)
		blend_pixels(columns, rows, out, VECTOR);
	else
		blend_pixels(columns, rows, out, QUARTER);
}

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
		.weights =
			_mm256_set1_epi32((first | second << 16) * DOWN_SCALE),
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
	__m256i bytes =
		_mm256_xor_si256(_mm256_packs_epi16(a, b), blender->flip);

	return _mm256_shuffle_epi8(bytes, blender->packing);
}

/* Groups of up to four outputs go two to a half vector. */
static bool is_narrow(const struct tcv_blocks *blocks)
{
	return blocks->elements <= TCV_GROUP_PAIRS / 2;
}

static void arrange_groups(u8 (*groups)[TCV_GROUP_BYTES], bool narrow)
{
	__m256i even = tcv_load_halves(groups[0], groups[2]);
	__m256i odd = tcv_load_halves(groups[1], groups[3]);

	tcv_store256(groups[0],
		     narrow ? _mm256_unpacklo_epi64(even, odd) : even);
	tcv_store256(groups[2], odd);
}

/* Groups 0 and 1 go to the low halves of vectors, and 2 and 3 to the high. */
static void arrange(const struct tcv_blocks *blocks)
{
	for (u32 n = 0; n < blocks->count; n++) {
		arrange_groups(blocks->block[n].taps, is_narrow(blocks));
		arrange_groups(blocks->block[n].weights, is_narrow(blocks));
	}
}

/* A block, as its two vectors of 16-bit values; a narrow one has the first. */
struct vectors {
	__m256i even;
	__m256i odd;
};

/* A plain load would be folded into each use, and so be made twice. */
static __always_inline struct vectors load_once(const void *from)
{
	const __m256i *vectors = from;

	return (struct vectors){ _mm256_lddqu_si256(vectors),
				 _mm256_lddqu_si256(vectors + 1) };
}

static __always_inline struct vectors sample(const u8 *row, const u32 *windows,
					     struct vectors taps,
					     struct vectors weights,
					     __m256i flip, bool narrow)
{
	__m256i even = tcv_load_halves(row + windows[0], row + windows[2]);
	__m256i odd = tcv_load_halves(row + windows[1], row + windows[3]);

	even = _mm256_shuffle_epi8(even, taps.even);
	odd = _mm256_shuffle_epi8(odd, narrow ? taps.even : taps.odd);
	if (narrow)
		even = _mm256_blend_epi32(even, odd, 0xcc);
	return (struct vectors){ weigh(even, weights.even, flip),
				 weigh(odd, weights.odd, flip) };
}

static __always_inline void
store_block(u8 *out, size_t elements, struct vectors top, struct vectors bottom,
	    const struct blender *blender, bool narrow)
{
	__m256i even = blend(top.even, bottom.even, blender);
	__m256i odd = narrow ? even : blend(top.odd, bottom.odd, blender);
	__m256i bytes = pack(even, odd, blender);

	if (narrow) {
		tcv_store64(out, _mm256_castsi256_si128(bytes));
		tcv_store64(out + 2 * elements,
			    _mm256_extracti128_si256(bytes, 1));
	} else if (elements == TCV_GROUP_PAIRS) {
		tcv_store256(out, bytes);
	} else {
		tcv_store_halves(out, out + 2 * elements, bytes);
	}
}

static __always_inline void sample_rows(const struct tcv_block *block,
					const u32 *windows,
					const struct tcv_row_pair *rows,
					__m256i flip, bool narrow,
					struct vectors *sums)
{
	struct vectors taps = load_once(block->taps);
	struct vectors weights = load_once(block->weights);

	tcv_fetch_ahead(rows, windows[0]);
	sums[0] = sample(rows->top, windows, taps, weights, flip, narrow);
	sums[1] = sample(rows->bottom, windows, taps, weights, flip, narrow);
}

/*
 * A block is blended one turn after it was sampled. In one turn, its chain of
 * instructions is too long for the CPU to overlap with the next.
 */
static __always_inline void linear_with(const struct tcv_blocks *blocks,
					struct tcv_row_pair rows, u8 *out,
					size_t elements, bool narrow)
{
	const struct blender blender =
		blender_of(rows.weight, blocks->sign, elements);
	const struct tcv_block *block = blocks->block;
	const struct tcv_block *end = block + blocks->count;
	const u32 *windows = blocks->windows;
	struct vectors sums[2];

	sample_rows(block, windows, &rows, blender.flip, narrow, sums);
	while (++block < end) {
		struct vectors top = sums[0], bottom = sums[1];

		windows += TCV_BLOCK_GROUPS;
		sample_rows(block, windows, &rows, blender.flip, narrow, sums);
		store_block(out, elements, top, bottom, &blender, narrow);
		out += TCV_BLOCK_GROUPS * elements;
	}
	store_block(out, elements, sums[0], sums[1], &blender, narrow);
}

static void linear(const struct tcv_blocks *blocks,
		   const struct tcv_row_pair *rows, u8 *out)
{
	if (blocks->elements == TCV_GROUP_PAIRS)
		linear_with(blocks, *rows, out, TCV_GROUP_PAIRS, false);
	else if (is_narrow(blocks))
		linear_with(blocks, *rows, out, blocks->elements, true);
	else
		linear_with(blocks, *rows, out, blocks->elements, false);
}

static void across(const struct tcv_blocks *blocks, const u8 *row, u8 *out)
{
	const struct tcv_block *block = blocks->block;
	const struct tcv_block *end = block + blocks->count;
	const __m256i flip = flip_of(blocks->sign);
	const u32 *windows = blocks->windows;
	const bool narrow = is_narrow(blocks);

	do {
		struct vectors sums =
			sample(row, windows, load_once(block->taps),
			       load_once(block->weights), flip, narrow);

		tcv_store256(out, sums.even);
		tcv_store256(out + VECTOR, sums.odd);
		out += TCV_BLOCK_SUMS_BYTES;
		windows += TCV_BLOCK_GROUPS;
	} while (++block < end);
}

static __always_inline void down_with(const struct tcv_blocks *blocks,
				      struct tcv_row_pair rows, u8 *out,
				      size_t elements, bool narrow)
{
	const struct blender blender =
		blender_of(rows.weight, blocks->sign, elements);
	size_t at = blocks->first * TCV_BLOCK_SUMS_BYTES;
	const size_t end = at + blocks->count * TCV_BLOCK_SUMS_BYTES;

	for (; at < end; at += TCV_BLOCK_SUMS_BYTES) {
		store_block(out, elements, load_once(rows.top + at),
			    load_once(rows.bottom + at), &blender, narrow);
		out += TCV_BLOCK_GROUPS * elements;
	}
}

static void down(const struct tcv_blocks *blocks,
		 const struct tcv_row_pair *rows, u8 *out)
{
	if (blocks->elements == TCV_GROUP_PAIRS)
		down_with(blocks, *rows, out, TCV_GROUP_PAIRS, false);
	else
		down_with(blocks, *rows, out, blocks->elements,
			  is_narrow(blocks));
}

static __always_inline void pick_with(const struct tcv_groups *groups,
				      const u8 *row, u8 *out, size_t store)
{
	const size_t count = groups->count, bytes = groups->bytes;
	const u32 *windows = groups->windows;
	const u8 *taps = groups->taps;

#pragma GCC unroll 4
	for (size_t n = 0; n < count; n++, out += bytes, taps += HALF) {
		__m128i chosen = _mm_shuffle_epi8(tcv_load128(row + windows[n]),
						  tcv_load128(taps));

		if (store == HALF)
			tcv_store128(out, chosen);
		else if (store == QUARTER)
			tcv_store64(out, chosen);
		else
			tcv_store32(out, _mm_cvtsi128_si32(chosen));
	}
}

/* A store that straddles 32 bytes can take five times as long. */
static void pick(const struct tcv_groups *groups, const u8 *row, u8 *out)
{
	if (groups->bytes > QUARTER)
		pick_with(groups, row, out, HALF);
	else if (groups->bytes > sizeof(u32))
		pick_with(groups, row, out, QUARTER);
	else
		pick_with(groups, row, out, sizeof(u32));
}

const struct tcv_shuffle_kernels tcv_simd_shuffle_kernels = {
	.window = HALF,
	.granule = sizeof(u32),
	.pick = pick,
	.arrange = arrange,
	.linear = linear,
	.across = across,
	.down = down,
	.halve = tcv_simd_halve,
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
		tcv_store64(out + at,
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
		size_t offset =
			columns->positions[x] / TCV_WEIGHT_ONE * channels;
		u32 weight = columns->positions[x] % TCV_WEIGHT_ONE;
		const struct wide_pixel pixel = {
			.top = rows->top + offset,
			.bottom = rows->bottom + offset,
			.next = weight ? channels : 0,
			.weights =
				_mm256_set1_epi16((s16)tcv_weight_pair(weight)),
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

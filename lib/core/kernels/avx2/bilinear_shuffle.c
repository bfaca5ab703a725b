// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Bilinear sampling of small 8-bit pixels for AVX2. */
#include "blend.h"

/* Rows of up to this many outputs are quicker made a column of blocks at a time. */
#define COLUMN_BYTES 96U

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
 * A block is blended one iteration after it is sampled. Within one iteration,
 * the dependency chain is too long for the CPU to overlap with the next.
 */
static __always_inline void sample_with(const struct tcv_blocks *blocks,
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

void tcv_avx2_shuffle8(const struct tcv_blocks *blocks,
		       const struct tcv_row_pair *rows, u8 *out)
{
	if (blocks->bytes == TCV_GROUP_PAIRS)
		sample_with(blocks, *rows, out, TCV_GROUP_PAIRS, false);
	else if (tcv_blocks_are_narrow(blocks))
		sample_with(blocks, *rows, out, blocks->bytes, true);
	else
		sample_with(blocks, *rows, out, blocks->bytes, false);
}

/* Takes one block down all the rows, so that its tables stay in registers. */
static __always_inline void
sample_column(const struct tcv_block *block, const u32 *windows,
	      const struct tcv_row_pair *rows, u32 count, u8 *out, size_t pitch,
	      struct blender blender, size_t elements, bool narrow)
{
	const u32 at[] = { windows[0], windows[1], windows[2], windows[3] };
	const struct vectors taps = load_once(block->taps);
	const struct vectors weights = load_once(block->weights);

	for (const struct tcv_row_pair *end = rows + count; rows < end;
	     rows++, out += pitch) {
		blender.weights = weights_of(rows->weight);
		store_block(out, elements,
			    sample(rows->top, at, taps, weights, blender.flip,
				   narrow),
			    sample(rows->bottom, at, taps, weights,
				   blender.flip, narrow),
			    &blender, narrow);
	}
}

void tcv_avx2_shuffle8_rows(const struct tcv_blocks *blocks,
			    const struct tcv_row_pair *rows, u32 count, u8 *out,
			    size_t pitch)
{
	const size_t elements = blocks->bytes;
	const struct blender blender = blender_of(0, blocks->sign, elements);

	if (blocks->count * elements * TCV_BLOCK_GROUPS > COLUMN_BYTES) {
		for (size_t i = 0; i < count; i++)
			tcv_avx2_shuffle8(blocks, rows + i, out + i * pitch);
		return;
	}
	for (size_t n = 0; n < blocks->count; n++) {
		const u32 *windows = blocks->windows + n * TCV_BLOCK_GROUPS;

		if (tcv_blocks_are_narrow(blocks))
			sample_column(blocks->block + n, windows, rows, count,
				      out, pitch, blender, elements, true);
		else
			sample_column(blocks->block + n, windows, rows, count,
				      out, pitch, blender, elements, false);
		out += TCV_BLOCK_GROUPS * elements;
	}
}

static __always_inline void sample_planes(const struct tcv_blocks blocks,
					  const struct tcv_plane_rows rows,
					  size_t elements, bool narrow)
{
	const struct blender blender = blender_of(rows.weight, 0, elements);

	for (size_t n = 0; n < blocks.count; n++) {
		const u32 *windows = blocks.windows + n * TCV_BLOCK_GROUPS;
		const u32 at[] = { windows[0], windows[1], windows[2],
				   windows[3] };
		const struct vectors taps = load_once(blocks.block[n].taps);
		const struct vectors weights =
			load_once(blocks.block[n].weights);

#pragma GCC unroll 3
		for (u32 p = 0; p < TCV_BLOCK_PLANES; p++)
			store_block(rows.out[p] +
					    n * TCV_BLOCK_GROUPS * elements,
				    elements,
				    sample(rows.top[p], at, taps, weights,
					   blender.flip, narrow),
				    sample(rows.bottom[p], at, taps, weights,
					   blender.flip, narrow),
				    &blender, narrow);
	}
}

void tcv_avx2_shuffle8_planes(const struct tcv_blocks *blocks,
			      const struct tcv_plane_rows *rows)
{
	if (blocks->bytes == TCV_GROUP_PAIRS)
		sample_planes(*blocks, *rows, TCV_GROUP_PAIRS, false);
	else if (tcv_blocks_are_narrow(blocks))
		sample_planes(*blocks, *rows, blocks->bytes, true);
	else
		sample_planes(*blocks, *rows, blocks->bytes, false);
}

void tcv_avx2_shuffle_h(const struct tcv_blocks *blocks, const u8 *row,
			ptrdiff_t ahead, u8 *out)
{
	const struct tcv_block *block = blocks->block;
	const struct tcv_block *end = block + blocks->count;
	const __m256i flip = flip_of(blocks->sign);
	const u32 *windows = blocks->windows;
	const bool narrow = tcv_blocks_are_narrow(blocks);

	do {
		struct vectors sums =
			sample(row, windows, load_once(block->taps),
			       load_once(block->weights), flip, narrow);

		__builtin_prefetch(row + ahead + windows[0]);
		tcv_store256(out, sums.even);
		tcv_store256(out + VECTOR, sums.odd);
		out += TCV_BLOCK_SUMS_BYTES;
		windows += TCV_BLOCK_GROUPS;
	} while (++block < end);
}

static __always_inline void vertical_with(const struct tcv_blocks *blocks,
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

void tcv_avx2_shuffle_v(const struct tcv_blocks *blocks,
			const struct tcv_row_pair *rows, u8 *out)
{
	if (blocks->bytes == TCV_GROUP_PAIRS)
		vertical_with(blocks, *rows, out, TCV_GROUP_PAIRS, false);
	else
		vertical_with(blocks, *rows, out, blocks->bytes,
			      tcv_blocks_are_narrow(blocks));
}

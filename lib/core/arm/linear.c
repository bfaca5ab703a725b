// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* 8-bit linear sampling for NEON, by widening multiplies of unsigned values. */
#include "../resize_kernels.h"
#include "neon.h"

/* What stays the same along an output row. */
struct blender {
	u16 top;
	u16 bottom;
	uint8x16_t sign;
};

/* With the weights scaled, the top half of a sum keeps 8 fractional bits. */
static __always_inline struct blender blender_of(u32 weight, u32 sign)
{
	u32 second = tcv_second_weight(weight), first = TCV_WEIGHT_ONE - second;

	return (struct blender){
		.top = first << TCV_WEIGHT_BITS,
		.bottom = second << TCV_WEIGHT_BITS,
		.sign = vdupq_n_u8(sign),
	};
}

/* The results are still unsigned. */
static __always_inline uint8x8_t blend(uint16x8_t top, uint16x8_t bottom,
				       const struct blender *by)
{
	return vrshrn_n_u16(tcv_weigh_wide(top, by->top, bottom, by->bottom),
			    TCV_WEIGHT_BITS);
}

/* A group is to have its first taps, and then the second ones. */
static void unzip_group(u8 *group, u32 size)
{
	static const u8 orders[][VECTOR] = {
		{ 0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15 },
		{ 0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15 },
	};

	vst1q_u8(group,
		 tcv_shuffle(vld1q_u8(group), vld1q_u8(orders[size - 1])));
}

static void arrange(const struct tcv_blocks *blocks)
{
	struct tcv_block *block = blocks->block;
	const u32 size = blocks->size;

	for (u32 n = blocks->count; n; n--, block++) {
		for (u32 i = 0; i < TCV_BLOCK_GROUPS; i++) {
			unzip_group(block->taps[i], size);
			unzip_group(block->weights[i], size);
		}
	}
}

static __always_inline void store_block(u8 *out, size_t elements,
					const uint8x8_t *groups,
					const struct blender *by)
{
#pragma GCC unroll 4
	for (u32 i = 0; i < TCV_BLOCK_GROUPS; i++)
		vst1_u8(out + i * elements, groups[i] ^ vget_low_u8(by->sign));
}

static __always_inline void linear_with(const struct tcv_blocks *blocks,
					const struct tcv_row_pair *rows,
					u8 *out, u32 sign)
{
	const struct blender by = blender_of(rows->weight, sign);
	const struct tcv_block *block = blocks->block;
	const struct tcv_block *end = block + blocks->count;
	const u8 *top = rows->top, *bottom = rows->bottom;
	const size_t elements = blocks->bytes;
	const u32 *windows = blocks->windows;

	do {
		uint8x8_t done[TCV_BLOCK_GROUPS];

#pragma GCC unroll 4
		for (u32 i = 0; i < TCV_BLOCK_GROUPS; i++) {
			uint8x16_t taps = vld1q_u8(block->taps[i]);
			uint8x16_t weights = vld1q_u8(block->weights[i]);
			uint8x16_t a = tcv_choose(top + windows[i], taps);
			uint8x16_t b = tcv_choose(bottom + windows[i], taps);

			done[i] = blend(tcv_weigh(a ^ by.sign, weights),
					tcv_weigh(b ^ by.sign, weights), &by);
		}
		store_block(out, elements, done, &by);
		out += TCV_BLOCK_GROUPS * elements;
		windows += TCV_BLOCK_GROUPS;
	} while (++block < end);
}

static void linear(const struct tcv_blocks *blocks,
		   const struct tcv_row_pair *rows, u8 *out)
{
	if (blocks->sign)
		linear_with(blocks, rows, out, blocks->sign);
	else
		linear_with(blocks, rows, out, 0);
}

static void across(const struct tcv_blocks *blocks, const u8 *row, u8 *out)
{
	const struct tcv_block *block = blocks->block;
	const struct tcv_block *end = block + blocks->count;
	const uint8x16_t sign = vdupq_n_u8(blocks->sign);
	const u32 *windows = blocks->windows;

	do {
		uint16x8_t done[TCV_BLOCK_GROUPS];

#pragma GCC unroll 4
		for (u32 i = 0; i < TCV_BLOCK_GROUPS; i++) {
			uint8x16_t pairs = tcv_choose(row + windows[i],
						      vld1q_u8(block->taps[i]));

			done[i] = tcv_weigh(pairs ^ sign,
					    vld1q_u8(block->weights[i]));
		}
#pragma GCC unroll 4
		for (u32 i = 0; i < TCV_BLOCK_GROUPS; i++)
			vst1q_u8(out + i * VECTOR,
				 vreinterpretq_u8_u16(done[i]));
		out += TCV_BLOCK_SUMS_BYTES;
		windows += TCV_BLOCK_GROUPS;
	} while (++block < end);
}

static __always_inline uint16x8_t load_sums(const u8 *block, size_t group)
{
	return vreinterpretq_u16_u8(vld1q_u8(block + group * VECTOR));
}

static __always_inline void down_with(const struct tcv_blocks *blocks,
				      const struct tcv_row_pair *rows, u8 *out,
				      u32 sign)
{
	const struct blender by = blender_of(rows->weight, sign);
	const size_t skip = blocks->first * TCV_BLOCK_SUMS_BYTES;
	const u8 *top = rows->top + skip, *bottom = rows->bottom + skip;
	const u8 *end = top + blocks->count * TCV_BLOCK_SUMS_BYTES;
	const size_t elements = blocks->bytes;

	do {
		uint8x8_t done[TCV_BLOCK_GROUPS];

#pragma GCC unroll 4
		for (u32 i = 0; i < TCV_BLOCK_GROUPS; i++)
			done[i] = blend(load_sums(top, i), load_sums(bottom, i),
					&by);
		store_block(out, elements, done, &by);
		out += TCV_BLOCK_GROUPS * elements;
		top += TCV_BLOCK_SUMS_BYTES;
		bottom += TCV_BLOCK_SUMS_BYTES;
	} while (top < end);
}

static void down(const struct tcv_blocks *blocks,
		 const struct tcv_row_pair *rows, u8 *out)
{
	if (blocks->sign)
		down_with(blocks, rows, out, blocks->sign);
	else
		down_with(blocks, rows, out, 0);
}

const struct tcv_shuffle_kernels tcv_simd_shuffle_kernels = {
	.window = TCV_NEON_WINDOW,
	.granule = 1,
	.pick = tcv_simd_pick,
	.arrange = arrange,
	.linear = linear,
	.linear16 = tcv_simd_blocks16,
	.across = across,
	.down = down,
	.halve = tcv_simd_halve,
};

static __always_inline uint8x16_t load_pairs(const u8 *from, size_t next)
{
	return vcombine_u8(vld1_u8(from), vld1_u8(from + next));
}

void tcv_simd_linear8(const struct tcv_columns *columns,
		      const struct tcv_row_pair *rows, u8 *out)
{
	const struct blender by = blender_of(rows->weight, columns->sign);
	const size_t channels = columns->channels;

	for (u32 x = 0; x < columns->count; x++, out += channels) {
		size_t offset =
			columns->positions[x] / TCV_WEIGHT_ONE * channels;
		u32 weight = columns->positions[x] % TCV_WEIGHT_ONE;
		const u8 *top = rows->top + offset,
			 *bottom = rows->bottom + offset;
		u16 pair = tcv_weight_pair(weight);
		uint8x16_t weights =
			vcombine_u8(vdup_n_u8(pair), vdup_n_u8(pair >> 8));
		size_t next = weight ? channels : 0;

		for (size_t c = 0; c < channels; c += HALF) {
			size_t at = min_t(size_t, c, channels - HALF);
			uint8x16_t a = load_pairs(top + at, next) ^ by.sign;
			uint8x16_t b = load_pairs(bottom + at, next) ^ by.sign;

			vst1_u8(out + at, blend(tcv_weigh(a, weights),
						tcv_weigh(b, weights), &by) ^
						  vget_low_u8(by.sign));
		}
	}
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Bilinear sampling of small 8-bit pixels for NEON. */
#include "blend.h"

static __always_inline void store_block(u8 *out, size_t elements,
					const uint8x8_t *groups,
					const struct blender *by)
{
#pragma GCC unroll 4
	for (u32 i = 0; i < TCV_BLOCK_GROUPS; i++)
		vst1_u8(out + i * elements, groups[i] ^ vget_low_u8(by->sign));
}

static __always_inline void sample_with(const struct tcv_blocks *blocks,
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

void tcv_neon_shuffle8(const struct tcv_blocks *blocks,
		       const struct tcv_row_pair *rows, u8 *out)
{
	if (blocks->sign)
		sample_with(blocks, rows, out, blocks->sign);
	else
		sample_with(blocks, rows, out, 0);
}

void tcv_neon_shuffle_across(const struct tcv_blocks *blocks, const u8 *row,
			     u8 *out)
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

void tcv_neon_shuffle_down(const struct tcv_blocks *blocks,
			   const struct tcv_row_pair *rows, u8 *out)
{
	if (blocks->sign)
		down_with(blocks, rows, out, blocks->sign);
	else
		down_with(blocks, rows, out, 0);
}

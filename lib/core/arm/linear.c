// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* 8-bit linear sampling for NEON, by widening multiplies of unsigned values. */
#include "../resize_kernels.h"
#include "shuffle.h"

#define VECTOR 16U
#define HALF 8U

/* What stays the same along an output row. */
struct blender {
	uint16x8_t top;
	uint16x8_t bottom;
	uint8x16_t sign;
};

/* With the weights scaled, the top half of a sum keeps 8 fractional bits. */
static __always_inline struct blender blender_of(u32 weight, u32 sign)
{
	u32 second = tcv_second_weight(weight), first = TCV_WEIGHT_ONE - second;

	return (struct blender){
		.top = vdupq_n_u16(first << TCV_WEIGHT_BITS),
		.bottom = vdupq_n_u16(second << TCV_WEIGHT_BITS),
		.sign = vdupq_n_u8(sign),
	};
}

/* Both have eight first taps, and then eight second ones. */
static __always_inline uint16x8_t weigh(uint8x16_t pairs, uint8x16_t weights)
{
	return vmlal_u8(vmull_u8(vget_low_u8(pairs), vget_low_u8(weights)),
			vget_high_u8(pairs), vget_high_u8(weights));
}

/* The results are still unsigned. */
static __always_inline uint8x8_t blend(uint16x8_t top, uint16x8_t bottom,
				       const struct blender *by)
{
	uint32x4_t low = vmull_u16(vget_low_u16(top), vget_low_u16(by->top));
	uint32x4_t high = vmull_u16(vget_high_u16(top), vget_high_u16(by->top));

	low = vmlal_u16(low, vget_low_u16(bottom), vget_low_u16(by->bottom));
	high = vmlal_u16(high, vget_high_u16(bottom),
			 vget_high_u16(by->bottom));
	return vrshrn_n_u16(tcv_tops(low, high), TCV_WEIGHT_BITS);
}

static void unzip_group(u8 *group)
{
	uint8x8x2_t pairs = vld2_u8(group);

	vst1q_u8(group, vcombine_u8(pairs.val[0], pairs.val[1]));
}

static void arrange(const struct tcv_blocks *blocks)
{
	struct tcv_block *block = blocks->block;

	for (u32 n = blocks->count; n; n--, block++) {
		for (u32 i = 0; i < TCV_BLOCK_GROUPS; i++) {
			unzip_group(block->taps[i]);
			unzip_group(block->weights[i]);
		}
	}
}

static __always_inline void linear_with(const struct tcv_blocks *blocks,
					const struct tcv_row_pair *rows,
					u8 *out, u32 sign)
{
	const struct blender by = blender_of(rows->weight, sign);
	const struct tcv_block *block = blocks->block;
	const struct tcv_block *end = block + blocks->count;
	const u8 *top = rows->top, *bottom = rows->bottom;
	const size_t elements = blocks->elements;
	const u32 *windows = blocks->windows;

	do {
		uint8x8_t done[TCV_BLOCK_GROUPS];

#pragma GCC unroll 4
		for (u32 i = 0; i < TCV_BLOCK_GROUPS; i++) {
			uint8x16_t taps = vld1q_u8(block->taps[i]);
			uint8x16_t weights = vld1q_u8(block->weights[i]);
			uint8x16_t a = tcv_choose(top + windows[i], taps);
			uint8x16_t b = tcv_choose(bottom + windows[i], taps);

			done[i] = blend(weigh(a ^ by.sign, weights),
					weigh(b ^ by.sign, weights), &by);
		}
#pragma GCC unroll 4
		for (u32 i = 0; i < TCV_BLOCK_GROUPS; i++)
			vst1_u8(out + i * elements,
				done[i] ^ vget_low_u8(by.sign));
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
	const size_t group = blocks->elements * sizeof(u16);
	const uint8x16_t sign = vdupq_n_u8(blocks->sign);
	const u32 *windows = blocks->windows;

	do {
		uint16x8_t done[TCV_BLOCK_GROUPS];

#pragma GCC unroll 4
		for (u32 i = 0; i < TCV_BLOCK_GROUPS; i++) {
			uint8x16_t pairs = tcv_choose(row + windows[i],
						      vld1q_u8(block->taps[i]));

			done[i] = weigh(pairs ^ sign,
					vld1q_u8(block->weights[i]));
		}
#pragma GCC unroll 4
		for (u32 i = 0; i < TCV_BLOCK_GROUPS; i++)
			vst1q_u8(out + i * group, vreinterpretq_u8_u16(done[i]));
		out += TCV_BLOCK_GROUPS * group;
		windows += TCV_BLOCK_GROUPS;
	} while (++block < end);
}

static __always_inline uint16x8_t load_sums(const u8 *row, size_t at)
{
	return vreinterpretq_u16_u8(vld1q_u8(row + at * sizeof(u16)));
}

static __always_inline void down_vector(const u8 *top, const u8 *bottom,
					const struct blender *by, u8 *out,
					size_t at)
{
	uint8x8_t low = blend(load_sums(top, at), load_sums(bottom, at), by);
	uint8x8_t high = blend(load_sums(top, at + HALF),
			       load_sums(bottom, at + HALF), by);

	vst1q_u8(out + at, vcombine_u8(low, high) ^ by->sign);
}

static void down(const struct tcv_row_pair *rows, u32 sign, u8 *out, u32 count)
{
	const struct blender by = blender_of(rows->weight, sign);
	const u8 *top = rows->top, *bottom = rows->bottom;

	for (size_t at = 0; at < count - VECTOR; at += VECTOR)
		down_vector(top, bottom, &by, out, at);
	down_vector(top, bottom, &by, out, count - VECTOR);
}

static void pick(const struct tcv_groups *groups, const u8 *row, u8 *out)
{
	const size_t count = groups->count, bytes = groups->bytes;
	const u32 *windows = groups->windows;
	const u8 *taps = groups->taps;

#pragma GCC unroll 4
	for (size_t n = 0; n < count; n++, out += bytes)
		vst1q_u8(out, tcv_choose(row + windows[n],
					 vld1q_u8(taps + n * VECTOR)));
}

const struct tcv_shuffle_kernels tcv_simd_shuffle_kernels = {
	.window = TCV_NEON_WINDOW,
	.pick = pick,
	.arrange = arrange,
	.linear = linear,
	.across = across,
	.down = down,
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
		size_t offset = columns->positions[x] / TCV_WEIGHT_ONE * channels;
		u32 weight = columns->positions[x] % TCV_WEIGHT_ONE;
		const u8 *top = rows->top + offset, *bottom = rows->bottom + offset;
		u16 pair = tcv_weight_pair(weight);
		uint8x16_t weights =
			vcombine_u8(vdup_n_u8(pair), vdup_n_u8(pair >> 8));
		size_t next = weight ? channels : 0;

		for (size_t c = 0; c < channels; c += HALF) {
			size_t at = min_t(size_t, c, channels - HALF);
			uint8x16_t a = load_pairs(top + at, next) ^ by.sign;
			uint8x16_t b = load_pairs(bottom + at, next) ^ by.sign;

			vst1_u8(out + at,
				blend(weigh(a, weights), weigh(b, weights), &by) ^
					vget_low_u8(by.sign));
		}
	}
}

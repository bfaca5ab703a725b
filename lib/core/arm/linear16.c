// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* 16-bit linear sampling for NEON. */
#include "../resize_kernels.h"
#include "shuffle.h"

/* A group has four first taps, and then the second ones. */
static __always_inline uint32x4_t across(const u8 *window, uint8x16_t taps,
					 uint16x8_t weights, uint16x8_t sign)
{
	uint16x8_t pairs = vreinterpretq_u16_u8(tcv_choose(window, taps)) ^
			   sign;

	return vmlal_u16(vmull_u16(vget_low_u16(pairs), vget_low_u16(weights)),
			 vget_high_u16(pairs), vget_high_u16(weights));
}

static __always_inline uint32x2_t down(uint32x2_t top, uint32x2_t bottom,
				       u32 weight)
{
	uint64x2_t sum = vmull_n_u32(top, BIT(16) - weight);

	return vrshrn_n_u64(vmlal_n_u32(sum, bottom, weight), 32);
}

void tcv_simd_linear16(const struct tcv_blocks *blocks,
		       const struct tcv_row_pair *rows, u8 *out)
{
	const struct tcv_blocks run = *blocks;
	const struct tcv_row_pair pair = *rows;
	const uint16x8_t sign = vdupq_n_u16(run.sign);

	for (u32 n = 0; n < run.count * TCV_BLOCK_GROUPS; n++) {
		const struct tcv_block *block =
			&run.block[n / TCV_BLOCK_GROUPS];
		uint8x16_t taps = vld1q_u8(block->taps[n % TCV_BLOCK_GROUPS]);
		uint16x8_t weights = vreinterpretq_u16_u8(
			vld1q_u8(block->weights[n % TCV_BLOCK_GROUPS]));
		uint32x4_t a =
			across(pair.top + run.windows[n], taps, weights, sign);
		uint32x4_t b = across(pair.bottom + run.windows[n], taps,
				      weights, sign);
		uint32x4_t done =
			vcombine_u32(down(vget_low_u32(a), vget_low_u32(b),
					  pair.weight),
				     down(vget_high_u32(a), vget_high_u32(b),
					  pair.weight));

		vst1_u8(out, vreinterpret_u8_u16(vmovn_u32(done) ^
						 vget_low_u16(sign)));
		out += run.bytes;
	}
}

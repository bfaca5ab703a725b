// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* 16-bit bilinear sampling for NEON. */
#include "kernels/prefetch.h"
#include "neon.h"

/* A group has four first taps, and then the second ones. */
static __always_inline uint32x4_t horizontal(const u8 *window, uint8x16_t taps,
					     uint16x8_t weights,
					     uint16x8_t sign)
{
	uint16x8_t pairs = vreinterpretq_u16_u8(tcv_choose(window, taps)) ^
			   sign;

	return vmlal_u16(vmull_u16(vget_low_u16(pairs), vget_low_u16(weights)),
			 vget_high_u16(pairs), vget_high_u16(weights));
}

static __always_inline uint32x2_t vertical(uint32x2_t top, uint32x2_t bottom,
					   u32 weight)
{
	uint64x2_t sum = vmull_n_u32(top, BIT(16) - weight);

	return vrshrn_n_u64(vmlal_n_u32(sum, bottom, weight), 32);
}

static __always_inline uint16x4_t blend(const struct tcv_row_pair *rows,
					u32 window, uint8x16_t taps,
					uint8x16_t weights, uint16x8_t sign)
{
	uint16x8_t wide = vreinterpretq_u16_u8(weights);
	uint32x4_t a = horizontal(rows->top + window, taps, wide, sign);
	uint32x4_t b = horizontal(rows->bottom + window, taps, wide, sign);
	uint32x2_t low =
		vertical(vget_low_u32(a), vget_low_u32(b), rows->weight);
	uint32x2_t high =
		vertical(vget_high_u32(a), vget_high_u32(b), rows->weight);

	return vmovn_u32(vcombine_u32(low, high)) ^ vget_low_u16(sign);
}

void tcv_neon_shuffle16(const struct tcv_blocks *blocks,
			const struct tcv_row_pair *rows, u8 *out)
{
	struct tcv_blocks run = *blocks;
	const struct tcv_row_pair pair = *rows;
	const uint16x8_t sign = vdupq_n_u16(run.sign);

	for (; run.count; run.count--, run.block++) {
		for (u32 i = 0; i < TCV_BLOCK_GROUPS; i += 2) {
			tcv_prefetch(pair.top + pair.ahead + run.windows[i]);
			tcv_prefetch(pair.bottom + pair.ahead + run.windows[i]);
		}
		for (u32 i = 0; i < TCV_BLOCK_GROUPS; i++, out += run.bytes) {
			uint16x4_t done = blend(&pair, *run.windows++,
						vld1q_u8(run.block->taps[i]),
						vld1q_u8(run.block->weights[i]),
						sign);

			vst1_u8(out, vreinterpret_u8_u16(done));
		}
	}
}

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What NEON kernels share: sizes, and what arm64 and ARMv7 do differently. */
#ifndef TCV_NEON_H
#define TCV_NEON_H

#include "kernels/kernels.h"
#include "kernels/simd.h"

/* The function for an entry of the table, as generic/ names it. */
#define TCV_KERNEL(entry) tcv_neon_##entry

#define TCV_PROTOTYPE(entry, type) type TCV_KERNEL(entry);
TCV_EACH_KERNEL(TCV_PROTOTYPE)

/* Bytes in a vector, and in half of one. */
#define VECTOR 16U
#define HALF 8U

#define TCV_NEON_WINDOW 32

#ifdef __aarch64__

static __always_inline uint8x16_t tcv_shuffle(uint8x16_t bytes,
					      uint8x16_t order)
{
	return vqtbl1q_u8(bytes, order);
}

/* Chooses among the 32 bytes at @window. */
static __always_inline uint8x16_t tcv_choose(const u8 *window, uint8x16_t taps)
{
	return vqtbl2q_u8(vld1q_u8_x2(window), taps);
}

/* Chooses among the 256 bytes at @table. */
static __always_inline uint8x16_t tcv_look_up(const u8 *table, uint8x16_t index)
{
	uint8x16_t found = vqtbl4q_u8(vld1q_u8_x4(table), index);

#pragma GCC unroll 3
	for (u32 i = 64; i < 256; i += 64)
		found = vqtbx4q_u8(found, vld1q_u8_x4(table + i),
				   vsubq_u8(index, vdupq_n_u8(i)));
	return found;
}

/* The sums of the products of the low halves and of the high halves. */
static __always_inline uint16x8_t tcv_weigh(uint8x16_t pairs,
					    uint8x16_t weights)
{
	return vmlal_high_u8(vmull_u8(vget_low_u8(pairs), vget_low_u8(weights)),
			     pairs, weights);
}

/* The top 16 bits of @a * @a_weight + @b * @b_weight. */
static __always_inline uint16x8_t tcv_weigh_wide(uint16x8_t a, u16 a_weight,
						 uint16x8_t b, u16 b_weight)
{
	uint32x4_t low = vmull_n_u16(vget_low_u16(a), a_weight);
	uint32x4_t high = vmull_high_n_u16(a, a_weight);

	low = vmlal_n_u16(low, vget_low_u16(b), b_weight);
	high = vmlal_high_n_u16(high, b, b_weight);
	return vuzp2q_u16(vreinterpretq_u16_u32(low),
			  vreinterpretq_u16_u32(high));
}

#else

static __always_inline uint8x16_t tcv_shuffle(uint8x16_t bytes,
					      uint8x16_t order)
{
	uint8x8x2_t halves = { { vget_low_u8(bytes), vget_high_u8(bytes) } };

	return vcombine_u8(vtbl2_u8(halves, vget_low_u8(order)),
			   vtbl2_u8(halves, vget_high_u8(order)));
}

static __always_inline uint8x8x4_t tcv_load_window(const u8 *window)
{
	union {
		uint8x16x2_t whole;
		uint8x8x4_t parts;
	} bytes = { { { vld1q_u8(window), vld1q_u8(window + 16) } } };

	return bytes.parts;
}

static __always_inline uint8x16_t tcv_choose(const u8 *window, uint8x16_t taps)
{
	uint8x8x4_t bytes = tcv_load_window(window);

	return vcombine_u8(vtbl4_u8(bytes, vget_low_u8(taps)),
			   vtbl4_u8(bytes, vget_high_u8(taps)));
}

static __always_inline uint8x16_t tcv_look_up(const u8 *table, uint8x16_t index)
{
	uint8x16_t found = tcv_choose(table, index);

	for (u32 i = TCV_NEON_WINDOW; i < 256; i += TCV_NEON_WINDOW) {
		index = vsubq_u8(index, vdupq_n_u8(TCV_NEON_WINDOW));
		found = vorrq_u8(found, tcv_choose(table + i, index));
	}
	return found;
}

static __always_inline uint16x8_t tcv_weigh(uint8x16_t pairs,
					    uint8x16_t weights)
{
	return vmlal_u8(vmull_u8(vget_low_u8(pairs), vget_low_u8(weights)),
			vget_high_u8(pairs), vget_high_u8(weights));
}

static __always_inline uint16x8_t tcv_weigh_wide(uint16x8_t a, u16 a_weight,
						 uint16x8_t b, u16 b_weight)
{
	uint32x4_t low = vmull_n_u16(vget_low_u16(a), a_weight);
	uint32x4_t high = vmull_n_u16(vget_high_u16(a), a_weight);

	low = vmlal_n_u16(low, vget_low_u16(b), b_weight);
	high = vmlal_n_u16(high, vget_high_u16(b), b_weight);
	return vcombine_u16(vshrn_n_u32(low, 16), vshrn_n_u32(high, 16));
}

#endif /* __aarch64__ */

#endif /* TCV_NEON_H */

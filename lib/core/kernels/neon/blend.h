/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The steps of 8-bit bilinear sampling: widening multiplies of unsigned values. */
#ifndef TCV_NEON_BLEND_H
#define TCV_NEON_BLEND_H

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

/* Blends @count vectors, at most four. The results are still unsigned. */
static __always_inline void blend(uint8x8_t *done, const uint16x8_t *top,
				  const uint16x8_t *bottom, u32 count,
				  const struct blender *by)
{
	uint32x4_t low[4], high[4];
	uint16x8_t tops[4];

	IN_TURN(i, count) {
		low[i] = vmull_n_u16(vget_low_u16(top[i]), by->top);
		high[i] = tcv_mull_high(top[i], by->top);
	}
	IN_TURN(i, count) {
		low[i] = vmlal_n_u16(low[i], vget_low_u16(bottom[i]),
				     by->bottom);
		high[i] = tcv_mlal_high(high[i], bottom[i], by->bottom);
	}
	IN_TURN(i, count)
		tops[i] = vuzpq_u16(vreinterpretq_u16_u32(low[i]),
				    vreinterpretq_u16_u32(high[i]))
				  .val[1];
	IN_TURN(i, count)
		done[i] = vrshrn_n_u16(tops[i], TCV_WEIGHT_BITS);
}

#endif /* TCV_NEON_BLEND_H */

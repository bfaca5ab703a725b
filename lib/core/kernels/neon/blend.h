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

/* The results are still unsigned. */
static __always_inline uint8x8_t blend(uint16x8_t top, uint16x8_t bottom,
				       const struct blender *by)
{
	return vrshrn_n_u16(tcv_weigh_wide(top, by->top, bottom, by->bottom),
			    TCV_WEIGHT_BITS);
}

#endif /* TCV_NEON_BLEND_H */

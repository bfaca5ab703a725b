/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the kernels that compute with floats share: the mode, and rounding to f16. */
#ifndef TCV_GENERIC_FLOAT_TOOLS_H
#define TCV_GENERIC_FLOAT_TOOLS_H

#include "kernels/kernels.h"

/* Added to the exponent of an f16, this gives that of an f32. */
#define REBIAS (112U << TCV_F32_FRACTION_BITS)
#define F16_SHIFT (TCV_F32_FRACTION_BITS - TCV_F16_FRACTION_BITS)
#define F16_LEAST_NORMAL (REBIAS + (1U << TCV_F32_FRACTION_BITS))

/* The last place of the first is 1; that of the second, the least f16. */
#define TWO_TO_THE_23 0x4b000000U
#define ONE_HALF 0x3f000000U

static __always_inline unsigned long begin_floats(void)
{
	unsigned long mode = get_float_mode();

	if ((mode & FLOAT_MODE_BITS) != FLOAT_MODE_DEFAULT)
		set_float_mode((mode & ~FLOAT_MODE_BITS) | FLOAT_MODE_DEFAULT);
	return mode;
}

static __always_inline void end_floats(unsigned long mode)
{
	if ((mode & FLOAT_MODE_BITS) != FLOAT_MODE_DEFAULT)
		set_float_mode(mode);
}

static __always_inline vec to_halves(vec bits)
{
	const vec half = vec_splat(ONE_HALF, 4);
	vec_s32 magnitude = (vec_s32)(bits & ~TCV_F32_SIGN);
	vec small = vec_add_f32((vec)magnitude, half) - half;
	vec large = (vec)magnitude - REBIAS;

	large = (large + (u32)(BIT(F16_SHIFT - 1) - 1) +
		 (large >> F16_SHIFT & 1)) >>
		F16_SHIFT;
	large = vec_select((vec)((vec_s32)large > (s32)TCV_F16_INFINITY),
			   vec_splat(TCV_F16_INFINITY, 4), large);
	large = vec_select((vec)(magnitude < (s32)F16_LEAST_NORMAL), small,
			   large);
	return vec_select((vec)(magnitude > (s32)TCV_F32_INFINITY),
			  vec_splat(TCV_F16_NAN, 4),
			  large | (bits & TCV_F32_SIGN) >> 16);
}

#endif /* TCV_GENERIC_FLOAT_TOOLS_H */

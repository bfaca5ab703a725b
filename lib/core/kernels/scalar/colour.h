/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The formula that converts YUV to RGB. */
#ifndef TCV_SCALAR_COLOUR_H
#define TCV_SCALAR_COLOUR_H

#include "kernels/kernels.h"

struct colour {
	u32 of[TCV_YUV_COMPONENTS];
};

static __always_inline u32 saturate(s32 colour)
{
	return clamp(colour >> TCV_MATRIX_BITS, 0, 255);
}

static __always_inline struct colour convert(const struct tcv_matrix *m,
					     s32 luma, s32 cb, s32 cr)
{
	s32 y = max(luma - m->black, 0) * m->y + (1 << (TCV_MATRIX_BITS - 1));
	s32 u = cb - TCV_CHROMA_ZERO, v = cr - TCV_CHROMA_ZERO;

	return (struct colour){ { saturate(y + m->rv * v),
				  saturate(y + m->gu * u + m->gv * v),
				  saturate(y + m->bu * u) } };
}

#endif /* TCV_SCALAR_COLOUR_H */

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The reference kernels of colour conversion. */
#include "kernels/kernels.h"

static u8 saturate(s32 colour)
{
	return clamp(colour >> TCV_MATRIX_BITS, 0, 255);
}

void tcv_scalar_yuv_to_rgb(const struct tcv_matrix *matrix,
			   const u8 *const *yuv, u8 *const *rgb, u32 count)
{
	const struct tcv_matrix m = *matrix;

	for (u32 i = 0; i < count; i++) {
		s32 luma = yuv[0][i] - m.black;
		s32 y = max(luma, 0) * m.y + (1 << (TCV_MATRIX_BITS - 1));
		s32 u = yuv[1][i] - TCV_CHROMA_ZERO;
		s32 v = yuv[2][i] - TCV_CHROMA_ZERO;

		rgb[0][i] = saturate(y + m.rv * v);
		rgb[1][i] = saturate(y + m.gu * u + m.gv * v);
		rgb[2][i] = saturate(y + m.bu * u);
	}
}

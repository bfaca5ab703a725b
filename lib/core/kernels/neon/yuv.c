// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Colour conversion for NEON. */
#include "colour.h"

/* Converts a vector of pixels. @order widens each quarter of it. */
static __always_inline void convert_at(const struct converter *by,
				       const uint8x16_t *order,
				       const u8 *const *in, u8 *const *out,
				       size_t at)
{
	uint8x16_t y = vqsubq_u8(vld1q_u8(in[0] + at), by->black);
	struct chroma low = chroma_terms(by, centre(vld1_u8(in[1] + at)),
					 centre(vld1_u8(in[2] + at)));
	struct chroma high = chroma_terms(by, centre(vld1_u8(in[3] + at)),
					  centre(vld1_u8(in[4] + at)));
	struct colours done =
		colours(luma_terms(by, widen(y, order[0]), widen(y, order[1])),
			low,
			luma_terms(by, widen(y, order[2]), widen(y, order[3])),
			high);

	UNROLLED(c, RGB) {
		vst1_u8(out[c] + at, done.of[0][c]);
		vst1_u8(out[c] + at + HALF, done.of[1][c]);
	}
}

void tcv_neon_yuv_to_rgb(const struct tcv_matrix *matrix, const u8 *const *yuv,
			 u8 *const *rgb, u32 count)
{
	const uint8x16_t order[] = { widening(0, 1), widening(4, 1),
				     widening(8, 1), widening(12, 1) };
	const u8 *const in[] = { yuv[0], yuv[1], yuv[2], yuv[1] + HALF,
				 yuv[2] + HALF };
	u8 *const out[] = { rgb[0], rgb[1], rgb[2] };
	const struct converter by = converter_of(matrix);
	size_t at = 0;

	if (count < VECTOR) {
		tcv_scalar_yuv_to_rgb(matrix, yuv, rgb, count);
		return;
	}
	for (; at + 2UL * VECTOR <= count; at += 2UL * VECTOR) {
		convert_at(&by, order, in, out, at);
		convert_at(&by, order, in, out, at + VECTOR);
	}
	for (; at < count; at += VECTOR)
		convert_at(&by, order, in, out,
			   min_t(size_t, at, count - VECTOR));
}

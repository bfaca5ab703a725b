// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Colour conversion for NEON. */
#include "neon.h"

/* The fractional bits that are left in the top half of a sum. */
#define TOP_BITS (TCV_MATRIX_BITS - 16)

/* Eight samples, or their terms in a colour. */
struct wide {
	int32x4_t low;
	int32x4_t high;
};

static __always_inline struct wide widen(uint16x8_t samples)
{
	int16x8_t values = vreinterpretq_s16_u16(samples);

	return (struct wide){ vmovl_s16(vget_low_s16(values)),
			      vmovl_s16(vget_high_s16(values)) };
}

static __always_inline struct wide times(struct wide samples, s32 weight)
{
	return (struct wide){ vmulq_n_s32(samples.low, weight),
			      vmulq_n_s32(samples.high, weight) };
}

static __always_inline uint8x8_t colour(struct wide luma, struct wide chroma)
{
	return vqrshrun_n_s16(vcombine_s16(vaddhn_s32(luma.low, chroma.low),
					   vaddhn_s32(luma.high, chroma.high)),
			      TOP_BITS);
}

static __always_inline uint8x8x3_t convert8(const struct tcv_matrix *m,
					    uint8x8_t luma, const u8 *cb,
					    const u8 *cr)
{
	const uint8x8_t grey = vdup_n_u8(TCV_CHROMA_ZERO);
	struct wide y = times(widen(vmovl_u8(luma)), m->y);
	struct wide u = widen(vsubl_u8(vld1_u8(cb), grey));
	struct wide v = widen(vsubl_u8(vld1_u8(cr), grey));
	struct wide green = times(u, m->gu);

	green.low = vmlaq_n_s32(green.low, v.low, m->gv);
	green.high = vmlaq_n_s32(green.high, v.high, m->gv);
	return (uint8x8x3_t){ { colour(y, times(v, m->rv)), colour(y, green),
				colour(y, times(u, m->bu)) } };
}

static __always_inline void convert16(const struct tcv_matrix *m,
				      const u8 *const *yuv, u8 *const *rgb,
				      size_t at)
{
	uint8x16_t y = vqsubq_u8(vld1q_u8(yuv[0] + at), vdupq_n_u8(m->black));
	const u8 *u = yuv[1] + at, *v = yuv[2] + at;
	uint8x8x3_t low = convert8(m, vget_low_u8(y), u, v);
	uint8x8x3_t high = convert8(m, vget_high_u8(y), u + HALF, v + HALF);

#pragma GCC unroll 3
	for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++)
		vst1q_u8(rgb[c] + at, vcombine_u8(low.val[c], high.val[c]));
}

void tcv_neon_yuv_to_rgb(const struct tcv_matrix *matrix, const u8 *const *yuv,
			 u8 *const *rgb, u32 count)
{
	const u8 *const in[] = { yuv[0], yuv[1], yuv[2] };
	u8 *const out[] = { rgb[0], rgb[1], rgb[2] };
	const struct tcv_matrix m = *matrix;

	if (count < VECTOR) {
		tcv_scalar_yuv_to_rgb(matrix, yuv, rgb, count);
		return;
	}
	for (size_t at = 0; at < count - VECTOR; at += VECTOR)
		convert16(&m, in, out, at);
	convert16(&m, in, out, count - VECTOR);
}

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The steps of colour conversion, each on eight samples in 32-bit lanes. */
#ifndef TCV_NEON_COLOUR_H
#define TCV_NEON_COLOUR_H

#include "order.h"

/* The fractional bits that are left in the top half of a sum. */
#define TOP_BITS (TCV_MATRIX_BITS - 16)

#define RGB TCV_YUV_COMPONENTS

/* Eight samples, or their terms in a colour. */
struct wide {
	int32x4_t low;
	int32x4_t high;
};

/* The terms of eight U and V in each colour. */
struct chroma {
	struct wide of[TCV_YUV_COMPONENTS];
};

/* The matrix. Its weights are taken from lanes, so that they fill few registers. */
struct converter {
	int32x2_t y_rv;
	int32x2_t gu_gv;
	int32x2_t bu;
	uint8x16_t black;
};

static __always_inline struct converter converter_of(const struct tcv_matrix *m)
{
	return (struct converter){ { m->y, m->rv },
				   { m->gu, m->gv },
				   { m->bu, 0 },
				   vdupq_n_u8(m->black) };
}

/* A shuffle that widens four bytes, @step apart from @first. */
static __always_inline uint8x16_t widening(u32 first, u32 step)
{
	const uint32x4_t lanes = { 0, 1, 2, 3 };
	uint32x4_t order =
		vmlaq_n_u32(vdupq_n_u32(0xffffff00 + first), lanes, step);

	/* A known constant would be reloaded in each iteration of a loop. */
	__asm__("" : "+w"(order));
	return vreinterpretq_u8_u32(order);
}

static __always_inline int32x4_t widen(uint8x16_t bytes, uint8x16_t order)
{
	return vreinterpretq_s32_u8(tcv_shuffle(bytes, order));
}

/* The terms of luma that has lost its black. */
static __always_inline struct wide luma_terms(const struct converter *by,
					      int32x4_t low, int32x4_t high)
{
	return (struct wide){ vmulq_lane_s32(low, by->y_rv, 0),
			      vmulq_lane_s32(high, by->y_rv, 0) };
}

static __always_inline int16x8_t centre(uint8x8_t samples)
{
	return vreinterpretq_s16_u16(vsubl_u8(samples,
					      vdup_n_u8(TCV_CHROMA_ZERO)));
}

static __always_inline struct wide widen_signed(int16x8_t values)
{
	return (struct wide){ vmovl_s16(vget_low_s16(values)),
			      vmovl_s16(vget_high_s16(values)) };
}

/* Takes samples that have been centred. */
static __always_inline struct chroma
wide_chroma_terms(const struct converter *by, struct wide u, struct wide v)
{
	struct chroma terms = { {
		{ vmulq_lane_s32(v.low, by->y_rv, 1),
		  vmulq_lane_s32(v.high, by->y_rv, 1) },
		{ vmulq_lane_s32(u.low, by->gu_gv, 0),
		  vmulq_lane_s32(u.high, by->gu_gv, 0) },
		{ vmulq_lane_s32(u.low, by->bu, 0),
		  vmulq_lane_s32(u.high, by->bu, 0) },
	} };

	terms.of[1].low = vmlaq_lane_s32(terms.of[1].low, v.low, by->gu_gv, 1);
	terms.of[1].high =
		vmlaq_lane_s32(terms.of[1].high, v.high, by->gu_gv, 1);
	return terms;
}

static __always_inline struct chroma chroma_terms(const struct converter *by,
						  int16x8_t cb, int16x8_t cr)
{
	return wide_chroma_terms(by, widen_signed(cb), widen_signed(cr));
}

static __always_inline uint8x8_t colour(struct wide luma, struct wide chroma)
{
	return vqrshrun_n_s16(vcombine_s16(vaddhn_s32(luma.low, chroma.low),
					   vaddhn_s32(luma.high, chroma.high)),
			      TOP_BITS);
}

/* The colours of two sets of eight pixels. */
struct colours {
	uint8x8_t of[2][RGB];
};

static __always_inline struct colours colours(struct wide luma_a,
					      struct chroma chroma_a,
					      struct wide luma_b,
					      struct chroma chroma_b)
{
	struct colours done;

#pragma GCC unroll 3
	for (u32 c = 0; c < RGB; c++) {
		done.of[0][c] = colour(luma_a, chroma_a.of[c]);
		done.of[1][c] = colour(luma_b, chroma_b.of[c]);
	}
	return done;
}

#endif /* TCV_NEON_COLOUR_H */

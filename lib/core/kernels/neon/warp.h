/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the generic warp kernels need from NEON. The contracts are in avx2/warp.h. */
#ifndef TCV_NEON_WARP_H
#define TCV_NEON_WARP_H

#include "vec.h"

#define NARROWER(entry) tcv_scalar_##entry
#define BLOCK (TCV_NEON_MANY_REGISTERS ? 4U : 2U)

#define hold(value) __asm__("" : "+w"(value))
#define splat_quad(value) (value)
#define shuffle_each quad_shuffle

/* The sums of neighbouring lanes: those of @a, and then those of @b. */
#ifdef __aarch64__
#define add_pairs(type, a, b) vpaddq_##type(a, b)
#define mull_high16 vmull_high_u16
#else
#define add_halves(type, a) \
	vpadd_##type(vget_low_##type(a), vget_high_##type(a))
#define add_pairs(type, a, b) \
	vcombine_##type(add_halves(type, a), add_halves(type, b))
#define mull_high16(a, b) vmull_u16(vget_high_u16(a), vget_high_u16(b))
#endif

static __always_inline vec_s16 pack_words(vec_s32 a, vec_s32 b)
{
	return (vec_s16)vcombine_s16(vqmovn_s32((int32x4_t)a),
				     vqmovn_s32((int32x4_t)b));
}

static __always_inline vec_s16 pack_fractions(vec_s32 a, vec_s32 b)
{
	return (vec_s16)vuzpq_s16((int16x8_t)a, (int16x8_t)b).val[0] &
	       (TCV_WARP_ONE - 1);
}

static __always_inline vec_s16 clamp16(vec_s16 value, vec_s16 low, vec_s16 high)
{
	return (vec_s16)vminq_s16(vmaxq_s16((int16x8_t)value, (int16x8_t)low),
				  (int16x8_t)high);
}

static __always_inline vec_s16 join_fraction(vec_s16 whole, vec_s16 fraction)
{
	return (vec_s16)vqshlq_n_s16((int16x8_t)whole, TCV_WARP_BITS) |
	       fraction;
}

static __always_inline vec_s16 closeness(vec_s16 a, vec_s16 b, vec_s16 most)
{
	return (vec_s16)vqsubq_u16((uint16x8_t)most,
				   (uint16x8_t)vabdq_s16((int16x8_t)a,
							 (int16x8_t)b));
}

static __always_inline void unzip(vec out[2], vec a, vec b)
{
	uint32x4x2_t apart = vuzpq_u32((uint32x4_t)a, (uint32x4_t)b);

	out[0] = (vec)apart.val[0];
	out[1] = (vec)apart.val[1];
}

static __always_inline void store_zipped(s32 *to, vec a, vec b)
{
	quad halves[2];

	quad_zip(halves, a, b, sizeof(s32));
	quad_store(to, halves[0]);
	quad_store(to + 4, halves[1]);
}

static __always_inline vec weigh_quads(vec quads, vec across, vec down)
{
	uint8x16_t bytes = (uint8x16_t)quads, by = (uint8x16_t)across;
	uint16x8_t rows =
		add_pairs(u16, vmull_u8(vget_low_u8(bytes), vget_low_u8(by)),
			  tcv_mull_high8(bytes, by));
	uint16x8_t share = (uint16x8_t)down;

	return (vec)add_pairs(u32,
			      vmull_u16(vget_low_u16(rows),
					vget_low_u16(share)),
			      mull_high16(rows, share));
}

static __always_inline vec round_sums(vec a, vec b)
{
	return (vec)vcombine_u16(vrshrn_n_u32((uint32x4_t)a, 2 * TCV_WARP_BITS),
				 vrshrn_n_u32((uint32x4_t)b,
					      2 * TCV_WARP_BITS));
}

static __always_inline void store_sums(u8 *to, const vec sums[4])
{
	vst1q_u8(to, tcv_even_bytes((uint8x16_t)round_sums(sums[0], sums[1]),
				    (uint8x16_t)round_sums(sums[2], sums[3])));
}

#endif /* TCV_NEON_WARP_H */

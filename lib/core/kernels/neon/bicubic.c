// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The bicubic filter for NEON. */
#include "neon.h"

#define SUMS 4
#define SUM_LANES 4

static __always_inline void add_tap(int32x4_t *sums, uint8x16_t bytes,
				    s16 weight)
{
	int16x8_t low = vreinterpretq_s16_u16(vmovl_u8(vget_low_u8(bytes)));
	int16x8_t high = vreinterpretq_s16_u16(vmovl_u8(vget_high_u8(bytes)));

	sums[0] = vmlal_n_s16(sums[0], vget_low_s16(low), weight);
	sums[1] = vmlal_n_s16(sums[1], vget_high_s16(low), weight);
	sums[2] = vmlal_n_s16(sums[2], vget_low_s16(high), weight);
	sums[3] = vmlal_n_s16(sums[3], vget_high_s16(high), weight);
}

static __always_inline uint8x8_t results(const int32x4_t *sums, s32 shift)
{
	int32x4_t by = vdupq_n_s32(-shift);

	return vqmovun_s16(vcombine_s16(vqmovn_s32(vshlq_s32(sums[0], by)),
					vqmovn_s32(vshlq_s32(sums[1], by))));
}

static __always_inline void weigh(const struct tcv_bicubic_taps taps,
				  s32 *carry, u8 *out, u32 count, u8 sign)
{
	const int32x4_t half = vdupq_n_s32(BIT(taps.shift - 1));
	const uint8x16_t signs = vdupq_n_u8(sign);

	for (size_t next = 0; next < count; next += VECTOR, carry += VECTOR) {
		size_t at = min_t(size_t, next, count - VECTOR);
		int32x4_t sums[SUMS];

#pragma GCC unroll 4
		for (u32 i = 0; i < SUMS; i++)
			sums[i] = taps.resume ?
					  vld1q_s32(carry + i * SUM_LANES) :
					  half;
		for (size_t tap = 0; tap < taps.count; tap++)
			add_tap(sums,
				vld1q_u8(taps.src + at + tap * taps.step) ^
					signs,
				taps.weights[tap]);
		if (taps.finish) {
			vst1q_u8(out + at,
				 vcombine_u8(results(sums, taps.shift),
					     results(sums + 2, taps.shift)) ^
					 signs);
			continue;
		}
#pragma GCC unroll 4
		for (u32 i = 0; i < SUMS; i++)
			vst1q_s32(carry + i * SUM_LANES, sums[i]);
	}
}

void tcv_neon_bicubic8(const struct tcv_bicubic_taps *taps, void *carry,
		       u8 *out, u32 count)
{
	if (count < VECTOR)
		tcv_scalar_bicubic8(taps, carry, out, count);
	else if (taps->sign)
		weigh(*taps, carry, out, count, BIT(7));
	else
		weigh(*taps, carry, out, count, 0);
}

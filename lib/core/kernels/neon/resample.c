// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The resampler's kernel for NEON. */
#include "neon.h"

#define SUMS 4
#define SUM_LANES 4

/* Only 16 bits of @rest, the sum of the weights' high parts, count. */
static __always_inline void add_half(int32x4_t *sums, int16x8_t *rest,
				     uint8x8_t bytes, s16 low, s16 high)
{
	int16x8_t wide = vreinterpretq_s16_u16(vmovl_u8(bytes));

	sums[0] = vmlal_n_s16(sums[0], vget_low_s16(wide), low);
	sums[1] = vmlal_n_s16(sums[1], vget_high_s16(wide), low);
	*rest = vmlaq_n_s16(*rest, wide, high);
}

static __always_inline void add_rest(int32x4_t *sums, int16x8_t rest)
{
	sums[0] = vaddq_s32(sums[0], vshll_n_s16(vget_low_s16(rest), 16));
	sums[1] = vaddq_s32(sums[1], vshll_n_s16(vget_high_s16(rest), 16));
}

static __always_inline void add_taps(int32x4_t *sums,
				     const struct tcv_resample_taps *taps,
				     const u8 *src, uint8x16_t sign)
{
	int16x8_t left = vdupq_n_s16(0), right = left;

	for (size_t tap = 0; tap < taps->count; tap++) {
		uint8x16_t bytes = vld1q_u8(src + tap * taps->step) ^ sign;

		add_half(sums, &left, vget_low_u8(bytes), taps->low[tap],
			 taps->high[tap]);
		add_half(sums + 2, &right, vget_high_u8(bytes), taps->low[tap],
			 taps->high[tap]);
	}
	add_rest(sums, left);
	add_rest(sums + 2, right);
}

static __always_inline uint8x8_t results(const int32x4_t *sums)
{
	int16x8_t tops = vcombine_s16(vshrn_n_s32(sums[0], 16),
				      vshrn_n_s32(sums[1], 16));

	return vqshrun_n_s16(tops, TCV_RESAMPLE_BITS - 16);
}

static __always_inline void weigh(const struct tcv_resample_taps taps,
				  s32 *carry, u8 *out, u32 count, u8 sign)
{
	const int32x4_t half = vdupq_n_s32(BIT(TCV_RESAMPLE_BITS - 1));
	const uint8x16_t signs = vdupq_n_u8(sign);

	for (size_t next = 0; next < count; next += VECTOR, carry += VECTOR) {
		size_t at = min_t(size_t, next, count - VECTOR);
		int32x4_t sums[SUMS];

#pragma GCC unroll 4
		for (u32 i = 0; i < SUMS; i++)
			sums[i] = taps.resume ?
					  vld1q_s32(carry + i * SUM_LANES) :
					  half;
		add_taps(sums, &taps, taps.src + at, signs);
		if (taps.finish) {
			vst1q_u8(out + at,
				 vcombine_u8(results(sums), results(sums + 2)) ^
					 signs);
			continue;
		}
#pragma GCC unroll 4
		for (u32 i = 0; i < SUMS; i++)
			vst1q_s32(carry + i * SUM_LANES, sums[i]);
	}
}

void tcv_neon_resample8(const struct tcv_resample_taps *taps, void *carry,
			u8 *out, u32 count)
{
	if (count < VECTOR)
		tcv_scalar_resample8(taps, carry, out, count);
	else if (taps->sign)
		weigh(*taps, carry, out, count, BIT(7));
	else
		weigh(*taps, carry, out, count, 0);
}

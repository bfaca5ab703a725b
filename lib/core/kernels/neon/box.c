// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Area scaling by small whole ratios for NEON. */
#include "neon.h"

#define TERMS 8UL
#define VECTORS (TCV_BOX_STEP / TERMS)

static __always_inline int16x8_t load_terms(const u16 *line, size_t i)
{
	return vreinterpretq_s16_u8(tcv_load_alone(line + i * TERMS));
}

void tcv_neon_box(const struct tcv_box *box, const u16 *line, u8 *means,
		  u32 count)
{
	const int16x8_t half = vdupq_n_s16((s16)box->half);
	const int16x8_t inverse = vdupq_n_s16((s16)box->inverse);
	const int16x8_t shift = vdupq_n_s16((s16)-box->shift);
	const size_t step = box->channels, reach = box->taps * step;

	for (size_t at = 0; at < count; at += TCV_BOX_STEP) {
		int16x8_t sums[VECTORS], terms[VECTORS];
		const u16 *tap = line + at;

		IN_TURN(i, VECTORS)
			sums[i] = half;
		do {
			IN_TURN(i, VECTORS)
				terms[i] = load_terms(tap, i);
			IN_TURN(i, VECTORS)
				sums[i] = vaddq_s16(sums[i], terms[i]);
			tap += step;
		} while (tap < line + at + reach);

		IN_TURN(i, VECTORS)
			sums[i] = vqdmulhq_s16(sums[i], inverse);
		IN_TURN(i, VECTORS)
			sums[i] = vshlq_s16(sums[i], shift);
		IN_TURN(i, VECTORS / 2)
			vst1q_u8(means + at + (size_t)i * VECTOR,
				 vuzpq_u8(vreinterpretq_u8_s16(sums[2UL * i]),
					  vreinterpretq_u8_s16(sums[2UL * i +
								    1]))
					 .val[0]);
	}
}

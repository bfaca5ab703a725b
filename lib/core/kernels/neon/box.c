// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Area scaling by small whole ratios for NEON. */
#include "vec.h"

#define TERMS 8UL
#define VECTORS (TCV_BOX_STEP / TERMS)

static __always_inline uint16x8_t load_terms(const u16 *line, size_t i)
{
	return vreinterpretq_u16_u8(tcv_load_alone(line + i * TERMS));
}

/* The product of values below 2^15, without its last 15 bits. */
static __always_inline uint16x8_t top_half(uint16x8_t sums, int16x8_t inverse)
{
	return vreinterpretq_u16_s16(vqdmulhq_s16(vreinterpretq_s16_u16(sums),
						  inverse));
}

static __always_inline uint8x16_t to_bytes(const uint16x8_t *two)
{
	return tcv_even_bytes((uint8x16_t)two[0], (uint8x16_t)two[1]);
}

void tcv_neon_box(const struct tcv_box *box, const u16 *line, u8 *means,
		  u32 count)
{
	const uint16x8_t half = vdupq_n_u16(box->half);
	const int16x8_t inverse = vdupq_n_s16((s16)box->inverse);
	const int16x8_t shift = vdupq_n_s16((s16)-box->shift);
	const size_t step = box->channels, reach = box->taps * step;

	for (size_t at = 0; at < count; at += TCV_BOX_STEP) {
		uint16x8_t sums[VECTORS], terms[VECTORS];
		const u16 *tap = line + at;

		IN_TURN(i, VECTORS)
			sums[i] = half;
		do {
			IN_TURN(i, VECTORS)
				terms[i] = load_terms(tap, i);
			IN_TURN(i, VECTORS)
				sums[i] = vaddq_u16(sums[i], terms[i]);
			tap += step;
		} while (tap < line + at + reach);

		IN_TURN(i, VECTORS)
			sums[i] = top_half(sums[i], inverse);
		IN_TURN(i, VECTORS)
			sums[i] = vshlq_u16(sums[i], shift);
		IN_TURN(i, VECTORS / 2)
			vst1q_u8(means + at + (size_t)i * VECTOR,
				 to_bytes(sums + 2UL * i));
	}
}

/* Each pixel is summed in half a vector. */
static __always_inline void mean_pixels(quad *means, const struct tcv_box *box,
					const u16 *line, size_t channels,
					size_t taps)
{
	const int16x8_t inverse = vdupq_n_s16((s16)box->inverse);
	const int16x8_t shift = vdupq_n_s16((s16)-box->shift);
	const size_t pitch = taps * channels;
	uint16x4_t sums[TCV_BOX_PIXELS];
	uint16x8_t pairs[TCV_BOX_PIXELS / 2];

	IN_TURN(i, TCV_BOX_PIXELS)
		sums[i] = vld1_u16(line + i * pitch);
#pragma GCC unroll 3
	for (size_t n = 1; n < taps; n++) {
		const u16 *tap = line + n * channels;

		IN_TURN(i, TCV_BOX_PIXELS)
			sums[i] = vadd_u16(sums[i], vld1_u16(tap + i * pitch));
	}

	IN_TURN(i, TCV_BOX_PIXELS / 2)
		pairs[i] = vcombine_u16(sums[2UL * i], sums[2UL * i + 1]);
	IN_TURN(i, TCV_BOX_PIXELS / 2)
		pairs[i] += vdupq_n_u16(box->half);
	IN_TURN(i, TCV_BOX_PIXELS / 2)
		pairs[i] = top_half(pairs[i], inverse);
	IN_TURN(i, TCV_BOX_PIXELS / 2)
		pairs[i] = vshlq_u16(pairs[i], shift);
	means[0] = (quad)to_bytes(pairs);
	means[1] = (quad)to_bytes(pairs + 2);
}

#include "kernels/generic/box.h"

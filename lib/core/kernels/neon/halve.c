// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Means of two by two pixels for NEON, whose loads take the channels apart. */
#include "kernels/prefetch.h"
#include "neon.h"

/* Output pixels in a step. */
#define STEP 8U

static __always_inline uint8x8_t means(uint8x16_t top, uint8x16_t bottom)
{
	return vrshrn_n_u16(vpadalq_u8(vpaddlq_u8(top), bottom), 2);
}

static __always_inline void halve_step(const u8 *top, const u8 *bottom,
				       u32 channels, u8 *out)
{
	if (channels == 1) {
		vst1_u8(out, means(vld1q_u8(top), vld1q_u8(bottom)));
	} else if (channels == 2) {
		uint8x16x2_t a = vld2q_u8(top), b = vld2q_u8(bottom);
		uint8x8x2_t mean = { { means(a.val[0], b.val[0]),
				       means(a.val[1], b.val[1]) } };

		vst2_u8(out, mean);
	} else if (channels == 3) {
		uint8x16x3_t a = vld3q_u8(top), b = vld3q_u8(bottom);
		uint8x8x3_t mean = { { means(a.val[0], b.val[0]),
				       means(a.val[1], b.val[1]),
				       means(a.val[2], b.val[2]) } };

		vst3_u8(out, mean);
	} else {
		uint8x16x4_t a = vld4q_u8(top), b = vld4q_u8(bottom);
		uint8x8x4_t mean = {
			{ means(a.val[0], b.val[0]), means(a.val[1], b.val[1]),
			  means(a.val[2], b.val[2]), means(a.val[3], b.val[3]) }
		};

		vst4_u8(out, mean);
	}
}

/* Gray has as many steps at once, since each waits long for its results. */
#define GRAY_STEPS 4U

static __always_inline void halve_grays(const u8 *top, const u8 *bottom,
					u8 *out)
{
	uint8x16_t upper[GRAY_STEPS], lower[GRAY_STEPS];
	uint16x8_t sums[GRAY_STEPS];

	IN_TURN(i, GRAY_STEPS)
		upper[i] = tcv_load_alone(top + (size_t)i * VECTOR);
	IN_TURN(i, GRAY_STEPS)
		lower[i] = tcv_load_alone(bottom + (size_t)i * VECTOR);
	IN_TURN(i, GRAY_STEPS)
		sums[i] = vpaddlq_u8(upper[i]);
	IN_TURN(i, GRAY_STEPS)
		sums[i] = vpadalq_u8(sums[i], lower[i]);
	IN_TURN(i, GRAY_STEPS)
		vst1_u8(out + (size_t)i * STEP, vrshrn_n_u16(sums[i], 2));
}

static __always_inline void fetch_next(const struct tcv_row_pair *rows,
				       size_t at)
{
	tcv_prefetch(rows->top + rows->ahead + at);
	tcv_prefetch(rows->bottom + rows->ahead + at);
}

static __always_inline void halve_with(const struct tcv_row_pair rows,
				       size_t channels, u8 *out, size_t count)
{
	const size_t step = STEP * channels, last = count - step;
	const u8 *top = rows.top, *bottom = rows.bottom;
	size_t at = 0;

	for (; channels == 1 && at + GRAY_STEPS * step <= count;
	     at += GRAY_STEPS * step) {
		halve_grays(top + 2 * at, bottom + 2 * at, out + at);
		fetch_next(&rows, 2 * at);
	}
	for (; at < last; at += step) {
		halve_step(top + 2 * at, bottom + 2 * at, channels, out + at);
		fetch_next(&rows, 2 * at);
	}
	halve_step(top + 2 * last, bottom + 2 * last, channels, out + last);
	fetch_next(&rows, 2 * count - 1);
}

void tcv_neon_halve(const struct tcv_row_pair *rows, u32 channels, u8 *out,
		    u32 count)
{
	if (count < STEP * channels)
		tcv_scalar_halve(rows, channels, out, count);
	else if (channels == 1)
		halve_with(*rows, 1, out, count);
	else if (channels == 2)
		halve_with(*rows, 2, out, count);
	else if (channels == 3)
		halve_with(*rows, 3, out, count);
	else
		halve_with(*rows, 4, out, count);
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The resampler for bytes with plain NEON: a tap by 16 bits, and by the rest. */
#define GROUP 2U

#include "dot_lanes.h"

/* Only 16 bits of the sums of the high parts count. */
struct sums {
	int32x4_t low[2 * GROUP];
	int16x8_t high[GROUP];
};

static __always_inline uint8x8_t rounded(const int32x4_t *low, int16x8_t high)
{
	const int16x8_t tops =
		vuzpq_s16((int16x8_t)low[0], (int16x8_t)low[1]).val[1];

	return vqrshrun_n_s16(vaddq_s16(tops, high), TCV_RESAMPLE_BITS - 16);
}

static __always_inline vec results(const struct sums *sums)
{
	return (vec)vcombine_u8(rounded(sums->low, sums->high[0]),
				rounded(sums->low + 2, sums->high[1]));
}

#ifdef __aarch64__

/* In the order that keeps an in-order core busy, which GCC does not find. */
static __always_inline vec weigh(u8 *const *groups, size_t at,
				 const u8 *weights, u32 count)
{
	const u8 *taps = *groups + at;
	struct sums sums;

	/* clang-format off */
	__asm__("movi %0.2s, #0\n\t"
		"movi %1.2s, #0\n\t"
		"movi %2.2s, #0\n\t"
		"movi %3.2s, #0\n\t"
		"movi %4.2s, #0\n\t"
		"movi %5.2s, #0\n"
		"1:\n\t"
		"ldr q1, [%[taps]]\n\t"
		"add %[groups], %[groups], #8\n\t"
		"ldr q2, [%[taps], #16]\n\t"
		"add %[weights], %[weights], #8\n\t"
		"ldr %[taps], [%[groups]]\n\t"
		"subs %w[count], %w[count], #1\n\t"
		"ldur d0, [%[weights], #-8]\n\t"
		"ushr v3.8h, v1.8h, #8\n\t"
		"ushr v4.8h, v2.8h, #8\n\t"
		"bic v1.8h, #0xff, lsl #8\n\t"
		"bic v2.8h, #0xff, lsl #8\n\t"
		"add %[taps], %[taps], %[at]\n\t"
		"smlal %0.4s, v3.4h, v0.h[1]\n\t"
		"smlal2 %1.4s, v3.8h, v0.h[1]\n\t"
		"mla %4.8h, v3.8h, v0.h[3]\n\t"
		"smlal %2.4s, v4.4h, v0.h[1]\n\t"
		"smlal2 %3.4s, v4.8h, v0.h[1]\n\t"
		"mla %5.8h, v4.8h, v0.h[3]\n\t"
		"smlal %0.4s, v1.4h, v0.h[0]\n\t"
		"smlal2 %1.4s, v1.8h, v0.h[0]\n\t"
		"mla %4.8h, v1.8h, v0.h[2]\n\t"
		"smlal %2.4s, v2.4h, v0.h[0]\n\t"
		"smlal2 %3.4s, v2.8h, v0.h[0]\n\t"
		"mla %5.8h, v2.8h, v0.h[2]\n\t"
		"b.ne 1b"
		: "=w"(sums.low[0]), "=w"(sums.low[1]), "=w"(sums.low[2]),
		  "=w"(sums.low[3]), "=w"(sums.high[0]), "=w"(sums.high[1]),
		  [groups] "+&r"(groups), [weights] "+&r"(weights),
		  [taps] "+&r"(taps), [count] "+&r"(count)
		: [at] "r"(at)
		: "v0", "v1", "v2", "v3", "v4", "cc", "memory");
	/* clang-format on */
	return results(&sums);
}

#else

static __always_inline void add_group(struct sums *sums, const u8 *taps,
				      const u8 *weights)
{
	const int16x4_t by = vld1_s16((const s16 *)weights);

#pragma GCC unroll 2
	for (size_t i = 0; i < GROUP; i++) {
		const vec_u16 pairs = (vec_u16)vec_load(taps + i * VEC_BYTES);
		const int16x8_t a = (int16x8_t)(pairs & 0xff);
		const int16x8_t b = (int16x8_t)(pairs >> 8);
		int32x4_t *low = sums->low + 2 * i;

		low[0] = vmlal_lane_s16(low[0], vget_low_s16(a), by, 0);
		low[1] = vmlal_lane_s16(low[1], vget_high_s16(a), by, 0);
		sums->high[i] = vmlaq_lane_s16(sums->high[i], a, by, 2);
		low[0] = vmlal_lane_s16(low[0], vget_low_s16(b), by, 1);
		low[1] = vmlal_lane_s16(low[1], vget_high_s16(b), by, 1);
		sums->high[i] = vmlaq_lane_s16(sums->high[i], b, by, 3);
	}
}

#include "kernels/generic/dot_weigh.h"

#endif

#include "kernels/generic/dot_tile.h"
#include "kernels/generic/dot_rows.h"
#include "kernels/generic/dot.h"

#define PAIR_ORDER 0, 1, 2, 3
#define CENTRE 0

/* The first of four pixels in each of four rows, then the second, and so on. */
static __always_inline vec by_column(int16x8_t upper, int16x8_t lower)
{
	const quad order = { 0x0c080400, 0x0d090501, 0x0e0a0602, 0x0f0b0703 };
	const uint8x16_t bytes =
		vcombine_u8(vqshrun_n_s16(upper, TCV_MATRIX_BITS - 16),
			    vqshrun_n_s16(lower, TCV_MATRIX_BITS - 16));

	return quad_shuffle((quad)bytes, order);
}

static __always_inline void store_tile(u8 *out, struct two_rows upper,
				       struct two_rows lower)
{
	quad groups[2];

	quad_zip(groups, by_column(upper.even, lower.even),
		 by_column(upper.odd, lower.odd), 1);
#pragma GCC unroll 2
	for (size_t i = 0; i < 2; i++) {
		vst1_u8(out + 2 * i * GROUP_BYTES,
			vget_low_u8((uint8x16_t)groups[i]));
		vst1_u8(out + (2 * i + 1) * GROUP_BYTES,
			vget_high_u8((uint8x16_t)groups[i]));
	}
}

#include "kernels/generic/dot_yuv.h"

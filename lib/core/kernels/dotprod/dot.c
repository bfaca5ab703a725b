// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The resampler for bytes with SDOT: four taps by each of three digits. */
#define GROUP 4U
#define DIGITS 3

#include "kernels/neon/dot_lanes.h"

#undef TCV_KERNEL
#define TCV_KERNEL(entry) tcv_dotprod_##entry
TCV_EACH_KERNEL(TCV_PROTOTYPE)

struct sums {
	int32x4_t of[DIGITS][GROUP];
};

static __always_inline vec results(const struct sums *sums)
{
	int32x4_t top[GROUP];
	int16x8_t low, high;

	IN_TURN(i, GROUP)
		top[i] = vsraq_n_s32(sums->of[1][i], sums->of[0][i], 8);
	IN_TURN(i, GROUP)
		top[i] = vsraq_n_s32(sums->of[2][i], top[i], 8);
	low = vuzp1q_s16((int16x8_t)top[0], (int16x8_t)top[1]);
	high = vuzp1q_s16((int16x8_t)top[2], (int16x8_t)top[3]);
	return (vec)vqrshrn_high_n_s16(vqrshrn_n_s16(low,
						     TCV_RESAMPLE_BITS - 16),
				       high, TCV_RESAMPLE_BITS - 16);
}

/* clang-format off */
/* An in-order core clears two vectors in a cycle if each instruction names half. */
#define CLEAR(a, b) "movi %" #a ".2s, #0\n\tmovi %" #b ".2s, #0\n\t"

#define ADD_VECTOR(low, middle, high, taps) \
	"sdot %" #low ".4s, " #taps ".16b, v0.4b[0]\n\t" \
	"sdot %" #middle ".4s, " #taps ".16b, v0.4b[1]\n\t" \
	"sdot %" #high ".4s, " #taps ".16b, v0.4b[2]\n\t"
/* clang-format on */

/* The loop's own instructions go beside the loads, where an in-order core has room. */
static __always_inline vec weigh(u8 *const *groups, size_t at,
				 const u8 *weights, u32 count)
{
	const u8 *taps = *groups + at;
	struct sums sums;
	int32x4_t(*of)[GROUP] = sums.of;

	/* clang-format off */
	__asm__("ldr w16, [%[weights], #12]\n\t"
		CLEAR(1, 2) CLEAR(4, 5) CLEAR(7, 8) CLEAR(10, 11)
		"dup %0.4s, w16\n\t"
		"dup %3.4s, w16\n\t"
		"dup %6.4s, w16\n\t"
		"dup %9.4s, w16\n"
		"1:\n\t"
		"ldr x16, [%[groups], #8]\n\t"
		"add %[groups], %[groups], #8\n\t"
		"ldr q0, [%[weights]]\n\t"
		"add %[weights], %[weights], #16\n\t"
		"ldr q1, [%[taps]]\n\t"
		"subs %w[count], %w[count], #1\n\t"
		"ldr q2, [%[taps], #16]\n\t"
		"ldr q3, [%[taps], #32]\n\t"
		"ldr q4, [%[taps], #48]\n\t"
		"add %[taps], x16, %[at]\n\t"
		ADD_VECTOR(0, 1, 2, v1)
		ADD_VECTOR(3, 4, 5, v2)
		ADD_VECTOR(6, 7, 8, v3)
		ADD_VECTOR(9, 10, 11, v4)
		"b.ne 1b"
		: "=w"(of[0][0]), "=w"(of[1][0]), "=w"(of[2][0]),
		  "=w"(of[0][1]), "=w"(of[1][1]), "=w"(of[2][1]),
		  "=w"(of[0][2]), "=w"(of[1][2]), "=w"(of[2][2]),
		  "=w"(of[0][3]), "=w"(of[1][3]), "=w"(of[2][3]),
		  [groups] "+&r"(groups), [weights] "+&r"(weights),
		  [taps] "+&r"(taps), [count] "+&r"(count)
		: [at] "r"(at)
		: "x16", "v0", "v1", "v2", "v3", "v4", "cc", "memory");
	/* clang-format on */
	return results(&sums);
}

#include "kernels/generic/dot_tile.h"
#include "kernels/generic/dot_rows.h"
#include "kernels/generic/dot.h"

/* In this order, transposing the even and the odd pixels gives whole groups. */
#define PAIR_ORDER 0, 2, 1, 3
#define CENTRE 128

static __always_inline int8x16_t saturated(int16x8_t upper, int16x8_t lower)
{
	return vqshrn_high_n_s16(vqshrn_n_s16(upper, TCV_MATRIX_BITS - 16),
				 lower, TCV_MATRIX_BITS - 16);
}

static __always_inline void store_tile(u8 *out, struct two_rows upper,
				       struct two_rows lower)
{
	const int8x16_t even = saturated(upper.even, lower.even);
	const int8x16_t odd = saturated(upper.odd, lower.odd);

	vec_store(out, (vec)vtrn1q_s8(even, odd));
	vec_store(out + GROUP_BYTES, (vec)vtrn2q_s8(even, odd));
}

#include "kernels/generic/dot_yuv.h"

const struct tcv_kernels tcv_dotprod_kernels = {
	.name = "dotprod",
	.dot_shape = { TCV_DOT_QUAD_CENTRED, GROUP, VEC_BYTES, false },

	.dot_load = TCV_KERNEL(dot_load),
	.dot_load_yuv = TCV_KERNEL(dot_load_yuv),
	.dot_h = TCV_KERNEL(dot_h),
	.dot_v = TCV_KERNEL(dot_v),
};

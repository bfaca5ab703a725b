/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Warping. */
#include "kernels/kernels.h"

#define LANES (VEC_BYTES / 4)

/* Keeps the difference of two rows positive. */
#define BIAS (256 * TCV_WARP_ONE)

static __always_inline void spots_as(const struct tcv_warp_terms terms,
				     struct tcv_warp_axis *axis, u32 count,
				     u32 lanes)
{
	for (size_t i = 0; i < count; i += LANES) {
		vec sum = vec_load(terms.columns + i) + terms.row;
		vec weight = sum >> (TCV_WARP_TERM_BITS - TCV_WARP_BITS) &
			     (TCV_WARP_ONE - 1);

		vec_store(axis->pixels + i,
			  (vec)((vec_s32)sum >> TCV_WARP_TERM_BITS));
		weight |= weight << 8;
		weight |= weight << 16;
		vec_store_narrow(axis->weights + i * lanes, weight, lanes, 4);
	}
}

void TCV_KERNEL(warp_spots)(const struct tcv_warp_terms *terms, u32 lanes,
			    struct tcv_warp_axis *axis, u32 count)
{
	if (lanes == 1)
		spots_as(*terms, axis, count, 1);
	else if (lanes == 2)
		spots_as(*terms, axis, count, 2);
	else
		spots_as(*terms, axis, count, 4);
}

/* The even bytes, or the odd ones. */
static __always_inline vec_u16 load_half(const u8 *from, bool odd)
{
	vec_u16 bytes = (vec_u16)vec_load(from);

	return odd ? bytes >> 8 : bytes & 0xff;
}

/*
 * The whole sum needs 18 bits. It is the top row plus a share of the difference,
 * and the low bits of that share cannot reach the result.
 */
static __always_inline vec_u16 blend_half(const u8 *const *in, size_t at,
					  bool odd)
{
	vec_u16 a = load_half(in[TCV_WARP_TAPS] + at, odd);
	vec_u16 b = load_half(in[TCV_WARP_TAPS + 1] + at, odd);
	vec_u16 rest = (u16)TCV_WARP_ONE - a;
	vec_u16 top = load_half(in[0] + at, odd) * rest +
		      load_half(in[1] + at, odd) * a;
	vec_u16 bottom = load_half(in[2] + at, odd) * rest +
			 load_half(in[3] + at, odd) * a;
	vec_u16 share =
		(vec_u16)vec_mul_high((vec)((bottom - top + (u16)BIAS) << 2),
				      (vec)(b << 9), 2);

	return (top + share - (b << 8) + (u16)(TCV_WARP_ONE / 2)) >>
	       TCV_WARP_BITS;
}

void TCV_KERNEL(warp_blend)(u8 *const *taps, const u8 *across, const u8 *down,
			    u8 *out, u32 count)
{
	const u8 *const in[] = { taps[0], taps[1], taps[2],
				 taps[3], across,  down };

	if (count < VEC_BYTES) {
		tcv_scalar_warp_blend(taps, across, down, out, count);
		return;
	}
	for (size_t next = 0; next < count; next += VEC_BYTES) {
		size_t at = min_t(size_t, next, count - VEC_BYTES);

		vec_store(out + at, (vec)(blend_half(in, at, false) |
					  blend_half(in, at, true) << 8));
	}
}

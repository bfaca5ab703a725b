/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#include "kernels/kernels.h"

#define LANES (VEC_BYTES / 4)

static __always_inline void locate_as(const struct tcv_warp_terms terms,
				      struct tcv_warp_axis *axis, u32 count,
				      u32 lanes)
{
	const quad spread = { 0, 0x04040404, 0x08080808, 0x0c0c0c0c };

	for (size_t i = 0; i < count; i += LANES) {
		vec sum = vec_load(terms.columns + i) + terms.row;
		vec weight = sum >> (TCV_WARP_TERM_BITS - TCV_WARP_BITS) &
			     (TCV_WARP_ONE - 1);

		vec_store(axis->pixels + i,
			  (vec)((vec_s32)sum >> TCV_WARP_TERM_BITS));
		if (lanes > 1)
			weight = vec_shuffle(weight, spread);
		vec_store_narrow(axis->weights + i * lanes, weight, lanes, 4);
	}
}

void TCV_KERNEL(warp_locate)(const struct tcv_warp_terms *terms, u32 lanes,
			     struct tcv_warp_axis *axis, u32 count)
{
	if (lanes == 1)
		locate_as(*terms, axis, count, 1);
	else if (lanes == 2)
		locate_as(*terms, axis, count, 2);
	else
		locate_as(*terms, axis, count, 4);
}

/* Puts the two taps of each output in one 16-bit lane. */
static __always_inline vec load_pairs(const u8 *from, u32 pixel)
{
	const quad of_two = { 0x03010200, 0x07050604, 0x0b090a08, 0x0f0d0e0c };
	const quad of_three = { 0x04010300, 0x03000502, 0x0c090b08,
				0x0b080d0a };
	const quad of_four = { 0x05010400, 0x07030602, 0x0d090c08, 0x0f0b0e0a };

	if (pixel == 1)
		return vec_load(from);
	return vec_shuffle(vec_load(from), pixel == 2 ? of_two :
					   pixel == 3 ? of_three :
							of_four);
}

/*
 * The whole sum needs 18 bits. It is the top row plus a share of the difference,
 * and the low bits of that share cannot reach the result.
 */
static __always_inline vec blend_half(const struct tcv_warp_pairs *pairs,
				      size_t at, u32 pixel)
{
	vec_u16 a = (vec_u16)vec_load_wide(pairs->x_weights + at, 1, 2);
	vec_u16 b = (vec_u16)vec_load_wide(pairs->y_weights + at, 1, 2);
	vec weights = (vec)((a << 8) + (u16)TCV_WARP_ONE - a);
	vec_u16 top = (vec_u16)vec_dot_pairs(load_pairs(pairs->rows[0] + 2 * at,
							pixel),
					     weights);
	vec_u16 bottom =
		(vec_u16)vec_dot_pairs(load_pairs(pairs->rows[1] + 2 * at,
						  pixel),
				       weights);
	vec_u16 share =
		(vec_u16)vec_scale_q15((vec)(bottom - top),
				       (vec)(b << (15 - TCV_WARP_BITS)));

	return (vec)((top + share + (u16)(TCV_WARP_ONE / 2)) >> TCV_WARP_BITS);
}

static __always_inline void blend_as(const struct tcv_warp_pairs pairs, u8 *out,
				     u32 bytes, u32 pixel)
{
	for (size_t next = 0; next < bytes; next += VEC_BYTES) {
		size_t at = min_t(size_t, next, bytes - VEC_BYTES);

		vec_store_bytes(out + at, blend_half(&pairs, at, pixel),
				blend_half(&pairs, at + VEC_BYTES / 2, pixel));
	}
}

void TCV_KERNEL(warp_blend)(const struct tcv_warp_pairs *pairs, u8 *out,
			    u32 count)
{
	u32 bytes = count * tcv_warp_lanes(pairs->pixel);

	if (bytes < VEC_BYTES)
		tcv_scalar_warp_blend(pairs, out, count);
	else if (pairs->pixel == 1)
		blend_as(*pairs, out, bytes, 1);
	else if (pairs->pixel == 2)
		blend_as(*pairs, out, bytes, 2);
	else if (pairs->pixel == 3)
		blend_as(*pairs, out, bytes, 3);
	else
		blend_as(*pairs, out, bytes, 4);
}

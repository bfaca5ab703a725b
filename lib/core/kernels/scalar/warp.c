// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The reference kernels of warping. */
#include "kernels/kernels.h"

void tcv_scalar_warp_locate(const struct tcv_warp_terms *terms, u32 lanes,
			    struct tcv_warp_axis *axis, u32 count)
{
	for (size_t i = 0; i < count; i++) {
		s32 position = (s32)(terms->columns[i] + terms->row) >>
			       (TCV_WARP_TERM_BITS - TCV_WARP_BITS);

		axis->pixels[i] = position >> TCV_WARP_BITS;
		tcv_store_sized(axis->weights + i * lanes,
				(position & (TCV_WARP_ONE - 1)) * 0x01010101,
				lanes);
	}
}

void tcv_scalar_warp_blend(const struct tcv_warp_pairs *pairs, u8 *out,
			   u32 count)
{
	const u32 one = TCV_WARP_ONE, pixel = pairs->pixel;
	const size_t lanes = tcv_warp_lanes(pixel);

	for (size_t i = 0; i < count * lanes; i++) {
		size_t lane = i & (lanes - 1);
		size_t left = 2 * (i - lane) + (lane < pixel ? lane : 0);
		const u8 *top = pairs->rows[0] + left;
		const u8 *bottom = pairs->rows[1] + left;
		u32 a = pairs->x_weights[i], b = pairs->y_weights[i];
		u32 upper = top[0] * (one - a) + top[pixel] * a;
		u32 lower = bottom[0] * (one - a) + bottom[pixel] * a;

		out[i] = (upper * (one - b) + lower * b + one * one / 2) /
			 (one * one);
	}
}

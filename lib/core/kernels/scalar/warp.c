// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The reference kernels of warping. */
#include "kernels/kernels.h"

void tcv_scalar_warp_spots(const struct tcv_warp_terms *terms, u32 lanes,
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

void tcv_scalar_warp_blend(u8 *const *taps, const u8 *across, const u8 *down,
			   u8 *out, u32 count)
{
	const u32 one = TCV_WARP_ONE;

	for (u32 i = 0; i < count; i++) {
		u32 a = across[i], b = down[i];
		u32 top = taps[0][i] * (one - a) + taps[1][i] * a;
		u32 bottom = taps[2][i] * (one - a) + taps[3][i] * a;

		out[i] = (top * (one - b) + bottom * b + one * one / 2) /
			 (one * one);
	}
}

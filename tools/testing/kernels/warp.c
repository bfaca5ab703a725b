// SPDX-License-Identifier: MIT
/* Trials of the kernels of warping. */
#include "trial.h"

void try_warp_spots(struct trial *t)
{
	size_t count = min(t->width, TCV_WARP_PIXELS),
	       lanes = BIT(pick(t, 0, 2));
	struct tcv_warp_axis *axis =
		take_aligned(t, sizeof(*axis), sizeof(u32));
	const struct tcv_warp_terms terms = {
		take_aligned(t, ALIGN(count, TCV_WARP_GROUP) * sizeof(u32),
			     sizeof(u32)),
		pick(t, 0, U32_MAX),
	};

	CALL(t, warp_spots, &terms, lanes, axis, count);
	forget(axis->pixels + count,
	       sizeof(axis->pixels) - count * sizeof(s32));
	forget(axis->weights + count * lanes,
	       sizeof(axis->weights) - count * lanes);
}

void try_warp_blend(struct trial *t)
{
	u8 *across = take(t, t->width), *down = take(t, t->width);
	u8 *taps[TCV_WARP_TAPS], *out = take(t, t->width);

	for (u32 n = 0; n < TCV_WARP_TAPS; n++)
		taps[n] = take(t, t->width);
	for (u32 i = 0; i < t->width; i++) {
		across[i] %= TCV_WARP_ONE;
		down[i] %= TCV_WARP_ONE;
		for (u32 n = 0; n < TCV_WARP_TAPS; n++)
			taps[n][i] = pick_up_to(t, UINT8_MAX);
	}
	CALL(t, warp_blend, taps, across, down, out, t->width);
}

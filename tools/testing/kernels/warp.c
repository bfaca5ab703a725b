// SPDX-License-Identifier: MIT
/* Trials of the kernels of warping. */
#include "trial.h"

void try_warp_locate(struct trial *t)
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

	CALL(t, warp_locate, &terms, lanes, axis, count);
	forget(axis->pixels + count,
	       sizeof(axis->pixels) - count * sizeof(s32));
	forget(axis->weights + count * lanes,
	       sizeof(axis->weights) - count * lanes);
}

void try_warp_blend(struct trial *t)
{
	u32 pixel = pick(t, 1, TCV_WARP_LANES);
	size_t bytes = (size_t)t->width * tcv_warp_lanes(pixel);
	u8 *x_weights = take(t, bytes), *y_weights = take(t, bytes),
	   *out = take(t, bytes);
	u8 *top = take(t, 2 * bytes), *bottom = take(t, 2 * bytes);
	const struct tcv_warp_pairs pairs = {
		{ top, bottom }, x_weights, y_weights, pixel
	};

	for (size_t i = 0; i < 2 * bytes; i++) {
		x_weights[i / 2] %= TCV_WARP_ONE;
		y_weights[i / 2] %= TCV_WARP_ONE;
		top[i] = pick_up_to(t, UINT8_MAX);
		bottom[i] = pick_up_to(t, UINT8_MAX);
	}
	CALL(t, warp_blend, &pairs, out, t->width);
}

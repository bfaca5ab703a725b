// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Pillow's bicubic filter: Keys' kernel with a = -0.5. */
#include "resample_weigh.h"

/* 2 r^3 K(distance / r), exactly. */
static s64 keys(s64 distance, u64 unit)
{
	s64 n = max(distance, -distance), r = unit;

	if (n < r)
		return (3 * n - 5 * r) * n * n + 2 * r * r * r;
	return (r - n) * (2 * r - n) * (2 * r - n);
}

static void weigh(const struct tcv_resample_axis *axis)
{
	tcv_resample_weigh_exactly(axis, keys);
}

const struct tcv_resample_weights tcv_bicubic_weights = {
	.support = 2,
	.curve = TCV_CURVE_KEYS,
	.weigh = weigh,
};

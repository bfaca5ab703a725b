// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Pillow's bilinear filter: a triangle. */
#include "resample_weigh.h"

/* r K(distance / r), exactly. */
static s64 triangle(s64 distance, u64 r)
{
	return (s64)r - max(distance, -distance);
}

static void weigh(const struct tcv_resample_axis *axis)
{
	tcv_resample_weigh_exactly(axis, triangle);
}

const struct tcv_resample_weights tcv_triangle_weights = {
	.support = 1,
	.curve = TCV_CURVE_TRIANGLE,
	.weigh = weigh,
};

// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "axis.h"
#include "doubles.h"

/* OpenCV's positions, and so its ties, have eight fractional bits. */
#define TIE_BITS 8

/*
 * OpenCV takes the ratio as 1 / (dst / src) in doubles, with two roundings.
 * With m its 53-bit mantissa, the error kept here is m * dst less what that
 * product should be; the high bits cancel.
 */
static void find_scale_error(struct tcv_axis *axis, u32 src, u32 dst)
{
	s32 inverse_shift = TCV_MANTISSA_BITS - tcv_floor_log2_ratio(dst, src);
	u64 inverse = tcv_divide_rounded(dst, src, inverse_shift);
	s32 log = tcv_floor_log2_ratio(src, dst);
	s32 shift = TCV_MANTISSA_BITS - log;
	u64 scale = tcv_divide_rounded(1, inverse, inverse_shift + shift);
	u64 exact = shift < 64 ? (u64)src << shift : 0;

	axis->scale_error = (s32)(scale * dst - exact);
	axis->scale_log = log;
}

/*
 * At a tie, (x + 0.5) * src / dst is a short binary fraction. OpenCV's product
 * is rounded back to it, and the tie goes to even, unless the error of the
 * ratio has grown to more than half a unit in the last place.
 */
u32 tcv_axis_break_tie(const struct tcv_axis *axis)
{
	u32 up = axis->whole, even = up & ~1U;
	s32 error = axis->scale_error, log;
	u64 drift, half_unit;

	if (axis->ties == TCV_TIES_EVEN)
		return even;

	log = tcv_floor_log2(2 * up - 1) - (TIE_BITS + 1);
	drift = (u64)(error < 0 ? -error : error) * (8 * axis->x + 4);
	half_unit = (u64)axis->divisor << (log - axis->scale_log + 1);
	if (drift <= half_unit)
		return even;
	return error < 0 ? up - 1 : up;
}

void tcv_axis_init(struct tcv_axis *axis, u32 src, u32 dst, u32 coords,
		   u32 bits)
{
	bool corners = coords == DRM_TINYCV_COORDS_ALIGN_CORNERS;

	axis->last = (src - 1) << bits;
	axis->bias = 0;
	axis->lead = 0;
	axis->ties = bits ? TCV_TIES_EVEN : TCV_TIES_UP;
	if (corners) {
		src--;
		dst = max(dst - 1, 1U);
	}
	axis->divisor = 2 * dst;
	axis->pitch = (u64)src << (bits + 1);
	axis->step = div_u64_rem(axis->pitch, axis->divisor, &axis->step_rest);

	/* Adding half of the divisor rounds to nearest. */
	axis->origin = bits || corners ? dst : 0;
	if (coords != DRM_TINYCV_COORDS_HALF_PIXEL)
		return;

	axis->origin += axis->pitch / 2;
	axis->bias = BIT(bits) / 2;
	if (bits == TIE_BITS && (dst & -dst) == (src & -src) << TIE_BITS) {
		axis->ties = TCV_TIES_DOUBLE;
		find_scale_error(axis, src, dst);
	}
}

void tcv_axis_seek(struct tcv_axis *axis, u32 x)
{
	axis->x = x;
	axis->whole = div_u64_rem(axis->origin + x * axis->pitch, axis->divisor,
				  &axis->rest);
}

bool tcv_axis_is_whole(u32 src, u32 dst, u32 coords)
{
	switch (coords) {
	case DRM_TINYCV_COORDS_ALIGN_CORNERS:
		return dst == 1 || (src - 1) % (dst - 1) == 0;
	case DRM_TINYCV_COORDS_ASYMMETRIC:
		return src == 1 || src % dst == 0;
	default:
		return src == 1 || src % (2 * dst) == dst;
	}
}

/* A loop of tcv_axis_next(), on a local copy that can stay in registers. */
static __always_inline void list_with(struct tcv_axis *axis, bool plain,
				      u32 count, u32 *positions)
{
	struct tcv_axis at = *axis;

	for (u32 i = 0; i < count; i++) {
		u32 whole = at.whole;
		bool carry;

		if (!plain && !at.rest && at.ties != TCV_TIES_UP) {
			axis->x = at.x + i;
			axis->whole = whole;
			whole = tcv_axis_break_tie(axis);
		}
		if (!plain)
			whole = max(whole, at.bias) - at.bias;
		positions[i] = min(whole, at.last);

		at.rest += at.step_rest;
		carry = at.rest >= at.divisor;
		at.whole += at.step + carry;
		at.rest -= carry ? at.divisor : 0;
	}
}

void tcv_axis_list(struct tcv_axis *restrict axis, u32 x, u32 count,
		   u32 *restrict positions)
{
	tcv_axis_seek(axis, x);
	if (axis->ties == TCV_TIES_UP && !axis->bias)
		list_with(axis, true, count, positions);
	else
		list_with(axis, false, count, positions);
}

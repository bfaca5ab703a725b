/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The weights of the bicubic filter along one axis, which scales S pixels to D.
 * Source pixel i counts towards output x with the raw weight K(t), where K is
 * Keys' kernel with a = -0.5, and
 *
 *   t = |(2i + 1) D - (2x + 1) S| / (2 max(S, D))
 *
 * is below 2. As in weights.h, it is their running sum that is scaled and
 * rounded, so the weights of an output add up to one exactly.
 */
#ifndef TCV_BICUBIC_WEIGHTS_H
#define TCV_BICUBIC_WEIGHTS_H

#include "op.h"

/* The source pixels of an output. */
struct tcv_bicubic_reach {
	u16 first;
	u16 count;
};

/**
 * struct tcv_bicubic_axis - The weights of some outputs
 * @src: S.
 * @dst: D.
 * @x: The first of the outputs.
 * @count: How many.
 * @first: The first source pixel of any of them.
 * @end: Just past the last.
 * @taps: No output has more source pixels than this.
 * @shift: Fractional bits of a weight.
 * @reach: Of each output.
 * @weights: @taps places for each.
 */
struct tcv_bicubic_axis {
	u32 src;
	u32 dst;
	u32 x;
	u32 count;
	u32 first;
	u32 end;
	u32 taps;
	u32 shift;
	struct tcv_bicubic_reach *reach;
	s16 *weights;
};

/* Fills in an axis whose members up to the count are set, and makes room. */
void tcv_bicubic_describe(struct tcv_bicubic_axis *axis, u64 *arena);
void tcv_bicubic_weigh(const struct tcv_bicubic_axis *axis);

#endif /* TCV_BICUBIC_WEIGHTS_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The weights of the bicubic filter along one axis, which scales S pixels to D.
 * Source pixel i counts towards output x with the raw weight K(t), where K is
 * Keys' kernel with a = -0.5, and
 *
 *   t = |(2i + 1) D - (2x + 1) S| / (2 max(S, D))
 *
 * is below 2. As in Pillow, each is divided by their sum and rounded on its own.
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
 * @reach: Of each output.
 * @low: @taps places for each; see &struct tcv_bicubic_taps.
 * @high: Likewise.
 */
struct tcv_bicubic_axis {
	u32 src;
	u32 dst;
	u32 x;
	u32 count;
	u32 first;
	u32 end;
	u32 taps;
	struct tcv_bicubic_reach *reach;
	s16 *low;
	s8 *high;
};

/* Fills in an axis whose members up to the count are set, and makes room. */
void tcv_bicubic_describe(struct tcv_bicubic_axis *axis, u64 *arena);

/*
 * Rounded weights may not quite add up to one, which only 16-bit elements would
 * show. With @balance, the middle weight of each output makes up the difference.
 */
void tcv_bicubic_weigh(const struct tcv_bicubic_axis *axis, bool balance);

#endif /* TCV_BICUBIC_WEIGHTS_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The weights of the area and antialias filters along one axis, which scales
 * S pixels to D. Source pixel i counts towards output x with the raw weight
 *
 *   area:       min((i + 1) D, (x + 1) S) - max(i D, x S)
 *   antialias:  2 max(S, D) - |(2i + 1) D - (2x + 1) S|
 *
 * where that is positive and 0 <= i < S. With C(i) the sum of the raw weights
 * before i, and W the sum of all, the weight that is used is E(i + 1) - E(i),
 * where E(i) is C(i) * unit / W rounded half up. So the weights add up to the
 * unit exactly, and a flat image stays flat.
 */
#ifndef TCV_CONVOLVE_WEIGHTS_H
#define TCV_CONVOLVE_WEIGHTS_H

#include "base.h"

/**
 * struct tcv_weight_axis - One direction of a filter
 * @src: S.
 * @dst: D.
 * @first: The first source pixel that can be read. It takes the weight of those
 *	before it.
 * @end: One past the last, which takes the weight of those after it.
 * @taps: No output has more source pixels than this.
 * @unit: What the weights of an output add up to, at most 2^31.
 * @triangle: Antialias, not area.
 */
struct tcv_weight_axis {
	u32 src;
	u32 dst;
	u32 first;
	u32 end;
	u32 taps;
	u32 unit;
	bool triangle;
};

/**
 * struct tcv_weights - A walk over the source pixels of one output
 * @next: The pixel whose weight comes next.
 * @end: One past the last pixel.
 * @origin: x S for area, (2x + 1) S for antialias.
 * @total: W.
 * @passed: C(@next).
 * @edge: E(@next).
 * @scale: unit / W with 32 fractional bits, rounded down.
 */
struct tcv_weights {
	u32 next;
	u32 end;
	u32 origin;
	u32 total;
	u32 passed;
	u32 edge;
	u64 scale;
};

/* The caller sets the unit. */
struct tcv_weight_axis tcv_weight_axis(u32 src, u32 dst, bool triangle);

/* Leaves only @count source pixels from @first to be read. */
void tcv_weights_limit(struct tcv_weight_axis *axis, u32 first, u32 count);

void tcv_weights_start(struct tcv_weights *taps,
		       const struct tcv_weight_axis *axis, u32 x);

/* Gives the next weights, at most @room of them, and returns their number. */
u32 tcv_weights_take(struct tcv_weights *taps,
		     const struct tcv_weight_axis *axis, u32 *weights,
		     u32 room);

#endif /* TCV_CONVOLVE_WEIGHTS_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The row kernels that blur 8-bit elements in 16 bits. The two taps at each
 * distance are added and then weighed, with one rounding. The middle tap is
 * paired with itself, and so has half of its weight.
 */
#ifndef TCV_KERNELS_BLUR_H
#define TCV_KERNELS_BLUR_H

#include "base.h"

#define TCV_BLUR_WEIGHT_BITS 15

/* Fractional bits of the line between the passes. */
#define TCV_BLUR_LINE_BITS 6

/* With more pairs on both axes together, the roundings could add up to a half. */
#define TCV_BLUR_MAX_PAIRS 48U

/**
 * struct tcv_blur_pairs - The weights of one axis
 * @weights: From the middle outwards. They add up to a half.
 * @count: How many, at least 1.
 */
struct tcv_blur_pairs {
	const u16 *weights;
	u32 count;
};

/*
 * Makes @count elements from element @at of the rows around @middle. After the
 * last of them comes the row that is read next, as a hint.
 */
typedef void tcv_blur_v_fn(const struct tcv_blur_pairs *pairs,
			   const u8 *const *middle, size_t at, u16 *line,
			   u32 count);

/* Makes @count results, whose taps lie @channels apart around @line. */
typedef void tcv_blur_h_fn(const struct tcv_blur_pairs *pairs, const u16 *line,
			   size_t channels, u8 *out, u32 count);

#endif /* TCV_KERNELS_BLUR_H */

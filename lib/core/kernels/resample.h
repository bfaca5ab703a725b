/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The resampler's row kernels, which serve both of its passes. */
#ifndef TCV_KERNELS_RESAMPLE_H
#define TCV_KERNELS_RESAMPLE_H

#include "base.h"

/* The widest vector, in elements. */
#define TCV_RESAMPLE_LANES 32U

/* Fractional bits of a weight. With fewer, results would not be Pillow's. */
#define TCV_RESAMPLE_BITS 22

/**
 * struct tcv_resample_taps - Rows to weigh and add, element by element
 * @src: The first element of the first row.
 * @step: Bytes between rows.
 * @weights: The weight of each row. With 8-bit elements, a sum fits 32 bits.
 * @count: How many, at least 1.
 * @sign: The XOR mask that makes an element unsigned: its top bit, or 0.
 * @resume: Start from the carried sums, not from zero.
 * @finish: Write the results, rounded half up and saturated, not the sums.
 */
struct tcv_resample_taps {
	const u8 *src;
	size_t step;
	const s32 *weights;
	u32 count;
	u32 sign;
	bool resume;
	bool finish;
};

/*
 * Makes @count elements. @carry has room for a sum of 8 bytes for each, up to a
 * multiple of %TCV_RESAMPLE_LANES. Only the kernel knows the order of the sums,
 * which may depend on @count.
 */
typedef void tcv_resample_fn(const struct tcv_resample_taps *taps, void *carry,
			     u8 *out, u32 count);

#endif /* TCV_KERNELS_RESAMPLE_H */

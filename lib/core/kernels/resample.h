/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The resampler's weights, and the row kernels of its general form. */
#ifndef TCV_KERNELS_RESAMPLE_H
#define TCV_KERNELS_RESAMPLE_H

#include "base.h"

/* The widest vector, in elements. */
#define TCV_RESAMPLE_LANES 32U

/* Fractional bits of a weight. With fewer, results would not be Pillow's. */
#define TCV_RESAMPLE_BITS 22

/*
 * A weight is near a tie if it is within 2^-12 of one, in its last place. Lanczos
 * rounds an output's centre, which moves a weight by less than 2^-13.
 */
#define TCV_RESAMPLE_TIE_BITS 12

/**
 * struct tcv_resample_reach - The source pixels of an output
 * @first: The first.
 * @count: How many.
 * @firm: No weight was merged or lay near a tie, so an output at the same
 *	distances from its pixels has the same weights.
 */
struct tcv_resample_reach {
	u16 first;
	u16 count;
	bool firm;
};

/* The weight functions that a back end can estimate. */
enum tcv_curve {
	TCV_CURVE_OTHER,
	TCV_CURVE_TRIANGLE,
	TCV_CURVE_KEYS,
	TCV_CURVE_LANCZOS,
};

/* The most taps of an output that is estimated. */
#define TCV_ESTIMATED_TAPS 128U

/* The members of a &struct tcv_resample_axis that an estimate needs. */
struct tcv_estimate {
	enum tcv_curve curve;
	u32 support;
	u32 src;
	u32 dst;
	u32 origin;
	u32 readable;
	u32 x;
	u32 count;
	u32 taps;
	struct tcv_resample_reach *reach;
	s32 *weights;
};

/*
 * Works out weights in doubles. Those of the outputs that it marks as firm are
 * exact, and the other outputs are left for integers to decide.
 */
typedef void tcv_estimate_fn(const struct tcv_estimate *axis);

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

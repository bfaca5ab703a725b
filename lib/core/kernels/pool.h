/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The row kernels of pooling. */
#ifndef TCV_KERNELS_POOL_H
#define TCV_KERNELS_POOL_H

#include "base.h"

/* Spare bytes after each line of accumulators: one vector. */
#define TCV_POOL_SLACK 32

/**
 * struct tcv_reduction - How elements become a result
 * @mode: One of &enum drm_tinycv_pool_mode.
 * @size: Bytes in an element.
 * @width: Bytes in an accumulator, enough for a whole window.
 * @sign: An element's sign bit; 0 if it is unsigned.
 * @fraction_bits: Stored bits of a float's significand; 0 for an integer.
 *
 * An accumulator holds a sum in two's complement, a sum of squares, or for max
 * an unsigned key that orders as the elements do. So 0 stands for padding in
 * every mode.
 */
struct tcv_reduction {
	u32 mode;
	u32 size;
	u32 width;
	u32 sign;
	u32 fraction_bits;
};

static inline u32 tcv_fraction_mask(const struct tcv_reduction *r)
{
	return (1U << r->fraction_bits) - 1;
}

static inline u32 tcv_infinity(const struct tcv_reduction *r)
{
	return r->sign - (1U << r->fraction_bits);
}

/* The one NaN that pooling gives: quiet, positive, with no payload. */
static inline u32 tcv_nan(const struct tcv_reduction *r)
{
	return tcv_infinity(r) | (1U << r->fraction_bits >> 1);
}

/*
 * Runs of values, each made from evenly spaced taps.
 * @dst: The first run to write.
 * @src: The first tap of the first run.
 * @base: Accumulators to start from instead of zeros, or NULL.
 * @factors: For each run, a further factor of @divisor; or NULL.
 * @step: Bytes between taps.
 * @length: Values in a run.
 * @taps: Taps for each value.
 * @divisor: The count that avg and l2 divide by.
 */
struct tcv_pool_pass {
	u8 *dst;
	const u8 *src;
	const u8 *base;
	const u16 *factors;
	size_t dst_pitch;
	size_t src_pitch;
	size_t step;
	u32 runs;
	u32 length;
	u32 taps;
	u32 divisor;
};

static inline u32 tcv_run_divisor(const struct tcv_pool_pass *pass, size_t run)
{
	return pass->divisor * (pass->factors ? pass->factors[run] : 1);
}

/*
 * There are three passes:
 *
 * pool_v: Elements to accumulators. The base is laid out as the destination
 *	is, and may be the destination. There may be no taps.
 * pool_h: Accumulators to accumulators. The base is laid out as the source
 *	is. It may read and clobber %TCV_POOL_SLACK bytes after each run, and so
 *	writes its runs in order.
 * pool_finish: Accumulators to results.
 */
typedef void tcv_pool_pass_fn(const struct tcv_reduction *r,
			      const struct tcv_pool_pass *pass);

#define TCV_FLOAT_LANES 256U

/* The 64-bit sum of one block cannot overflow with this many taps. */
#define TCV_FLOAT_TAPS 256U

/*
 * A window's floats are cut to whole multiples of 2^-n of the largest power of
 * two that they reach. The mean of f16 alone is exact.
 */
#define TCV_AVG_BITS 30
#define TCV_L2_BITS 27

/**
 * struct tcv_float_lanes - Float windows in progress, one to a lane
 * @positive: The largest bit pattern with no sign, or 0.
 * @any: The largest bit pattern, which is a negative one if there is any.
 * @sum: The sum so far, in two's complement, the low word first.
 */
struct tcv_float_lanes {
	u32 positive[TCV_FLOAT_LANES];
	u32 any[TCV_FLOAT_LANES];
	u32 sum[3][TCV_FLOAT_LANES];
};

/*
 * Taps of the windows of adjacent elements.
 * @src: The first tap of the first lane.
 * @lanes: Number of windows.
 * @fresh: These are the first taps, so the lanes start from zero.
 */
struct tcv_float_block {
	const u8 *src;
	size_t row_step;
	size_t column_step;
	u32 rows;
	u32 columns;
	u32 lanes;
	bool fresh;
};

/*
 * pool_float_peak finds the largest magnitudes of the windows. Once all of
 * their taps have been through it, pool_float_add adds up their terms.
 */
typedef void tcv_float_fn(const struct tcv_reduction *r,
			  struct tcv_float_lanes *lanes,
			  const struct tcv_float_block *block);

/* Writes the results of the first @count lanes. */
typedef void tcv_float_finish_fn(const struct tcv_reduction *r, u8 *dst,
				 const struct tcv_float_lanes *lanes, u32 count,
				 u32 divisor);

/* The square root, rounded down, of a value below 2^62. */
u32 tcv_sqrt(u64 value);

#endif /* TCV_KERNELS_POOL_H */

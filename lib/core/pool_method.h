/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The two ways to pool. */
#ifndef TCV_POOL_METHOD_H
#define TCV_POOL_METHOD_H

#include "op.h"
#include "pool.h"
#include "pool_kernels.h"

/* The work of one call to a kernel is cut to about this. */
#define TCV_POOL_STEP 16384U

/* What a call to a kernel costs, with its setting up. */
#define TCV_POOL_CALL_WORK 48

/* Turning to another place in an image, which may miss the cache and the TLB. */
#define TCV_POOL_MISS_WORK 64

/**
 * struct tcv_pool - A checked pooling; the start of each method's state
 * @method: The way to do it.
 * @kernels: The row kernels.
 * @band: The rows to make.
 * @reduction: How elements become a result.
 * @columns: The windows across.
 * @rows: The windows down.
 * @channels: Elements in a pixel.
 * @pixel: Bytes in a pixel.
 * @src_stride: Bytes between source rows.
 * @dst_stride: Bytes between destination rows.
 */
struct tcv_pool {
	const struct tcv_pool_method *method;
	const struct tcv_pool_kernels *kernels;
	const struct tcv_band *band;
	struct tcv_reduction reduction;
	struct tcv_windows columns;
	struct tcv_windows rows;
	u32 channels;
	size_t pixel;
	size_t src_stride;
	size_t dst_stride;
};

/**
 * struct tcv_pool_method - A way to pool; see &struct tcv_op
 * @needs: Gives the work, and the size of the whole state.
 * @plan: Fills in the state that follows the &struct tcv_pool.
 * @start: Goes to the first row of the band.
 * @run: Goes on with the band.
 */
struct tcv_pool_method {
	void (*needs)(const struct tcv_pool *pool, struct tcv_needs *needs);
	void (*plan)(void *state);
	void (*start)(void *state);
	bool (*run)(void *state, s32 *budget);
};

/* Integers, and the max of floats. */
extern const struct tcv_pool_method tcv_pool_separable;

/* The avg and l2 of floats, whose terms depend on the whole window. */
extern const struct tcv_pool_method tcv_pool_float;

#endif /* TCV_POOL_METHOD_H */

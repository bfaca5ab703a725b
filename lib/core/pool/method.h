/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The two ways to pool. */
#ifndef TCV_POOL_METHOD_H
#define TCV_POOL_METHOD_H

#include "op.h"
#include "window.h"

/* A checked pooling; the start of each method's plan. */
struct tcv_pool {
	const struct tcv_pool_method *method;
	const struct tcv_kernels *kernels;
	struct tcv_reduction reduction;
	struct tcv_windows columns;
	struct tcv_windows rows;
	u32 channels;
	size_t pixel;
	size_t src_stride;
	size_t dst_stride;
};

/* The start of each method's cursor. */
struct tcv_pool_cursor {
	const struct tcv_pool *pool;
	const struct tcv_band *band;
};

/**
 * struct tcv_pool_method - A way to pool; see &struct tcv_op
 * @needs: Gives the work, and the sizes of the whole plan and cursor.
 * @plan: Allocates a plan, which starts with a copy of @pool.
 * @open: Fills in what follows the &struct tcv_pool_cursor. May be NULL.
 * @start: Moves to the first row of the band.
 * @run: Continues the band.
 */
struct tcv_pool_method {
	void (*needs)(const struct tcv_pool *pool, struct tcv_needs *needs);
	void (*plan)(const struct tcv_pool *pool, u64 *arena);
	void (*open)(void *cursor);
	void (*start)(void *cursor);
	bool (*run)(void *cursor, s32 *budget);
};

/* The arithmetic for windows of up to @taps elements. */
struct tcv_reduction tcv_pool_reduction(u32 type, u32 mode, u64 taps);

/* Cost of making a result from an accumulator of @bytes. */
static inline u32 tcv_result_work(const struct tcv_reduction *r, u32 bytes)
{
	if (r->mode == DRM_TINYCV_POOL_MAX)
		return 2;
	return 2 + bytes + (r->mode == DRM_TINYCV_POOL_L2 ? 4 * bytes : 0);
}

/* Integers, and the max of floats. */
extern const struct tcv_pool_method tcv_pool_separable;

/* The avg and l2 of floats, whose terms depend on the whole window. */
extern const struct tcv_pool_method tcv_pool_float;

#endif /* TCV_POOL_METHOD_H */

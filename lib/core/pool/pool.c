// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Pooling: checks the images, and hands them to the method that suits them. */
#include "method.h"

#define POOL_TYPES                                               \
	(~(BIT(DRM_TINYCV_TYPE_U32) | BIT(DRM_TINYCV_TYPE_S32) | \
	   BIT(DRM_TINYCV_TYPE_BF16)))

static const struct tcv_reduction elements[TCV_LAST_TYPE + 1] = {
	[DRM_TINYCV_TYPE_U8] = { .size = 1 },
	[DRM_TINYCV_TYPE_S8] = { .size = 1, .sign = BIT(7) },
	[DRM_TINYCV_TYPE_U16] = { .size = 2 },
	[DRM_TINYCV_TYPE_S16] = { .size = 2, .sign = BIT(15) },
	[DRM_TINYCV_TYPE_F16] = { .size = 2,
				  .sign = BIT(15),
				  .fraction_bits = TCV_F16_FRACTION_BITS },
	[DRM_TINYCV_TYPE_F32] = { .size = 4,
				  .sign = BIT(31),
				  .fraction_bits = TCV_F32_FRACTION_BITS },
};

/* The narrowest accumulator that holds a window, and its rounding. */
static u32 accumulator_width(const struct tcv_reduction *r, u64 taps)
{
	u32 term_bits = 8 * r->size * (r->mode == DRM_TINYCV_POOL_L2 ? 2 : 1);
	u64 bound = taps << min(term_bits, 32U);

	if (r->mode == DRM_TINYCV_POOL_MAX)
		return r->size;
	if (bound <= BIT_ULL(16) && term_bits < 16)
		return 2;
	return bound <= BIT_ULL(32) && term_bits < 32 ? 4 : 8;
}

struct tcv_reduction tcv_pool_reduction(u32 type, u32 mode, u64 taps)
{
	struct tcv_reduction r = elements[type];

	r.mode = mode;
	r.width = accumulator_width(&r, taps);
	return r;
}

static void describe(struct tcv_pool *pool, const struct drm_tinycv_op *op)
{
	struct tcv_reduction *r = &pool->reduction;

	*r = tcv_pool_reduction(op->src.type, op->pool.mode,
				(u64)op->pool.kernel_x * op->pool.kernel_y);
	pool->method = r->fraction_bits && r->mode != DRM_TINYCV_POOL_MAX ?
			       &tcv_pool_float :
			       &tcv_pool_separable;
	pool->columns = tcv_pool_columns(op);
	pool->rows = tcv_pool_rows(op);
	pool->channels = tcv_channels(&op->src);
	pool->pixel = (size_t)pool->channels * r->size;
	pool->src_stride = op->src.planes[0].stride;
	pool->dst_stride = op->dst.planes[0].stride;
}

static int pool_check(const struct tcv_task *task, struct tcv_needs *needs,
		      struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_op *op = &task->op;
	struct tcv_pool pool;
	u32 width, height;

	if (tcv_check_supported(why, "src.type", op->src.type, POOL_TYPES) ||
	    tcv_check_same_pixels(op, why) ||
	    tcv_pool_size(&op->pool, op->src.width, op->src.height, &width,
			  &height, why) ||
	    tcv_check_dst_size(op, width, height, why))
		return tcv_errno(why);

	describe(&pool, op);
	pool.method->needs(&pool, needs);
	return 0;
}

static void pool_plan(const struct tcv_task *task,
		      const struct tcv_kernels *kernels, u64 *arena)
{
	struct tcv_pool pool;

	describe(&pool, &task->op);
	pool.kernels = kernels;
	pool.method->plan(&pool, arena);
}

static void pool_open(void *cursor, const void *plan,
		      const struct tcv_band *band)
{
	struct tcv_pool_cursor *at = cursor;

	at->pool = plan;
	at->band = band;
	if (at->pool->method->open)
		at->pool->method->open(cursor);
}

static void pool_start(void *cursor)
{
	const struct tcv_pool_cursor *at = cursor;

	at->pool->method->start(cursor);
}

static bool pool_run(void *cursor, s32 *budget)
{
	const struct tcv_pool_cursor *at = cursor;

	return at->pool->method->run(cursor, budget);
}

const struct tcv_op tcv_pool_op = {
	.params_size = sizeof(struct drm_tinycv_pool),
	.check = pool_check,
	.plan = pool_plan,
	.open = pool_open,
	.start = pool_start,
	.run = pool_run,
};

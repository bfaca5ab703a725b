// SPDX-License-Identifier: MIT
#include "describe.h"
#include "pool/window.h"

#define POOL_FLAGS \
	(TINYCV_POOL_CEIL | TINYCV_POOL_COUNT_PAD | TINYCV_POOL_GLOBAL)

static bool has_windows(const struct tinycv_pool_opts *opts)
{
	const struct tinycv_edges *padding = &opts->padding;

	return opts->kernel_x | opts->kernel_y | opts->stride_x |
	       opts->stride_y | opts->dilation_x | opts->dilation_y |
	       padding->top | padding->right | padding->bottom | padding->left;
}

static int describe(struct drm_tinycv_pool *pool,
		    const struct tinycv_image *src,
		    const struct tinycv_pool_opts *opts)
{
	int err = tcvl_need(src, "src");
	bool global;

	if (!err)
		err = tcvl_need(opts, "opts");
	if (!err)
		err = tcvl_check_opts(opts, opts->sz, sizeof(*opts));
	if (!err)
		err = tcvl_check_flags("opts.flags", opts->flags, POOL_FLAGS);
	if (err)
		return err;

	global = opts->flags & TINYCV_POOL_GLOBAL;
	if (global && has_windows(opts))
		return tcvl_fail(-EINVAL,
				 "a global pool takes no window options");

	pool->mode = opts->mode;
	pool->flags = opts->flags & ~TINYCV_POOL_GLOBAL;
	pool->kernel_x = global ? src->width : opts->kernel_x;
	pool->kernel_y = global ? src->height : opts->kernel_y;
	pool->stride_x = opts->stride_x ?: pool->kernel_x;
	pool->stride_y = opts->stride_y ?: pool->kernel_y;
	pool->dilation_x = opts->dilation_x ?: 1;
	pool->dilation_y = opts->dilation_y ?: 1;
	pool->padding = tcvl_edges(opts->padding);
	return 0;
}

int tinycv_pool_size(const struct tinycv_image *src,
		     const struct tinycv_pool_opts *opts, uint32_t *width,
		     uint32_t *height)
{
	struct drm_tinycv_refusal why;
	struct drm_tinycv_pool pool;
	int err = tcvl_need(width, "width");

	if (!err)
		err = tcvl_need(height, "height");
	if (!err)
		err = describe(&pool, src, opts);
	if (err)
		return err;

	err = tcv_check_range(&why, "src.width", src->width, 1, TCV_MAX_SIZE);
	if (!err)
		err = tcv_check_range(&why, "src.height", src->height, 1,
				      TCV_MAX_SIZE);
	if (!err)
		err = tcv_pool_size(&pool, src->width, src->height, width,
				    height, &why);
	return tcvl_explain(err, &why);
}

int tinycv_pool(struct tinycv *ctx, const struct tinycv_image *src,
		const struct tinycv_image *dst,
		const struct tinycv_pool_opts *opts)
{
	struct tcv_task task = tcvl_new_task(DRM_TINYCV_OP_POOL);

	return describe(&task.op.pool, src, opts) ?:
		       tcvl_run_task(ctx, &task, src, dst);
}

int tinycv_batch_pool(struct tinycv_batch *batch,
		      const struct tinycv_image *src,
		      const struct tinycv_image *dst,
		      const struct tinycv_pool_opts *opts)
{
	struct tcv_task task = tcvl_new_task(DRM_TINYCV_OP_POOL);

	return describe(&task.op.pool, src, opts) ?:
		       tcvl_batch_add(batch, &task, src, dst);
}

// SPDX-License-Identifier: MIT
#include "describe.h"

static int describe_resize(struct drm_tinycv_resize *resize,
			   const struct tinycv_resize_opts *opts)
{
	int err;

	if (!opts)
		return 0;

	err = tcvl_check_opts(opts, opts->sz, sizeof(*opts));
	if (err)
		return err;

	resize->crop = tcvl_rect(opts->crop);
	resize->filter = opts->filter;
	resize->coords = opts->coords;
	return 0;
}

int tinycv_resize(struct tinycv *ctx, const struct tinycv_image *src,
		  const struct tinycv_image *dst,
		  const struct tinycv_resize_opts *opts)
{
	struct tcv_task task = tcvl_new_task(DRM_TINYCV_OP_RESIZE);

	return describe_resize(&task.op.resize, opts) ?:
		       tcvl_run_task(ctx, &task, src, dst);
}

int tinycv_batch_resize(struct tinycv_batch *batch,
			const struct tinycv_image *src,
			const struct tinycv_image *dst,
			const struct tinycv_resize_opts *opts)
{
	struct tcv_task task = tcvl_new_task(DRM_TINYCV_OP_RESIZE);

	return describe_resize(&task.op.resize, opts) ?:
		       tcvl_batch_add(batch, &task, src, dst);
}

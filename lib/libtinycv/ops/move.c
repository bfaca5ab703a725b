// SPDX-License-Identifier: MIT
/* Orient and rotl, which only move pixels and bits. */
#include "describe.h"

int tinycv_orient(struct tinycv *ctx, const struct tinycv_image *src,
		  const struct tinycv_image *dst, uint32_t turns,
		  uint32_t flags)
{
	struct tcv_task task = tcvl_new_task(DRM_TINYCV_OP_ORIENT);

	task.op.orient = (struct drm_tinycv_orient){ turns, flags };
	return tcvl_run_task(ctx, &task, src, dst);
}

int tinycv_batch_orient(struct tinycv_batch *batch,
			const struct tinycv_image *src,
			const struct tinycv_image *dst, uint32_t turns,
			uint32_t flags)
{
	struct tcv_task task = tcvl_new_task(DRM_TINYCV_OP_ORIENT);

	task.op.orient = (struct drm_tinycv_orient){ turns, flags };
	return tcvl_batch_add(batch, &task, src, dst);
}

int tinycv_rotl(struct tinycv *ctx, const struct tinycv_image *src,
		const struct tinycv_image *dst, uint32_t bits)
{
	struct tcv_task task = tcvl_new_task(DRM_TINYCV_OP_ROTL);

	task.op.rotl.bits = bits;
	return tcvl_run_task(ctx, &task, src, dst);
}

int tinycv_batch_rotl(struct tinycv_batch *batch,
		      const struct tinycv_image *src,
		      const struct tinycv_image *dst, uint32_t bits)
{
	struct tcv_task task = tcvl_new_task(DRM_TINYCV_OP_ROTL);

	task.op.rotl.bits = bits;
	return tcvl_batch_add(batch, &task, src, dst);
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The table of operations, and queries on them. */
#include "op.h"

static const struct tcv_op *const ops[] = {
	[DRM_TINYCV_OP_RESIZE] = &tcv_resize_op,
	[DRM_TINYCV_OP_POOL] = &tcv_pool_op,
	[DRM_TINYCV_OP_BORDER] = &tcv_border_op,
	[DRM_TINYCV_OP_LETTERBOX] = &tcv_letterbox_op,
	[DRM_TINYCV_OP_ORIENT] = &tcv_orient_op,
	[DRM_TINYCV_OP_ROTL] = &tcv_rotl_op,
	[DRM_TINYCV_OP_WARP] = &tcv_warp_op,
	[DRM_TINYCV_OP_BLUR] = &tcv_blur_op,
};

const struct tcv_op *tcv_find_op(u32 kind)
{
	return kind < ARRAY_SIZE(ops) ? ops[kind] : NULL;
}

u64 tcv_ops_mask(void)
{
	return BIT_ULL(ARRAY_SIZE(ops)) - 1;
}

size_t tcv_table_size(const struct drm_tinycv_op *op)
{
	const struct tcv_op *impl = tcv_find_op(op->kind);

	return impl && impl->table_size ? impl->table_size(op) : 0;
}

u64 *tcv_table_address(struct drm_tinycv_op *op)
{
	return (void *)((u8 *)op + tcv_find_op(op->kind)->table_at);
}

int tcv_walk_written_spans(const struct drm_tinycv_op *op, u32 plane,
			   tcv_span_fn fn, void *context)
{
	struct tcv_region region = tcv_region(&op->dst, plane);
	struct drm_tinycv_rect sides[TCV_BORDER_SIDES];
	u64 origin = region.offset, pixel = tcv_pixel_size(&op->dst);
	int ret = 0;

	if (!tcv_in_place(op))
		return tcv_walk_spans(&region, fn, context);

	tcv_border_sides(op, sides);
	for (u32 i = 0; i < TCV_BORDER_SIDES && !ret; i++) {
		region.offset = origin + (u64)sides[i].y * region.stride +
				sides[i].x * pixel;
		region.rows = sides[i].height;
		region.row_bytes = sides[i].width * pixel;
		ret = tcv_walk_spans(&region, fn, context);
	}
	return ret;
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Rotating the bits of each element. */
#include "move.h"

struct rotl {
	const struct tcv_kernels *kernels;
	u32 row_elements;
	u32 size;
	u32 bits;
	size_t src_stride;
	size_t dst_stride;
};

static int rotl_check(const struct tcv_task *task, struct tcv_needs *needs,
		      struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_op *op = &task->op;
	const struct drm_tinycv_image *src = &op->src;
	u64 elements = (u64)src->width * src->height * tcv_channels(src);

	tcv_move_needs(needs, sizeof(struct rotl),
		       tcv_move_work(src->height, elements));

	if (tcv_check_same_pixels(op, why) ||
	    tcv_check_dst_size(op, src->width, src->height, why))
		return tcv_errno(why);
	return 0;
}

static void rotl_plan(const struct tcv_task *task,
		      const struct tcv_kernels *kernels, u64 *arena)
{
	const struct drm_tinycv_op *op = &task->op;
	struct rotl *r = tcv_alloc(arena, sizeof(*r));

	r->kernels = kernels;
	r->row_elements = op->src.width * tcv_channels(&op->src);
	r->size = tcv_type_size(op->src.type);
	r->bits = op->rotl.bits & (8 * r->size - 1);
	r->src_stride = op->src.planes[0].stride;
	r->dst_stride = op->dst.planes[0].stride;
}

static void rotate_span(const struct tcv_move_cursor *at, u32 count)
{
	const struct rotl *r = at->plan;
	size_t skip = (size_t)at->x * r->size;
	const u8 *src = at->band->src[0] + at->y * r->src_stride + skip;
	u8 *dst = at->band->dst[0] + at->y * r->dst_stride + skip;

	if (r->bits)
		r->kernels->rotl(dst, src, count, r->size, r->bits);
	else
		r->kernels->copy(dst, src, count * r->size);
}

static bool rotl_run(void *cursor, s32 *budget)
{
	struct tcv_move_cursor *at = cursor;
	const struct rotl *r = at->plan;

	while (*budget > 0 && at->y < at->band->end) {
		u32 count = min(r->row_elements - at->x, TCV_MOVE_STEP);

		rotate_span(at, count);
		*budget -= tcv_move_work(!at->x, count);
		at->x += count;
		if (at->x == r->row_elements) {
			at->x = 0;
			at->y++;
		}
	}
	return at->y == at->band->end;
}

const struct tcv_op tcv_rotl_op = {
	.params_size = sizeof(struct drm_tinycv_rotl),
	.check = rotl_check,
	.plan = rotl_plan,
	.open = tcv_move_open,
	.start = tcv_move_start,
	.run = rotl_run,
};

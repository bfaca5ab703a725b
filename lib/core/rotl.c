// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Rotating the bits of each element. */
#include "move.h"

struct rotl {
	const struct tcv_move_kernels *kernels;
	const struct drm_tinycv_op *op;
	const struct tcv_band *band;
	u32 row_elements;
	u32 size;
	u32 bits;
	u32 element;
	u32 y;
};

static int rotl_check(const struct tcv_task *task, struct tcv_needs *needs,
		      struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_op *op = &task->op;
	const struct drm_tinycv_image *src = &op->src;

	needs->state = sizeof(struct rotl);
	needs->work =
		tcv_move_work(src->width * tcv_channels(src), src->height, 1) +
		(u64)src->height * 2 * TCV_MOVE_ROW_WORK;

	if (tcv_check_same_pixels(op, why) ||
	    tcv_check_dst_size(op, src->width, src->height, why))
		return tcv_errno(why);
	return 0;
}

static void rotl_plan(void *state, const struct tcv_task *task,
		      const struct tcv_kernels *kernels)
{
	const struct drm_tinycv_op *op = &task->op;
	struct rotl *r = state;

	r->kernels = kernels->move;
	r->op = op;
	r->row_elements = op->src.width * tcv_channels(&op->src);
	r->size = tcv_type_size(op->src.type);
	r->bits = op->rotl.bits & (8 * r->size - 1);
}

static void rotl_start(void *state, const struct tcv_band *band)
{
	struct rotl *r = state;

	r->band = band;
	r->element = 0;
	r->y = band->first;
}

static void rotate_span(const struct rotl *r, u32 count)
{
	size_t at = (size_t)r->element * r->size, y = r->y;
	const u8 *src = r->band->src[0] + y * r->op->src.planes[0].stride + at;
	u8 *dst = r->band->dst[0] + y * r->op->dst.planes[0].stride + at;

	if (r->bits)
		r->kernels->rotl(dst, src, count, r->size, r->bits);
	else
		r->kernels->copy(dst, src, count * r->size);
}

static bool rotl_run(void *state, s32 *budget)
{
	struct rotl *r = state;

	while (*budget > 0 && r->y < r->band->end) {
		u32 count = min(r->row_elements - r->element, TCV_MOVE_STEP);

		rotate_span(r, count);
		*budget -= count * TCV_MOVE_WORK + TCV_MOVE_STEP_WORK;
		r->element += count;
		if (r->element == r->row_elements) {
			r->element = 0;
			r->y++;
			*budget -= 2 * TCV_MOVE_ROW_WORK;
		}
	}
	return r->y == r->band->end;
}

const struct tcv_op tcv_rotl_op = {
	.params_size = sizeof(struct drm_tinycv_rotl),
	.check = rotl_check,
	.plan = rotl_plan,
	.start = rotl_start,
	.run = rotl_run,
};

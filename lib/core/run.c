// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Takes an operation through the images of a batch. */
#include "op.h"

/* What turning to the next image costs, however small it is. */
#define START_WORK 64

static const struct tcv_op *const ops[] = {
	[DRM_TINYCV_OP_RESIZE] = &tcv_resize_op,
	[DRM_TINYCV_OP_POOL] = &tcv_pool_op,
	[DRM_TINYCV_OP_BORDER] = &tcv_border_op,
	[DRM_TINYCV_OP_LETTERBOX] = &tcv_letterbox_op,
	[DRM_TINYCV_OP_ORIENT] = &tcv_orient_op,
	[DRM_TINYCV_OP_ROTL] = &tcv_rotl_op,
};

/* Rows are counted through the whole batch. */
struct tcv_plan {
	const struct tcv_task *task;
	const struct tcv_op *op;
	void *state;
	u64 next_row;
	u64 end_row;
	struct tcv_band band;
	bool in_band;
};

const struct tcv_op *tcv_find_op(u32 kind)
{
	return kind < ARRAY_SIZE(ops) ? ops[kind] : NULL;
}

u64 tcv_ops_mask(void)
{
	return BIT_ULL(ARRAY_SIZE(ops)) - 1;
}

u64 tcv_scratch_size(u64 state)
{
	return TCV_ALIGN + ALIGN(sizeof(struct tcv_plan), TCV_ALIGN) + state;
}

struct tcv_plan *tcv_plan(const struct tcv_task *task,
			  const struct tcv_kernels *kernels, void *scratch)
{
	void *start = (u8 *)scratch + (-(uintptr_t)scratch & (TCV_ALIGN - 1));
	struct tcv_plan *plan = start;

	*plan = (struct tcv_plan){
		.task = task,
		.op = tcv_find_op(task->op.kind),
		.state = (u8 *)start + ALIGN(sizeof(*plan), TCV_ALIGN),
		.end_row = (u64)task->op.dst.batch * task->op.dst.height,
	};
	plan->op->plan(plan->state, task, kernels);
	return plan;
}

void tcv_split(struct tcv_plan *plan, u32 part, u32 parts)
{
	u64 rows = plan->end_row;

	plan->next_row = div_u64(rows * part, parts);
	plan->end_row = div_u64(rows * (part + 1), parts);
}

static u8 *first_row(const struct tcv_buffer *buffers,
		     const struct drm_tinycv_image *image, u32 plane, u64 index)
{
	u64 offset = image->planes[plane].offset + index * image->batch_stride;

	return (u8 *)(buffers[plane].address + (uintptr_t)offset);
}

static void start_band(struct tcv_plan *plan)
{
	const struct tcv_task *task = plan->task;
	const struct drm_tinycv_op *op = &task->op;
	struct tcv_band *band = &plan->band;
	u64 index = div_u64_rem(plan->next_row, op->dst.height, &band->first);
	u32 rows = min_t(u64, op->dst.height - band->first,
			 plan->end_row - plan->next_row);

	for (u32 i = 0; i < tcv_src_planes(op); i++)
		band->src[i] = first_row(task->src, &op->src, i, index);
	for (u32 i = 0; i < tcv_planes(&op->dst); i++)
		band->dst[i] = first_row(task->dst, &op->dst, i, index);
	band->end = band->first + rows;
	plan->next_row += rows;
	plan->op->start(plan->state, band);
}

bool tcv_run(struct tcv_plan *plan, s32 budget)
{
	budget = max(budget, 1);

	while (plan->in_band || plan->next_row < plan->end_row) {
		if (budget <= 0)
			return false;
		if (!plan->in_band)
			start_band(plan);
		plan->in_band = !plan->op->run(plan->state, &budget);
		budget -= START_WORK;
	}
	return true;
}

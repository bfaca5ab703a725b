// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Plans an operation, and runs it on each image of a batch. */
#include "op.h"
#include "resize/plain.h"

/* The operation's own plan follows, and ends at @end. */
struct tcv_plan {
	const struct tcv_op *op;
	void *end;
	u8 own[] __aligned(TCV_ALIGN);
};

/* Rows are counted through the whole batch. */
struct tcv_cursor {
	const struct tcv_op *op;
	const struct tcv_task *task;
	u64 next_row;
	u64 end_row;
	struct tcv_band band;
	bool in_band;
	u8 own[] __aligned(TCV_ALIGN);
};

static void *align(void *memory)
{
	return (u8 *)memory + (-(uintptr_t)memory & (TCV_ALIGN - 1));
}

void tcv_add_own_needs(struct tcv_needs *needs)
{
	needs->plan += sizeof(struct tcv_plan);
	needs->cursor += TCV_ALIGN + sizeof(struct tcv_cursor);
}

static const struct tcv_op *choose_op(const struct drm_tinycv_op *op)
{
	const struct tcv_op *plain =
		op->kind == DRM_TINYCV_OP_RESIZE ? tcv_plain_resize(op) : NULL;

	return plain ?: tcv_find_op(op->kind);
}

const struct tcv_plan *tcv_plan(const struct tcv_task *task,
				const struct tcv_kernels *kernels,
				void *scratch)
{
	struct tcv_plan *plan = align(scratch);
	u64 arena = (uintptr_t)plan->own;

	plan->op = choose_op(&task->op);
	plan->op->plan(task, kernels, &arena);
	plan->end = tcv_arena_next(&arena);
	return plan;
}

void *tcv_plan_end(const struct tcv_plan *plan)
{
	return plan->end;
}

void tcv_seek(struct tcv_cursor *cursor, u64 first, u64 end)
{
	cursor->next_row = first;
	cursor->end_row = end;
	cursor->in_band = false;
}

struct tcv_cursor *tcv_open(const struct tcv_plan *plan,
			    const struct tcv_task *task, void *memory)
{
	struct tcv_cursor *cursor = align(memory);

	cursor->op = plan->op;
	cursor->task = task;
	tcv_seek(cursor, 0, tcv_rows(task));
	plan->op->open(cursor->own, plan->own, &cursor->band);
	return cursor;
}

struct tcv_cursor *tcv_begin(const struct tcv_task *task,
			     const struct tcv_kernels *kernels, void *scratch)
{
	const struct tcv_plan *plan = tcv_plan(task, kernels, scratch);

	return tcv_open(plan, task, plan->end);
}

static u8 *first_row(const struct tcv_buffer *buffers,
		     const struct drm_tinycv_image *image, u32 plane, u64 index)
{
	u64 offset = image->planes[plane].offset + index * image->batch_stride;

	return (u8 *)(buffers[plane].address + (uintptr_t)offset);
}

static void start_band(struct tcv_cursor *cursor)
{
	const struct tcv_task *task = cursor->task;
	const struct drm_tinycv_op *op = &task->op;
	struct tcv_band *band = &cursor->band;
	u64 index = div_u64_rem(cursor->next_row, op->dst.height, &band->first);
	u32 rows = min_t(u64, op->dst.height - band->first,
			 cursor->end_row - cursor->next_row);

	for (u32 i = 0; i < tcv_src_planes(op); i++)
		band->src[i] = first_row(task->src, &op->src, i, index);
	for (u32 i = 0; i < tcv_planes(&op->dst); i++)
		band->dst[i] = first_row(task->dst, &op->dst, i, index);
	if (tcv_has_positions(op))
		band->src[TCV_POSITIONS_PLANE] =
			(u8 *)(task->positions.address +
			       (uintptr_t)op->warp.positions.offset);
	band->end = band->first + rows;
	cursor->next_row += rows;
	cursor->op->start(cursor->own);
}

bool tcv_run(struct tcv_cursor *cursor, s32 budget)
{
	budget = max(budget, 1);

	while (cursor->in_band || cursor->next_row < cursor->end_row) {
		if (budget <= 0)
			return false;
		if (!cursor->in_band)
			start_band(cursor);
		cursor->in_band = !cursor->op->run(cursor->own, &budget);
		budget -= TCV_JUMP;
	}
	return true;
}

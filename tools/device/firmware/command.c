// SPDX-License-Identifier: MIT
#include "command.h"
#include "scatter.h"

#define PLANES DRM_TINYCV_MAX_PLANES

/* @local mirrors the buffer from @region's first byte to its last. */
struct plane {
	struct firmware *fw;
	struct scatter list;
	struct tcv_region region;
	u8 *local;
};

struct job {
	struct firmware *fw;
	struct tcv_task task;
	struct tcv_cost cost;
	struct plane src[PLANES];
	struct plane dst[PLANES];
	void *scratch;
};

static enum tinycv_hw_status load_lists(struct firmware *fw, u32 count,
					const struct tinycv_hw_buffer *from,
					struct plane *planes,
					struct tcv_buffer *buffers)
{
	for (u32 i = 0; i < count; i++) {
		enum tinycv_hw_status status =
			scatter_load(fw, &planes[i].list, &from[i]);

		if (status)
			return status;
		/* Each plane gets local memory of its own, so none overlap. */
		buffers[i].id = &planes[i];
		buffers[i].size = planes[i].list.size;
	}
	return TINYCV_HW_OK;
}

static enum tinycv_hw_status parse(struct job *job,
				   const struct tinycv_hw_command *command)
{
	const struct drm_tinycv_op *op = &command->op;
	struct tcv_task *task = &job->task;
	struct drm_tinycv_refusal why;
	enum tinycv_hw_status status;

	if ((command->flags & ~TINYCV_HW_COMMAND_TABLE) || command->pad ||
	    tcv_check_zero(&why, "op", op + 1,
			   sizeof(command->op_space) - sizeof(*op)))
		return TINYCV_HW_BAD_COMMAND;

	task->op = *op;
	if (command->flags & TINYCV_HW_COMMAND_TABLE)
		task->table = command->table;

	status = load_lists(job->fw, tcv_src_planes(op), command->src, job->src,
			    task->src);
	if (!status)
		status = load_lists(job->fw, tcv_planes(&op->dst), command->dst,
				    job->dst, task->dst);
	if (status)
		return status;

	if (tcv_check(task, &job->cost, &why) ||
	    !(job->fw->ops & BIT(op->kind)))
		return TINYCV_HW_BAD_COMMAND;
	return TINYCV_HW_OK;
}

static enum tinycv_hw_status stage(struct firmware *fw, struct plane *plane,
				   struct tcv_buffer *buffer,
				   struct tcv_region region, bool fetch)
{
	u64 extent = tcv_region_extent(&region);

	plane->fw = fw;
	plane->region = region;
	plane->local = fw->board->alloc(extent);
	if (!plane->local)
		return TINYCV_HW_INTERNAL;

	buffer->address = (uintptr_t)plane->local - region.offset;
	if (!fetch)
		return TINYCV_HW_OK;
	return scatter_copy(plane->fw, &plane->list, region.offset,
			    plane->local, extent, false);
}

static enum tinycv_hw_status fetch(struct job *job)
{
	struct tcv_task *task = &job->task;
	const struct drm_tinycv_op *op = &task->op;
	enum tinycv_hw_status status = TINYCV_HW_OK;

	for (u32 i = 0; i < tcv_src_planes(op) && !status; i++)
		status = stage(job->fw, &job->src[i], &task->src[i],
			       tcv_region(&op->src, i), true);
	for (u32 i = 0; i < tcv_planes(&op->dst) && !status; i++)
		status = stage(job->fw, &job->dst[i], &task->dst[i],
			       tcv_region(&op->dst, i), tcv_in_place(op));
	return status;
}

static enum tinycv_hw_status compute(struct job *job)
{
	const struct board *board = job->fw->board;
	struct tcv_cursor *cursor;

	job->scratch = board->alloc(job->cost.scratch);
	if (!job->scratch)
		return TINYCV_HW_INTERNAL;

	cursor = tcv_begin(&job->task, board->kernels, job->scratch);
	do {
		board->pace(board->context);
		if (!firmware_advance(job->fw))
			return TINYCV_HW_INTERNAL;
	} while (!tcv_run(cursor, TCV_PIECE));
	return TINYCV_HW_OK;
}

static int store_span(void *context, u64 offset, u64 bytes)
{
	struct plane *plane = context;
	u8 *local = plane->local + (offset - plane->region.offset);

	return scatter_copy(plane->fw, &plane->list, offset, local, bytes,
			    true);
}

static enum tinycv_hw_status store(struct job *job)
{
	const struct drm_tinycv_op *op = &job->task.op;
	enum tinycv_hw_status status = TINYCV_HW_OK;

	for (u32 i = 0; i < tcv_planes(&op->dst) && !status; i++)
		status =
			tcv_walk_written_spans(op, i, store_span, &job->dst[i]);
	return status;
}

static void release(struct firmware *fw, struct plane *planes)
{
	for (u32 i = 0; i < PLANES; i++) {
		fw->board->free(planes[i].local);
		scatter_free(fw, &planes[i].list);
	}
}

enum tinycv_hw_status command_run(struct firmware *fw,
				  const struct tinycv_hw_command *command)
{
	struct job job = { .fw = fw };
	enum tinycv_hw_status status = parse(&job, command);

	if (!status)
		status = fetch(&job);
	if (!status)
		status = compute(&job);
	if (!status)
		status = store(&job);

	fw->board->free(job.scratch);
	release(fw, job.src);
	release(fw, job.dst);
	return status;
}

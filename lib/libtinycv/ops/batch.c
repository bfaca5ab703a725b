// SPDX-License-Identifier: MIT
#include <stdlib.h>
#include <unistd.h>

#include "../engines/engines.h"
#include "../engines/fence.h"
#include "batch.h"
#include "fields.h"

#define FIRST_ROOM 4

int tinycv_batch_create(struct tinycv *ctx, struct tinycv_batch **batch)
{
	struct tinycv_batch *made;
	int err = tcvl_need(batch, "batch");

	if (err)
		return err;

	*batch = NULL;
	err = tcvl_need(ctx, "ctx");
	if (err)
		return err;

	made = calloc(1, sizeof(*made));
	if (!made)
		return tcvl_no_memory();

	made->job.ctx = tcvl_context_get(ctx);
	made->job.work = made->work;
	made->job.fences = made->fences;
	*batch = made;
	return 0;
}

int tcvl_batch_for_call(struct tinycv *ctx, struct tinycv_batch **batch)
{
	int err = tinycv_batch_create(ctx, batch);

	if (!err)
		(*batch)->job.one_call = true;
	return err;
}

void tcvl_batch_rewind(struct tinycv_batch *batch, u32 count,
		       struct tcv_cost cost)
{
	struct tcvl_job *job = &batch->job;

	while (job->count > count) {
		struct tcv_task *task = &job->tasks[--job->count];

		if (!job->count || task[-1].table != task->table)
			free((void *)task->table);
		tcvl_task_release(task);
	}
	job->cost = cost;
}

void tinycv_batch_reset(struct tinycv_batch *batch)
{
	if (!batch)
		return;
	tcvl_job_forget_fences(&batch->job);
	tcvl_job_unprepare(&batch->job);
	tcvl_batch_rewind(batch, 0, (struct tcv_cost){});
	batch->call_count = 0;
}

void tinycv_batch_destroy(struct tinycv_batch *batch)
{
	if (!batch)
		return;
	tinycv_batch_reset(batch);
	tcvl_context_put(batch->job.ctx);
	free(batch->calls);
	free(batch->job.tasks);
	free(batch);
}

static int make_room(struct tinycv_batch *batch)
{
	u32 room = batch->room ? 2 * batch->room : FIRST_ROOM;
	struct tcvl_call *calls;
	struct tcv_task *tasks;

	if (batch->job.count == TCV_MAX_OPS)
		return tcvl_fail(-E2BIG, "a job holds at most %u operations",
				 TCV_MAX_OPS);
	if (batch->job.count < batch->room)
		return 0;

	tasks = reallocarray(batch->job.tasks, room, sizeof(*tasks));
	if (!tasks)
		return tcvl_no_memory();
	batch->job.tasks = tasks;

	calls = reallocarray(batch->calls, room, sizeof(*calls));
	if (!calls)
		return tcvl_no_memory();
	batch->calls = calls;
	batch->room = room;
	return 0;
}

/* Points @task at the table of @before if that is equal, or else at a copy. */
static int own_table(struct tcv_task *task, const struct tcv_task *before)
{
	size_t size = tcv_table_size(&task->op);

	if (before && before->table && tcv_table_size(&before->op) == size &&
	    !memcmp(before->table, task->table, size)) {
		task->table = before->table;
	} else {
		void *copy = malloc(size);

		if (!copy)
			return tcvl_no_memory();
		task->table = memcpy(copy, task->table, size);
	}
	*tcv_table_address(&task->op) = (uintptr_t)task->table;
	return 0;
}

int tcvl_batch_check_open(const struct tinycv_batch *batch)
{
	if (batch && batch->job.prepared)
		return tcvl_fail(-EBUSY,
				 "the batch is prepared; reset it first");
	return tcvl_need(batch, "batch");
}

int tcvl_batch_allocate(struct tinycv_batch *batch, struct tinycv_image *image)
{
	uint64_t size;
	int err = tinycv_image_size(image, &size) ?:
			  tinycv_buffer_create(batch->job.ctx, size,
					       &image->planes[0].buffer);

	if (!err)
		image->planes[0].buffer->object->internal = true;
	return err;
}

static int push(struct tinycv_batch *batch, const struct tcv_task *task)
{
	struct tcvl_job *job = &batch->job;
	struct tcv_cost cost = job->cost;
	struct tcv_task *added;
	int err = tcvl_task_check(task, &cost) ?: make_room(batch);

	if (err)
		return err;

	added = &job->tasks[job->count];
	*added = *task;
	if (added->table)
		err = own_table(added, job->count ? added - 1 : NULL);
	if (err)
		return err;

	tcvl_task_hold(added);
	batch->work[job->count++] = cost.work - job->cost.work;
	job->cost = cost;
	return 0;
}

int tcvl_batch_push(struct tinycv_batch *batch, const struct tcv_task *task,
		    const struct tinycv_image *src,
		    const struct tinycv_image *dst)
{
	struct tcv_cost cost = batch->job.cost;
	struct tcv_task parts[TCVL_FIELDS];
	u32 before = batch->job.count;
	int count, err;

	if (!tcvl_is_interlaced(src, dst))
		return push(batch, task);

	count = tcvl_split_fields(parts, task, src, dst);
	err = min(count, 0);
	for (int i = 0; i < count && !err; i++)
		err = push(batch, &parts[i]);
	if (err)
		tcvl_batch_rewind(batch, before, cost);
	return err;
}

void tcvl_side_note(struct tcvl_side *side, const struct tinycv_image *given,
		    const struct drm_tinycv_image *bound)
{
	side->given = given ? *given : (struct tinycv_image){};
	side->shifts = false;
	side->low = 0;
	side->high = 0;
	for (u32 i = 0; i < DRM_TINYCV_MAX_PLANES; i++)
		side->origins[i] = bound->planes[i].offset;
}

void tcvl_batch_note_call(struct tinycv_batch *batch,
			  const struct tcv_task *bound,
			  const struct tinycv_image *src,
			  const struct tinycv_image *dst)
{
	u32 first =
		batch->call_count ? batch->calls[batch->call_count - 1].end : 0;
	struct tcvl_call *call;

	if (first == batch->job.count)
		return;

	call = &batch->calls[batch->call_count++];
	call->first = first;
	call->end = batch->job.count;
	tcvl_side_note(&call->sides[0], src, &bound->op.src);
	tcvl_side_note(&call->sides[1], dst, &bound->op.dst);
}

void tcvl_batch_join_calls(struct tinycv_batch *batch, u32 first, u32 writer,
			   const struct tinycv_image *dst)
{
	struct tcvl_call *call = &batch->calls[first];

	call->end = batch->job.count;
	call->sides[1] = batch->calls[writer].sides[1];
	call->sides[1].given = *dst;
	batch->call_count = first + 1;
}

int tcvl_batch_add(struct tinycv_batch *batch, struct tcv_task *task,
		   const struct tinycv_image *src,
		   const struct tinycv_image *dst)
{
	int err = tcvl_batch_check_open(batch);

	if (!err)
		err = tcvl_task_bind(task, &batch->job, src, dst);
	if (err)
		return err;

	err = tcvl_batch_push(batch, task, src, dst);
	tcvl_batch_note_call(batch, task, src, dst);
	tcvl_task_release(task);
	return err;
}

int tcvl_run_bound(struct tcvl_job *job, struct tcv_task *task,
		   const struct tinycv_image *src,
		   const struct tinycv_image *dst)
{
	struct tcv_task parts[TCVL_FIELDS];
	u64 work[TCVL_FIELDS];
	int count = 1, err = 0;

	job->tasks = task;
	job->work = work;
	if (tcvl_is_interlaced(src, dst)) {
		job->tasks = parts;
		count = tcvl_split_fields(parts, task, src, dst);
		err = min(count, 0);
	}
	for (int i = 0; i < count && !err; i++) {
		u64 before = job->cost.work;

		err = tcvl_task_check(&job->tasks[i], &job->cost);
		work[job->count++] = job->cost.work - before;
	}
	err = err ?: tcvl_job_run(job);
	job->tasks = NULL;
	job->work = NULL;
	return err;
}

int tcvl_run_task(struct tinycv *ctx, struct tcv_task *task,
		  const struct tinycv_image *src,
		  const struct tinycv_image *dst)
{
	struct tcvl_job job = { .ctx = ctx, .one_call = true };
	int err = tcvl_task_bind(task, &job, src, dst);

	if (err)
		return err;

	err = tcvl_run_bound(&job, task, src, dst);
	tcvl_task_release(task);
	return err;
}

static int check_filled(const struct tinycv_batch *batch)
{
	if (batch && !batch->job.count)
		return tcvl_fail(-EINVAL, "the batch has no operation");
	return tcvl_need(batch, "batch");
}

int tinycv_batch_prepare(struct tinycv_batch *batch)
{
	return check_filled(batch) ?: tcvl_job_prepare(&batch->job);
}

int tinycv_batch_after(struct tinycv_batch *batch, int fence)
{
	int copy;
	int err = tcvl_need(batch, "batch") ?: tcvl_fence_copy(fence, &copy);

	if (err || copy < 0)
		return err;

	if (batch->job.fence_count == TCVL_MAX_FENCES) {
		close(copy);
		return tcvl_fail(-E2BIG, "a job waits for at most %u fences",
				 TCVL_MAX_FENCES);
	}
	batch->fences[batch->job.fence_count++] = copy;
	return 0;
}

/* A job that was turned away keeps its fences, to be tried again. */
static int settle(struct tcvl_job *job, int err)
{
	if (!err || err == -ECANCELED || job->taken)
		tcvl_job_forget_fences(job);
	job->taken = false;
	return err;
}

int tinycv_batch_run(struct tinycv_batch *batch)
{
	struct tcvl_job *job;
	int err = tcvl_need(batch, "batch");

	if (err)
		return err;

	job = &batch->job;
	return settle(job, job->count ? tcvl_job_run(job) :
					tcvl_job_wait_fences(job));
}

int tinycv_batch_submit(struct tinycv_batch *batch, uint32_t flags, int *fence)
{
	int err = tcvl_check_flags("flags", flags,
				   TINYCV_SUBMIT_NONBLOCK |
					   TINYCV_SUBMIT_BACKGROUND);

	if (fence)
		*fence = -1;
	if (!err)
		err = check_filled(batch);
	if (err)
		return err;

	err = tcvl_job_submit(&batch->job, flags, fence);
	return settle(&batch->job, err);
}

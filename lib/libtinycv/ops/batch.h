/* SPDX-License-Identifier: MIT */
#ifndef TCVL_BATCH_H
#define TCVL_BATCH_H

#include "bind.h"

/**
 * struct tcvl_side - The source or the destination of a call
 * @given: The image as it was last given. Its memory is only ever compared.
 * @origins: The offset of each plane, once bound. A task may start later.
 * @shifts: It lies behind one pointer, and the call's two sides are measured.
 * @low: The first address that the tasks use behind its pointers.
 * @high: Just past the last, or 0 for none.
 */
struct tcvl_side {
	struct tinycv_image given;
	u64 origins[DRM_TINYCV_MAX_PLANES];
	bool shifts;
	u64 low;
	u64 high;
};

/* A call that added tasks, for tinycv_batch_rebind(). */
struct tcvl_call {
	u32 first;
	u32 end;
	struct tcvl_side sides[2];
};

/*
 * A job that owns its tasks, their tables and its fences.
 * @job: The job. Tasks that follow one another may share a table.
 * @room: How many tasks fit, and how many @calls.
 */
struct tinycv_batch {
	struct tcvl_job job;
	u32 room;
	struct tcvl_call *calls;
	u32 call_count;
	u64 work[TCV_MAX_OPS];
	int fences[TCVL_MAX_FENCES];
};

/* Makes a batch that is gone before the public call returns. */
int tcvl_batch_for_call(struct tinycv *ctx, struct tinycv_batch **batch);

/* Fails unless the batch may gain tasks. */
int tcvl_batch_check_open(const struct tinycv_batch *batch);

/*
 * Gives @image a buffer that only the operations of @batch ever see. They keep it,
 * so destroy it once they are added.
 */
int tcvl_batch_allocate(struct tinycv_batch *batch, struct tinycv_image *image);

/* Checks a task that is bound to @src and @dst, and adds a copy, table included. */
int tcvl_batch_push(struct tinycv_batch *batch, const struct tcv_task *task,
		    const struct tinycv_image *src,
		    const struct tinycv_image *dst);

/*
 * Records the call that pushed the latest tasks, if it pushed any. @bound is
 * what tcvl_task_bind() made of its images.
 */
void tcvl_batch_note_call(struct tinycv_batch *batch,
			  const struct tcv_task *bound,
			  const struct tinycv_image *src,
			  const struct tinycv_image *dst);

/*
 * Makes one call of those from @first on. It has the source of that one, and the
 * destination @dst, whose first image call @writer wrote.
 */
void tcvl_batch_join_calls(struct tinycv_batch *batch, u32 first, u32 writer,
			   const struct tinycv_image *dst);

/* Records one image of a call. */
void tcvl_side_note(struct tcvl_side *side, const struct tinycv_image *given,
		    const struct drm_tinycv_image *bound);

/* Binds a task, pushes it and notes the call. See tcvl_task_bind(). */
int tcvl_batch_add(struct tinycv_batch *batch, struct tcv_task *task,
		   const struct tinycv_image *src,
		   const struct tinycv_image *dst);

/* Binds, checks and runs one task, as a batch of one that is never stored. */
int tcvl_run_task(struct tinycv *ctx, struct tcv_task *task,
		  const struct tinycv_image *src,
		  const struct tinycv_image *dst);

/* The middle of tcvl_run_task(), for a task that is bound for an empty @job. */
int tcvl_run_bound(struct tcvl_job *job, struct tcv_task *task,
		   const struct tinycv_image *src,
		   const struct tinycv_image *dst);

/**
 * struct tcvl_target - Where a call goes
 * @ctx: Runs it, unless there is a batch.
 * @batch: Gains it.
 */
struct tcvl_target {
	struct tinycv *ctx;
	struct tinycv_batch *batch;
};

#define TCVL_ON(context) ((struct tcvl_target){ .ctx = (context) })
#define TCVL_INTO(its_batch) ((struct tcvl_target){ .batch = (its_batch) })

static inline int tcvl_send(struct tcvl_target target, struct tcv_task *task,
			    const struct tinycv_image *src,
			    const struct tinycv_image *dst)
{
	return target.batch ? tcvl_batch_add(target.batch, task, src, dst) :
			      tcvl_run_task(target.ctx, task, src, dst);
}

/* Takes a batch back to when it had @count tasks that needed @cost. */
void tcvl_batch_rewind(struct tinycv_batch *batch, u32 count,
		       struct tcv_cost cost);

#endif /* TCVL_BATCH_H */

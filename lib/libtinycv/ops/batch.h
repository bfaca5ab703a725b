/* SPDX-License-Identifier: MIT */
#ifndef TCVL_BATCH_H
#define TCVL_BATCH_H

#include "bind.h"

/**
 * struct tinycv_batch - A job that owns its tasks, their tables and its fences
 * @job: The job. Tasks that follow one another may share a table.
 * @room: How many tasks fit.
 * @work: What the job's member points to.
 * @fences: Likewise.
 */
struct tinycv_batch {
	struct tcvl_job job;
	u32 room;
	u64 work[TCV_MAX_OPS];
	int fences[TCVL_MAX_FENCES];
};

/* Checks a bound task, and adds a copy of it and of its table. */
int tcvl_batch_push(struct tinycv_batch *batch, const struct tcv_task *task);

/* Binds a task, and does the same. See tcvl_task_bind(). */
int tcvl_batch_add(struct tinycv_batch *batch, struct tcv_task *task,
		   const struct tinycv_image *src,
		   const struct tinycv_image *dst);

/* Binds, checks and runs one task, as a batch of one that is never stored. */
int tcvl_run_task(struct tinycv *ctx, struct tcv_task *task,
		  const struct tinycv_image *src,
		  const struct tinycv_image *dst);

/* Takes a batch back to when it had @count tasks that needed @cost. */
void tcvl_batch_rewind(struct tinycv_batch *batch, u32 count,
		       struct tcv_cost cost);

#endif /* TCVL_BATCH_H */

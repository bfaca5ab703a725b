/* SPDX-License-Identifier: MIT */
/* Jobs, and the engines that run them. */
#ifndef TCVL_JOB_H
#define TCVL_JOB_H

#include "task.h"

/**
 * struct tcvl_job - Checked tasks that run in order on one engine
 * @ctx: Their context.
 * @tasks: The tasks.
 * @count: How many.
 * @cost: What they need.
 * @fences: Sync files to wait for.
 * @fence_count: How many.
 * @taken: Set once an engine has taken the job.
 */
struct tcvl_job {
	struct tinycv *ctx;
	struct tcv_task *tasks;
	u32 count;
	struct tcv_cost cost;
	int *fences;
	u32 fence_count;
	bool taken;
};

/* Binds, checks and runs one task. See tcvl_task_bind(). */
int tcvl_run_task(struct tinycv *ctx, struct tcv_task *task,
		  const struct tinycv_image *src,
		  const struct tinycv_image *dst);

/* These two choose the engine, as tinycv_batch_run() and _submit() say. */
int tcvl_job_run(struct tcvl_job *job);
int tcvl_job_submit(struct tcvl_job *job, bool nonblock, int *fence);

/* Gives -ECANCELED if a fence carries an error. */
int tcvl_job_wait_fences(const struct tcvl_job *job);

/* Notes that @engine has the job, for tinycv_last_engine() among others. */
void tcvl_job_take(struct tcvl_job *job, enum tinycv_engine engine);

/* Whether a job that stopped anywhere gives the right bytes if run again. */
bool tcvl_job_can_redo(const struct tcvl_job *job);

int tcvl_user_run(struct tcvl_job *job);

/* Runs the tasks of a job whose memory is mapped, and is the CPU's to use. */
int tcvl_user_compute(const struct tcvl_job *job);

/* The next two take no pointers. @flags is of DRM_TINYCV_SUBMIT_*. */
int tcvl_driver_submit(struct tcvl_job *job, enum tinycv_engine engine,
		       u32 flags, int *fence);
int tcvl_driver_run(struct tcvl_job *job, enum tinycv_engine engine);

/* Runs a job with pointers in the driver, on a copy of their memory. */
int tcvl_staged_run(struct tcvl_job *job, enum tinycv_engine engine);

#endif /* TCVL_JOB_H */

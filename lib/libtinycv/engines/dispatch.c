// SPDX-License-Identifier: MIT
#include <unistd.h>

#include "dispatch.h"
#include "driver.h"
#include "fence.h"
#include "redo.h"
#include "staging.h"
#include "user.h"

static bool has_pointers(const struct tcvl_job *job)
{
	for (u32 i = 0; i < job->count; i++)
		for (u32 plane = 0; plane < TCVL_TASK_PLANES; plane++)
			if (tcvl_is_pointer(tcvl_memory(&job->tasks[i], plane)))
				return true;
	return false;
}

/* Whether the driver is given the job as it stands. */
static bool is_direct(const struct tcvl_job *job, enum tinycv_engine engine)
{
	return engine != TINYCV_ENGINE_USER && job->ctx->node.fd >= 0 &&
	       !has_pointers(job);
}

static int run_indirect(struct tcvl_job *job, enum tinycv_engine engine)
{
	if (engine == TINYCV_ENGINE_AUTO || engine == TINYCV_ENGINE_USER)
		return tcvl_user_run(job);
	if (job->ctx->node.fd < 0)
		return tcvl_node_check_engine(&job->ctx->node, engine);
	return tcvl_staged_run(job, engine);
}

/* Whether a submit failed because no engine of the node can take the job. */
static bool is_declined(const struct tcvl_job *job, int err)
{
	return !job->taken &&
	       (err == -ENODEV || err == -EOPNOTSUPP || err == -ENXIO);
}

/* Whether a job failed in a way that leaves its memory alone from now on. */
static bool has_stopped(const struct tcvl_job *job, int err)
{
	return job->taken &&
	       (err == -ETIMEDOUT || err == -EIO || err == -ENODEV);
}

/* On version 1.0 of the driver, a job may need a descriptor for its fence. */
static bool lacks_descriptor(const struct tcvl_job *job, int err)
{
	return !job->taken && err == -EMFILE;
}

static int run_without_accel(struct tcvl_job *job)
{
	int err = tcvl_driver_run(job, TINYCV_ENGINE_CPU);

	if (is_declined(job, err) || lacks_descriptor(job, err))
		return tcvl_user_run(job);
	return err;
}

static int redo(struct tcvl_job *job)
{
	int err;

	job->taken = false;
	err = run_without_accel(job);
	if (!err)
		job->ctx->redone_jobs++;
	job->taken = true;
	return err;
}

int tcvl_job_run(struct tcvl_job *job)
{
	enum tinycv_engine engine = job->ctx->engine;
	int err;

	if (!is_direct(job, engine))
		return run_indirect(job, engine);

	err = tcvl_driver_run(job, engine);
	if (!err || engine != TINYCV_ENGINE_AUTO)
		return err;
	if (is_declined(job, err))
		return tcvl_user_run(job);
	if (lacks_descriptor(job, err))
		return run_without_accel(job);
	if (has_stopped(job, err) && tcvl_job_can_redo(job))
		return redo(job);
	return err;
}

/* The fence is made first, so that a job that has run cannot fail after all. */
static int submit_indirect(struct tcvl_job *job, enum tinycv_engine engine,
			   int *fence)
{
	int made, err;

	if (!fence)
		return run_indirect(job, engine);

	made = tcvl_fence_signalled(&job->ctx->node);
	if (made < 0)
		return made;

	err = run_indirect(job, engine);
	if (err)
		close(made);
	else
		*fence = made;
	return err;
}

int tcvl_job_submit(struct tcvl_job *job, bool nonblock, int *fence)
{
	enum tinycv_engine engine = job->ctx->engine;
	int err;

	if (is_direct(job, engine)) {
		err = tcvl_driver_submit(job, engine, nonblock, fence);
		if (engine != TINYCV_ENGINE_AUTO || !is_declined(job, err))
			return err;
	}

	if (nonblock)
		return tcvl_fail(-EWOULDBLOCK,
				 "the job would run in this thread");
	return submit_indirect(job, engine, fence);
}

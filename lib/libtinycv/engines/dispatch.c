// SPDX-License-Identifier: MIT
#include <unistd.h>

#include "choice.h"
#include "engines.h"
#include "fence.h"

/* The smallest that any processor has. */
#define PAGE_BYTES 4096

/* Whether the job goes to the driver with no staging copy. */
static bool is_direct(const struct tcvl_job *job, enum tinycv_engine engine)
{
	return engine != TINYCV_ENGINE_USER && job->ctx->node.fd >= 0 &&
	       !tcvl_job_has_pointers(job);
}

static bool is_first_use(const struct tcvl_job *job, u32 plane)
{
	u32 first = 0;

	while (tcvl_job_object(job, first) != tcvl_job_object(job, plane))
		first++;
	return first == plane;
}

static u64 unmapped_pages(const struct tcvl_job *job)
{
	u64 bytes = 0;

	pthread_mutex_lock(&job->ctx->lock);
	for (u32 i = 0; i < job->count * TCVL_TASK_PLANES; i++) {
		const struct tcvl_object *object = tcvl_job_object(job, i);

		if (object && !object->data && is_first_use(job, i))
			bytes += object->size;
	}
	pthread_mutex_unlock(&job->ctx->lock);
	return bytes / PAGE_BYTES;
}

/* Whether auto takes the user engine, for a job that the accelerator does not. */
static bool prefers_user(const struct tcvl_job *job, enum tinycv_engine engine)
{
	struct tcv_prediction cost = {
		.work = job->cost.work,
		.cycles = TCV_NO_CYCLES,
		.threads = tcvl_user_threads(job),
	};

	if (engine != TINYCV_ENGINE_AUTO || cost.threads == 1 ||
	    !is_direct(job, engine))
		return false;
	cost.pages = unmapped_pages(job);
	return tcv_choose_engine(cost) == TCV_CHOOSE_USER;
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

/* Whether a job failed, and the device can no longer touch its memory. */
static bool has_stopped(const struct tcvl_job *job, int err)
{
	return job->taken &&
	       (err == -ETIMEDOUT || err == -EIO || err == -ENODEV);
}

/* A plane that a task reads. */
struct input {
	const void *id;
	struct tcv_region region;
};

static bool writes_all_of(const struct tcv_task *task,
			  const struct input *input)
{
	for (u32 i = 0; i < tcv_planes(&task->op.dst); i++) {
		struct tcv_region region = tcv_region(&task->op.dst, i);

		if (task->dst[i].id == input->id && !tcv_in_place(&task->op) &&
		    !memcmp(&region, &input->region, sizeof(region)))
			return true;
	}
	return false;
}

static bool may_write(const struct tcv_task *task, const struct input *input)
{
	for (u32 i = 0; i < tcv_planes(&task->op.dst); i++) {
		struct tcv_region region = tcv_region(&task->op.dst, i);

		if (task->dst[i].id == input->id &&
		    tcv_regions_may_overlap(&region, &input->region))
			return true;
	}
	return false;
}

/* Whether a second run of task @reader finds in @input what the first did. */
static bool survives(const struct tcvl_job *job, u32 reader,
		     const struct input *input)
{
	for (u32 i = 0; i < reader; i++)
		if (writes_all_of(&job->tasks[i], input))
			return true;
	for (u32 i = reader + 1; i < job->count; i++)
		if (may_write(&job->tasks[i], input))
			return false;
	return true;
}

/*
 * A job that failed may have stopped anywhere. Running it again is right only
 * if it has not changed what it started from.
 */
static bool can_redo(const struct tcvl_job *job)
{
	for (u32 reader = 0; reader < job->count; reader++) {
		const struct tcv_task *task = &job->tasks[reader];
		bool in_place = tcv_in_place(&task->op);
		const struct tcv_buffer *memory = in_place ? task->dst :
							     task->src;
		const struct drm_tinycv_image *image =
			in_place ? &task->op.dst : &task->op.src;

		for (u32 i = 0; i < tcv_planes(image); i++) {
			struct input input = { memory[i].id,
					       tcv_region(image, i) };

			if (!survives(job, reader, &input))
				return false;
		}
	}
	return true;
}

static int redo(struct tcvl_job *job)
{
	int err;

	job->taken = false;
	err = tcvl_driver_run(job, TINYCV_ENGINE_CPU, 0);
	if (is_declined(job, err))
		err = tcvl_user_run(job);
	if (!err)
		job->ctx->redone_jobs++;
	job->taken = true;
	return err;
}

static int run_direct(struct tcvl_job *job, enum tinycv_engine engine,
		      u32 flags)
{
	int err = tcvl_driver_run(job, engine, flags);

	if (!err || engine != TINYCV_ENGINE_AUTO)
		return err;
	if (is_declined(job, err))
		return tcvl_user_run(job);
	if (has_stopped(job, err) && can_redo(job))
		return redo(job);
	return err;
}

int tcvl_job_run(struct tcvl_job *job)
{
	enum tinycv_engine engine = job->ctx->engine;

	if (!is_direct(job, engine))
		return run_indirect(job, engine);

	/* The cpu engine is still there for a dma-buf that cannot be mapped here. */
	if (prefers_user(job, engine)) {
		int err = run_direct(job, engine, DRM_TINYCV_SUBMIT_NO_CPU);

		if (!err || job->taken)
			return err;
	}
	return run_direct(job, engine, 0);
}

/* Make the fence first, so that the submit cannot fail after the job has run. */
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

static bool has_dmabufs(const struct tcvl_job *job)
{
	for (u32 i = 0; i < job->count * TCVL_TASK_PLANES; i++) {
		const struct tcvl_object *object = tcvl_job_object(job, i);

		if (object && object->dmabuf >= 0)
			return true;
	}
	return false;
}

/*
 * Without TINYCV_SUBMIT_BACKGROUND, only jobs that the program has to wait for
 * anyway go to the background: those that an accelerator might have queued, and
 * those that may not run in this thread. Jobs with a node or a dma-buf do not,
 * because code outside the library could expect a kernel fence for them.
 */
static bool suits_background(const struct tcvl_job *job,
			     enum tinycv_engine engine, u32 flags)
{
	if (engine != TINYCV_ENGINE_AUTO && engine != TINYCV_ENGINE_USER)
		return false;
	if (flags & TINYCV_SUBMIT_BACKGROUND)
		return true;
	if (job->ctx->threads == 1 || job->ctx->node.fd >= 0 ||
	    has_dmabufs(job))
		return false;
	return (flags & TINYCV_SUBMIT_NONBLOCK) ||
	       (engine == TINYCV_ENGINE_AUTO && !tcvl_job_has_pointers(job));
}

/* @driver_flags are added for the ioctl. */
static int submit(struct tcvl_job *job, enum tinycv_engine engine, u32 flags,
		  u32 driver_flags, int *fence)
{
	bool background = suits_background(job, engine, flags);
	bool nonblock = flags & TINYCV_SUBMIT_NONBLOCK;
	int err;

	if (nonblock || background)
		driver_flags |= DRM_TINYCV_SUBMIT_NONBLOCK;
	if (background)
		driver_flags |= DRM_TINYCV_SUBMIT_NO_CPU;

	if (is_direct(job, engine)) {
		err = tcvl_driver_submit(job, engine, driver_flags, fence);
		if (engine != TINYCV_ENGINE_AUTO ||
		    !(is_declined(job, err) ||
		      (background && err == -EWOULDBLOCK)))
			return err;
	}

	/* With no flag, a job that cannot be queued can still be run here. */
	if (background) {
		err = tcvl_background_submit(job, nonblock, fence);
		if (!err || flags)
			return err;
	}

	if (nonblock)
		return tcvl_fail(-EWOULDBLOCK,
				 "the job would run in this thread");
	return submit_indirect(job, engine, fence);
}

int tcvl_job_submit(struct tcvl_job *job, u32 flags, int *fence)
{
	enum tinycv_engine engine = job->ctx->engine;

	/*
	 * Should the user engine not take it, the cpu engine does. That also gives a
	 * job whose dependency failed a fence, as it would have with one thread.
	 */
	if (!flags && prefers_user(job, engine)) {
		int err =
			submit(job, engine, 0, DRM_TINYCV_SUBMIT_NO_CPU, fence);

		if (!err || job->taken)
			return err;
	}
	return submit(job, engine, flags, 0, fence);
}

static bool is_staged(const struct tcvl_job *job)
{
	enum tinycv_engine engine = job->ctx->engine;

	return (engine == TINYCV_ENGINE_ACCEL || engine == TINYCV_ENGINE_CPU) &&
	       tcvl_job_has_pointers(job);
}

int tcvl_job_prepare(struct tcvl_job *job)
{
	bool has_node = job->ctx->node.fd >= 0;
	int err;

	if (job->prepared)
		return 0;

	job->prepared = true;
	err = tcvl_user_prepare(job);
	if (!err && has_node)
		err = tcvl_driver_prepare(job);
	if (!err && has_node && is_staged(job))
		err = tcvl_staged_prepare(job);
	if (err)
		tcvl_job_unprepare(job);
	return err;
}

void tcvl_job_unprepare(struct tcvl_job *job)
{
	if (!job->prepared)
		return;

	tcvl_background_unprepare(job);
	tcvl_staged_unprepare(job);
	tcvl_driver_unprepare(job);
	tcvl_user_unprepare(job);
	job->kept = (struct tcvl_kept){};
	job->prepared = false;
}

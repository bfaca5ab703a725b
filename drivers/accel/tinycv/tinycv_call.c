// SPDX-License-Identifier: GPL-2.0-only
#include <drm/drm_drv.h>
#include <drm/drm_file.h>
#include <linux/sched/signal.h>

#include "tinycv_call.h"
#include "tinycv_client.h"
#include "tinycv_cpu.h"
#include "tinycv_device.h"
#include "tinycv_engine.h"
#include "tinycv_job.h"
#include "tinycv_sched.h"

/* The flags that cannot go with DRM_TINYCV_SUBMIT_WAIT. */
#define ASYNC_FLAGS                                             \
	(DRM_TINYCV_SUBMIT_NONBLOCK | DRM_TINYCV_SUBMIT_FENCE | \
	 DRM_TINYCV_SUBMIT_FENCE_IF_NEEDED)

#define PENDING_WAIT_MS 20

static int tinycv_refuse_engine(struct drm_tinycv_submit *args)
{
	args->refusal.index = 0;
	return tcv_refuse(&args->refusal, DRM_TINYCV_REASON_NO_ENGINE,
			  "submit.engine", args->engine, 0);
}

/* 0 if the accelerator can take @job, whose buffers are then pinned. */
static int tinycv_try_accel(struct tinycv_engine *engine,
			    struct tinycv_job *job,
			    struct drm_tinycv_submit *args)
{
	struct drm_tinycv_refusal *why = &args->refusal;
	int err;

	if (!engine || !tinycv_engine_is_up(engine))
		return tinycv_refuse_engine(args);

	for (why->index = 0; why->index < job->num_ops; why->index++) {
		err = tinycv_logic_check(&engine->caps.logic,
					 &job->ops[why->index].task.op, why);
		if (err)
			return err;
	}

	err = tinycv_sched_pin(job, why);
	if (err && !tinycv_engine_is_up(engine))
		return tinycv_refuse_engine(args);
	return err;
}

/* Returns the engine for @job, or a refusal. */
static int tinycv_choose_engine(struct tinycv_device *tdev,
				struct tinycv_job *job,
				struct drm_tinycv_submit *args)
{
	int err;

	if (args->engine == DRM_TINYCV_ENGINE_CPU)
		return TINYCV_HAS_CPU ? DRM_TINYCV_ENGINE_CPU :
					tinycv_refuse_engine(args);

	err = tinycv_try_accel(tdev->engine, job, args);
	if (!err)
		return DRM_TINYCV_ENGINE_ACCEL;
	if (args->engine == DRM_TINYCV_ENGINE_ACCEL || !TINYCV_HAS_CPU)
		return err;

	memset(&args->refusal, 0, sizeof(args->refusal));
	return DRM_TINYCV_ENGINE_CPU;
}

static int tinycv_call_check(struct drm_tinycv_submit *args)
{
	struct drm_tinycv_refusal *why = &args->refusal;
	int err;

	err = tcv_check_flags(why, "submit.flags", args->flags,
			      ASYNC_FLAGS | DRM_TINYCV_SUBMIT_WAIT);
	if (!err && (args->flags & DRM_TINYCV_SUBMIT_WAIT))
		err = tcv_check_equal(why, "submit.flags", args->flags,
				      DRM_TINYCV_SUBMIT_WAIT);
	if (!err)
		err = tcv_check_enum(why, "submit.engine", args->engine,
				     DRM_TINYCV_ENGINE_CPU);
	return err;
}

/* The result of a call whose job is on the accel engine. */
static int tinycv_call_after_accel(struct tinycv_call *call,
				   struct drm_tinycv_submit *args)
{
	int status = 0;

	if (args->flags & DRM_TINYCV_SUBMIT_WAIT) {
		long pause = msecs_to_jiffies(PENDING_WAIT_MS);

		/* A call that could not be parked comes back with its signal. */
		if (signal_pending(current))
			dma_fence_wait_timeout(call->fence, false, pause);
		else
			dma_fence_wait(call->fence, true);

		status = dma_fence_get_status(call->fence);
		if (!status)
			return -ERESTARTNOINTR;
	}

	args->engine_used = DRM_TINYCV_ENGINE_ACCEL;
	return min(status, 0);
}

/* The result of a call for which the cpu engine returned @err. */
static int tinycv_call_after_cpu(struct tinycv_call *call,
				 struct drm_tinycv_submit *args, int err)
{
	struct tinycv_device *tdev = call->job->client->tdev;
	int status = args->flags & DRM_TINYCV_SUBMIT_WAIT ? call->job->status :
							    0;

	/* A job with a status has started, so its error is not a refusal. */
	if (err && !call->job->status)
		return err;

	args->engine_used = DRM_TINYCV_ENGINE_CPU;
	if (tdev->engine && args->engine == DRM_TINYCV_ENGINE_AUTO)
		atomic64_inc(&tdev->counters.fallbacks);
	return status ?: err;
}

int tinycv_call_start(struct tinycv_call *call, struct drm_file *file,
		      struct drm_tinycv_submit *args)
{
	struct tinycv_device *tdev = to_tinycv_device(file->minor->dev);
	struct drm_tinycv_refusal *why = &args->refusal;
	struct tinycv_job *job;
	int engine, err;

	if (drm_dev_is_unplugged(&tdev->drm))
		return -ENODEV;

	err = tinycv_call_check(args);
	if (err)
		return err;

	job = tinycv_job_create(file, &args->ops, why);
	if (IS_ERR(job))
		return PTR_ERR(job);
	call->job = job;

	err = tinycv_sync_get_waits(job, file, &args->waits, why);
	if (!err)
		err = tinycv_outputs_init(&call->out, file, &args->signals,
					  why);
	engine = err ?: tinycv_choose_engine(tdev, job, args);
	if (engine < 0)
		return engine;

	if (TINYCV_HAS_CPU && engine == DRM_TINYCV_ENGINE_CPU) {
		err = tinycv_cpu_submit(job, &call->out, args);
		return tinycv_call_after_cpu(call, args, err);
	}

	err = tinycv_sched_submit(&tdev->engine->sched, job, &call->out, args,
				  &call->fence);
	if (err)
		return err;
	call->job = NULL;
	return tinycv_call_after_accel(call, args);
}

int tinycv_call_resume(struct tinycv_call *call, struct drm_tinycv_submit *args)
{
	if (TINYCV_HAS_CPU && call->job) {
		int err = tinycv_cpu_resume(call->job, &call->out, args);

		return tinycv_call_after_cpu(call, args, err);
	}
	return tinycv_call_after_accel(call, args);
}

void tinycv_call_fini(struct tinycv_call *call)
{
	tinycv_outputs_fini(&call->out);
	dma_fence_put(call->fence);
	if (!call->job)
		return;

	if (TINYCV_HAS_CPU)
		tinycv_cpu_abandon(call->job);
	tinycv_job_free(call->job);
}

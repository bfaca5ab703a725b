// SPDX-License-Identifier: GPL-2.0-only
#include <drm/drm_file.h>
#include <drm/drm_print.h>

#include "tinycv_cpu.h"
#include "tinycv_device.h"
#include "tinycv_engine.h"
#include "tinycv_job.h"
#include "tinycv_sched.h"
#include "tinycv_submit.h"
#include "tinycv_sync.h"

#define SUBMIT_FLAGS                                            \
	(DRM_TINYCV_SUBMIT_NONBLOCK | DRM_TINYCV_SUBMIT_FENCE | \
	 DRM_TINYCV_SUBMIT_FENCE_IF_NEEDED)

static int tinycv_refuse_engine(struct drm_tinycv_submit *args)
{
	args->refusal.index = 0;
	return tcv_refuse(&args->refusal, DRM_TINYCV_REASON_NO_ENGINE,
			  "submit.engine", args->engine, 0);
}

/* 0 if the accelerator can take @job, whose buffers are then mapped. */
static int tinycv_try_accel(struct tinycv_engine *engine,
			    struct tinycv_job *job,
			    struct drm_tinycv_submit *args)
{
	struct drm_tinycv_refusal *why = &args->refusal;
	int err;

	if (!engine || !tinycv_engine_is_up(engine))
		return tinycv_refuse_engine(args);

	for (why->index = 0; why->index < job->num_ops; why->index++) {
		err = tcv_check_supported(why, "kind",
					  job->ops[why->index].task.op.kind,
					  engine->caps.ops);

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

/* Consumes @job. */
static int tinycv_dispatch(struct tinycv_device *tdev, struct drm_file *file,
			   struct tinycv_job *job, struct tinycv_outputs *out,
			   struct drm_tinycv_submit *args)
{
	int engine, err;

	err = tinycv_sync_get_waits(job, file, &args->waits, &args->refusal);
	if (!err)
		err = tinycv_outputs_init(out, file, &args->signals,
					  &args->refusal);
	engine = err ?: tinycv_choose_engine(tdev, job, args);

	if (engine == DRM_TINYCV_ENGINE_ACCEL)
		err = tinycv_sched_submit(&tdev->engine->sched, job, out, args);
	else if (engine == DRM_TINYCV_ENGINE_CPU && TINYCV_HAS_CPU)
		err = tinycv_cpu_submit(job, out, args);
	else
		err = engine;

	/* A queued job belongs to the scheduler. */
	if (err || engine != DRM_TINYCV_ENGINE_ACCEL)
		tinycv_job_free(job);
	if (err)
		return err;

	args->engine_used = engine;
	if (tdev->engine && args->engine == DRM_TINYCV_ENGINE_AUTO &&
	    engine == DRM_TINYCV_ENGINE_CPU)
		atomic64_inc(&tdev->counters.fallbacks);
	return 0;
}

static int tinycv_submit(struct tinycv_device *tdev, struct drm_file *file,
			 struct drm_tinycv_submit *args)
{
	struct drm_tinycv_refusal *why = &args->refusal;
	struct tinycv_outputs out = {};
	struct tinycv_job *job;
	int err;

	err = tcv_check_flags(why, "submit.flags", args->flags, SUBMIT_FLAGS);
	if (!err)
		err = tcv_check_enum(why, "submit.engine", args->engine,
				     DRM_TINYCV_ENGINE_CPU);
	if (err)
		return err;

	job = tinycv_job_create(file, &args->ops, why);
	if (IS_ERR(job))
		return PTR_ERR(job);

	err = tinycv_dispatch(tdev, file, job, &out, args);
	tinycv_outputs_fini(&out);
	return err;
}

int tinycv_ioctl_submit(struct drm_device *drm, void *data,
			struct drm_file *file)
{
	struct drm_tinycv_submit *args = data;
	struct drm_tinycv_refusal *why = &args->refusal;
	int err;

	args->engine_used = 0;
	args->fence_fd = -1;
	memset(why, 0, sizeof(*why));

	err = tinycv_submit(to_tinycv_device(drm), file, args);
	if (why->reason)
		drm_dbg(drm, "refused %s of element %u: reason %u\n",
			why->field, why->index, why->reason);
	else
		why->index = 0;
	return err;
}

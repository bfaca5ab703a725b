// SPDX-License-Identifier: MIT
#include <stdlib.h>
#include <unistd.h>
#include <xf86drm.h>

#include "driver.h"

/* Public flags and enumerations cross the ioctls as they are. */
#define SAME(name) \
	_Static_assert((int)TINYCV_##name == (int)DRM_TINYCV_##name, #name)

SAME(ACCESS_READ);
SAME(ACCESS_WRITE);
SAME(POOL_CEIL);
SAME(POOL_COUNT_PAD);
SAME(ORIENT_FLIP_H);
SAME(ORIENT_FLIP_V);
SAME(ORIENT_TRANSPOSE);
SAME(TYPE_F32);
SAME(FORMAT_BGR_PLANAR);
SAME(MATRIX_BT709);
SAME(RANGE_FULL);
SAME(OP_ROTL);
SAME(FILTER_ANTIALIAS);
SAME(COORDS_ASYMMETRIC);
SAME(POOL_L2);
SAME(BORDER_WRAP);
SAME(ENGINE_CPU);
SAME(ACCEL_RETIRED);

static int explain(const struct tcvl_job *job,
		   const struct drm_tinycv_submit *submit, int err)
{
	if (submit->refusal.reason) {
		tcvl_say_refusal(&submit->refusal);
		if (job->count > 1 && strncmp(submit->refusal.field, "submit.",
					      strlen("submit.")))
			tcvl_say_where("operation", submit->refusal.index);
		return err;
	}
	if (err == -EWOULDBLOCK)
		return tcvl_fail(err,
				 "the job would wait or run in this thread");
	return tcvl_fail_with(err, "the driver did not run the job");
}

static int submit_ops(struct tcvl_job *job, struct drm_tinycv_submit *submit)
{
	struct drm_tinycv_op *copies = NULL;
	int err;

	if (job->count > 1) {
		copies = malloc(job->count * sizeof(*copies));
		if (!copies)
			return tcvl_no_memory();
		for (u32 i = 0; i < job->count; i++)
			copies[i] = job->tasks[i].op;
	}

	submit->ops.pointer = (uintptr_t)(copies ?: &job->tasks->op);
	submit->ops.count = job->count;
	submit->ops.stride = sizeof(*copies);
	err = tcvl_node_ioctl(&job->ctx->node, DRM_IOCTL_TINYCV_SUBMIT, submit);
	free(copies);
	return err ? explain(job, submit, err) : 0;
}

/* Each fence has a syncobj of its own: merging them would lose their errors. */
static int submit_after_fences(struct tcvl_job *job,
			       struct drm_tinycv_submit *submit)
{
	struct drm_tinycv_sync waits[TCVL_MAX_FENCES] = {};
	int node = job->ctx->node.fd;
	int err = 0;

	for (u32 i = 0; i < job->fence_count && !err; i++)
		if (drmSyncobjCreate(node, 0, &waits[i].handle) ||
		    drmSyncobjImportSyncFile(node, waits[i].handle,
					     job->fences[i]))
			err = tcvl_fail_errno("cannot pass on a fence");

	if (!err) {
		submit->waits.pointer = (uintptr_t)waits;
		submit->waits.count = job->fence_count;
		submit->waits.stride = sizeof(*waits);
		err = submit_ops(job, submit);
		submit->waits.pointer = 0;
	}

	for (u32 i = 0; i < job->fence_count && waits[i].handle; i++)
		drmSyncobjDestroy(node, waits[i].handle);
	return err;
}

int tcvl_driver_submit(struct tcvl_job *job, enum tinycv_engine engine,
		       u32 flags, int *fence)
{
	struct drm_tinycv_submit submit = { .flags = flags, .engine = engine };
	int err = job->fence_count ? submit_after_fences(job, &submit) :
				     submit_ops(job, &submit);

	if (err)
		return err;

	tcvl_job_take(job, submit.engine_used);
	if (fence)
		*fence = submit.fence_fd;
	return 0;
}

int tcvl_driver_run(struct tcvl_job *job, enum tinycv_engine engine)
{
	int fence;
	int err = tcvl_driver_submit(job, engine,
				     DRM_TINYCV_SUBMIT_FENCE_IF_NEEDED, &fence);

	if (err || fence < 0)
		return err;

	err = tinycv_fence_wait(fence, -1);
	close(fence);
	return err;
}

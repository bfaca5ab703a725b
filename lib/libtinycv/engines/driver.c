// SPDX-License-Identifier: MIT
#include <fcntl.h>
#include <stdlib.h>

#include "../thread.h"
#include "../watch.h"
#include "engines.h"
#include "fence.h"

/* Public flags and enumerations are passed to the ioctls unchanged. */
#define SAME(name) \
	_Static_assert((int)TINYCV_##name == (int)DRM_TINYCV_##name, #name)

SAME(ACCESS_READ);
SAME(ACCESS_WRITE);
SAME(POOL_CEIL);
SAME(POOL_COUNT_PAD);
SAME(ORIENT_FLIP_H);
SAME(ORIENT_FLIP_V);
SAME(ORIENT_TRANSPOSE);
SAME(TYPE_BF16);
SAME(FORMAT_BAYER_GBRG);
SAME(MATRIX_BT709);
SAME(RANGE_FULL);
SAME(OP_BLUR);
SAME(FILTER_BICUBIC);
SAME(FILTER_PILLOW_BILINEAR);
SAME(FILTER_LANCZOS);
SAME(COORDS_ASYMMETRIC);
SAME(POOL_L2);
SAME(BORDER_WRAP);
SAME(ENGINE_CPU);
SAME(ACCEL_RETIRED);

static int would_block(void)
{
	return tcvl_fail(-EWOULDBLOCK,
			 "the job would wait or run in this thread");
}

static int explain(const struct tcvl_job *job,
		   const struct drm_tinycv_submit *submit, int err)
{
	/* That is no failure, so the thread's last message stays. */
	if (err == -EOPNOTSUPP && (submit->flags & DRM_TINYCV_SUBMIT_NO_CPU))
		return err;

	if (submit->refusal.reason) {
		tcvl_say_refusal(&submit->refusal);
		if (job->count > 1 && strncmp(submit->refusal.field, "submit.",
					      strlen("submit.")))
			tcvl_say_where("operation", submit->refusal.index);
		return err;
	}
	if (submit->engine_used)
		return tcvl_fence_explain(err);
	if (err == -EWOULDBLOCK)
		return would_block();
	return tcvl_fail_with(err, "the driver did not run the job");
}

static int submit_ops(struct tcvl_job *job, struct drm_tinycv_submit *submit)
{
	struct drm_tinycv_op *copies = NULL;
	int err;

	if (job->count > 1) {
		copies = job->kept.ops ?: malloc(job->count * sizeof(*copies));
		if (!copies)
			return tcvl_no_memory();
		for (u32 i = 0; i < job->count; i++)
			copies[i] = job->tasks[i].op;
	}

	submit->ops.pointer = (uintptr_t)(copies ?: &job->tasks->op);
	submit->ops.count = job->count;
	submit->ops.stride = sizeof(*copies);
	err = tcvl_node_ioctl(&job->ctx->node, DRM_IOCTL_TINYCV_SUBMIT, submit);
	if (copies != job->kept.ops)
		free(copies);
	return err ? explain(job, submit, err) : 0;
}

/* Leaves a syncobj in @handle, to be destroyed even if the import fails. */
static int import_fence(const struct tcvl_node *node, int fence, u32 *handle)
{
	struct drm_syncobj_handle import = {
		.flags = DRM_SYNCOBJ_FD_TO_HANDLE_FLAGS_IMPORT_SYNC_FILE,
		.fd = fence,
	};
	int err = tcvl_syncobj_create(node, 0, handle);

	import.handle = *handle;
	if (!err)
		err = tcvl_node_ioctl(node, DRM_IOCTL_SYNCOBJ_FD_TO_HANDLE,
				      &import);
	return err ? tcvl_fail_with(err, "cannot pass on a fence") : 0;
}

/* Each fence has a syncobj of its own: merging them would lose their errors. */
static int submit_after_fences(struct tcvl_job *job,
			       struct drm_tinycv_submit *submit)
{
	struct drm_tinycv_sync waits[TCVL_MAX_FENCES] = {};
	const struct tcvl_node *node = &job->ctx->node;
	u32 count = 0;
	int err = 0;

	for (u32 i = 0; i < job->fence_count && !err; i++)
		if (tcvl_is_sync_file(job->fences[i]))
			err = import_fence(node, job->fences[i],
					   &waits[count++].handle);

	if (!err) {
		submit->waits.pointer = (uintptr_t)waits;
		submit->waits.count = count;
		submit->waits.stride = sizeof(*waits);
		err = submit_ops(job, submit);
		submit->waits.pointer = 0;
	}

	for (u32 i = 0; i < count && waits[i].handle; i++)
		tcvl_syncobj_destroy(node, waits[i].handle);
	return err;
}

/* With DRM_TINYCV_SUBMIT_WAIT, a call that fails may still have run the job. */
static int submit_job(struct tcvl_job *job, struct drm_tinycv_submit *submit)
{
	int err = job->fence_count ? submit_after_fences(job, submit) :
				     submit_ops(job, submit);

	if (submit->engine_used)
		tcvl_job_take(job, submit->engine_used);
	return err;
}

static int wait_for_socket_fence(int fence, bool nonblock)
{
	int result = 0, err = 0;

	if (!tcvl_is_sync_file(fence))
		err = tcvl_fence_result(fence, nonblock ? 0 : -1, &result);
	if (err == -ETIME)
		return would_block();
	return result ? tcvl_fence_explain(-ECANCELED) : err;
}

/* The driver knows nothing of background jobs, so they are waited for here. */
static int wait_for_background(const struct tcvl_job *job, bool nonblock)
{
	struct tcvl_queue *queue = &job->ctx->queue;
	int err = 0;

	for (u32 i = 0; queue->length && i < job->count * TCVL_TASK_PLANES;
	     i++) {
		const struct tcvl_object *object = tcvl_job_object(job, i);

		if (object && tcvl_queue_wait(queue, object->key,
					      tcvl_is_dst(i % TCVL_TASK_PLANES),
					      nonblock ? 0 : TCVL_FOREVER))
			return would_block();
	}
	for (u32 i = 0; i < job->fence_count && !err; i++)
		err = wait_for_socket_fence(job->fences[i], nonblock);
	return err;
}

static struct tcvl_watch *start_watch(const struct tcvl_job *job)
{
	struct tcvl_watch *watch = job->kept.watch;

	tcvl_watch_tidy();
	if (!watch || !tcvl_watch_reuse(watch))
		watch = tcvl_watch_new(job->ctx, job->count * TCVL_TASK_PLANES,
				       false);
	if (!watch)
		return NULL;

	for (u32 i = 0; i < job->count * TCVL_TASK_PLANES; i++) {
		const struct tcvl_object *object = tcvl_job_object(job, i);

		if (object)
			tcvl_watch_add(watch, object->key,
				       tcvl_is_dst(i % TCVL_TASK_PLANES));
	}
	tcvl_watch_start(watch);
	return watch;
}

/* An unbind quarantines these buffers, until the driver reports them idle. */
static void note_unwatched(const struct tcvl_job *job)
{
	for (u32 i = 0; i < job->count; i++) {
		const struct tcv_buffer *dst = job->tasks[i].dst;

		for (u32 at = 0; at < DRM_TINYCV_MAX_PLANES && dst[at].id; at++)
			tcvl_object_of(&dst[at])->unwatched_writes++;
	}
}

/*
 * Submits the job, and stores a fence for its watch in @own if a descriptor is
 * available. The job runs either way.
 */
static int submit_for_watch(struct tcvl_job *job,
			    struct drm_tinycv_submit *submit, int *own)
{
	int err;

	if (!tcvl_watch_has_room())
		return submit_job(job, submit);

	if (submit->flags & DRM_TINYCV_SUBMIT_FENCE) {
		err = submit_job(job, submit);
		if (!err && submit->engine_used == TINYCV_ENGINE_ACCEL)
			*own = fcntl(submit->fence_fd, F_DUPFD_CLOEXEC, 0);
		return err;
	}

	submit->flags |= DRM_TINYCV_SUBMIT_FENCE_IF_NEEDED;
	err = submit_job(job, submit);
	if (!err)
		*own = submit->fence_fd;
	submit->flags &= ~DRM_TINYCV_SUBMIT_FENCE_IF_NEEDED;
	return err == -EMFILE ? submit_job(job, submit) : err;
}

int tcvl_driver_submit(struct tcvl_job *job, enum tinycv_engine engine,
		       u32 flags, int *fence)
{
	struct drm_tinycv_submit submit = {
		.flags = flags | (fence ? DRM_TINYCV_SUBMIT_FENCE : 0),
		.engine = engine,
	};
	int err = wait_for_background(job, flags & DRM_TINYCV_SUBMIT_NONBLOCK);
	struct tcvl_watch *watch;
	int own = -1;

	if (err)
		return err;

	watch = start_watch(job);
	if (!watch)
		return tcvl_no_memory();

	err = submit_for_watch(job, &submit, &own);
	if (own >= 0) {
		tcvl_watch_follow(watch, own);
	} else {
		if (!err && submit.engine_used == TINYCV_ENGINE_ACCEL)
			note_unwatched(job);
		tcvl_watch_end(watch, 0);
	}

	if (!err && fence)
		*fence = submit.fence_fd;
	return err;
}

int tcvl_driver_run(struct tcvl_job *job, enum tinycv_engine engine, u32 flags)
{
	struct drm_tinycv_submit submit = {
		.flags = flags | DRM_TINYCV_SUBMIT_WAIT,
		.engine = engine,
	};
	int err = wait_for_background(job, false);
	struct tcvl_watch *watch;

	if (err)
		return err;
	if (engine == TINYCV_ENGINE_CPU)
		return submit_job(job, &submit);

	watch = start_watch(job);
	if (!watch)
		return tcvl_no_memory();

	err = submit_job(job, &submit);
	tcvl_watch_end(watch, job->taken ? err : 0);
	return err;
}

int tcvl_driver_prepare(struct tcvl_job *job)
{
	struct tcvl_kept *kept = &job->kept;

	kept->ops = malloc(job->count * sizeof(*kept->ops));
	kept->watch =
		tcvl_watch_new(job->ctx, job->count * TCVL_TASK_PLANES, true);
	return kept->ops && kept->watch ? 0 : tcvl_no_memory();
}

void tcvl_driver_unprepare(struct tcvl_job *job)
{
	if (job->kept.watch)
		tcvl_watch_drop(job->kept.watch);
	free(job->kept.ops);
}

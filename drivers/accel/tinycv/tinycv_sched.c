// SPDX-License-Identifier: GPL-2.0-only
/*
 * A client gives the scheduler one job at a time, and the next when that one
 * has ended. The scheduler picks the job that has been with it longest, so
 * clients take turns however many jobs they have queued.
 *
 * The scheduler's own fences never leave the driver. They would tie it to every
 * sync_file, and it takes a dependency on one as met before its job has ended.
 */
#include <drm/drm_gem.h>
#include <drm/drm_managed.h>
#include <linux/cleanup.h>
#include <linux/dma-resv.h>
#include <linux/pm_runtime.h>
#include <linux/slab.h>

#include "tinycv_client.h"
#include "tinycv_compat.h"
#include "tinycv_device.h"
#include "tinycv_drv.h"
#include "tinycv_engine.h"
#include "tinycv_fence.h"
#include "tinycv_gem.h"
#include "tinycv_job.h"
#include "tinycv_sched.h"
#include "tinycv_sync.h"
#include "tinycv_user.h"

/* The reservations of a job. Two dma-bufs can share one. */
struct tinycv_resvs {
	struct ww_acquire_ctx ticket;
	u32 count;
	struct drm_gem_object **objs;
};

static struct tinycv_job *to_tinycv_job(struct drm_sched_job *base)
{
	return container_of(base, struct tinycv_job, base);
}

static void tinycv_sched_push(struct tinycv_job *job)
{
	drm_sched_job_arm(&job->base);
	drm_sched_entity_push_job(&job->base);
}

static void tinycv_sched_enqueue(struct tinycv_job *job)
{
	struct tinycv_client *client = job->client;

	spin_lock(&client->queue_lock);
	list_add_tail(&job->queue_node, &client->queue);
	if (list_is_singular(&client->queue))
		tinycv_sched_push(job);
	spin_unlock(&client->queue_lock);
}

static void tinycv_sched_dequeue(struct tinycv_job *job)
{
	struct tinycv_client *client = job->client;

	spin_lock(&client->queue_lock);
	list_del(&job->queue_node);
	if (!list_empty(&client->queue))
		tinycv_sched_push(list_first_entry(&client->queue,
						   struct tinycv_job,
						   queue_node));
	spin_unlock(&client->queue_lock);
}

/* An accel job keeps a place in its user's queue, and the device awake. */
static int tinycv_sched_reserve(struct tinycv_client *client, bool nonblock)
{
	int err = tinycv_user_begin_job(client->user, nonblock);

	if (err)
		return err;

	/* Should this fail, the engine is not up, and fails the job. */
	pm_runtime_get_sync(client->tdev->drm.dev);
	return 0;
}

static void tinycv_sched_unreserve(struct tinycv_client *client)
{
	pm_runtime_mark_last_busy(client->tdev->drm.dev);
	pm_runtime_put_autosuspend(client->tdev->drm.dev);
	tinycv_user_end_job(client->user);
}

void tinycv_sched_complete(struct tinycv_job *job, int status)
{
	tinycv_sched_unreserve(job->client);
	tinycv_sched_dequeue(job);
	tinycv_job_ended(job, status);
}

static struct dma_fence *tinycv_sched_run_job(struct drm_sched_job *base)
{
	struct tinycv_job *job = to_tinycv_job(base);
	bool cookie = dma_fence_begin_signalling();
	int err = tinycv_sync_wait_status(job);

	if (READ_ONCE(job->client->killed))
		err = -ECANCELED;
	if (!err)
		err = tinycv_engine_run(job->client->tdev->engine, job);
	if (err)
		tinycv_sched_complete(job, err);

	dma_fence_end_signalling(cookie);
	return dma_fence_get(job->fence);
}

static void tinycv_sched_cleanup(struct work_struct *work)
{
	tinycv_job_free(container_of(work, struct tinycv_job, cleanup));
}

static void tinycv_sched_free_job(struct drm_sched_job *base)
{
	struct tinycv_job *job = to_tinycv_job(base);

	drm_sched_job_cleanup(base);
	INIT_WORK(&job->cleanup, tinycv_sched_cleanup);
	queue_work(tinycv_cleanup_wq, &job->cleanup);
}

/* There is no timedout_job(): the engine has a watchdog for progress. */
static const struct drm_sched_backend_ops tinycv_sched_ops = {
	.run_job = tinycv_sched_run_job,
	.free_job = tinycv_sched_free_job,
};

static bool tinycv_job_writes(struct tinycv_job *job, struct dma_resv *resv)
{
	struct tinycv_use *use;

	tinycv_for_each_use(use, job) {
		if (use->write && tinycv_bo_gem(use->bo)->resv == resv)
			return true;
	}
	return false;
}

static int tinycv_resvs_lock(struct tinycv_resvs *resvs, struct tinycv_job *job)
{
	struct tinycv_use *use;
	int err;

	resvs->count = 0;
	resvs->objs = kvcalloc(job->num_uses, sizeof(*resvs->objs), GFP_KERNEL);
	if (!resvs->objs)
		return -ENOMEM;

	tinycv_for_each_use(use, job) {
		struct drm_gem_object *obj = tinycv_bo_gem(use->bo);
		u32 i = 0;

		while (i < resvs->count && resvs->objs[i]->resv != obj->resv)
			i++;
		if (i == resvs->count)
			resvs->objs[resvs->count++] = obj;
	}

	err = drm_gem_lock_reservations(resvs->objs, resvs->count,
					&resvs->ticket);
	if (err)
		kvfree(resvs->objs);
	return err;
}

static void tinycv_resvs_unlock(struct tinycv_resvs *resvs)
{
	drm_gem_unlock_reservations(resvs->objs, resvs->count, &resvs->ticket);
	kvfree(resvs->objs);
}

static int tinycv_sched_add_dependencies(struct tinycv_job *job,
					 struct tinycv_resvs *resvs)
{
	int err = 0;

	for (u32 i = 0; i < job->num_waits && !err; i++) {
		struct dma_fence *fence = dma_fence_get(job->waits[i].fence);

		err = drm_sched_job_add_dependency(&job->base, fence);
	}

	for (u32 i = 0; i < resvs->count && !err; i++) {
		struct drm_gem_object *obj = resvs->objs[i];
		bool write = tinycv_job_writes(job, obj->resv);

		err = dma_resv_reserve_fences(obj->resv, 1);
		if (err)
			break;
		err = drm_sched_job_add_implicit_dependencies(&job->base, obj,
							      write);
	}
	return err;
}

/* Nothing can fail from here on. */
static void tinycv_sched_commit(struct tinycv_job *job,
				struct tinycv_resvs *resvs,
				struct tinycv_outputs *out,
				struct drm_tinycv_submit *args)
{
	for (u32 i = 0; i < resvs->count; i++) {
		struct dma_resv *resv = resvs->objs[i]->resv;

		dma_resv_add_fence(resv, job->fence,
				   tinycv_job_writes(job, resv) ?
					   DMA_RESV_USAGE_WRITE :
					   DMA_RESV_USAGE_READ);
	}
	/* While the job still keeps the buffers alive. */
	tinycv_resvs_unlock(resvs);

	args->fence_fd = tinycv_outputs_publish(out, job->fence);
	tinycv_job_submitted(job, true);
	tinycv_sched_enqueue(job);
}

static int tinycv_sched_queue(struct tinycv_job *job,
			      struct tinycv_outputs *out,
			      struct drm_tinycv_submit *args)
{
	struct tinycv_client *client = job->client;
	struct tinycv_resvs resvs;
	int err;

	guard(mutex)(&client->submit_lock);

	job->fence = tinycv_fence_create(client->context, ++client->seqno);
	if (!job->fence)
		return -ENOMEM;

	if (args->flags &
	    (DRM_TINYCV_SUBMIT_FENCE | DRM_TINYCV_SUBMIT_FENCE_IF_NEEDED)) {
		err = tinycv_outputs_add_file(out, job->fence);
		if (err)
			return err;
	}

	err = tinycv_resvs_lock(&resvs, job);
	if (err)
		return err;

	err = tinycv_sched_add_dependencies(job, &resvs);
	if (err) {
		tinycv_resvs_unlock(&resvs);
		return err;
	}

	tinycv_sched_commit(job, &resvs, out, args);
	return 0;
}

int tinycv_sched_submit(struct tinycv_job *job, struct tinycv_outputs *out,
			struct drm_tinycv_submit *args)
{
	struct tinycv_client *client = job->client;
	int err;

	err = tinycv_sched_reserve(client,
				   args->flags & DRM_TINYCV_SUBMIT_NONBLOCK);
	if (err)
		return err;

	err = tinycv_drm_sched_job_init(&job->base, &client->entity,
					client->id);
	if (err)
		goto err_unreserve;

	err = tinycv_sched_queue(job, out, args);
	if (err)
		goto err_cleanup;
	return 0;

err_cleanup:
	drm_sched_job_cleanup(&job->base);
err_unreserve:
	tinycv_sched_unreserve(client);
	return err;
}

/* Every job keeps the DRM device alive, so there is none left by now. */
static void tinycv_sched_fini(struct drm_device *drm, void *data)
{
	struct tinycv_engine *engine = data;

	drm_sched_fini(&engine->sched);
	destroy_workqueue(engine->wq);
}

int tinycv_sched_init(struct tinycv_engine *engine)
{
	struct drm_device *drm = &engine->tdev->drm;
	int err;

	engine->wq = alloc_ordered_workqueue("tinycv", WQ_MEM_RECLAIM);
	if (!engine->wq)
		return -ENOMEM;

	err = tinycv_drm_sched_init(&engine->sched, &tinycv_sched_ops,
				    engine->wq, drm->dev);
	if (err) {
		destroy_workqueue(engine->wq);
		return err;
	}
	return drmm_add_action_or_reset(drm, tinycv_sched_fini, engine);
}

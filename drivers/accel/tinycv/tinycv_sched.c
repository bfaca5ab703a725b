// SPDX-License-Identifier: GPL-2.0-only
/*
 * A job waits first for the earlier jobs of its file, then for its fences, and
 * last in the ready list for its turn. That list holds at most one job of each
 * file, and a job joins it at the back, so files take turns. When a turn ends,
 * all the ready jobs of its user go to the back, so users take turns first. A job
 * that is longer than a turn joins the list again.
 */
#include <drm/drm_gem.h>
#include <drm/drm_managed.h>
#include <linux/dma-resv.h>
#include <linux/pm_runtime.h>
#include <linux/sched/signal.h>
#include <linux/slab.h>

#include "tinycv_bo.h"
#include "tinycv_client.h"
#include "tinycv_compat.h"
#include "tinycv_device.h"
#include "tinycv_dma.h"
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

/* Frees finished jobs, which takes locks that fences must not wait for. */
static struct workqueue_struct *cleanup_wq;

static void tinycv_sched_dep_signalled(struct dma_fence *fence,
				       struct dma_fence_cb *callback)
{
	struct tinycv_accel_state *state =
		container_of(callback, struct tinycv_accel_state, callback);

	queue_work(state->sched->wq, &state->advance);
}

/* Takes the first job of a file to its next fence, or into the ready list. */
static void tinycv_sched_advance(struct tinycv_accel_state *state)
{
	while (state->num_deps) {
		struct dma_fence *dep = state->deps[state->num_deps - 1];

		if (!dma_fence_add_callback(dep, &state->callback,
					    tinycv_sched_dep_signalled))
			return;
		dma_fence_put(dep);
		state->num_deps--;
	}

	list_add_tail(&state->ready_node, &state->sched->ready);
	tinycv_sched_kick(state->sched);
}

static void tinycv_sched_advance_work(struct work_struct *work)
{
	bool cookie = dma_fence_begin_signalling();

	tinycv_sched_advance(container_of(work, struct tinycv_accel_state,
					  advance));
	dma_fence_end_signalling(cookie);
}

static void tinycv_sched_cleanup(struct work_struct *work)
{
	tinycv_job_free(container_of(work, struct tinycv_job, accel.cleanup));
}

static void tinycv_sched_enqueue(struct tinycv_job *job)
{
	struct tinycv_accel_state *state = &job->accel;
	struct tinycv_client *client = job->client;

	state->process = get_pid(task_tgid(current));
	INIT_WORK(&state->advance, tinycv_sched_advance_work);
	INIT_WORK(&state->cleanup, tinycv_sched_cleanup);

	spin_lock(&client->queue_lock);
	list_add_tail(&state->client_node, &client->queue);
	if (list_is_singular(&client->queue))
		queue_work(state->sched->wq, &state->advance);
	spin_unlock(&client->queue_lock);
}

void tinycv_sched_kill(struct tinycv_client *client, const struct pid *process)
{
	struct tinycv_job *job;

	spin_lock(&client->queue_lock);
	list_for_each_entry(job, &client->queue, accel.client_node) {
		if (!process || job->accel.process == process)
			WRITE_ONCE(job->accel.killed, true);
	}
	spin_unlock(&client->queue_lock);
}

/* Returns the next job of the same file, or NULL. */
static struct tinycv_job *tinycv_sched_dequeue(struct tinycv_job *job)
{
	struct tinycv_client *client = job->client;
	struct tinycv_job *next;

	spin_lock(&client->queue_lock);
	list_del(&job->accel.client_node);
	next = list_first_entry_or_null(&client->queue, struct tinycv_job,
					accel.client_node);
	spin_unlock(&client->queue_lock);
	return next;
}

static void tinycv_sched_end_turn(struct tinycv_sched *sched,
				  const struct tinycv_user *user)
{
	struct tinycv_job *job, *next;
	LIST_HEAD(own);

	list_for_each_entry_safe(job, next, &sched->ready, accel.ready_node) {
		if (job->client->user == user)
			list_move_tail(&job->accel.ready_node, &own);
	}
	list_splice_tail(&own, &sched->ready);
}

/* Unpins the buffers of @job that come before @use. */
static void tinycv_sched_unpin(struct tinycv_job *job, struct tinycv_use *use)
{
	while (use-- > job->uses)
		tinycv_dma_unpin(use->bo);
}

int tinycv_sched_pin(struct tinycv_job *job, struct drm_tinycv_refusal *why)
{
	struct tinycv_use *use;

	tinycv_for_each_use(use, job) {
		int err = tinycv_dma_pin(use->bo);

		if (err) {
			tinycv_sched_unpin(job, use);
			return tinycv_use_unmappable(use, err, why);
		}
	}
	return 0;
}

/* An accel job keeps a place in its user's queue, and the device awake. */
static int tinycv_sched_reserve(struct tinycv_client *client, bool nonblock)
{
	int err = tinycv_user_begin_job(client->user, nonblock);

	if (err)
		return err;

	/* Should this fail, the engine stays asleep, and fails the job. */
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
	struct tinycv_sched *sched = job->accel.sched;
	struct tinycv_job *next;

	/* Whoever sees the fence signalled must find all of this free. */
	tinycv_sched_unpin(job, job->uses + job->num_uses);
	tinycv_sched_unreserve(job->client);
	tinycv_job_ended(job, status);

	tinycv_sched_end_turn(sched, job->client->user);
	next = tinycv_sched_dequeue(job);
	if (next)
		tinycv_sched_advance(&next->accel);
	if (!list_empty(&sched->ready))
		tinycv_sched_kick(sched);
	queue_work(cleanup_wq, &job->accel.cleanup);
}

void tinycv_sched_yield(struct tinycv_job *job)
{
	tinycv_sched_end_turn(job->accel.sched, job->client->user);
	tinycv_sched_advance(&job->accel);
}

struct tinycv_job *tinycv_sched_next(struct tinycv_sched *sched)
{
	struct tinycv_job *job;

	job = list_first_entry_or_null(&sched->ready, struct tinycv_job,
				       accel.ready_node);
	if (job)
		list_del(&job->accel.ready_node);
	return job;
}

int tinycv_sched_status(const struct tinycv_job *job)
{
	bool killed = READ_ONCE(job->accel.killed);

	if (job->accel.started)
		return killed ? -EOWNERDEAD : 0;
	return killed ? -ECANCELED : tinycv_sync_wait_status(job);
}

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

/* Keeps only the latest fence of each context. */
static int tinycv_sched_add_dep(struct tinycv_job *job, struct dma_fence *fence)
{
	struct tinycv_accel_state *state = &job->accel;
	struct dma_fence **deps = state->deps;

	/* The jobs of one file run in order anyway. */
	if (fence->context == job->client->context ||
	    dma_fence_is_signaled(fence))
		return 0;

	for (u32 i = 0; i < state->num_deps; i++) {
		if (deps[i]->context != fence->context)
			continue;
		if (dma_fence_is_later(fence, deps[i])) {
			dma_fence_put(deps[i]);
			deps[i] = dma_fence_get(fence);
		}
		return 0;
	}

	deps = krealloc_array(deps, state->num_deps + 1, sizeof(*deps),
			      GFP_KERNEL_ACCOUNT | __GFP_NOWARN);
	if (!deps)
		return -ENOMEM;
	deps[state->num_deps++] = dma_fence_get(fence);
	state->deps = deps;
	return 0;
}

static int tinycv_sched_add_resv(struct tinycv_job *job, struct dma_resv *resv)
{
	bool write = tinycv_job_writes(job, resv);
	struct dma_resv_iter cursor;
	struct dma_fence *fence;

	dma_resv_for_each_fence(&cursor, resv, dma_resv_usage_rw(write),
				fence) {
		int err = tinycv_sched_add_dep(job, fence);

		if (err)
			return err;
	}
	return dma_resv_reserve_fences(resv, 1);
}

static int tinycv_sched_add_dependencies(struct tinycv_job *job,
					 struct tinycv_resvs *resvs)
{
	int err = 0;

	for (u32 i = 0; i < job->num_waits && !err; i++)
		err = tinycv_sched_add_dep(job, job->waits[i].fence);
	for (u32 i = 0; i < resvs->count && !err; i++)
		err = tinycv_sched_add_resv(job, resvs->objs[i]->resv);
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
			      struct drm_tinycv_submit *args,
			      struct dma_fence **fence)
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

	*fence = dma_fence_get(job->fence);
	tinycv_sched_commit(job, &resvs, out, args);
	return 0;
}

int tinycv_sched_submit(struct tinycv_sched *sched, struct tinycv_job *job,
			struct tinycv_outputs *out,
			struct drm_tinycv_submit *args,
			struct dma_fence **fence)
{
	struct tinycv_client *client = job->client;
	int err;

	err = tinycv_sched_reserve(client,
				   args->flags & DRM_TINYCV_SUBMIT_NONBLOCK);
	if (err)
		goto err_unpin;

	job->accel.sched = sched;
	err = tinycv_sched_queue(job, out, args, fence);
	if (err)
		goto err_unreserve;
	return 0;

err_unreserve:
	tinycv_sched_unreserve(client);
err_unpin:
	tinycv_sched_unpin(job, job->uses + job->num_uses);
	return err;
}

/* Every job keeps the DRM device alive, so there is none left by now. */
static void tinycv_sched_fini(struct drm_device *drm, void *wq)
{
	destroy_workqueue(wq);
}

int tinycv_sched_init(struct tinycv_sched *sched, struct drm_device *drm,
		      work_func_t run)
{
	sched->wq = alloc_ordered_workqueue("tinycv", WQ_MEM_RECLAIM);
	if (!sched->wq)
		return -ENOMEM;

	INIT_WORK(&sched->run, run);
	INIT_LIST_HEAD(&sched->ready);
	return drmm_add_action_or_reset(drm, tinycv_sched_fini, sched->wq);
}

int tinycv_sched_module_init(void)
{
	cleanup_wq = alloc_workqueue("tinycv-cleanup", WQ_UNBOUND, 0);
	return cleanup_wq ? 0 : -ENOMEM;
}

void tinycv_sched_module_exit(void)
{
	destroy_workqueue(cleanup_wq);
}

// SPDX-License-Identifier: GPL-2.0-only
#include <drm/drm_syncobj.h>
#include <linux/dma-fence-array.h>
#include <linux/dma-fence-chain.h>
#include <linux/fcntl.h>
#include <linux/file.h>
#include <linux/module.h>
#include <linux/rcupdate.h>
#include <linux/sched.h>
#include <linux/slab.h>
#include <linux/sync_file.h>

#include "tinycv_device.h"
#include "tinycv_job.h"
#include "tinycv_sync.h"

/*
 * A fence has no owner field, so its release has to drop the reference to the
 * module itself, and is still in the module's code for a moment afterwards.
 * Unloading therefore waits until no task can be there. On a kernel that
 * preempts, only Tasks RCU can tell; without it the module is never unloaded.
 */
#define CAN_UNLOAD \
	(!IS_ENABLED(CONFIG_PREEMPTION) || IS_ENABLED(CONFIG_TASKS_RCU))

struct tinycv_fence {
	/* First, for dma_fence_free(). */
	struct dma_fence base;
	/* The lock of @base. */
	spinlock_t lock;
};

static const char *tinycv_fence_name(struct dma_fence *fence)
{
	return "tinycv";
}

static void tinycv_fence_release(struct dma_fence *fence)
{
	dma_fence_free(fence);
	module_put(THIS_MODULE);
}

static const struct dma_fence_ops tinycv_fence_ops = {
	.get_driver_name = tinycv_fence_name,
	.get_timeline_name = tinycv_fence_name,
	.release = tinycv_fence_release,
};

struct dma_fence *tinycv_fence_create(u64 context, u64 seqno)
{
	struct tinycv_fence *fence;

	fence = kzalloc(sizeof(*fence), GFP_KERNEL_ACCOUNT);
	if (!fence)
		return NULL;

	__module_get(THIS_MODULE);
	spin_lock_init(&fence->lock);
	dma_fence_init(&fence->base, &tinycv_fence_ops, &fence->lock, context,
		       seqno);
	return &fence->base;
}

void tinycv_fence_module_init(void)
{
	if (!CAN_UNLOAD)
		__module_get(THIS_MODULE);
}

void tinycv_fence_module_exit(void)
{
	synchronize_rcu_tasks();
}

static int tinycv_sync_copy(const struct drm_tinycv_array *array, u32 index,
			    struct drm_tinycv_sync *sync,
			    struct drm_tinycv_refusal *why)
{
	int err = tinycv_array_get(array, index, sync, sizeof(*sync), why);

	return err ?: tcv_check_flags(why, "flags", sync->flags, 0);
}

static int tinycv_sync_not_found(const struct drm_tinycv_sync *sync,
				 struct drm_tinycv_refusal *why)
{
	return tcv_refuse(why, DRM_TINYCV_REASON_NOT_FOUND, "handle",
			  sync->handle, 0);
}

/* Names the array in a refusal. A bad address is not one. */
static int tinycv_sync_fail(struct drm_tinycv_refusal *why, const char *name,
			    int err)
{
	return why->reason ? tcv_refuse_within(why, name, err) : err;
}

static int tinycv_sync_get_wait(struct tinycv_job *job, struct drm_file *file,
				const struct drm_tinycv_array *waits,
				struct drm_tinycv_refusal *why)
{
	struct tinycv_wait *wait = &job->waits[job->num_waits];
	struct drm_tinycv_sync sync;
	int err;

	err = tinycv_sync_copy(waits, job->num_waits, &sync, why);
	if (err)
		return err;
	if (drm_syncobj_find_fence(file, sync.handle, sync.point, 0,
				   &wait->fence))
		return tinycv_sync_not_found(&sync, why);

	wait->binary = !sync.point;
	job->num_waits++;
	return 0;
}

int tinycv_sync_get_waits(struct tinycv_job *job, struct drm_file *file,
			  const struct drm_tinycv_array *waits,
			  struct drm_tinycv_refusal *why)
{
	int err = tinycv_array_check(waits, "submit.waits", TINYCV_MAX_SYNCS,
				     DRM_TINYCV_SYNC_MIN_STRIDE, why);

	if (err || !waits->count)
		return err;

	job->waits =
		kcalloc(waits->count, sizeof(*job->waits), GFP_KERNEL_ACCOUNT);
	if (!job->waits)
		return -ENOMEM;

	while (!err && job->num_waits < waits->count)
		err = tinycv_sync_get_wait(job, file, waits, why);
	return tinycv_sync_fail(why, "waits", err);
}

int tinycv_sync_wait_status(const struct tinycv_job *job)
{
	for (u32 i = 0; i < job->num_waits; i++) {
		struct dma_fence *whole = job->waits[i].fence, *part;
		unsigned int index;

		if (!job->waits[i].binary)
			continue;
		/* A merged fence can lose the errors of its parts. */
		dma_fence_array_for_each(part, index, whole) {
			if (dma_fence_get_status(part) < 0)
				return -ECANCELED;
		}
	}
	return 0;
}

static int tinycv_outputs_add_signal(struct tinycv_outputs *out,
				     struct drm_file *file,
				     const struct drm_tinycv_array *signals,
				     struct drm_tinycv_refusal *why)
{
	struct tinycv_signal *signal = &out->signals[out->num_signals];
	struct drm_tinycv_sync sync;
	int err;

	err = tinycv_sync_copy(signals, out->num_signals, &sync, why);
	if (err)
		return err;

	signal->syncobj = drm_syncobj_find(file, sync.handle);
	if (!signal->syncobj)
		return tinycv_sync_not_found(&sync, why);
	out->num_signals++;
	if (!sync.point)
		return 0;

	signal->point = sync.point;
	/* As dma_fence_chain_alloc(), but charged: the link outlives the job. */
	signal->chain = kmalloc(sizeof(*signal->chain), GFP_KERNEL_ACCOUNT);
	return signal->chain ? 0 : -ENOMEM;
}

int tinycv_outputs_init(struct tinycv_outputs *out, struct drm_file *file,
			const struct drm_tinycv_array *signals,
			struct drm_tinycv_refusal *why)
{
	int err = tinycv_array_check(signals, "submit.signals",
				     TINYCV_MAX_SYNCS,
				     DRM_TINYCV_SYNC_MIN_STRIDE, why);

	if (err || !signals->count)
		return err;

	out->signals = kcalloc(signals->count, sizeof(*out->signals),
			       GFP_KERNEL_ACCOUNT);
	if (!out->signals)
		return -ENOMEM;

	while (!err && out->num_signals < signals->count)
		err = tinycv_outputs_add_signal(out, file, signals, why);
	return tinycv_sync_fail(why, "signals", err);
}

int tinycv_outputs_add_file(struct tinycv_outputs *out, struct dma_fence *fence)
{
	out->fd = get_unused_fd_flags(O_CLOEXEC);
	if (out->fd < 0)
		return out->fd;

	out->sync_file = sync_file_create(fence);
	if (!out->sync_file) {
		put_unused_fd(out->fd);
		return -ENOMEM;
	}
	return 0;
}

int tinycv_outputs_publish(struct tinycv_outputs *out, struct dma_fence *fence)
{
	for (u32 i = 0; i < out->num_signals; i++) {
		struct tinycv_signal *signal = &out->signals[i];

		if (signal->chain)
			drm_syncobj_add_point(signal->syncobj, signal->chain,
					      fence, signal->point);
		else
			drm_syncobj_replace_fence(signal->syncobj, fence);
		signal->chain = NULL;
		/* Adding a point walks all that are pending on its timeline. */
		cond_resched();
	}

	if (!out->sync_file)
		return -1;
	fd_install(out->fd, out->sync_file->file);
	out->sync_file = NULL;
	return out->fd;
}

size_t tinycv_outputs_bytes(const struct tinycv_outputs *out)
{
	return out->num_signals *
	       (sizeof(*out->signals) + sizeof(*out->signals->chain));
}

void tinycv_outputs_drop_file(struct tinycv_outputs *out)
{
	if (!out->sync_file)
		return;
	fput(out->sync_file->file);
	put_unused_fd(out->fd);
	out->sync_file = NULL;
}

void tinycv_outputs_fini(struct tinycv_outputs *out)
{
	tinycv_outputs_drop_file(out);
	for (u32 i = 0; i < out->num_signals; i++) {
		dma_fence_chain_free(out->signals[i].chain);
		drm_syncobj_put(out->signals[i].syncobj);
	}
	kfree(out->signals);
}

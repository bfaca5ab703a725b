// SPDX-License-Identifier: GPL-2.0-only
#include <linux/module.h>
#include <linux/rcupdate.h>
#include <linux/slab.h>

#include "tinycv_fence.h"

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

void tinycv_fence_signal(struct dma_fence *fence, int status)
{
	if (status)
		dma_fence_set_error(fence, status);
	dma_fence_signal(fence);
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

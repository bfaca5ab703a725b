/* SPDX-License-Identifier: GPL-2.0-only */
/* Explicit synchronisation: the fences that go into and out of a job. */
#ifndef TINYCV_SYNC_H
#define TINYCV_SYNC_H

#include <drm/tinycv_accel.h>
#include <linux/types.h>

struct dma_fence;
struct drm_file;
struct tinycv_job;

/*
 * A syncobj that will receive a job's fence.
 * @syncobj: With a reference.
 * @chain: The link for @point, or NULL for a binary syncobj.
 */
struct tinycv_signal {
	struct drm_syncobj *syncobj;
	struct dma_fence_chain *chain;
	u64 point;
};

/*
 * Where a job's fence goes.
 * @sync_file: Not yet installed; or NULL.
 * @fd: Reserved for @sync_file.
 *
 * All of it is allocated beforehand, so that publishing cannot fail.
 */
struct tinycv_outputs {
	u32 num_signals;
	struct tinycv_signal *signals;
	struct sync_file *sync_file;
	int fd;
};

/*
 * The only kind of fence that leaves the driver. It refers to no device or
 * file, so it can outlive both, and it keeps the module loaded. Returns NULL
 * without memory.
 */
struct dma_fence *tinycv_fence_create(u64 context, u64 seqno);

/* Between them, these keep the module's code until no fence can run it. */
void tinycv_fence_module_init(void);
void tinycv_fence_module_exit(void);

int tinycv_sync_get_waits(struct tinycv_job *job, struct drm_file *file,
			  const struct drm_tinycv_array *waits,
			  struct drm_tinycv_refusal *why);

/* Once all the waits have signalled: 0, or -ECANCELED if one failed. */
int tinycv_sync_wait_status(const struct tinycv_job *job);

/* @out starts as zeros, and needs tinycv_outputs_fini() even on failure. */
int tinycv_outputs_init(struct tinycv_outputs *out, struct drm_file *file,
			const struct drm_tinycv_array *signals,
			struct drm_tinycv_refusal *why);
int tinycv_outputs_add_file(struct tinycv_outputs *out,
			    struct dma_fence *fence);
/* A reserved descriptor must not outlast the system call that reserved it. */
void tinycv_outputs_drop_file(struct tinycv_outputs *out);
/* Returns the descriptor of the sync_file, or -1. */
int tinycv_outputs_publish(struct tinycv_outputs *out, struct dma_fence *fence);
/* The most memory that its syncobjs make @out hold. */
size_t tinycv_outputs_bytes(const struct tinycv_outputs *out);
void tinycv_outputs_fini(struct tinycv_outputs *out);

#endif /* TINYCV_SYNC_H */

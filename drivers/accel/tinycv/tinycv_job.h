/* SPDX-License-Identifier: GPL-2.0-only */
/* A submit, copied into the kernel and checked. */
#ifndef TINYCV_JOB_H
#define TINYCV_JOB_H

#include <linux/dma-fence.h>
#include <linux/workqueue.h>

#include "core.h"
#include "lower/lower.h"
#include "tinycv_compat.h"

struct drm_file;

/*
 * One operation of a job.
 * @task: For lib/core. The job owns its table.
 * @positions: The second source of a remap, or NULL.
 */
struct tinycv_op {
	struct tcv_task task;
	struct tinycv_bo *src[DRM_TINYCV_MAX_PLANES];
	struct tinycv_bo *dst[DRM_TINYCV_MAX_PLANES];
	struct tinycv_bo *positions;
};

/**
 * struct tinycv_use - One of the distinct buffers of a job
 * @bo: The buffer, with a reference.
 * @write: Some operation writes it.
 * @op: The operation of its first use. Refusals name that use.
 * @plane: The name of the plane of its first use.
 * @start: The first byte of any of its planes.
 * @end: One past the last byte of any of its planes.
 */
struct tinycv_use {
	struct tinycv_bo *bo;
	bool write;
	u32 op;
	const char *plane;
	u64 start;
	u64 end;
};

/**
 * struct tinycv_wait - An explicit dependency
 * @fence: What to wait for, with a reference.
 * @binary: It came from a binary syncobj, so its error counts.
 */
struct tinycv_wait {
	struct dma_fence *fence;
	bool binary;
};

/*
 * A job's state in the accel engine's queue.
 * @client_node: In &tinycv_client.queue.
 * @ready_node: In &tinycv_sched.ready, once it waits only for its turn.
 * @deps: Fences that it has yet to see signalled, each with a reference.
 * @callback: On the last of @deps.
 * @advance: Rechecks @deps after one has signalled.
 * @cleanup: Frees the job.
 * @process: Who submitted it, with a reference.
 * @killed: That process died of a signal, so the job is not wanted.
 * @started: It has had a turn, so its buffers are synced for the device.
 * @begun: Its operations that have gone to the device, in whole or in part.
 * @partial: The last of those has more commands to come.
 * @place: Where that one goes on, between two turns.
 */
struct tinycv_accel_state {
	struct tinycv_sched *sched;
	struct list_head client_node;
	struct list_head ready_node;
	u32 num_deps;
	struct dma_fence **deps;
	struct dma_fence_cb callback;
	struct work_struct advance;
	struct work_struct cleanup;
	struct pid *process;
	bool killed;
	bool started;
	u32 begun;
	bool partial;
	struct tinycv_place place;
};

/*
 * The cpu engine's progress with a job.
 * @kernels: The row kernels that it began with.
 * @scratch: Its scratch memory, from its start to its end. Else NULL.
 * @cursor: That operation's cursor, or NULL until it is planned.
 */
struct tinycv_cpu_state {
	const struct tcv_kernels *kernels;
	void *scratch;
	u32 op;
	struct tcv_cursor *cursor;
};

/*
 * Operations that run in order, under one fence.
 * @client: Who submitted it, with a reference.
 * @id: Its number within the client, for tracing.
 * @status: Its result, once it has ended.
 * @started_ns: When it started or resumed; 0 while it does not run.
 * @fence: Signals with @status. A cpu job has one only if somebody wants it.
 */
struct tinycv_job {
	struct tinycv_client *client;
	u64 id;
	struct tcv_cost cost;
	bool on_accel;
	int status;
	u64 started_ns;
	struct dma_fence *fence;
	u32 num_waits;
	struct tinycv_wait *waits;
	u32 num_uses;
	struct tinycv_use *uses;

	struct tinycv_accel_state accel;
	struct tinycv_cpu_state cpu;

	u32 num_ops;
	struct tinycv_op ops[] __counted_by(num_ops);
};

#define tinycv_for_each_use(use, job) \
	for (use = (job)->uses; use < (job)->uses + (job)->num_uses; use++)

/*
 * The elements of an array in user memory can grow from release to release.
 * @min_stride is the size that they had when they were introduced.
 */
int tinycv_array_check(const struct drm_tinycv_array *array, const char *name,
		       u32 max_count, u32 min_stride,
		       struct drm_tinycv_refusal *why);

/*
 * Copies one element, extended with zeros to @size, and makes it the one that
 * a refusal is about.
 */
int tinycv_array_get(const struct drm_tinycv_array *array, u32 index, void *to,
		     size_t size, struct drm_tinycv_refusal *why);

struct tinycv_job *tinycv_job_create(struct drm_file *file,
				     const struct drm_tinycv_array *ops,
				     struct drm_tinycv_refusal *why);
void tinycv_job_free(struct tinycv_job *job);
/* The memory that a job holds on the cpu engine, apart from its buffers. */
size_t tinycv_job_bytes(const struct tinycv_job *job);

/* Refuses the plane in which a buffer first appears. */
int tinycv_use_refuse(const struct tinycv_use *use,
		      enum drm_tinycv_reason reason,
		      struct drm_tinycv_refusal *why);
/* What a submit fails with when mapping a buffer gave @err. */
int tinycv_use_unmappable(const struct tinycv_use *use, int err,
			  struct drm_tinycv_refusal *why);

/* The steps in a job's life, for tracing, fdinfo and the counters. */
void tinycv_job_submitted(struct tinycv_job *job, bool on_accel);
void tinycv_job_started(struct tinycv_job *job);
void tinycv_job_paused(struct tinycv_job *job);
void tinycv_job_resumed(struct tinycv_job *job);
/* Also signals the job's fence. */
void tinycv_job_ended(struct tinycv_job *job, int status);

#endif /* TINYCV_JOB_H */

/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef TINYCV_CLIENT_H
#define TINYCV_CLIENT_H

#include <linux/kref.h>
#include <linux/mutex.h>
#include <linux/spinlock.h>

struct drm_device;
struct drm_file;
struct drm_printer;

/* How many cpu jobs a file keeps the plans of. */
#define TINYCV_KEPT_JOBS 8

/**
 * struct tinycv_client - An open file, and the jobs that outlive it
 * @ref: Held by the file and by each job.
 * @tdev: The node, with a reference.
 * @user: Who opened it, with a reference.
 * @id: The drm-client-id.
 * @killed: Its process died of a signal, so its queued jobs are not wanted.
 * @last_job: The id of its latest job.
 * @accel_ns: Time that its jobs had the accelerator.
 * @cpu_ns: Time that its jobs spent in the cpu engine.
 * @submit_lock: Keeps fences in the order of the queue. Protects @seqno.
 * @context: The fence context of its accel jobs.
 * @seqno: The latest fence in @context.
 * @queue_lock: Protects @queue.
 * @queue: Its unfinished accel jobs. Only the first can run.
 * @park_lock: Protects @parked.
 * @parked: Its submits that a signal has interrupted, the latest first.
 * @plans_lock: Protects the next three.
 * @plans: The plans that it keeps and no job has, the latest first.
 * @seen: Digests of its latest cpu jobs that found no plans.
 * @next_seen: Which of those to replace.
 * @plan_bytes: The memory of all its plans.
 * @plans_reused: Its jobs that found their plans.
 */
struct tinycv_client {
	struct kref ref;
	struct tinycv_device *tdev;
	struct tinycv_user *user;
	u64 id;
	bool killed;
	atomic64_t last_job;
	atomic64_t accel_ns;
	atomic64_t cpu_ns;

	struct mutex submit_lock; /* seqno, and the order of queue */
	u64 context;
	u64 seqno;
	spinlock_t queue_lock; /* queue */
	struct list_head queue;

	spinlock_t park_lock; /* parked */
	struct list_head parked;

	struct mutex plans_lock; /* plans, seen, next_seen */
	struct list_head plans;
	u32 seen[TINYCV_KEPT_JOBS];
	u32 next_seen;
	atomic_long_t plan_bytes;
	atomic64_t plans_reused;
};

int tinycv_client_open(struct drm_device *drm, struct drm_file *file);
void tinycv_client_close(struct tinycv_client *client);
void tinycv_client_show_fdinfo(struct drm_printer *p, struct drm_file *file);

struct tinycv_client *tinycv_client_get(struct tinycv_client *client);
/* May destroy the engine's workqueue, so never call it from there. */
void tinycv_client_put(struct tinycv_client *client);

#endif /* TINYCV_CLIENT_H */

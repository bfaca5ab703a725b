/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef TINYCV_CLIENT_H
#define TINYCV_CLIENT_H

#include <linux/kref.h>
#include <linux/mutex.h>
#include <linux/spinlock.h>

struct drm_device;
struct drm_file;
struct drm_printer;

/*
 * An open file, and the jobs that outlive it.
 * @ref: Held by the file and by each job.
 * @tdev: The node, with a reference.
 * @user: Who opened it, with a reference.
 * @last_job: The id of its latest job.
 * @accel_ns: Time that its jobs spent on the accelerator.
 * @cpu_ns: Time that its jobs spent in the cpu engine.
 * @submit_lock: Keeps fences in the order of the queue. Protects @seqno.
 * @context: The fence context of its accel jobs.
 * @seqno: The latest fence in @context.
 * @queue_lock: Protects @queue.
 * @queue: Its unfinished accel jobs. Only the first can run.
 * @park_lock: Protects @parked.
 * @parked: Its submits that a signal has interrupted, the latest first.
 * @syncobj_lock: Protects the members below, and is held while DRM makes a handle.
 * @handles: The syncobj handles that its user is charged for: 1 up to this.
 * @points: The pending points that its user is charged for.
 */
struct tinycv_client {
	struct kref ref;
	struct tinycv_device *tdev;
	struct tinycv_user *user;
	u64 id;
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

	struct mutex syncobj_lock; /* the members below */
	u32 handles;
	struct list_head points;
};

int tinycv_client_open(struct drm_device *drm, struct drm_file *file);
void tinycv_client_show_fdinfo(struct drm_printer *p, struct drm_file *file);

struct tinycv_client *tinycv_client_get(struct tinycv_client *client);
/* May destroy the engine's workqueue, so never call it from there. */
void tinycv_client_put(struct tinycv_client *client);

#endif /* TINYCV_CLIENT_H */

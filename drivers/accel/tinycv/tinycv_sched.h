/* SPDX-License-Identifier: GPL-2.0-only */
/* The accel engine's queue: dependencies, and whose turn it is. */
#ifndef TINYCV_SCHED_H
#define TINYCV_SCHED_H

#include <drm/tinycv_accel.h>
#include <linux/workqueue.h>

struct dma_fence;
struct drm_device;
struct pid;
struct tinycv_client;
struct tinycv_job;
struct tinycv_outputs;

/**
 * struct tinycv_sched - The jobs that wait for one accelerator
 * @wq: Ordered. Only its work touches @ready, which therefore needs no lock.
 * @run: The engine's work, queued whenever there may be a job to start.
 * @ready: Jobs that wait only for their turn, in the order of their turns.
 */
struct tinycv_sched {
	struct workqueue_struct *wq;
	struct work_struct run;
	struct list_head ready;
};

int tinycv_sched_module_init(void);
void tinycv_sched_module_exit(void);

/* @sched lasts as long as @drm, so past unbind. */
int tinycv_sched_init(struct tinycv_sched *sched, struct drm_device *drm,
		      work_func_t run);

static inline void tinycv_sched_kick(struct tinycv_sched *sched)
{
	queue_work(sched->wq, &sched->run);
}

/* Maps the buffers of @job. On success, tinycv_sched_submit() has to follow. */
int tinycv_sched_pin(struct tinycv_job *job, struct drm_tinycv_refusal *why);

/*
 * Queues @job and publishes its fence. On success the queue owns the job, and
 * the caller a reference in @fence.
 */
int tinycv_sched_submit(struct tinycv_sched *sched, struct tinycv_job *job,
			struct tinycv_outputs *out,
			struct drm_tinycv_submit *args,
			struct dma_fence **fence);

/* Stops the jobs that @process has in a file, or with NULL all. Never waits. */
void tinycv_sched_kill(struct tinycv_client *client, const struct pid *process);

/* The rest are for work on &tinycv_sched.wq. */

/* Takes the job whose turn it is, or returns NULL. */
struct tinycv_job *tinycv_sched_next(struct tinycv_sched *sched);
/* 0 if a job is still wanted, or else the status to end it with. */
int tinycv_sched_status(const struct tinycv_job *job);
/* Gives back a job that was taken, and needs another turn. */
void tinycv_sched_yield(struct tinycv_job *job);
/* Ends a job that was taken, signals its fence, and has it freed. */
void tinycv_sched_complete(struct tinycv_job *job, int status);

#endif /* TINYCV_SCHED_H */

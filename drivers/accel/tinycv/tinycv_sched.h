/* SPDX-License-Identifier: GPL-2.0-only */
/* The accel engine's queue: dependencies, and whose turn it is. */
#ifndef TINYCV_SCHED_H
#define TINYCV_SCHED_H

#include <drm/tinycv_accel.h>

struct tinycv_engine;
struct tinycv_job;
struct tinycv_outputs;

/* The scheduler lasts as long as the DRM device, so past unbind. */
int tinycv_sched_init(struct tinycv_engine *engine);

/* Queues @job and publishes its fence. On success the job is gone. */
int tinycv_sched_submit(struct tinycv_job *job, struct tinycv_outputs *out,
			struct drm_tinycv_submit *args);

/* Ends a job that the scheduler ran. For the engine's workqueue. */
void tinycv_sched_complete(struct tinycv_job *job, int status);

#endif /* TINYCV_SCHED_H */

/* SPDX-License-Identifier: GPL-2.0-only */
/* A submit from its arguments to its result: checks, and the choice of engine. */
#ifndef TINYCV_CALL_H
#define TINYCV_CALL_H

#include <drm/tinycv_accel.h>

#include "tinycv_sync.h"

struct drm_file;

/**
 * struct tinycv_call - What a submit holds until it returns
 * @job: Its job, unless the accel engine has taken that.
 * @fence: The job's fence, if the accel engine has taken it.
 * @out: Where the fence goes.
 */
struct tinycv_call {
	struct tinycv_job *job;
	struct dma_fence *fence;
	struct tinycv_outputs out;
};

/*
 * @call starts as zeros, and needs tinycv_call_fini() whatever the result.
 * -ERESTARTNOINTR means that a signal is pending and an engine has the job, so
 * the call must not start again. It can be resumed, with the same arguments.
 */
int tinycv_call_start(struct tinycv_call *call, struct drm_file *file,
		      struct drm_tinycv_submit *args);
int tinycv_call_resume(struct tinycv_call *call,
		       struct drm_tinycv_submit *args);

/* A half-done cpu job ends here. An accel job runs on. */
void tinycv_call_fini(struct tinycv_call *call);

#endif /* TINYCV_CALL_H */

/* SPDX-License-Identifier: GPL-2.0-only */
/* The cpu engine, which runs a job in the submitting thread. */
#ifndef TINYCV_CPU_H
#define TINYCV_CPU_H

#include <linux/init.h>

#include "core.h"

void __init tinycv_simd_module_init(void);

/* The SIMD row kernels, or NULL if this CPU cannot run any. */
const struct tcv_kernels *tinycv_simd_kernels(void);

/*
 * Runs one piece, of a plan that was made with @kernels. Preemption may be off
 * for that long. Returns true once the cursor is done.
 */
bool tinycv_run_piece(struct tcv_cursor *cursor,
		      const struct tcv_kernels *kernels);

struct tinycv_job;
struct tinycv_outputs;

/* The row kernels that the next job will use. */
const struct tcv_kernels *tinycv_cpu_kernels(void);

/*
 * Waits for earlier work, runs @job, and publishes its signalled fence.
 * -ERESTARTNOINTR means that a signal is pending and the job is half done.
 * It then has to be resumed, which can give the same again, or abandoned.
 */
int tinycv_cpu_submit(struct tinycv_job *job, struct tinycv_outputs *out,
		      struct drm_tinycv_submit *args);
int tinycv_cpu_resume(struct tinycv_job *job, struct tinycv_outputs *out,
		      struct drm_tinycv_submit *args);
/* Ends a half-done job as failed, and does nothing to any other. */
void tinycv_cpu_abandon(struct tinycv_job *job);

#endif /* TINYCV_CPU_H */

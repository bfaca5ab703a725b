// SPDX-License-Identifier: GPL-2.0-only
#include <linux/cache.h>
#include <linux/moduleparam.h>
#include <linux/sched/signal.h>
#include <linux/slab.h>
#include <linux/timekeeping.h>

#include "tinycv_bo.h"
#include "tinycv_client.h"
#include "tinycv_cpu.h"
#include "tinycv_device.h"
#include "tinycv_fpu.h"
#include "tinycv_job.h"
#include "tinycv_prime.h"
#include "tinycv_sync.h"

static struct tcv_kernels simd_kernels __ro_after_init;

void __init tinycv_simd_module_init(void)
{
	if (!tinycv_fpu_available())
		return;

	simd_kernels = tcv_scalar_kernels;
	tcv_kernels_override(&simd_kernels, TINYCV_SIMD_KERNELS);
	if (tinycv_further_kernels())
		tcv_kernels_override(&simd_kernels, tinycv_further_kernels());
}

const struct tcv_kernels *tinycv_simd_kernels(void)
{
	return simd_kernels.name ? &simd_kernels : NULL;
}

bool tinycv_run_piece(struct tcv_cursor *cursor,
		      const struct tcv_kernels *kernels)
{
	bool done;

	if (kernels == &tcv_scalar_kernels)
		return tcv_run(cursor, TCV_PIECE);

	tinycv_fpu_begin();
	done = tcv_run(cursor, TCV_PIECE);
	tinycv_fpu_end();
	return done;
}

/*
 * A job runs for this long before it yields to a non-fatal signal, so that a
 * fast timer cannot starve it and most jobs are never interrupted.
 */
#define SLICE_NS (20 * NSEC_PER_MSEC)

static bool simd = true;
module_param(simd, bool, 0644);
MODULE_PARM_DESC(simd, "Use AVX2 or NEON in the cpu engine (default on)");

const struct tcv_kernels *tinycv_cpu_kernels(void)
{
	const struct tcv_kernels *kernels = tinycv_simd_kernels();

	return kernels && READ_ONCE(simd) ? kernels : &tcv_scalar_kernels;
}

static void tinycv_cpu_bind(struct tcv_buffer *buffers, struct tinycv_bo **bos,
			    u32 count)
{
	for (u32 i = 0; i < count && bos[i]; i++)
		buffers[i].address = (uintptr_t)bos[i]->map.vaddr;
}

static int tinycv_cpu_map(struct tinycv_job *job,
			  struct drm_tinycv_refusal *why)
{
	struct tinycv_use *use;

	tinycv_for_each_use(use, job) {
		int err = PTR_ERR_OR_ZERO(tinycv_bo_vaddr(use->bo));

		if (err)
			return tinycv_use_unmappable(use, err, why);
	}

	for (u32 i = 0; i < job->num_ops; i++) {
		struct tinycv_op *op = &job->ops[i];

		tinycv_cpu_bind(op->task.src, op->src, ARRAY_SIZE(op->src));
		tinycv_cpu_bind(op->task.dst, op->dst, ARRAY_SIZE(op->dst));
		tinycv_cpu_bind(&op->task.positions, &op->positions, 1);
	}
	return 0;
}

static int tinycv_cpu_wait(struct tinycv_job *job,
			   struct drm_tinycv_refusal *why)
{
	struct tinycv_use *use;
	int err;

	for (u32 i = 0; i < job->num_waits; i++) {
		err = dma_fence_wait(job->waits[i].fence, true);
		if (err)
			return err;
	}

	tinycv_for_each_use(use, job) {
		err = tinycv_bo_wait(use->bo, use->write, MAX_SCHEDULE_TIMEOUT);
		if (err == -ENOTRECOVERABLE)
			return tinycv_use_refuse(use,
						 DRM_TINYCV_REASON_QUARANTINED,
						 why);
		if (err)
			return err;
	}
	return 0;
}

static int tinycv_cpu_compute(struct tinycv_job *job)
{
	struct tinycv_cpu_state *cpu = &job->cpu;

	while (cpu->op < job->num_ops) {
		cond_resched();
		if (fatal_signal_pending(current))
			return -EINTR;
		if (signal_pending(current) &&
		    ktime_get_ns() - job->started_ns > SLICE_NS)
			return -ERESTARTNOINTR;

		if (!cpu->cursor)
			cpu->cursor = tcv_begin(&job->ops[cpu->op].task,
						cpu->kernels, cpu->scratch);
		if (tinycv_run_piece(cpu->cursor, cpu->kernels)) {
			cpu->cursor = NULL;
			cpu->op++;
		}
	}
	return 0;
}

/* Ends CPU access to the buffers before @use, and frees the scratch memory. */
static int tinycv_cpu_release(struct tinycv_job *job, struct tinycv_use *use)
{
	int err = 0;

	while (use-- > job->uses) {
		/* Never an error that restarts the call: the job has run. */
		if (tinycv_prime_end_cpu(use->bo, use->write))
			err = -EIO;
	}
	kvfree(job->cpu.scratch);
	job->cpu.scratch = NULL;
	return err;
}

static int tinycv_cpu_acquire(struct tinycv_job *job)
{
	struct tinycv_use *use;

	job->cpu.kernels = tinycv_cpu_kernels();
	job->cpu.scratch =
		kvmalloc(job->cost.scratch, GFP_KERNEL_ACCOUNT | __GFP_NOWARN);
	if (!job->cpu.scratch)
		return -ENOMEM;

	tinycv_for_each_use(use, job) {
		int err = tinycv_prime_begin_cpu(use->bo, use->write);

		if (err) {
			tinycv_cpu_release(job, use);
			return err;
		}
	}
	return 0;
}

static int tinycv_cpu_end(struct tinycv_job *job, int status)
{
	int err = tinycv_cpu_release(job, job->uses + job->num_uses);

	if (!status && !err && job->cpu.kernels != &tcv_scalar_kernels)
		atomic64_inc(&job->client->tdev->counters.simd_jobs);
	tinycv_job_ended(job, status ?: err);
	return job->status;
}

static int tinycv_cpu_run(struct tinycv_job *job, struct tinycv_outputs *out,
			  struct drm_tinycv_submit *args)
{
	int err = tinycv_cpu_compute(job);

	if (err == -ERESTARTNOINTR) {
		tinycv_job_paused(job);
		return err;
	}

	err = tinycv_cpu_end(job, err);
	if (!err)
		args->fence_fd = tinycv_outputs_publish(out, job->fence);
	return err;
}

static int tinycv_cpu_add_fence(struct tinycv_job *job,
				struct tinycv_outputs *out, bool file)
{
	if (!file && !out->num_signals)
		return 0;

	job->fence = tinycv_fence_create(dma_fence_context_alloc(1), 1);
	if (!job->fence)
		return -ENOMEM;
	return file ? tinycv_outputs_add_file(out, job->fence) : 0;
}

int tinycv_cpu_submit(struct tinycv_job *job, struct tinycv_outputs *out,
		      struct drm_tinycv_submit *args)
{
	u32 file_flags = DRM_TINYCV_SUBMIT_FENCE;
	int status, err;

	if (args->flags & DRM_TINYCV_SUBMIT_NONBLOCK)
		return -EWOULDBLOCK;

	err = tinycv_cpu_map(job, &args->refusal);
	if (err)
		return err;

	tinycv_job_submitted(job, false);
	err = tinycv_cpu_wait(job, &args->refusal);
	if (err)
		return err;

	status = tinycv_sync_wait_status(job);
	if (status)
		file_flags |= DRM_TINYCV_SUBMIT_FENCE_IF_NEEDED;
	err = tinycv_cpu_add_fence(job, out, args->flags & file_flags);
	if (err)
		return err;

	if (status) {
		tinycv_job_ended(job, status);
		args->fence_fd = tinycv_outputs_publish(out, job->fence);
		return 0;
	}

	err = tinycv_cpu_acquire(job);
	if (err)
		return err;

	tinycv_job_started(job);
	return tinycv_cpu_run(job, out, args);
}

int tinycv_cpu_resume(struct tinycv_job *job, struct tinycv_outputs *out,
		      struct drm_tinycv_submit *args)
{
	if ((args->flags & DRM_TINYCV_SUBMIT_FENCE) && !out->sync_file) {
		int err = tinycv_outputs_add_file(out, job->fence);

		if (err)
			return tinycv_cpu_end(job, err);
	}

	tinycv_job_resumed(job);
	return tinycv_cpu_run(job, out, args);
}

void tinycv_cpu_abandon(struct tinycv_job *job)
{
	if (job->cpu.scratch)
		tinycv_cpu_end(job, -EINTR);
}

// SPDX-License-Identifier: GPL-2.0-only
#include <drm/drm_managed.h>
#include <linux/dma-mapping.h>
#include <linux/interrupt.h>
#include <linux/moduleparam.h>
#include <linux/slab.h>

#include "tinycv_bo.h"
#include "tinycv_device.h"
#include "tinycv_dma.h"
#include "tinycv_engine.h"
#include "tinycv_job.h"

/*
 * The slowest that a device may be, in predicted cycles. Even a simulated one is
 * faster, so this only ends a turn that reports progress for ever.
 */
#define MIN_CYCLES_PER_MS 64

/* Refill one half of the ring while the device runs the other. */
#define NOTIFY_EVERY (TINYCV_RING_SIZE / 2)

#define MIN_DMA_BITS 32
#define MAX_DMA_BITS 64

static unsigned int timeout_ms = 2000;
module_param(timeout_ms, uint, 0644);
MODULE_PARM_DESC(timeout_ms,
		 "Milliseconds without progress before a reset (default 2000)");

static unsigned int tinycv_timeout_ms(void)
{
	return max(READ_ONCE(timeout_ms), 1U);
}

static void tinycv_engine_arm_watchdog(struct tinycv_engine *engine)
{
	mod_delayed_work(engine->sched.wq, &engine->watchdog,
			 msecs_to_jiffies(tinycv_timeout_ms()));
}

static int tinycv_engine_sync_span(void *bo, u64 offset, u64 bytes)
{
	tinycv_dma_sync_for_cpu(bo, offset, bytes);
	return 0;
}

/* Only the bytes written, since a bounce buffer may be stale around them. */
static void tinycv_engine_sync_results(const struct tinycv_op *op)
{
	for (u32 i = 0; i < DRM_TINYCV_MAX_PLANES && op->dst[i]; i++) {
		if (tinycv_dma_needs_sync(op->dst[i]))
			tcv_walk_written_spans(&op->task.op, i,
					       tinycv_engine_sync_span,
					       op->dst[i]);
	}
}

/* Syncs the results of the first @num_ops for the CPU, then for other devices. */
static void tinycv_engine_publish(struct tinycv_job *job, u32 num_ops)
{
	struct tinycv_use *use;

	for (u32 i = 0; i < num_ops; i++)
		tinycv_engine_sync_results(&job->ops[i]);

	tinycv_for_each_use(use, job) {
		if (use->write)
			tinycv_importers_publish(tinycv_bo_importers(use->bo),
						 use->start, use->end);
	}
}

/*
 * Hold the sources too. If their pages were reused, the device could copy another
 * owner's data into a destination.
 */
static void tinycv_engine_quarantine(struct tinycv_job *job)
{
	struct tinycv_use *use;

	tinycv_for_each_use(use, job) {
		tinycv_dma_hold(use->bo);
		if (use->write)
			tinycv_bo_quarantine(use->bo);
	}
}

/* For a job that has no command in the ring, unless the device would not stop. */
static void tinycv_engine_end_job(struct tinycv_job *job, int status)
{
	if (status == -ENOTRECOVERABLE)
		tinycv_engine_quarantine(job);
	else if (job->accel.started)
		tinycv_engine_publish(job, job->accel.begun);
	tinycv_sched_complete(job, status);
}

static struct tinycv_job *tinycv_engine_end_turn(struct tinycv_engine *engine)
{
	struct tinycv_job *job = engine->job;

	cancel_delayed_work(&engine->watchdog);
	WRITE_ONCE(engine->job, NULL);
	wake_up(&engine->idle);
	return job;
}

static void tinycv_engine_finish(struct tinycv_engine *engine, int status)
{
	tinycv_engine_end_job(tinycv_engine_end_turn(engine), status);
}

static void tinycv_engine_yield(struct tinycv_engine *engine)
{
	struct tinycv_job *job = tinycv_engine_end_turn(engine);

	job->accel.place = tinycv_lower_place(engine->lowering);
	tinycv_job_paused(job);
	tinycv_sched_yield(job);
}

static void tinycv_engine_lower(struct tinycv_engine *engine, u32 index)
{
	const struct tinycv_op *op = &engine->job->ops[index];
	struct tinycv_lists lists = {};

	for (u32 i = 0; i < DRM_TINYCV_MAX_PLANES; i++) {
		if (op->src[i])
			lists.src[i] = tinycv_dma_list(op->src[i]);
		if (op->dst[i])
			lists.dst[i] = tinycv_dma_list(op->dst[i]);
	}
	tinycv_lower_begin(engine->lowering, &engine->caps.logic, &op->task,
			   &lists);
}

/* The predicted cycles that are left of the turn. */
static u32 tinycv_engine_budget(const struct tinycv_engine *engine)
{
	if (READ_ONCE(engine->paused) || engine->cycles >= TINYCV_TURN_CYCLES)
		return 0;
	return TINYCV_TURN_CYCLES - engine->cycles;
}

static void tinycv_engine_write_command(struct tinycv_engine *engine)
{
	bool notify = ++engine->commands % NOTIFY_EVERY == 0;

	engine->cycles += tinycv_lower_next(engine->lowering,
					    tinycv_ring_claim(&engine->ring),
					    notify ? TINYCV_HW_NOTIFY : 0,
					    tinycv_engine_budget(engine));
}

static bool tinycv_job_is_fed(const struct tinycv_job *job)
{
	return job->accel.begun == job->num_ops && !job->accel.partial;
}

/* Whether the job gets another command in this turn. */
static bool tinycv_engine_goes_on(const struct tinycv_engine *engine)
{
	const struct tinycv_job *job = engine->job;

	if (tinycv_job_is_fed(job) || tinycv_sched_status(job))
		return false;
	return tinycv_engine_budget(engine) ||
	       (job->accel.partial && tinycv_lower_is_in_row(engine->lowering));
}

/*
 * Refills the ring, and ends the turn once it has run dry. Commands are made as
 * the ring has room, on a fence-signalling path, and so with no allocation.
 */
static void tinycv_engine_advance(struct tinycv_engine *engine)
{
	struct tinycv_accel_state *state = &engine->job->accel;
	u32 before = engine->commands;
	int status;

	while (tinycv_ring_used(&engine->ring) < TINYCV_RING_SIZE &&
	       tinycv_engine_goes_on(engine)) {
		if (state->partial)
			tinycv_engine_write_command(engine);
		else
			tinycv_engine_lower(engine, state->begun++);
		/* An operation may have no command at all. */
		state->partial = !tinycv_lower_is_done(engine->lowering);
		/* A command may have had thousands of weights to compute. */
		cond_resched();
	}

	if (engine->commands != before)
		tinycv_ring_kick(&engine->ring);
	if (tinycv_ring_used(&engine->ring))
		return;

	status = tinycv_sched_status(engine->job);
	if (tinycv_job_is_fed(engine->job))
		tinycv_engine_finish(engine, 0);
	else if (status)
		tinycv_engine_finish(engine, status);
	else
		tinycv_engine_yield(engine);
}

static void tinycv_engine_start_job(struct tinycv_job *job)
{
	struct tinycv_use *use;

	job->accel.started = true;
	tinycv_job_started(job);
	tinycv_for_each_use(use, job)
		tinycv_dma_sync_for_device(use->bo, use->start,
					   use->end - use->start);
}

/* Gives @job its turn, or ends it if it cannot have one. */
static void tinycv_engine_run(struct tinycv_engine *engine,
			      struct tinycv_job *job)
{
	struct tinycv_accel_state *state = &job->accel;
	int status = tinycv_sched_status(job);

	if (status || !tinycv_engine_is_up(engine) ||
	    READ_ONCE(engine->asleep)) {
		tinycv_engine_end_job(job, status ?: -ENODEV);
		return;
	}

	WRITE_ONCE(engine->job, job);
	if (state->started)
		tinycv_job_resumed(job);
	else
		tinycv_engine_start_job(job);
	if (state->partial) {
		tinycv_engine_lower(engine, state->begun - 1);
		tinycv_lower_seek(engine->lowering, &state->place);
	}

	engine->commands = 0;
	engine->cycles = 0;
	engine->busy_cycles = tinycv_ring_busy_cycles(&engine->ring);
	engine->progress = tinycv_ring_progress(&engine->ring);
	engine->turn_began = ktime_get();
	tinycv_engine_arm_watchdog(engine);
	tinycv_engine_advance(engine);
}

static void tinycv_engine_run_work(struct work_struct *work)
{
	struct tinycv_engine *engine =
		container_of(work, struct tinycv_engine, sched.run);
	bool cookie = dma_fence_begin_signalling();
	struct tinycv_job *job = NULL;

	if (!engine->job && !READ_ONCE(engine->paused))
		job = tinycv_sched_next(&engine->sched);
	if (job)
		tinycv_engine_run(engine, job);
	dma_fence_end_signalling(cookie);
}

/* Returns false, and retires the device, if it would not stop. */
static bool tinycv_engine_stop(struct tinycv_engine *engine)
{
	if (!tinycv_ring_stop(&engine->ring, tinycv_timeout_ms()))
		return true;

	dev_err(engine->tdev->drm.dev, "retired: it does not reset\n");
	WRITE_ONCE(engine->retired, true);
	return false;
}

static void tinycv_engine_recover(struct tinycv_engine *engine, int status)
{
	dev_warn_ratelimited(engine->tdev->drm.dev, "resetting after %s\n",
			     status == -ETIMEDOUT ? "a timeout" : "a fault");
	atomic64_inc(&engine->tdev->counters.resets);

	if (tinycv_engine_stop(engine))
		tinycv_ring_start(&engine->ring);
	else
		status = -ENOTRECOVERABLE;
	tinycv_engine_finish(engine, status);
}

static void tinycv_engine_poll(struct tinycv_engine *engine)
{
	int count = tinycv_ring_reap(&engine->ring);
	u32 cycles = tinycv_ring_busy_cycles(&engine->ring);

	atomic64_add(cycles - engine->busy_cycles,
		     &engine->tdev->counters.busy_cycles);
	engine->busy_cycles = cycles;

	if (count < 0)
		tinycv_engine_recover(engine, count);
	else
		tinycv_engine_advance(engine);
}

static void tinycv_engine_irq_work(struct work_struct *work)
{
	struct tinycv_engine *engine =
		container_of(work, struct tinycv_engine, irq_work);
	bool cookie = dma_fence_begin_signalling();

	if (engine->job)
		tinycv_engine_poll(engine);
	dma_fence_end_signalling(cookie);
}

static irqreturn_t tinycv_engine_irq(int irq, void *data)
{
	struct tinycv_engine *engine = data;

	if (!tinycv_ring_acknowledge(&engine->ring))
		return IRQ_NONE;

	atomic64_inc(&engine->tdev->counters.interrupts);
	queue_work(engine->sched.wq, &engine->irq_work);
	return IRQ_HANDLED;
}

static bool tinycv_engine_is_overdue(const struct tinycv_engine *engine)
{
	return ktime_ms_delta(ktime_get(), engine->turn_began) >
	       2LL * tinycv_timeout_ms() + engine->cycles / MIN_CYCLES_PER_MS;
}

static void tinycv_engine_check_progress(struct tinycv_engine *engine)
{
	u32 progress;

	if (tinycv_ring_is_drained(&engine->ring) &&
	    !work_pending(&engine->irq_work))
		atomic64_inc(&engine->tdev->counters.lost_interrupts);

	tinycv_engine_poll(engine);
	if (!engine->job)
		return;

	progress = tinycv_ring_progress(&engine->ring);
	if (progress == engine->progress || tinycv_engine_is_overdue(engine)) {
		tinycv_engine_recover(engine, -ETIMEDOUT);
		return;
	}
	engine->progress = progress;
	tinycv_engine_arm_watchdog(engine);
}

static void tinycv_engine_watchdog(struct work_struct *work)
{
	struct tinycv_engine *engine =
		container_of(work, struct tinycv_engine, watchdog.work);
	bool cookie = dma_fence_begin_signalling();

	if (engine->job)
		tinycv_engine_check_progress(engine);
	dma_fence_end_signalling(cookie);
}

void tinycv_engine_pause(struct tinycv_engine *engine)
{
	WRITE_ONCE(engine->paused, true);
	flush_work(&engine->sched.run);
	wait_event(engine->idle, !READ_ONCE(engine->job));
	/* The work that ended the turn may still be ending its job. */
	flush_workqueue(engine->sched.wq);
}

void tinycv_engine_unpause(struct tinycv_engine *engine)
{
	WRITE_ONCE(engine->paused, false);
	tinycv_sched_kick(&engine->sched);
}

void tinycv_engine_sleep(struct tinycv_engine *engine)
{
	WRITE_ONCE(engine->asleep, true);
	if (tinycv_engine_is_up(engine))
		tinycv_engine_stop(engine);
	/* The handler reads registers, which hangs a bus if they have no clock. */
	disable_irq(engine->irq);
}

void tinycv_engine_wake(struct tinycv_engine *engine)
{
	if (tinycv_engine_is_up(engine) && tinycv_engine_stop(engine))
		tinycv_ring_start(&engine->ring);
	enable_irq(engine->irq);
	WRITE_ONCE(engine->asleep, false);
}

/* Sets &tinycv_engine.asleep to whether the device has stopped. */
static void tinycv_engine_unbind_work(struct work_struct *work)
{
	struct tinycv_engine *engine =
		container_of(work, struct tinycv_engine, unbind_work);
	bool cookie = dma_fence_begin_signalling();
	bool stopped = tinycv_engine_stop(engine);
	struct tinycv_job *job;

	WRITE_ONCE(engine->retired, true);
	WRITE_ONCE(engine->asleep, stopped);
	if (engine->job)
		tinycv_engine_finish(engine,
				     stopped ? -ENODEV : -ENOTRECOVERABLE);
	/* Jobs between two turns need their mappings to end, so end them now. */
	while ((job = tinycv_sched_next(&engine->sched)))
		tinycv_engine_run(engine, job);
	dma_fence_end_signalling(cookie);
}

/* Jobs that wait for a fence stay queued, and fail when their turn comes. */
static void tinycv_engine_unbind(void *data)
{
	struct tinycv_engine *engine = data;

	queue_work(engine->sched.wq, &engine->unbind_work);
	flush_work(&engine->unbind_work);
	cancel_delayed_work_sync(&engine->watchdog);

	/* What a running device can reach must never be reused. */
	tinycv_dma_unmap_all(engine->tdev, engine->asleep);
	if (engine->asleep)
		tinycv_ring_free(&engine->ring, engine->tdev->drm.dev);
}

static int tinycv_engine_set_up_dma(struct tinycv_engine *engine)
{
	struct tinycv_device *tdev = engine->tdev;
	struct device *dev = tdev->drm.dev;
	u32 bits = engine->caps.dma_bits;

	if (bits < MIN_DMA_BITS || bits > MAX_DMA_BITS ||
	    dma_set_mask_and_coherent(dev, GENMASK_ULL(bits - 1, 0)))
		return dev_err_probe(dev, -EIO, "cannot do %u-bit DMA\n", bits);
	dma_set_max_seg_size(dev, UINT_MAX);
	/* Scatter lists hold whole pages, so bounce buffers must stay aligned. */
	dma_set_min_align_mask(dev, TINYCV_HW_PAGE_SIZE - 1);

	tdev->reach = tinycv_reach_of(dev);
	return 0;
}

static int tinycv_engine_start(struct tinycv_engine *engine)
{
	struct device *dev = engine->tdev->drm.dev;
	const struct tinycv_logic *logic = &engine->caps.logic;
	int err;

	err = tinycv_ring_stop(&engine->ring, tinycv_timeout_ms());
	if (err)
		return dev_err_probe(dev, err, "it does not reset\n");

	engine->caps = tinycv_ring_caps(&engine->ring);
	if (!tinycv_logic_is_sound(logic))
		return dev_err_probe(dev, -EIO,
				     "no core has modes %#x and lines of %u\n",
				     logic->modes, logic->line_bytes);

	err = tinycv_engine_set_up_dma(engine);
	if (!err)
		err = devm_request_irq(dev, engine->irq, tinycv_engine_irq, 0,
				       "tinycv", engine);
	if (!err)
		err = tinycv_ring_alloc(&engine->ring, dev);
	if (err)
		return err;

	tinycv_ring_start(&engine->ring);
	return devm_add_action_or_reset(dev, tinycv_engine_unbind, engine);
}

static void tinycv_engine_free_lowering(struct drm_device *drm, void *lowering)
{
	kvfree(lowering);
}

/* Its weights make it too large to ask for contiguous pages. */
static int tinycv_engine_alloc_lowering(struct tinycv_engine *engine)
{
	engine->lowering = kvzalloc(sizeof(*engine->lowering), GFP_KERNEL);
	if (!engine->lowering)
		return -ENOMEM;
	return drmm_add_action_or_reset(&engine->tdev->drm,
					tinycv_engine_free_lowering,
					engine->lowering);
}

struct tinycv_engine *tinycv_engine_probe(struct tinycv_device *tdev,
					  void __iomem *regs,
					  void __iomem *doorbell, int irq)
{
	struct tinycv_engine *engine;
	int err;

	err = tinycv_ring_identify(tdev->drm.dev, regs);
	if (err)
		return ERR_PTR(err);

	engine = drmm_kzalloc(&tdev->drm, sizeof(*engine), GFP_KERNEL);
	if (!engine)
		return ERR_PTR(-ENOMEM);

	tdev->engine = engine;
	engine->tdev = tdev;
	engine->irq = irq;
	engine->ring.regs = regs;
	engine->ring.doorbell = doorbell;
	INIT_WORK(&engine->irq_work, tinycv_engine_irq_work);
	INIT_DELAYED_WORK(&engine->watchdog, tinycv_engine_watchdog);
	INIT_WORK(&engine->unbind_work, tinycv_engine_unbind_work);
	init_waitqueue_head(&engine->idle);

	err = tinycv_engine_alloc_lowering(engine);
	if (!err)
		err = tinycv_sched_init(&engine->sched, &tdev->drm,
					tinycv_engine_run_work);
	if (!err)
		err = tinycv_engine_start(engine);
	return err ? ERR_PTR(err) : engine;
}

/* SPDX-License-Identifier: GPL-2.0-only */
/* Runs jobs on the accelerator, and recovers from its faults. */
#ifndef TINYCV_ENGINE_H
#define TINYCV_ENGINE_H

#include <linux/wait.h>
#include <linux/workqueue.h>

#include "lower/lower.h"
#include "tinycv_ring.h"
#include "tinycv_sched.h"

/*
 * An accelerator.
 * @irq: Its interrupt, which power management disables.
 * @sched: Decides which job is next. The three work items below run on its
 *	ordered workqueue too, which is all the locking that @ring and the job
 *	need. Power management touches @ring only while there is no job.
 * @irq_work: Reaps completed commands, and refills the ring.
 * @watchdog: Looks for progress while there is a job.
 * @unbind_work: Takes the device away.
 * @retired: It takes no more jobs: it would not reset, or was unbound.
 * @paused: No turn may start, for the time of a system sleep.
 * @asleep: It is stopped, by power management or by unbind.
 * @job: The job whose turn it is, or NULL. The ring holds no other's commands.
 * @commands: Commands written in this turn.
 * @cycles: Their predicted cycles.
 * @lowering: The state of the job's latest operation, and the weights of the last
 *	one that was resampled.
 * @busy_cycles: The BUSY register, when the node's counter was last updated.
 * @progress: The ring's progress at the watchdog's last check.
 * @turn_began: When the turn did.
 * @idle: Woken when @job becomes NULL.
 */
struct tinycv_engine {
	struct tinycv_device *tdev;
	struct tinycv_ring ring;
	struct tinycv_caps caps;
	int irq;
	struct tinycv_sched sched;
	struct work_struct irq_work;
	struct delayed_work watchdog;
	struct work_struct unbind_work;
	bool retired;
	bool paused;
	bool asleep;
	struct tinycv_job *job;
	u32 commands;
	u32 cycles;
	struct tinycv_lowering *lowering;
	u32 busy_cycles;
	u32 progress;
	ktime_t turn_began;
	wait_queue_head_t idle;
};

static inline bool tinycv_engine_is_up(const struct tinycv_engine *engine)
{
	return !READ_ONCE(engine->retired);
}

/*
 * For the bus glue. Takes over a powered device, and leaves it running until
 * it is unbound. The glue creates @tdev before, and registers it after. @doorbell
 * may be NULL.
 */
struct tinycv_engine *tinycv_engine_probe(struct tinycv_device *tdev,
					  void __iomem *regs,
					  void __iomem *doorbell, int irq);

/* For system sleep: cuts the current turn short, and starts no other. */
void tinycv_engine_pause(struct tinycv_engine *engine);
void tinycv_engine_unpause(struct tinycv_engine *engine);

/* Before and after a loss of power, with no job on the device. */
void tinycv_engine_sleep(struct tinycv_engine *engine);
void tinycv_engine_wake(struct tinycv_engine *engine);

#endif /* TINYCV_ENGINE_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Runs a pass of any size in steps of bounded work. */
#ifndef TCV_POOL_SWEEP_H
#define TCV_POOL_SWEEP_H

#include "method.h"

/* Which of the kernels a pass is for. */
enum tcv_sweep_kind {
	TCV_SWEEP_VERTICAL,
	TCV_SWEEP_HORIZONTAL,
	TCV_SWEEP_FINISH,
};

/*
 * A pass, and how far it has come.
 * @run: The next run. The pass is done when none is left.
 * @value: The next value in that run.
 * @tap: The next tap of that value.
 */
struct tcv_sweep {
	struct tcv_pool_pass pass;
	enum tcv_sweep_kind kind;
	u32 run;
	u32 value;
	u32 tap;
};

/* Starts on the pass that has been put in @sweep. */
void tcv_sweep_start(struct tcv_sweep *sweep, const struct tcv_reduction *r,
		     enum tcv_sweep_kind kind);

/* Takes one step, and returns its work. */
u32 tcv_sweep_step(struct tcv_sweep *sweep, const struct tcv_pool *pool);

/* Cost of a whole pass. */
u64 tcv_sweep_work(const struct tcv_reduction *r, enum tcv_sweep_kind kind,
		   u64 runs, u64 length, u32 taps);

#endif /* TCV_POOL_SWEEP_H */

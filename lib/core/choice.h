/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Auto's choice of engine, for the driver and the library alike. */
#ifndef TCV_CHOICE_H
#define TCV_CHOICE_H

#include "base.h"

/* The accelerator is absent, or does not run the job. */
#define TCV_NO_CYCLES U64_MAX

/* About 2 ms, so that the fixed costs of a small job never decide. */
#define TCV_SPARE_CYCLES (1U << 18)

/* The work of mapping a page into the process, and of its first fault. */
#define TCV_PAGE_WORK 512

enum tcv_choice {
	TCV_CHOOSE_ACCEL,
	TCV_CHOOSE_CPU,
	TCV_CHOOSE_USER,
};

/**
 * struct tcv_prediction - What a job on buffers would cost
 * @work: On a CPU, in units of work.
 * @cycles: On the accelerator, or %TCV_NO_CYCLES. Only the driver knows them.
 * @threads: How many the user engine would use. Only the library knows them.
 * @pages: Pages that the user engine would have to map first.
 */
struct tcv_prediction {
	u64 work;
	u64 cycles;
	u32 threads;
	u64 pages;
};

/*
 * A cycle lasts several units of work, but leaves the CPU free, so the two count as
 * equal. The first test does not depend on the threads, nor the second on the
 * cycles. So the driver and the library each ask with what they know.
 */
static inline enum tcv_choice tcv_choose_engine(struct tcv_prediction job)
{
	if (job.cycles <= job.work + TCV_SPARE_CYCLES)
		return TCV_CHOOSE_ACCEL;
	if (job.threads > 1 &&
	    div_u64(job.work, job.threads) + job.pages * TCV_PAGE_WORK <
		    job.work)
		return TCV_CHOOSE_USER;
	return TCV_CHOOSE_CPU;
}

#endif /* TCV_CHOICE_H */

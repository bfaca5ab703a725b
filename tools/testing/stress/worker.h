/* SPDX-License-Identifier: MIT */
/* One of the processes that keep the driver busy. */
#ifndef WORKER_H
#define WORKER_H

#include <stdatomic.h>

#include "harness.h"

/**
 * struct tally - What all workers saw, in shared memory
 * @jobs: Jobs whose result came back.
 * @good: Those that succeeded and had the right bytes, by engine.
 * @failed: Those that ended with an error.
 * @refused: Submits that failed, and are not among @jobs.
 * @on_imports: Results that were compared, of jobs with an imported buffer.
 * @on_exports: Those of jobs with a buffer that the mock device has mapped.
 * @renewed: Imports that were closed and made again while the CPU wrote them.
 * @rewritten: Remaps that succeeded while their positions kept changing.
 * @injected: Calls in which an allocation or a copy was made to fail.
 * @stop: Tells the workers to finish their jobs and exit.
 */
struct tally {
	atomic_ulong jobs;
	atomic_ulong good[DRM_TINYCV_ENGINE_CPU + 1];
	atomic_ulong failed;
	atomic_ulong refused;
	atomic_ulong on_imports;
	atomic_ulong on_exports;
	atomic_ulong renewed;
	atomic_ulong rewritten;
	atomic_ulong injected;
	atomic_bool stop;
};

/* The worker aborts on anything that the driver must never do. */
pid_t worker_start(struct tally *tally, u64 seed);

#endif /* WORKER_H */

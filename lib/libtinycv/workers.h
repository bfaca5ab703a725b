/* SPDX-License-Identifier: MIT */
/* A context's threads, which help the threads that call it. */
#ifndef TCVL_WORKERS_H
#define TCVL_WORKERS_H

#include <stdatomic.h>
#include <sys/queue.h>

#include "thread.h"

#define TCVL_MAX_THREADS 64U

/*
 * Threads that start when needed, and then stay.
 * @lock: Guards the rest. No other lock is taken under it.
 * @wanted: Signalled for a new request, and for @stopping.
 * @left: Signalled when the last worker leaves a request.
 * @requests: Those that have a seat free, the oldest first.
 * @vacancies: Their free seats. Also read without the lock.
 */
struct tcvl_workers {
	pthread_mutex_t lock;
	pthread_cond_t wanted;
	pthread_cond_t left;

	TAILQ_HEAD(, tcvl_request) requests;
	atomic_uint vacancies;
	bool stopping;
	u32 count;
	pthread_t threads[TCVL_MAX_THREADS - 1];
};

/* Takes work from @arg until there is none. No two threads have one @seat. */
typedef void tcvl_work_fn(void *arg, u32 seat);

/* Also for the child of a fork(), where it forgets the parent's threads. */
void tcvl_workers_init(struct tcvl_workers *workers);
void tcvl_workers_fini(struct tcvl_workers *workers);

/* Starts threads until there are enough for @seats, or none can be started. */
void tcvl_workers_reserve(struct tcvl_workers *workers, u32 seats);

/*
 * Calls @fn at once in seat 0. Until that returns, workers call it in the other
 * @seats as they become free, so perhaps none does. Then waits for those calls.
 */
void tcvl_workers_run(struct tcvl_workers *workers, u32 seats, tcvl_work_fn *fn,
		      void *arg);

#endif /* TCVL_WORKERS_H */

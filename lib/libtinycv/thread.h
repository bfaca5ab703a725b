/* SPDX-License-Identifier: MIT */
/* The library's own threads, and waiting with a time limit. */
#ifndef TCVL_THREAD_H
#define TCVL_THREAD_H

#include <pthread.h>

#include "core.h"

#define TCVL_FOREVER INT64_MAX
#define TCVL_NS_PER_S 1000000000LL

/* CLOCK_MONOTONIC, in nanoseconds. */
s64 tcvl_now(void);

/* The time @timeout_ms from now; TCVL_FOREVER if that is negative. */
s64 tcvl_deadline(int timeout_ms);

bool tcvl_has_passed(s64 deadline);

/* Retries after a signal. Returns 0, -ETIME or -errno, with no message. */
int tcvl_poll(int fd, short events, s64 deadline);

/* The status of a fence whose job has not failed. */
enum {
	TCVL_PENDING,
	TCVL_SIGNALLED
};

/*
 * Stores one of the above in @status, or the job's error. Returns 0, or -errno
 * with no message.
 */
int tcvl_sync_file_status(int fence, int *status);

/*
 * Starts a thread that takes no signal but its own faults. Returns 0 or -errno,
 * with no message.
 */
int tcvl_thread_start(pthread_t *thread, const char *name, void *(*fn)(void *),
		      void *arg);

/* Neither of these is a point at which the caller can be cancelled. */
void tcvl_thread_join(pthread_t thread);

/* A @deadline needs a @cond that is on CLOCK_MONOTONIC. */
void tcvl_thread_sleep(pthread_cond_t *cond, pthread_mutex_t *lock,
		       s64 deadline);

#endif /* TCVL_THREAD_H */

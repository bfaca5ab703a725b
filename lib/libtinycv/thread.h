/* SPDX-License-Identifier: MIT */
/* What the library's own threads have in common. */
#ifndef TCVL_THREAD_H
#define TCVL_THREAD_H

#include <pthread.h>

#include "core.h"

/*
 * Starts a thread that takes no signal but its own faults. Returns 0 or -errno,
 * with no message.
 */
int tcvl_thread_start(pthread_t *thread, const char *name, void *(*fn)(void *),
		      void *arg);

/* Neither of these is a point at which the caller can be cancelled. */
void tcvl_thread_join(pthread_t thread);

/* @deadline is of wait.h, and needs a @cond that is on CLOCK_MONOTONIC. */
void tcvl_thread_sleep(pthread_cond_t *cond, pthread_mutex_t *lock,
		       s64 deadline);

#endif /* TCVL_THREAD_H */

// SPDX-License-Identifier: MIT
#include <signal.h>

#include "thread.h"
#include "wait.h"

int tcvl_thread_start(pthread_t *thread, const char *name, void *(*fn)(void *),
		      void *arg)
{
	sigset_t all, before;
	int err;

	/* A fault that is blocked kills the process, and skips its handler. */
	sigfillset(&all);
	sigdelset(&all, SIGSEGV);
	sigdelset(&all, SIGBUS);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	err = pthread_create(thread, NULL, fn, arg);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	if (!err)
		pthread_setname_np(*thread, name);
	return -err;
}

void tcvl_thread_join(pthread_t thread)
{
	int state;

	pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state);
	pthread_join(thread, NULL);
	pthread_setcancelstate(state, NULL);
}

void tcvl_thread_sleep(pthread_cond_t *cond, pthread_mutex_t *lock,
		       s64 deadline)
{
	struct timespec time = { .tv_sec = deadline / TCVL_NS_PER_S,
				 .tv_nsec = deadline % TCVL_NS_PER_S };
	int state;

	pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state);
	if (deadline == TCVL_FOREVER)
		pthread_cond_wait(cond, lock);
	else
		pthread_cond_timedwait(cond, lock, &time);
	pthread_setcancelstate(state, NULL);
}

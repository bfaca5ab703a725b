// SPDX-License-Identifier: MIT
#include <linux/sync_file.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <time.h>

#include "thread.h"

#define NS_PER_MS 1000000LL

s64 tcvl_now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec * TCVL_NS_PER_S + time.tv_nsec;
}

s64 tcvl_deadline(int timeout_ms)
{
	return timeout_ms < 0 ? TCVL_FOREVER :
				tcvl_now() + timeout_ms * NS_PER_MS;
}

static int ms_until(s64 deadline)
{
	s64 left;

	if (deadline == TCVL_FOREVER)
		return -1;
	left = deadline - tcvl_now();
	return left > 0 ? DIV_ROUND_UP(left, NS_PER_MS) : 0;
}

bool tcvl_has_passed(s64 deadline)
{
	return !ms_until(deadline);
}

int tcvl_poll(int fd, short events, s64 deadline)
{
	struct pollfd poller = { .fd = fd, .events = events };
	int ready;

	/* Retry if memory is short: the job still runs and must be waited for. */
	do {
		ready = poll(&poller, 1, ms_until(deadline));
	} while (ready < 0 && (errno == EINTR || errno == ENOMEM));

	if (ready < 0)
		return -errno;
	if (!ready)
		return -ETIME;
	return poller.revents & events ? 0 : -EBADF;
}

int tcvl_sync_file_status(int fence, int *status)
{
	struct sync_file_info info = {};

	if (ioctl(fence, SYNC_IOC_FILE_INFO, &info))
		return -errno;
	*status = info.status;
	return 0;
}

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

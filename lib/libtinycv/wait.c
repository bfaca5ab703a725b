// SPDX-License-Identifier: MIT
#include <poll.h>
#include <time.h>

#include "wait.h"

#define NS_PER_MS 1000000LL
#define NS_PER_S 1000000000LL

static s64 now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec * NS_PER_S + time.tv_nsec;
}

s64 tcvl_deadline(int timeout_ms)
{
	return timeout_ms < 0 ? TCVL_FOREVER : now() + timeout_ms * NS_PER_MS;
}

static int ms_until(s64 deadline)
{
	s64 left;

	if (deadline == TCVL_FOREVER)
		return -1;
	left = deadline - now();
	return left > 0 ? DIV_ROUND_UP(left, NS_PER_MS) : 0;
}

int tcvl_poll(int fd, short events, s64 deadline)
{
	struct pollfd poller = { .fd = fd, .events = events };
	int ready;

	/* Giving up on a shortage would leave a job running unwatched. */
	do {
		ready = poll(&poller, 1, ms_until(deadline));
	} while (ready < 0 && (errno == EINTR || errno == ENOMEM));

	if (ready < 0)
		return -errno;
	if (!ready)
		return -ETIME;
	return poller.revents & events ? 0 : -EBADF;
}

/* SPDX-License-Identifier: MIT */
/* A fence that the test itself signals, to hold a job back. */
#ifndef MANUAL_FENCE_H
#define MANUAL_FENCE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "../../../lib/libtinycv/socket_fence.h"

struct manual_fence {
	int fd;
	struct tcvl_signaller signaller;
};

/* Do not move @fence before it is signalled. The caller closes its fd. */
static inline void manual_fence_init(struct manual_fence *fence)
{
	fence->fd = tcvl_socket_fence_new(&fence->signaller);
	assert_true(fence->fd >= 0);
}

static inline void manual_fence_signal(struct manual_fence *fence, int result)
{
	tcvl_socket_fence_signal(&fence->signaller, result);
}

#endif /* MANUAL_FENCE_H */

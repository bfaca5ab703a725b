/* SPDX-License-Identifier: MIT */
/* Waiting with a time limit. */
#ifndef TCVL_WAIT_H
#define TCVL_WAIT_H

#include "core.h"

#define TCVL_FOREVER INT64_MAX

/* The CLOCK_MONOTONIC time @timeout_ms from now, or TCVL_FOREVER. */
s64 tcvl_deadline(int timeout_ms);

/* Carries on through signals. Returns 0, -ETIME or -errno, with no message. */
int tcvl_poll(int fd, short events, s64 deadline);

#endif /* TCVL_WAIT_H */

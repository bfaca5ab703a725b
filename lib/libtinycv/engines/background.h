/* SPDX-License-Identifier: MIT */
/* The user engine, for a caller that does not wait. */
#ifndef TCVL_BACKGROUND_H
#define TCVL_BACKGROUND_H

#include "job.h"

/* Queues a copy of @job, which takes over its fences. @fence may be NULL. */
int tcvl_background_submit(struct tcvl_job *job, bool nonblock, int *fence);

/* A prepared job keeps its first copy, which may outlive this call. */
void tcvl_background_unprepare(struct tcvl_job *job);

#endif /* TCVL_BACKGROUND_H */

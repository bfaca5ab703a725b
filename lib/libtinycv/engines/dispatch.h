/* SPDX-License-Identifier: MIT */
/* Choosing the engine of a job, and another if that fails; preparing them all. */
#ifndef TCVL_DISPATCH_H
#define TCVL_DISPATCH_H

#include "job.h"

/* These two do what tinycv_batch_run() and tinycv_batch_submit() say. */
int tcvl_job_run(struct tcvl_job *job);
int tcvl_job_submit(struct tcvl_job *job, u32 flags, int *fence);

/*
 * Makes once what the engines would make for each run. The job's tasks then stay
 * in place, and change only in their memory.
 */
int tcvl_job_prepare(struct tcvl_job *job);

/* Also takes a job that is not prepared. */
void tcvl_job_unprepare(struct tcvl_job *job);

#endif /* TCVL_DISPATCH_H */

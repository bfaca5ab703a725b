/* SPDX-License-Identifier: MIT */
/* Choosing the engine of a job, and another one if that fails. */
#ifndef TCVL_DISPATCH_H
#define TCVL_DISPATCH_H

#include "job.h"

/* These two do what tinycv_batch_run() and tinycv_batch_submit() say. */
int tcvl_job_run(struct tcvl_job *job);
int tcvl_job_submit(struct tcvl_job *job, u32 flags, int *fence);

#endif /* TCVL_DISPATCH_H */

/* SPDX-License-Identifier: MIT */
/* Plain pointers on the accel and cpu engines. */
#ifndef TCVL_STAGING_H
#define TCVL_STAGING_H

#include "job.h"

/* Runs a job with pointers in the driver, on a copy of their memory. */
int tcvl_staged_run(struct tcvl_job *job, enum tinycv_engine engine);

/* See prepare.h. The second is needed even if the first fails. */
int tcvl_staged_prepare(struct tcvl_job *job);
void tcvl_staged_unprepare(struct tcvl_job *job);

#endif /* TCVL_STAGING_H */

/* SPDX-License-Identifier: MIT */
/* Plain pointers on the accel and cpu engines. */
#ifndef TCVL_STAGING_H
#define TCVL_STAGING_H

#include "job.h"

/* Runs a job with pointers in the driver, on a copy of their memory. */
int tcvl_staged_run(struct tcvl_job *job, enum tinycv_engine engine);

#endif /* TCVL_STAGING_H */

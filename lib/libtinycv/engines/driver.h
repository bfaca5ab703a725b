/* SPDX-License-Identifier: MIT */
/* The accel and cpu engines: handing a job to the driver. */
#ifndef TCVL_DRIVER_H
#define TCVL_DRIVER_H

#include "job.h"

/* Neither takes a job with pointers. @fence may be NULL. */
int tcvl_driver_submit(struct tcvl_job *job, enum tinycv_engine engine,
		       bool nonblock, int *fence);
int tcvl_driver_run(struct tcvl_job *job, enum tinycv_engine engine);

/* See prepare.h. The second is needed even if the first fails. */
int tcvl_driver_prepare(struct tcvl_job *job);
void tcvl_driver_unprepare(struct tcvl_job *job);

#endif /* TCVL_DRIVER_H */

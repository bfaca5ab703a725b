/* SPDX-License-Identifier: MIT */
/* The accel and cpu engines: handing a job to the driver. */
#ifndef TCVL_DRIVER_H
#define TCVL_DRIVER_H

#include "job.h"

/* Neither takes a job with pointers. @fence may be NULL. */
int tcvl_driver_submit(struct tcvl_job *job, enum tinycv_engine engine,
		       bool nonblock, int *fence);
int tcvl_driver_run(struct tcvl_job *job, enum tinycv_engine engine);

#endif /* TCVL_DRIVER_H */

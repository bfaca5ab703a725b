/* SPDX-License-Identifier: MIT */
/* Making once what the engines would make each time that a job runs. */
#ifndef TCVL_PREPARE_H
#define TCVL_PREPARE_H

#include "job.h"

/* The job's tasks then stay in place, and change only in their memory. */
int tcvl_job_prepare(struct tcvl_job *job);

/* Also takes a job that is not prepared. */
void tcvl_job_unprepare(struct tcvl_job *job);

#endif /* TCVL_PREPARE_H */

/* SPDX-License-Identifier: MIT */
/* The user engine: taking a job's buffers for the CPU, and giving them back. */
#ifndef TCVL_USER_H
#define TCVL_USER_H

#include "job.h"

int tcvl_user_run(struct tcvl_job *job);

/* See prepare.h. The second is needed even if the first fails. */
int tcvl_user_prepare(struct tcvl_job *job);
void tcvl_user_unprepare(struct tcvl_job *job);

#endif /* TCVL_USER_H */

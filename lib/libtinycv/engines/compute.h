/* SPDX-License-Identifier: MIT */
/* The user engine: running tasks, in one thread or several. */
#ifndef TCVL_COMPUTE_H
#define TCVL_COMPUTE_H

#include "job.h"

/* Runs the tasks of a job whose memory is mapped and ready for CPU access. */
int tcvl_user_compute(const struct tcvl_job *job);

/* Makes the plans, cursors and threads that it will need. */
int tcvl_compute_prepare(struct tcvl_job *job);
void tcvl_compute_unprepare(struct tcvl_job *job);

#endif /* TCVL_COMPUTE_H */

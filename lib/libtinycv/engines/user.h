/* SPDX-License-Identifier: MIT */
/* The user engine: taking a job's buffers for the CPU, and giving them back. */
#ifndef TCVL_USER_H
#define TCVL_USER_H

#include "job.h"

int tcvl_user_run(struct tcvl_job *job);

#endif /* TCVL_USER_H */

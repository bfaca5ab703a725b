/* SPDX-License-Identifier: MIT */
/* Whether a job that failed can be run again. */
#ifndef TCVL_REDO_H
#define TCVL_REDO_H

#include "job.h"

/* True if the job gives the right bytes, wherever its first run stopped. */
bool tcvl_job_can_redo(const struct tcvl_job *job);

#endif /* TCVL_REDO_H */

/* SPDX-License-Identifier: MIT */
/* A wave is a run of tasks, none of which writes what another one touches. */
#ifndef TCVL_WAVE_H
#define TCVL_WAVE_H

#include "job.h"

/* Just past the wave that starts at task @first, of a job that is mapped. */
u32 tcvl_wave_end(const struct tcvl_job *job, u32 first);

#endif /* TCVL_WAVE_H */

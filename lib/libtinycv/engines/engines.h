/* SPDX-License-Identifier: MIT */
/*
 * Running a job, and the ways among which dispatch.c chooses. A @fence may be NULL.
 * Each prepare fills in a part of &tcvl_job.kept, and needs its unprepare even if
 * it fails.
 */
#ifndef TCVL_ENGINES_H
#define TCVL_ENGINES_H

#include "job.h"

/* These two do what tinycv_batch_run() and tinycv_batch_submit() say. */
int tcvl_job_run(struct tcvl_job *job);
int tcvl_job_submit(struct tcvl_job *job, u32 flags, int *fence);

/*
 * Makes once what the engines would make for each run. The job's tasks then stay
 * in place, and change only in their memory.
 */
int tcvl_job_prepare(struct tcvl_job *job);

/* Also takes a job that is not prepared. */
void tcvl_job_unprepare(struct tcvl_job *job);

/* The user engine: takes the buffers for the CPU, computes, and gives them back. */
int tcvl_user_run(struct tcvl_job *job);
int tcvl_user_prepare(struct tcvl_job *job);
void tcvl_user_unprepare(struct tcvl_job *job);

/* How many threads the user engine gives a job. */
u32 tcvl_user_threads(const struct tcvl_job *job);
/* Runs the tasks of a job whose memory is mapped and ready for CPU access. */
int tcvl_user_compute(const struct tcvl_job *job);
/* The part of tcvl_user_prepare() that makes plans, cursors and threads. */
int tcvl_compute_prepare(struct tcvl_job *job);

/* Queues a copy of @job for the user engine. The copy takes over its fences. */
int tcvl_background_submit(struct tcvl_job *job, bool nonblock, int *fence);
/* A prepared job keeps its first copy, which may outlive this call. */
void tcvl_background_unprepare(struct tcvl_job *job);

/*
 * The accel and cpu engines, for a job with no pointers. @flags may have
 * DRM_TINYCV_SUBMIT_NO_CPU, and for a submit DRM_TINYCV_SUBMIT_NONBLOCK.
 */
int tcvl_driver_submit(struct tcvl_job *job, enum tinycv_engine engine,
		       u32 flags, int *fence);
int tcvl_driver_run(struct tcvl_job *job, enum tinycv_engine engine, u32 flags);
int tcvl_driver_prepare(struct tcvl_job *job);
void tcvl_driver_unprepare(struct tcvl_job *job);

/* Runs a job with pointers in the driver, on a copy of their memory. */
int tcvl_staged_run(struct tcvl_job *job, enum tinycv_engine engine);
int tcvl_staged_prepare(struct tcvl_job *job);
void tcvl_staged_unprepare(struct tcvl_job *job);

#endif /* TCVL_ENGINES_H */

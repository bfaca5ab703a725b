/* SPDX-License-Identifier: MIT */
/*
 * A job for the cpu engine that shows how far it has come. Its middle rotates
 * one buffer into another and back, so a part that ran twice or not at all
 * gives wrong bytes.
 */
#ifndef LONG_JOB_H
#define LONG_JOB_H

#include "rig.h"

/**
 * struct long_job - The job, on the rig's node
 * @first: Its first operation.
 * @last: Its last.
 * @ends: The two buffers of the operations between.
 * @noise: What the first of @ends held.
 * @ops: All of its operations.
 * @args: Its submit, with no flags.
 */
struct long_job {
	struct pair first, last;
	struct buffer ends[2];
	struct buffer noise;
	struct drm_tinycv_op ops[TCV_MAX_OPS];
	struct drm_tinycv_submit args;
};

extern struct long_job job;

/* Makes the job as long as it can be. */
void long_job_longest(void);

/*
 * Calls @attempt with longer and longer jobs, until it returns that it has
 * caught one half done. So it works on a machine of any speed.
 */
void long_job_catch(bool (*attempt)(void));

/* These two are safe in a signal handler. */
bool long_job_has_begun(void);
bool long_job_is_half_done(void);
void assert_long_job_done(void);

#endif /* LONG_JOB_H */

// SPDX-License-Identifier: MIT
#include "fence.h"
#include "job.h"

static _Thread_local enum tinycv_engine last_engine;

enum tinycv_engine tinycv_last_engine(void)
{
	return last_engine;
}

void tcvl_job_take(struct tcvl_job *job, enum tinycv_engine engine)
{
	job->taken = true;
	last_engine = engine;
}

int tcvl_job_wait_fences(const struct tcvl_job *job)
{
	int err = 0, result = 0;

	for (u32 i = 0; i < job->fence_count && !err && !result; i++)
		err = tcvl_fence_result(job->fences[i], -1, &result);
	return result ? tcvl_fence_explain(-ECANCELED) : err;
}

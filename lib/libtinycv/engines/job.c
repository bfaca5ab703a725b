// SPDX-License-Identifier: MIT
#include <unistd.h>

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

void tcvl_task_hold(struct tcv_task *task)
{
	for (u32 i = 0; i < TCVL_TASK_PLANES; i++)
		if (tcvl_memory(task, i)->id)
			tcvl_object_get(tcvl_object_of(tcvl_memory(task, i)));
}

void tcvl_task_release(struct tcv_task *task)
{
	for (u32 i = 0; i < TCVL_TASK_PLANES; i++)
		if (tcvl_memory(task, i)->id)
			tcvl_object_put(tcvl_object_of(tcvl_memory(task, i)));
}

bool tcvl_job_has_pointers(const struct tcvl_job *job)
{
	for (u32 i = 0; i < job->count; i++)
		for (u32 plane = 0; plane < TCVL_TASK_PLANES; plane++)
			if (tcvl_is_pointer(tcvl_memory(&job->tasks[i], plane)))
				return true;
	return false;
}

void tcvl_job_forget_fences(struct tcvl_job *job)
{
	while (job->fence_count)
		close(job->fences[--job->fence_count]);
}

int tcvl_job_wait_fences(const struct tcvl_job *job)
{
	int err = 0, result = 0;

	for (u32 i = 0; i < job->fence_count && !err && !result; i++)
		err = tcvl_fence_result(job->fences[i], -1, &result);
	return result ? tcvl_fence_explain(-ECANCELED) : err;
}

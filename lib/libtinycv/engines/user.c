// SPDX-License-Identifier: MIT
#include <stdlib.h>

#include "engines.h"

/*
 * An object of a job.
 * @access: All that the job does to it.
 */
struct tcvl_use {
	struct tcvl_object *object;
	u32 access;
};

/*
 * The objects of a job, each once.
 * @list: Room for one in every plane; NULL while there is none.
 */
struct uses {
	struct tcvl_use *list;
	size_t count;
};

static int note_use(struct uses *uses, size_t room, struct tcv_buffer *memory,
		    u32 access)
{
	struct tcvl_object *object = tcvl_object_of(memory);
	size_t at = 0;
	void *data;
	int err = tcvl_object_map(object, &data);

	if (err)
		return err;
	memory->address = (uintptr_t)data;

	if (!uses->list)
		uses->list = calloc(room, sizeof(*uses->list));
	if (!uses->list)
		return tcvl_no_memory();

	while (at < uses->count && uses->list[at].object != object)
		at++;
	if (at == uses->count)
		uses->list[uses->count++] =
			(struct tcvl_use){ .object = object };
	uses->list[at].access |= access;
	return 0;
}

/* A destination is read too: the bytes between its rows have to be kept. */
static int map_objects(struct tcvl_job *job, struct uses *uses)
{
	size_t room = job->count * TCVL_TASK_PLANES;
	int err = 0;

	for (u32 i = 0; i < room && !err; i++) {
		u32 plane = i % TCVL_TASK_PLANES;
		struct tcv_buffer *memory =
			tcvl_memory(&job->tasks[i / TCVL_TASK_PLANES], plane);

		if (memory->id)
			err = note_use(uses, room, memory,
				       tcvl_is_dst(plane) ? TINYCV_ACCESS_RW :
							    TINYCV_ACCESS_READ);
	}
	return err;
}

static int compute_with_access(struct tcvl_job *job, const struct uses *uses)
{
	size_t begun;
	int err = 0;

	for (begun = 0; begun < uses->count; begun++) {
		const struct tcvl_use *use = &uses->list[begun];

		err = tcvl_object_begin(use->object, use->access);
		if (err)
			goto end_access;
	}

	err = tcvl_user_compute(job);
	if (!err)
		tcvl_job_take(job, TINYCV_ENGINE_USER);

end_access:
	while (begun--) {
		const struct tcvl_use *use = &uses->list[begun];

		err = tcvl_object_end(use->object, use->access) ?: err;
	}
	return err;
}

int tcvl_user_run(struct tcvl_job *job)
{
	struct uses uses = { .list = job->kept.uses };
	int err = map_objects(job, &uses);

	if (!err && job->fence_count)
		err = tcvl_job_wait_fences(job);
	if (!err)
		err = compute_with_access(job, &uses);
	if (uses.list != job->kept.uses)
		free(uses.list);
	if (!err)
		atomic_fetch_add_explicit(&job->ctx->user_jobs, 1,
					  memory_order_relaxed);
	return err;
}

int tcvl_user_prepare(struct tcvl_job *job)
{
	job->kept.uses =
		calloc(job->count * TCVL_TASK_PLANES, sizeof(*job->kept.uses));
	return job->kept.uses ? tcvl_compute_prepare(job) : tcvl_no_memory();
}

void tcvl_user_unprepare(struct tcvl_job *job)
{
	free(job->kept.scratch);
	free(job->kept.plans);
	free(job->kept.uses);
}

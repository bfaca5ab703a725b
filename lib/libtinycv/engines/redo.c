// SPDX-License-Identifier: MIT
/*
 * A job that failed may have stopped anywhere. Running it again is right only
 * if it has not changed what it started from.
 */
#include "redo.h"

/**
 * struct input - A plane that a task reads
 * @id: Its memory.
 * @region: Its rows.
 */
struct input {
	const void *id;
	struct tcv_region region;
};

static bool writes_all_of(const struct tcv_task *task,
			  const struct input *input)
{
	for (u32 i = 0; i < tcv_planes(&task->op.dst); i++) {
		struct tcv_region region = tcv_region(&task->op.dst, i);

		if (task->dst[i].id == input->id && !tcv_in_place(&task->op) &&
		    !memcmp(&region, &input->region, sizeof(region)))
			return true;
	}
	return false;
}

static bool may_write(const struct tcv_task *task, const struct input *input)
{
	for (u32 i = 0; i < tcv_planes(&task->op.dst); i++) {
		struct tcv_region region = tcv_region(&task->op.dst, i);

		if (task->dst[i].id == input->id &&
		    tcv_regions_may_overlap(&region, &input->region))
			return true;
	}
	return false;
}

/* Whether a second run of task @reader finds in @input what the first did. */
static bool survives(const struct tcvl_job *job, u32 reader,
		     const struct input *input)
{
	for (u32 i = 0; i < reader; i++)
		if (writes_all_of(&job->tasks[i], input))
			return true;
	for (u32 i = reader + 1; i < job->count; i++)
		if (may_write(&job->tasks[i], input))
			return false;
	return true;
}

bool tcvl_job_can_redo(const struct tcvl_job *job)
{
	for (u32 reader = 0; reader < job->count; reader++) {
		const struct tcv_task *task = &job->tasks[reader];
		bool in_place = tcv_in_place(&task->op);
		const struct tcv_buffer *memory = in_place ? task->dst :
							     task->src;
		const struct drm_tinycv_image *image =
			in_place ? &task->op.dst : &task->op.src;

		for (u32 i = 0; i < tcv_planes(image); i++) {
			struct input input = { memory[i].id,
					       tcv_region(image, i) };

			if (!survives(job, reader, &input))
				return false;
		}
	}
	return true;
}

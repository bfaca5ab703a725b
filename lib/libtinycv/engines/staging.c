// SPDX-License-Identifier: MIT
/*
 * Plain pointers on a kernel engine. Their memory is copied to one buffer, in
 * which planes that overlap keep their distances, so that an operation still
 * sees what an earlier one wrote.
 */
#include <stdlib.h>

#include "engines.h"

/* Planes that lie apart get cache lines of their own. */
#define GAP_ALIGN 64

/*
 * A plane behind a pointer.
 * @task: Its task in the caller's job.
 * @plane: Its number in that task.
 * @offset: Where its first row lies in the buffer.
 * @copy: The address of @offset in the buffer's mapping.
 */
struct staged {
	struct tcv_task *task;
	u32 plane;
	struct tcv_region region;
	u64 offset;
	u8 *copy;
};

/*
 * A job's copy of its pointers' memory.
 * @tasks: Its tasks, with the buffer in place of each pointer.
 * @planes: The planes behind pointers.
 */
struct tcvl_stage {
	struct tcvl_job *job;
	struct tcv_task *tasks;
	struct staged *planes;
	size_t count;
	struct tinycv_buffer *buffer;
};

static void collect(struct tcvl_stage *stage, struct tcv_task *task)
{
	for (u32 i = 0; i < TCVL_IMAGE_PLANES; i++)
		if (tcvl_is_pointer(tcvl_memory(task, i)))
			stage->planes[stage->count++] = (struct staged){
				.task = task,
				.plane = i,
				.region = tcv_region(tcvl_image(task,
								tcvl_is_dst(i)),
						     i % DRM_TINYCV_MAX_PLANES),
			};
}

/* By insertion, since qsort() may allocate. */
static void sort_by_address(struct staged *planes, size_t count)
{
	for (size_t i = 1; i < count; i++) {
		struct staged plane = planes[i];
		size_t at = i;

		for (; at && planes[at - 1].region.offset > plane.region.offset;
		     at--)
			planes[at] = planes[at - 1];
		planes[at] = plane;
	}
}

/* Gives each plane its offset, and returns the size of the buffer. */
static u64 place(struct tcvl_stage *stage)
{
	u64 size = 0, covered = 0, shift = 0;

	sort_by_address(stage->planes, stage->count);
	for (size_t i = 0; i < stage->count; i++) {
		struct staged *plane = &stage->planes[i];
		u64 address = plane->region.offset;

		if (address >= covered)
			shift = address - ALIGN(size, GAP_ALIGN);
		plane->offset = address - shift;
		covered = max(covered,
			      address + tcv_region_extent(&plane->region));
		size = covered - shift;
	}
	return size;
}

static void redirect(struct tcvl_stage *stage, struct staged *staged, u8 *data)
{
	struct tcv_task *task =
		stage->tasks + (staged->task - stage->job->tasks);
	struct drm_tinycv_plane *plane =
		tcvl_image(task, tcvl_is_dst(staged->plane))->planes +
		staged->plane % DRM_TINYCV_MAX_PLANES;

	tcvl_memory(task, staged->plane)->id = stage->buffer->object;
	plane->handle = stage->buffer->object->handle;
	plane->offset = staged->offset;
	staged->copy = data + staged->offset;
}

static int span_in(void *context, u64 address, u64 bytes)
{
	struct staged *plane = context;

	memcpy(plane->copy + (address - plane->region.offset),
	       (void *)(uintptr_t)address, bytes);
	return 0;
}

static int span_out(void *context, u64 address, u64 bytes)
{
	struct staged *plane = context;

	memcpy((void *)(uintptr_t)address,
	       plane->copy + (address - plane->region.offset), bytes);
	return 0;
}

static int copy_in(struct tcvl_stage *stage)
{
	void *data;
	int err = tinycv_buffer_map(stage->buffer, &data);

	if (!err)
		err = tinycv_buffer_begin(stage->buffer, TINYCV_ACCESS_RW);
	if (err)
		return err;

	for (size_t i = 0; i < stage->count; i++) {
		struct staged *plane = &stage->planes[i];

		redirect(stage, plane, data);
		if (!tcvl_is_dst(plane->plane) ||
		    tcv_in_place(&plane->task->op))
			tcv_walk_spans(&plane->region, span_in, plane);
	}
	return tinycv_buffer_end(stage->buffer, TINYCV_ACCESS_RW);
}

static int copy_out(struct tcvl_stage *stage)
{
	int err = tinycv_buffer_begin(stage->buffer, TINYCV_ACCESS_READ);

	if (err)
		return err;

	for (size_t i = 0; i < stage->count; i++) {
		struct staged *plane = &stage->planes[i];
		u32 index = plane->plane % DRM_TINYCV_MAX_PLANES;

		if (tcvl_is_dst(plane->plane))
			tcv_walk_written_spans(&plane->task->op, index,
					       span_out, plane);
	}
	return tinycv_buffer_end(stage->buffer, TINYCV_ACCESS_READ);
}

static void free_stage(struct tcvl_stage *stage)
{
	if (!stage)
		return;
	tinycv_buffer_destroy(stage->buffer);
	free(stage->planes);
	free(stage->tasks);
	free(stage);
}

static struct tcvl_stage *new_stage(struct tcvl_job *job)
{
	struct tcvl_stage *stage = malloc(sizeof(*stage));

	if (!stage)
		return NULL;

	*stage = (struct tcvl_stage){
		.job = job,
		.tasks = calloc(job->count, sizeof(*stage->tasks)),
		.planes = calloc(job->count * TCVL_IMAGE_PLANES,
				 sizeof(*stage->planes)),
	};
	if (stage->tasks && stage->planes)
		return stage;

	free_stage(stage);
	return NULL;
}

static void drop_buffer(struct tcvl_stage *stage)
{
	tinycv_buffer_destroy(stage->buffer);
	stage->buffer = NULL;
}

/* Finds the planes where they now lie, and a buffer that holds them. */
static int lay_out(struct tcvl_stage *stage)
{
	struct tcvl_job *job = stage->job;
	u64 size;

	stage->count = 0;
	for (u32 i = 0; i < job->count; i++) {
		stage->tasks[i] = job->tasks[i];
		collect(stage, &job->tasks[i]);
	}

	size = place(stage);
	if (size <= tinycv_buffer_size(stage->buffer))
		return 0;

	/* In another order, the same planes may need other gaps. */
	if (job->prepared)
		size += stage->count * GAP_ALIGN;
	drop_buffer(stage);
	return tinycv_buffer_create(job->ctx, size, &stage->buffer);
}

static int run(struct tcvl_stage *stage, enum tinycv_engine engine)
{
	struct tcvl_job *job = stage->job;
	struct tcvl_job copy = {
		.ctx = job->ctx,
		.tasks = stage->tasks,
		.count = job->count,
		.kept = job->kept,
	};
	int err;

	/* What the fences stand for may still be writing behind a pointer. */
	err = tcvl_job_wait_fences(job);
	if (!err)
		err = lay_out(stage);
	if (!err)
		err = copy_in(stage);
	if (!err)
		err = tcvl_driver_run(&copy, engine, 0);
	if (!err)
		err = copy_out(stage);
	job->taken = copy.taken;

	/* It may be quarantined. */
	if (err && job->taken)
		drop_buffer(stage);
	return err;
}

int tcvl_staged_run(struct tcvl_job *job, enum tinycv_engine engine)
{
	struct tcvl_stage *stage = job->kept.stage ?: new_stage(job);
	int err = stage ? run(stage, engine) : tcvl_no_memory();

	if (job->prepared)
		job->kept.stage = stage;
	else
		free_stage(stage);
	return err;
}

int tcvl_staged_prepare(struct tcvl_job *job)
{
	job->kept.stage = new_stage(job);
	return job->kept.stage ? lay_out(job->kept.stage) : tcvl_no_memory();
}

void tcvl_staged_unprepare(struct tcvl_job *job)
{
	free_stage(job->kept.stage);
}

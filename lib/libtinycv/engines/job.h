/* SPDX-License-Identifier: MIT */
/* A job, as every engine sees it. */
#ifndef TCVL_JOB_H
#define TCVL_JOB_H

#include "../memory/buffer.h"

/*
 * Planes are numbered through a task: the source's, the destination's, and then a
 * remap's positions. Those always lie in an object that no job writes.
 */
#define TCVL_IMAGE_PLANES (2 * DRM_TINYCV_MAX_PLANES)
#define TCVL_TASK_PLANES (TCVL_IMAGE_PLANES + 1)

static inline bool tcvl_is_dst(u32 plane)
{
	return plane >= DRM_TINYCV_MAX_PLANES && plane < TCVL_IMAGE_PLANES;
}

static inline struct tcv_buffer *tcvl_memory(struct tcv_task *task, u32 plane)
{
	if (plane == TCVL_IMAGE_PLANES)
		return &task->positions;
	return (tcvl_is_dst(plane) ? task->dst : task->src) +
	       plane % DRM_TINYCV_MAX_PLANES;
}

/* The object that a plane lies in; NULL for a pointer, or for no plane. */
static inline struct tcvl_object *
tcvl_object_of(const struct tcv_buffer *memory)
{
	return (struct tcvl_object *)memory->id;
}

static inline bool tcvl_is_pointer(const struct tcv_buffer *memory)
{
	return memory->size && !memory->id;
}

/* Takes a reference to each object of a bound task. */
void tcvl_task_hold(struct tcv_task *task);

void tcvl_task_release(struct tcv_task *task);

/**
 * struct tcvl_kept - A prepared job's allocations; each may be NULL
 * @plans: The user engine's plan of each task.
 * @scratch: Its cursors.
 * @uses: Storage for its list of objects.
 * @ops: Storage for the array of operations that the driver takes.
 * @watch: For a job on the accelerator.
 * @stage: The copy of its pointers' memory, for a kernel engine.
 * @copy: Its copy for the background queue.
 */
struct tcvl_kept {
	const struct tcv_plan **plans;
	struct tcvl_scratch *scratch;
	struct tcvl_use *uses;
	struct drm_tinycv_op *ops;
	struct tcvl_watch *watch;
	struct tcvl_stage *stage;
	struct tcvl_copy *copy;
};

/*
 * Checked tasks that run in order on one engine.
 * @cost: Their total work and scratch memory.
 * @work: The work of each.
 * @one_call: It exists only during one call of the public interface.
 * @taken: Set once an engine has taken the job.
 * @prepared: The engines keep their allocations between runs.
 */
struct tcvl_job {
	struct tinycv *ctx;
	struct tcv_task *tasks;
	u32 count;
	struct tcv_cost cost;
	const u64 *work;
	int *fences;
	u32 fence_count;
	bool one_call;
	bool taken;
	bool prepared;
	struct tcvl_kept kept;
};

static inline struct drm_tinycv_image *tcvl_image(struct tcv_task *task,
						  bool dst)
{
	return dst ? &task->op.dst : &task->op.src;
}

/* @plane counts through the planes of all the job's tasks. */
static inline struct tcvl_object *tcvl_job_object(const struct tcvl_job *job,
						  u32 plane)
{
	return tcvl_object_of(tcvl_memory(&job->tasks[plane / TCVL_TASK_PLANES],
					  plane % TCVL_TASK_PLANES));
}

bool tcvl_job_has_pointers(const struct tcvl_job *job);

void tcvl_job_forget_fences(struct tcvl_job *job);

/* Gives -ECANCELED if a fence carries an error. */
int tcvl_job_wait_fences(const struct tcvl_job *job);

/* Notes that @engine has the job, for tinycv_last_engine() among others. */
void tcvl_job_take(struct tcvl_job *job, enum tinycv_engine engine);

#endif /* TCVL_JOB_H */

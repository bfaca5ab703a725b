// SPDX-License-Identifier: MIT
#include <stdlib.h>
#include <unistd.h>

#include "../socket_fence.h"
#include "engines.h"

/*
 * A copy of a job, which can outlive its batch.
 * @job: The job. Its tasks hold their objects until they have run.
 * @refs: One for the queue, and one for a prepared job that keeps it.
 */
struct tcvl_copy {
	struct tcvl_queued queued;
	struct tcvl_job job;
	atomic_uint refs;
	struct tcvl_signaller signaller;
	int result;
	u8 *tables;
	u64 work[TCV_MAX_OPS];
	int fences[TCVL_MAX_FENCES];
	struct tcv_task tasks[];
};

static void put_copy(struct tcvl_copy *copy)
{
	if (--copy->refs)
		return;

	tcvl_user_unprepare(&copy->job);
	free(copy->queued.claims);
	free(copy->tables);
	free(copy);
}

static void release_objects(struct tcvl_copy *copy)
{
	for (u32 i = 0; i < copy->job.count; i++)
		tcvl_task_release(&copy->tasks[i]);
}

static void run_copy(struct tcvl_queued *queued)
{
	struct tcvl_copy *copy = (struct tcvl_copy *)queued;

	copy->result = tcvl_user_run(&copy->job);
	tcvl_job_forget_fences(&copy->job);
	release_objects(copy);
}

static void end_copy(struct tcvl_queued *queued)
{
	struct tcvl_copy *copy = (struct tcvl_copy *)queued;

	tcvl_socket_fence_signal(&copy->signaller, copy->result);
	put_copy(copy);
}

/* The size of task @index's table; 0 if it shares the previous task's. */
static size_t new_table_size(const struct tcvl_job *job, u32 index)
{
	const struct tcv_task *task = &job->tasks[index];

	if (!task->table || (index && task[-1].table == task->table))
		return 0;
	return tcv_table_size(&task->op);
}

static int copy_tasks(struct tcvl_copy *copy, const struct tcvl_job *job)
{
	size_t total = 0;
	u8 *next;

	for (u32 i = 0; i < job->count; i++)
		total += ALIGN(new_table_size(job, i), sizeof(u64));
	next = malloc(total ?: 1);
	if (!next)
		return -ENOMEM;

	copy->tables = next;
	for (u32 i = 0; i < job->count; i++) {
		struct tcv_task *task = &copy->tasks[i];
		size_t size = new_table_size(job, i);

		copy->work[i] = job->work[i];
		*task = job->tasks[i];
		if (task->table)
			task->table = size ? memcpy(next, task->table, size) :
					     task[-1].table;
		next += ALIGN(size, sizeof(u64));
	}
	return 0;
}

static struct tcvl_copy *new_copy(const struct tcvl_job *job)
{
	struct tcvl_copy *copy =
		malloc(sizeof(*copy) + job->count * sizeof(*copy->tasks));

	if (!copy)
		return NULL;

	copy->queued = (struct tcvl_queued){
		.run = run_copy,
		.end = end_copy,
		.claims = malloc(job->count * TCVL_TASK_PLANES *
				 sizeof(*copy->queued.claims)),
	};
	copy->job = (struct tcvl_job){
		.ctx = job->ctx,
		.tasks = copy->tasks,
		.count = job->count,
		.cost = job->cost,
		.work = copy->work,
		.fences = copy->fences,
	};
	copy->refs = 1;
	copy->signaller.fd = -1;
	copy->tables = NULL;
	if (copy->queued.claims && !copy_tasks(copy, job))
		return copy;

	put_copy(copy);
	return NULL;
}

static void refresh(struct tcvl_copy *copy, const struct tcvl_job *job)
{
	for (u32 i = 0; i < job->count; i++) {
		const void *table = copy->tasks[i].table;

		copy->tasks[i] = job->tasks[i];
		copy->tasks[i].table = table;
	}
}

/* The copy that @job keeps if that is idle, or else a new one, or NULL. */
static struct tcvl_copy *get_copy(struct tcvl_job *job)
{
	struct tcvl_copy *copy = job->kept.copy;

	/* The caller may have seen the fence before end_copy() has returned. */
	if (copy && copy->refs > 1)
		tcvl_queue_sync(&job->ctx->queue);
	if (copy && copy->refs == 1) {
		refresh(copy, job);
		copy->refs++;
		return copy;
	}

	copy = new_copy(job);
	if (!copy || !job->prepared || job->kept.copy)
		return copy;

	if (tcvl_user_prepare(&copy->job)) {
		put_copy(copy);
		return NULL;
	}
	copy->refs++;
	job->kept.copy = copy;
	return copy;
}

static void claim(struct tcvl_queued *queued, u64 key, bool writes)
{
	u32 at = 0;

	while (at < queued->claim_count && queued->claims[at].key != key)
		at++;
	if (at == queued->claim_count)
		queued->claims[queued->claim_count++] =
			(struct tcvl_claim){ .key = key };
	queued->claims[at].writes |= writes;
}

/* Map the objects now, so that the submit itself reports a failure. */
static int claim_objects(struct tcvl_copy *copy)
{
	copy->queued.claim_count = 0;
	for (u32 i = 0; i < copy->job.count * TCVL_TASK_PLANES; i++) {
		struct tcvl_object *object = tcvl_job_object(&copy->job, i);
		void *data;
		int err = object ? tcvl_object_map(object, &data) : 0;

		if (err)
			return err;
		if (object)
			claim(&copy->queued, object->key,
			      tcvl_is_dst(i % TCVL_TASK_PLANES));
	}
	return 0;
}

static int enqueue(struct tcvl_copy *copy, struct tcvl_job *job, bool nonblock)
{
	int err = claim_objects(copy);

	if (err)
		return err;

	for (u32 i = 0; i < job->count; i++)
		tcvl_task_hold(&copy->tasks[i]);
	memcpy(copy->fences, job->fences, job->fence_count * sizeof(int));
	copy->job.fence_count = job->fence_count;

	err = tcvl_queue_add(&job->ctx->queue, &copy->queued, nonblock);
	if (err) {
		release_objects(copy);
		return err;
	}

	job->fence_count = 0;
	tcvl_job_take(job, TINYCV_ENGINE_USER);
	return 0;
}

static int enqueue_with_fence(struct tcvl_copy *copy, struct tcvl_job *job,
			      bool nonblock, int *fence)
{
	int made = tcvl_socket_fence_new(&copy->signaller);
	int err;

	if (made < 0)
		return tcvl_fail_with(made, "cannot make a fence");

	err = enqueue(copy, job, nonblock);
	if (err) {
		tcvl_socket_fence_signal(&copy->signaller, err);
		close(made);
		return err;
	}

	*fence = made;
	return 0;
}

int tcvl_background_submit(struct tcvl_job *job, bool nonblock, int *fence)
{
	struct tcvl_copy *copy = get_copy(job);
	int err;

	if (!copy)
		return tcvl_no_memory();

	err = fence ? enqueue_with_fence(copy, job, nonblock, fence) :
		      enqueue(copy, job, nonblock);
	if (err)
		put_copy(copy);
	return err;
}

void tcvl_background_unprepare(struct tcvl_job *job)
{
	if (job->kept.copy)
		put_copy(job->kept.copy);
}

// SPDX-License-Identifier: MIT
#include "errors.h"
#include "queue.h"
#include "thread.h"

void tcvl_queue_init(struct tcvl_queue *queue)
{
	pthread_condattr_t monotonic;

	*queue = (struct tcvl_queue){ .lock = PTHREAD_MUTEX_INITIALIZER };
	TAILQ_INIT(&queue->jobs);
	pthread_condattr_init(&monotonic);
	pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
	pthread_cond_init(&queue->changed, &monotonic);
	pthread_condattr_destroy(&monotonic);
}

static void destroy(struct tcvl_queue *queue)
{
	pthread_cond_destroy(&queue->changed);
	pthread_mutex_destroy(&queue->lock);
}

/* Drops the lock while the job runs. */
static void run_first(struct tcvl_queue *queue)
{
	struct tcvl_queued *job = TAILQ_FIRST(&queue->jobs);

	pthread_mutex_unlock(&queue->lock);
	job->run(job);
	pthread_mutex_lock(&queue->lock);

	TAILQ_REMOVE(&queue->jobs, job, link);
	job->end(job);
	queue->ended++;
	queue->length--;
	pthread_cond_broadcast(&queue->changed);
}

static void *run_jobs(void *arg)
{
	struct tcvl_queue *queue = arg;

	pthread_mutex_lock(&queue->lock);
	while (queue->length || !queue->stopping) {
		if (queue->length)
			run_first(queue);
		else
			pthread_cond_wait(&queue->changed, &queue->lock);
	}
	pthread_mutex_unlock(&queue->lock);

	if (queue->release) {
		pthread_detach(pthread_self());
		destroy(queue);
		queue->release(queue->owner);
	}
	return NULL;
}

void tcvl_queue_fini(struct tcvl_queue *queue, void (*release)(void *owner),
		     void *owner)
{
	bool busy;

	pthread_mutex_lock(&queue->lock);
	busy = queue->length;
	queue->stopping = true;
	queue->release = busy ? release : NULL;
	queue->owner = owner;
	pthread_cond_broadcast(&queue->changed);
	pthread_mutex_unlock(&queue->lock);
	if (busy)
		return;

	if (queue->started)
		tcvl_thread_join(queue->thread);
	destroy(queue);
	release(owner);
}

static int add_locked(struct tcvl_queue *queue, struct tcvl_queued *job,
		      bool nonblock)
{
	if (!queue->started) {
		int err = tcvl_thread_start(&queue->thread, "tinycv-queue",
					    run_jobs, queue);

		if (err)
			return tcvl_fail_with(err, "cannot start a thread");
		queue->started = true;
	}

	while (queue->length == TCVL_MAX_QUEUED) {
		if (nonblock)
			return tcvl_fail(-EWOULDBLOCK,
					 "%u background jobs have yet to end",
					 TCVL_MAX_QUEUED);
		tcvl_thread_sleep(&queue->changed, &queue->lock, TCVL_FOREVER);
	}

	job->number = queue->ended + queue->length++;
	TAILQ_INSERT_TAIL(&queue->jobs, job, link);
	pthread_cond_broadcast(&queue->changed);
	return 0;
}

int tcvl_queue_add(struct tcvl_queue *queue, struct tcvl_queued *job,
		   bool nonblock)
{
	int err;

	pthread_mutex_lock(&queue->lock);
	err = add_locked(queue, job, nonblock);
	pthread_mutex_unlock(&queue->lock);
	return err;
}

void tcvl_queue_sync(struct tcvl_queue *queue)
{
	pthread_mutex_lock(&queue->lock);
	pthread_mutex_unlock(&queue->lock);
}

/* How many jobs must have ended before the memory can be used. */
static u64 last_conflict(struct tcvl_queue *queue, u64 key, bool writes)
{
	struct tcvl_queued *job = TAILQ_LAST(&queue->jobs, tcvl_queued_list);

	if (!job || pthread_equal(queue->thread, pthread_self()))
		return 0;

	for (; job; job = TAILQ_PREV(job, tcvl_queued_list, link))
		for (u32 i = 0; i < job->claim_count; i++)
			if (job->claims[i].key == key &&
			    (writes || job->claims[i].writes))
				return job->number + 1;
	return 0;
}

int tcvl_queue_wait(struct tcvl_queue *queue, u64 key, bool writes,
		    s64 deadline)
{
	u64 needed;
	int err;

	if (!queue->length)
		return 0;

	pthread_mutex_lock(&queue->lock);
	needed = last_conflict(queue, key, writes);
	while (queue->ended < needed && !tcvl_has_passed(deadline))
		tcvl_thread_sleep(&queue->changed, &queue->lock, deadline);
	err = queue->ended < needed ? -ETIME : 0;
	pthread_mutex_unlock(&queue->lock);
	return err;
}

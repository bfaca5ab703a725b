/* SPDX-License-Identifier: MIT */
/* A context's background jobs, which one thread runs in order. */
#ifndef TCVL_QUEUE_H
#define TCVL_QUEUE_H

#include <stdatomic.h>
#include <sys/queue.h>

#include "thread.h"

/* Matches the default of the driver's max_user_jobs. */
#define TCVL_MAX_QUEUED 512U

/*
 * Memory that a queued job uses.
 * @key: Identifies it, as in watch.h.
 */
struct tcvl_claim {
	u64 key;
	bool writes;
};

/*
 * A job in a queue.
 * @end: Signals its fence, and may free it. It is called under the queue's lock,
 *	so that the job ends for its fence and its buffers at one moment.
 * @number: How many jobs the queue had taken before it.
 */
struct tcvl_queued {
	void (*run)(struct tcvl_queued *job);
	void (*end)(struct tcvl_queued *job);
	struct tcvl_claim *claims;
	u32 claim_count;
	u64 number;

	TAILQ_ENTRY(tcvl_queued) link;
};

/*
 * The jobs and their thread.
 * @lock: Guards the rest. Only the lock of socket_fence.c is taken under it.
 * @changed: Signalled when a job comes or ends, and for @stopping.
 * @jobs: Those that have not ended. The first is running.
 * @length: How many. Also read without the lock.
 * @stopping: @thread ends when there are no more jobs.
 * @release: Called by @thread as it ends, or NULL.
 */
struct tcvl_queue {
	pthread_mutex_t lock;
	pthread_cond_t changed;

	TAILQ_HEAD(tcvl_queued_list, tcvl_queued) jobs;
	atomic_uint length;
	u64 ended;
	bool started;
	bool stopping;
	pthread_t thread;
	void (*release)(void *owner);
	void *owner;
};

/* Also for the child of a fork(), where it forgets the parent's jobs. */
void tcvl_queue_init(struct tcvl_queue *queue);

/*
 * Ends the queue, and then calls @release. That is done here if the queue is
 * empty, and otherwise by its thread after the last job.
 */
void tcvl_queue_fini(struct tcvl_queue *queue, void (*release)(void *owner),
		     void *owner);

/* If the queue is full, waits, or with @nonblock gives -EWOULDBLOCK. */
int tcvl_queue_add(struct tcvl_queue *queue, struct tcvl_queued *job,
		   bool nonblock);

/* Returns once no call of &tcvl_queued.end is in progress. */
void tcvl_queue_sync(struct tcvl_queue *queue);

/*
 * Waits for the jobs so far that write the memory @key, and if @writes for those
 * that read it too. A job does not wait for itself or later ones. Returns 0 or
 * -ETIME, and records no message.
 */
int tcvl_queue_wait(struct tcvl_queue *queue, u64 key, bool writes,
		    s64 deadline);

#endif /* TCVL_QUEUE_H */

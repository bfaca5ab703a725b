/* SPDX-License-Identifier: MIT */
/*
 * fork() handlers. They hold the library's locks across the fork, so that the
 * child never finds one held by a thread that does not exist there. The child
 * then drops what belongs to the parent: each context's node, threads and
 * background jobs, and the jobs' ends of their fences.
 */
#ifndef TCVL_FORK_H
#define TCVL_FORK_H

#include <pthread.h>
#include <sys/queue.h>

#include "node.h"
#include "queue.h"
#include "workers.h"

/**
 * struct tcvl_fork_guard - The parts of a context that the handlers need
 * @lock: Its lock.
 * @node: Its node.
 * @workers: Its workers.
 * @queue: Its background jobs.
 * @link: In the list of all guards.
 */
struct tcvl_fork_guard {
	pthread_mutex_t *lock;
	struct tcvl_node *node;
	struct tcvl_workers *workers;
	struct tcvl_queue *queue;

	LIST_ENTRY(tcvl_fork_guard) link;
};

/* The caller fills in all of @guard but its link. */
int tcvl_fork_guard_add(struct tcvl_fork_guard *guard);
void tcvl_fork_guard_remove(struct tcvl_fork_guard *guard);

#endif /* TCVL_FORK_H */

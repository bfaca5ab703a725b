// SPDX-License-Identifier: MIT
#include "fork.h"
#include "socket_fence.h"
#include "watch.h"

/* Guards the list. It is taken before every other lock of the library. */
static pthread_mutex_t list_lock = PTHREAD_MUTEX_INITIALIZER;
static LIST_HEAD(, tcvl_fork_guard) guards;
static int install_error;

static void before_fork(void)
{
	struct tcvl_fork_guard *guard;

	pthread_mutex_lock(&list_lock);
	for (guard = LIST_FIRST(&guards); guard; guard = LIST_NEXT(guard, link))
		pthread_mutex_lock(guard->lock);
	tcvl_watch_lock();
	tcvl_socket_fence_lock();
}

static void after_fork(bool in_child)
{
	struct tcvl_fork_guard *guard = LIST_FIRST(&guards);

	tcvl_socket_fence_unlock(in_child);
	tcvl_watch_unlock(in_child);
	for (; guard; guard = LIST_NEXT(guard, link)) {
		if (in_child) {
			tcvl_node_leave_to_parent(guard->node);
			tcvl_workers_init(guard->workers);
			tcvl_queue_init(guard->queue);
		}
		pthread_mutex_unlock(guard->lock);
	}
	pthread_mutex_unlock(&list_lock);
}

static void in_parent(void)
{
	after_fork(false);
}

static void in_child(void)
{
	after_fork(true);
}

/* At load time, because doing it on first use would itself race with fork(). */
__attribute__((constructor)) static void install_handlers(void)
{
	install_error = -pthread_atfork(before_fork, in_parent, in_child);
}

int tcvl_fork_guard_add(struct tcvl_fork_guard *guard)
{
	if (install_error)
		return tcvl_fail_with(install_error,
				      "cannot prepare for fork()");

	pthread_mutex_lock(&list_lock);
	LIST_INSERT_HEAD(&guards, guard, link);
	pthread_mutex_unlock(&list_lock);
	return 0;
}

void tcvl_fork_guard_remove(struct tcvl_fork_guard *guard)
{
	pthread_mutex_lock(&list_lock);
	LIST_REMOVE(guard, link);
	pthread_mutex_unlock(&list_lock);
}

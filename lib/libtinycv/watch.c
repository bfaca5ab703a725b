// SPDX-License-Identifier: MIT
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <sys/resource.h>
#include <unistd.h>

#include "thread.h"
#include "watch.h"

/* The fences may take an eighth of the process's descriptors, or at least 4. */
#define MIN_FENCES 4
#define DESCRIPTORS_PER_FENCE 8

#define RECHECK_US 1000

enum state {
	/* The submitting thread will report how the job fares. */
	STATE_SUBMITTING,
	/* The fence will. */
	STATE_QUEUED,
	/* The device would not stop, and may write the buffers at any time. */
	STATE_STUCK,
	/* It is kept for a later job, and is not in the list. */
	STATE_IDLE,
};

/*
 * One job.
 * @link: In the list of all watches. Those of one owner are adjacent, and the
 *	oldest comes first.
 * @state: How its end will become known.
 * @kept: It is not freed when its job ends.
 * @fence: Its sync_file, while it is queued.
 */
struct tcvl_watch {
	TAILQ_ENTRY(tcvl_watch) link;
	const void *owner;
	enum state state;
	bool kept;
	int fence;
	u32 count;
	struct {
		u64 key;
		bool writes;
	} buffers[];
};

TAILQ_HEAD(watch_list, tcvl_watch);

/* Guards the list, and the state of each watch in it. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct watch_list watches = TAILQ_HEAD_INITIALIZER(watches);
static atomic_uint fences;

/* The loop's body may drop @watch. */
#define for_each_watch(watch, next)                               \
	for ((watch) = TAILQ_FIRST(&watches);                     \
	     (watch) && ((next) = TAILQ_NEXT(watch, link), true); \
	     (watch) = (next))

struct tcvl_watch *tcvl_watch_new(const void *owner, u32 buffers, bool kept)
{
	struct tcvl_watch *watch =
		malloc(sizeof(*watch) + buffers * sizeof(*watch->buffers));

	if (watch)
		*watch = (struct tcvl_watch){
			.owner = owner,
			.state = kept ? STATE_IDLE : STATE_SUBMITTING,
			.kept = kept,
		};
	return watch;
}

bool tcvl_watch_reuse(struct tcvl_watch *watch)
{
	bool idle;

	pthread_mutex_lock(&lock);
	idle = watch->state == STATE_IDLE;
	if (idle) {
		watch->state = STATE_SUBMITTING;
		watch->count = 0;
	}
	pthread_mutex_unlock(&lock);
	return idle;
}

void tcvl_watch_drop(struct tcvl_watch *watch)
{
	pthread_mutex_lock(&lock);
	watch->kept = false;
	if (watch->state == STATE_IDLE)
		free(watch);
	pthread_mutex_unlock(&lock);
}

void tcvl_watch_add(struct tcvl_watch *watch, u64 key, bool writes)
{
	watch->buffers[watch->count].key = key;
	watch->buffers[watch->count++].writes = writes;
}

void tcvl_watch_start(struct tcvl_watch *watch)
{
	struct tcvl_watch *before;

	pthread_mutex_lock(&lock);
	before = TAILQ_LAST(&watches, watch_list);
	while (before && before->owner != watch->owner)
		before = TAILQ_PREV(before, watch_list, link);
	if (before)
		TAILQ_INSERT_AFTER(&watches, before, watch, link);
	else
		TAILQ_INSERT_TAIL(&watches, watch, link);
	pthread_mutex_unlock(&lock);
}

static void end_locked(struct tcvl_watch *watch, int result)
{
	if (watch->state == STATE_QUEUED) {
		int state;

		/* A thread that is cancelled here would never unlock. */
		pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state);
		close(watch->fence);
		pthread_setcancelstate(state, NULL);
		fences--;
	}

	if (result == -ENOTRECOVERABLE) {
		watch->state = STATE_STUCK;
	} else {
		TAILQ_REMOVE(&watches, watch, link);
		watch->state = STATE_IDLE;
		if (!watch->kept)
			free(watch);
	}
}

void tcvl_watch_end(struct tcvl_watch *watch, int result)
{
	pthread_mutex_lock(&lock);
	end_locked(watch, result);
	pthread_mutex_unlock(&lock);
}

void tcvl_watch_follow(struct tcvl_watch *watch, int fence)
{
	pthread_mutex_lock(&lock);
	watch->state = STATE_QUEUED;
	watch->fence = fence;
	fences++;
	pthread_mutex_unlock(&lock);
}

bool tcvl_watch_has_room(void)
{
	struct rlimit limit;

	return fences < MIN_FENCES ||
	       (!getrlimit(RLIMIT_NOFILE, &limit) &&
		fences < limit.rlim_cur / DESCRIPTORS_PER_FENCE);
}

/*
 * Ends a queued watch if its job has ended, and returns whether it is still
 * running. If the fence cannot be read, the job counts as stuck.
 */
static bool check_fence(struct tcvl_watch *watch)
{
	int status;

	if (tcvl_sync_file_status(watch->fence, &status))
		status = -ENOTRECOVERABLE;
	if (status == TCVL_PENDING)
		return true;

	end_locked(watch, status);
	return false;
}

void tcvl_watch_tidy(void)
{
	struct tcvl_watch *watch, *next;
	const void *busy = NULL;

	if (!fences)
		return;

	/* A context's jobs end in order, so stop at its first running one. */
	pthread_mutex_lock(&lock);
	for_each_watch(watch, next) {
		if (watch->state == STATE_QUEUED && watch->owner != busy &&
		    check_fence(watch))
			busy = watch->owner;
	}
	pthread_mutex_unlock(&lock);
}

static bool uses(const struct tcvl_watch *watch, u64 key, bool reads_count)
{
	for (u32 i = 0; i < watch->count; i++)
		if (watch->buffers[i].key == key &&
		    (reads_count || watch->buffers[i].writes))
			return true;
	return false;
}

static int check_memory(u64 key, bool writes)
{
	struct tcvl_watch *watch, *next;
	int err = 0;

	pthread_mutex_lock(&lock);
	for_each_watch(watch, next) {
		if (watch->state == STATE_QUEUED && uses(watch, key, writes))
			check_fence(watch);
	}

	/* As in the driver, what a stuck job only reads stays usable. */
	for_each_watch(watch, next) {
		if (watch->state != STATE_STUCK) {
			if (!err && uses(watch, key, writes))
				err = -ETIME;
		} else if (uses(watch, key, false)) {
			err = -ENOTRECOVERABLE;
		}
	}
	pthread_mutex_unlock(&lock);
	return err;
}

/* This waits only after an unbind, so polling is enough. */
int tcvl_watch_wait(u64 key, bool writes, s64 deadline)
{
	int err;

	while ((err = check_memory(key, writes)) == -ETIME &&
	       !tcvl_has_passed(deadline))
		usleep(RECHECK_US);
	return err;
}

void tcvl_watch_forget(const void *owner)
{
	struct tcvl_watch *watch, *next;

	pthread_mutex_lock(&lock);
	for_each_watch(watch, next) {
		if (watch->owner == owner)
			end_locked(watch, 0);
	}
	pthread_mutex_unlock(&lock);
}

void tcvl_watch_lock(void)
{
	pthread_mutex_lock(&lock);
}

/* A child can use only dma-bufs of its parent's, and those carry the fences. */
void tcvl_watch_unlock(bool in_child)
{
	struct tcvl_watch *watch, *next;

	for_each_watch(watch, next) {
		if (in_child && watch->state != STATE_STUCK)
			end_locked(watch, 0);
	}
	pthread_mutex_unlock(&lock);
}

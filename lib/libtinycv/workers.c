// SPDX-License-Identifier: MIT
#include "thread.h"
#include "workers.h"

/*
 * A thread spins for this long before it sleeps. Waking it takes about as long,
 * which would be much of a small job.
 */
#define SPIN_NS 50000
#define LOCK_TRIES 100

/*
 * A call of tcvl_workers_run().
 * @link: In &tcvl_workers.requests, while @taken is less than @seats.
 * @seats: The most threads that can be of use.
 * @taken: Seats that have been given out.
 * @working: Workers that are in @fn. The request may vanish once this is 0.
 */
struct tcvl_request {
	TAILQ_ENTRY(tcvl_request) link;
	tcvl_work_fn *fn;
	void *arg;
	u32 seats;
	u32 taken;
	atomic_uint working;
};

/* The lock is held for far less time than it takes to sleep on it. */
static void lock(struct tcvl_workers *workers)
{
	for (u32 i = 0; i < LOCK_TRIES; i++)
		if (!pthread_mutex_trylock(&workers->lock))
			return;
	pthread_mutex_lock(&workers->lock);
}

/* Spins until @count is zero, or is not. Returns false if it gave up. */
static bool spin_until(const atomic_uint *count, bool zero)
{
	s64 end = tcvl_now() + SPIN_NS;

	while (!*count != zero)
		if (tcvl_now() > end)
			return false;
	return true;
}

/* Gives out @count seats, and returns the first. Needs the lock. */
static u32 take_seats(struct tcvl_workers *workers,
		      struct tcvl_request *request, u32 count)
{
	workers->vacancies -= count;
	request->taken += count;
	if (count && request->taken == request->seats)
		TAILQ_REMOVE(&workers->requests, request, link);
	return request->taken - count;
}

/* Drops the lock while it works, and while it spins for the next request. */
static void help(struct tcvl_workers *workers, struct tcvl_request *request)
{
	u32 seat = take_seats(workers, request, 1);

	request->working++;
	pthread_mutex_unlock(&workers->lock);
	request->fn(request->arg, seat);

	lock(workers);
	if (!--request->working)
		pthread_cond_broadcast(&workers->left);
	pthread_mutex_unlock(&workers->lock);

	spin_until(&workers->vacancies, false);
	lock(workers);
}

static void *work(void *arg)
{
	struct tcvl_workers *workers = arg;

	lock(workers);
	while (!workers->stopping) {
		if (workers->vacancies)
			help(workers, TAILQ_FIRST(&workers->requests));
		else
			pthread_cond_wait(&workers->wanted, &workers->lock);
	}
	pthread_mutex_unlock(&workers->lock);
	return NULL;
}

void tcvl_workers_init(struct tcvl_workers *workers)
{
	*workers = (struct tcvl_workers){ .lock = PTHREAD_MUTEX_INITIALIZER };
	pthread_cond_init(&workers->wanted, NULL);
	pthread_cond_init(&workers->left, NULL);
	TAILQ_INIT(&workers->requests);
}

void tcvl_workers_fini(struct tcvl_workers *workers)
{
	lock(workers);
	workers->stopping = true;
	pthread_cond_broadcast(&workers->wanted);
	pthread_mutex_unlock(&workers->lock);

	for (u32 i = 0; i < workers->count; i++)
		tcvl_thread_join(workers->threads[i]);
	pthread_cond_destroy(&workers->left);
	pthread_cond_destroy(&workers->wanted);
	pthread_mutex_destroy(&workers->lock);
}

static void reserve_locked(struct tcvl_workers *workers, u32 seats)
{
	while (workers->count + 1 < seats &&
	       !tcvl_thread_start(&workers->threads[workers->count],
				  "tinycv-worker", work, workers))
		workers->count++;
}

void tcvl_workers_reserve(struct tcvl_workers *workers, u32 seats)
{
	lock(workers);
	reserve_locked(workers, seats);
	pthread_mutex_unlock(&workers->lock);
}

void tcvl_workers_run(struct tcvl_workers *workers, u32 seats, tcvl_work_fn *fn,
		      void *arg)
{
	struct tcvl_request request = {
		.fn = fn,
		.arg = arg,
		.seats = seats,
		.taken = 1,
	};

	if (seats == 1) {
		fn(arg, 0);
		return;
	}

	lock(workers);
	reserve_locked(workers, seats);
	TAILQ_INSERT_TAIL(&workers->requests, &request, link);
	workers->vacancies += seats - 1;
	pthread_mutex_unlock(&workers->lock);
	for (u32 i = 1; i < seats; i++)
		pthread_cond_signal(&workers->wanted);

	fn(arg, 0);

	lock(workers);
	take_seats(workers, &request, seats - request.taken);
	pthread_mutex_unlock(&workers->lock);
	if (spin_until(&request.working, true))
		return;

	lock(workers);
	while (request.working)
		tcvl_thread_sleep(&workers->left, &workers->lock, TCVL_FOREVER);
	pthread_mutex_unlock(&workers->lock);
}

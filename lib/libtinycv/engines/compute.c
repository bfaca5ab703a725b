// SPDX-License-Identifier: MIT
#include <signal.h>
#include <stdlib.h>

#include "compute.h"

/* Less work than this is done sooner than a thread can start. */
#define MIN_SHARE_WORK (1U << 21)

/* A context keeps no more working memory than this between jobs. */
#define MAX_KEPT_SCRATCH (8U << 20)

/* Keeps the threads' working memory on different cache lines. */
#define SHARE_ALIGN 128

/**
 * struct tcvl_scratch - Working memory
 * @size: Its bytes.
 * @bytes: The memory.
 */
struct tcvl_scratch {
	size_t size;
	u8 bytes[];
};

/**
 * struct share - The part of a task that one thread does
 * @plan: The plan, which all shares have in common.
 * @task: The task.
 * @memory: Room for its cursor.
 * @part: Which part.
 * @parts: Of how many.
 * @thread: The thread, if it is not the caller.
 */
struct share {
	const struct tcv_plan *plan;
	const struct tcv_task *task;
	u8 *memory;
	u32 part;
	u32 parts;
	pthread_t thread;
};

static struct tcvl_scratch *take_scratch(struct tinycv *ctx, u64 size)
{
	struct tcvl_scratch *scratch = atomic_exchange(&ctx->scratch, NULL);

	if (scratch && scratch->size >= size)
		return scratch;

	free(scratch);
	scratch = size < PTRDIFF_MAX ? malloc(sizeof(*scratch) + size) : NULL;
	if (scratch)
		scratch->size = size;
	return scratch;
}

static void return_scratch(struct tinycv *ctx, struct tcvl_scratch *scratch)
{
	if (scratch->size <= MAX_KEPT_SCRATCH)
		scratch = atomic_exchange(&ctx->scratch, scratch);
	free(scratch);
}

static void run_to_end(struct tcv_cursor *cursor)
{
	while (!tcv_run(cursor, INT32_MAX / 2))
		;
}

static void *run_share(void *arg)
{
	const struct share *share = arg;

	run_to_end(tcv_open(share->plan, share->task, share->part, share->parts,
			    share->memory));
	return NULL;
}

/*
 * Starts threads for the first of @count shares, and returns for how many. They
 * block signals, so that the program's own threads handle them.
 */
static u32 start_threads(struct share *shares, u32 count)
{
	sigset_t all, before;
	u32 started = 0;

	sigfillset(&all);
	sigdelset(&all, SIGSEGV);
	sigdelset(&all, SIGBUS);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	while (started < count && !pthread_create(&shares[started].thread, NULL,
						  run_share, &shares[started]))
		started++;
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	return started;
}

static u32 count_shares(u64 work, u32 threads)
{
	return clamp_t(u64, work / MIN_SHARE_WORK, 1, threads);
}

/* Splits a task into at most @most shares, with @step bytes for each. */
static void run_split(const struct share *whole, u32 most, size_t step)
{
	const struct drm_tinycv_image *dst = &whole->task->op.dst;
	struct share shares[TCVL_MAX_THREADS];
	struct drm_tinycv_refusal why;
	struct tcv_cost cost = {};
	u32 parts, started;

	tcv_check(whole->task, &cost, &why);
	most = min_t(u64, most, (u64)dst->batch * dst->height);
	parts = count_shares(cost.work, most);

	for (u32 i = 0; i < parts; i++) {
		shares[i] = *whole;
		shares[i].memory += i * step;
		shares[i].part = i;
		shares[i].parts = parts;
	}

	/* The caller does the last share, and any that found no thread. */
	started = start_threads(shares, parts - 1);
	for (u32 i = started; i < parts; i++)
		run_share(&shares[i]);
	for (u32 i = 0; i < started; i++)
		pthread_join(shares[i].thread, NULL);
}

int tcvl_user_compute(const struct tcvl_job *job)
{
	struct tinycv *ctx = job->ctx;
	u32 most = count_shares(job->cost.work, ctx->threads);
	size_t step = ALIGN(job->cost.cursor, SHARE_ALIGN);
	u64 size = job->cost.scratch + (most > 1 ? (u64)most * step : 0);
	struct tcvl_scratch *scratch = take_scratch(ctx, size);

	if (!scratch)
		return tcvl_no_memory();

	for (u32 i = 0; i < job->count; i++) {
		struct share whole = {
			.task = &job->tasks[i],
			.memory = scratch->bytes + job->cost.scratch,
		};

		if (most == 1) {
			run_to_end(tcv_begin(whole.task, ctx->kernels,
					     scratch->bytes));
			continue;
		}
		whole.plan = tcv_plan(whole.task, ctx->kernels, scratch->bytes);
		run_split(&whole, most, step);
	}

	return_scratch(ctx, scratch);
	return 0;
}

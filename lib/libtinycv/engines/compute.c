// SPDX-License-Identifier: MIT
/*
 * A wave is a run of tasks, none of which writes what another one touches. Their
 * rows are cut into slices of about equal work. Each thread takes some of those
 * that are left, and fewer towards the end, so all finish together even if one
 * starts late.
 */
#include <stdlib.h>

#include "engines.h"

/* Less work than this is done sooner than a thread can wake. */
#define MIN_THREAD_WORK (1U << 18)

#define SLICES_PER_THREAD 16

/* A context keeps no more working memory than this between jobs. */
#define MAX_KEPT_SCRATCH (8U << 20)

/* So little comes from the stack, which spares a small job two atomic exchanges. */
#define STACK_SCRATCH 4096

/* Keeps the threads' working memory on different cache lines. */
#define SEAT_GAP 128

/* A wave ends when its planes are more scattered than this. */
#define MAX_SPANS 128

/*
 * The working memory of one thread.
 * @task: The task that @cursor is for, or NULL.
 * @memory: Room for it. Unless the job is prepared, also for a plan: a thread
 *	that makes its own does not have to wait for another's.
 */
struct seat {
	const struct tcv_task *task;
	struct tcv_cursor *cursor;
	u8 memory[];
};

/*
 * The working memory of a job.
 * @step: Bytes from one &struct seat to the next.
 * @bytes: The seats.
 */
struct tcvl_scratch {
	size_t size;
	size_t step;
	u8 bytes[];
};

/*
 * Tasks that threads are working on.
 * @threads: How many are wanted.
 * @slices: How many all the tasks have.
 * @next: The first slice that no thread has taken.
 * @starts: The first slice of each task from @first on, and then @slices.
 */
struct wave {
	const struct tcvl_job *job;
	struct tcvl_scratch *scratch;
	u32 threads;
	u32 first;
	u32 slices;
	atomic_uint next;
	u32 starts[TCV_MAX_OPS + 1];
};

static u32 count_threads(const struct tcvl_job *job, u64 work)
{
	return clamp_t(u64, work / MIN_THREAD_WORK, 1, job->ctx->threads);
}

u32 tcvl_user_threads(const struct tcvl_job *job)
{
	return count_threads(job, job->cost.work);
}

static struct seat *seat_at(struct tcvl_scratch *scratch, u32 index)
{
	return (void *)(scratch->bytes + index * scratch->step);
}

/* Makes @seats empty seats of @bytes. Uses or frees @scratch, or NULL. */
static struct tcvl_scratch *make_seats(struct tcvl_scratch *scratch, u32 seats,
				       size_t bytes)
{
	size_t step = ALIGN(sizeof(struct seat) + bytes, SEAT_GAP) + SEAT_GAP;
	u64 size = (u64)seats * step;

	if (!scratch || scratch->size < size) {
		free(scratch);
		scratch = size < PTRDIFF_MAX ? malloc(sizeof(*scratch) + size) :
					       NULL;
		if (!scratch)
			return NULL;
		scratch->size = size;
	}

	scratch->step = step;
	for (u32 i = 0; i < seats; i++)
		seat_at(scratch, i)->task = NULL;
	return scratch;
}

static void return_scratch(struct tinycv *ctx, struct tcvl_scratch *scratch)
{
	if (scratch->size <= MAX_KEPT_SCRATCH)
		scratch = atomic_exchange(&ctx->scratch, scratch);
	free(scratch);
}

static void run_rows(const struct tcvl_job *job, struct seat *seat, u32 index,
		     u64 first, u64 end)
{
	const struct tcv_task *task = &job->tasks[index];

	if (seat->task != task) {
		seat->task = task;
		if (job->kept.plans)
			seat->cursor = tcv_open(job->kept.plans[index], task,
						seat->memory);
		else
			seat->cursor = tcv_begin(task, job->ctx->kernels,
						 seat->memory);
	}

	tcv_seek(seat->cursor, first, end);
	while (!tcv_run(seat->cursor, INT32_MAX / 2))
		;
}

static void take_slices(void *arg, u32 seat)
{
	struct wave *wave = arg;
	const u32 *start = wave->starts;
	u32 index = wave->first;

	for (u32 at = wave->next; at < wave->slices; at = wave->next) {
		u32 count = DIV_ROUND_UP(wave->slices - at, 2 * wave->threads);
		u64 rows;

		for (; at >= start[1]; start++)
			index++;
		count = min(count, start[1] - at);
		if (!atomic_compare_exchange_weak(&wave->next, &at, at + count))
			continue;

		rows = tcv_rows(&wave->job->tasks[index]);
		at -= start[0];
		run_rows(wave->job, seat_at(wave->scratch, seat), index,
			 rows * at / (start[1] - start[0]),
			 rows * (at + count) / (start[1] - start[0]));
	}
}

static void run_wave(const struct tcvl_job *job, struct tcvl_scratch *scratch,
		     u32 first, u32 end)
{
	struct wave wave = { .job = job, .scratch = scratch, .first = first };
	u64 work = 0, slice;

	for (u32 i = first; i < end; i++)
		work += job->work[i];
	wave.threads = count_threads(job, work);
	slice = 1 + (wave.threads > 1 ?
			     work / (wave.threads * SLICES_PER_THREAD) :
			     work);

	for (u32 i = first; i < end; i++) {
		wave.slices +=
			min(job->work[i] / slice + 1, tcv_rows(&job->tasks[i]));
		wave.starts[i - first + 1] = wave.slices;
	}
	tcvl_workers_run(&job->ctx->workers, min(wave.threads, wave.slices),
			 take_slices, &wave);
}

/*
 * Planes are compared by their addresses, from first byte to last. Neighbours
 * are joined, so a frame and a tensor are two spans however many crops they have.
 */
struct span {
	u64 start;
	u64 end;
	u32 stride;
	bool written;
};

struct spans {
	u32 count;
	struct span list[MAX_SPANS];
};

static u32 list_planes(struct span *spans, const struct drm_tinycv_image *image,
		       const struct tcv_buffer *memory, bool written)
{
	u32 i;

	for (i = 0; i < DRM_TINYCV_MAX_PLANES && memory[i].size; i++) {
		struct tcv_region region = tcv_region(image, i);
		u64 start = memory[i].address + region.offset;

		spans[i] = (struct span){ start,
					  start + tcv_region_extent(&region),
					  region.stride, written };
	}
	return i;
}

static bool conflicts(const struct spans *spans, const struct span *span)
{
	for (u32 i = 0; i < spans->count; i++) {
		const struct span *other = &spans->list[i];

		if ((span->written || other->written) &&
		    span->start < other->end && other->start < span->end)
			return true;
	}
	return false;
}

/* The padding after a last row does not keep two images apart. */
static void add_span(struct spans *spans, const struct span *span)
{
	for (u32 i = 0; i < spans->count; i++) {
		struct span *other = &spans->list[i];

		if (span->written == other->written &&
		    span->start < other->end + span->stride &&
		    other->start < span->end + span->stride) {
			other->start = min(other->start, span->start);
			other->end = max(other->end, span->end);
			return;
		}
	}
	spans->list[spans->count++] = *span;
}

static bool try_to_add(struct spans *spans, const struct tcv_task *task)
{
	struct span own[TCVL_IMAGE_PLANES];
	u32 count = list_planes(own, &task->op.src, task->src, false);

	count += list_planes(own + count, &task->op.dst, task->dst, true);
	if (spans->count + count > MAX_SPANS)
		return false;

	for (u32 i = 0; i < count; i++)
		if (conflicts(spans, &own[i]))
			return false;
	for (u32 i = 0; i < count; i++)
		add_span(spans, &own[i]);
	return true;
}

/* Just past the wave that starts at task @first. */
static u32 wave_end(const struct tcvl_job *job, u32 first)
{
	struct spans spans;
	u32 end = first;

	spans.count = 0;
	while (end < job->count && try_to_add(&spans, &job->tasks[end]))
		end++;
	return end;
}

static void run_tasks(const struct tcvl_job *job, struct tcvl_scratch *scratch,
		      u32 threads)
{
	for (u32 i = 0, end; i < job->count; i = end) {
		if (threads > 1) {
			end = wave_end(job, i);
			run_wave(job, scratch, i, end);
		} else {
			end = i + 1;
			run_rows(job, seat_at(scratch, 0), i, 0,
				 tcv_rows(&job->tasks[i]));
		}
	}
}

static void run_on_stack(const struct tcvl_job *job)
{
	union {
		struct tcvl_scratch scratch;
		u8 room[sizeof(struct tcvl_scratch) + sizeof(struct seat) +
			STACK_SCRATCH];
	} own;

	own.scratch.step = 0;
	seat_at(&own.scratch, 0)->task = NULL;
	run_tasks(job, &own.scratch, 1);
}

int tcvl_user_compute(const struct tcvl_job *job)
{
	u32 threads = tcvl_user_threads(job);
	struct tcvl_scratch *scratch;

	if (job->kept.scratch) {
		run_tasks(job, job->kept.scratch, threads);
		return 0;
	}
	if (threads == 1 && job->cost.scratch <= STACK_SCRATCH) {
		run_on_stack(job);
		return 0;
	}

	scratch = make_seats(atomic_exchange(&job->ctx->scratch, NULL), threads,
			     job->cost.scratch);
	if (!scratch)
		return tcvl_no_memory();

	run_tasks(job, scratch, threads);
	return_scratch(job->ctx, scratch);
	return 0;
}

int tcvl_compute_prepare(struct tcvl_job *job)
{
	u32 threads = tcvl_user_threads(job);
	struct tcvl_kept *kept = &job->kept;
	u64 size = job->count * sizeof(void *) + job->cost.plans;
	void *next;

	kept->plans = size < PTRDIFF_MAX ? malloc(size) : NULL;
	kept->scratch = make_seats(NULL, threads, job->cost.cursor);
	if (!kept->plans || !kept->scratch)
		return tcvl_no_memory();

	next = kept->plans + job->count;
	for (u32 i = 0; i < job->count; i++) {
		kept->plans[i] =
			tcv_plan(&job->tasks[i], job->ctx->kernels, next);
		next = tcv_plan_end(kept->plans[i]);
	}
	tcvl_workers_reserve(&job->ctx->workers, threads);
	return 0;
}

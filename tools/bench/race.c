// SPDX-License-Identifier: MIT
/*
 * bench-race [-t MILLISECONDS] [WORD...]
 *
 * Checks the library and its peers against each other, and then times them in
 * turns, for about that long a case. With words, only the cases whose
 * "group: name" holds one of them run. Prints nanoseconds a call, on a source
 * that is in the cache and on cold ones. With no time, it only checks.
 */
#include <err.h>
#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bench.h"

#define DEFAULT_MS 1000
#define MIN_ROUNDS 2
#define MAX_COLD_ROUNDS 255

/* A swept case has this share of the time. */
#define SWEPT_SHARE 100

/* A sample repeats a call until it is long beside the clock's own cost. */
#define SAMPLE_NS 100000

/* A cruder filter's mean difference, in levels of 255. */
#define ROUGH_LIMIT 6

/* Cold sources are taken in turn from far more memory than a cache holds. */
#define COLD_BYTES (384UL << 20)
#define PAGE 4096

static struct tinycv *scalar;

/* The C library's loads are the widest that the processor has. */
static void read_and_write(struct job *job)
{
	const uint8_t *same = job->in;

	/* The compiler must not see that the two are one. */
	__asm__("" : "+r"(same));
	memset(job->out, memcmp(job->in, same, job->in_size), job->out_size);
}

static const struct contender memory = { "memory", .run = read_and_write };

/* Element @i of a destination, in levels of 255. */
static double level(const struct job *job, const void *image, size_t i)
{
	if (job->dst.type == TINYCV_TYPE_F32)
		return rintf(((const float *)image)[i] * F32_RANGE);
	return ((const uint8_t *)image)[i];
}

/* Wipes the destination, or for a border in place gives it a picture. */
static void reset_output(const struct job *job)
{
	memset(job->out, 0, job->out_size);
	if (job->what->kind == BORDER_IN_PLACE)
		memcpy(job->out, job->in, job->in_size);
}

static void check(struct job *job, const struct contender *contender,
		  const uint8_t *expected)
{
	int tolerance = contender->tolerance ? contender->tolerance(job) :
					       ROUGHLY;
	size_t count = job->out_size;
	double worst = 0, sum = 0;

	/* At the extreme ratios of a sweep, a cruder filter can be far off. */
	if (tolerance == ROUGHLY && job->what->swept)
		return;

	reset_output(job);
	contender->run(job);
	if (!memcmp(job->out, expected, job->out_size))
		return;

	if (job->dst.type == TINYCV_TYPE_F32)
		count /= sizeof(float);
	for (size_t i = 0; i < count; i++) {
		double gap =
			fabs(level(job, job->out, i) - level(job, expected, i));

		worst = gap > worst ? gap : worst;
		sum += gap;
	}
	if (tolerance == ROUGHLY ? sum / count > ROUGH_LIMIT :
				   worst > tolerance)
		errx(EXIT_FAILURE,
		     "%s: %s and the scalar kernels differ by up to %g, and by %.2f on average",
		     job->name, contender->name, worst, sum / count);
}

static void check_all(struct job *job, const struct contender *const *list,
		      size_t count)
{
	uint8_t *expected = allocate(job->out_size);

	reset_output(job);
	job_run(job, scalar);
	memcpy(expected, job->out, job->out_size);
	if (opencv_exact_peer.prepare(job))
		check(job, &opencv_exact_peer, expected);
	for (size_t i = 0; i < count; i++)
		check(job, list[i], expected);
	free(expected);
}

/*
 * Other processes would hold up the slowest contender most, so a job on one
 * thread is timed by that thread's own clock.
 */
static double time_calls(struct job *job, const struct contender *contender,
			 uint64_t calls)
{
	clockid_t clock = job->what->threads ? CLOCK_MONOTONIC :
					       CLOCK_THREAD_CPUTIME_ID;
	uint64_t start = clock_ns(clock);

	for (uint64_t i = 0; i < calls; i++)
		contender->run(job);
	return (double)(clock_ns(clock) - start) / calls;
}

/* The first call takes back the caches from the last contender. */
static double warm_sample(struct job *job, const struct contender *contender)
{
	double first = time_calls(job, contender, 1);

	return time_calls(job, contender, 1 + SAMPLE_NS / (first + 1));
}

static void time_warm(struct job *job, const struct contender *const *list,
		      size_t count, uint64_t duration)
{
	uint64_t end = now_ns() + duration;
	double best[MAX_CONTENDERS + 1];

	for (int round = 0; round < MIN_ROUNDS || now_ns() < end; round++) {
		for (size_t i = 0; i < count; i++) {
			double each = warm_sample(job, list[i]);

			best[i] = round ? fmin(best[i], each) : each;
		}
	}
	for (size_t i = 0; i < count; i++)
		record(job->what->group, job->name, list[i]->name, best[i]);
}

/* Noise, which as floats lies between 0.5 and 1. */
static uint8_t *cold_source(size_t size)
{
	static uint32_t *pool;
	static size_t used;

	if (!pool) {
		pool = allocate(COLD_BYTES);
		for (uint32_t i = 0; i < COLD_BYTES / sizeof(*pool); i++)
			pool[i] = 0x3f000000 | (i * 2654435761U) >> 9;
	}

	/* A gap keeps the end of one source from prefetching the next. */
	size = (size / PAGE + 2) * PAGE;
	used = used + size > COLD_BYTES ? size : used + size;
	return (uint8_t *)pool + used - size;
}

static int compare(const void *a, const void *b)
{
	double x = *(const double *)a, y = *(const double *)b;

	return (x > y) - (x < y);
}

/* Only the source is cold: a camera's tensor is written again for each frame. */
static void time_cold(struct job *job, const struct contender *const *list,
		      size_t count, uint64_t duration)
{
	double times[MAX_CONTENDERS + 1][MAX_COLD_ROUNDS];
	uint8_t *own = job->in;
	size_t rounds = 0;
	uint64_t end;

	/* Filling the pool is not part of the time. */
	cold_source(0);
	end = now_ns() + duration;
	do {
		for (size_t i = 0; i < count; i++) {
			job_set_source(job, cold_source(job->in_size));
			times[i][rounds] = time_calls(job, list[i], 1);
		}
	} while (++rounds <= MIN_ROUNDS ||
		 (rounds < MAX_COLD_ROUNDS && now_ns() < end));
	job_set_source(job, own);

	for (size_t i = 0; i < count; i++) {
		char column[32];

		qsort(times[i], rounds, sizeof(**times), compare);
		snprintf(column, sizeof(column), "cold %s", list[i]->name);
		record(job->what->group, job->name, column,
		       times[i][rounds / 2]);
	}
}

/* Returns whether one of @words chose the case. */
static bool race(const struct bench_case *what, char **words, uint64_t duration)
{
	const struct contender *list[MAX_CONTENDERS + 1];
	struct job job;
	size_t count;

	job_describe(&job, what);
	if (!job_is_chosen(&job, words))
		return false;

	job_allocate(&job);
	job_draw(&job);
	count = contenders_prepare(&job, list);
	check_all(&job, list, count);
	if (duration && what->warm_only) {
		time_warm(&job, list, count, duration);
	} else if (duration) {
		list[count++] = &memory;
		time_warm(&job, list, count, duration / 2);
		time_cold(&job, list, count, duration / 2);
	}
	contenders_release(list, count);
	job_free(&job);
	return true;
}

static uint64_t parse_duration(int argc, char **argv)
{
	unsigned long ms = DEFAULT_MS;
	char *end = NULL;
	int option;

	while ((option = getopt(argc, argv, "t:")) != -1) {
		if (option == 't')
			ms = strtoul(optarg, &end, 10);
		if (option != 't' || end == optarg || *end)
			errx(2, "usage: [-t MILLISECONDS] [WORD...]");
	}
	return ms * 1000000ULL;
}

int main(int argc, char **argv)
{
	uint64_t duration = parse_duration(argc, argv);
	bool found = false;

	/* A peer that allocates in each call is spared the page faults. */
	mallopt(M_MMAP_MAX, 0);
	mallopt(M_TRIM_THRESHOLD, -1);

	scalar = open_context(1, TINYCV_OPEN_SCALAR);
	for (size_t i = 0; i < bench_case_count; i++)
		found |= race(&bench_cases[i], argv + optind, duration);
	for (uint32_t i = 0; i < SWEPT_CASES; i++) {
		struct bench_case what = swept_case(i);

		found |= race(&what, argv + optind, duration / SWEPT_SHARE);
	}

	tinycv_close(scalar);
	if (!found)
		errx(2, "no case has such a name");
	return EXIT_SUCCESS;
}

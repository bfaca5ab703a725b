// SPDX-License-Identifier: MIT
/*
 * bench-race [-t MILLISECONDS] [WORD...]
 *
 * Checks the library and its peers against each other, and then times them in
 * turns, for about that long a case. With words, only the cases whose
 * "group: name" holds one of them run. Prints nanoseconds a call.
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
#define MAX_RUNNERS 8

/* A sample repeats a call until it is long beside the clock's own cost. */
#define SAMPLE_NS 100000

/* A cruder filter's mean difference, in levels of 255. */
#define ROUGH_LIMIT 6

struct runner {
	const struct contender *contender;
	double best;
};

static struct tinycv *one_thread, *two_threads, *scalar;
static uint8_t *copy_from, *copy_to;

static bool always(const struct job *job)
{
	return true;
}

static bool wants_threads(const struct job *job)
{
	return job->what->threads;
}

static int exactly(const struct job *job)
{
	return 0;
}

static void run_one_thread(struct job *job)
{
	job_run(job, one_thread);
}

static void run_two_threads(struct job *job)
{
	job_run(job, two_threads);
}

/* A copy that reads and writes as many bytes as the two images hold. */
static size_t copy_size(const struct job *job)
{
	return (job->in_size + job->out_size) / 2;
}

static bool prepare_copy(const struct job *job)
{
	copy_from = allocate(copy_size(job));
	copy_to = allocate(copy_size(job));
	return true;
}

static void run_copy(struct job *job)
{
	memcpy(copy_to, copy_from, copy_size(job));
}

static void release_copy(void)
{
	free(copy_from);
	free(copy_to);
}

static const struct contender library[] = {
	{ "tinycv", always, run_one_thread, NULL, exactly },
	{ "two threads", wants_threads, run_two_threads, NULL, exactly },
};

static const struct contender copy = { "memcpy", prepare_copy, run_copy,
				       release_copy, NULL };

/* The first null ends the list, so the peer that may be absent comes last. */
static const struct contender *const peers[] = {
	&opencv_peer, &libyuv_peer, &xnnpack_peer, &pillow_peer, NULL,
};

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

/*
 * Fills @runners with those that can do the job right, and counts them. Of the
 * peers, only OpenCV is given floats.
 */
static size_t qualify(struct job *job, struct runner *runners)
{
	uint8_t *expected = allocate(job->out_size);
	size_t count = 0;

	reset_output(job);
	job_run(job, scalar);
	memcpy(expected, job->out, job->out_size);
	if (opencv_exact_peer.prepare(job))
		check(job, &opencv_exact_peer, expected);

	for (size_t i = 0; i < ARRAY_SIZE(library); i++)
		if (library[i].prepare(job))
			runners[count++].contender = &library[i];
	for (size_t i = 0; peers[i] && !job->what->alone; i++)
		if ((!job->what->type || peers[i] == &opencv_peer) &&
		    peers[i]->prepare(job))
			runners[count++].contender = peers[i];
	for (size_t i = 0; i < count; i++)
		check(job, runners[i].contender, expected);

	if (!job->what->alone && copy.prepare(job))
		runners[count++].contender = &copy;
	free(expected);
	return count;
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

/* The first call takes back the caches from the last runner. */
static void sample(struct job *job, struct runner *runner)
{
	double first = time_calls(job, runner->contender, 1);
	double each =
		time_calls(job, runner->contender, 1 + SAMPLE_NS / (first + 1));

	if (!runner->best || each < runner->best)
		runner->best = each;
}

static void race(struct job *job, uint64_t duration)
{
	struct runner runners[MAX_RUNNERS] = {};
	uint64_t end;
	size_t count;

	job->in = allocate(job->in_size);
	job->out = allocate(job->out_size);
	job->src.planes[0].data = job->in;
	job->dst.planes[0].data = job->out;
	job_draw(job);
	count = qualify(job, runners);

	end = now_ns() + duration;
	for (int round = 0; round < MIN_ROUNDS || now_ns() < end; round++)
		for (size_t i = 0; i < count; i++)
			sample(job, &runners[i]);

	for (size_t i = 0; i < count; i++) {
		const struct contender *contender = runners[i].contender;

		record(job->what->group, job->name, contender->name,
		       runners[i].best);
		if (contender->release)
			contender->release();
	}
	free(job->in);
	free(job->out);
}

static bool is_chosen(const struct job *job, char **words)
{
	char title[2 * sizeof(job->name)];

	snprintf(title, sizeof(title), "%s: %s", job->what->group, job->name);
	for (char **word = words; *word; word++)
		if (strstr(title, *word))
			return true;
	return !*words;
}

static struct tinycv *open_context(uint32_t threads, uint32_t flags)
{
	TINYCV_OPTS(tinycv_open_opts, opts, .engine = TINYCV_ENGINE_USER,
		    .threads = threads, .flags = flags);
	struct tinycv *ctx;

	must(tinycv_open(&ctx, &opts));
	return ctx;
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

	one_thread = open_context(1, 0);
	two_threads = open_context(2, 0);
	scalar = open_context(1, TINYCV_OPEN_SCALAR);

	for (size_t i = 0; i < bench_case_count; i++) {
		struct job job;

		job_describe(&job, &bench_cases[i]);
		if (is_chosen(&job, argv + optind)) {
			race(&job, duration);
			found = true;
		}
	}

	tinycv_close(scalar);
	tinycv_close(two_threads);
	tinycv_close(one_thread);
	if (!found)
		errx(2, "no case has such a name");
	return EXIT_SUCCESS;
}

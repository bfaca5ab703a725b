// SPDX-License-Identifier: MIT
/*
 * bench-trace [WORD...]
 * bench-trace-peers [WORD...]
 *
 * Does each chosen case once in each of the library's ways, or once with each
 * peer, between two calls of trace_mark(), for an emulator to trace. Prints a
 * line for each of those.
 */
#include <stdlib.h>
#include <string.h>

#include "bench.h"

void trace_mark(void);

void __attribute__((noinline)) trace_mark(void)
{
	__asm__ volatile("" ::: "memory");
}

static bool is_ours(const struct contender *contender)
{
	return !strcmp(contender->name, "tinycv") ||
	       !strcmp(contender->name, "scale-first");
}

/* Beside a larger source, finding a few symbols is nothing. */
#define SMALL_SOURCE 200000

/* A first call sets up things that later ones do not. */
static void warm_up(struct job *job, const struct contender *contender)
{
	static const struct contender *warm[MAX_CONTENDERS];
	size_t i = 0;

	while (warm[i] && warm[i] != contender)
		i++;
	if ((!warm[i] && !is_ours(contender)) || job->in_size < SMALL_SOURCE)
		contender->run(job);
	warm[i] = contender;
}

static void trace(const struct bench_case *what, char **words)
{
	const struct contender *list[MAX_CONTENDERS];
	bool ours = !&opencv_peer;
	struct job job;
	size_t count;

	job_describe(&job, what);
	if (what->threads || (what->alone && !ours) ||
	    !job_is_chosen(&job, words))
		return;

	job_allocate(&job);
	count = contenders_prepare(&job, list);
	/* The library tells the others where a letterbox has its picture. */
	if (!ours && is_letterbox(&job))
		list[0]->run(&job);

	for (size_t i = 0; i < count; i++) {
		if (is_ours(list[i]) != ours)
			continue;
		warm_up(&job, list[i]);
		trace_mark();
		list[i]->run(&job);
		trace_mark();
		record(job.what->group, job.name, list[i]->name, 0);
	}
	contenders_release(list, count);
	job_free(&job);
}

int main(int argc, char **argv)
{
	for (size_t i = 0; i < bench_case_count; i++)
		trace(&bench_cases[i], argv + 1);
	return EXIT_SUCCESS;
}

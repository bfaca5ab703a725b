// SPDX-License-Identifier: MIT
/* The library as a contender, and the choice of those that meet it. */
#include "bench.h"

#define PEERS 4

static struct tinycv *one_thread, *two_threads;

struct tinycv *open_context(uint32_t threads, uint32_t flags)
{
	TINYCV_OPTS(tinycv_open_opts, opts, .engine = TINYCV_ENGINE_USER,
		    .threads = threads, .flags = flags);
	struct tinycv *ctx;

	must(tinycv_open(&ctx, &opts));
	return ctx;
}

static bool prepare_one_thread(const struct job *job)
{
	one_thread = one_thread ?: open_context(1, 0);
	return true;
}

static bool prepare_two_threads(const struct job *job)
{
	if (job->what->threads)
		two_threads = two_threads ?: open_context(2, 0);
	return job->what->threads;
}

static bool prepare_scale_first(const struct job *job)
{
	return is_letterbox(job) && !job->what->warm_only;
}

static void run_one_thread(struct job *job)
{
	job_run(job, one_thread);
}

static void run_two_threads(struct job *job)
{
	job_run(job, two_threads);
}

static void run_scale_first(struct job *job)
{
	job->scale_first = true;
	job_run(job, one_thread);
	job->scale_first = false;
}

static int exactly(const struct job *job)
{
	return 0;
}

static const struct contender library[] = {
	{ "tinycv", prepare_one_thread, run_one_thread, NULL, exactly },
	{ "two threads", prepare_two_threads, run_two_threads, NULL, exactly },
	{ "scale-first", prepare_scale_first, run_scale_first, NULL, NULL },
};

size_t contenders_prepare(const struct job *job, const struct contender **list)
{
	const struct contender *const peers[PEERS] = {
		&opencv_peer,
		&libyuv_peer,
		&xnnpack_peer,
		&acl_peer,
	};
	const struct bench_case *what = job->what;
	size_t count = 0, wanted = PEERS;

	for (size_t i = 0; i < ARRAY_SIZE(library); i++)
		if (library[i].prepare(job))
			list[count++] = &library[i];

	/* Only OpenCV is given floats. */
	if (what->type || what->swept)
		wanted = 1;
	for (size_t i = 0; i < wanted && !what->alone; i++)
		if (peers[i] && peers[i]->prepare(job))
			list[count++] = peers[i];
	return count;
}

void contenders_release(const struct contender *const *list, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (list[i]->release)
			list[i]->release();
}

// SPDX-License-Identifier: MIT
/* The library over many rounds, and under many threads. */
#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "guest_rig.h"

#define DESCRIPTORS 64
#define ROUNDS 5000
/* The simulated core is slow. This is still more than max_user_jobs. */
#define ACCEL_ROUNDS 600
/* Still more than there are descriptors. */
#define SLOW_ROUNDS 150
#define WARM_UP_ROUNDS 20

#define THREADS 8
#define THREAD_JOBS 18
#define ELEMENTS 500
#define ROOM TCV_SAMPLE_BYTES(ELEMENTS)

/* Opens, queues a job after @before, and closes without waiting. */
static int queue_and_leave(int dmabuf, int before)
{
	TINYCV_OPTS(tinycv_open_opts, opts, .engine = engine);
	struct tinycv_image from = page_in_dmabuf(dmabuf);
	struct tinycv_image to = gray_at(NULL, SIDE, 1);
	struct tinycv_batch *own;
	struct tinycv *opened;
	int fence;

	from.height = to.height;
	assert_works(tinycv_open(&opened, &opts));
	assert_works(tinycv_buffer_create(opened, PAGE, &to.planes[0].buffer));
	assert_works(tinycv_batch_create(opened, &own));
	assert_works(tinycv_batch_rotl(own, &from, &to, 1));
	if (before >= 0)
		assert_works(tinycv_batch_after(own, before));
	assert_works(tinycv_batch_submit(own, 0, &fence));
	assert_int_equal(tinycv_last_engine(), engine);
	tinycv_buffer_destroy(to.planes[0].buffer);
	tinycv_batch_destroy(own);
	tinycv_close(opened);
	return fence;
}

static void run_rounds(int dmabuf, int rounds)
{
	int fence = queue_and_leave(dmabuf, -1);

	while (--rounds) {
		int before = fence;

		fence = queue_and_leave(dmabuf, before);
		close(before);
	}
	assert_works(tinycv_fence_wait(fence, PATIENCE_MS));
	close(fence);
}

static void rounds_leave_nothing_behind(void **state)
{
	int rounds = engine == TINYCV_ENGINE_ACCEL ? ACCEL_ROUNDS : ROUNDS;
	size_t heap, mapped;
	int dmabuf, descriptors;

	limit_descriptors(DESCRIPTORS);
	assert_works(tinycv_buffer_export(src.buffer, TINYCV_ACCESS_READ,
					  &dmabuf));

	run_rounds(dmabuf, WARM_UP_ROUNDS);
	descriptors = count_descriptors();
	mapped = file_number("/proc/self/status", "VmSize:");
	heap = mallinfo2().uordblks;
	run_rounds(dmabuf, kernel_is_debug() ? SLOW_ROUNDS : rounds);

	/* Freed blocks that malloc keeps at hand count as used. */
	assert_in_range(mallinfo2().uordblks, 0, heap + PAGE / 2);
	assert_in_range(file_number("/proc/self/status", "VmSize:"), 0, mapped);
	assert_int_equal(count_descriptors(), descriptors);
}

/**
 * struct worker - A thread, which cannot use cmocka's checks
 * @thread: The thread.
 * @ctx: Its context.
 * @choices: Its samples.
 * @sample: The current one.
 * @want: Its serial result.
 * @right: How many came out so.
 */
struct worker {
	pthread_t thread;
	struct tinycv *ctx;
	struct tcv_random choices;
	struct tcv_sample sample;
	u8 want[ROOM];
	int right;
};

static struct worker workers[THREADS];

/* Every thread imports this for every job, so its handle comes and goes. */
static int shared_source;
static u8 *shared_bytes;

static bool run_sample(struct worker *worker, struct tinycv_buffer *buffer,
		       u32 kind)
{
	struct call call = {
		.ctx = worker->ctx,
		.src = { .flags = TINYCV_PLANE_DMABUF, .fd = shared_source },
		.dst = { .buffer = buffer },
	};
	struct tcv_sample *sample = &worker->sample;
	void *out;
	int err;

	if (tinycv_buffer_map(buffer, &out))
		return false;

	do {
		call_sample_make(sample, &worker->choices,
				 kind++ % TCV_SAMPLE_KINDS, ELEMENTS);
		memcpy(worker->want, out, sample->dst_size);
		reference_run(sample, shared_bytes, worker->want);
		err = call_sample(&call, sample);
	} while (err == -EOPNOTSUPP && engine == TINYCV_ENGINE_ACCEL);
	return !err && tinycv_last_engine() == engine &&
	       !memcmp(out, worker->want, sample->dst_size);
}

static void *work(void *argument)
{
	struct worker *worker = argument;
	struct tinycv_buffer *buffer;

	if (tinycv_buffer_create(worker->ctx, ROOM, &buffer))
		return NULL;
	for (u32 i = 0; i < THREAD_JOBS; i++)
		worker->right += run_sample(worker, buffer, i);
	tinycv_buffer_destroy(buffer);
	return NULL;
}

static void run_workers(bool own_contexts)
{
	TINYCV_OPTS(tinycv_open_opts, opts, .engine = engine);
	struct buffer source = buffer_new(rig.node, ALIGN(ROOM, PAGE));

	fill_noise(&source);
	shared_bytes = source.map;
	shared_source = buffer_export(rig.node, &source, 0);

	for (int i = 0; i < THREADS; i++) {
		workers[i] = (struct worker){ .ctx = ctx, .choices.seed = i };
		if (own_contexts)
			assert_works(tinycv_open(&workers[i].ctx, &opts));
		assert_int_equal(pthread_create(&workers[i].thread, NULL, work,
						&workers[i]),
				 0);
	}
	for (int i = 0; i < THREADS; i++) {
		pthread_join(workers[i].thread, NULL);
		if (own_contexts)
			tinycv_close(workers[i].ctx);
	}
	for (int i = 0; i < THREADS; i++)
		assert_int_equal(workers[i].right, THREAD_JOBS);
}

static void threads_on_one_context(void **state)
{
	run_workers(false);
}

static void threads_on_their_own_contexts(void **state)
{
	run_workers(true);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		LIB_TEST_ON_ALL(rounds_leave_nothing_behind),
		LIB_TEST_ON_ALL(threads_on_one_context),
		LIB_TEST_ON_ALL(threads_on_their_own_contexts),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

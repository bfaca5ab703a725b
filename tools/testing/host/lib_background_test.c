// SPDX-License-Identifier: MIT
/* Jobs that the user engine runs while the caller goes on. */
#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include "../../../lib/libtinycv/engines/stand_in.h"
#include "host_rig.h"

#define BACKGROUND TINYCV_SUBMIT_BACKGROUND
#define NONBLOCK TINYCV_SUBMIT_NONBLOCK
#define CELLS 3
#define SAMPLES 20
#define ELEMENTS 2000
#define MAX_QUEUED 512
#define PATIENCE_MS 60000

/* Buffers of one byte. The first holds 1, and the others 0. */
static struct tinycv_buffer *cells[CELLS];
static struct tinycv_batch *batch;
static struct tinycv *threaded;

/* A fence that the test signals, and that of the job which waits for it. */
static int gate, held;

static u8 *byte_of(u32 cell)
{
	void *data;

	assert_works(tinycv_buffer_map(cells[cell], &data));
	return data;
}

static int setup(void **state)
{
	threaded = open_with_threads(TINYCV_ENGINE_AUTO, 2);
	assert_works(tinycv_batch_create(threaded, &batch));
	for (u32 i = 0; i < CELLS; i++)
		assert_works(tinycv_buffer_create(threaded, 1, &cells[i]));
	*byte_of(0) = 1;
	gate = tcvl_stand_in_new();
	held = -1;
	return gate < 0;
}

static void release_all(void)
{
	tinycv_batch_destroy(batch);
	batch = NULL;
	for (u32 i = 0; i < CELLS; i++) {
		tinycv_buffer_destroy(cells[i]);
		cells[i] = NULL;
	}
	tinycv_close(threaded);
	threaded = NULL;
}

static int teardown(void **state)
{
	tcvl_stand_in_signal(gate, 0);
	release_all();
	close(gate);
	close(held);
	wait_for_library_threads(0);
	return 0;
}

/* Makes the batch double one cell into another. */
static void describe(u32 from, u32 to)
{
	struct tinycv_image src = gray_in(cells[from], 1, 1);
	struct tinycv_image dst = gray_in(cells[to], 1, 1);

	tinycv_batch_reset(batch);
	assert_works(tinycv_batch_rotl(batch, &src, &dst, 1));
}

static void describe_into(u8 *out)
{
	struct tinycv_image src = gray_in(cells[0], 1, 1);
	struct tinycv_image dst = gray_at(out, 1, 1);

	tinycv_batch_reset(batch);
	assert_works(tinycv_batch_rotl(batch, &src, &dst, 1));
}

static void submit_behind_gate(u32 flags)
{
	assert_works(tinycv_batch_after(batch, gate));
	assert_works(tinycv_batch_submit(batch, flags, &held));
	assert_int_equal(tinycv_last_engine(), TINYCV_ENGINE_USER);
}

static bool is_readable(int fence, int timeout_ms)
{
	return poll(&(struct pollfd){ fence, POLLIN, 0 }, 1, timeout_ms);
}

static void a_fence_is_readable_when_its_job_has_ended(void **state)
{
	describe(0, 1);
	submit_behind_gate(0);
	assert_int_equal(fcntl(held, F_GETFD), FD_CLOEXEC);
	wait_for_library_threads(1);
	assert_false(is_readable(held, 0));
	assert_fails(tinycv_fence_wait(held, 1), -ETIME, "not ended");

	tcvl_stand_in_signal(gate, 0);
	assert_true(is_readable(held, PATIENCE_MS));
	assert_works(tinycv_fence_wait(held, 0));
	assert_works(tinycv_buffer_wait(cells[1], TINYCV_ACCESS_RW, 0));
	assert_int_equal(*byte_of(1), 2);
}

static void buffers_wait_for_the_jobs_that_conflict(void **state)
{
	describe(0, 1);
	submit_behind_gate(0);
	assert_works(tinycv_buffer_wait(cells[0], TINYCV_ACCESS_READ, 0));
	assert_works(tinycv_buffer_wait(cells[2], TINYCV_ACCESS_RW, 0));
	assert_fails(tinycv_buffer_wait(cells[0], TINYCV_ACCESS_WRITE, 0),
		     -ETIME, "in use");
	assert_fails(tinycv_buffer_wait(cells[1], TINYCV_ACCESS_READ, 2),
		     -ETIME, "in use");

	describe(0, 2);
	assert_works(tinycv_batch_run(batch));
	assert_int_equal(*byte_of(2), 2);

	describe(1, 2);
	assert_works(tinycv_batch_submit(batch, 0, NULL));
	describe(2, 0);
	tcvl_stand_in_signal(gate, 0);
	assert_works(tinycv_batch_run(batch));
	assert_int_equal(*byte_of(0), 8);
}

static void a_failure_cancels_only_the_jobs_that_wait_for_it(void **state)
{
	int second, third;

	describe(0, 1);
	submit_behind_gate(0);
	assert_works(tinycv_batch_after(batch, held));
	assert_works(tinycv_batch_submit(batch, 0, &second));
	describe(0, 2);
	assert_works(tinycv_batch_submit(batch, 0, &third));

	tcvl_stand_in_signal(gate, -EPERM);
	assert_fails(tinycv_fence_wait(gate, 0), -EREMOTEIO, "accessed");
	assert_works(tinycv_fence_wait(third, -1));
	assert_fails(tinycv_fence_wait(held, 0), -ECANCELED, "did not run");
	assert_fails(tinycv_fence_wait(second, 0), -ECANCELED, "did not run");
	assert_int_equal(*byte_of(1), 0);
	assert_int_equal(*byte_of(2), 2);

	assert_works(tinycv_batch_after(batch, second));
	assert_fails(tinycv_batch_run(batch), -ECANCELED, "did not run");
	close(second);
	close(third);
}

/* A background job is held, so whatever was queued behind it cannot have run. */
static bool goes_to_background(u32 flags, const u8 *out)
{
	int fence;
	bool ended;

	assert_works(tinycv_batch_submit(batch, flags, &fence));
	ended = is_readable(fence, 0);
	assert_int_equal(*out, ended ? 2 : 0);
	close(fence);
	return !ended;
}

static void a_plain_submit_of_pointers_or_on_user_has_ended(void **state)
{
	static u8 out[3];

	describe(0, 1);
	submit_behind_gate(0);

	describe_into(&out[0]);
	assert_false(goes_to_background(0, &out[0]));
	describe_into(&out[1]);
	assert_true(goes_to_background(NONBLOCK, &out[1]));
	describe_into(&out[2]);
	assert_true(goes_to_background(BACKGROUND, &out[2]));

	assert_works(tinycv_set_engine(threaded, TINYCV_ENGINE_USER));
	describe(0, 2);
	assert_false(goes_to_background(0, byte_of(2)));
	*byte_of(2) = 0;
	assert_true(goes_to_background(NONBLOCK, byte_of(2)));

	tcvl_stand_in_signal(gate, 0);
	assert_works(tinycv_buffer_wait(cells[2], TINYCV_ACCESS_READ, -1));
	assert_memory_equal(out, "\2\2\2", sizeof(out));
}

/* The batch and its table are gone by the time that the job runs. */
static void samples_outlive_their_batches(void **state)
{
	struct tinycv *single = open_with_threads(TINYCV_ENGINE_USER, 1);
	static struct trial trial;

	for (u32 seed = 0; seed < trial_count(SAMPLES); seed++) {
		int before = tcvl_stand_in_new(), fence;
		struct call call = call_begin(&trial, NULL, (uintptr_t)*state,
					      seed, ELEMENTS);

		reference_run(&trial.sample, trial.src, trial.want);
		assert_works(tinycv_batch_create(single, &call.batch));
		assert_works(call_sample(&call, &trial.sample));
		if (trial.sample.src_size)
			assert_works(call_sample(&call, &trial.sample));
		assert_works(tinycv_batch_after(call.batch, before));
		assert_works(tinycv_batch_submit(call.batch, BACKGROUND,
						 &fence));
		tinycv_batch_destroy(call.batch);
		tcvl_stand_in_signal(before, 0);

		assert_works(tinycv_fence_wait(fence, -1));
		trial_compare(&trial);
		trial_end(&trial);
		close(before);
		close(fence);
	}
	tinycv_close(single);
}

static void a_job_outlives_its_context(void **state)
{
	u8 out = 0;

	describe_into(&out);
	submit_behind_gate(BACKGROUND);
	release_all();
	tcvl_stand_in_signal(gate, 0);
	assert_works(tinycv_fence_wait(held, -1));
	wait_for_library_threads(0);
	assert_int_equal(out, 2);
}

static void the_queue_has_a_limit(void **state)
{
	struct tinycv_counters counters = { .sz = sizeof(counters) };
	int fence;

	describe(0, 1);
	submit_behind_gate(NONBLOCK);
	for (u32 i = 1; i < MAX_QUEUED; i++)
		assert_works(tinycv_batch_submit(batch, NONBLOCK, NULL));
	assert_fails(tinycv_batch_submit(batch, NONBLOCK, &fence), -EWOULDBLOCK,
		     "512 background jobs");
	assert_int_equal(fence, -1);

	tcvl_stand_in_signal(gate, 0);
	assert_works(tinycv_batch_submit(batch, 0, NULL));
	assert_works(tinycv_buffer_wait(cells[1], TINYCV_ACCESS_READ, -1));
	assert_works(tinycv_get_counters(threaded, &counters));
	assert_int_equal(counters.user_jobs, MAX_QUEUED + 1);
}

static void submit_with_one_descriptor(void)
{
	int spare = dup(gate);
	struct rlimit limit = { spare + 1, spare + 1 };

	close(spare);
	assert_int_equal(setrlimit(RLIMIT_NOFILE, &limit), 0);
	describe(0, 1);
	assert_fails(tinycv_batch_submit(batch, BACKGROUND, &held), -EMFILE,
		     "cannot make a fence");
	assert_false(goes_to_background(0, byte_of(1)));
}

static void a_plain_submit_needs_only_its_fence(void **state)
{
	assert_child_passes(submit_with_one_descriptor);
}

static void use_inherited_context(void)
{
	int fence;

	assert_works(tinycv_buffer_wait(cells[1], TINYCV_ACCESS_RW, 0));
	describe(0, 2);
	assert_works(tinycv_batch_submit(batch, 0, &fence));
	assert_works(tinycv_fence_wait(fence, -1));
	assert_int_equal(*byte_of(2), 2);

	tcvl_stand_in_signal(gate, 0);
	assert_works(tinycv_fence_wait(held, -1));
	assert_int_equal(*byte_of(1), 0);
	release_all();
}

static void a_child_shares_fences_but_not_jobs(void **state)
{
	need_threads_in_child();
	describe(0, 1);
	submit_behind_gate(0);
	wait_for_library_threads(1);
	assert_child_passes(use_inherited_context);
	assert_works(tinycv_buffer_wait(cells[1], TINYCV_ACCESS_READ, 0));
	assert_int_equal(*byte_of(1), 2);
	assert_int_equal(*byte_of(2), 0);
}

static int report[2];

static void submit_and_daemonize(void)
{
	describe(0, 1);
	submit_behind_gate(0);
	wait_for_library_threads(1);
	if (!fork()) {
		int result = tinycv_fence_wait(held, PATIENCE_MS);

		_exit(write(report[1], &result, sizeof(result)) < 0);
	}
}

static void a_child_does_not_wait_for_a_parent_that_is_gone(void **state)
{
	int result = 0;

	assert_int_equal(pipe(report), 0);
	assert_child_passes(submit_and_daemonize);
	close(report[1]);
	assert_int_equal(read(report[0], &result, sizeof(result)),
			 sizeof(result));
	close(report[0]);
	assert_int_equal(result, -EOWNERDEAD);
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, setup, teardown)

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(a_fence_is_readable_when_its_job_has_ended),
		TEST(buffers_wait_for_the_jobs_that_conflict),
		TEST(a_failure_cancels_only_the_jobs_that_wait_for_it),
		TEST(a_plain_submit_of_pointers_or_on_user_has_ended),
		TEST_EACH_KIND(samples_outlive_their_batches),
		TEST(a_job_outlives_its_context),
		TEST(the_queue_has_a_limit),
		TEST(a_plain_submit_needs_only_its_fence),
		TEST(a_child_shares_fences_but_not_jobs),
		TEST(a_child_does_not_wait_for_a_parent_that_is_gone),
	};

	return run_library_tests(tests);
}

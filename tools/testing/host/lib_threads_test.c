// SPDX-License-Identifier: MIT
/* The user engine's workers. */
#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

#include "host_rig.h"

#define THREADS 3
#define SAMPLES 5
#define MIN_WORK (1U << 20)
#define ELEMENTS 600000
#define SIDE 512
#define CROPS 64
#define CROP_SIDE 48
#define SHEETS 6
#define STEPS 24
#define CALLERS 3
#define ROUNDS 10

static struct tinycv *threaded;
static u8 noise[SIDE * SIDE * 3 / 2];
static atomic_bool stop;

static int setup(void **state)
{
	fill_with_noise(noise, sizeof(noise), 1);
	threaded = open_with_threads(TINYCV_ENGINE_USER, THREADS);
	return library_setup(state);
}

static int teardown(void **state)
{
	tinycv_close(threaded);
	return library_teardown(state);
}

static void rows_are_shared(void **state)
{
	static struct trial trial;

	for (u32 seed = 0, large = 0; large < trial_count(SAMPLES); seed++) {
		struct call call = call_begin(&trial, threaded,
					      (uintptr_t)*state, seed,
					      ELEMENTS);

		reference_run(&trial.sample, trial.src, trial.want);
		assert_works(call_sample(&call, &trial.sample));
		trial_compare(&trial);
		large += trial.cost.work >= MIN_WORK;
		trial_end(&trial);
	}
}

/* No crop is large enough to be worth a second thread by itself. */
static int cut_crops(struct tinycv *on, u8 *out)
{
	struct tinycv_image frame = { .planes[0].data = noise,
				      .width = SIDE,
				      .height = SIDE,
				      .format = TINYCV_FORMAT_NV12 };
	struct tinycv_image tensor = { .planes[0].data = out,
				       .width = CROP_SIDE,
				       .height = CROP_SIDE,
				       .format = TINYCV_FORMAT_RGB_PLANAR,
				       .batch = CROPS };
	struct tinycv_rect crops[CROPS];

	for (u32 i = 0; i < CROPS; i++)
		crops[i] = (struct tinycv_rect){ 5 * i, 3 * i, 40 + i, 99 - i };
	return tinycv_letterbox_crops(on, &frame, &tensor, NULL, crops, CROPS,
				      NULL);
}

static u8 want[CROPS * CROP_SIDE * CROP_SIDE * 3];

static bool crops_come_right(void)
{
	u8 got[sizeof(want)] = {};

	return !cut_crops(threaded, got) && !memcmp(got, want, sizeof(want));
}

static double seconds(clockid_t clock)
{
	struct timespec time;

	clock_gettime(clock, &time);
	return time.tv_sec + time.tv_nsec / 1e9;
}

/* On a busy machine, the caller may do many jobs before a worker gets to run. */
static void assert_workers_help(void)
{
	double end = seconds(CLOCK_MONOTONIC) + 50, own, all;

	do {
		assert_true(seconds(CLOCK_MONOTONIC) < end);
		own = seconds(CLOCK_THREAD_CPUTIME_ID);
		all = seconds(CLOCK_PROCESS_CPUTIME_ID);
		assert_true(crops_come_right());
		all = seconds(CLOCK_PROCESS_CPUTIME_ID) - all;
		own = seconds(CLOCK_THREAD_CPUTIME_ID) - own;
	} while (own > 0.8 * all);
}

static void crops_are_shared(void **state)
{
	assert_works(cut_crops(ctx, want));
	assert_workers_help();
}

/* Each step halves or mirrors one part of the sheets into another. */
static void run_steps(struct tinycv *on, u8 *sheets, u32 seed)
{
	struct tcv_random random = { .seed = seed };
	struct tinycv_batch *batch;

	fill_with_noise(sheets, SHEETS * SIDE * SIDE, seed);
	assert_works(tinycv_batch_create(on, &batch));
	for (u32 added = 0; added < STEPS;) {
		u32 from = tcv_random_in(&random, 0, 2 * SHEETS - 2);
		u32 to = tcv_random_in(&random, 0, 2 * SHEETS - 2);
		struct tinycv_image src =
			gray_at(sheets + from * SIDE * SIDE / 2, SIDE, SIDE);
		struct tinycv_image dst =
			gray_at(sheets + to * SIDE * SIDE / 2, SIDE, SIDE);

		if (tcv_random_chance(&random, 2)) {
			added += !tinycv_batch_orient(batch, &src, &dst, 2, 0);
		} else {
			dst.height /= 2;
			added += !tinycv_batch_resize(batch, &src, &dst, NULL);
		}
	}
	assert_works(tinycv_batch_run(batch));
	tinycv_batch_destroy(batch);
}

static void operations_that_share_memory_keep_their_order(void **state)
{
	static u8 alone[SHEETS * SIDE * SIDE], shared[sizeof(alone)];

	for (u32 seed = 0; seed < ROUNDS; seed++) {
		run_steps(ctx, alone, seed);
		run_steps(threaded, shared, seed);
		assert_int_equal(memcmp(shared, alone, sizeof(alone)), 0);
	}
}

static void workers_last_from_need_to_close(void **state)
{
	struct tinycv_image small = gray_at(noise, 8, 8);
	struct tinycv_image out = gray_at(want, 4, 4);

	tinycv_close(threaded);
	threaded = open_with_threads(TINYCV_ENGINE_USER, THREADS);
	assert_works(tinycv_resize(threaded, &small, &out, NULL));
	wait_for_library_threads(0);

	for (u32 i = 0; i < 2; i++) {
		assert_works(cut_crops(threaded, want));
		wait_for_library_threads(THREADS - 1);
	}
}

static void *cut_again_and_again(void *right)
{
	for (u32 i = 0; i < ROUNDS; i++)
		if (!crops_come_right())
			return NULL;
	return right;
}

static void callers_share_the_workers(void **state)
{
	pthread_t callers[CALLERS];
	void *right;

	assert_works(cut_crops(ctx, want));
	for (u32 i = 0; i < CALLERS; i++)
		assert_int_equal(pthread_create(&callers[i], NULL,
						cut_again_and_again, want),
				 0);
	for (u32 i = 0; i < CALLERS; i++) {
		pthread_join(callers[i], &right);
		assert_non_null(right);
	}
	wait_for_library_threads(THREADS - 1);
}

/* It allocates nothing, since the sanitizer's malloc() does not survive fork(). */
static void *keep_workers_busy(void *rounds)
{
	static u8 out[4 * SIDE * SIDE];
	struct tinycv_image src = gray_at(noise, SIDE, SIDE);
	struct tinycv_image dst = gray_at(out, 2 * SIDE, 2 * SIDE);

	while (!stop && !tinycv_resize(threaded, &src, &dst, NULL))
		++*(atomic_uint *)rounds;
	return NULL;
}

static void use_inherited_context(void)
{
	assert_true(crops_come_right());
	wait_for_library_threads(THREADS - 1);
	tinycv_close(threaded);
}

static void a_child_starts_workers_of_its_own(void **state)
{
	static atomic_uint rounds;
	pthread_t busy;

	need_threads_in_child();
	assert_works(cut_crops(ctx, want));
	assert_true(crops_come_right());
	wait_for_library_threads(THREADS - 1);
	assert_int_equal(pthread_create(&busy, NULL, keep_workers_busy,
					&rounds),
			 0);
	while (!rounds)
		sched_yield();

	for (u32 i = 0; i < ROUNDS; i++)
		assert_child_passes(use_inherited_context);
	stop = true;
	pthread_join(busy, NULL);
	assert_workers_help();
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST_EACH_KIND(rows_are_shared),
		cmocka_unit_test(crops_are_shared),
		cmocka_unit_test(operations_that_share_memory_keep_their_order),
		cmocka_unit_test(workers_last_from_need_to_close),
		cmocka_unit_test(callers_share_the_workers),
		cmocka_unit_test(a_child_starts_workers_of_its_own),
	};

	return cmocka_run_group_tests(tests, setup, teardown);
}

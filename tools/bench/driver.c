// SPDX-License-Identifier: MIT
/*
 * bench-driver
 *
 * What a job costs on each engine, in a guest with one processor whose clock
 * counts instructions. The kernel's engines get buffers that they have used
 * before, and the user engine gets plain pointers.
 *
 * While the accelerator works, the guest would be idle and its clock would run
 * on. So a thread of the lowest priority counts instead, and a job's cost is
 * the time that this thread did not get: interrupts and workers included.
 */
#include <err.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bench.h"

#define SAMPLES 100
#define BATCH 64
#define SETTLE_US 20000
/* Far longer than any wait for the simulated core, which scales up its error. */
#define CALIBRATION_SECONDS 8

#define BILINEAR(sw, sh, dw, dh)                                      \
	{                                                             \
		.kind = LINEAR, .channels = 3, .src = { (sw), (sh) }, \
		.dst = {(dw),                                         \
			(dh) }                                        \
	}

/* The last is also the job of the batches. */
static const struct bench_case cases[] = {
	BILINEAR(1920, 1080, 416, 234),
	BILINEAR(24, 24, 16, 16),
};

struct trial {
	struct tinycv *ctx;
	struct job job;
	struct tinycv_batch *batch;
};

static atomic_ulong spins;
static atomic_bool spinning;
static double ns_per_spin;

static void *spin(void *unused)
{
	if (pthread_setschedparam(pthread_self(), SCHED_IDLE,
				  &(struct sched_param){}))
		errx(EXIT_FAILURE, "cannot lower a thread's priority");
	for (unsigned long n = spins;
	     atomic_load_explicit(&spinning, memory_order_relaxed); n++)
		atomic_store_explicit(&spins, n, memory_order_relaxed);
	return NULL;
}

static void start_spinning(pthread_t *thread)
{
	unsigned long before;
	uint64_t start;

	spinning = true;
	if (pthread_create(thread, NULL, spin, NULL))
		errx(EXIT_FAILURE, "cannot start a thread");
	usleep(SETTLE_US);

	start = now_ns();
	before = spins;
	sleep(CALIBRATION_SECONDS);
	ns_per_spin = (double)(now_ns() - start) / (spins - before);
}

static int compare(const void *a, const void *b)
{
	double x = *(const double *)a, y = *(const double *)b;

	return (x > y) - (x < y);
}

static double percentile(double *samples, size_t percent)
{
	qsort(samples, SAMPLES, sizeof(*samples), compare);
	return samples[(SAMPLES * percent + 99) / 100 - 1];
}

static void measure(struct trial *trial, const char *name,
		    void (*run)(struct trial *trial))
{
	double cost[SAMPLES], latency[SAMPLES];
	char row[sizeof(trial->job.name) + 16];

	run(trial);
	for (size_t i = 0; i < SAMPLES; i++) {
		uint64_t start = now_ns();
		unsigned long spun = spins;

		run(trial);
		spun = spins - spun;
		latency[i] = now_ns() - start;
		cost[i] = latency[i] - spun * ns_per_spin;
	}
	snprintf(row, sizeof(row), "%s: %s", name,
		 tinycv_engine_name(tinycv_last_engine()));
	record("driver", row, "cost", percentile(cost, 50));
	record("driver", row, "p50", percentile(latency, 50));
	record("driver", row, "p99", percentile(latency, 99));
}

static void run_one(struct trial *trial)
{
	job_run(&trial->job, trial->ctx);
}

static void run_many(struct trial *trial)
{
	for (int i = 0; i < BATCH; i++)
		run_one(trial);
}

static void fill_batch(struct trial *trial, int count)
{
	tinycv_batch_reset(trial->batch);
	for (int i = 0; i < count; i++)
		must(tinycv_batch_resize(trial->batch, &trial->job.src,
					 &trial->job.dst, NULL));
}

/* Filling the batch counts too. */
static void run_batch(struct trial *trial)
{
	fill_batch(trial, BATCH);
	must(tinycv_batch_run(trial->batch));
}

static void prepare(struct trial *trial, int count)
{
	fill_batch(trial, count);
	must(tinycv_batch_prepare(trial->batch));
}

static void run_again(struct trial *trial)
{
	must(tinycv_batch_run(trial->batch));
}

/* Naming the next frame counts too. */
static void run_prepared(struct trial *trial)
{
	must(tinycv_batch_rebind(trial->batch, 0, &trial->job.src, NULL));
	run_again(trial);
}

static struct tinycv_buffer *make_buffer(struct tinycv *ctx, size_t size,
					 uint8_t **bytes)
{
	struct tinycv_buffer *buffer;
	void *data;

	must(tinycv_buffer_create(ctx, size, &buffer));
	must(tinycv_buffer_map(buffer, &data));
	*bytes = data;
	return buffer;
}

static void check(struct trial *trial, struct tinycv_buffer *out)
{
	struct job again = trial->job;
	uint8_t *expected = allocate(again.out_size);

	again.dst.planes[0] = (struct tinycv_plane){ .data = expected };
	must(tinycv_set_engine(trial->ctx, TINYCV_ENGINE_USER));
	job_run(&again, trial->ctx);

	must(tinycv_buffer_begin(out, TINYCV_ACCESS_READ));
	if (memcmp(again.out, expected, again.out_size))
		errx(EXIT_FAILURE, "%s: the engines differ", again.name);
	must(tinycv_buffer_end(out, TINYCV_ACCESS_READ));
	free(expected);
}

static void try_case(struct trial *trial, const struct bench_case *what,
		     enum tinycv_engine engine)
{
	struct job *job = &trial->job;
	struct tinycv_buffer *in, *out;

	job_describe(job, what);
	in = make_buffer(trial->ctx, job->in_size, &job->in);
	out = make_buffer(trial->ctx, job->out_size, &job->out);
	must(tinycv_buffer_begin(in, TINYCV_ACCESS_WRITE));
	job_draw(job);
	must(tinycv_buffer_end(in, TINYCV_ACCESS_WRITE));
	if (engine == TINYCV_ENGINE_USER) {
		job->src.planes[0].data = job->in;
		job->dst.planes[0].data = job->out;
	} else {
		job->src.planes[0].buffer = in;
		job->dst.planes[0].buffer = out;
	}

	must(tinycv_set_engine(trial->ctx, engine));
	measure(trial, job->name, run_one);
	if (what == &cases[ARRAY_SIZE(cases) - 1]) {
		measure(trial, "64 such calls", run_many);
		measure(trial, "a batch of 64", run_batch);
		prepare(trial, BATCH);
		measure(trial, "a prepared batch of 64", run_again);
		prepare(trial, 1);
		measure(trial, "one prepared job", run_prepared);
	}
	check(trial, out);
	tinycv_buffer_destroy(out);
	tinycv_buffer_destroy(in);
}

static void try_engine(struct trial *trial, enum tinycv_engine engine)
{
	for (size_t i = 0; i < ARRAY_SIZE(cases); i++)
		try_case(trial, &cases[i], engine);
}

int main(void)
{
	struct trial trial;
	pthread_t spinner;

	if (sysconf(_SC_NPROCESSORS_ONLN) != 1)
		errx(EXIT_FAILURE, "this needs a guest with one processor");
	must(tinycv_open(&trial.ctx, NULL));
	must(tinycv_batch_create(trial.ctx, &trial.batch));

	try_engine(&trial, TINYCV_ENGINE_USER);
	try_engine(&trial, TINYCV_ENGINE_CPU);
	start_spinning(&spinner);
	try_engine(&trial, TINYCV_ENGINE_ACCEL);
	spinning = false;
	pthread_join(spinner, NULL);

	tinycv_batch_destroy(trial.batch);
	tinycv_close(trial.ctx);
	return EXIT_SUCCESS;
}

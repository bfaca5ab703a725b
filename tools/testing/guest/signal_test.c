// SPDX-License-Identifier: MIT
/* Signals that arrive while the cpu engine has a job half done. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <tinycv.h>
#include <unistd.h>

#include "long_job.h"

#define TICK_US 5000
#define PROMPT_MS 200
#define START_EVENT TRACING "events/tinycv/tinycv_start/enable"

/* How often a tick has found the job half done, and what it then does. */
static _Atomic int catches;
static void (*on_catch)(void);

static void tick(int number)
{
	if (!long_job_is_half_done())
		return;
	catches++;
	if (on_catch)
		on_catch();
}

/* Without SA_RESTART, and faster than the driver gives way. */
static void start_ticking(void (*action)(void))
{
	struct sigaction handler = { .sa_handler = tick };
	struct itimerval timer = { { 0, TICK_US }, { 0, TICK_US } };

	catches = 0;
	on_catch = action;
	must(sigaction(SIGALRM, &handler, NULL));
	must(setitimer(ITIMER_REAL, &timer, NULL));
}

static int submit_while_ticking(void (*action)(void))
{
	int err;

	start_ticking(action);
	/* Until its first write, a job can be interrupted like any call. */
	do {
		err = try_submit(rig.node, &job.args);
	} while (err == -EINTR && !long_job_has_begun());
	interrupt_calls(false);
	return err;
}

static bool attempt_with_outputs(void)
{
	struct drm_tinycv_sync signal = { syncobj_new(rig.node, -1), 0, 1 };
	u64 jobs = node_counters(rig.node).cpu_jobs;

	job.args.flags = DRM_TINYCV_SUBMIT_FENCE;
	job.args.signals = array_of(&signal);
	assert_int_equal(submit_while_ticking(NULL), 0);

	assert_long_job_done();
	assert_int_equal(fence_status(job.args.fence_fd), 0);
	assert_int_equal(syncobj_point(rig.node, signal.handle), 1);
	assert_int_equal(node_counters(rig.node).cpu_jobs, jobs + 1);
	assert_int_equal(job.args.refusal.limit, 0);
	return catches > 1;
}

static void a_job_goes_on_after_each_tick_of_a_timer(void **state)
{
	long_job_catch(attempt_with_outputs);
}

static struct tinycv_image image_of(const struct buffer *buffer)
{
	return (struct tinycv_image){
		.planes[0].flags = TINYCV_PLANE_DMABUF,
		.planes[0].fd = buffer_export(rig.node, buffer, DRM_RDWR),
		.width = PAGE,
		.height = buffer->size / PAGE,
		.channels = 1,
	};
}

static bool attempt_through_library(void)
{
	struct tinycv_open_opts opts = { .sz = sizeof(opts),
					 .engine = TINYCV_ENGINE_CPU };
	const struct tinycv_image first[] = { image_of(&job.first.src),
					      image_of(&job.first.dst) };
	const struct tinycv_image ends[] = { image_of(&job.ends[0]),
					     image_of(&job.ends[1]) };
	const struct tinycv_image last[] = { image_of(&job.last.src),
					     image_of(&job.last.dst) };
	struct tinycv_batch *batch;
	struct tinycv *ctx;
	int err;

	assert_int_equal(tinycv_open(&ctx, &opts), 0);
	assert_int_equal(tinycv_batch_create(ctx, &batch), 0);
	err = tinycv_batch_rotl(batch, &first[0], &first[1], 1);
	for (u32 i = 0; i < job.args.ops.count - 2 && !err; i++)
		err = tinycv_batch_rotl(batch, &ends[i % 2], &ends[!(i % 2)],
					1);
	err = err ?: tinycv_batch_rotl(batch, &last[0], &last[1], 1);

	start_ticking(NULL);
	err = err ?: tinycv_batch_run(batch);
	interrupt_calls(false);
	tinycv_batch_destroy(batch);
	tinycv_close(ctx);

	assert_int_equal(err, 0);
	assert_long_job_done();
	return catches > 1;
}

static void a_library_call_goes_on_after_each_tick(void **state)
{
	long_job_catch(attempt_through_library);
}

/* The signal comes from within the ioctl, so the handler may call anything. */
static void (*once)(void);

static void act_once(void)
{
	if (catches == 1)
		once();
}

static bool attempt_with_action(void)
{
	assert_int_equal(submit_while_ticking(act_once), 0);
	assert_long_job_done();
	return catches;
}

static void assert_job_survives(void (*action)(void))
{
	once = action;
	long_job_catch(attempt_with_action);
}

static void run_other_jobs(void)
{
	assert_pair_runs(&rig, CPU);
	assert_pair_runs(&rig, ACCEL);
}

static void a_handler_can_run_jobs_of_its_own(void **state)
{
	assert_job_survives(run_other_jobs);
}

static void a_job_goes_on_after_an_unbind(void **state)
{
	assert_job_survives(device_unbind);
}

static struct rlimit usual_files;

static void allow_no_files(void)
{
	const struct rlimit none = { 0, usual_files.rlim_max };

	must(setrlimit(RLIMIT_NOFILE, &none));
}

static bool attempt_without_files(void)
{
	int err;

	job.args.flags = DRM_TINYCV_SUBMIT_FENCE;
	err = submit_while_ticking(allow_no_files);
	must(setrlimit(RLIMIT_NOFILE, &usual_files));

	assert_int_equal(err, catches ? -EMFILE : 0);
	assert_int_equal(job.args.engine_used, CPU);
	return catches;
}

static void a_job_that_cannot_go_on_is_not_called_refused(void **state)
{
	must(getrlimit(RLIMIT_NOFILE, &usual_files));
	long_job_catch(attempt_without_files);
}

static void close_its_handles(void)
{
	buffer_close(rig.node, &job.ends[0]);
	buffer_close(rig.node, &job.ends[1]);
}

static void a_job_goes_on_without_its_handles(void **state)
{
	assert_job_survives(close_its_handles);
}

static pid_t forked;

static void fork_once(void)
{
	if (catches == 1)
		forked = fork();
}

static bool attempt_fork(void)
{
	int err;

	forked = -1;
	err = submit_while_ticking(fork_once);
	if (!forked)
		_exit(err == -ESTALE ? EXIT_SUCCESS : EXIT_FAILURE);

	assert_int_equal(err, 0);
	if (catches)
		child_succeeds(must(forked));
	assert_long_job_done();
	return catches;
}

static void a_child_of_the_handler_does_not_get_the_job(void **state)
{
	long_job_catch(attempt_fork);
}

static sigjmp_buf escape;

static void jump_out(void)
{
	siglongjmp(escape, 1);
}

static void abandon_job(void)
{
	memset(job.first.dst.map, BLANK, PAGE);
	if (!sigsetjmp(escape, true)) {
		submit_while_ticking(jump_out);
		fail_msg("%s", "the job took no signal");
	}
	interrupt_calls(false);
}

static void an_abandoned_job_is_not_taken_for_the_next(void **state)
{
	u64 failed = node_counters(rig.node).failed_jobs;

	long_job_longest();
	abandon_job();

	/* The same structure, with the driver's mark still in it. */
	job.args.ops.pointer = (uintptr_t)&rig.op;
	job.args.ops.count = 1;
	assert_int_equal(try_submit(rig.node, &job.args), 0);
	assert_pair_done(&rig);
	assert_true(long_job_is_half_done());
	assert_int_equal(node_counters(rig.node).failed_jobs, failed + 1);
}

static void closing_the_file_ends_an_abandoned_job(void **state)
{
	int watcher = node_open(ACCEL_DRIVER);
	u64 failed = node_counters(watcher).failed_jobs;

	long_job_longest();
	abandon_job();
	unmap_all();
	close(rig.node);
	assert_int_equal(node_counters(watcher).failed_jobs, failed + 1);
}

/* Else a thread could pin memory without end, by jumping out of many calls. */
static void a_thread_keeps_few_abandoned_jobs(void **state)
{
	u64 failed = node_counters(rig.node).failed_jobs;
	static struct drm_tinycv_submit calls[6];
	static _Atomic size_t made;

	long_job_longest();
	made = 0;
	sigsetjmp(escape, true);
	interrupt_calls(false);
	if (made < ARRAY_SIZE(calls)) {
		calls[made] = job.args;
		memset(job.first.dst.map, BLANK, PAGE);
		start_ticking(jump_out);
		try_submit(rig.node, &calls[made++]);
		fail_msg("%s", "the job took no signal");
	}
	assert_int_equal(node_counters(rig.node).failed_jobs, failed + 2);
}

static void leave(int number)
{
	_exit(number);
}

static void compute(void *unused)
{
	signal(SIGTERM, leave);
	signal(SIGINT, leave);
	submit(rig.node, &job.args);
	pause();
}

/* Returns how long @child took to end or stop, which it does as @want says. */
static s64 assert_acts(pid_t child, int number, int want)
{
	s64 start = now_ns();
	int status = 0;

	must(kill(child, number));
	wait_until(must(waitpid(child, &status, WNOHANG | WUNTRACED)));
	assert_int_equal(status, want);
	return now_ns() - start;
}

/* Returns the longest wait. */
static s64 signal_long_jobs(void)
{
	static const int numbers[] = { SIGTERM, SIGINT, SIGSTOP };
	s64 longest = 0;

	long_job_longest();
	for (size_t i = 0; i < ARRAY_SIZE(numbers); i++) {
		bool stops = numbers[i] == SIGSTOP;
		pid_t child;
		s64 took;

		memset(job.first.dst.map, BLANK, PAGE);
		child = child_start(compute, NULL);
		wait_until(long_job_has_begun());
		took = assert_acts(child, numbers[i],
				   stops ? W_STOPCODE(SIGSTOP) :
					   W_EXITCODE(numbers[i], 0));
		longest = max(longest, took);
		assert_true(long_job_is_half_done());
		if (stops)
			child_kill(child);
	}
	return longest;
}

static void sigterm_sigint_and_sigstop_act_before_the_job_ends(void **state)
{
	signal_long_jobs();
}

static void they_act_within_200_ms(void **state)
{
	skip_unless(clock_counts_instructions(),
		    "this guest's clock depends on the host's load");
	assert_in_range(signal_long_jobs(), 0, PROMPT_MS * NS_PER_MS);
}

static bool attempt_stop(void)
{
	u64 jobs = node_counters(rig.node).cpu_jobs;
	pid_t child = child_start(compute, NULL);
	bool caught;

	wait_until(long_job_has_begun());
	assert_acts(child, SIGSTOP, W_STOPCODE(SIGSTOP));
	caught = long_job_is_half_done();
	must(kill(child, SIGCONT));
	wait_until(node_counters(rig.node).cpu_jobs > jobs);
	child_kill(child);
	assert_long_job_done();
	return caught;
}

static void a_stopped_job_goes_on_after_sigcont(void **state)
{
	long_job_catch(attempt_stop);
}

/* 768 x 768 zeros of f32, whose mean the engine takes tap by tap. */
static void write_array(const char *path)
{
	static const char header[128] =
		"\x93NUMPY\x01\x00\x76\x00"
		"{'descr': '<f4', 'fortran_order': False, 'shape': (768, 768), }";
	FILE *file = fopen(path, "we");
	size_t length = 10 + strlen(header + 10);

	assert_non_null(file);
	fwrite(header, 1, length, file);
	fprintf(file, "%*s", (int)(sizeof(header) - length), "\n");
	must(ftruncate(fileno(file), sizeof(header) + 768 * 768 * 4));
	must(fclose(file));
}

static void run_command(void *folder)
{
	must(chdir(folder));
	/* A shell may have started the test with it ignored. */
	signal(SIGINT, SIG_DFL);
	must(execlp("tinycv", "tinycv", "pool", "in.npy", "out.npy", "--op",
		    "avg", "--kernel", "127x127", "--stride", "1x1", "--engine",
		    "cpu", NULL));
}

static void assert_command_dies_of(int number)
{
	u64 failed = node_counters(rig.node).failed_jobs;
	char folder[] = "/tmp/tinycv-signal-XXXXXX";
	pid_t child;
	s64 took;

	assert_non_null(mkdtemp(folder));
	write_array(text_of("%s/in.npy", folder));
	file_write(TRACING "trace", "");
	file_write(START_EVENT, "1");
	child = child_start(run_command, folder);
	wait_until(strstr(file_read(TRACING "trace"), "tinycv_start"));
	file_write(START_EVENT, "0");

	took = assert_acts(child, number, W_EXITCODE(0, number));
	if (clock_counts_instructions())
		assert_in_range(took, 0, PROMPT_MS * NS_PER_MS);

	/* A temporary file would keep the folder from going. */
	must(unlink(text_of("%s/in.npy", folder)));
	must(rmdir(folder));
	assert_int_equal(node_counters(rig.node).failed_jobs, failed + 1);
}

static void the_command_dies_at_once_and_leaves_no_file(void **state)
{
	assert_command_dies_of(SIGTERM);
	assert_command_dies_of(SIGINT);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIG_TEST(a_job_goes_on_after_each_tick_of_a_timer),
		RIG_TEST(a_library_call_goes_on_after_each_tick),
		RIG_TEST(a_handler_can_run_jobs_of_its_own),
		RIG_TEST(a_job_goes_on_after_an_unbind),
		RIG_TEST(a_job_that_cannot_go_on_is_not_called_refused),
		RIG_TEST(a_job_goes_on_without_its_handles),
		RIG_TEST(a_child_of_the_handler_does_not_get_the_job),
		RIG_TEST(an_abandoned_job_is_not_taken_for_the_next),
		RIG_TEST(closing_the_file_ends_an_abandoned_job),
		RIG_TEST(a_thread_keeps_few_abandoned_jobs),
		RIG_TEST(sigterm_sigint_and_sigstop_act_before_the_job_ends),
		RIG_TEST(they_act_within_200_ms),
		RIG_TEST(a_stopped_job_goes_on_after_sigcont),
		RIG_TEST(the_command_dies_at_once_and_leaves_no_file),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

// SPDX-License-Identifier: MIT
/* Jobs that the user engine runs while the caller goes on. */
#include <fcntl.h>
#include <glob.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host_rig.h"
#include "manual_fence.h"

#define BACKGROUND TINYCV_SUBMIT_BACKGROUND
#define NONBLOCK TINYCV_SUBMIT_NONBLOCK
#define CELLS 3
#define SAMPLES 20
#define ELEMENTS 2000
#define WAITERS 3
#define MAX_QUEUED 512
#define PATIENCE_MS 60000

/* Buffers of one byte. The first holds 1, and the others 0. */
static struct tinycv_buffer *cells[CELLS];
static struct tinycv_batch *batch;
static struct tinycv *threaded;

/* A fence that the test signals, and that of the job which waits for it. */
static struct manual_fence gate;
static int held;

static size_t descriptors_before;

static size_t count_descriptors(void)
{
	glob_t found;
	size_t count;

	assert_int_equal(glob("/proc/self/fd/*", 0, NULL, &found), 0);
	count = found.gl_pathc;
	globfree(&found);
	return count;
}

static u8 *byte_of(u32 cell)
{
	void *data;

	assert_works(tinycv_buffer_map(cells[cell], &data));
	return data;
}

static int setup(void **state)
{
	descriptors_before = count_descriptors();
	threaded = open_with_threads(TINYCV_ENGINE_AUTO, 2);
	assert_works(tinycv_batch_create(threaded, &batch));
	for (u32 i = 0; i < CELLS; i++)
		assert_works(tinycv_buffer_create(threaded, 1, &cells[i]));
	*byte_of(0) = 1;
	manual_fence_init(&gate);
	held = -1;
	return 0;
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
	manual_fence_signal(&gate, 0);
	release_all();
	close(gate.fd);
	close(held);
	wait_for_library_threads(0);
	assert_int_equal(count_descriptors(), descriptors_before);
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
	assert_works(tinycv_batch_after(batch, gate.fd));
	assert_works(tinycv_batch_submit(batch, flags, &held));
	assert_int_equal(tinycv_last_engine(), TINYCV_ENGINE_USER);
}

static bool is_readable(int fence, int timeout_ms)
{
	struct pollfd poller = { .fd = fence, .events = POLLIN };

	return poll(&poller, 1, timeout_ms) == 1 && poller.revents & POLLIN;
}

static void a_fence_is_readable_when_its_job_has_ended(void **state)
{
	describe(0, 1);
	submit_behind_gate(0);
	assert_int_equal(fcntl(held, F_GETFD), FD_CLOEXEC);
	wait_for_library_threads(1);
	assert_false(is_readable(held, 0));
	assert_fails(tinycv_fence_wait(held, 1), -ETIME, "not ended");

	manual_fence_signal(&gate, 0);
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
	manual_fence_signal(&gate, 0);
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

	manual_fence_signal(&gate, -EPERM);
	assert_fails(tinycv_fence_wait(gate.fd, 0), -EREMOTEIO, "accessed");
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

	manual_fence_signal(&gate, 0);
	assert_works(tinycv_buffer_wait(cells[2], TINYCV_ACCESS_READ, -1));
	assert_memory_equal(out, "\2\2\2", sizeof(out));
}

/* The batch and its table are gone by the time that the job runs. */
static void samples_outlive_their_batches(void **state)
{
	struct tinycv *single = open_with_threads(TINYCV_ENGINE_USER, 1);
	static struct manual_fence before;
	static struct trial trial;
	int fence;

	for (u32 seed = 0; seed < trial_count(SAMPLES); seed++) {
		struct call call = call_begin(&trial, NULL, (uintptr_t)*state,
					      seed, ELEMENTS);

		manual_fence_init(&before);
		reference_run(&trial.sample, trial.src, trial.want);
		assert_works(tinycv_batch_create(single, &call.batch));
		assert_works(call_sample(&call, &trial.sample));
		if (trial.sample.src_size)
			assert_works(call_sample(&call, &trial.sample));
		assert_works(tinycv_batch_after(call.batch, before.fd));
		assert_works(tinycv_batch_submit(call.batch, BACKGROUND,
						 &fence));
		tinycv_batch_destroy(call.batch);
		manual_fence_signal(&before, 0);

		assert_works(tinycv_fence_wait(fence, -1));
		trial_compare(&trial);
		trial_end(&trial);
		close(before.fd);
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
	manual_fence_signal(&gate, 0);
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

	manual_fence_signal(&gate, 0);
	assert_works(tinycv_batch_submit(batch, 0, NULL));
	assert_works(tinycv_buffer_wait(cells[1], TINYCV_ACCESS_READ, -1));
	assert_works(tinycv_get_counters(threaded, &counters));
	assert_int_equal(counters.user_jobs, MAX_QUEUED + 1);
}

static void submit_with_one_descriptor(void)
{
	int spare = dup(gate.fd);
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

/* A socket between a test and its child. */
static int channel;

/* As fork(), with a channel. In the child, a failed check aborts. */
static pid_t fork_with_channel(void)
{
	int ends[2];
	pid_t child;

	assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
	child = fork();
	assert_true(child >= 0);
	channel = ends[!child];
	close(ends[!!child]);
	if (!child) {
		setenv("CMOCKA_TEST_ABORT", "1", 1);
		alarm(PATIENCE_MS / 1000);
	}
	return child;
}

static void notify_peer(void)
{
	assert_int_equal(write(channel, "", 1), 1);
}

static void wait_for_peer(void)
{
	char byte;

	assert_int_equal(read(channel, &byte, 1), 1);
}

static void assert_ends_with(pid_t child, int expected)
{
	int status;

	assert_int_equal(waitpid(child, &status, 0), child);
	assert_int_equal(status, expected);
}

static void use_inherited_context(void)
{
	int fence;

	assert_works(tinycv_buffer_wait(cells[1], TINYCV_ACCESS_RW, 0));
	describe(0, 2);
	assert_works(tinycv_batch_submit(batch, 0, &fence));
	assert_works(tinycv_fence_wait(fence, -1));
	assert_int_equal(*byte_of(2), 2);

	notify_peer();
	assert_works(tinycv_fence_wait(held, -1));
	assert_int_equal(*byte_of(1), 0);
	release_all();
}

static void a_child_shares_fences_but_not_jobs(void **state)
{
	pid_t child;

	need_threads_in_child();
	describe(0, 1);
	submit_behind_gate(0);
	wait_for_library_threads(1);
	child = fork_with_channel();
	if (!child) {
		use_inherited_context();
		_exit(0);
	}
	wait_for_peer();
	manual_fence_signal(&gate, 0);
	assert_ends_with(child, 0);
	close(channel);
	assert_works(tinycv_buffer_wait(cells[1], TINYCV_ACCESS_READ, 0));
	assert_int_equal(*byte_of(1), 2);
	assert_int_equal(*byte_of(2), 0);
}

static bool succeeds_repeatedly(int fence)
{
	return is_readable(fence, PATIENCE_MS) &&
	       !tinycv_fence_wait(fence, 0) && is_readable(fence, 0) &&
	       !tinycv_fence_wait(fence, -1);
}

static void every_waiter_sees_the_result(void **state)
{
	pid_t waiters[WAITERS];

	describe(0, 1);
	submit_behind_gate(0);
	wait_for_library_threads(1);
	for (int i = 0; i < WAITERS; i++) {
		waiters[i] = fork();
		if (!waiters[i])
			_exit(!succeeds_repeatedly(held));
	}

	manual_fence_signal(&gate, 0);
	for (int i = 0; i < WAITERS; i++)
		assert_ends_with(waiters[i], 0);
	assert_true(succeeds_repeatedly(held));
}

/* The gate is signalled in this thread, which does not block SIGPIPE. */
static void a_closed_fence_raises_no_sigpipe(void **state)
{
	signal(SIGPIPE, SIG_DFL);
	describe(0, 1);
	assert_works(tinycv_batch_submit(batch, 0, &held));
	close(held);
	held = -1;
	close(gate.fd);
	gate.fd = -1;
	manual_fence_signal(&gate, 0);
	assert_works(tinycv_buffer_wait(cells[1], TINYCV_ACCESS_READ, -1));
	assert_int_equal(*byte_of(1), 2);
}

union rights {
	struct cmsghdr header;
	char bytes[CMSG_SPACE(sizeof(int))];
};

static void send_fence(int fence)
{
	union rights rights = { .header = { .cmsg_len = CMSG_LEN(sizeof(fence)),
					    .cmsg_level = SOL_SOCKET,
					    .cmsg_type = SCM_RIGHTS } };
	struct msghdr message = { .msg_iov = &(struct iovec){ &fence, 1 },
				  .msg_iovlen = 1,
				  .msg_control = &rights,
				  .msg_controllen = sizeof(rights) };

	memcpy(CMSG_DATA(&rights.header), &fence, sizeof(fence));
	assert_int_equal(sendmsg(channel, &message, 0), 1);
}

static int receive_fence(void)
{
	union rights rights;
	int fence;
	struct msghdr message = { .msg_iov = &(struct iovec){ &fence, 1 },
				  .msg_iovlen = 1,
				  .msg_control = &rights,
				  .msg_controllen = sizeof(rights) };

	assert_int_equal(recvmsg(channel, &message, 0), 1);
	memcpy(&fence, CMSG_DATA(&rights.header), sizeof(fence));
	return fence;
}

enum fate {
	EXITS,
	IS_KILLED,
	CALLS_EXEC,
};

/*
 * Sends the fence of a job that never runs. Then forks a child, which lives
 * until the test closes @lifeline, and meets its fate when the test says so.
 */
static void own_a_job(enum fate fate, int lifeline)
{
	char byte;

	describe(0, 1);
	submit_behind_gate(0);
	wait_for_library_threads(1);
	if (!fork())
		_exit(read(lifeline, &byte, 1));

	send_fence(held);
	wait_for_peer();
	if (fate == CALLS_EXEC) {
		dup2(lifeline, STDIN_FILENO);
		execlp("cat", "cat", NULL);
		_exit(1);
	}
	_exit(0);
}

static void assert_fence_sees(enum fate fate)
{
	int lifeline[2];
	siginfo_t zombie;
	pid_t owner;

	assert_int_equal(pipe(lifeline), 0);
	owner = fork_with_channel();
	if (!owner) {
		close(lifeline[1]);
		own_a_job(fate, lifeline[0]);
	}
	close(lifeline[0]);

	held = receive_fence();
	assert_false(is_readable(held, 0));
	assert_fails(tinycv_fence_wait(held, 0), -ETIME, "not ended");
	if (fate == IS_KILLED)
		kill(owner, SIGKILL);
	else
		notify_peer();

	assert_fails(tinycv_fence_wait(held, PATIENCE_MS), -EOWNERDEAD, "gone");
	if (fate == CALLS_EXEC)
		assert_int_equal(waitpid(owner, NULL, WNOHANG), 0);
	else
		assert_int_equal(waitid(P_PID, owner, &zombie,
					WEXITED | WNOWAIT),
				 0);
	assert_true(is_readable(held, 0));
	assert_fails(tinycv_fence_wait(held, 0), -EOWNERDEAD, "gone");
	describe(0, 1);
	assert_works(tinycv_batch_after(batch, held));
	assert_fails(tinycv_batch_run(batch), -ECANCELED, "did not run");

	close(lifeline[1]);
	close(channel);
	assert_ends_with(owner, fate == IS_KILLED ? SIGKILL : 0);
}

static void a_fence_sees_its_owner_exit(void **state)
{
	assert_fence_sees(EXITS);
}

static void a_fence_sees_its_owner_killed(void **state)
{
	assert_fence_sees(IS_KILLED);
}

static void a_fence_sees_its_owner_call_exec(void **state)
{
	assert_fence_sees(CALLS_EXEC);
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
		TEST(every_waiter_sees_the_result),
		TEST(a_closed_fence_raises_no_sigpipe),
		TEST(a_fence_sees_its_owner_exit),
		TEST(a_fence_sees_its_owner_killed),
		TEST(a_fence_sees_its_owner_call_exec),
	};

	return run_library_tests(tests);
}

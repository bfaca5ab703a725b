// SPDX-License-Identifier: MIT
/* Contexts, buffers and batches with no driver. */
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "host_rig.h"

#define THREADS 8
#define THREAD_ROUNDS 300

static struct tinycv_info info_of(const struct tinycv_open_opts *opts)
{
	struct tinycv_info info = { .sz = sizeof(info) };
	struct tinycv *opened;

	assert_works(tinycv_open(&opened, opts));
	assert_works(tinycv_get_info(opened, &info));
	tinycv_close(opened);
	return info;
}

static void environment_replaces_auto_alone(void **state)
{
	TINYCV_OPTS(tinycv_open_opts, user, .engine = TINYCV_ENGINE_USER);
	struct tinycv *opened = ctx;

	setenv("TINYCV_ENGINE", "user", 1);
	assert_int_equal(info_of(NULL).engine, TINYCV_ENGINE_USER);
	setenv("TINYCV_ENGINE", "g\npu", 1);
	assert_fails(tinycv_open(&opened, NULL), -EINVAL,
		     "TINYCV_ENGINE is 'g?pu'");
	assert_null(opened);
	assert_int_equal(info_of(&user).engine, TINYCV_ENGINE_USER);
	setenv("TINYCV_ENGINE", "", 1);
	assert_int_equal(info_of(NULL).engine, TINYCV_ENGINE_AUTO);
	unsetenv("TINYCV_ENGINE");
}

static void slower_kernels_can_be_forced(void **state)
{
	TINYCV_OPTS(tinycv_open_opts, scalar, .flags = TINYCV_OPEN_SCALAR);
	struct tinycv *opened;

	assert_string_equal(info_of(NULL).user_simd, tcv_best_kernels()->name);
	assert_string_equal(info_of(&scalar).user_simd, "scalar");
	for (u32 level = 0; level < tcv_kernels_count(); level++) {
		const char *name = tcv_kernels_at(level)->name;

		setenv("TINYCV_SIMD", name, 1);
		assert_string_equal(info_of(NULL).user_simd, name);
		assert_string_equal(info_of(&scalar).user_simd, "scalar");
	}
	setenv("TINYCV_SIMD", "mmx", 1);
	assert_fails(tinycv_open(&opened, NULL), -EINVAL, "TINYCV_SIMD");
	unsetenv("TINYCV_SIMD");
}

static void bad_options_are_refused(void **state)
{
	TINYCV_OPTS(tinycv_open_opts, opts, .node = "/dev/null");
	struct tinycv *opened;

	assert_fails(tinycv_open(&opened, &opts), -ENODEV, "not a tinycv node");
	opts.node = "/dev/null/none";
	assert_fails(tinycv_open(&opened, &opts), -ENOTDIR, opts.node);
	opts.threads = 65;
	assert_fails(tinycv_open(&opened, &opts), -EINVAL, "the most is 64");
	opts.engine = 4;
	assert_fails(tinycv_open(&opened, &opts), -EINVAL, "opts.engine");
	assert_fails(tinycv_set_engine(ctx, TINYCV_ENGINE_CPU), -ENODEV,
		     "no cpu engine");
}

static void newer_structures_are_understood(void **state)
{
	struct {
		struct tinycv_open_opts opts;
		u64 more;
	} in = { .opts.sz = sizeof(in) };
	struct {
		struct tinycv_limits limits;
		u64 more;
	} out = { .limits.sz = sizeof(out), .more = 1 };
	struct tinycv *opened;

	assert_int_equal(info_of(&in.opts).threads, 1);
	in.more = 1;
	assert_fails(tinycv_open(&opened, &in.opts), -E2BIG, "newer");
	in.opts.sz = 0;
	assert_fails(tinycv_open(&opened, &in.opts), -EINVAL, "opts.sz is 0");

	assert_works(tinycv_get_limits(ctx, &out.limits));
	assert_int_equal(out.limits.size, 16384);
	assert_int_equal(out.limits.sz, sizeof(out));
	assert_int_equal(out.more, 0);
	out.limits.sz = sizeof(u64);
	assert_fails(tinycv_get_limits(ctx, &out.limits), -EINVAL, "limits.sz");
}

static void buffers_need_no_driver(void **state)
{
	struct tinycv_image src, dst;
	struct tinycv_buffer *buffer;
	void *data;
	int fd;

	assert_works(tinycv_buffer_create(ctx, 5, &buffer));
	assert_int_equal(tinycv_buffer_size(buffer), 5);
	assert_works(tinycv_buffer_map(buffer, &data));
	assert_works(tinycv_buffer_begin(buffer, TINYCV_ACCESS_WRITE));
	memcpy(data, "\1\2", 2);
	assert_works(tinycv_buffer_end(buffer, TINYCV_ACCESS_WRITE));

	src = gray_in(buffer, 2, 1);
	dst = src;
	assert_fails(tinycv_rotl(ctx, &src, &dst, 1), -EINVAL, "overlaps");
	dst.planes[0].offset = 4;
	assert_fails(tinycv_rotl(ctx, &src, &dst, 1), -EINVAL,
		     "dst.planes[0] needs 6 bytes; its buffer has 5");
	dst.planes[0].offset = 3;
	assert_works(tinycv_rotl(ctx, &src, &dst, 1));
	assert_memory_equal(data, "\1\2\0\2\4", 5);

	assert_fails(tinycv_buffer_begin(buffer, 0), -EINVAL, "access");
	assert_fails(tinycv_buffer_export(buffer, TINYCV_ACCESS_RW, &fd),
		     -ENODEV, "no driver");
	tinycv_buffer_destroy(buffer);

	assert_fails(tinycv_buffer_create(ctx, 0, &buffer), -EINVAL, "size");
	assert_fails(tinycv_buffer_create(ctx, U64_MAX, &buffer), -E2BIG,
		     "the limit is");
	assert_fails(tinycv_buffer_import(ctx, -1, &buffer), -EBADF, "dma-buf");
	assert_fails(tinycv_buffer_import(ctx, STDOUT_FILENO, &buffer), -EINVAL,
		     "not a dma-buf");
}

static void handles_are_given_up_in_any_order(void **state)
{
	TINYCV_OPTS(tinycv_open_opts, opts, .engine = TINYCV_ENGINE_USER);
	u8 out = 1;
	struct tinycv_image src = gray_at(NULL, 1, 1),
			    dst = gray_at(&out, 1, 1);
	struct tinycv_batch *batch;
	struct tinycv *other;

	assert_works(tinycv_open(&other, &opts));
	assert_works(tinycv_buffer_create(other, 1, &src.planes[0].buffer));
	assert_fails(tinycv_rotl(ctx, &src, &dst, 0), -EINVAL,
		     "another context");
	assert_works(tinycv_batch_create(other, &batch));
	assert_works(tinycv_batch_rotl(batch, &src, &dst, 0));
	tinycv_close(other);
	tinycv_buffer_destroy(src.planes[0].buffer);
	assert_works(tinycv_batch_run(batch));
	assert_int_equal(out, 0);
	tinycv_batch_destroy(batch);
}

static void a_batch_runs_in_order_up_to_its_limit(void **state)
{
	u8 bytes[TCV_MAX_OPS + 1] = { 1 };
	struct tinycv_image src, dst;
	struct tinycv_batch *batch;

	assert_works(tinycv_batch_create(ctx, &batch));
	for (u32 i = 0; i < TCV_MAX_OPS; i++) {
		src = gray_at(&bytes[i], 1, 1);
		dst = gray_at(&bytes[i + 1], 1, 1);
		assert_works(tinycv_batch_rotl(batch, &src, &dst, 1));
	}
	assert_fails(tinycv_batch_rotl(batch, &src, &dst, 1), -E2BIG, "256");
	assert_int_equal(bytes[1], 0);
	assert_works(tinycv_batch_run(batch));
	for (u32 i = 0; i <= TCV_MAX_OPS; i++)
		assert_int_equal(bytes[i], 1 << i % 8);

	tinycv_batch_reset(batch);
	assert_works(tinycv_batch_run(batch));
	assert_fails(tinycv_batch_submit(batch, 0, NULL), -EINVAL,
		     "no operation");
	tinycv_batch_destroy(batch);
}

static void a_submit_ends_at_once_with_a_fence(void **state)
{
	u8 in = 1, out = 0;
	struct tinycv_image src = gray_at(&in, 1, 1), dst = gray_at(&out, 1, 1);
	struct pollfd fence = { .events = POLLIN };
	int other = open("/dev/null", O_RDONLY), copy;
	struct tinycv_batch *batch;

	assert_works(tinycv_batch_create(ctx, &batch));
	assert_works(tinycv_batch_rotl(batch, &src, &dst, 1));
	assert_fails(tinycv_batch_submit(batch, TINYCV_SUBMIT_NONBLOCK,
					 &fence.fd),
		     -EWOULDBLOCK, "this thread");
	assert_int_equal(fence.fd, -1);
	assert_int_equal(out, 0);

	assert_works(tinycv_batch_submit(batch, 0, &fence.fd));
	assert_int_equal(out, 2);
	assert_int_equal(poll(&fence, 1, 0), 1);
	assert_int_equal(fcntl(fence.fd, F_GETFD), FD_CLOEXEC);
	assert_works(tinycv_fence_wait(fence.fd, 0));
	copy = dup(fence.fd);
	assert_works(tinycv_batch_after(batch, copy));
	close(copy);
	close(fence.fd);
	assert_works(tinycv_batch_run(batch));

	assert_fails(tinycv_batch_after(batch, other), -EINVAL, "not a fence");
	assert_fails(tinycv_fence_wait(-1, -1), -EBADF, "not open");
	close(other);
	tinycv_batch_destroy(batch);
}

/* One end of a pipe or socket pair, whose other end wrote @size bytes and closed. */
static int orphan(bool is_socket, size_t size)
{
	const int one = 1;
	int ends[2];

	assert_int_equal(is_socket ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends) :
				     pipe(ends),
			 0);
	assert_int_equal(write(ends[1], &one, size), size);
	close(ends[1]);
	return ends[0];
}

static void a_readable_descriptor_is_not_a_fence(void **state)
{
	const struct itimerspec past = { .it_value.tv_nsec = 1 };
	int timer = timerfd_create(CLOCK_MONOTONIC, 0);
	const int others[] = {
		eventfd(1, 0),
		eventfd(1, EFD_CLOEXEC | EFD_NONBLOCK),
		eventfd(0, 0),
		timer,
		orphan(false, 0),
		orphan(false, sizeof(int)),
		orphan(true, 0),
		orphan(true, sizeof(int)),
		socket(AF_UNIX, SOCK_DGRAM, 0),
	};
	struct tinycv_batch *batch;

	assert_int_equal(timerfd_settime(timer, TFD_TIMER_ABSTIME, &past, NULL),
			 0);
	assert_works(tinycv_batch_create(ctx, &batch));
	for (size_t i = 0; i < ARRAY_SIZE(others); i++) {
		assert_fails(tinycv_fence_wait(others[i], -1), -EINVAL,
			     "not a fence");
		assert_fails(tinycv_batch_after(batch, others[i]), -EINVAL,
			     "not a fence");
		close(others[i]);
	}
	tinycv_batch_destroy(batch);
}

/* Returns its argument if every message and result was this thread's own. */
static void *work_and_fail(void *argument)
{
	u8 in = (uintptr_t)argument, out = 0;
	struct tinycv_image src = gray_at(&in, 1, 1), dst = gray_at(&out, 1, 1);
	struct tinycv_image wide = gray_at(&out, 20000 + in, 1);
	bool right = tinycv_last_engine() == TINYCV_ENGINE_AUTO;
	char own[16];

	snprintf(own, sizeof(own), "%u", wide.width);
	for (int i = 0; i < THREAD_ROUNDS; i++) {
		right &= tinycv_rotl(ctx, &src, &wide, 0) == -EINVAL;
		right &= !tinycv_resize(ctx, &src, &dst, NULL) && out == in;
		sched_yield();
		right &= !!strstr(tinycv_last_error(), own);
	}
	return right ? argument : NULL;
}

static void each_thread_has_its_own_message(void **state)
{
	pthread_t threads[THREADS];
	void *result;

	for (uintptr_t i = 0; i < THREADS; i++)
		assert_int_equal(pthread_create(&threads[i], NULL,
						work_and_fail, (void *)(i + 1)),
				 0);
	for (uintptr_t i = 0; i < THREADS; i++) {
		pthread_join(threads[i], &result);
		assert_int_equal((uintptr_t)result, i + 1);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(environment_replaces_auto_alone),
		cmocka_unit_test(slower_kernels_can_be_forced),
		cmocka_unit_test(bad_options_are_refused),
		cmocka_unit_test(newer_structures_are_understood),
		cmocka_unit_test(buffers_need_no_driver),
		cmocka_unit_test(handles_are_given_up_in_any_order),
		cmocka_unit_test(a_batch_runs_in_order_up_to_its_limit),
		cmocka_unit_test(a_submit_ends_at_once_with_a_fence),
		cmocka_unit_test(a_readable_descriptor_is_not_a_fence),
		cmocka_unit_test(each_thread_has_its_own_message),
	};

	return run_library_tests(tests);
}

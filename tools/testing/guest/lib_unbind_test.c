// SPDX-License-Identifier: MIT
/* Buffers between the moment that a node goes and that its device stops. */
#include <pthread.h>
#include <unistd.h>

#include "guest_rig.h"

#define SLOW_MS 2000
#define GLANCE_MS 20
#define FEW_DESCRIPTORS 64

#define READ TINYCV_ACCESS_READ
#define WRITE TINYCV_ACCESS_WRITE

static pthread_t unbinder;
static bool unbinding;
static s64 earliest_stop_ns;

static void *unbind(void *unused)
{
	device_unbind();
	return NULL;
}

static bool node_is_gone(void)
{
	struct tinycv_info info = { .sz = sizeof(info) };

	assert_works(tinycv_get_info(ctx, &info));
	return !info.node;
}

/*
 * The device will ignore a reset for the first SLOW_MS of its next job. It takes
 * "lose-irq" as that job starts, which is how start_unbind() knows.
 */
static void slow_the_next_job(void)
{
	earliest_stop_ns = now_ns() + SLOW_MS * NS_PER_MS;
	control_set("slow", SLOW_MS);
	control_set("lose-irq", 1);
}

static void start_unbind(void)
{
	wait_until(!control_pending("lose-irq"));
	assert_int_equal(pthread_create(&unbinder, NULL, unbind, NULL), 0);
	unbinding = true;
	wait_until(node_is_gone());
}

static void finish_unbind(void)
{
	if (unbinding)
		pthread_join(unbinder, NULL);
	unbinding = false;
}

static int teardown(void **state)
{
	finish_unbind();
	return library_teardown(state);
}

/* On a very busy host the device may really have stopped by now. */
static bool is_busy(struct tinycv_buffer *buffer, u32 access)
{
	return tinycv_buffer_wait(buffer, access, GLANCE_MS) == -ETIME ||
	       now_ns() > earliest_stop_ns;
}

static void begin_waits_until_the_device_has_stopped(void **state)
{
	int fence;

	slow_the_next_job();
	assert_works(tinycv_batch_rotl(batch, &src.image, &dst.image, 1));
	assert_works(tinycv_batch_submit(batch, 0, &fence));
	start_unbind();

	assert_works(tinycv_buffer_begin(dst.buffer, READ));
	assert_int_not_equal(fence_status(fence), FENCE_PENDING);
	assert_works(tinycv_buffer_end(dst.buffer, READ));
}

static void a_queued_job_keeps_its_buffers_busy(void **state)
{
	struct page idle = page_new();

	slow_the_next_job();
	queue_rotation(&src.image, &dst.image);
	start_unbind();

	assert_true(is_busy(dst.buffer, READ));
	assert_true(is_busy(src.buffer, WRITE));
	assert_works(tinycv_buffer_wait(src.buffer, READ, 0));
	assert_works(tinycv_buffer_wait(idle.buffer, WRITE, 0));

	finish_unbind();
	assert_works(tinycv_buffer_wait(dst.buffer, WRITE, PATIENCE_MS));
	assert_works(tinycv_rotl(ctx, &src.image, &dst.image, 2));
	assert_rotated(dst.data, src.data, PAGE, 2);
}

static void *rotate(void *result)
{
	*(int *)result = tinycv_rotl(ctx, &src.image, &dst.image, 1);
	return NULL;
}

static void so_does_a_call_in_another_thread(void **state)
{
	static int result;
	pthread_t caller;
	bool busy;

	slow_the_next_job();
	assert_int_equal(pthread_create(&caller, NULL, rotate, &result), 0);
	start_unbind();
	busy = is_busy(dst.buffer, READ);
	finish_unbind();
	pthread_join(caller, NULL);

	assert_true(busy);
	assert_int_equal(result, 0);
	assert_rotated(dst.data, src.data, PAGE, 1);
}

/* The library does not see this job, as if it were another process's. */
static void so_does_a_job_on_an_export(void **state)
{
	struct drm_tinycv_op op = rig.op;
	int dmabuf;

	assert_works(tinycv_buffer_export(dst.buffer, TINYCV_ACCESS_RW,
					  &dmabuf));
	op.dst.planes[0].handle = buffer_import(rig.node, dmabuf).handle;
	close(dmabuf);
	slow_the_next_job();
	submit_op(rig.node, &op, ACCEL);
	start_unbind();

	assert_true(is_busy(dst.buffer, READ));
	finish_unbind();
	assert_works(tinycv_buffer_wait(dst.buffer, READ, PATIENCE_MS));
}

static void a_job_that_cannot_be_followed_is_not_trusted(void **state)
{
	struct page last = page_new();

	limit_descriptors(FEW_DESCRIPTORS);
	control_set("hang", 1);
	for (int i = 0; i < FEW_DESCRIPTORS; i++)
		queue_rotation(&src.image, &dst.image);
	queue_rotation(&src.image, &last.image);
	device_unbind();

	assert_fails(tinycv_buffer_wait(last.buffer, READ, 0), -ENOTRECOVERABLE,
		     "quarantined");
}

static void a_quarantine_outlasts_the_node(void **state)
{
	param_set("timeout_ms", SHORT_TIMEOUT_MS);
	device_refuse_resets();
	control_set("hang", 1);
	assert_fails(tinycv_rotl(ctx, &src.image, &dst.image, 1),
		     -ENOTRECOVERABLE, "would not stop");

	/* This reset works, but the library has no way to learn that. */
	param_set("timeout_ms", CALM_TIMEOUT_MS);
	control_clear("no-reset");
	device_unbind();
	assert_fails(tinycv_buffer_wait(dst.buffer, READ, 0), -ENOTRECOVERABLE,
		     "quarantined");
	assert_works(tinycv_buffer_wait(src.buffer, WRITE, 0));
}

#define UNBIND_TEST(test) \
	cmocka_unit_test_setup_teardown(test, library_setup, teardown)

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNBIND_TEST(begin_waits_until_the_device_has_stopped),
		UNBIND_TEST(a_queued_job_keeps_its_buffers_busy),
		UNBIND_TEST(so_does_a_call_in_another_thread),
		UNBIND_TEST(so_does_a_job_on_an_export),
		UNBIND_TEST(a_job_that_cannot_be_followed_is_not_trusted),
		UNBIND_TEST(a_quarantine_outlasts_the_node),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

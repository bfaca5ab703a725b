// SPDX-License-Identifier: MIT
/* Auto takes the engine that is predicted to cost least. */
#include <unistd.h>

#include "guest_rig.h"

#define FRAME_WIDTH 640
#define FRAME_HEIGHT 480
#define LARGE (4 * MIB)

static struct tinycv_image from, to;

/* Replaces the rig's context, which its buffers keep alive, and its batch. */
static void reopen(u32 threads)
{
	TINYCV_OPTS(tinycv_open_opts, opts, .threads = threads);
	u8 *data;

	tinycv_batch_destroy(batch);
	tinycv_close(ctx);
	assert_works(tinycv_open(&ctx, &opts));
	assert_works(tinycv_batch_create(ctx, &batch));
	from = gray_in(keep_buffer(LARGE, &data), 1024, 1024);
	to = gray_in(keep_buffer(LARGE, &data), 1024, 1024);
}

static void add_pool(u32 side, u32 kernel)
{
	TINYCV_OPTS(tinycv_pool_opts, opts, .mode = TINYCV_POOL_MAX,
		    .kernel_x = kernel, .kernel_y = kernel, .stride_x = 1,
		    .stride_y = 1);

	from.width = side;
	from.height = side;
	to.width = side - kernel + 1;
	to.height = side - kernel + 1;
	tinycv_batch_reset(batch);
	assert_works(tinycv_batch_pool(batch, &from, &to, &opts));
}

static void assert_submit_takes(u32 flags, enum tinycv_engine want)
{
	int fence;

	assert_works(tinycv_batch_submit(batch, flags, &fence));
	assert_int_equal(tinycv_last_engine(), want);
	assert_works(tinycv_fence_wait(fence, PATIENCE_MS));
	close(fence);
}

static void assert_auto_takes(enum tinycv_engine want)
{
	assert_submit_takes(0, want);
	assert_works(tinycv_batch_run(batch));
	assert_int_equal(tinycv_last_engine(), want);
}

static void a_large_window_stays_off_the_core(void **state)
{
	u64 before = counters().busy_cycles;

	reopen(1);
	add_pool(512, 255);
	assert_auto_takes(TINYCV_ENGINE_CPU);
	assert_submit_takes(TINYCV_SUBMIT_BACKGROUND, TINYCV_ENGINE_USER);
	reopen(2);
	add_pool(512, 255);
	assert_auto_takes(TINYCV_ENGINE_USER);
	assert_int_equal(counters().busy_cycles, before);

	add_pool(64, 3);
	assert_auto_takes(TINYCV_ENGINE_ACCEL);
}

static void nonblock_queues_whatever_the_cost(void **state)
{
	reopen(2);
	add_pool(64, 41);
	assert_auto_takes(TINYCV_ENGINE_CPU);
	assert_submit_takes(TINYCV_SUBMIT_NONBLOCK, TINYCV_ENGINE_ACCEL);
}

static void a_camera_frame_takes_the_core_despite_threads(void **state)
{
	struct tinycv_image frame = {
		.planes[0].flags = TINYCV_PLANE_DMABUF,
		.width = FRAME_WIDTH,
		.height = FRAME_HEIGHT,
		.format = TINYCV_FORMAT_YUYV,
	};
	struct tinycv_image tensor = { .width = 224,
				       .height = 224,
				       .format = TINYCV_FORMAT_RGB_PLANAR };

	reopen(4);
	assert_works(tinycv_buffer_export(from.planes[0].buffer,
					  TINYCV_ACCESS_READ,
					  &frame.planes[0].fd));
	tensor.planes[0].buffer = to.planes[0].buffer;
	assert_works(tinycv_batch_letterbox(batch, &frame, &tensor, NULL,
					    NULL));
	assert_auto_takes(TINYCV_ENGINE_ACCEL);
	assert_submit_takes(TINYCV_SUBMIT_BACKGROUND, TINYCV_ENGINE_ACCEL);
}

/* The core cannot do a quarter turn. */
static void assert_threads_are_used(void)
{
	reopen(1);
	assert_works(tinycv_batch_orient(batch, &from, &to, 1, 0));
	assert_auto_takes(TINYCV_ENGINE_CPU);

	reopen(2);
	assert_works(tinycv_batch_orient(batch, &from, &to, 1, 0));
	assert_fails(tinycv_set_engine(NULL, 0), -EINVAL, "ctx");
	assert_auto_takes(TINYCV_ENGINE_USER);
	assert_non_null(strstr(tinycv_last_error(), "ctx"));
	assert_fails(tinycv_batch_submit(batch, TINYCV_SUBMIT_NONBLOCK, NULL),
		     -EWOULDBLOCK, "this thread");

	/* Too small to share. */
	from = gray_in(from.planes[0].buffer, SIDE, SIDE);
	to = gray_in(to.planes[0].buffer, SIDE, SIDE);
	tinycv_batch_reset(batch);
	assert_works(tinycv_batch_orient(batch, &from, &to, 1, 0));
	assert_auto_takes(TINYCV_ENGINE_CPU);
}

static void threads_take_what_the_core_declines(void **state)
{
	assert_threads_are_used();
}

static void threads_are_used_with_no_accelerator(void **state)
{
	device_unbind();
	assert_threads_are_used();
}

static void mapping_a_dmabuf_counts_against_threads(void **state)
{
	struct tinycv_buffer *frame;
	void *data;

	reopen(2);
	assert_works(tinycv_buffer_import(ctx, udmabuf_dmabuf(2 * LARGE),
					  &frame));
	from = gray_in(frame, 512, 512);
	to = gray_in(to.planes[0].buffer, 512, 512);
	assert_works(tinycv_batch_orient(batch, &from, &to, 1, 0));
	assert_auto_takes(TINYCV_ENGINE_CPU);
	assert_works(tinycv_buffer_map(frame, &data));
	assert_auto_takes(TINYCV_ENGINE_USER);
	tinycv_buffer_destroy(frame);
}

static void a_failed_dependency_still_gives_a_fence(void **state)
{
	int failed, fence;

	reopen(2);
	control_set("fault", 1);
	failed = submit_op(rig.node, &rig.op, ACCEL);
	assert_works(tinycv_batch_orient(batch, &from, &to, 1, 0));
	assert_works(tinycv_batch_after(batch, failed));
	assert_works(tinycv_batch_submit(batch, 0, &fence));
	assert_int_equal(fence_wait(fence), -ECANCELED);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		LIB_TEST(a_large_window_stays_off_the_core),
		LIB_TEST(nonblock_queues_whatever_the_cost),
		LIB_TEST(a_camera_frame_takes_the_core_despite_threads),
		LIB_TEST(threads_take_what_the_core_declines),
		LIB_TEST(threads_are_used_with_no_accelerator),
		LIB_TEST(mapping_a_dmabuf_counts_against_threads),
		LIB_TEST(a_failed_dependency_still_gives_a_fence),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

// SPDX-License-Identifier: MIT
/* Background jobs keep their order with those of the driver. */
#include <unistd.h>

#include "manual_fence.h"
#include "guest_rig.h"

#define BACKGROUND TINYCV_SUBMIT_BACKGROUND
#define NONBLOCK TINYCV_SUBMIT_NONBLOCK

/* Submits a rotation on @on, after the fence @after unless that is -1. */
static int rotate(enum tinycv_engine on, const struct page *from,
		  const struct page *to, int after, u32 flags, int *fence)
{
	tinycv_batch_reset(batch);
	assert_works(tinycv_set_engine(ctx, on));
	assert_works(tinycv_batch_rotl(batch, &from->image, &to->image, 1));
	if (after >= 0)
		assert_works(tinycv_batch_after(batch, after));
	return tinycv_batch_submit(batch, flags, fence);
}

static void the_accelerator_comes_first(void **state)
{
	struct page last = page_new();
	int fence;

	hold_device(rig.node);
	assert_works(rotate(TINYCV_ENGINE_AUTO, &src, &dst, -1, BACKGROUND,
			    NULL));
	assert_int_equal(tinycv_last_engine(), TINYCV_ENGINE_ACCEL);
	assert_works(rotate(TINYCV_ENGINE_USER, &dst, &last, -1, BACKGROUND,
			    &fence));
	assert_fails(tinycv_fence_wait(fence, 20), -ETIME, "not ended");

	hold_release();
	assert_works(tinycv_fence_wait(fence, PATIENCE_MS));
	assert_rotated(last.data, src.data, PAGE, 2);
}

static void a_job_waits_for_a_sync_file(void **state)
{
	int before = hold_device(rig.node), fence;

	assert_works(rotate(TINYCV_ENGINE_USER, &src, &dst, before, BACKGROUND,
			    &fence));
	assert_fails(tinycv_buffer_wait(dst.buffer, TINYCV_ACCESS_READ, 20),
		     -ETIME, "in use");
	hold_release();
	assert_works(tinycv_buffer_wait(dst.buffer, TINYCV_ACCESS_READ, -1));
	assert_works(tinycv_fence_wait(fence, 0));
	assert_rotated(dst.data, src.data, PAGE, 1);
}

static void the_driver_waits_for_buffers(void **state)
{
	int before = hold_device(rig.node);
	struct page last = page_new();

	assert_works(rotate(TINYCV_ENGINE_USER, &src, &dst, before, BACKGROUND,
			    NULL));
	assert_fails(rotate(engine, &dst, &last, -1, NONBLOCK, NULL),
		     -EWOULDBLOCK, "this thread");
	hold_release_soon();
	assert_works(tinycv_batch_run(batch));
	assert_int_equal(tinycv_last_engine(), engine);
	assert_rotated(last.data, src.data, PAGE, 2);
}

static void the_driver_waits_for_fences(void **state)
{
	static struct manual_fence good, bad;

	manual_fence_init(&good);
	manual_fence_init(&bad);
	manual_fence_signal(&bad, -ENOMEM);
	assert_fails(rotate(engine, &src, &dst, bad.fd, 0, NULL), -ECANCELED,
		     "did not run");
	assert_fails(rotate(engine, &src, &dst, good.fd, NONBLOCK, NULL),
		     -EWOULDBLOCK, "this thread");
	assert_blank(dst.data, PAGE);

	manual_fence_signal(&good, 0);
	assert_works(tinycv_batch_run(batch));
	assert_rotated(dst.data, src.data, PAGE, 1);
}

static void auto_queues_behind_a_background_job(void **state)
{
	struct page last = page_new();
	static struct manual_fence gate;
	int fence;

	manual_fence_init(&gate);
	assert_works(rotate(TINYCV_ENGINE_AUTO, &src, &dst, gate.fd, BACKGROUND,
			    NULL));
	assert_works(rotate(TINYCV_ENGINE_AUTO, &dst, &last, -1, BACKGROUND,
			    &fence));
	assert_int_equal(tinycv_last_engine(), TINYCV_ENGINE_USER);
	manual_fence_signal(&gate, 0);
	assert_works(tinycv_fence_wait(fence, PATIENCE_MS));
	assert_rotated(last.data, src.data, PAGE, 2);
}

static void assert_needs_the_flag(const struct tinycv_open_opts *opts,
				  const struct tinycv_image *from)
{
	u8 out[PAGE] = {};
	struct tinycv_image to = gray_at(out, SIDE, SIDE);
	struct tinycv_batch *own;
	struct tinycv *threaded;
	int fence;

	assert_works(tinycv_open(&threaded, opts));
	assert_works(tinycv_batch_create(threaded, &own));
	assert_works(tinycv_batch_rotl(own, from, &to, 1));
	assert_fails(tinycv_batch_submit(own, NONBLOCK, &fence), -EWOULDBLOCK,
		     "this thread");
	assert_works(tinycv_batch_submit(own, NONBLOCK | BACKGROUND, &fence));
	assert_works(tinycv_fence_wait(fence, PATIENCE_MS));
	assert_rotated(out, src.data, PAGE, 1);
	tinycv_batch_destroy(own);
	tinycv_close(threaded);
}

/* A program may pass on the sync_file, or the dma-buf, with no wait. */
static void a_node_or_a_dmabuf_needs_the_flag(void **state)
{
	TINYCV_OPTS(tinycv_open_opts, opts, .threads = 2);
	struct tinycv_image from = gray_at(src.data, SIDE, SIDE);
	int dmabuf;

	assert_needs_the_flag(&opts, &from);
	assert_works(tinycv_buffer_export(src.buffer, TINYCV_ACCESS_READ,
					  &dmabuf));
	from = page_in_dmabuf(dmabuf);
	opts.engine = TINYCV_ENGINE_USER;
	assert_needs_the_flag(&opts, &from);
}

#define TEST_ON_DRIVER(test)                                 \
	LIB_TEST_ON(test, " on accel", TINYCV_ENGINE_ACCEL), \
		LIB_TEST_ON(test, " on cpu", TINYCV_ENGINE_CPU)

int main(void)
{
	const struct CMUnitTest tests[] = {
		LIB_TEST(the_accelerator_comes_first),
		LIB_TEST(a_job_waits_for_a_sync_file),
		TEST_ON_DRIVER(the_driver_waits_for_buffers),
		TEST_ON_DRIVER(the_driver_waits_for_fences),
		LIB_TEST(auto_queues_behind_a_background_job),
		LIB_TEST(a_node_or_a_dmabuf_needs_the_flag),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

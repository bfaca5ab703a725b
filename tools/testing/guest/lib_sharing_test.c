// SPDX-License-Identifier: MIT
/* The library with dma-bufs and fences. */
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <unistd.h>

#include "guest_rig.h"

static void imports_are_counted(void **state)
{
	int dmabuf = heap_dmabuf(PAGE, O_RDWR);
	struct tinycv_image by_fd = page_in_dmabuf(dmabuf), image;
	int descriptors = count_descriptors();
	struct tinycv_buffer *first, *second;
	void *data;

	assert_works(tinycv_buffer_import(ctx, dmabuf, &first));
	assert_works(tinycv_buffer_import(ctx, dmabuf, &second));
	image = gray_in(second, SIDE, SIDE);
	assert_fails(tinycv_rotl(ctx, &by_fd, &image, 1), -EINVAL, "overlaps");
	tinycv_buffer_destroy(first);
	close(dmabuf);

	assert_int_equal(tinycv_buffer_size(second), PAGE);
	assert_works(tinycv_rotl(ctx, &src.image, &image, 1));
	assert_works(tinycv_buffer_map(second, &data));
	assert_works(tinycv_buffer_begin(second, TINYCV_ACCESS_READ));
	assert_rotated(data, src.data, PAGE, 1);
	assert_works(tinycv_buffer_end(second, TINYCV_ACCESS_READ));
	tinycv_buffer_destroy(second);
	assert_int_equal(count_descriptors(), descriptors - 1);
}

static void assert_only_read(int dmabuf)
{
	struct tinycv_image image = page_in_dmabuf(dmabuf);
	struct tinycv_buffer *buffer;
	int fd;

	assert_works(tinycv_rotl(ctx, &image, &dst.image, 1));
	assert_rotated(dst.data, map_shared(dmabuf, PAGE, PROT_READ, 0), PAGE,
		       1);
	assert_fails(tinycv_rotl(ctx, &dst.image, &image, 1), -EACCES,
		     "dst.planes[0] is a read-only");

	assert_works(tinycv_buffer_import(ctx, dmabuf, &buffer));
	image = gray_in(buffer, SIDE, SIDE);
	assert_fails(tinycv_border(ctx, NULL, &image, NULL), -EACCES,
		     "read-only");
	assert_fails(tinycv_buffer_begin(buffer, TINYCV_ACCESS_RW), -EACCES,
		     "read-only");
	assert_fails(tinycv_buffer_export(buffer, TINYCV_ACCESS_RW, &fd),
		     -EACCES, "read-only");
	assert_works(tinycv_buffer_export(buffer, TINYCV_ACCESS_READ, &fd));
	assert_int_equal(fcntl(fd, F_GETFL) & O_ACCMODE, O_RDONLY);
	tinycv_buffer_destroy(buffer);
}

static void a_read_only_dmabuf_is_never_written(void **state)
{
	assert_only_read(heap_dmabuf(PAGE, O_RDONLY));
}

static void an_export_keeps_its_access(void **state)
{
	int fd;

	assert_works(tinycv_buffer_export(src.buffer, TINYCV_ACCESS_READ, &fd));
	assert_only_read(fd);

	/* Its owner still writes it. */
	assert_works(tinycv_rotl(ctx, &dst.image, &src.image, 3));
	assert_rotated(src.data, dst.data, PAGE, 3);

	assert_works(tinycv_buffer_export(dst.buffer, TINYCV_ACCESS_RW, &fd));
	assert_int_equal(fcntl(fd, F_GETFD), FD_CLOEXEC);
	close(fd);
	assert_fails(tinycv_buffer_export(dst.buffer, TINYCV_ACCESS_READ, &fd),
		     -EACCES, "writable");
	assert_int_equal(fd, -1);
}

/* Queues src -> dst on an accelerator that is busy, and returns the fence. */
static int queue_behind_hold(void)
{
	int fence;

	close(hold_device(rig.node));
	assert_works(tinycv_set_engine(ctx, TINYCV_ENGINE_ACCEL));
	assert_works(tinycv_batch_rotl(batch, &src.image, &dst.image, 1));
	assert_works(tinycv_batch_submit(batch, TINYCV_SUBMIT_NONBLOCK,
					 &fence));
	tinycv_batch_reset(batch);
	assert_works(tinycv_set_engine(ctx, engine));
	return fence;
}

static void a_fence_can_be_polled(void **state)
{
	struct pollfd fence = { queue_behind_hold(), POLLIN, 0 };

	assert_int_equal(poll(&fence, 1, 0), 0);
	assert_fails(tinycv_fence_wait(fence.fd, 0), -ETIME, "not ended");
	assert_fails(tinycv_buffer_wait(dst.buffer, TINYCV_ACCESS_READ, 10),
		     -ETIME, "in use");
	assert_works(tinycv_buffer_wait(src.buffer, TINYCV_ACCESS_READ, 0));

	interrupt_calls(true);
	assert_fails(tinycv_fence_wait(fence.fd, 300), -ETIME, "not ended");
	interrupt_calls(false);

	hold_release();
	assert_int_equal(poll(&fence, 1, PATIENCE_MS), 1);
	assert_works(tinycv_fence_wait(fence.fd, 0));
	assert_rotated(dst.data, src.data, PAGE, 1);
}

static void jobs_wait_for_their_buffers(void **state)
{
	struct page last = page_new();

	queue_behind_hold();
	hold_release_soon();
	assert_works(tinycv_rotl(ctx, &dst.image, &last.image, 1));
	assert_rotated(last.data, src.data, PAGE, 2);
}

/* Behind a pointer, only the fence tells that the buffer is being written. */
static void jobs_wait_for_their_fences(void **state)
{
	struct tinycv_image pointer = gray_at(dst.data, SIDE, SIDE);
	struct page last = page_new();
	int fence = queue_behind_hold();

	assert_works(tinycv_batch_after(batch, fence));
	close(fence);
	assert_works(tinycv_batch_rotl(batch, &pointer, &last.image, 1));
	hold_release_soon();
	assert_works(tinycv_batch_run(batch));
	assert_rotated(last.data, src.data, PAGE, 2);
}

static void a_dmabuf_is_waited_for_with_no_node(void **state)
{
	TINYCV_OPTS(tinycv_open_opts, opts, .engine = TINYCV_ENGINE_USER);
	u8 out[PAGE];
	struct tinycv_image from, to = gray_at(out, SIDE, SIDE);
	struct tinycv_buffer *buffer;
	struct tinycv *plain;
	int dmabuf;

	assert_works(tinycv_buffer_export(dst.buffer, TINYCV_ACCESS_RW,
					  &dmabuf));
	assert_works(tinycv_open(&plain, &opts));
	assert_works(tinycv_buffer_import(plain, dmabuf, &buffer));
	queue_behind_hold();
	assert_fails(tinycv_buffer_wait(buffer, TINYCV_ACCESS_READ, 0), -ETIME,
		     "in use");
	tinycv_buffer_destroy(buffer);

	hold_release_soon();
	from = page_in_dmabuf(dmabuf);
	assert_works(tinycv_rotl(plain, &from, &to, 1));
	assert_rotated(out, src.data, PAGE, 2);
	tinycv_close(plain);
}

static void a_queued_job_waits_for_a_foreign_fence(void **state)
{
	struct gate gate = gate_new();
	int fence;

	assert_works(tinycv_batch_rotl(batch, &src.image, &dst.image, 1));
	assert_works(tinycv_batch_after(batch, gate.fence));
	assert_works(tinycv_batch_submit(batch, 0, &fence));
	assert_fails(tinycv_fence_wait(fence, 100), -ETIME, "not ended");
	assert_blank(dst.data, PAGE);
	gate_open(&gate);
	assert_works(tinycv_fence_wait(fence, PATIENCE_MS));
	assert_rotated(dst.data, src.data, PAGE, 1);
}

static void nonblock_keeps_the_batch_for_later(void **state)
{
	struct page last = page_new();
	int fence;

	assert_works(tinycv_batch_after(batch, queue_behind_hold()));
	param_set("max_user_jobs", 1);
	assert_works(tinycv_batch_rotl(batch, &dst.image, &last.image, 1));
	assert_fails(tinycv_batch_submit(batch, TINYCV_SUBMIT_NONBLOCK, &fence),
		     -EWOULDBLOCK, "would");

	hold_release_soon();
	assert_works(tinycv_batch_submit(batch, 0, &fence));
	assert_int_equal(fence_finish(fence), 0);
	assert_rotated(last.data, src.data, PAGE, 2);
}

static void descriptor_zero_is_valid(void **state)
{
	int input = must(dup(STDIN_FILENO)), dmabuf, fence;
	struct tinycv_image image;

	close(STDIN_FILENO);
	assert_works(tinycv_buffer_export(dst.buffer, TINYCV_ACCESS_RW,
					  &dmabuf));
	assert_int_equal(dmabuf, 0);
	image = page_in_dmabuf(dmabuf);
	assert_works(tinycv_batch_rotl(batch, &src.image, &image, 1));
	close(dmabuf);

	assert_works(tinycv_batch_submit(batch, 0, &fence));
	assert_int_equal(fence, 0);
	assert_works(tinycv_batch_after(batch, fence));
	assert_works(tinycv_fence_wait(fence, PATIENCE_MS));
	assert_rotated(dst.data, src.data, PAGE, 1);
	close(fence);

	/* A blocking call has to wait for such a fence, and to close it. */
	tinycv_batch_reset(batch);
	control_set("slow", 50);
	assert_works(tinycv_rotl(ctx, &src.image, &dst.image, 2));
	assert_rotated(dst.data, src.data, PAGE, 2);
	assert_int_equal(dup(input), STDIN_FILENO);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		LIB_TEST_ON_ALL(imports_are_counted),
		LIB_TEST_ON_ALL(a_read_only_dmabuf_is_never_written),
		LIB_TEST_ON_ALL(an_export_keeps_its_access),
		LIB_TEST(a_fence_can_be_polled),
		LIB_TEST_ON_ALL(jobs_wait_for_their_buffers),
		LIB_TEST_ON_ALL(jobs_wait_for_their_fences),
		LIB_TEST(a_dmabuf_is_waited_for_with_no_node),
		LIB_TEST(a_queued_job_waits_for_a_foreign_fence),
		LIB_TEST_ON_ALL(nonblock_keeps_the_batch_for_later),
		LIB_TEST_ON_ALL(descriptor_zero_is_valid),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

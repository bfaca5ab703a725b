// SPDX-License-Identifier: MIT
/* A prepared batch allocates nothing, on any engine. */
#include <unistd.h>

#include "allocations.h"
#include "guest_rig.h"

#define FRAMES 6
#define STEPS 24

static void run_or_submit(u32 frame)
{
	int fence;

	if (frame % 3 == 0) {
		assert_works(tinycv_batch_run(batch));
	} else if (frame % 3 == 1) {
		assert_works(tinycv_batch_submit(batch, 0, &fence));
		assert_works(tinycv_fence_wait(fence, -1));
		close(fence);
	} else {
		assert_works(tinycv_batch_submit(batch, 0, NULL));
	}
	assert_int_equal(tinycv_last_engine(), engine);
}

static struct tinycv_image image_of(const struct page *page, bool pointer)
{
	return pointer ? gray_at(page->data, SIDE, SIDE) : page->image;
}

/* The batch rotates a frame into @dst, and that again and again into a result. */
static void follow_frames(bool pointers)
{
	struct page frames[2] = { src, page_new() };
	struct page results[2] = { page_new(), page_new() };
	struct tinycv_image from = image_of(&frames[1], pointers);
	struct tinycv_image to = image_of(&results[1], pointers);
	struct buffer noise = { .size = PAGE };
	u32 before = allocations;

	assert_works(tinycv_batch_rotl(batch, &from, &dst.image, 1));
	for (u32 i = 1; i < STEPS; i++)
		assert_works(tinycv_batch_rotl(batch, &dst.image, &to, 1));
	assert_works(tinycv_batch_prepare(batch));
	assert_true(allocations > before);

	for (u32 i = 0; i < FRAMES; i++) {
		struct page *frame = &frames[i % 2], *result = &results[i % 2];

		noise.map = frame->data;
		fill_noise(&noise);
		from = image_of(frame, pointers);
		to = image_of(result, pointers);

		before = allocations;
		assert_works(tinycv_batch_rebind(batch, 0, &from, NULL));
		for (u32 step = 1; step < STEPS; step++)
			assert_works(tinycv_batch_rebind(batch, step, NULL,
							 &to));
		run_or_submit(i);
		assert_works(tinycv_buffer_wait(result->buffer,
						TINYCV_ACCESS_READ, -1));
		assert_int_equal(allocations, before);
		assert_rotated(result->data, frame->data, PAGE, 2);
	}
}

static void buffers_need_no_allocation(void **state)
{
	follow_frames(false);
}

static void pointers_need_no_allocation(void **state)
{
	follow_frames(true);
}

static void queued_jobs_outlive_a_prepared_batch(void **state)
{
	struct page other = page_new();

	hold_device(rig.node);
	assert_works(tinycv_batch_rotl(batch, &src.image, &dst.image, 1));
	assert_works(tinycv_batch_prepare(batch));
	assert_works(tinycv_batch_submit(batch, 0, NULL));
	assert_works(tinycv_batch_rebind(batch, 0, NULL, &other.image));
	assert_works(tinycv_batch_submit(batch, 0, NULL));
	tinycv_batch_reset(batch);

	hold_release();
	assert_works(tinycv_buffer_wait(other.buffer, TINYCV_ACCESS_READ, -1));
	assert_rotated(dst.data, src.data, PAGE, 1);
	assert_rotated(other.data, src.data, PAGE, 1);
}

static void a_read_only_dmabuf_is_only_a_source(void **state)
{
	struct page other = page_new();
	struct tinycv_image shared;
	int dmabuf;

	assert_works(tinycv_buffer_export(src.buffer, TINYCV_ACCESS_READ,
					  &dmabuf));
	shared = page_in_dmabuf(dmabuf);
	assert_works(tinycv_batch_rotl(batch, &other.image, &dst.image, 1));
	assert_works(tinycv_batch_prepare(batch));
	assert_fails(tinycv_batch_rebind(batch, 0, NULL, &shared), -EACCES,
		     "read-only");
	assert_works(tinycv_batch_rebind(batch, 0, &shared, NULL));
	close(dmabuf);
	assert_works(tinycv_batch_run(batch));
	assert_rotated(dst.data, src.data, PAGE, 1);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		LIB_TEST_ON_ALL(buffers_need_no_allocation),
		LIB_TEST_ON_ALL(pointers_need_no_allocation),
		LIB_TEST(queued_jobs_outlive_a_prepared_batch),
		LIB_TEST_ON_ALL(a_read_only_dmabuf_is_only_a_source),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

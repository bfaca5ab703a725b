// SPDX-License-Identifier: MIT
/* The library in a process that is short of file descriptors. */
#include <unistd.h>

#include "guest_rig.h"

#define LIMIT 64
#define JOBS 100

static void use_up_descriptors(void)
{
	limit_descriptors(LIMIT);
	while (dup(STDERR_FILENO) >= 0)
		;
	assert_int_equal(errno, EMFILE);
}

static void a_blocking_call_needs_none(void **state)
{
	enum tinycv_engine want =
		engine == TINYCV_ENGINE_AUTO ? TINYCV_ENGINE_ACCEL : engine;

	use_up_descriptors();
	assert_works(tinycv_rotl(ctx, &src.image, &dst.image, 1));
	assert_int_equal(tinycv_last_engine(), want);
	assert_rotated(dst.data, src.data, PAGE, 1);

	assert_works(tinycv_batch_rotl(batch, &src.image, &dst.image, 2));
	assert_works(tinycv_batch_run(batch));
	assert_rotated(dst.data, src.data, PAGE, 2);
}

static void nor_does_one_on_a_dmabuf(void **state)
{
	int dmabuf = buffer_export(rig.node, &rig.src, 0);
	struct tinycv_image from = page_in_dmabuf(dmabuf);

	use_up_descriptors();
	assert_works(tinycv_rotl(ctx, &from, &dst.image, 1));
	assert_rotated(dst.data, rig.src.map, PAGE, 1);
	must(fcntl(dmabuf, F_GETFD));

	/* A batch outlives the call, so it needs a descriptor of its own. */
	assert_fails(tinycv_batch_rotl(batch, &from, &dst.image, 1), -EMFILE,
		     "cannot keep the dma-buf");
}

static void nor_does_a_redo(void **state)
{
	control_set("fault", 1);
	use_up_descriptors();
	assert_works(tinycv_rotl(ctx, &src.image, &dst.image, 1));
	assert_int_equal(tinycv_last_engine(), TINYCV_ENGINE_CPU);
	assert_rotated(dst.data, src.data, PAGE, 1);
}

static void nor_does_a_submit_with_no_fence(void **state)
{
	use_up_descriptors();
	queue_rotation(&src.image, &dst.image);
	assert_works(tinycv_buffer_wait(dst.buffer, TINYCV_ACCESS_READ, -1));
	assert_rotated(dst.data, src.data, PAGE, 1);
}

static void queued_jobs_take_few_and_give_them_back(void **state)
{
	int before;

	close(hold_device(rig.node));
	limit_descriptors(LIMIT);
	before = count_descriptors();
	for (int i = 0; i < JOBS; i++)
		queue_rotation(&src.image, &dst.image);
	assert_in_range(count_descriptors(), before, before + LIMIT / 8);

	hold_release();
	assert_works(tinycv_buffer_wait(dst.buffer, TINYCV_ACCESS_READ, -1));
	assert_int_equal(count_descriptors(), before);

	/* The driver has reported the buffer idle, so an unbind is harmless. */
	device_unbind();
	assert_works(tinycv_buffer_wait(dst.buffer, TINYCV_ACCESS_READ, 0));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		LIB_TEST(a_blocking_call_needs_none),
		LIB_TEST_ON_ALL(a_blocking_call_needs_none),
		LIB_TEST(nor_does_one_on_a_dmabuf),
		LIB_TEST_ON(nor_does_one_on_a_dmabuf, " on user",
			    TINYCV_ENGINE_USER),
		LIB_TEST(nor_does_a_redo),
		LIB_TEST(nor_does_a_submit_with_no_fence),
		LIB_TEST(queued_jobs_take_few_and_give_them_back),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

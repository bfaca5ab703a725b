// SPDX-License-Identifier: MIT
/* What the library does when the accelerator fails. */
#include <pthread.h>
#include <sys/mman.h>

#include "guest_rig.h"

static const struct {
	const char *name;
	int err;
} faults[] = {
	{ "fault", -EIO },
	{ "garbage", -EIO },
	{ "hang", -ETIMEDOUT },
	{ "spin", -ETIMEDOUT },
};

/* Only the watchdog's cases lower the timeout, which a busy host could meet. */
static void arm(const char *fault)
{
	bool reported = !strcmp(fault, "fault") || !strcmp(fault, "garbage");

	param_set("timeout_ms", reported ? CALM_TIMEOUT_MS : SHORT_TIMEOUT_MS);
	control_set(fault, 1);
}

static void assert_rotates_on(enum tinycv_engine used, u32 bits)
{
	assert_works(tinycv_rotl(ctx, &src.image, &dst.image, bits));
	assert_int_equal(tinycv_last_engine(), used);
	assert_rotated(dst.data, src.data, PAGE, bits);
}

static void auto_redoes_a_failed_job(void **state)
{
	for (u32 i = 0; i < ARRAY_SIZE(faults); i++) {
		arm(faults[i].name);
		assert_rotates_on(TINYCV_ENGINE_CPU, i);
		assert_int_equal(counters().redone_jobs, i + 1);
	}

	param_set("timeout_ms", CALM_TIMEOUT_MS);
	assert_rotates_on(TINYCV_ENGINE_ACCEL, 7);
}

static void a_redo_keeps_the_message_of_a_bad_crop(void **state)
{
	struct tinycv_crop crops[] = { { .rect = { 0, 0, 4, 4 } },
				       { .rect = { SIDE, 0, 4, 4 } } };
	struct tinycv_image frame = src.image, tensors = dst.image;

	frame.format = TINYCV_FORMAT_GRAY;
	tensors.format = TINYCV_FORMAT_GRAY;
	tensors.height /= 2;
	tensors.batch = 2;

	arm("fault");
	assert_works(tinycv_letterbox_each(ctx, &frame, &tensors, NULL, crops,
					   2));
	assert_int_equal(counters().redone_jobs, 1);
	assert_fails(crops[1].status, -EINVAL, "crop 1");
}

static void a_lost_interrupt_needs_no_redo(void **state)
{
	arm("lose-irq");
	assert_rotates_on(TINYCV_ENGINE_ACCEL, 1);
	assert_int_equal(counters().redone_jobs, 0);
}

/* The cpu engine may be unable to map a udmabuf of huge pages. */
static void a_redo_finds_an_engine_that_reaches_the_buffer(void **state)
{
	struct tinycv_image huge = gray_at(NULL, SIDE, SIDE);
	struct tinycv_plane *plane = &huge.planes[0];
	u8 *data;

	plane->flags = TINYCV_PLANE_DMABUF;
	plane->fd = huge_dmabuf();
	plane->offset = 3 * PAGE;

	arm("fault");
	assert_works(tinycv_rotl(ctx, &src.image, &huge, 1));
	assert_int_not_equal(tinycv_last_engine(), TINYCV_ENGINE_ACCEL);
	data = map_shared(plane->fd, HUGE_PAGE, PROT_READ, 0);
	assert_rotated(data + plane->offset, src.data, PAGE, 1);
}

static void a_named_engine_redoes_nothing(void **state)
{
	struct tinycv_image pointer = gray_at(dst.data, SIDE, SIDE);

	assert_works(tinycv_set_engine(ctx, TINYCV_ENGINE_ACCEL));
	for (u32 i = 0; i < ARRAY_SIZE(faults); i++) {
		arm(faults[i].name);
		assert_fails(tinycv_rotl(ctx, &src.image, &pointer, 1),
			     faults[i].err, "the accelerator");
		assert_int_equal(tinycv_last_engine(), TINYCV_ENGINE_ACCEL);
		assert_blank(dst.data, PAGE);
	}

	arm("fault");
	assert_fails(tinycv_rotl(ctx, &src.image, &dst.image, 1), -EIO,
		     "fault");
	assert_int_equal(counters().redone_jobs, 0);
}

static void add(const struct page *from, const struct page *to)
{
	assert_works(tinycv_batch_rotl(batch, &from->image, &to->image, 1));
}

static void only_a_batch_that_keeps_its_input_is_redone(void **state)
{
	struct page between = page_new();

	/* What it overwrites, it has made itself. */
	add(&src, &dst);
	add(&dst, &between);
	add(&between, &dst);
	arm("fault");
	assert_works(tinycv_batch_run(batch));
	assert_rotated(dst.data, src.data, PAGE, 3);
	assert_int_equal(counters().redone_jobs, 1);

	add(&dst, &src);
	arm("fault");
	assert_fails(tinycv_batch_run(batch), -EIO, "fault");

	tinycv_batch_reset(batch);
	assert_works(tinycv_batch_border(batch, NULL, &dst.image, NULL));
	add(&src, &dst);
	arm("fault");
	assert_fails(tinycv_batch_run(batch), -EIO, "fault");
	assert_int_equal(counters().redone_jobs, 1);
}

static void a_failure_cancels_what_waits_for_it(void **state)
{
	struct page last = page_new();
	int fence;

	assert_works(tinycv_set_engine(ctx, TINYCV_ENGINE_AUTO));
	add(&src, &dst);
	arm("fault");
	assert_works(tinycv_batch_submit(batch, 0, &fence));
	tinycv_batch_reset(batch);

	assert_works(tinycv_set_engine(ctx, engine));
	add(&src, &last);
	assert_works(tinycv_batch_after(batch, fence));
	assert_fails(tinycv_batch_run(batch), -ECANCELED, "did not run");
	assert_fails(tinycv_fence_wait(fence, 0), -EIO, "fault");
	assert_blank(last.data, PAGE);

	/* The fence is forgotten. */
	assert_works(tinycv_batch_run(batch));
	assert_rotated(last.data, src.data, PAGE, 1);
}

static void a_device_that_will_not_stop_is_not_raced(void **state)
{
	device_refuse_resets();
	arm("hang");
	assert_fails(tinycv_rotl(ctx, &src.image, &dst.image, 1),
		     -ENOTRECOVERABLE, "would not stop");
	assert_int_equal(counters().redone_jobs, 0);
	assert_fails(tinycv_rotl(ctx, &src.image, &dst.image, 1),
		     -ENOTRECOVERABLE, "quarantined");
	assert_fails(tinycv_set_engine(ctx, TINYCV_ENGINE_ACCEL), -ENODEV,
		     "no accel engine");

	assert_works(tinycv_set_engine(ctx, TINYCV_ENGINE_USER));
	assert_fails(tinycv_rotl(ctx, &src.image, &dst.image, 1),
		     -ENOTRECOVERABLE, "quarantined");

	assert_works(tinycv_set_engine(ctx, TINYCV_ENGINE_AUTO));
	dst = page_new();
	assert_rotates_on(TINYCV_ENGINE_CPU, 1);
}

static void *unbind_under_the_job(void *unused)
{
	wait_until(!control_pending("hang"));
	device_unbind();
	return NULL;
}

static void the_user_engine_outlasts_the_node(void **state)
{
	struct tinycv_info info = { .sz = sizeof(info) };
	pthread_t thread;
	int fence;

	control_set("hang", 1);
	pthread_create(&thread, NULL, unbind_under_the_job, NULL);
	assert_rotates_on(TINYCV_ENGINE_USER, 1);
	pthread_join(thread, NULL);
	assert_int_equal(counters().redone_jobs, 1);

	dst = page_new();
	assert_rotates_on(TINYCV_ENGINE_USER, 2);
	add(&src, &dst);
	assert_works(tinycv_batch_submit(batch, 0, &fence));
	assert_works(tinycv_fence_wait(fence, 0));
	assert_rotated(dst.data, src.data, PAGE, 1);
	assert_works(tinycv_get_info(ctx, &info));
	assert_null(info.node);
}

static void a_named_engine_goes_with_its_node(void **state)
{
	assert_works(tinycv_set_engine(ctx, TINYCV_ENGINE_CPU));
	device_unbind();
	assert_int_equal(tinycv_rotl(ctx, &src.image, &dst.image, 1), -ENODEV);
	assert_blank(dst.data, PAGE);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		LIB_TEST(auto_redoes_a_failed_job),
		LIB_TEST(a_redo_keeps_the_message_of_a_bad_crop),
		LIB_TEST(a_lost_interrupt_needs_no_redo),
		LIB_TEST(a_redo_finds_an_engine_that_reaches_the_buffer),
		LIB_TEST(a_named_engine_redoes_nothing),
		LIB_TEST(only_a_batch_that_keeps_its_input_is_redone),
		LIB_TEST(a_failure_cancels_what_waits_for_it),
		LIB_TEST_ON_ALL(a_failure_cancels_what_waits_for_it),
		LIB_TEST(a_device_that_will_not_stop_is_not_raced),
		LIB_TEST(the_user_engine_outlasts_the_node),
		LIB_TEST(a_named_engine_goes_with_its_node),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

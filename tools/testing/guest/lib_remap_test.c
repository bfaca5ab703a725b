// SPDX-License-Identifier: MIT
/* The library's maps in the driver's buffers. */
#include "guest_rig.h"

static const struct tinycv_lens lens = { .camera = { 50, 50, 32, 32 },
					 .distortion = { -0.2 } };
static u8 want[PAGE];

static void undistort_on_user(void)
{
	TINYCV_OPTS(tinycv_open_opts, opts, .engine = TINYCV_ENGINE_USER);
	struct tinycv_image from = gray_at(src.data, SIDE, SIDE);
	struct tinycv_image to = gray_at(want, SIDE, SIDE);
	struct tinycv *plain;

	assert_works(tinycv_open(&plain, &opts));
	assert_works(tinycv_undistort(plain, &from, &to, &lens, NULL));
	tinycv_close(plain);
}

static void auto_gives_a_remap_of_buffers_to_the_cpu(void **state)
{
	struct page other = page_new();

	undistort_on_user();
	assert_works(tinycv_batch_undistort(batch, &src.image, &dst.image,
					    &lens, NULL));
	assert_works(tinycv_batch_prepare(batch));
	assert_works(tinycv_batch_rebind(batch, 0, NULL, &other.image));
	assert_works(tinycv_batch_run(batch));
	assert_int_equal(tinycv_last_engine(), TINYCV_ENGINE_CPU);
	assert_memory_equal(other.data, want, PAGE);

	assert_works(tinycv_set_engine(ctx, TINYCV_ENGINE_ACCEL));
	assert_fails(tinycv_undistort(ctx, &src.image, &dst.image, &lens, NULL),
		     -EOPNOTSUPP, "does not support");
	assert_blank(dst.data, PAGE);
}

static void undistort_pointers(void *unused)
{
	static u8 in[PAGE];
	u8 out[PAGE];
	struct tinycv_image from = gray_at(in, SIDE, SIDE);
	struct tinycv_image to = gray_at(out, SIDE, SIDE);

	memcpy(in, src.data, PAGE);
	assert_works(tinycv_undistort(ctx, &from, &to, &lens, NULL));
	assert_memory_equal(out, want, PAGE);
}

/* The positions that the context keeps are in a buffer of the parent's. */
static void a_child_makes_its_own_positions(void **state)
{
	undistort_on_user();
	undistort_pointers(NULL);
	child_succeeds(child_start(undistort_pointers, NULL));
	assert_works(tinycv_set_engine(ctx, TINYCV_ENGINE_CPU));
	undistort_pointers(NULL);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		LIB_TEST(auto_gives_a_remap_of_buffers_to_the_cpu),
		LIB_TEST(a_child_makes_its_own_positions),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

// SPDX-License-Identifier: MIT
/*
 * A program of release 1.1.0, on whichever libtinycv.so.1 it finds. It makes
 * the calls that the digest does not, and passes each structure that may grow
 * at the release's size. With the argument "driver" it needs an accelerator.
 */
#include <errno.h>
#include <poll.h>
#include <stdbool.h>
#include <tinycv.h>

#include "checks.h"

#define SIZED(tag, ...) AT_EDGE(tag, .sz = sizeof(struct tag), __VA_ARGS__)
#define ALL_OPS 0xff
/* All but warp and blur. */
#define ACCEL_OPS 0x3f

static const uint8_t pixels[] = { 0, 200 }, doubled[] = { 0, 50, 150, 200 };
static bool has_driver;

static int open_context(void **state)
{
	return tinycv_open((struct tinycv **)state, SIZED(tinycv_open_opts));
}

static int close_context(void **state)
{
	tinycv_close(*state);
	return 0;
}

static struct tinycv_image row(const void *data, uint32_t width)
{
	return (struct tinycv_image){
		.planes[0].data = (void *)data,
		.width = width,
		.height = 1,
		.channels = 1,
	};
}

/* Moves on to the next engine that there is, starting from auto. */
static bool next_engine(struct tinycv *ctx, enum tinycv_engine *engine)
{
	if (*engine == TINYCV_ENGINE_USER)
		return false;
	*engine = has_driver ? *engine + 1 : TINYCV_ENGINE_USER;
	assert_ok(tinycv_set_engine(ctx, *engine));
	return true;
}

static void answers_fit_their_structures(void **state)
{
	struct tinycv_limits *limits = SIZED(tinycv_limits);
	struct tinycv_info *info = SIZED(tinycv_info);

	assert_memory_equal(tinycv_version(), "1.", 2);
	assert_string_equal(tinycv_engine_name(TINYCV_ENGINE_CPU), "cpu");

	assert_ok(tinycv_get_info(*state, info));
	assert_int_equal(info->user_ops & ALL_OPS, ALL_OPS);
	if (has_driver) {
		assert_int_equal(info->driver_major, 1);
		assert_int_equal(info->accel_state, TINYCV_ACCEL_UP);
		assert_int_equal(info->accel_ops & ACCEL_OPS, ACCEL_OPS);
		assert_int_equal(info->cpu_ops & ALL_OPS, ALL_OPS);
	}

	assert_ok(tinycv_get_limits(*state, limits));
	assert_true(limits->size >= 16384 && limits->channels >= 4096);
	assert_true(limits->ops >= 256 && limits->threads >= 64);
	assert_true(limits->work >= 1ULL << 36);
}

static void run_each_kind_of_options(struct tinycv *ctx)
{
	static const uint8_t bordered[] = { 7, 0, 200, 7 };
	static const uint8_t boxed[] = { 0, 0, 0, 200, 200, 200 };
	uint8_t out[6];
	struct tinycv_image src = row(pixels, 2), dst = row(out, 4);

	assert_ok(tinycv_resize(ctx, &src, &dst, SIZED(tinycv_resize_opts)));
	assert_memory_equal(out, doubled, sizeof(doubled));

	assert_ok(tinycv_border(ctx, &src, &dst,
				SIZED(tinycv_border_opts, .size.left = 1,
				      .size.right = 1, .value[0] = 7)));
	assert_memory_equal(out, bordered, sizeof(bordered));

	dst.width = 1;
	assert_ok(tinycv_pool(ctx, &src, &dst,
			      SIZED(tinycv_pool_opts, .mode = TINYCV_POOL_AVG,
				    .flags = TINYCV_POOL_GLOBAL)));
	assert_int_equal(out[0], 100);

	dst.width = 2;
	dst.channels = 3;
	assert_ok(tinycv_letterbox(ctx, &src, &dst,
				   SIZED(tinycv_letterbox_opts),
				   AT_EDGE(tinycv_placement)));
	assert_memory_equal(out, boxed, sizeof(boxed));
}

static void warp_and_blur(struct tinycv *ctx)
{
	static const uint8_t shifted[] = { 100, 104 }, blurred[] = { 50, 150 };
	uint8_t out[2];
	struct tinycv_image src = row(pixels, 2), dst = row(out, 2);

	assert_ok(tinycv_warp(ctx, &src, &dst,
			      SIZED(tinycv_warp_opts,
				    .transform = { 1, 0, -0.5, 0, 1, 0 },
				    .value[0] = 8)));
	assert_memory_equal(out, shifted, sizeof(out));

	assert_ok(tinycv_blur(ctx, &src, &dst,
			      SIZED(tinycv_blur_opts, .kernel_x = 3,
				    .kernel_y = 1,
				    .mode = TINYCV_BORDER_REPLICATE)));
	assert_memory_equal(out, blurred, sizeof(out));
}

static void options_work_at_their_old_sizes(void **state)
{
	struct tinycv_counters *counters = SIZED(tinycv_counters);
	enum tinycv_engine engine = TINYCV_ENGINE_AUTO;

	while (next_engine(*state, &engine)) {
		run_each_kind_of_options(*state);
		if (engine != TINYCV_ENGINE_ACCEL)
			warp_and_blur(*state);
		assert_int_equal(tinycv_last_engine(), engine);
	}
	assert_ok(tinycv_get_counters(*state, counters));
	assert_int_equal(counters->user_jobs, 6);
}

static void a_refusal_keeps_its_errno(void **state)
{
	uint8_t out[4];
	struct tinycv_image src = row(pixels, 2), dst = row(out, 0);

	assert_int_equal(tinycv_resize(*state, &src, &dst, NULL), -EINVAL);
	assert_non_null(strstr(tinycv_last_error(), "width"));
}

static struct tinycv_image row_in_buffer(struct tinycv *ctx, uint32_t width)
{
	struct tinycv_image image = row(NULL, width);
	uint64_t size;

	assert_ok(tinycv_image_size(&image, &size));
	assert_ok(tinycv_buffer_create(ctx, size, &image.planes[0].buffer));
	assert_int_equal(tinycv_buffer_size(image.planes[0].buffer), width);
	return image;
}

static uint8_t *begin(const struct tinycv_image *image)
{
	struct tinycv_buffer *buffer = image->planes[0].buffer;
	void *data;

	assert_ok(tinycv_buffer_map(buffer, &data));
	assert_ok(tinycv_buffer_begin(buffer, TINYCV_ACCESS_RW));
	return data;
}

static void end(const struct tinycv_image *image)
{
	assert_ok(tinycv_buffer_end(image->planes[0].buffer, TINYCV_ACCESS_RW));
}

/* With a driver, the second job writes through a dma-buf of its buffer. */
static struct tinycv_image alias(struct tinycv *ctx, struct tinycv_image image)
{
	struct tinycv_buffer **buffer = &image.planes[0].buffer;
	int fd;

	if (!has_driver)
		return image;
	assert_ok(tinycv_buffer_export(*buffer, TINYCV_ACCESS_RW, &fd));
	assert_ok(tinycv_buffer_import(ctx, fd, buffer));
	close(fd);
	return image;
}

static void chain_two_jobs(struct tinycv *ctx, struct tinycv_batch *batch)
{
	struct tinycv_image src = row_in_buffer(ctx, 2);
	struct tinycv_image middle = row_in_buffer(ctx, 2);
	struct tinycv_image dst = row_in_buffer(ctx, 4);
	struct tinycv_image shared = alias(ctx, dst);
	int first, second;

	memcpy(begin(&src), pixels, sizeof(pixels));
	end(&src);
	assert_ok(tinycv_batch_rotl(batch, &src, &middle, 8));
	assert_ok(tinycv_batch_submit(batch, 0, &first));
	tinycv_batch_reset(batch);
	assert_ok(tinycv_batch_resize(batch, &middle, &shared, NULL));
	assert_ok(tinycv_batch_after(batch, first));
	assert_ok(tinycv_batch_submit(batch, 0, &second));
	tinycv_batch_reset(batch);

	assert_ok(tinycv_fence_wait(second, -1));
	assert_ok(tinycv_fence_wait(first, 0));
	assert_ok(tinycv_buffer_wait(dst.planes[0].buffer, TINYCV_ACCESS_READ,
				     0));
	assert_memory_equal(begin(&dst), doubled, sizeof(doubled));
	end(&dst);

	close(first);
	close(second);
	if (has_driver)
		tinycv_buffer_destroy(shared.planes[0].buffer);
	tinycv_buffer_destroy(dst.planes[0].buffer);
	tinycv_buffer_destroy(middle.planes[0].buffer);
	tinycv_buffer_destroy(src.planes[0].buffer);
}

static void buffers_and_fences_chain_jobs(void **state)
{
	enum tinycv_engine engine = TINYCV_ENGINE_AUTO;
	struct tinycv_batch *batch;

	assert_ok(tinycv_batch_create(*state, &batch));
	do {
		chain_two_jobs(*state, batch);
	} while (next_engine(*state, &engine));
	tinycv_batch_destroy(batch);
}

static void a_prepared_batch_runs_in_the_background(void **state)
{
	uint8_t first[4], second[4] = {};
	struct tinycv_image src = row(pixels, 2), dst = row(first, 4);
	struct pollfd fence = { .events = POLLIN };
	struct tinycv_batch *batch;

	assert_ok(tinycv_batch_create(*state, &batch));
	assert_ok(tinycv_batch_resize(batch, &src, &dst, NULL));
	assert_ok(tinycv_batch_prepare(batch));
	dst = row(second, 4);
	assert_ok(tinycv_batch_rebind(batch, 0, NULL, &dst));
	assert_ok(tinycv_batch_submit(batch, TINYCV_SUBMIT_BACKGROUND,
				      &fence.fd));
	tinycv_batch_destroy(batch);

	assert_int_equal(poll(&fence, 1, -1), 1);
	assert_true(fence.revents & POLLIN);
	assert_ok(tinycv_fence_wait(fence.fd, 0));
	assert_memory_equal(second, doubled, sizeof(doubled));
	close(fence.fd);
}

static void geometry_maps_back(void **state)
{
	static const struct tinycv_box whole = { 0, 0, 80, 40 };
	static const struct tinycv_point corner = { 0, 40 };
	struct tinycv_image src = { .width = 80, .height = 40 };
	struct tinycv_image dst = { .width = 40, .height = 40 };
	struct tinycv_geometry *geometry = AT_EDGE(tinycv_geometry);
	struct tinycv_box *box = AT_EDGE(tinycv_box, 0, 0, 40, 40);
	struct tinycv_point *point = AT_EDGE(tinycv_point, 10, 0);

	assert_ok(tinycv_letterbox_geometry(&src, &dst,
					    SIZED(tinycv_letterbox_opts,
						  .turns = 1),
					    geometry));
	assert_ok(tinycv_map_points(geometry, point, 1));
	assert_memory_equal(point, &corner, sizeof(corner));
	assert_ok(tinycv_map_boxes(geometry, box, 1));
	assert_memory_equal(box, &whole, sizeof(whole));
}

static void boxes_map_back(void **state)
{
	static const struct tinycv_box expected = { 10, 20, 30, 60 };
	struct tinycv_box *box = AT_EDGE(tinycv_box, 0, 0, 10, 25);
	struct tinycv_placement *placement =
		AT_EDGE(tinycv_placement, { 10, 20, 80, 40 }, { 0, 5, 40, 20 });

	assert_ok(tinycv_boxes_to_source(placement, box, 1));
	assert_memory_equal(box, &expected, sizeof(expected));
}

#define TEST(name) \
	cmocka_unit_test_setup_teardown(name, open_context, close_context)

int main(int argc, char **argv)
{
	static const struct CMUnitTest tests[] = {
		TEST(answers_fit_their_structures),
		TEST(options_work_at_their_old_sizes),
		TEST(a_refusal_keeps_its_errno),
		TEST(buffers_and_fences_chain_jobs),
		TEST(a_prepared_batch_runs_in_the_background),
		TEST(geometry_maps_back),
		TEST(boxes_map_back),
	};

	has_driver = argc > 1 && !strcmp(argv[1], "driver");
	return cmocka_run_group_tests(tests, NULL, NULL);
}

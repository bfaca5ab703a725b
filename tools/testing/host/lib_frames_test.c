// SPDX-License-Identifier: MIT
/* Frames whose pixels are not square, and interlaced frames. */
#include <math.h>
#include <tinycv_recipe.h>

#include "host_rig.h"

#define WIDTH 20
#define MAX_HEIGHT 18
#define ROOM (WIDTH * 32 * 3)

static const u8 red[] = { 254, 0, 0 }, blue[] = { 0, 0, 255 };
static u8 stored[ROOM], got[ROOM], want[ROOM];

static struct tinycv_geometry
place_pal(const struct tinycv_letterbox_opts *opts)
{
	struct tinycv_image src = gray_at(NULL, 720, 576);
	struct tinycv_image dst = gray_at(NULL, 640, 640);
	struct tinycv_geometry geometry;

	src.aspect_x = 64;
	src.aspect_y = 45;
	assert_works(tinycv_letterbox_geometry(&src, &dst, opts, &geometry));
	return geometry;
}

static void assert_content(const struct tinycv_letterbox_opts *opts, s32 x,
			   s32 y, u32 width, u32 height)
{
	struct tinycv_rect rect = place_pal(opts).placement.content;
	const struct tinycv_rect wanted = { x, y, width, height };

	assert_memory_equal(&rect, &wanted, sizeof(rect));
}

static void placing_goes_by_the_shown_shape(void **state)
{
	TINYCV_OPTS(tinycv_letterbox_opts, turned, .turns = 1);
	TINYCV_OPTS(tinycv_letterbox_opts, centre, .short_side = 720);
	TINYCV_OPTS(tinycv_letterbox_opts, part, .crop = { 0, 0, 360, 512 });
	struct tinycv_geometry geometry = place_pal(NULL);
	struct tinycv_box box = { 160, 230, 640, 500 };

	assert_content(NULL, 0, 140, 640, 360);
	assert_content(&turned, 140, 0, 360, 640);
	assert_content(&centre, -320, -40, 1280, 720);
	assert_content(&part, 0, 0, 640, 640);

	assert_works(tinycv_map_boxes(&geometry, &box, 1));
	assert_memory_equal(&box, &((struct tinycv_box){ 180, 144, 720, 576 }),
			    sizeof(box));
}

static struct tinycv_image image_at(void *data, u32 format, u32 height,
				    u32 fields)
{
	return (struct tinycv_image){ .planes[0].data = data,
				      .width = WIDTH,
				      .height = height,
				      .format = format,
				      .fields = fields };
}

/* I420 whose top field is red and whose bottom field is blue. */
static struct tinycv_image two_colours(u32 height, u32 fields)
{
	static const u8 yuv[2][3] = { { 81, 90, 240 }, { 41, 240, 110 } };
	u8 *at = stored;

	for (u32 plane = 0; plane < 3; plane++) {
		u32 rows = plane ? (height + 3) / 4 * 2 : height;

		for (u32 y = 0; y < rows; y++, at += WIDTH >> !!plane)
			memset(at, yuv[y % 2][plane], WIDTH >> !!plane);
	}
	return image_at(stored, TINYCV_FORMAT_I420, height, fields);
}

static void assert_rows(u32 height, const u8 *even, const u8 *odd)
{
	for (size_t i = 0; i < (size_t)height * WIDTH; i++)
		assert_memory_equal(got + 3 * i, i / WIDTH % 2 ? odd : even, 3);
}

static void fields_do_not_mix_at_any_height(void **state)
{
	TINYCV_OPTS(tinycv_resize_opts, opts, .filter = TINYCV_FILTER_AREA);

	for (u32 from = 2; from <= MAX_HEIGHT; from++) {
		for (u32 to = 2; to <= MAX_HEIGHT; to++) {
			struct tinycv_image src =
				two_colours(from, TINYCV_FIELDS_BOTTOM_FIRST);
			struct tinycv_image yuv = image_at(want,
							   TINYCV_FORMAT_NV12,
							   to, src.fields);
			struct tinycv_image rgb = image_at(got,
							   TINYCV_FORMAT_RGB,
							   to, src.fields);

			assert_works(tinycv_resize(ctx, &src, &rgb, &opts));
			assert_rows(to, red, blue);

			memset(got, 1, sizeof(got));
			assert_works(tinycv_resize(ctx, &src, &yuv, &opts));
			assert_works(tinycv_resize(ctx, &yuv, &rgb, NULL));
			assert_rows(to, red, blue);
		}
	}
}

static void a_tensor_takes_the_first_field(void **state)
{
	TINYCV_OPTS(tinycv_letterbox_opts, opts,
		    .flags = TINYCV_LETTERBOX_STRETCH);
	TINYCV_OPTS(tinycv_warp_opts, warp, .transform = { 1, 0, 0, 0, 1, 0 },
		    .mode = TINYCV_BORDER_REPLICATE);
	const struct tinycv_rect crops[] = { { 2, 3, 9, 7 }, { 0, 4, 5, 2 } };
	struct tinycv_image dst = image_at(got, TINYCV_FORMAT_RGB, 8, 0);

	for (u32 fields = 1; fields <= TINYCV_FIELDS_BOTTOM_FIRST; fields++) {
		struct tinycv_image src = two_colours(14, fields);
		const u8 *first = fields == TINYCV_FIELDS_TOP_FIRST ? red :
								      blue;

		dst.batch = 1;
		assert_works(tinycv_letterbox(ctx, &src, &dst, &opts, NULL));
		assert_rows(8, first, first);
		memset(got, 1, sizeof(got));
		assert_works(tinycv_warp(ctx, &src, &dst, &warp));
		assert_rows(8, first, first);
		memset(got, 1, sizeof(got));
		assert_works(tinycv_resize(ctx, &src, &dst, NULL));
		assert_rows(8, first, first);

		dst.batch = 2;
		assert_works(tinycv_letterbox_crops(ctx, &src, &dst, &opts,
						    crops, 2, NULL));
		assert_rows(16, first, first);
	}
}

/* Each row holds ten times its number, so a value tells where it was read. */
static struct tinycv_image ramp(u32 fields)
{
	for (size_t y = 0; y < MAX_HEIGHT; y++)
		memset(stored + y * WIDTH, 10 * y, WIDTH);
	return image_at(stored, TINYCV_FORMAT_GRAY, MAX_HEIGHT, fields);
}

static void positions_count_the_rows_of_the_frame(void **state)
{
	TINYCV_OPTS(tinycv_warp_opts, warp, .transform = { 1, 0, 0, 0, 1, -4 });
	TINYCV_OPTS(tinycv_letterbox_opts, opts, .crop = { 0, 4, WIDTH, 8 },
		    .flags = TINYCV_LETTERBOX_STRETCH);
	TINYCV_OPTS(tinycv_resize_opts, part, .crop = { 0, 3, WIDTH, 5 });
	struct tinycv_image src = ramp(TINYCV_FIELDS_BOTTOM_FIRST);
	struct tinycv_image dst = image_at(got, TINYCV_FORMAT_GRAY, 4, 0);
	struct tinycv_placement at;

	assert_works(tinycv_warp(ctx, &src, &dst, &warp));
	for (size_t y = 0; y < 4; y++)
		assert_int_equal(got[y * WIDTH], 40 + 10 * y);

	assert_works(tinycv_letterbox(ctx, &src, &dst, &opts, &at));
	assert_memory_equal(&at.crop, &opts.crop, sizeof(at.crop));
	for (size_t y = 0; y < 4; y++)
		assert_int_equal(got[y * WIDTH], 50 + 20 * y);

	dst = image_at(got, TINYCV_FORMAT_GRAY, 5, src.fields);
	assert_works(tinycv_resize(ctx, &src, &dst, &part));
	assert_memory_equal(got, stored + (size_t)3 * WIDTH, 5 * WIDTH);
}

static void a_batch_of_fields_is_rebound(void **state)
{
	struct tinycv_image src = two_colours(10, TINYCV_FIELDS_TOP_FIRST);
	struct tinycv_image dst =
		image_at(want, TINYCV_FORMAT_RGB, 6, src.fields);
	struct tinycv_batch *batch;

	assert_works(tinycv_batch_create(ctx, &batch));
	assert_works(tinycv_batch_resize(batch, &src, &dst, NULL));
	for (u32 offset = 0; offset < 2; offset++) {
		memset(got, 1, sizeof(got));
		dst.planes[0].data = got;
		src.planes[0].offset = offset;
		memmove(stored + offset, stored, sizeof(stored) - 1);
		assert_works(tinycv_batch_rebind(batch, 0, &src, &dst));
		assert_works(tinycv_batch_run(batch));
		assert_rows(6, red, blue);
	}
	src.fields = TINYCV_FIELDS_NONE;
	assert_fails(tinycv_batch_rebind(batch, 0, &src, NULL), -EINVAL,
		     "src.fields");
	tinycv_batch_destroy(batch);
}

static void wrong_fields_are_refused(void **state)
{
	struct tinycv_image src = two_colours(10, TINYCV_FIELDS_TOP_FIRST);
	struct tinycv_image dst =
		image_at(got, TINYCV_FORMAT_RGB, 6, src.fields);
	uint64_t size;

	assert_fails(tinycv_letterbox(ctx, &src, &dst, NULL, NULL), -EINVAL,
		     "dst.fields");
	assert_works(tinycv_image_size(&src, &size));
	assert_int_equal(size, WIDTH * (10 + 6));
	assert_fails(tinycv_raw_frame(&src, 0, &size), -EINVAL,
		     "multiple of 4");

	src.planes[0].data = NULL;
	assert_works(tinycv_buffer_create(ctx, size - 1,
					  &src.planes[0].buffer));
	assert_fails(tinycv_resize(ctx, &src, &dst, NULL), -EINVAL,
		     "its buffer has");
	src.fields = 3;
	assert_fails(tinycv_resize(ctx, &src, &dst, NULL), -EINVAL,
		     "src.fields is 3");
	tinycv_buffer_destroy(src.planes[0].buffer);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(placing_goes_by_the_shown_shape),
		cmocka_unit_test(fields_do_not_mix_at_any_height),
		cmocka_unit_test(a_tensor_takes_the_first_field),
		cmocka_unit_test(positions_count_the_rows_of_the_frame),
		cmocka_unit_test(a_batch_of_fields_is_rebound),
		cmocka_unit_test(wrong_fields_are_refused),
	};

	return run_library_tests(tests);
}

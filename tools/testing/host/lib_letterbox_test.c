// SPDX-License-Identifier: MIT
/* What the library adds to a letterbox: geometry, tables, crops and boxes. */
#include <math.h>

#include "host_rig.h"

#define VALUES 256

static void assert_rect(struct tinycv_rect rect, u32 x, u32 y, u32 width,
			u32 height)
{
	assert_int_equal(rect.x, x);
	assert_int_equal(rect.y, y);
	assert_int_equal(rect.width, width);
	assert_int_equal(rect.height, height);
}

/* Adding to a batch gives the rectangles, and touches no pixel. */
static struct tinycv_placement place(u32 width, u32 height, u32 side,
				     const struct tinycv_letterbox_opts *opts)
{
	struct tinycv_image src = gray_at(NULL, width, height);
	struct tinycv_image dst = gray_at(NULL, side, side);
	struct tinycv_placement placement;
	struct tinycv_batch *batch;

	dst.channels = 3;
	assert_works(tinycv_buffer_create(ctx, (u64)width * height,
					  &src.planes[0].buffer));
	assert_works(tinycv_buffer_create(ctx, 3ULL * side * side,
					  &dst.planes[0].buffer));
	assert_works(tinycv_batch_create(ctx, &batch));
	assert_works(tinycv_batch_letterbox(batch, &src, &dst, opts,
					    &placement));
	tinycv_buffer_destroy(src.planes[0].buffer);
	tinycv_buffer_destroy(dst.planes[0].buffer);
	tinycv_batch_destroy(batch);
	return placement;
}

static void content_is_fitted_and_centred(void **state)
{
	TINYCV_OPTS(tinycv_letterbox_opts, opts, .crop = { 10, 20, 50, 100 });

	assert_rect(place(3775, 1571, 1280, NULL).content, 0, 373, 1280, 533);
	assert_rect(place(320, 320, 320, NULL).content, 0, 0, 320, 320);
	assert_rect(place(320, 240, 64, NULL).crop, 0, 0, 320, 240);
	assert_rect(place(16384, 1, 64, NULL).content, 0, 31, 64, 1);
	/* 2.5 and 3.5 go to the even side. */
	assert_rect(place(16, 5, 8, NULL).content, 0, 3, 8, 2);
	assert_rect(place(7, 16, 8, NULL).content, 2, 0, 4, 8);

	assert_rect(place(320, 240, 64, &opts).content, 16, 0, 32, 64);
	opts.flags = TINYCV_LETTERBOX_STRETCH;
	assert_rect(place(320, 240, 64, &opts).content, 0, 0, 64, 64);
}

static void boxes_go_back_to_the_frame(void **state)
{
	TINYCV_OPTS(tinycv_letterbox_opts, opts, .crop = { 10, 20, 64, 128 });
	struct tinycv_placement placement = place(320, 240, 64, &opts);
	struct tinycv_box boxes[] = { { 20, 1.5, 30, 60 }, { 0, -5, 64, 70 } };
	const struct tinycv_box want[] = { { 18, 23, 38, 140 },
					   { 10, 20, 74, 148 } };

	assert_works(tinycv_boxes_to_source(&placement, boxes, 2));
	assert_memory_equal(boxes, want, sizeof(want));
	placement.content.width = 0;
	assert_fails(tinycv_boxes_to_source(&placement, boxes, 2), -EINVAL,
		     "empty");
}

/* Sends each value through a letterbox, which makes @out its table. */
static int map_ramp(void *out, u32 type, const double *mean,
		    const double *stddev)
{
	TINYCV_OPTS(tinycv_letterbox_opts, opts, .mean = mean,
		    .stddev = stddev);
	u8 ramp[VALUES];
	struct tinycv_image src = gray_at(ramp, VALUES, 1);
	struct tinycv_image dst = gray_at(out, VALUES, 1);

	for (int v = 0; v < VALUES; v++)
		ramp[v] = v;
	dst.format = TINYCV_FORMAT_BGR_PLANAR;
	dst.channels = 3;
	dst.type = type;
	return tinycv_letterbox(ctx, &src, &dst, &opts, NULL);
}

static void floats_are_the_nearest(void **state)
{
	const double mean[] = { 123.675, 116.28, 0 };
	const double stddev[] = { 58.395, -57.12, 255 };
	float singles[3][VALUES];
	u16 halves[3][VALUES];

	assert_works(map_ramp(singles, TINYCV_TYPE_F32, mean, stddev));
	assert_works(map_ramp(halves, TINYCV_TYPE_F16, mean, stddev));
	for (int c = 0; c < 3; c++) {
		for (int v = 1; v < VALUES; v++) {
			double exact = (v - mean[c]) / stddev[c];
			u16 half = halves[c][v];
			double error = fabs(f16_value(half) - exact);

			assert_true(singles[c][v] == (float)exact);
			assert_true(error <= fabs(f16_value(half - 1) - exact));
			assert_true(error <= fabs(f16_value(half + 1) - exact));
		}
	}
}

static void integers_are_rounded_and_saturated(void **state)
{
	const double mean[] = { 0, 20, 255 }, stddev[] = { 2, 0.75, -1 };
	const double centres[] = { 0, 100, 128 };
	s8 out[3][VALUES];

	assert_works(map_ramp(out, TINYCV_TYPE_S8, NULL, NULL));
	for (int v = 0; v < VALUES; v++)
		assert_int_equal(out[2][v], v - 128);

	assert_works(map_ramp(out, TINYCV_TYPE_U8, mean, stddev));
	assert_memory_equal(out[0], "\0\0\1\2\2\2\3\4", 8);
	assert_memory_equal(out[1] + 19, "\0\0\1\3", 4);
	assert_memory_equal(out[1] + 210, "\375\377\377", 3);
	assert_memory_equal(out[2], "\377\376", 2);

	assert_works(map_ramp(out, TINYCV_TYPE_S8, centres, stddev));
	assert_int_equal(out[1][0], -128);
	assert_int_equal(out[1][99], -1);
	assert_int_equal(out[1][255], 127);
}

static void senseless_values_are_refused(void **state)
{
	const double zero[] = { 1, 0, 1 }, nan[] = { 1, 1, NAN };
	u32 out[3][VALUES];

	assert_fails(map_ramp(out, TINYCV_TYPE_F32, NULL, zero), -EINVAL,
		     "opts.stddev has 0");
	assert_fails(map_ramp(out, TINYCV_TYPE_F32, nan, NULL), -EINVAL,
		     "opts.mean has nan");
	assert_fails(map_ramp(out, TINYCV_TYPE_U32, NULL, NULL), -EOPNOTSUPP,
		     "dst.type is u32");
}

static void bars_are_grey_unless_told(void **state)
{
	TINYCV_OPTS(tinycv_letterbox_opts, opts, .fill = (const u8 *)"\1\2\3");
	u8 in = 'x', out[9];
	struct tinycv_image src = gray_at(&in, 1, 1), dst = gray_at(out, 3, 1);

	dst.format = TINYCV_FORMAT_BGR;
	dst.channels = 0;
	assert_works(tinycv_letterbox(ctx, &src, &dst, NULL, NULL));
	assert_memory_equal(out, "\162\162\162xxx\162\162\162", sizeof(out));
	assert_works(tinycv_letterbox(ctx, &src, &dst, &opts, NULL));
	assert_memory_equal(out, "\3\2\1xxx\3\2\1", sizeof(out));
}

enum {
	CROPS = 3,
	SIDE = 12,
	FRAME = 40
};

static u8 frame[FRAME * FRAME * 3 / 2];
static const struct tinycv_image source = {
	.planes[0].data = frame,
	.width = FRAME,
	.height = FRAME,
	.format = TINYCV_FORMAT_NV12,
};

static struct tinycv_image tensor_at(void *data, u32 batch)
{
	struct tinycv_image image = gray_at(data, SIDE, SIDE);

	image.channels = 3;
	image.format = TINYCV_FORMAT_RGB_PLANAR;
	image.type = TINYCV_TYPE_F16;
	image.batch = batch;
	return image;
}

static void crops_equal_single_letterboxes(void **state)
{
	const struct tinycv_rect crops[CROPS] = { { 1, 3, 20, 7 },
						  { 0, 0, FRAME, FRAME },
						  { 39, 0, 1, 40 } };
	u16 got[CROPS + 1][3 * SIDE * SIDE] = {};
	u16 want[CROPS + 1][3 * SIDE * SIDE] = {};
	struct tinycv_placement placements[CROPS], placement;
	struct tinycv_image dst = tensor_at(got, CROPS + 1);
	struct tinycv_counters before = { .sz = sizeof(before) },
			       after = before;

	fill_with_noise(frame, sizeof(frame), 3);
	assert_works(tinycv_get_counters(ctx, &before));
	assert_works(tinycv_letterbox_crops(ctx, &source, &dst, NULL, crops,
					    CROPS, placements));
	assert_works(tinycv_letterbox_crops(ctx, &source, &dst, NULL, NULL, 0,
					    NULL));
	assert_works(tinycv_get_counters(ctx, &after));
	assert_int_equal(after.user_jobs, before.user_jobs + 1);

	for (int i = 0; i < CROPS; i++) {
		TINYCV_OPTS(tinycv_letterbox_opts, opts, .crop = crops[i]);

		dst = tensor_at(want[i], 1);
		assert_works(tinycv_letterbox(ctx, &source, &dst, &opts,
					      &placement));
		assert_memory_equal(&placements[i], &placement,
				    sizeof(placement));
	}
	assert_memory_equal(got, want, sizeof(got));
}

static void one_bad_crop_refuses_all(void **state)
{
	static const struct tinycv_rect crops[TCV_MAX_OPS + 1] = {
		{ 0, 0, 9, 9 },
		{ 1, 1, 9, 9 },
		{ 30, 0, 11, 5 },
	};
	u16 out[CROPS][3 * SIDE * SIDE] = {}, zeros[ARRAY_SIZE(*out)] = {};
	struct tinycv_image dst = tensor_at(out, CROPS);
	struct tinycv_batch *batch;

#define ADD(count)                                                             \
	tinycv_batch_letterbox_crops(batch, &source, &dst, NULL, crops, count, \
				     NULL)

	assert_works(tinycv_batch_create(ctx, &batch));
	assert_works(ADD(1));
	assert_fails(ADD(CROPS), -EINVAL, "crop 2: ");
	assert_fails(ADD(CROPS + 1), -EINVAL, "dst.batch is 3; the least is 4");
	assert_fails(ADD(ARRAY_SIZE(crops)), -E2BIG, "the limit is 256");
	assert_fails(tinycv_batch_letterbox_crops(batch, &source, &dst, NULL,
						  &crops[CROPS], 1, NULL),
		     -EINVAL, "crop 0: crops[] is empty");
	dst.batch_stride = 2;
	assert_fails(ADD(2), -EINVAL, "dst.");

	assert_works(tinycv_batch_run(batch));
	assert_memory_not_equal(out[0], zeros, sizeof(zeros));
	assert_memory_equal(out[1], zeros, sizeof(zeros));
	tinycv_batch_destroy(batch);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(content_is_fitted_and_centred),
		cmocka_unit_test(boxes_go_back_to_the_frame),
		cmocka_unit_test(floats_are_the_nearest),
		cmocka_unit_test(integers_are_rounded_and_saturated),
		cmocka_unit_test(senseless_values_are_refused),
		cmocka_unit_test(bars_are_grey_unless_told),
		cmocka_unit_test(crops_equal_single_letterboxes),
		cmocka_unit_test(one_bad_crop_refuses_all),
	};

	return run_library_tests(tests);
}

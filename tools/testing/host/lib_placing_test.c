// SPDX-License-Identifier: MIT
/* Where the library puts a letterbox's content, and the way back from there. */
#include <math.h>

#include "host_rig.h"

#define COVER TINYCV_LETTERBOX_COVER
#define TOP_LEFT TINYCV_LETTERBOX_TOP_LEFT

static void contents_are_those_of_the_frameworks(void **state)
{
	static const struct {
		u32 sizes[4];
		u32 flags;
		u32 short_side;
		u32 turns;
		s32 content[4];
	} cases[] = {
		{ { 500, 375, 640, 640 }, TOP_LEFT, 0, 0, { 0, 0, 640, 480 } },
		{ { 500, 375, 640, 640 }, 0, 0, 1, { 80, 0, 480, 640 } },
		{ { 500, 375, 224, 224 }, COVER, 0, 0, { -38, 0, 299, 224 } },
		{ { 500, 375, 224, 224 },
		  COVER | TOP_LEFT,
		  0,
		  0,
		  { 0, 0, 299, 224 } },
		{ { 500, 375, 224, 224 }, 0, 256, 0, { -58, -16, 341, 256 } },
		{ { 375, 500, 224, 224 }, 0, 256, 3, { -58, -16, 341, 256 } },
		{ { 333, 500, 224, 224 }, 0, 201, 0, { 11, -38, 201, 301 } },
		{ { 4001, 37, 224, 224 },
		  0,
		  256,
		  0,
		  { -13729, -16, 27682, 256 } },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		TINYCV_OPTS(tinycv_letterbox_opts, opts,
			    .flags = cases[i].flags,
			    .short_side = cases[i].short_side,
			    .turns = cases[i].turns);
		const u32 *n = cases[i].sizes;
		struct tinycv_image src = gray_at(NULL, n[0], n[1]);
		struct tinycv_image dst = gray_at(NULL, n[2], n[3]);
		struct tinycv_geometry geometry;

		assert_works(tinycv_letterbox_geometry(&src, &dst, &opts,
						       &geometry));
		assert_memory_equal(&geometry.placement.content,
				    cases[i].content, sizeof(cases[i].content));
	}
}

static void bars_shrink_to_a_multiple(void **state)
{
	TINYCV_OPTS(tinycv_letterbox_opts, opts, .flags = 0);
	struct tinycv_image src = gray_at(NULL, 1920, 1080);
	struct tinycv_image dst = gray_at(NULL, 640, 640);

	assert_fails(tinycv_letterbox_shrink(&src, &dst, &opts, 0), -EINVAL,
		     "multiple is 0");
	opts.flags = COVER;
	assert_fails(tinycv_letterbox_shrink(&src, &dst, &opts, 32), -EINVAL,
		     "fits");
	opts.flags = 0;
	assert_works(tinycv_letterbox_shrink(&src, &dst, &opts, 32));
	assert_int_equal(dst.width, 640);
	assert_int_equal(dst.height, 384);
	assert_memory_equal(&opts.content, ((u32[]){ 0, 12, 640, 360 }), 16);
}

#define SIDE 40

/* Each pixel of the frame holds its own place, so a tensor tells where it read. */
static u8 frame[SIDE][SIDE][3], tensor[4][SIDE][SIDE][3];
static struct tinycv_image src, dst;

static int make_frame(void **state)
{
	for (u32 i = 0; i < SIDE * SIDE; i++)
		memcpy(frame[i / SIDE][i % SIDE],
		       (u8[]){ i % SIDE, i / SIDE, 1 }, 3);
	memset(tensor, 0, sizeof(tensor));
	src = gray_at(frame, SIDE, SIDE);
	dst = gray_at(tensor, SIDE, SIDE);
	src.channels = 3;
	dst.channels = 3;
	return 0;
}

/* Returns how many pixels came from the frame. */
static u32 assert_maps_back(const struct tinycv_geometry *geometry, u32 image,
			    double within)
{
	u32 seen = 0;

	for (u32 y = 0; y < SIDE; y++) {
		for (u32 x = 0; x < SIDE; x++) {
			struct tinycv_point point = { x + 0.5, y + 0.5 };
			const u8 *pixel = tensor[image][y][x];

			if (pixel[2] != 1)
				continue;
			assert_works(tinycv_map_points(geometry, &point, 1));
			assert_true(fabs(point.x - pixel[0] - 0.5) <= within);
			assert_true(fabs(point.y - pixel[1] - 0.5) <= within);
			seen++;
		}
	}
	return seen;
}

static void points_go_back_through_every_placing(void **state)
{
	for (u32 i = 0; i < 4 * 8 * 3; i++) {
		TINYCV_OPTS(tinycv_letterbox_opts, opts, .turns = i % 4,
			    .flips = i / 4 % 8, .crop = { -5, 7, 31, 18 },
			    .filter = TINYCV_FILTER_NEAREST,
			    .flags = TINYCV_LETTERBOX_PAD_CROP |
				     (i / 32 == 1 ? COVER : 0),
			    .short_side = i / 32 == 2 ? 45 : 0);
		struct tinycv_box box = { -1000, -1000, 1000, 1000 };
		struct tinycv_geometry geometry;

		assert_works(tinycv_letterbox(ctx, &src, &dst, &opts, NULL));
		assert_works(tinycv_letterbox_geometry(&src, &dst, &opts,
						       &geometry));
		assert_true(assert_maps_back(&geometry, 0, 0.501) > 500);
		assert_works(tinycv_map_boxes(&geometry, &box, 1));
		assert_memory_equal(&box, ((float[]){ 0, 7, 26, 25 }),
				    sizeof(box));
	}
}

static void each_crop_has_its_own_fate(void **state)
{
	const double turn[] = { 1.5, 0.6, -20, -0.6, 1.5, 3 }, flat[6] = {};
	struct tinycv_crop crops[] = {
		{ .rect = { 30, 0, 11, 5 } },
		{ .rect = { 3, 4, 20, 10 } },
		{ .transform = turn },
		{},
	};
	TINYCV_OPTS(tinycv_letterbox_opts, opts,
		    .filter = TINYCV_FILTER_NEAREST);
	static const u8 blank[sizeof(tensor[0])];

	dst.batch = ARRAY_SIZE(crops);
	assert_works(tinycv_letterbox_each(ctx, &src, &dst, &opts, crops, 4));
	assert_fails(crops[3].status, -ENODATA,
		     "crop 3: crops[].rect is empty");
	assert_int_equal(crops[0].status, -EINVAL);
	assert_int_equal(crops[1].status | crops[2].status, 0);
	assert_memory_equal(tensor[0], blank, sizeof(blank));
	assert_memory_equal(tensor[3], blank, sizeof(blank));
	assert_int_equal(assert_maps_back(&crops[1].geometry, 1, 0.501), 800);
	assert_true(assert_maps_back(&crops[2].geometry, 2, 0.6) > 1000);

	assert_works(tinycv_letterbox_each(ctx, &src, &dst, &opts, crops, 1));
	assert_fails(crops[0].status, -EINVAL, "crops[].rect.width is 11");
	crops[0].transform = flat;
	assert_works(tinycv_letterbox_each(ctx, &src, &dst, &opts, crops, 1));
	assert_fails(crops[0].status, -EINVAL, "crops[].transform is singular");

	opts.filter = 99;
	assert_fails(tinycv_letterbox_each(ctx, &src, &dst, &opts, crops, 4),
		     -EINVAL, "opts.filter is 99");
	assert_int_equal(crops[1].status, -EINVAL);
}

static void values_are_quantised(void **state)
{
	const double mean[] = { 1, 0, 0 }, stddev[] = { 2, 1, 1 }, scale = 0.75;

	TINYCV_OPTS(tinycv_letterbox_opts, opts, .scale = &scale,
		    .zero_point = -100);

	dst.type = TINYCV_TYPE_S8;
	assert_works(tinycv_letterbox(ctx, &src, &dst, &opts, NULL));
	assert_memory_equal(tensor[0][2][39], ((s8[]){ -48, -97, -99 }), 3);

	/* Halves go to even before the odd zero point is added. */
	opts = (struct tinycv_letterbox_opts){ .sz = sizeof(opts),
					       .mean = mean,
					       .stddev = stddev,
					       .zero_point = 3 };
	dst.type = TINYCV_TYPE_U8;
	assert_works(tinycv_letterbox(ctx, &src, &dst, &opts, NULL));
	assert_int_equal(tensor[0][0][2][0], 3);
	assert_int_equal(tensor[0][0][4][0], 5);
}

#define REFUSED(words, ...)                                                 \
	assert_fails(                                                       \
		tinycv_letterbox(                                           \
			ctx, &src, &dst,                                    \
			&(struct tinycv_letterbox_opts){                    \
				.sz = sizeof(struct tinycv_letterbox_opts), \
				__VA_ARGS__ },                              \
			&placement),                                        \
		-EINVAL, words)

static void refusals_name_the_member(void **state)
{
	const u32 loose = TINYCV_LETTERBOX_OVERHANG | TINYCV_LETTERBOX_PAD_CROP;
	const double zero = 0, endless = INFINITY;
	struct tinycv_placement placement;

	REFUSED("opts.crop.x is -7; the least is 0", .crop = { -7, 0, 9, 9 });
	REFUSED("opts.content.width is 2147483648; the most is 65536",
		.content = { 0, 0, 1U << 31, 9 }, .flags = loose);
	REFUSED("opts.crop.y is -2147483648", .crop = { 0, 1U << 31, 9, 9 },
		.flags = loose);
	REFUSED("opts.content.height is 41", .content = { 0, 0, 9, 41 });
	REFUSED("opts.short_side excludes covering", .short_side = 9,
		.flags = COVER);
	REFUSED("opts.short_side is 4294967295", .short_side = U32_MAX);
	REFUSED("opts.turns is 4", .turns = 4);
	REFUSED("opts.flips is 8", .flips = 8);
	REFUSED("tinycv_geometry", .turns = 1);
	REFUSED("opts.scale is 0", .scale = &zero);
	REFUSED("opts.scale is inf", .scale = &endless);
	REFUSED("opts.zero_point is -1; the least is 0", .zero_point = -1);
	dst.type = TINYCV_TYPE_F32;
	REFUSED("opts.zero_point needs", .zero_point = 1);
	assert_int_equal(tensor[0][SIDE / 2][SIDE / 2][2], 0);
}

static void options_that_are_too_short_are_refused(void **state)
{
	struct tinycv_letterbox_opts opts = {};

	opts.sz = offsetof(struct tinycv_letterbox_opts, turns);
	assert_fails(tinycv_letterbox(ctx, &src, &dst, &opts, NULL), -EINVAL,
		     "opts.sz is");
}

#define FRAME_TEST(function) cmocka_unit_test_setup(function, make_frame)

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(contents_are_those_of_the_frameworks),
		cmocka_unit_test(bars_shrink_to_a_multiple),
		FRAME_TEST(points_go_back_through_every_placing),
		FRAME_TEST(each_crop_has_its_own_fate),
		FRAME_TEST(values_are_quantised),
		FRAME_TEST(refusals_name_the_member),
		FRAME_TEST(options_that_are_too_short_are_refused),
	};

	return run_library_tests(tests);
}

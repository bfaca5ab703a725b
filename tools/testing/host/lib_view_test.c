// SPDX-License-Identifier: MIT
/*
 * Views: lenses, corners, points, boxes and masks. Each pixel of a frame or a mask
 * holds its own position, so a result shows where it was taken from.
 */
#include <math.h>
#include <stdio.h>
#include <tinycv_recipe.h>

#include "host_rig.h"

#define WIDTH 96
#define HEIGHT 60
#define MOST_SIDE 100
#define UNIT 256
#define FILL 60000
#define NO_LABEL (-5)

#define BARREL "camera = 70,72,47,31\ndistortion = -0.25,0.06,0.002,-0.003\n"
#define PINCUSHION "camera = 70,72,47,31\ndistortion = 0.3,0.1,0,0,0.02,0.1\n"
#define FISHEYE "camera = 40,40,48,29\ndistortion = 0.05,-0.01,0,0\nfisheye\n"
#define FOLDING "camera = 50,50,48,30\ndistortion = -0.4,0,0,0\n"

static const double plate[] = { 20, 10, 80, 18, 74, 40, 24, 44 };
static const double over_the_edge[] = { -9, -4, 50, 5, 44, 30, -5, 33 };
static const double rolled[] = { 0.8, 0.3, 10, -0.3, 0.8, 20 };
static const double horizon[] = { 1, 0.1, 0, 0, 1, 0, 0, -0.03, 1 };

static const struct placing {
	const char *options;
	const double *transform;
	u32 flags;
} placings[] = {
	{ .options = "" },
	{ .options = "fit = stretch" },
	{ .options = "fit = cover\nflip = h" },
	{ .options = "short-side = 77\nrotate = 270" },
	{ .options = "rotate = 90\nflip = v\nalign = top-left" },
	{ .options = "crop = 31x20+50+7\nrotate = 180" },
	{ .options = "crop = 60x70-11+13\npad-crop" },
	{ .options = "content = 90x33-17+30" },
	{ .options = "step1.size = 80x80\nfit = cover" },
	{ .options = BARREL },
	{ .options = BARREL "rotate = 90\nfit = cover" },
	{ .options = BARREL "crop = 60x70-11+13\npad-crop\nflip = h" },
	{ .options = PINCUSHION "align = top-left" },
	{ .options = FISHEYE "crop = 50x40+40+3" },
	{ .options = FISHEYE "content = 90x33-17+30" },
	{ "", plate, TINYCV_CROP_CORNERS },
	{ "fit = stretch", plate, TINYCV_CROP_CORNERS },
	{ "fit = cover\nrotate = 90", plate, TINYCV_CROP_CORNERS },
	{ "flip = v", over_the_edge, TINYCV_CROP_CORNERS },
	{ "", rolled, TINYCV_WARP_INVERSE },
	{ "", horizon, TINYCV_WARP_INVERSE | TINYCV_WARP_PERSPECTIVE },
};

static u16 frame[HEIGHT][WIDTH][3];
static const struct tinycv_image src = { .planes[0].data = frame,
					 .width = WIDTH,
					 .height = HEIGHT,
					 .channels = 3,
					 .type = TINYCV_TYPE_U16 };
static float tensor[MOST_SIDE * MOST_SIDE][3];

static struct tinycv_recipe *recipe_of(const char *options)
{
	struct tinycv_recipe *recipe;
	char text[400];

	snprintf(text, sizeof(text), "size = 64x48\ntype = f32\n%s", options);
	assert_works(tinycv_recipe_parse(text, strlen(text), TINYCV_ANY_OP,
					 &recipe));
	return recipe;
}

static struct tinycv_view view_of(const struct placing *placing)
{
	const struct tinycv_crop crop = { .transform = placing->transform,
					  .flags = placing->flags };
	struct tinycv_recipe *recipe = recipe_of(placing->options);
	struct tinycv_image shape = gray_at(NULL, WIDTH, HEIGHT);
	struct tinycv_view view;

	assert_works(crop.transform ?
			     tinycv_recipe_crop_view(recipe, &shape, &crop,
						     &view) :
			     tinycv_recipe_view(recipe, &shape,
						TINYCV_ALL_TILES, &view));
	tinycv_recipe_destroy(recipe);
	return view;
}

static struct tinycv_point in_frame(const struct tinycv_view *view, double x,
				    double y)
{
	struct tinycv_point point = { x, y };

	assert_works(tinycv_view_points(view, &point, 1));
	return point;
}

static void make_tensor(const struct placing *placing)
{
	struct tinycv_crop crop = { .transform = placing->transform,
				    .flags = placing->flags };
	struct tinycv_recipe *recipe = recipe_of(placing->options);
	struct tinycv_image dst;

	for (int i = 0; i < WIDTH * HEIGHT; i++)
		memcpy(frame[i / WIDTH][i % WIDTH],
		       (u16[]){ i % WIDTH * UNIT + UNIT / 2,
				i / WIDTH * UNIT + UNIT / 2, 0 },
		       sizeof(**frame));

	assert_works(tinycv_recipe_set(recipe, "fill", "60000"));
	assert_works(tinycv_recipe_output(recipe, &src, &dst));
	dst.planes[0].data = tensor;
	assert_works(crop.transform ?
			     tinycv_recipe_crops(ctx, recipe, &src, &dst, &crop,
						 1, TINYCV_CROPS_STRICT) :
			     tinycv_recipe_run(ctx, recipe, &src, &dst, NULL));
	tinycv_recipe_destroy(recipe);
}

/* How far a point lies inside a box; negative if it is outside. */
static double depth(double x, double y, struct tinycv_box box)
{
	return fmin(fmin(x - box.x0, box.x1 - x), fmin(y - box.y0, box.y1 - y));
}

static double depth_in_content(const struct tinycv_view *view, double x,
			       double y)
{
	struct tinycv_rect at = view->geometry.placement.content;
	struct tinycv_box box = { fmax((s32)at.x, 0), fmax((s32)at.y, 0),
				  fmin((s32)(at.x + at.width), view->width),
				  fmin((s32)(at.y + at.height), view->height) };

	return depth(x, y, box);
}

/* How far inside the crop and the frame a point of the tensor leads. */
static double depth_in_source(const struct tinycv_view *view, double x,
			      double y)
{
	struct tinycv_point bent = in_frame(view, x, y), straight;
	struct tinycv_view unbent = *view;

	unbent.lens = (struct tinycv_lens){};
	straight = in_frame(&unbent, x, y);
	if (isnan(bent.x))
		return -INFINITY;
	return fmin(depth(straight.x, straight.y, view->geometry.bounds),
		    depth(bent.x, bent.y,
			  (struct tinycv_box){ 0, 0, WIDTH, HEIGHT }));
}

static void points_lead_to_where_the_pixels_came_from(void **state)
{
	for (size_t i = 0; i < ARRAY_SIZE(placings); i++) {
		const struct tinycv_view view = view_of(&placings[i]);
		u32 compared = 0;

		/* Several steps take 8 bits only. */
		if (strstr(placings[i].options, "step1"))
			continue;

		make_tensor(&placings[i]);
		for (u32 at = 0; at < view.width * view.height; at++) {
			u32 row = at / view.width;
			double x = at % view.width + 0.5, y = row + 0.5;
			double inside = depth_in_source(&view, x, y);
			struct tinycv_point want = in_frame(&view, x, y);

			if (depth_in_content(&view, x, y) < 0 || inside < -1)
				assert_true(tensor[at][2] == FILL);
			else if (inside > 0.6 && ++compared &&
				 hypot(tensor[at][0] / UNIT - want.x,
				       tensor[at][1] / UNIT - want.y) > 0.03)
				fail_msg("placing %zu, at %g, %g", i, x, y);
		}
		assert_true(compared > 500);
	}
}

/* These are OpenCV 4.6's projectPoints() and fisheye::distortPoints(). */
static void lenses_bend_as_in_opencv(void **state)
{
	const struct {
		struct tinycv_lens lens;
		struct tinycv_point want;
	} cases[] = {
		{ { .camera = { 700, 720, 630, 370 },
		    .distortion = { -0.3, 0.1, 0.002, -0.003, 0.01, 0.05, 0.02,
				    0.004 } },
		  { 207.4741, 116.9773 } },
		{ { .camera = { 400, 410, 630, 370 },
		    .distortion = { 0.05, -0.01, 0.003, -0.001 },
		    .model = TINYCV_LENS_FISHEYE },
		  { 273.0875, 154.5056 } },
	};
	struct tinycv_image shape = gray_at(NULL, 1280, 720);

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		TINYCV_OPTS(tinycv_letterbox_opts, opts,
			    .lens = &cases[i].lens);
		struct tinycv_point got;
		struct tinycv_view view;

		assert_works(tinycv_letterbox_view(&shape, &shape, &opts, NULL,
						   &view));
		got = in_frame(&view, 100.5, 50.5);
		assert_float_equal(got.x - 0.5, cases[i].want.x, 0.001);
		assert_float_equal(got.y - 0.5, cases[i].want.y, 0.001);
	}
}

static void a_calibration_for_another_size_is_refused(void **state)
{
	struct tinycv_lens lens = { .camera = { 1000, 1000, 955, 548 } };
	const struct tinycv_image upright = gray_at(NULL, 1080, 1920);
	const u32 heights[] = { 360, 720, 1080, 2160 };

	TINYCV_OPTS(tinycv_letterbox_opts, opts, .lens = &lens);
	struct tinycv_view view;

	for (size_t i = 0; i < 2 * ARRAY_SIZE(heights); i++) {
		u32 height = heights[i / 2];
		struct tinycv_image shape =
			gray_at(NULL, height * 16 / 9, height);

		lens.width = i % 2 * shape.width;
		lens.height = i % 2 * shape.height;
		assert_int_equal(tinycv_letterbox_view(&shape, &shape, &opts,
						       NULL, &view),
				 i % 2 || height == 1080 ? 0 : -EINVAL);
	}

	lens.width = 0;
	lens.height = 0;
	assert_fails(tinycv_letterbox_view(&upright, &upright, &opts, NULL,
					   &view),
		     -EINVAL, "far from the centre of 1080x1920");
}

static void a_point_that_has_no_place_is_nan(void **state)
{
	struct tinycv_view folding =
		view_of(&(struct placing){ .options = FOLDING });
	struct tinycv_view tilted =
		view_of(&placings[ARRAY_SIZE(placings) - 1]);

	assert_false(isnan(in_frame(&folding, 32, 1).x));
	assert_true(isnan(in_frame(&folding, 32, -20).x));
	assert_false(isnan(in_frame(&tilted, 10, 33).x));
	assert_true(isnan(in_frame(&tilted, 10, 35).x));
}

static void a_geometry_does_not_pretend_to_be_a_view(void **state)
{
	struct tinycv_lens lens =
		view_of(&(struct placing){ .options = BARREL }).lens;
	TINYCV_OPTS(tinycv_letterbox_opts, opts, .lens = &lens);
	struct tinycv_crop crop = { .transform = plate,
				    .flags = TINYCV_CROP_CORNERS };
	struct tinycv_image dst = gray_at(tensor, 8, 8);
	struct tinycv_placement placement;
	struct tinycv_geometry geometry;
	struct tinycv_point point = {};
	struct tinycv_box box = {};

	dst.format = TINYCV_FORMAT_GRAY;
	assert_fails(tinycv_letterbox(ctx, &src, &dst, &opts, &placement),
		     -EINVAL, "tinycv_view");
	assert_works(tinycv_letterbox_geometry(&src, &dst, &opts, &geometry));
	assert_fails(tinycv_map_points(&geometry, &point, 1), -EINVAL,
		     "tinycv_view");
	assert_fails(tinycv_letterbox_each(ctx, &src, &dst, &opts, &crop, 1),
		     -EINVAL, "opts.lens has to be zero with crops");

	assert_works(tinycv_letterbox_each(ctx, &src, &dst, NULL, &crop, 1));
	assert_int_equal(crop.status, 0);
	assert_fails(tinycv_map_boxes(&crop.geometry, &box, 1), -EINVAL,
		     "tinycv_view");
}

static void corners_are_placed_as_a_crop_is(void **state)
{
	const double upright[] = { 50, 7, 81, 7, 81, 27, 50, 27 };
	const struct placing by_corners = { "rotate = 180", upright,
					    TINYCV_CROP_CORNERS };
	const struct placing stretched = { "fit = stretch", plate,
					   TINYCV_CROP_CORNERS };
	struct tinycv_view view = view_of(&stretched), by_rect;

	for (size_t i = 0; i < 4; i++) {
		struct tinycv_point got = in_frame(&view,
						   i == 1 || i == 2 ? 64 : 0,
						   i < 2 ? 0 : 48);

		assert_float_equal(got.x, plate[2 * i], 0.0001);
		assert_float_equal(got.y, plate[2 * i + 1], 0.0001);
	}

	view = view_of(&by_corners);
	by_rect = view_of(&(struct placing){
		.options = "crop = 31x20+50+7\nrotate = 180" });
	assert_memory_equal(&view.geometry.placement,
			    &by_rect.geometry.placement,
			    sizeof(view.geometry.placement));
	for (int i = 0; i < 6; i++)
		assert_float_equal(view.geometry.to_source[i],
				   by_rect.geometry.to_source[i], 0.0001);
}

static void bad_corners_fail_alone(void **state)
{
	static const struct {
		double corners[8];
		const char *words;
	} cases[] = {
		{ { 0, 0, 9, 0, 0, 9, 9, 9 }, "cross" },
		{ { 0, 0, 9, 0, 2, 2, 0, 9 }, "not convex" },
		{ { 0, 0, 0, 9, 9, 9, 9, 0 }, "would mirror" },
		{ { 0, 0, 4, 0, 9, 0, 0, 9 }, "lie in a line" },
		{ { 3, 3, 3, 3, 3, 3, 3, 3 }, "coincide" },
		{ { 0, 0, 9, 0, 9, NAN, 0, 9 }, "not finite" },
	};
	TINYCV_OPTS(tinycv_letterbox_opts, opts, .filter = TINYCV_FILTER_AREA);
	u8 out[2][8 * 8];
	struct tinycv_image dst = gray_at(out, 8, 8);
	struct tinycv_crop crops[2] = {
		{ .transform = plate, .flags = TINYCV_CROP_CORNERS },
		{ .transform = plate, .flags = TINYCV_CROP_CORNERS },
	};

	dst.format = TINYCV_FORMAT_GRAY;
	dst.batch = 2;
	assert_works(tinycv_letterbox_each(ctx, &src, &dst, &opts, crops, 1));
	assert_fails(crops[0].status, -EOPNOTSUPP, "only linear and nearest");

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		memset(out, 1, sizeof(out));
		crops[0].transform = cases[i].corners;
		assert_works(tinycv_letterbox_each(ctx, &src, &dst, NULL, crops,
						   2));
		assert_fails(crops[0].status, -EINVAL, cases[i].words);
		assert_int_equal(crops[1].status, 0);
		assert_true(out[0][0] == 1 && out[1][0] == 114);
	}
}

static void a_box_holds_all_of_its_points_and_no_more(void **state)
{
	for (size_t i = 0; i < ARRAY_SIZE(placings); i++) {
		const struct tinycv_view view = view_of(&placings[i]);
		struct tinycv_box got = { 22, 15, 50, 31 };
		struct tinycv_box want = { WIDTH, HEIGHT, 0, 0 };
		bool clipped = false;

		for (int at = 0; at < 29 * 17; at++) {
			int x = 22 + at % 29, y = 15 + at / 29;
			struct tinycv_point p = in_frame(&view, x, y);

			clipped |= depth_in_source(&view, x, y) < 0 ||
				   depth_in_content(&view, x, y) < 0;
			want = (struct tinycv_box){ fminf(want.x0, p.x),
						    fminf(want.y0, p.y),
						    fmaxf(want.x1, p.x),
						    fmaxf(want.y1, p.y) };
		}

		assert_works(tinycv_view_boxes(&view, &got, 1));
		assert_true(got.x0 >= 0 && got.x0 <= got.x1 &&
			    got.x1 <= WIDTH && got.y0 >= 0 &&
			    got.y0 <= got.y1 && got.y1 <= HEIGHT);
		if (!clipped && fabsf(got.x0 - want.x0) +
						fabsf(got.y0 - want.y0) +
						fabsf(got.x1 - want.x1) +
						fabsf(got.y1 - want.y1) >
					0.02)
			fail_msg("placing %zu", i);
	}
}

/* Where each pixel of the frame lies in the tensor; negative if it does not. */
static float found[HEIGHT][WIDTH][2];
static s32 labels[2][HEIGHT][WIDTH];

/* Pixels of the mask that are all bars hold a large number, which would show if it were read. */
static void map_masks(const struct tinycv_view *view, u32 width, u32 height)
{
	static float places[MOST_SIDE * MOST_SIDE][2];
	static s32 numbers[2 * MOST_SIDE * MOST_SIDE];

	TINYCV_OPTS(tinycv_mask_opts, opts, .fill = NO_LABEL);
	struct tinycv_image from = gray_at(places, width, height);
	struct tinycv_image to = gray_at(found, WIDTH, HEIGHT);
	double step_x = (double)view->width / width;
	double step_y = (double)view->height / height;

	for (u32 i = 0; i < width * height; i++) {
		u32 row = i / width;
		double x = (i % width + 0.5) * step_x, y = (row + 0.5) * step_y;

		places[i][0] = x;
		places[i][1] = y;
		if (depth_in_content(view, x, y) < -fmax(step_x, step_y) / 2)
			places[i][0] = 1000;
		numbers[i] = i;
		numbers[width * height + i] = INT32_MAX - i;
	}

	from.type = TINYCV_TYPE_F32;
	from.channels = 2;
	to.type = TINYCV_TYPE_F32;
	to.channels = 2;
	assert_works(tinycv_view_mask(ctx, view, &from, &to, &opts));

	from = gray_at(numbers, width, height);
	from.type = TINYCV_TYPE_S32;
	from.batch = 2;
	to = from;
	to.planes[0].data = labels;
	to.width = WIDTH;
	to.height = HEIGHT;
	opts.filter = TINYCV_FILTER_NEAREST;
	assert_works(tinycv_view_mask(ctx, view, &from, &to, &opts));
}

/* Whether the mask's pixel for @x, @y of the frame is the one that covers it. */
static bool is_right(const struct tinycv_view *view, int x, int y, u32 width,
		     u32 height)
{
	double step_x = (double)view->width / width;
	double step_y = (double)view->height / height;
	double u = found[y][x][0], v = found[y][x][1];
	s32 label = labels[0][y][x], column = label % width,
	    row = label / width;
	double slack = fmax(step_x, step_y) / 32;
	struct tinycv_point back, near;

	if (label == NO_LABEL)
		return u == NO_LABEL && labels[1][y][x] == NO_LABEL;
	if (labels[1][y][x] != INT32_MAX - label ||
	    fabs(u - (column + 0.5) * step_x) > step_x / 2 + slack ||
	    fabs(v - (row + 0.5) * step_y) > step_y / 2 + slack)
		return false;

	/* At the edges, linear repeats the outermost pixels. */
	if (depth_in_content(view, u, v) < 32 * slack ||
	    depth_in_source(view, u, v) < 96 * slack)
		return true;
	back = in_frame(view, u, v);
	near = in_frame(view, u + slack, v + slack);
	return hypot(back.x - x - 0.5, back.y - y - 0.5) <
	       2 * hypot(near.x - back.x, near.y - back.y) + 0.01;
}

/* The labelled pixels of the frame are those that the tensor shows. */
static void check_coverage(const struct tinycv_view *view)
{
	const int fine = 8;
	u32 width = view->width * fine;
	bool touched[HEIGHT][WIDTH] = {};

	for (u32 i = 0; i < width * view->height * fine; i++) {
		u32 row = i / width;
		double x = (i % width + 0.5) / fine, y = (row + 0.5) / fine;
		double inside = depth_in_content(view, x, y);
		struct tinycv_point at;

		if (inside > 0)
			inside = fmin(inside, depth_in_source(view, x, y));
		if (inside <= 0)
			continue;
		at = in_frame(view, x, y);
		touched[(int)at.y][(int)at.x] = true;
		if (inside > 3)
			assert_int_not_equal(labels[0][(int)at.y][(int)at.x],
					     NO_LABEL);
	}
	for (int i = 0; i < WIDTH * HEIGHT; i++)
		assert_true(touched[i / WIDTH][i % WIDTH] ||
			    labels[0][i / WIDTH][i % WIDTH] == NO_LABEL);
}

static void a_mask_goes_back_through_any_placing(void **state)
{
	static const u32 sizes[][2] = {
		{ 16, 12 }, { 23, 19 }, { 64, 48 }, { 99, 70 }
	};

	for (size_t i = 0; i < ARRAY_SIZE(placings); i++) {
		const struct tinycv_view view = view_of(&placings[i]);

		for (size_t s = 0; s < ARRAY_SIZE(sizes); s++) {
			map_masks(&view, sizes[s][0], sizes[s][1]);
			for (int at = 0; at < WIDTH * HEIGHT; at++)
				if (!is_right(&view, at % WIDTH, at / WIDTH,
					      sizes[s][0], sizes[s][1]))
					fail_msg("case %zu.%zu at %d, %d", i, s,
						 at % WIDTH, at / WIDTH);
		}
		check_coverage(&view);
	}
}

/* The content is 64x40 at row 4, or after a flip too. All of this is exact. */
static void labels_change_exactly_at_their_edges(void **state)
{
	for (u32 i = 0; i < 2 * 40; i++) {
		const struct placing placing = { .options = i % 2 ? "flip = h" :
								    "" };
		const struct tinycv_view view = view_of(&placing);
		u32 side = i / 2 * 5 / 2 + 1;

		map_masks(&view, side, side);
		for (u32 at = 0; at < WIDTH * HEIGHT; at++) {
			u32 x = at % WIDTH, y = at / WIDTH;
			u32 across = i % 2 ? WIDTH - 1 - x : x;
			u32 column = (2 * across + 1) * side / (2 * WIDTH);
			u32 row = (2 * y + 1 + 12) * side / 144;

			assert_int_equal(labels[0][y][x], row * side + column);
		}
	}
}

static void a_lens_that_folds_takes_its_inner_part(void **state)
{
	const struct tinycv_view view =
		view_of(&(struct placing){ .options = FOLDING });

	map_masks(&view, 64, 48);
	for (int at = 0; at < WIDTH * HEIGHT; at++)
		assert_true(is_right(&view, at % WIDTH, at / WIDTH, 64, 48));

	/* The fold is 45.6 pixels from the axis, and lands at 30.4. */
	assert_in_range(labels[0][30][48 + 29] % 64, 32, 32 + 30);
	assert_int_equal(labels[0][30][48 + 31], NO_LABEL);
}

static void a_mask_that_does_not_fit_is_refused(void **state)
{
	const struct tinycv_view view = view_of(&placings[5]);

	TINYCV_OPTS(tinycv_mask_opts, opts, .fill = -1);
	static u8 out[HEIGHT][WIDTH], zeros[HEIGHT][WIDTH];
	struct tinycv_image from = gray_at(frame, 8, 8);
	struct tinycv_image to = gray_at(out, WIDTH, HEIGHT), wrong = to;

	assert_fails(tinycv_view_mask(ctx, &view, &from, &to, &opts), -EINVAL,
		     "opts.fill has -1, which does not fit");
	opts.fill = 1;
	wrong.height--;
	assert_fails(tinycv_view_mask(ctx, &view, &from, &wrong, &opts),
		     -EINVAL, "dst.height is 59; it has to be 60");
	wrong = gray_at(out, 8, 8);
	assert_fails(tinycv_view_mask(ctx, &view, &wrong, &to, &opts), -EINVAL,
		     "overlaps");
	from.type = TINYCV_TYPE_S8;
	assert_fails(tinycv_view_mask(ctx, &view, &from, &to, &opts), -EINVAL,
		     "dst.type");
	to.type = TINYCV_TYPE_S8;
	assert_fails(tinycv_view_mask(ctx, &view, &from, &to, &opts),
		     -EOPNOTSUPP, "has to be nearest");
	assert_memory_equal(out, zeros, sizeof(out));
}

static void a_mask_in_a_batch_is_rebound(void **state)
{
	TINYCV_OPTS(tinycv_mask_opts, opts, .fill = 7);
	static u8 masks[2][16 * 12], out[3][WIDTH * HEIGHT];

	fill_with_noise(masks, sizeof(masks), 3);
	for (size_t i = 0; i < ARRAY_SIZE(placings); i++) {
		const struct tinycv_view view = view_of(&placings[i]);
		struct tinycv_image from = gray_at(masks[0], 16, 12);
		struct tinycv_image to = gray_at(out[0], WIDTH, HEIGHT);
		struct tinycv_batch *batch;

		assert_works(tinycv_batch_create(ctx, &batch));
		assert_works(tinycv_batch_view_mask(batch, &view, &from, &to,
						    &opts));
		assert_works(tinycv_batch_prepare(batch));
		from.planes[0].data = masks[1];
		to.planes[0].data = out[1];
		assert_works(tinycv_batch_rebind(batch, 0, &from, &to));
		assert_works(tinycv_batch_run(batch));
		tinycv_batch_destroy(batch);

		to.planes[0].data = out[2];
		assert_works(tinycv_view_mask(ctx, &view, &from, &to, &opts));
		assert_memory_equal(out[1], out[2], sizeof(*out));
	}
}

/* Tiles, patches and zeros through a lens are those of the undistorted frame. */
static void one_pass_equals_two_where_nothing_is_scaled(void **state)
{
	static const char *const layouts[] = {
		"size = 128x128\ntile = 32\nno-enlarge\nplanar\nrotate = 90",
		"size = 96x72\npatch = 6\nmerge = 2\nzero-fill\nmean = 3\nstd = 2",
		"size = 100x60\npad-channels = 4\nbgr\nfill = 1,2,3\ntype = s8",
		"size = 96x64\nout-format = bgra\nfill = 1,2,3\nflip = v",
		"size = 96x64\nout-format = gray\nfill = 200,2,3",
		"size = 96x64\nout-format = abgr\nfill = 1,2,3",
		"size = 96x64\nout-format = nv12\nfill = 200,2,3",
		"step1.size = 96x60\nstep1.filter = nearest\nsize = 20",
	};
	TINYCV_OPTS(tinycv_remap_opts, opts, .filter = TINYCV_FILTER_NEAREST);
	static u8 noise[HEIGHT * WIDTH * 3], straight[sizeof(noise)];
	static u8 out[2][96 * 72 * 3 * sizeof(float)];
	struct tinycv_lens lens =
		view_of(&(struct placing){ .options = BARREL }).lens;
	struct tinycv_image from = gray_at(noise, WIDTH, HEIGHT), between, dst;

	fill_with_noise(noise, sizeof(noise), 2);
	from.channels = 3;
	between = from;
	between.planes[0].data = straight;
	assert_works(tinycv_undistort(ctx, &from, &between, &lens, &opts));

	for (size_t i = 0; i < 2 * ARRAY_SIZE(layouts); i++) {
		const struct tinycv_image *in = i % 2 ? &from : &between;
		struct tinycv_recipe *recipe;
		char text[400];

		snprintf(text, sizeof(text), "%s%s\nfilter = nearest",
			 i % 2 ? BARREL : "", layouts[i / 2]);
		assert_works(tinycv_recipe_parse(text, strlen(text),
						 TINYCV_ANY_OP, &recipe));
		assert_works(tinycv_recipe_output(recipe, in, &dst));
		dst.planes[0].data = out[i % 2];
		assert_works(tinycv_recipe_run(ctx, recipe, in, &dst, NULL));
		tinycv_recipe_destroy(recipe);
		if (i % 2)
			assert_memory_equal(out[0], out[1], sizeof(*out));
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(points_lead_to_where_the_pixels_came_from),
		cmocka_unit_test(lenses_bend_as_in_opencv),
		cmocka_unit_test(a_calibration_for_another_size_is_refused),
		cmocka_unit_test(a_point_that_has_no_place_is_nan),
		cmocka_unit_test(a_geometry_does_not_pretend_to_be_a_view),
		cmocka_unit_test(one_pass_equals_two_where_nothing_is_scaled),
		cmocka_unit_test(corners_are_placed_as_a_crop_is),
		cmocka_unit_test(bad_corners_fail_alone),
		cmocka_unit_test(a_box_holds_all_of_its_points_and_no_more),
		cmocka_unit_test(a_mask_goes_back_through_any_placing),
		cmocka_unit_test(labels_change_exactly_at_their_edges),
		cmocka_unit_test(a_lens_that_folds_takes_its_inner_part),
		cmocka_unit_test(a_mask_that_does_not_fit_is_refused),
		cmocka_unit_test(a_mask_in_a_batch_is_rebound),
	};

	return run_library_tests(tests);
}

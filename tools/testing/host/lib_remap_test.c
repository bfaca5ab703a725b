// SPDX-License-Identifier: MIT
/* Maps and their lifetimes, warps of nine numbers, and the recipes of both. */
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <tinycv_recipe.h>
#include <unistd.h>

#include "../../../lib/libtinycv/context.h"
#include "allocations.h"
#include "host_rig.h"
#include "manual_fence.h"

#define WIDTH 40
#define HEIGHT 24
#define PIXELS (WIDTH * HEIGHT)
#define BLANK 0xa5
#define THREADS 3

static u8 noise[PIXELS], got[PIXELS], want[PIXELS];
static float numbers[HEIGHT][WIDTH][2];

#define SHAPE .width = WIDTH, .height = HEIGHT, .channels = 1
#define SRC (&(struct tinycv_image){ .planes[0].data = noise, SHAPE })
#define DST (&(struct tinycv_image){ .planes[0].data = got, SHAPE })

static struct tinycv_image floats_at(void *data, u32 width, u32 height,
				     u32 channels)
{
	struct tinycv_image image = gray_at(data, width, height);

	image.channels = channels;
	image.type = TINYCV_TYPE_F32;
	return image;
}

/* A map that mirrors, and the picture that it makes of the noise in @want. */
static struct tinycv_map *mirror(void)
{
	struct tinycv_image image = floats_at(numbers, WIDTH, HEIGHT, 2);
	struct tinycv_map *map;

	fill_with_noise(noise, sizeof(noise), 1);
	memset(got, BLANK, sizeof(got));
	for (int i = 0; i < PIXELS; i++) {
		int x = i % WIDTH, y = i / WIDTH;

		numbers[y][x][0] = WIDTH - 1 - x;
		numbers[y][x][1] = y;
		want[i] = noise[y * WIDTH + WIDTH - 1 - x];
	}
	assert_works(tinycv_map_create(&image, NULL, &map));
	return map;
}

static void assert_mirrored(void)
{
	assert_memory_equal(got, want, sizeof(got));
	memset(got, BLANK, sizeof(got));
}

static void assert_untouched(void)
{
	for (int i = 0; i < PIXELS; i++)
		assert_int_equal(got[i], BLANK);
}

static void positions_round_to_even(void **state)
{
	float x[] = { 1 / 64., 3 / 64., 0.49, 0.5, 0.51, 1.49, 1.5, -1, 3e38 };
	float y[ARRAY_SIZE(x)] = {};
	const u8 linear[] = { 0, 2, 16, 16, 16, 48, 48, 9, 9 };
	const u8 nearest[] = { 0, 0, 0, 0, 32, 32, 64, 9, 9 };
	u8 ramp[] = { 0, 32, 64 };
	struct tinycv_image xs = floats_at(x, ARRAY_SIZE(x), 1, 1);
	struct tinycv_image ys = floats_at(y, ARRAY_SIZE(x), 1, 1);
	struct tinycv_image src = gray_at(ramp, sizeof(ramp), 1);
	struct tinycv_image dst = gray_at(got, ARRAY_SIZE(x), 1);

	TINYCV_OPTS(tinycv_remap_opts, opts, .constant = { 9 });
	struct tinycv_map *map;

	assert_works(tinycv_map_create(&xs, &ys, &map));
	assert_works(tinycv_remap(ctx, &src, &dst, map, &opts));
	assert_memory_equal(got, linear, sizeof(linear));
	opts.filter = TINYCV_FILTER_NEAREST;
	assert_works(tinycv_remap(ctx, &src, &dst, map, &opts));
	assert_memory_equal(got, nearest, sizeof(nearest));
	tinycv_map_destroy(map);
}

static void a_bad_map_is_refused_at_once(void **state)
{
	struct tinycv_image image = floats_at(numbers, WIDTH, HEIGHT, 2);
	struct tinycv_image x = floats_at(numbers, WIDTH, HEIGHT, 1), y = x;
	struct tinycv_image narrow = gray_at(got, WIDTH - 1, HEIGHT);

	TINYCV_OPTS(tinycv_remap_opts, area, .filter = TINYCV_FILTER_AREA);
	TINYCV_OPTS(tinycv_remap_opts, large, .constant = { 256 });
	struct tinycv_map *map = mirror(), *bad = map;

	assert_fails(tinycv_remap(ctx, SRC, &narrow, map, NULL), -EINVAL,
		     "dst.width is 39; it has to be 40");
	assert_fails(tinycv_remap(ctx, SRC, DST, map, &area), -EOPNOTSUPP,
		     "only linear and nearest");
	assert_fails(tinycv_remap(ctx, SRC, DST, map, &large), -EINVAL,
		     "does not fit");
	assert_fails(tinycv_remap(ctx, DST, DST, map, NULL), -EINVAL,
		     "overlaps");
	assert_untouched();

	numbers[HEIGHT - 1][WIDTH - 1][1] = NAN;
	assert_fails(tinycv_map_create(&image, NULL, &bad), -EINVAL,
		     "NaN in row 23, column 39");
	assert_null(bad);
	numbers[0][2][0] = -INFINITY;
	assert_fails(tinycv_map_create(&image, NULL, &bad), -EINVAL,
		     "an infinity in row 0, column 2");
	assert_fails(tinycv_map_create(&x, NULL, &bad), -EINVAL, "HxWx2");
	y.height--;
	assert_fails(tinycv_map_create(&x, &y, &bad), -EINVAL,
		     "different sizes");

	/* The map has its own copy. */
	assert_works(tinycv_remap(ctx, SRC, DST, map, NULL));
	assert_mirrored();
	tinycv_map_destroy(map);
}

static void a_batch_outlives_its_map_and_its_context(void **state)
{
	struct tinycv *own = open_with_threads(TINYCV_ENGINE_USER, 2);
	struct tinycv_map *map = mirror();
	static u8 moved[PIXELS];
	struct tinycv_image other = gray_at(moved, WIDTH, HEIGHT);
	struct tinycv_batch *batch;
	struct manual_fence gate;
	u32 before;
	int fence;

	assert_works(tinycv_batch_create(own, &batch));
	assert_works(tinycv_batch_remap(batch, SRC, DST, map, NULL));
	tinycv_close(own);
	assert_works(tinycv_batch_remap(batch, SRC, DST, map, NULL));
	tinycv_map_destroy(map);
	assert_works(tinycv_batch_prepare(batch));

	before = allocations;
	assert_works(tinycv_batch_rebind(batch, 0, NULL, &other));
	assert_works(tinycv_batch_run(batch));
	assert_int_equal(allocations, before);
	assert_memory_equal(moved, want, sizeof(want));
	assert_mirrored();

	manual_fence_init(&gate);
	assert_works(tinycv_batch_after(batch, gate.fd));
	assert_works(tinycv_batch_submit(batch, TINYCV_SUBMIT_BACKGROUND,
					 &fence));
	tinycv_batch_destroy(batch);
	manual_fence_signal(&gate, 0);
	assert_works(tinycv_fence_wait(fence, -1));
	assert_mirrored();
	close(fence);
	close(gate.fd);
}

/* Each buffer of positions that a context keeps has a reference to it. */
static u32 kept_by(const struct tinycv *context)
{
	return context->refs - 1;
}

static void a_context_converts_a_map_once_and_drops_it(void **state)
{
	struct tinycv *own = open_with_threads(TINYCV_ENGINE_USER, 1);

	for (int round = 0; round < 3; round++) {
		struct tinycv_map *map = mirror();
		u32 before;

		assert_works(tinycv_remap(own, SRC, DST, map, NULL));
		assert_mirrored();
		assert_int_equal(kept_by(own), 1);

		/* The user engine's list of buffers is all that a later call allocates. */
		before = allocations;
		assert_works(tinycv_remap(own, SRC, DST, map, NULL));
		assert_int_equal(allocations, before + 1);
		assert_mirrored();
		tinycv_map_destroy(map);
	}
	tinycv_close(own);
}

static void a_context_keeps_only_so_many_lenses(void **state)
{
	struct tinycv *own = open_with_threads(TINYCV_ENGINE_USER, 1);
	struct tinycv_lens lens = { .camera = { 30, 30, 20, 12 } };
	u32 before;

	for (u32 i = 1; i <= TCV_MAX_OPS + 10; i++) {
		lens.distortion[0] = -(double)i / 4096;
		assert_works(tinycv_undistort(own, SRC, DST, &lens, NULL));
		assert_int_equal(kept_by(own), min(i, TCV_MAX_OPS));
	}
	before = allocations;
	assert_works(tinycv_undistort(own, SRC, DST, &lens, NULL));
	assert_int_equal(allocations, before + 1);
	tinycv_close(own);
}

static void *remap_often(void *map)
{
	u8 out[PIXELS];
	struct tinycv_image dst = gray_at(out, WIDTH, HEIGHT);

	for (int i = 0; i < 50; i++)
		if (tinycv_remap(ctx, SRC, &dst, map, NULL) ||
		    memcmp(out, want, sizeof(out)))
			return NULL;
	return map;
}

static void threads_share_a_map(void **state)
{
	struct tinycv_map *map = mirror();
	pthread_t threads[THREADS];
	void *result;

	for (int i = 0; i < THREADS; i++)
		assert_int_equal(pthread_create(&threads[i], NULL, remap_often,
						map),
				 0);
	for (int i = 0; i < THREADS; i++) {
		pthread_join(threads[i], &result);
		assert_non_null(result);
	}
	assert_int_equal(kept_by(ctx), 1);
	tinycv_map_destroy(map);
}

static struct tinycv_warp_opts perspective(const double *m, double scale,
					   u32 flags)
{
	TINYCV_OPTS(tinycv_warp_opts, opts,
		    .flags = TINYCV_WARP_PERSPECTIVE | flags);

	for (int i = 0; i < 9; i++)
		*(i < 6 ? &opts.transform[i] : &opts.divisor[i - 6]) =
			m[i] * scale;
	return opts;
}

static void a_perspective_has_any_scale_and_sign(void **state)
{
	const double m[] = { -1, 0, WIDTH - 1, 0, 1, 0, 0, 0, 1 };
	const double scales[] = { 1, -1, 3, -ldexp(1, -400), ldexp(1, 400) };

	tinycv_map_destroy(mirror());
	for (size_t i = 0; i < 2 * ARRAY_SIZE(scales); i++) {
		struct tinycv_warp_opts opts =
			perspective(m, scales[i / 2],
				    i % 2 * TINYCV_WARP_INVERSE);

		assert_works(tinycv_warp(ctx, SRC, DST, &opts));
		assert_mirrored();
	}
}

/* Row y goes to 24 - 80 / (y - 4), so the horizons are rows 4 and 24. */
static void a_road_is_shown_and_not_its_sky(void **state)
{
	const double to_road[] = { -2, 0, 0, 0, -6, 44, 0, -0.25, 1 };
	struct tinycv_image road = gray_at(got, WIDTH, 20);
	struct tinycv_image tall = gray_at(want, 1, 40);
	struct tinycv_warp_opts opts = perspective(to_road, 1, 0);

	/* Rows 0 to 19 show the road, and those from 44 on would show the sky. */
	memset(noise, 200, sizeof(noise));
	assert_works(tinycv_warp(ctx, SRC, &road, &opts));
	assert_int_equal(got[(size_t)10 * WIDTH], 200);

	/* All of the road lies beyond the horizon of this sign. */
	opts = perspective(to_road, 1, TINYCV_WARP_INVERSE);
	memset(got, 100, sizeof(got));
	assert_works(tinycv_warp(ctx, &road, &tall, &opts));
	assert_true(want[0] == 0 && want[12] == 100);

	/* Both signs show a part of both images. */
	for (int sign = -1; sign < 2; sign += 2) {
		tall.height = 48;
		opts = perspective(to_road, sign, 0);
		assert_works(tinycv_warp(ctx, SRC, &tall, &opts));
		assert_true(want[10] == 200 && want[46] == 0);
	}
}

static void a_crop_of_six_numbers_keeps_labels(void **state)
{
	const double shift[] = { 1, 0, -0.25, 0, 1, 0 };

	TINYCV_OPTS(tinycv_letterbox_opts, opts,
		    .filter = TINYCV_FILTER_NEAREST);
	struct tinycv_crop crop = { .transform = shift };
	struct tinycv_image dst = *DST;

	fill_with_noise(noise, sizeof(noise), 1);
	dst.format = TINYCV_FORMAT_GRAY;
	assert_works(tinycv_letterbox_each(ctx, SRC, &dst, &opts, &crop, 1));
	assert_memory_equal(got, noise, sizeof(got));
}

static void a_bad_perspective_is_refused(void **state)
{
	const double flat[] = { 1, 2, 3, 4, 5, 6, 7, 8, 9 };
	struct tinycv_warp_opts opts;

	tinycv_map_destroy(mirror());
	for (u32 flags = 0; flags <= TINYCV_WARP_INVERSE; flags++) {
		for (int tenths = 0; tenths < 12; tenths++) {
			opts = perspective(flat, tenths / 10.0, flags);
			assert_fails(tinycv_warp(ctx, SRC, DST, &opts), -EINVAL,
				     "opts.transform is singular");
		}
		opts.divisor[1] = NAN;
		assert_fails(tinycv_warp(ctx, SRC, DST, &opts), -EINVAL,
			     "is not finite");
	}
	opts = perspective(flat, 1, 0);
	opts.flags = 0;
	assert_fails(tinycv_warp(ctx, SRC, DST, &opts), -EINVAL,
		     "opts.divisor needs TINYCV_WARP_PERSPECTIVE");
	assert_untouched();
}

/* Each row of the field that is read holds four times its number in the frame. */
static void positions_count_interlaced_rows(void **state)
{
	const double m[] = { 2, 0, 0, 0, 2, 0, 0, 0, 2 };
	const struct tinycv_warp_opts opts = perspective(m, 1, 0);
	struct tinycv_map *map = mirror();
	struct tinycv_image src = *SRC;

	for (int i = 0; i < 4; i++) {
		src.fields = TINYCV_FIELDS_TOP_FIRST + i % 2;
		for (int y = 0; y < HEIGHT; y++)
			memset(noise + y * WIDTH, y % 2 == i % 2 ? 4 * y : 255,
			       WIDTH);
		assert_works(i < 2 ? tinycv_remap(ctx, &src, DST, map, NULL) :
				     tinycv_warp(ctx, &src, DST, &opts));
		for (int y = 1; y < HEIGHT - 1; y++)
			assert_int_equal(got[y * WIDTH + 5], 4 * y);
	}
	tinycv_map_destroy(map);
}

static struct tinycv_recipe *recipe_of(const char *text)
{
	struct tinycv_recipe *recipe;

	assert_works(tinycv_recipe_parse(text, strlen(text), TINYCV_ANY_OP,
					 &recipe));
	return recipe;
}

static struct tinycv_recipe *saved_and_loaded(struct tinycv_recipe *recipe)
{
	char *text;

	assert_works(tinycv_recipe_text(recipe, &text));
	tinycv_recipe_destroy(recipe);
	recipe = recipe_of(text);
	free(text);
	return recipe;
}

static void a_recipe_shares_its_map_and_saves_none(void **state)
{
	struct tinycv_recipe *recipe = recipe_of("operation = remap"), *copy;
	struct tinycv_image small = gray_at(noise, 5, 5), dst;
	struct tinycv_map *map = mirror();

	assert_works(tinycv_recipe_set_map(recipe, map));
	assert_works(tinycv_recipe_copy(recipe, &copy));
	assert_ptr_equal(tinycv_recipe_get_map(copy), map);
	tinycv_map_destroy(map);

	recipe = saved_and_loaded(recipe);
	assert_fails(tinycv_recipe_run(ctx, recipe, SRC, DST, NULL), -EINVAL,
		     "map MAP.npy is required");
	assert_fails(tinycv_recipe_set(recipe, "map", "lens.npy"), -EINVAL,
		     "give the map beside the recipe");
	assert_works(tinycv_recipe_set_map(recipe,
					   tinycv_recipe_get_map(copy)));
	tinycv_recipe_destroy(copy);

	assert_works(tinycv_recipe_set_map(recipe,
					   tinycv_recipe_get_map(recipe)));
	assert_works(tinycv_recipe_run(ctx, recipe, SRC, DST, NULL));
	assert_mirrored();
	assert_works(tinycv_recipe_output(recipe, &small, &dst));
	assert_true(dst.width == WIDTH && dst.height == HEIGHT);

	assert_works(tinycv_recipe_set(recipe, "map", NULL));
	assert_null(tinycv_recipe_get_map(recipe));
	tinycv_recipe_destroy(recipe);
}

static void a_saved_warp_still_keeps_labels(void **state)
{
	struct tinycv_recipe *recipe =
		saved_and_loaded(recipe_of("operation = warp\nsize = 3x1\n"
					   "transform = 1,0,1,0,1,0,0,0,1\n"
					   "filter = nearest\nvalue = -100"));
	s32 labels[] = { INT32_MAX, -7 }, out[3];
	struct tinycv_image src = gray_at(labels, 2, 1), dst;

	src.type = TINYCV_TYPE_S32;
	assert_works(tinycv_recipe_output(recipe, &src, &dst));
	dst.planes[0].data = out;
	assert_works(tinycv_recipe_run(ctx, recipe, &src, &dst, NULL));
	assert_memory_equal(out, ((s32[]){ -100, INT32_MAX, -7 }), sizeof(out));

	assert_works(tinycv_recipe_set(recipe, "filter", "linear"));
	assert_fails(tinycv_recipe_output(recipe, &src, &dst), -EOPNOTSUPP,
		     "is s32, which needs filter nearest");
	assert_fails(tinycv_recipe_set(recipe, "transform", "1,0,0,0,1,0,0"),
		     -EINVAL, "expected 6 or 9 numbers");
	tinycv_recipe_destroy(recipe);
}

#define LENS "camera = 30,30,20,12\ndistortion = 0.1,0,0,0"

static void a_lens_refuses_what_it_cannot_follow(void **state)
{
	static const char *const cases[][2] = {
		{ "camera = 30,30,20,12", "camera needs distortion" },
		{ "distortion = 0,0,0,0", "distortion needs camera" },
		{ "fisheye", "fisheye needs camera" },
		{ "camera-size = 40x24", "camera-size needs camera" },
		{ "distortion = 1,2,3", "expected 4 to 8 numbers" },
		{ LENS ",0\nfisheye", "is k1,k2,k3,k4 for fisheye" },
		{ LENS ",0,0,0,0,1,0,0,0", "thin-prism" },
		{ LENS "\nfilter = area", "needs filter linear or nearest" },
		{ LENS "\nstep1.size = 9\nstep1.filter = area", "first step" },
		{ LENS "\ncoords = asymmetric", "needs coords half-pixel" },
		{ LENS "\nscale-first", "excludes scale-first" },
		{ LENS "\nfast-decode", "excludes fast-decode" },
		{ LENS "\ncamera-size = 80x48", "but the frame is 40x24" },
		{ "camera = 0,30,20,12\ndistortion = 0,0,0,0", "positive fx" },
		{ "camera = 90,90,60,36\ndistortion = 0,0,0,0",
		  "far from the centre of 40x24" },
	};

	memset(got, BLANK, sizeof(got));
	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		struct tinycv_image dst = *DST;
		struct tinycv_recipe *recipe;
		char text[200];
		int err;

		snprintf(text, sizeof(text),
			 "size = 40x24\nout-format = gray\n%s", cases[i][0]);
		dst.format = TINYCV_FORMAT_GRAY;
		err = tinycv_recipe_parse(text, strlen(text), TINYCV_ANY_OP,
					  &recipe);
		assert_fails(err   ?:
				     tinycv_recipe_run(ctx, recipe, SRC, &dst,
						       NULL),
			     -EINVAL, cases[i][1]);
		assert_non_null(tinycv_last_refusal());
		tinycv_recipe_destroy(recipe);
	}
	assert_untouched();
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(positions_round_to_even),
		cmocka_unit_test(a_bad_map_is_refused_at_once),
		cmocka_unit_test(a_batch_outlives_its_map_and_its_context),
		cmocka_unit_test(a_context_converts_a_map_once_and_drops_it),
		cmocka_unit_test(a_context_keeps_only_so_many_lenses),
		cmocka_unit_test(threads_share_a_map),
		cmocka_unit_test(a_perspective_has_any_scale_and_sign),
		cmocka_unit_test(a_road_is_shown_and_not_its_sky),
		cmocka_unit_test(a_crop_of_six_numbers_keeps_labels),
		cmocka_unit_test(a_bad_perspective_is_refused),
		cmocka_unit_test(positions_count_interlaced_rows),
		cmocka_unit_test(a_recipe_shares_its_map_and_saves_none),
		cmocka_unit_test(a_saved_warp_still_keeps_labels),
		cmocka_unit_test(a_lens_refuses_what_it_cannot_follow),
	};

	return run_library_tests(tests);
}

// SPDX-License-Identifier: MIT
/* Recipes with formulas, several steps and tiles. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <tinycv_recipe.h>

#include "host_rig.h"

#define WIDTH 50
#define HEIGHT 30
#define ROOM (64 * 64 * 3 * 4)

static u8 pixels[2][WIDTH * HEIGHT * 3 / 2], got[ROOM], want[ROOM], spare[ROOM];
static struct tinycv_recipe *recipe;
static struct tinycv_tensor_info info;
static struct tinycv_image frame = {
	.planes[0].data = pixels[0],
	.width = WIDTH,
	.height = HEIGHT,
	.format = TINYCV_FORMAT_NV12,
};

/* Goes through the text that would be saved, and through a copy. */
static int parse(const char *text)
{
	struct tinycv_recipe *first = NULL, *second = NULL;
	char *saved = NULL;
	int err =
		tinycv_recipe_parse(text, strlen(text), TINYCV_ANY_OP, &first);

	tinycv_recipe_destroy(recipe);
	recipe = NULL;
	err = err ?: tinycv_recipe_tensor(first, &frame, &info);
	err = err ?: tinycv_recipe_text(first, &saved);
	if (!err) {
		assert_works(tinycv_recipe_parse(saved, strlen(saved),
						 TINYCV_ANY_OP, &second));
		assert_works(tinycv_recipe_copy(second, &recipe));
		assert_works(tinycv_recipe_tensor(recipe, &frame, &info));
	}
	free(saved);
	tinycv_recipe_destroy(first);
	tinycv_recipe_destroy(second);
	return err;
}

static struct tinycv_image run(const char *text, const struct tinycv_image *src,
			       u8 *memory)
{
	struct tinycv_image dst;

	assert_works(parse(text));
	assert_works(tinycv_recipe_output(recipe, src, &dst));
	dst.planes[0].data = memory;
	assert_works(tinycv_recipe_run(ctx, recipe, src, &dst, NULL));
	return dst;
}

static void formulas_compute_as_python_does(void **state)
{
	static const struct {
		const char *formula;
		u32 value;
	} cases[] = {
		{ "width + height * 2 - 1", 109 },
		{ "20 - 5 - 3", 12 },
		{ "-width // 7 + 20", 12 },
		{ "-width % 7", 6 },
		{ "1 // 0.1", 9 },
		{ "round(2.5) + round(3.5)", 6 },
		{ "int(49 * (1 / 49)) + int(-1.5) + 2", 1 },
		{ "ceil(sqrt(width)) + floor(abs(-2.5))", 10 },
		{ "min(width, height, 40) + max(1, 2)", 32 },
		{ "1 if width < height else 2 if width == 50 else 3", 2 },
		{ "(width >= 50 and 7) + (height != 30 or 9)", 16 },
		{ "4 if height <= 30 else 1 / 0", 4 },
		{ "pick(2, 5, 6, 7)", 7 },
		{ "best(9, -abs(candidate - 4.5))", 4 },
		{ "int(bisect(0, 100, 1e-3, candidate * candidate <= 200))",
		  14 },
		{ "Half * 2", 50 },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		char text[200];

		snprintf(text, sizeof(text), "%s\nLET size.width=%s",
			 "let half = width / 2; size.height = 1",
			 cases[i].formula);
		assert_works(parse(text));
		assert_int_equal(info.width, cases[i].value);
	}
}

static void formulas_see_the_crop_as_it_is_shown(void **state)
{
	frame.aspect_x = 3;
	frame.aspect_y = 2;
	assert_works(parse("crop=20x10+0+0\nrotate=90\n"
			   "let content.width=width\n"
			   "let content.height=height"));
	frame.aspect_x = 0;
	assert_int_equal(info.rank, 3);
	assert_memory_equal(info.shape, ((u32[]){ 30, 10, 3 }), sizeof(u32[3]));
}

static void assert_content(const char *text, struct tinycv_rect content)
{
	struct tinycv_geometry geometry;

	assert_works(parse(text));
	assert_works(tinycv_recipe_geometry(recipe, &frame, 0, &geometry));
	assert_memory_equal(&geometry.placement.content, &content,
			    sizeof(content));
}

#define RECT(...) ((struct tinycv_rect){ __VA_ARGS__ })

static void content_is_placed_as_models_do(void **state)
{
	assert_content("size=43x30\nshort-side=30", RECT(-4, 0, 50, 30));
	assert_content("size=43x33\nshort-side=30\nalign=center-floor",
		       RECT(-3, 2, 50, 30));
	assert_memory_equal(&info.valid, &RECT(0, 2, 43, 30),
			    sizeof(info.valid));
	assert_content("size=64\nno-enlarge", RECT(7, 17, 50, 30));
	assert_content("size=25\nno-enlarge", RECT(0, 5, 25, 15));
	assert_content("size=99\nno-enlarge\nmultiple=8", RECT(0, 2, 50, 30));
	assert_content("size=20\nlet content.width=9\nlet content.height=24",
		       RECT(5, -2, 9, 24));
	assert_content("size=20\nlet content.width=9;content.height=4\n"
		       "let content.x=-1;content.y=3",
		       RECT(-1, 3, 9, 4));
}

#define STEP1 "size=31x40\nfilter=bicubic\nfill=9,8,7\n"
#define STEPS                                                        \
	"step1.size=31x40\nstep1.filter=bicubic\nstep1.fill=9,8,7\n" \
	"step2.let content.width=width+9\nstep2.let content.height=20\n"
#define FRAME_OPTIONS "crop=40x20+4+2\nrotate=90\n"
#define TENSOR "size=24x16\nfit=stretch\nplanar\nstd=255\n"

static void steps_equal_letterboxes_in_turn(void **state)
{
	struct tinycv_box box = { 0, 0, 24, 8 };
	struct tinycv_geometry geometry;
	struct tinycv_image image;

	fill_with_noise(pixels, sizeof(pixels), 1);
	image = run(FRAME_OPTIONS STEP1, &frame, got);
	image = run("size=40x20\nfit=stretch", &image, spare);
	run(TENSOR, &image, want);
	run(FRAME_OPTIONS STEPS TENSOR, &frame, got);
	assert_memory_equal(got, want, 24 * 16 * 12);

	assert_works(tinycv_recipe_geometry(recipe, &frame, 0, &geometry));
	assert_works(tinycv_map_boxes(&geometry, &box, 1));
	assert_memory_equal(&box, &((struct tinycv_box){ 4, 2, 24, 22 }),
			    sizeof(box));
}

static void assert_tiles(const char *canvas, const char *overview, u32 first)
{
	struct tinycv_geometry whole, tile, each[3 * 7 + 1];
	char text[200];

	run(canvas, &frame, want);
	snprintf(text, sizeof(text), "%s\ntile=16x8\noverview=%s", canvas,
		 overview);
	run(text, &frame, got);
	assert_memory_equal(info.shape, ((u32[]){ 3 * 7 + 1, 8, 16, 3 }),
			    sizeof(u32[4]));
	assert_true(info.tiles_x == 3 && info.tiles_y == 7);
	for (size_t row = 0; row < (size_t)21 * 8; row++) {
		size_t x = row / 8 % 3, y = row / 24 * 8 + row % 8;

		assert_memory_equal(got + ((size_t)first * 8 + row) * 48,
				    want + (y * 3 + x) * 48, 48);
	}

	assert_works(tinycv_recipe_geometry(recipe, &frame, TINYCV_ALL_TILES,
					    &whole));
	assert_works(tinycv_recipe_geometry(recipe, &frame, first + 5, &tile));
	assert_true(fabs(tile.to_source[2] - whole.to_source[2] -
			 32 * whole.to_source[0]) < 0.000001);
	assert_true(fabs(tile.to_source[5] - whole.to_source[5] -
			 8 * whole.to_source[4]) < 0.000001);

	assert_works(tinycv_recipe_tiles(recipe, &frame, each,
					 ARRAY_SIZE(each)));
	assert_memory_equal(&each[first + 5], &tile, sizeof(tile));
	assert_int_equal(tinycv_recipe_tiles(recipe, &frame, each,
					     ARRAY_SIZE(each) + 1),
			 -EINVAL);

	run("size=16x8\nfit=stretch\nfilter=bicubic", &frame, want);
	assert_memory_equal(got + (size_t)(first ? 0 : 21) * 384, want, 384);
}

/* Some tiles of the first canvas hold nothing but bars. */
static void tiles_are_the_canvas_cut_up(void **state)
{
	fill_with_noise(pixels, sizeof(pixels), 2);
	assert_tiles("size=48x56\nfilter=bicubic", "first", 1);
	assert_tiles("size=48x56\nfilter=bicubic\nfit=cover", "last", 0);

	assert_works(parse("size=8\ntile=8\noverview=last\nlet overview=0"));
	assert_true(info.shape[0] == 1 && !info.overview);
}

static void a_recipe_is_one_call_of_one_job(void **state)
{
	static const char text[] = STEPS TENSOR "tile=8\noverview=first";
	struct tinycv_counters before = { .sz = sizeof(before) },
			       after = before;
	struct tinycv_image other = frame, dst;
	struct tinycv_batch *batch;

	fill_with_noise(pixels, sizeof(pixels), 3);
	other.planes[0].data = pixels[1];
	assert_works(tinycv_get_counters(ctx, &before));
	dst = run(text, &other, want);
	assert_works(tinycv_get_counters(ctx, &after));
	assert_int_equal(after.user_jobs, before.user_jobs + 1);

	dst.planes[0].data = spare;
	assert_works(tinycv_batch_create(ctx, &batch));
	assert_works(tinycv_batch_recipe(batch, recipe, &frame, &dst, NULL));
	assert_works(tinycv_batch_prepare(batch));
	assert_fails(tinycv_batch_rebind(batch, 1, &other, NULL), -EINVAL,
		     "by 1 calls");

	/* The first move is checked in full, and the later ones are shifts. */
	for (u32 shift = 0; shift < 3; shift++) {
		memset(got, 0, sizeof(got));
		dst.planes[0].data = got + shift;
		assert_works(tinycv_batch_rebind(batch, 0,
						 shift == 1 ? &frame : &other,
						 &dst));
		assert_works(tinycv_batch_run(batch));
		assert_int_equal(!memcmp(got + shift, want,
					 (size_t)7 * 64 * 12),
				 shift != 1);
	}
	tinycv_batch_destroy(batch);

	dst.batch_stride = 4;
	assert_fails(tinycv_recipe_run(ctx, recipe, &frame, &dst, NULL),
		     -EINVAL, "the batch stride of the output is 4");
	dst.batch = 6;
	assert_fails(tinycv_recipe_run(ctx, recipe, &frame, &dst, NULL),
		     -EINVAL, "it has to be 7");
}

static void an_option_beside_a_file_fits_it_or_is_refused(void **state)
{
	struct tinycv_value mean;

	assert_works(parse("size=8\nlet content.width=12;content.height=8\n"
			   "mean=[1, 2, 3]"));
	assert_fails(tinycv_recipe_set(recipe, "size", "16"), -EINVAL,
		     "size cannot change what the file's let places");
	assert_fails(tinycv_recipe_set(recipe, "fit", "contain"), -EINVAL,
		     "fit cannot change");
	assert_works(tinycv_recipe_set(recipe, "size", "8x8"));
	assert_works(tinycv_recipe_tensor(recipe, &frame, &info));

	assert_works(tinycv_recipe_set(recipe, "bgr", "true"));
	assert_works(tinycv_recipe_get(recipe, "mean", &mean));
	assert_true(mean.at[0] == 3 && mean.at[2] == 1);

	assert_works(parse("let content.width=width;content.height=height"));
	assert_works(tinycv_recipe_set(recipe, "size", "64"));
	assert_works(tinycv_recipe_tensor(recipe, &frame, &info));
	assert_true(info.width == 64 && info.valid.width == WIDTH);
	assert_works(parse("let content.width=width;content.height=height"));
	assert_works(tinycv_recipe_set(recipe, "size", "40"));
	assert_fails(tinycv_recipe_tensor(recipe, &frame, &info), -EINVAL,
		     "size would cut off the file's 50x30");
}

#define SQUARE "let size.height = 1\nlet size.width = "

static void nonsense_is_refused_with_its_line(void **state)
{
	static const char *const cases[][2] = {
		{ SQUARE "width * 1e6", "line 2: let size.width is 50000000" },
		{ SQUARE "width / 3", "has to be whole" },
		{ SQUARE "min(1, 1 / (width - 50))",
		  "no finite value for 50x30" },
		{ SQUARE "candidate", "no finite value" },
		{ SQUARE "pick(2, 1, 1)", "no finite value" },
		{ SQUARE "best(1e18, 1)", "more than 100000 operations" },
		{ SQUARE "bisect(0, 1, 0, 1)", "more than 100000 operations" },
		{ SQUARE "widht",
		  "line 2: let has a name that is not defined" },
		{ SQUARE "1 +", "needs a number or a name at its end" },
		{ SQUARE "2 ** 3", "at '* 3'" },
		{ SQUARE "1 < 2 < 3", "needs 'and'" },
		{ SQUARE "round(1, 2)", "needs )" },
		{ SQUARE "----------------------------------------1",
		  "too deeply" },
		{ SQUARE "1\nlet size.width = 2", "line 3: let defines" },
		{ SQUARE "1\nsize = 8", "size.width excludes size" },
		{ "let size.wdith = 1", "no part of size or content" },
		{ "size = 8\nlet w = 1", "defines no part" },
		{ "let content.width = 1", "needs content.height" },
		{ "let content.width=20000;content.height=1", "16384" },
		{ "size = 8\nstep2.size = 8", "step1 is missing" },
		{ "size = 8\nstep1.filter = area",
		  "step 1: size WxH is required" },
		{ "size = 8\nstep1.mean = 3", "line 2: unknown option" },
		{ "size = 8\nstep4.size = 8", "line 2: unknown option" },
		{ "size = 1000\ntile = 1", "line 2: tile gives 1000000 tiles" },
		{ "{\n  \"size\": 224\n}", "line 1: this is JSON" },
		{ "size = 8\nmean = [1, 2, 3", "expected numbers" },
		{ "size = 9\ntile = 4", "multiples of 4x4, not 9x9" },
		{ "size = 8\noverview = last", "overview needs tile" },
		{ "size = 12\npatch = 4\nmerge = 2", "multiples of 8x8" },
		{ "size = 64\npatch = 64", "12288 elements to a patch" },
		{ "size = 8\npatch = 2\npatch-count = 15", "gives 16 patches" },
		{ "size = 8\npad-channels = 2", "has 3 channels" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++)
		if (!parse(cases[i][0]) ||
		    !strstr(tinycv_last_error(), cases[i][1]))
			fail_msg("%s: %s", cases[i][0], tinycv_last_error());
}

static u32 divisor_for(const char *text, u32 width, u32 flips,
		       struct tinycv_value *crop)
{
	const struct tinycv_image picture = { .width = width,
					      .height = 800,
					      .channels = 3 };
	struct tinycv_recipe *reduced;
	u32 divisor;

	assert_works(parse(text));
	assert_works(tinycv_recipe_reduce(recipe, &picture, flips, &divisor,
					  &reduced));
	assert_true(!reduced == (divisor == 1));
	assert_works(tinycv_recipe_get(reduced ?: recipe, "crop", crop));
	tinycv_recipe_destroy(reduced);
	return divisor;
}

static void a_reduced_recipe_leaves_out_a_partial_pixel(void **state)
{
	const char *fast = "size=50\nfast-decode";
	struct tinycv_value crop;
	u32 divisor;

	assert_int_equal(divisor_for("size=50", 801, 0, &crop), 1);
	assert_int_equal(divisor_for(fast, 801, 0, &crop), 8);
	assert_true(crop.at[0] == 0 && crop.at[2] == 100);
	assert_int_equal(divisor_for(fast, 801, TINYCV_ORIENT_FLIP_H, &crop),
			 8);
	assert_true(crop.at[0] == 1 && crop.at[2] == 100);
	assert_int_equal(divisor_for(fast, 807, 0, &crop), 8);
	assert_true(crop.at[0] == 0 && crop.at[2] == 101);

	/* At an eighth, the edge would move by half an output pixel. */
	assert_int_equal(divisor_for("size=100\nfast-decode", 804, 0, &crop),
			 4);
	assert_int_equal(tinycv_recipe_reduce(recipe, &frame,
					      TINYCV_ORIENT_TRANSPOSE, &divisor,
					      NULL),
			 -EINVAL);
}

static int teardown(void **state)
{
	tinycv_recipe_destroy(recipe);
	return library_teardown(state);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(formulas_compute_as_python_does),
		cmocka_unit_test(formulas_see_the_crop_as_it_is_shown),
		cmocka_unit_test(content_is_placed_as_models_do),
		cmocka_unit_test(steps_equal_letterboxes_in_turn),
		cmocka_unit_test(tiles_are_the_canvas_cut_up),
		cmocka_unit_test(a_reduced_recipe_leaves_out_a_partial_pixel),
		cmocka_unit_test(a_recipe_is_one_call_of_one_job),
		cmocka_unit_test(an_option_beside_a_file_fits_it_or_is_refused),
		cmocka_unit_test(nonsense_is_refused_with_its_line),
	};

	return cmocka_run_group_tests(tests, library_setup, teardown);
}

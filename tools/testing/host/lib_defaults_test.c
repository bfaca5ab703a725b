// SPDX-License-Identifier: MIT
/* Options that would give a wrong tensor give the right one, or a refusal. */
#include <math.h>
#include <stdio.h>
#include <tinycv_recipe.h>

#include "host_rig.h"

#define CARD "mean=0.485,0.456,0.406\nstd=0.229,0.224,0.225\n"

static u8 pixel[] = { 255, 128, 0 };
static struct tinycv_recipe *recipe;
static struct tinycv_image tensor;
static float values[3 * 3];

static int parse(const char *options)
{
	char text[200];
	int size = snprintf(text, sizeof(text), "size=3x1\n%s", options);

	tinycv_recipe_destroy(recipe);
	return tinycv_recipe_parse(text, size, TINYCV_ANY_OP, &recipe) ?:
		       tinycv_recipe_check(recipe);
}

/* Puts the pixel between two bars. */
static int run(const char *options)
{
	struct tinycv_image src = gray_at(pixel, 1, 1);
	int err;

	src.channels = 3;
	err = parse(options) ?: tinycv_recipe_output(recipe, &src, &tensor);
	tensor.planes[0].data = values;
	return err ?: tinycv_recipe_run(ctx, recipe, &src, &tensor, NULL);
}

static void a_mapping_with_no_type_gives_floats(void **state)
{
	static const struct {
		const char *options;
		u32 type;
	} cases[] = {
		{ "", TINYCV_TYPE_U8 },
		{ "mean=128", TINYCV_TYPE_F32 },
		{ "rescale=1/255", TINYCV_TYPE_F32 },
		{ "std=255\nscale=1/255", TINYCV_TYPE_U8 },
		{ "mean=128\nzero-point=128", TINYCV_TYPE_U8 },
		{ "mean=16\nstd=0.859\ntype=u8", TINYCV_TYPE_U8 },
		{ "std=16\ntype=u8", TINYCV_TYPE_U8 },
		{ "mean=123.675\ntype=s8", TINYCV_TYPE_S8 },
		{ CARD "rescale=1/255\nscale=0.0186\nzero-point=114",
		  TINYCV_TYPE_U8 },
		{ "std=255", TINYCV_TYPE_F32 },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		assert_works(run(cases[i].options));
		assert_int_equal(tensor.type, cases[i].type);
	}
	assert_true(values[3] == 1 && values[4] == (float)(128 / 255.0));
}

static void a_model_cards_numbers_work_with_rescale(void **state)
{
	assert_works(run(CARD "rescale = 1 / 255"));
	assert_true(fabs(values[3] - (1 - 0.485) / 0.229) < 0.000001);
	assert_true(fabs(values[4] - (128 / 255.0 - 0.456) / 0.224) < 0.000001);
	assert_works(run(CARD "rescale=1"));
	assert_true(values[3] == (float)((255 - 0.485) / 0.229));
}

static void mistakes_are_refused_with_advice(void **state)
{
	static const char *const cases[][2] = {
		{ CARD,
		  "mean has 0.485, for values of 0..1: add rescale 1/255" },
		{ CARD "type=s8\nscale=0.0186", "add rescale 1/255" },
		{ "mean=0.5\nstd=0.5", "add rescale 1/255" },
		{ "std=0.229,0.224,0.225", "std has 0.229" },
		{ "mean=0.5\nstd=255", "mean has 0.5" },
		{ "mean=127.5\nstd=0.0078125", "std has 0.0078125" },
		{ CARD "rescale=255", "give 1/255" },
		{ "rescale=1/255\nmean=123.675", "in their units" },
		{ "rescale=1/65535", "the input has 8 bits" },
		{ "rescale=1/255\nstd=255", "in their units" },
		{ "mean=30000\nstd=100", "far beyond the input's values" },
		{ "std=255\ntype=u8", "almost flat: give type f32" },
		{ "rescale=1/255\ntype=u8", "almost flat" },
		{ "mean=127.5\nstd=127.5\ntype=s8", "almost flat" },
		{ "std=255\nzero-point=3", "almost flat" },
		{ "mean=128\ntype=u8", "clips much" },
		{ "mean=103.53\ntype=u8", "clips much" },
		{ "mean=0\ntype=s8", "clips much" },
		{ "scale=1/255", "clips much" },
		{ "rescale=0", "may not be 0" },
		{ "rescale=1/0", "expected a number" },
		{ "fill=256", "for 8 bits the most is 255" },
		{ "indices", "indices needs filter nearest" },
		{ "indices\nfilter=nearest\nstd=255", "indices excludes std" },
		{ "background=0\nout-format=rgba", "without alpha" },
		{ "background=-1", "the least is 0" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++)
		assert_fails(run(cases[i][0]), -EINVAL, cases[i][1]);
}

static void the_calls_have_the_same_rules(void **state)
{
	const double half[] = { 0.5, 0.5, 0.5 }, top[] = { 255, 255, 255 };

	TINYCV_OPTS(tinycv_letterbox_opts, opts, .mean = half, .stddev = half);
	TINYCV_OPTS(tinycv_warp_opts, warp, .transform = { 1, 0, 0, 0, 1, 0 },
		    .stddev = top);
	struct tinycv_image src = gray_at(pixel, 1, 1);
	struct tinycv_image dst = gray_at(values, 1, 1);

	dst.format = TINYCV_FORMAT_GRAY;
	assert_fails(tinycv_warp(ctx, &src, &dst, &warp), -EINVAL,
		     "opts.stddev has 255, which leaves");
	dst.type = TINYCV_TYPE_F32;
	assert_fails(tinycv_letterbox(ctx, &src, &dst, &opts, NULL), -EINVAL,
		     "add rescale 1/255");
	opts.rescale = 1.0 / 255;
	assert_works(tinycv_letterbox(ctx, &src, &dst, &opts, NULL));
	assert_true(values[0] == 1);
}

static void bars_around_labels_are_no_class(void **state)
{
	assert_works(run("indices\nfilter=nearest"));
	assert_memory_equal(values, "\377\377\377", 3);
	assert_works(run("indices\nfilter=nearest\nfill=114"));
	assert_memory_equal(values, "\162\162\162", 3);
}

static void assert_flattened(const char *options, const char *want)
{
	u8 rgba[] = { 0, 0, 0, 0, 10, 20, 30, 255, 0, 100, 255, 51 };
	struct tinycv_image picture = gray_at(rgba, 3, 1);

	picture.channels = 4;
	assert_works(parse(options));
	assert_works(tinycv_recipe_flatten(recipe, &picture));
	assert_memory_equal(rgba, want, sizeof(rgba));
}

static void a_picture_is_shown_over_the_background(void **state)
{
	const char *same = "\0\0\0\0\x0a\x14\x1e\xff\0\x64\xff\x33";
	const char *white = "\xff\xff\xff\xff\x0a\x14\x1e\xff\xcc\xe0\xff\xff";
	u16 wide[] = { 1000, 0, 65535, 13107 };
	struct tinycv_image picture = gray_at(wide, 1, 1);

	assert_flattened("background=none", same);
	assert_flattened("out-format=bgra", same);
	assert_flattened("operation=resize", same);
	assert_flattened("operation=warp\ntransform=1,0,0,0,1,0", same);
	assert_flattened("operation=warp\ntransform=1,0,0,0,1,0\nplanar",
			 white);
	assert_flattened("operation=resize\nout-format=gray", white);
	assert_flattened("background=5,0,0",
			 "\5\0\0\xff\x0a\x14\x1e\xff\4\x14\x33\xff");
	assert_flattened("", white);

	picture.format = TINYCV_FORMAT_RGBA;
	picture.channels = 0;
	picture.type = TINYCV_TYPE_U16;
	assert_works(tinycv_recipe_flatten(recipe, &picture));
	assert_memory_equal(wide, ((u16[]){ 52628, 52428, 65535, 65535 }),
			    sizeof(wide));
}

static void a_shape_that_may_be_planar_needs_a_layout(void **state)
{
	static const u16 hwc[][3] = { { 7, 7, 1280 },  { 56, 56, 64 },
				      { 3, 224, 3 },   { 1, 1, 1000 },
				      { 48, 64, 21 },  { 20, 15, 256 },
				      { 480, 640, 5 }, { 3, 4, 4 } };
	static const u16 doubtful[][3] = { { 3, 32, 32 },  { 3, 400, 600 },
					   { 1, 28, 28 },  { 4, 5, 600 },
					   { 1280, 7, 7 }, { 21, 48, 64 },
					   { 64, 56, 56 }, { 256, 15, 20 } };

	for (size_t i = 0; i < ARRAY_SIZE(hwc); i++)
		assert_works(tinycv_check_hwc(hwc[i][0], hwc[i][1], hwc[i][2]));
	for (size_t i = 0; i < ARRAY_SIZE(doubtful); i++)
		assert_fails(tinycv_check_hwc(doubtful[i][0], doubtful[i][1],
					      doubtful[i][2]),
			     -EINVAL, "layout is needed");
}

static int teardown(void **state)
{
	tinycv_recipe_destroy(recipe);
	return library_teardown(state);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_mapping_with_no_type_gives_floats),
		cmocka_unit_test(a_model_cards_numbers_work_with_rescale),
		cmocka_unit_test(mistakes_are_refused_with_advice),
		cmocka_unit_test(the_calls_have_the_same_rules),
		cmocka_unit_test(bars_around_labels_are_no_class),
		cmocka_unit_test(a_picture_is_shown_over_the_background),
		cmocka_unit_test(a_shape_that_may_be_planar_needs_a_layout),
	};

	return cmocka_run_group_tests(tests, library_setup, teardown);
}

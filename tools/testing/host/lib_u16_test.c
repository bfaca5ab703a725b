// SPDX-License-Identifier: MIT
/* Sources of 16 bits become tensors, through the calls and through recipes. */
#include <math.h>
#include <tinycv_recipe.h>

#include "host_rig.h"

#define SIDE 256
#define VALUES (SIDE * SIDE)

static u16 ramp[VALUES];
static union {
	float f32[VALUES];
	u16 u16[VALUES];
	u8 u8[VALUES];
	s8 s8[VALUES];
} out;

/* Every value once. The format implies the type. */
static struct tinycv_image ramp_image(void)
{
	for (u32 v = 0; v < VALUES; v++)
		ramp[v] = v;
	return (struct tinycv_image){ .planes[0].data = ramp,
				      .width = SIDE,
				      .height = SIDE,
				      .format = TINYCV_FORMAT_GRAY16 };
}

static struct tinycv_image tensor_of(u32 type)
{
	return (struct tinycv_image){ .planes[0].data = &out,
				      .width = SIDE,
				      .height = SIDE,
				      .type = type,
				      .format = TINYCV_FORMAT_GRAY };
}

static int map_ramp(u32 type, const struct tinycv_letterbox_opts *opts)
{
	struct tinycv_image src = ramp_image(), dst = tensor_of(type);

	return tinycv_letterbox(ctx, &src, &dst, opts, NULL);
}

static void expect_refusal(int err, const char *words)
{
	assert_true(err < 0);
	if (!strstr(tinycv_last_error(), words))
		fail_msg("\"%s\" lacks \"%s\"", tinycv_last_error(), words);
}

static void no_mapping_gives_high_bytes_or_values(void **state)
{
	assert_works(map_ramp(TINYCV_TYPE_U8, NULL));
	for (int v = 0; v < VALUES; v++)
		assert_true(out.u8[v] == v >> 8);
	assert_works(map_ramp(TINYCV_TYPE_S8, NULL));
	for (int v = 0; v < VALUES; v++)
		assert_true(out.s8[v] == (v >> 8) - 128);
	assert_works(map_ramp(TINYCV_TYPE_F32, NULL));
	for (int v = 0; v < VALUES; v++)
		assert_true(out.f32[v] == (float)v);
}

struct formula {
	double rescale;
	double mean;
	double stddev;
};

static const struct formula formulas[] = {
	{ 0, 29315, 100 },
	{ 0, 29315.37, 100 },
	{ 0, 29315.000001, -3 },
	{ 0.01, 273.15, 1 },
	{ 1.0 / 65535, 0.485, 0.229 },
	{ 1.0 / 65535, 0.2, 0.5 },
	{ 1.0 / 257, 123.675, 58.395 },
	{ 0.001, 0, 1 },
	{ 0, -70000.5, 7 },
};

static double in_doubles(const struct formula *by, u32 v)
{
	return (v * (by->rescale ?: 1) - by->mean) / by->stddev;
}

#define OPTS_FOR(name, by)                                                 \
	TINYCV_OPTS(tinycv_letterbox_opts, name, .rescale = (by)->rescale, \
		    .mean = &(by)->mean, .stddev = &(by)->stddev)

static void assert_within_two_ulps(const struct formula *by)
{
	OPTS_FOR(opts, by);

	assert_works(map_ramp(TINYCV_TYPE_F32, &opts));
	for (u32 v = 0; v < VALUES; v++) {
		float want = (float)in_doubles(by, v);
		s64 ulps = (s64)tcv_load32(&want) - tcv_load32(&out.f32[v]);

		if (ulps < -2 || ulps > 2)
			fail_msg("(%u * %a - %a) / %a is %a, not %a", v,
				 by->rescale, by->mean, by->stddev, want,
				 out.f32[v]);
	}
}

static void f32_is_within_two_ulps_of_doubles(void **state)
{
	struct tcv_random random = { .seed = 1 };

	for (size_t i = 0; i < ARRAY_SIZE(formulas); i++)
		assert_within_two_ulps(&formulas[i]);
	for (u32 i = 0; i < trial_count(40); i++) {
		struct formula by = { .rescale = 1 };

		if (i % 2)
			by.rescale = 1.0 / tcv_random_in(&random, 257, 65535);
		by.mean =
			tcv_random_in(&random, 0, 65535000) * by.rescale / 1e3;
		by.stddev =
			tcv_random_in(&random, 1, 9999999) * by.rescale / 1e3;
		assert_within_two_ulps(&by);
	}
}

static void f16_is_the_nearest_but_for_near_ties(void **state)
{
	for (size_t i = 0; i < ARRAY_SIZE(formulas); i++) {
		OPTS_FOR(opts, &formulas[i]);

		assert_works(map_ramp(TINYCV_TYPE_F16, &opts));
		for (u32 v = 0; v < VALUES; v++) {
			double want = in_doubles(&formulas[i], v);
			int log = want ? max(ilogb(want), -14) : -14;

			assert_true(fabs(f16_value(out.u16[v]) - want) <=
				    ldexp(0.5004, log - 10));
		}
	}
}

static void quantised_values_round_and_saturate(void **state)
{
	const double scale = 0.0186;

	for (u32 type = TINYCV_TYPE_U8; type <= TINYCV_TYPE_S8; type++) {
		const int least = type == TINYCV_TYPE_S8 ? -128 : 0;

		OPTS_FOR(opts, &formulas[1]);
		opts.scale = &scale;
		opts.zero_point = least + 114;
		assert_works(map_ramp(type, &opts));
		for (u32 v = 0; v < VALUES; v++) {
			double want = in_doubles(&formulas[1], v) / scale +
				      opts.zero_point;

			assert_true(fabs((least ? out.s8[v] : out.u8[v]) -
					 clamp(want, least, least + 255)) <=
				    0.5001);
		}
	}
}

static void s8_is_centred_on_the_middle_of_16_bits(void **state)
{
	const double stddev = 512;

	TINYCV_OPTS(tinycv_letterbox_opts, opts, .stddev = &stddev);

	assert_works(map_ramp(TINYCV_TYPE_S8, &opts));
	assert_true(out.s8[0] == -64 && !out.s8[32768] && out.s8[65535] == 64);
}

static void the_fill_is_in_the_sources_units(void **state)
{
	static const u16 fill16[] = { 65535, 256, 29315 };
	static const u8 fill[] = { 1, 2, 3 };
	struct tinycv_image src = ramp_image(),
			    dst = tensor_of(TINYCV_TYPE_F32);

	TINYCV_OPTS(tinycv_letterbox_opts, opts, .content = { 1, 0, 1, 1 });

	dst.width = 2;
	dst.height = 1;
	dst.format = TINYCV_FORMAT_BGR;
	assert_works(tinycv_letterbox(ctx, &src, &dst, &opts, NULL));
	assert_true(out.f32[0] == 114 * 257 && out.f32[2] == 114 * 257);
	opts.fill = fill;
	assert_works(tinycv_letterbox(ctx, &src, &dst, &opts, NULL));
	assert_memory_equal(out.f32, ((float[]){ 3, 2, 1 }), sizeof(float[3]));

	opts.fill16 = fill16;
	expect_refusal(tinycv_letterbox(ctx, &src, &dst, &opts, NULL),
		       "excludes");
	opts.fill = NULL;
	assert_works(tinycv_letterbox(ctx, &src, &dst, &opts, NULL));
	assert_memory_equal(out.f32, ((float[]){ 29315, 256, 65535 }),
			    sizeof(float[3]));
	src.format = TINYCV_FORMAT_GRAY;
	expect_refusal(tinycv_letterbox(ctx, &src, &dst, &opts, NULL), "255");
}

static void what_16_bits_cannot_do_is_refused(void **state)
{
	const double one = 1, tiny = ldexp(1, -100);

	TINYCV_OPTS(tinycv_letterbox_opts, opts, .rescale = 1, .stddev = &one);
	TINYCV_OPTS(tinycv_letterbox_opts, table, .table = ramp);

	expect_refusal(map_ramp(TINYCV_TYPE_F16, NULL), "overflow");
	expect_refusal(map_ramp(TINYCV_TYPE_F16, &opts), "overflow");
	expect_refusal(map_ramp(TINYCV_TYPE_U8, &table), "is for 8 bits");
	opts.stddev = &tiny;
	expect_refusal(map_ramp(TINYCV_TYPE_F32, &opts), "2^60");
}

static void crops_may_be_rectangles_or_transforms(void **state)
{
	static const double shift[] = { 1, 0, -3, 0, 1, -2 };
	struct tinycv_image src = ramp_image(),
			    dst = tensor_of(TINYCV_TYPE_F32);
	struct tinycv_crop crops[] = { { .rect = { 7, 200, 1, 1 } },
				       { .rect = { 255, 255, 1, 1 } },
				       { .transform = shift } };

	dst.width = 1;
	dst.height = 1;
	dst.batch = ARRAY_SIZE(crops);
	assert_works(tinycv_letterbox_each(ctx, &src, &dst, NULL, crops,
					   ARRAY_SIZE(crops)));
	assert_true(out.f32[0] == 200 * SIDE + 7 && out.f32[1] == 65535);
	assert_true(out.f32[2] == 2 * SIDE + 3);
}

static int run_recipe(u32 op, const char *text, struct tinycv_image *dst)
{
	struct tinycv_image src = ramp_image();
	struct tinycv_recipe *recipe;
	int err;

	assert_works(tinycv_recipe_parse(text, strlen(text), op, &recipe));
	err = tinycv_recipe_output(recipe, &src, dst);
	dst->planes[0].data = &out;
	if (!err)
		assert_works(tinycv_recipe_run(ctx, recipe, &src, dst, NULL));
	tinycv_recipe_destroy(recipe);
	return err;
}

static void recipes_take_gray16(void **state)
{
	struct tinycv_image dst;

	assert_works(run_recipe(TINYCV_OP_LETTERBOX,
				"size=2x1\ncrop=1x1+1+100\nalign=top-left\n"
				"mean=25600\nstd=4\nfill=65535",
				&dst));
	assert_true(out.f32[2] == 0.25 && out.f32[3] == 9983.75);

	assert_works(run_recipe(TINYCV_OP_LETTERBOX,
				"size=256\nout-format=gray\nstd=256\ntype=u8",
				&dst));
	assert_int_equal(out.u8[1000], 4);

	assert_works(run_recipe(TINYCV_OP_RESIZE, "size=128", &dst));
	assert_true(dst.type == TINYCV_TYPE_U16 && dst.channels == 1);
	assert_int_equal(out.u16[1], 131);
	assert_works(run_recipe(TINYCV_OP_RESIZE, "size=8\nout-format=gray",
				&dst));
	assert_true(dst.type == TINYCV_TYPE_U16 && dst.channels == 1);
	assert_works(run_recipe(TINYCV_OP_ORIENT, "rotate=180", &dst));
	assert_int_equal(out.u16[0], 65535);

	expect_refusal(run_recipe(TINYCV_OP_LETTERBOX, "size=8\ntype=f16",
				  &dst),
		       "overflow");
	expect_refusal(run_recipe(TINYCV_OP_LETTERBOX,
				  "size=8\nfilter=nearest\nindices=true", &dst),
		       "f32");
}

static void a_raw_frame_of_gray16_has_two_bytes_a_pixel(void **state)
{
	struct tinycv_image frame = { .width = 160,
				      .height = 120,
				      .format = TINYCV_FORMAT_GRAY16 };
	struct tinycv_format_info info = tinycv_describe_format(frame.format);
	uint64_t size;

	assert_works(tinycv_raw_frame(&frame, 0, &size));
	assert_true(size == 38400 && frame.planes[0].stride == 320);
	assert_int_equal(frame.type, TINYCV_TYPE_U16);
	assert_true(info.type == TINYCV_TYPE_U16 && info.bytes[0] == 2);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(no_mapping_gives_high_bytes_or_values),
		cmocka_unit_test(f32_is_within_two_ulps_of_doubles),
		cmocka_unit_test(f16_is_the_nearest_but_for_near_ties),
		cmocka_unit_test(quantised_values_round_and_saturate),
		cmocka_unit_test(s8_is_centred_on_the_middle_of_16_bits),
		cmocka_unit_test(the_fill_is_in_the_sources_units),
		cmocka_unit_test(what_16_bits_cannot_do_is_refused),
		cmocka_unit_test(crops_may_be_rectangles_or_transforms),
		cmocka_unit_test(recipes_take_gray16),
		cmocka_unit_test(a_raw_frame_of_gray16_has_two_bytes_a_pixel),
	};

	return run_library_tests(tests);
}

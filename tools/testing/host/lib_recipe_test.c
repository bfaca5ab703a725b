// SPDX-License-Identifier: MIT
/* Recipes and refusals in C. tools/testing/recipes has the file and the front ends. */
#include <stdlib.h>
#include <tinycv_recipe.h>

#include "host_rig.h"

static u8 in[24 * 16 * 3], out[2][32 * 32 * 3 * 4];
static const double mean[] = { 1, 2, 3 }, std[] = { 4, 4, 4 };
static struct tinycv_recipe *recipe;

static const struct tinycv_image frame = {
	.planes[0].data = in,
	.width = 24,
	.height = 16,
	.channels = 3,
};

static int parse(const char *text)
{
	tinycv_recipe_destroy(recipe);
	return tinycv_recipe_parse(text, strlen(text), TINYCV_ANY_OP, &recipe);
}

static struct tinycv_image output(u8 *memory)
{
	struct tinycv_image dst;

	for (size_t i = 0; i < sizeof(in); i++)
		in[i] = i * 7 + i / 5;
	assert_works(tinycv_recipe_output(recipe, &frame, &dst));
	dst.planes[0].data = memory;
	return dst;
}

static void a_recipe_is_its_call(void **state)
{
	TINYCV_OPTS(tinycv_letterbox_opts, opts, .mean = mean, .stddev = std,
		    .filter = TINYCV_FILTER_BICUBIC, .turns = 1);
	struct tinycv_geometry got, want;
	struct tinycv_image dst;

	assert_works(parse("size=32\nmultiple=4\nplanar\nbgr\ntype=f32\n"
			   "mean=1,2,3\nstd=4\nfilter=bicubic\nrotate=90"));
	dst = output(out[0]);
	assert_int_equal(dst.width, 24);
	assert_int_equal(dst.height, 32);
	assert_int_equal(dst.format, TINYCV_FORMAT_BGR_PLANAR);
	assert_works(tinycv_recipe_run(ctx, recipe, &frame, &dst, &got));

	dst.planes[0].data = out[1];
	assert_works(tinycv_letterbox(ctx, &frame, &dst, &opts, NULL));
	assert_works(tinycv_letterbox_geometry(&frame, &dst, &opts, &want));
	assert_memory_equal(out[0], out[1], 24 * 32 * 3 * 4);
	assert_memory_equal(&got, &want, sizeof(got));
}

static void a_batch_outlives_its_recipe(void **state)
{
	struct tinycv_batch *batch;
	struct tinycv_image dst;

	assert_works(parse("operation=resize\nsize=9\nout-format=bgra"));
	dst = output(out[0]);
	assert_works(tinycv_recipe_run(ctx, recipe, &frame, &dst, NULL));

	assert_works(tinycv_batch_create(ctx, &batch));
	assert_works(tinycv_batch_recipe(batch, recipe, &frame, &dst, NULL));
	assert_works(parse(""));
	dst.planes[0].data = out[1];
	assert_works(tinycv_batch_rebind(batch, 0, &frame, &dst));
	assert_works(tinycv_batch_run(batch));
	assert_memory_equal(out[0], out[1], 9 * 9 * 4);
	tinycv_batch_destroy(batch);
}

static void another_destination_is_refused(void **state)
{
	struct tinycv_image dst;

	assert_works(parse("size=8\ntype=f16"));
	dst = output(out[0]);
	dst.type = TINYCV_TYPE_F32;
	assert_fails(tinycv_recipe_run(ctx, recipe, &frame, &dst, NULL),
		     -EINVAL,
		     "the type of the output is f32; it has to be f16");
	dst = output(out[0]);
	dst.format = TINYCV_FORMAT_BGR;
	assert_fails(tinycv_recipe_run(ctx, recipe, &frame, &dst, NULL),
		     -EINVAL, "it has to be rgb");

	assert_works(parse("operation=border\npad=1\nin-place"));
	dst = output(out[0]);
	assert_fails(tinycv_recipe_run(ctx, recipe, &frame, &dst, NULL),
		     -EINVAL, "in-place needs the output to be the input");
}

static void a_refusal_is_data_in_any_spelling(void **state)
{
	TINYCV_OPTS(tinycv_resize_opts, opts, .crop = { 4, 0, 21, 1 });
	struct tinycv_image dst = frame;
	const struct tinycv_refusal *why;

	dst.planes[0].data = out[0];
	assert_fails(tinycv_resize(ctx, &frame, &dst, &opts), -EINVAL,
		     "opts.crop.width is 21; the most is 20");
	why = tinycv_last_refusal();
	assert_int_equal(why->reason, TINYCV_REASON_TOO_LARGE);
	assert_string_equal(why->member, "opts.crop.width");
	assert_string_equal(why->option, "crop");
	assert_string_equal(why->part, "width");
	assert_string_equal(why->value, "21");
	assert_string_equal(why->limit, "20");
	assert_string_equal(tinycv_last_error_as(TINYCV_SPELL_FLAGS),
			    "the width of --crop is 21; the most is 20");

	assert_fails(parse("multiple=2\n\nshort-side=8"), -EINVAL,
		     "line 3: short-side excludes multiple");
	assert_int_equal(why->reason, TINYCV_REASON_CONFLICT);
	assert_int_equal(why->line, 3);
	assert_string_equal(why->limit, "multiple");
	assert_string_equal(tinycv_last_error_as(TINYCV_SPELL_KEYWORDS),
			    "line 3: short_side excludes multiple");

	assert_fails(tinycv_recipe_load("/absent", TINYCV_ANY_OP, &recipe),
		     -ENOENT, "/absent");
	assert_null(tinycv_last_refusal());
}

static void a_users_text_stays_text(void **state)
{
	assert_int_equal(parse("fit={pad-crop} $ %s src.width\t!"), -EINVAL);
	assert_non_null(strstr(tinycv_last_error_as(TINYCV_SPELL_FLAGS),
			       "--fit '{pad-crop} $ %s src.width?!': "));
}

static void a_refused_value_changes_nothing(void **state)
{
	struct tinycv_value value = { 2, 0, { 5, 0.5 } };

	assert_works(parse("size=7"));
	assert_fails(tinycv_recipe_set(recipe, "size", "9x16385"), -E2BIG,
		     "the most is 16384");
	assert_fails(tinycv_recipe_set_value(recipe, "size", &value), -EINVAL,
		     "size '5x0.5': expected WxH");
	value.count = U32_MAX;
	assert_fails(tinycv_recipe_set_value(recipe, "mean", &value), -EINVAL,
		     "1 or 3 numbers");
	assert_fails(tinycv_recipe_set(recipe, "bits", "1"), -EINVAL,
		     "letterbox takes no option bits");
	assert_works(tinycv_recipe_get(recipe, "size", &value));
	assert_true(value.at[0] == 7 && value.at[1] == 7);
}

static void reals_are_saved_to_the_bit(void **state)
{
	struct tcv_random random = { .seed = 1 };
	struct tinycv_value given = { .count = 6 }, got;

	for (int round = 0; round < 200; round++) {
		char *text;

		for (int i = 0; i < 6; i++) {
			u64 bits = tcv_random_bits(&random);

			bits &= ~BIT_ULL(52 + i);
			memcpy(&given.at[i], &bits, sizeof(bits));
		}
		assert_works(parse("operation=warp\nsize=1"));
		assert_works(tinycv_recipe_set_value(recipe, "transform",
						     &given));
		assert_works(tinycv_recipe_text(recipe, &text));
		assert_works(parse(text));
		assert_works(tinycv_recipe_get(recipe, "transform", &got));
		assert_memory_equal(&got, &given, sizeof(got));
		free(text);
	}
}

static void strict_crops_write_all_or_nothing(void **state)
{
	static struct tinycv_crop crops[300];
	struct tinycv_image dst;

	assert_works(parse("size=1\nfit=stretch\nout-format=rgba"));
	dst = output(memset(out[0], 0, sizeof(out[0])));
	dst.batch = ARRAY_SIZE(crops);
	for (u32 i = 0; i < dst.batch; i++)
		crops[i].rect = (struct tinycv_rect){ i % 24, i / 24, 1, 1 };
	crops[280].rect.width = 0;

	assert_fails(tinycv_recipe_crops(ctx, recipe, &frame, &dst, crops,
					 dst.batch, TINYCV_CROPS_STRICT),
		     -ENODATA, "crop 280: the crop is empty");
	for (u32 i = 0; i < dst.batch; i++)
		assert_int_equal(out[0][4 * i + 3], 0);

	assert_works(tinycv_recipe_crops(ctx, recipe, &frame, &dst, crops,
					 dst.batch, 0));
	for (u32 i = 0; i < dst.batch; i++) {
		assert_int_equal(crops[i].status, i == 280 ? -ENODATA : 0);
		assert_int_equal(out[0][4 * i], i == 280 ? 0 : in[3 * i]);
	}
}

static void assert_means(const struct tinycv_option *option,
			 struct tinycv_choice choice)
{
	struct tinycv_value value;

	for (const char *word = choice.name; word; word = *choice.aliases++) {
		assert_works(tinycv_option_parse(option, word, &value));
		assert_int_equal(value.at[0], choice.value);
	}
}

/* Each word of each option has one meaning, and each name one row. */
static void the_tables_are_unambiguous(void **state)
{
	const struct tinycv_option *option;
	u64 ops = 0;

	for (u32 i = 0; (option = tinycv_option_at(i)); i++) {
		const char *name = option->name;

		for (u32 op = 0; option->ops >> op; op++)
			if (option->ops & BIT(op))
				assert_true(tinycv_option_find(op, name) ==
					    option);
		for (u32 n = 0; tinycv_option_choice(option, n).name; n++)
			assert_means(option, tinycv_option_choice(option, n));
	}

	for (u32 op = 0; tinycv_op_name(op); op++)
		ops |= BIT_ULL(op);
	assert_int_equal(ops, tcv_ops_mask() | BIT_ULL(TINYCV_OP_REMAP) |
				      BIT_ULL(TINYCV_OP_UNDISTORT));
	assert_non_null(tinycv_describe_type(TCV_LAST_TYPE).name);
}

static void raw_frames_are_laid_out_as_in_v4l2(void **state)
{
	struct tinycv_image image = { .planes[0].stride = 64,
				      .width = 21,
				      .height = 13,
				      .format = TINYCV_FORMAT_I420 };
	uint64_t size;

	assert_works(tinycv_raw_frame(&image, 16, &size));
	assert_int_equal(size, 64 * 24);
	assert_int_equal(image.planes[1].offset, 64 * 16);
	assert_int_equal(image.planes[2].offset, 64 * 20);
	assert_int_equal(image.planes[2].stride, 32);
	assert_fails(tinycv_raw_frame(&image, 12, &size), -EINVAL,
		     "rows is 12; the least is 13");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_recipe_is_its_call),
		cmocka_unit_test(a_batch_outlives_its_recipe),
		cmocka_unit_test(another_destination_is_refused),
		cmocka_unit_test(a_refusal_is_data_in_any_spelling),
		cmocka_unit_test(a_users_text_stays_text),
		cmocka_unit_test(a_refused_value_changes_nothing),
		cmocka_unit_test(reals_are_saved_to_the_bit),
		cmocka_unit_test(strict_crops_write_all_or_nothing),
		cmocka_unit_test(the_tables_are_unambiguous),
		cmocka_unit_test(raw_frames_are_laid_out_as_in_v4l2),
	};

	return run_library_tests(tests);
}

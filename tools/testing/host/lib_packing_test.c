// SPDX-License-Identifier: MIT
/* Patches, padded channels, bars of zeros, and tensors of s16 and bf16. */
#include <math.h>
#include <stdio.h>
#include <tinycv_recipe.h>

#include "host_rig.h"

#define WIDTH 150
#define HEIGHT 90
#define ROOM (2 * 168 * 112 * 16 * 4)
#define UNWRITTEN 0xa5

static u8 pixels[WIDTH * HEIGHT * 3], got[ROOM], want[ROOM], plain[ROOM];
static const struct tinycv_image frame = {
	.planes[0].data = pixels,
	.width = WIDTH,
	.height = HEIGHT,
	.format = TINYCV_FORMAT_NV12,
};

/* A layout, in the terms of a recipe. The canvas is 168 by 112 unless tiled. */
struct layout {
	const char *options;
	u32 width;
	u32 height;
	u32 merge;
	u32 repeat;
	bool planar;
	u32 channels;
	u32 count;
};

static void expect_refused(int err, const char *words)
{
	assert_true(err < 0);
	if (!strstr(tinycv_last_error(), words))
		fail_msg("'%s' lacks '%s'", tinycv_last_error(), words);
}

static struct tinycv_image run(struct tinycv *on, const char *common,
			       const char *options, u8 *memory)
{
	struct tinycv_recipe *recipe;
	struct tinycv_image dst;
	char text[512];

	snprintf(text, sizeof(text), "size = 168x112\n%s\n%s", common, options);
	assert_works(tinycv_recipe_parse(text, strlen(text), TINYCV_ANY_OP,
					 &recipe));
	assert_works(tinycv_recipe_output(recipe, &frame, &dst));
	memset(memory, UNWRITTEN, ROOM);
	dst.planes[0].data = memory;
	assert_works(tinycv_recipe_run(on, recipe, &frame, &dst, NULL));
	tinycv_recipe_destroy(recipe);
	return dst;
}

/* Appends the patch whose corner is pixel @corner of the plain tensor @from. */
static u8 *append_patch(u8 *to, const struct layout *l,
			const struct tinycv_image *from, size_t corner)
{
	size_t size = tcv_type_size(from->type), area = l->width * l->height;
	size_t length = area * l->repeat * 3;

	for (size_t i = 0; i < length; i++, to += size) {
		size_t c = l->planar ? i / (area * l->repeat) : i % 3;
		size_t at = (l->planar ? i : i / 3) % area;

		at = corner + at / l->width * from->width + at % l->width;
		memcpy(to, plain + (3 * at + c) * size, size);
	}
	length = l->channels ? (l->channels - length) * size : 0;
	memset(to, 0, length);
	return to + length;
}

static void rearrange(const struct layout *l, const struct tinycv_image *from)
{
	size_t across = from->width / l->width / l->merge;
	size_t patches = from->width / l->width * (from->height / l->height);
	size_t block = (size_t)l->merge * l->merge, bytes = 0;
	u8 *to = memset(want, UNWRITTEN, ROOM);

	for (size_t image = 0; image < max(from->batch, 1U); image++) {
		for (size_t i = 0; i < patches; i++) {
			size_t x = i / block % across * l->merge + i % l->merge;
			size_t y = i / block / across * l->merge +
				   i % block / l->merge;
			size_t row = image * from->height + y * l->height;

			bytes = append_patch(to, l, from,
					     row * from->width + x * l->width) -
				to;
			to += bytes;
		}
		bytes *= l->count ? l->count - patches : 0;
		memset(to, 0, bytes);
		to += bytes;
	}
}

static void a_recipe_gives_the_plain_tensor_rearranged(void **state)
{
	static const struct layout layouts[] = {
		{ "patch = 14\nmerge = 2\nrepeat = 2\nplanar", 14, 14, 2, 2,
		  .planar = true },
		{ "patch = 8", 8, 8, 1, .repeat = 1 },
		{ "patch = 4x2\nrepeat = 3", 4, 2, 1, .repeat = 3 },
		{ "patch = 14\npatch-count = 100", 14, 14, 1, 1, .count = 100 },
		{ "patch = 7\nmerge = 4\nplanar\npatch-count = 400", 7, 7, 4, 1,
		  true, .count = 400 },
		{ "pad-channels = 4", 1, 1, 1, 1, .channels = 4 },
		{ "pad-channels = 8", 1, 1, 1, 1, .channels = 8 },
		{ "pad-channels = 16", 1, 1, 1, 1, .channels = 16 },
	};
	static const char *const jobs[] = {
		"",
		"filter = bicubic\nrescale = 1/255\nmean = 0.5\nstd = 0.5",
		"type = bf16\nrotate = 90\nzero-fill",
		"type = s16\nfit = cover\nfilter = area\nflip = h",
		"type = s8\nzero-point = -128\nzero-fill\nscale-first",
		"tile = 56x56\noverview = first\nbgr\ntype = f16",
	};
	struct tinycv *threaded = open_with_threads(TINYCV_ENGINE_USER, 3);

	fill_with_noise(pixels, sizeof(pixels), 1);
	for (size_t j = 0; j < ARRAY_SIZE(jobs); j++) {
		struct tinycv_image from = run(ctx, jobs[j], "", plain);

		for (size_t i = 0; i < ARRAY_SIZE(layouts); i++) {
			rearrange(&layouts[i], &from);
			run((i + j) % 2 ? threaded : ctx, jobs[j],
			    layouts[i].options, got);
			if (memcmp(got, want, ROOM))
				fail_msg("%s\n%s", jobs[j], layouts[i].options);
		}
	}
	tinycv_close(threaded);
}

static const struct tinycv_packing patches = { .format = TINYCV_FORMAT_RGB,
					       .patch_width = 4,
					       .patch_height = 4,
					       .merge = 2 };

/* It holds a canvas of 64 by 64. */
static struct tinycv_image packed(void)
{
	return (struct tinycv_image){
		.planes[0].data = got, .width = 32, .height = 8, .channels = 48
	};
}

static void placing_goes_by_the_canvas(void **state)
{
	const struct tinycv_rect content = { 0, 13, 64, 38 };
	const struct tinycv_rect crops[] = { { 0, 0, 20, 40 }, { 9, 9, 8, 2 } };
	struct tinycv_image dst = packed();
	struct tinycv_placement placed[2];
	struct tinycv_geometry geometry;

	TINYCV_OPTS(tinycv_letterbox_opts, opts, .packing = &patches);

	assert_works(tinycv_letterbox_geometry(&frame, &dst, &opts, &geometry));
	assert_memory_equal(&geometry.placement.content, &content,
			    sizeof(content));

	dst.batch = 2;
	assert_works(tinycv_letterbox_crops(ctx, &frame, &dst, &opts, crops, 2,
					    placed));
	assert_int_equal(placed[0].content.width, 32);
	assert_int_equal(placed[1].content.height, 16);
	dst = packed();
	dst.planes[0].data = want;
	opts.crop = crops[1];
	assert_works(tinycv_letterbox(ctx, &frame, &dst, &opts, NULL));
	assert_memory_equal(got + 64 * 64 * 3, want, 64 * 64 * 3);

	opts.crop = (struct tinycv_rect){};
	expect_refused(tinycv_letterbox_shrink(&frame, &dst, &opts, 4),
		       "would cut blocks of 8x8");
	assert_works(tinycv_letterbox_shrink(&frame, &dst, &opts, 8));
	assert_int_equal(dst.width, 32);
	assert_int_equal(dst.height, 5);
	assert_int_equal(opts.content.y, 1);
}

static void what_cannot_be_packed_is_named(void **state)
{
	struct tinycv_packing packing = patches;
	struct tinycv_image dst = packed();

	TINYCV_OPTS(tinycv_letterbox_opts, opts, .packing = &packing);

	dst.channels = 47;
	expect_refused(tinycv_letterbox(ctx, &frame, &dst, &opts, NULL),
		       "dst.channels is 47; the least is 48");
	dst = packed();
	dst.height = 2049;
	expect_refused(tinycv_letterbox(ctx, &frame, &dst, &opts, NULL),
		       "the canvas's height is 16392; the most is 16384");
	dst = packed();
	packing.format = TINYCV_FORMAT_NV12;
	expect_refused(tinycv_letterbox(ctx, &frame, &dst, &opts, NULL),
		       "opts.packing.format is nv12");
	packing.reserved[2] = 1;
	expect_refused(tinycv_letterbox(ctx, &frame, &dst, &opts, NULL),
		       "opts.packing.reserved");
}

/* Letterboxes two gray pixels into the first two of three elements. */
static int map_pair(const void *values, u32 from, u32 type,
		    struct tinycv_letterbox_opts opts)
{
	const struct tinycv_image src = { .planes[0].data = (void *)values,
					  .width = 2,
					  .height = 1,
					  .channels = 1,
					  .type = from };
	const struct tinycv_image dst = { .planes[0].data = got,
					  .width = 3,
					  .height = 1,
					  .format = TINYCV_FORMAT_GRAY,
					  .type = type };

	opts.sz = sizeof(opts);
	opts.content = (struct tinycv_rect){ 0, 0, 2, 1 };
	return tinycv_letterbox(ctx, &src, &dst, &opts, NULL);
}

#define MAP(values, type, ...)                                              \
	map_pair(values,                                                    \
		 sizeof(*(values)) == 1 ? TINYCV_TYPE_U8 : TINYCV_TYPE_U16, \
		 TINYCV_TYPE_##type,                                        \
		 (struct tinycv_letterbox_opts){ __VA_ARGS__ })
#define NUMBER(value) (&(const double){ value })

static void expect_halves(int err, int first, int second, int bar)
{
	const u16 elements[] = { first, second, bar };

	assert_works(err);
	assert_memory_equal(got, elements, sizeof(elements));
}

static const u8 bytes[] = { 0, 255 };
static const u16 words[] = { 257, 65535 };

static void the_bars_are_zero_after_the_mapping(void **state)
{
	const u32 zeros = TINYCV_LETTERBOX_ZERO_FILL;

	expect_halves(MAP(bytes, F16, .mean = NUMBER(1), .flags = zeros),
		      0xbc00, 0x5bf0, 0);
	expect_halves(MAP(bytes, S16, .mean = NUMBER(5), .zero_point = -300,
			  .flags = zeros),
		      -305, -50, -300);
	assert_works(MAP(words, U8, .scale = NUMBER(257), .zero_point = 9,
			 .flags = zeros));
	assert_memory_equal(got, "\x0a\xff\x09", 3);

	expect_refused(MAP(bytes, U8, .fill = pixels, .flags = zeros),
		       "opts.fill excludes");
	expect_refused(MAP(bytes, U8,
			   .flags = zeros | TINYCV_LETTERBOX_PAD_CROP),
		       "zero-fill with a padded crop");
}

static void bf16_is_rounded_once(void **state)
{
	const double tie = 1 + ldexp(1, -8);

	expect_halves(MAP(bytes, BF16), 0, 0x437f, 0x42e4);
	expect_halves(MAP(bytes, BF16, .mean = NUMBER(-tie)), 0x3f80, 0x4380,
		      0x42e6);
	/* As an f32, this would be the tie. */
	expect_halves(MAP(bytes, BF16, .mean = NUMBER(-tie - ldexp(1, -40))),
		      0x3f81, 0x4380, 0x42e6);
	expect_halves(MAP(words, BF16), 0x4380, 0x4780, 0x46e5);
	expect_refused(MAP(bytes, BF16, .scale = NUMBER(2)), "u8, s8 or s16");
}

static void s16_is_quantised_and_checked_for_sense(void **state)
{
	expect_halves(MAP(bytes, S16), 0, 255, 114);
	expect_halves(MAP(words, S16), 257 - 32768, 32767, 29298 - 32768);
	expect_halves(MAP(words, S16, .zero_point = -32768), 257 - 32768, 32767,
		      29298 - 32768);
	expect_halves(MAP(bytes, S16, .rescale = 1.0 / 255, .mean = NUMBER(0.5),
			  .stddev = NUMBER(0.5), .scale = NUMBER(1.0 / 32768)),
		      -32768, 32767, -3470);

	expect_refused(MAP(bytes, S16, .rescale = 1.0 / 255), "almost flat");
	expect_refused(MAP(bytes, S16, .scale = NUMBER(1.0 / 256)),
		       "clips much");
	expect_refused(MAP(bytes, S16, .zero_point = 32768),
		       "the most is 32767");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_recipe_gives_the_plain_tensor_rearranged),
		cmocka_unit_test(placing_goes_by_the_canvas),
		cmocka_unit_test(what_cannot_be_packed_is_named),
		cmocka_unit_test(the_bars_are_zero_after_the_mapping),
		cmocka_unit_test(bf16_is_rounded_once),
		cmocka_unit_test(s16_is_quantised_and_checked_for_sense),
	};

	return run_library_tests(tests);
}

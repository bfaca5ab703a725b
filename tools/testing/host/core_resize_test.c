// SPDX-License-Identifier: MIT
/* Resize and letterbox: known results, and the edges of each fast path. */
#include <math.h>

#include "resize/filters/axis.h"
#include "trial.h"

#define LINEAR DRM_TINYCV_FILTER_LINEAR
#define NEAREST DRM_TINYCV_FILTER_NEAREST
#define WIDE 2069UL

static struct trial trial;
static struct drm_tinycv_op *const op = &trial.sample.op;

static void set_resize(u32 channels, u32 src_width, u32 src_height, u32 width,
		       u32 height)
{
	*op = (struct drm_tinycv_op){
		.kind = DRM_TINYCV_OP_RESIZE,
		.src = { .width = src_width,
			 .height = src_height,
			 .channels = channels },
		.dst = { .width = width,
			 .height = height,
			 .channels = channels },
	};
	trial.sample.table_size = 0;
}

static void set_letterbox(u32 format, u32 src_width, u32 src_height, u32 width,
			  u32 height)
{
	set_resize(0, src_width, src_height, width, height);
	op->kind = DRM_TINYCV_OP_LETTERBOX;
	op->src.format = format;
	op->dst.format = DRM_TINYCV_FORMAT_RGB;
}

/* Both images are packed, and @src and @want are the whole of them. */
static void expect(const void *src, const void *want)
{
	tcv_sample_pack(&trial.sample);
	trial_begin(&trial);
	memcpy(trial.src, src, trial.sample.src_size);
	memcpy(trial.want, want, trial.sample.dst_size);
	trial_run(&trial, &tcv_scalar_kernels, TCV_PIECE, 0, 1);
	trial_compare(&trial);
	trial_run(&trial, tcv_best_kernels(), 1, 0, 1);
	trial_compare(&trial);
	trial_end(&trial);
}

#define BYTES(...) ((const u8[]){ __VA_ARGS__ })

static void linear_gives_known_rows(void **state)
{
	set_resize(1, 1, 4, 1, 2);
	expect(BYTES(0, 40, 80, 120), BYTES(20, 100));

	set_resize(1, 2, 1, 5, 1);
	op->resize.coords = DRM_TINYCV_COORDS_ALIGN_CORNERS;
	expect(BYTES(0, 200), BYTES(0, 50, 100, 150, 200));
	set_resize(1, 2, 1, 4, 1);
	op->resize.coords = DRM_TINYCV_COORDS_ASYMMETRIC;
	expect(BYTES(0, 200), BYTES(0, 100, 200, 200));
}

static void linear_rounds_half_up_in_every_type(void **state)
{
	set_resize(2, 2, 1, 1, 1);
	expect(BYTES(0, 254, 255, 255), BYTES(128, 255));
	op->src.type = DRM_TINYCV_TYPE_S8;
	op->dst.type = op->src.type;
	expect((s8[]){ -128, -4, 127, -1 }, (s8[]){ 0, -2 });
	op->src.type = DRM_TINYCV_TYPE_U16;
	op->dst.type = op->src.type;
	expect((u16[]){ 0, 65534, 65535, 65535 }, (u16[]){ 32768, 65535 });
	op->src.type = DRM_TINYCV_TYPE_S16;
	op->dst.type = op->src.type;
	expect((s16[]){ -32768, -4, 32767, -1 }, (s16[]){ 0, -2 });
}

/* A long row takes several steps. Alpha is kept, dropped, or made opaque. */
static void an_equal_size_reorders_colours(void **state)
{
	static const struct {
		u32 format;
		const char *order;
	} all[] = {
		{ DRM_TINYCV_FORMAT_RGB, "RGB" },
		{ DRM_TINYCV_FORMAT_BGR, "BGR" },
		{ DRM_TINYCV_FORMAT_RGBA, "RGBA" },
		{ DRM_TINYCV_FORMAT_BGRA, "BGRA" },
		{ DRM_TINYCV_FORMAT_ARGB, "ARGB" },
		{ DRM_TINYCV_FORMAT_ABGR, "ABGR" },
	};
	static u8 src[3 * (WIDE + 1) * 4], want[2 * WIDE * 4];

	tcv_random_bytes(&trial.random, src, sizeof(src));
	for (size_t i = 0; i < ARRAY_SIZE(all) * ARRAY_SIZE(all); i++) {
		const char *from = all[i / ARRAY_SIZE(all)].order;
		const char *to = all[i % ARRAY_SIZE(all)].order;
		u8 *out = want;

		set_resize(0, WIDE + 1, 3, WIDE, 2);
		op->src.format = all[i / ARRAY_SIZE(all)].format;
		op->dst.format = all[i % ARRAY_SIZE(all)].format;
		op->resize.crop = (struct drm_tinycv_rect){ 1, 1, WIDE, 2 };
		for (size_t n = 0; n < 2 * WIDE; n++) {
			const u8 *in =
				src + (WIDE + 2 + n + n / WIDE) * strlen(from);

			for (const char *c = to; *c; c++)
				*out++ = strchr(from, *c) ?
						 in[strchr(from, *c) - from] :
						 255;
		}
		expect(src, want);
	}
}

static void nearest_gives_known_rows(void **state)
{
	const u8 *row = BYTES(0, 1, 2, 3, 4, 5);

	set_resize(1, 6, 1, 4, 1);
	op->resize.filter = NEAREST;
	expect(row, BYTES(0, 2, 3, 5));
	op->resize.coords = DRM_TINYCV_COORDS_ASYMMETRIC;
	expect(row, BYTES(0, 1, 3, 4));
	op->dst.width = 3;
	op->resize.coords = DRM_TINYCV_COORDS_ALIGN_CORNERS;
	expect(row, BYTES(0, 3, 5));
	op->resize.crop = (struct drm_tinycv_rect){ 3, 0, 2, 1 };
	expect(row, BYTES(3, 4, 4));
}

static void an_odd_crop_keeps_its_chroma(void **state)
{
	set_letterbox(DRM_TINYCV_FORMAT_YUYV, 4, 1, 2, 1);
	op->letterbox.resize.crop = (struct drm_tinycv_rect){ 1, 0, 2, 1 };
	expect(BYTES(0, 128, 128, 128, 81, 90, 0, 240),
	       BYTES(130, 130, 130, 254, 0, 0));
}

static void bars_are_ordered_and_mapped(void **state)
{
	set_letterbox(DRM_TINYCV_FORMAT_RGBA, 1, 1, 2, 2);
	op->dst.format = DRM_TINYCV_FORMAT_BGR_PLANAR;
	op->letterbox.content = (struct drm_tinycv_rect){ 1, 0, 1, 1 };
	memcpy(op->letterbox.fill, BYTES(7, 8, 9), sizeof(op->letterbox.fill));
	expect(BYTES(1, 2, 3, 4), BYTES(9, 3, 9, 9, 8, 2, 8, 8, 7, 1, 7, 7));

	op->dst.format = DRM_TINYCV_FORMAT_BGR;
	memset(op->dst.planes, 0, sizeof(op->dst.planes));
	trial.sample.table_size = tcv_table_size(op);
	for (u32 i = 0; i < trial.sample.table_size; i++)
		trial.sample.table[i] = i + i / DRM_TINYCV_TABLE_ENTRIES * 10;
	expect(BYTES(1, 2, 3, 4),
	       BYTES(9, 18, 27, 3, 12, 21, 9, 18, 27, 9, 18, 27));
}

static void check_positions(u32 src, u32 dst)
{
	const double scale = 1 / ((double)dst / src);
	struct tcv_axis axis;

	tcv_axis_init(&axis, src, dst, DRM_TINYCV_COORDS_HALF_PIXEL, 8);
	tcv_axis_seek(&axis, 0);
	for (u32 x = 0; x < dst; x++) {
		double want = rint(256 * (scale * (x + 0.5)) - 128);

		if (tcv_axis_next(&axis) !=
		    fmin(fmax(want, 0), 256 * (src - 1)))
			fail_msg("%u to %u differs at %u", src, dst, x);
	}
}

static void ties_fall_as_in_doubles(void **state)
{
	struct tcv_random random = { .seed = 1 };

	for (u32 src = 1; src < 512; src++) {
		check_positions(src, 256);
		check_positions(src, 768);
	}
	for (u32 i = 0; i < trial_count(100); i++) {
		u32 twos = tcv_random_in(&random, 0, 5);
		u32 src = tcv_random_in(&random, 0, 8191 >> twos) * 2 + 1;
		u32 dst = tcv_random_in(&random, 0, 31 >> twos) * 2 + 1;

		check_positions(src << twos, dst << (twos + 8));
	}
}

static void compare_with_scalar(void)
{
	const struct tcv_kernels *simd = trial_simd_kernels();

	tcv_sample_lay_out(&trial.sample, &trial.random);
	trial_begin(&trial);
	reference_run(&trial.sample, trial.src, trial.want);
	trial_run(&trial, simd, TCV_PIECE, 0, 1);
	trial_compare(&trial);
	trial_end(&trial);
}

/* Source pixels for eight outputs: around each change in the size of a group. */
static const u8 eighths[] = { 1,  4,  7,  8,  9,  12, 16, 17,
			      20, 24, 25, 32, 37, 64, 67, 255 };

static void set_ratio(u32 width, u32 ratio)
{
	op->src.width = DIV_ROUND_UP(width * ratio, 8);
	op->dst.width = width;
	op->src.height = ratio == 16 ? 4 : tcv_random_in(&trial.random, 1, 5);
	op->dst.height = ratio == 16 ? 2 : tcv_random_in(&trial.random, 1, 4);
}

static void every_length_of_a_row_is_exact(void **state)
{
	static const u8 channels[] = { 1, 2, 3, 4, 5, 7, 8, 9, 16, 17, 32, 33 };
	static const u8 types[] = { DRM_TINYCV_TYPE_U8, DRM_TINYCV_TYPE_U8,
				    DRM_TINYCV_TYPE_S8, DRM_TINYCV_TYPE_U16,
				    DRM_TINYCV_TYPE_S16 };

	for (size_t c = 0; c < ARRAY_SIZE(channels); c++) {
		for (u32 width = 1; width <= 36 + 32U / channels[c]; width++) {
			for (size_t r = 0; r < ARRAY_SIZE(eighths); r++) {
				set_resize(channels[c], 0, 0, 0, 0);
				set_ratio(width, eighths[r]);
				op->resize.filter = (uintptr_t)*state;
				op->src.type =
					tcv_random_of(&trial.random, types);
				op->dst.type = op->src.type;
				compare_with_scalar();
			}
		}
	}
}

/* Flat images are always picked. Tall ones are shuffled, unless sparse or narrow. */
static void nearest_is_exact_in_tall_images(void **state)
{
	static const u8 widths[] = { 23, 24, 25, 26, 61 };
	static const u8 src_heights[] = { 9, 37, 100 };

	for (u32 channels = 1; channels <= 4; channels++) {
		for (size_t w = 0; w < ARRAY_SIZE(widths); w++) {
			for (size_t r = 0; r < ARRAY_SIZE(eighths); r++) {
				set_resize(channels, 0, 0, 0, 0);
				set_ratio(widths[w], eighths[r]);
				op->src.height = tcv_random_of(&trial.random,
							       src_heights);
				op->dst.height = 37;
				op->resize.filter = NEAREST;
				compare_with_scalar();
			}
		}
	}
}

static void choose_tensor(void)
{
	static const u8 types[] = { DRM_TINYCV_TYPE_U8, DRM_TINYCV_TYPE_S8,
				    DRM_TINYCV_TYPE_F16, DRM_TINYCV_TYPE_F32 };
	static const u8 formats[] = { DRM_TINYCV_FORMAT_RGB,
				      DRM_TINYCV_FORMAT_BGR,
				      DRM_TINYCV_FORMAT_RGB_PLANAR,
				      DRM_TINYCV_FORMAT_BGR_PLANAR };

	op->dst.format = tcv_random_of(&trial.random, formats);
	op->letterbox.content.width = op->dst.width;
	op->letterbox.content.height = op->dst.height;
	op->letterbox.content.x = tcv_random_in(&trial.random, 0, 70);
	op->dst.width += 70;
	op->dst.height++;
	tcv_random_bytes(&trial.random, op->letterbox.fill, 3);
	if (tcv_random_chance(&trial.random, 2))
		return;

	op->dst.type = tcv_random_of(&trial.random, types);
	trial.sample.table_size = tcv_table_size(op);
	tcv_random_bytes(&trial.random, trial.sample.table,
			 trial.sample.table_size);
}

static void compare_letterboxes(u32 filter, u32 width, u32 ratio)
{
	for (u32 format = DRM_TINYCV_FORMAT_GRAY; format < tcv_format_count;
	     format++) {
		if (tcv_format(format)->type != DRM_TINYCV_TYPE_U8)
			continue;
		set_letterbox(format, 0, 0, 0, 0);
		set_ratio(width, ratio);
		op->letterbox.resize.filter = filter;
		choose_tensor();
		compare_with_scalar();
	}
}

static void every_format_is_exact_round_a_vector(void **state)
{
	static const u8 widths[] = { 1,	 8,  15, 16, 17, 31,
				     32, 33, 63, 64, 65, 97 };

	for (size_t w = 0; w < ARRAY_SIZE(widths); w++)
		for (size_t r = 0; r < ARRAY_SIZE(eighths); r++)
			compare_letterboxes((uintptr_t)*state, widths[w],
					    eighths[r]);
}

static void wide_images_are_exact_across_strips(void **state)
{
	for (size_t r = 0; eighths[r] < 20; r++)
		compare_letterboxes((uintptr_t)*state, 4099, eighths[r]);

	set_resize(TCV_MAX_CHANNELS, 5, 3, 7, 4);
	op->resize.filter = (uintptr_t)*state;
	compare_with_scalar();
}

static void assert_scratch(size_t plan, size_t cursor)
{
	struct drm_tinycv_refusal why;
	struct tcv_cost cost = {};

	tcv_sample_pack(&trial.sample);
	tcv_sample_bind(&trial.sample, NULL, NULL, &trial.task);
	for (u32 i = 0; i < DRM_TINYCV_MAX_PLANES; i++) {
		trial.task.src[i].size = U64_MAX;
		trial.task.dst[i].size = U64_MAX;
	}
	assert_int_equal(tcv_check(&trial.task, &cost, &why), 0);
	assert_in_range(cost.scratch - cost.cursor, 1, plan);
	assert_in_range(cost.cursor, 1, cursor);
}

static void scratch_follows_the_row(void **state)
{
	const size_t most = TCV_MAX_SIZE;

	set_resize(3, 16, 16, 15, 15);
	assert_scratch(2048, 2560);
	set_resize(4, most, most, most - 1, most - 1);
	assert_scratch(most * 48, 256 << 10);
	set_resize(TCV_MAX_CHANNELS, most, 2, most - 1, 3);
	assert_scratch(most * 256, 4096);
	set_letterbox(DRM_TINYCV_FORMAT_NV12, most, most, most - 1, most - 1);
	assert_scratch(most * 160, 512 << 10);
}

#define TEST_WITH(function, filter) \
	TEST_OF(#function ": " #filter, function, filter)

int main(void)
{
	static const struct CMUnitTest tests[] = {
		cmocka_unit_test(linear_gives_known_rows),
		cmocka_unit_test(linear_rounds_half_up_in_every_type),
		cmocka_unit_test(an_equal_size_reorders_colours),
		cmocka_unit_test(nearest_gives_known_rows),
		cmocka_unit_test(an_odd_crop_keeps_its_chroma),
		cmocka_unit_test(bars_are_ordered_and_mapped),
		cmocka_unit_test(ties_fall_as_in_doubles),
		TEST_WITH(every_length_of_a_row_is_exact, LINEAR),
		TEST_WITH(every_length_of_a_row_is_exact, NEAREST),
		cmocka_unit_test(nearest_is_exact_in_tall_images),
		TEST_WITH(every_format_is_exact_round_a_vector, LINEAR),
		TEST_WITH(every_format_is_exact_round_a_vector, NEAREST),
		TEST_WITH(wide_images_are_exact_across_strips, LINEAR),
		TEST_WITH(wide_images_are_exact_across_strips, NEAREST),
		cmocka_unit_test(scratch_follows_the_row),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

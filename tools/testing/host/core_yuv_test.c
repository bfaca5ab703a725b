// SPDX-License-Identifier: MIT
/*
 * YUV destinations. Through RGB they are the standard's real-valued formulas of what
 * the same job writes as RGB. Between YUV of one matrix and range, each plane is what
 * that job makes of it as a gray image.
 */
#include <math.h>
#include <stdlib.h>

#include "trial.h"

#define FORMAT(name) DRM_TINYCV_FORMAT_##name

static struct trial trial;
static struct drm_tinycv_op *const op = &trial.sample.op;

/*
 * The formats, stated apart from the table of lib/core.
 * @planes: The samples of a block of chroma in each plane, in memory order.
 * @across: The pixels across that share their chroma.
 * @down: The pixels down that do.
 * @unit: In a format of ten bits, what their lowest is worth in a word. Else 0.
 */
static const struct layout {
	const char *planes[DRM_TINYCV_MAX_PLANES];
	u32 across;
	u32 down;
	u32 unit;
} layouts[] = {
	[FORMAT(NV12)] = { { "Y", "UV" }, 2, 2, 0 },
	[FORMAT(NV21)] = { { "Y", "VU" }, 2, 2, 0 },
	[FORMAT(NV16)] = { { "Y", "UV" }, 2, 1, 0 },
	[FORMAT(NV61)] = { { "Y", "VU" }, 2, 1, 0 },
	[FORMAT(NV24)] = { { "Y", "UV" }, 1, 1, 0 },
	[FORMAT(NV42)] = { { "Y", "VU" }, 1, 1, 0 },
	[FORMAT(I420)] = { { "Y", "U", "V" }, 2, 2, 0 },
	[FORMAT(YV12)] = { { "Y", "V", "U" }, 2, 2, 0 },
	[FORMAT(I422)] = { { "Y", "U", "V" }, 2, 1, 0 },
	[FORMAT(I440)] = { { "Y", "U", "V" }, 1, 2, 0 },
	[FORMAT(I444)] = { { "Y", "U", "V" }, 1, 1, 0 },
	[FORMAT(YUYV)] = { { "YUYV" }, 2, 1, 0 },
	[FORMAT(YVYU)] = { { "YVYU" }, 2, 1, 0 },
	[FORMAT(UYVY)] = { { "UYVY" }, 2, 1, 0 },
	[FORMAT(VYUY)] = { { "VYUY" }, 2, 1, 0 },
	[FORMAT(AYUV)] = { { "AYUV" }, 1, 1, 0 },
	[FORMAT(VUYA)] = { { "VUYA" }, 1, 1, 0 },
	[FORMAT(P010)] = { { "Y", "UV" }, 2, 2, 64 },
	[FORMAT(Y210)] = { { "YUYV" }, 2, 1, 64 },
	[FORMAT(I010)] = { { "Y", "U", "V" }, 2, 2, 1 },
	[FORMAT(I210)] = { { "Y", "U", "V" }, 2, 1, 1 },
	[FORMAT(I410)] = { { "Y", "U", "V" }, 1, 1, 1 },
};

/* One component of one image, as a layout has it. */
struct plane {
	u8 *first;
	size_t stride;
	size_t pitch;
	u32 size;
	u32 across;
	u32 down;
	u32 width;
	u32 height;
};

static const struct layout *layout_of(const struct drm_tinycv_image *image)
{
	assert_in_range(image->format, 0, ARRAY_SIZE(layouts) - 1);
	assert_non_null(layouts[image->format].planes[0]);
	return &layouts[image->format];
}

/* Its pitch is 0 if the format has no such component. */
static struct plane plane_of(const struct drm_tinycv_image *image, u8 *buffer,
			     u32 index, char name)
{
	const struct layout *layout = layout_of(image);
	struct plane plane = { .first = buffer,
			       .size = layout->unit ? 2 : 1,
			       .across = name == 'Y' ? 1 : layout->across,
			       .down = name == 'Y' ? 1 : layout->down };

	plane.width = DIV_ROUND_UP(image->width, plane.across);
	plane.height = DIV_ROUND_UP(image->height, plane.down);
	for (u32 p = 0; p < DRM_TINYCV_MAX_PLANES && layout->planes[p]; p++) {
		const char *all = layout->planes[p], *at = strchr(all, name);

		if (!at)
			continue;
		plane.first = buffer + image->planes[p].offset +
			      index * image->batch_stride +
			      (at - all) * plane.size;
		plane.stride = image->planes[p].stride;
		plane.pitch = plane.size * strlen(all) /
			      (at == strrchr(all, name) ? 1 : 2);
	}
	return plane;
}

static u32 sample_at(const struct plane *plane, size_t x, size_t y)
{
	return tcv_load_sized(plane->first + y * plane->stride +
				      x * plane->pitch,
			      plane->size);
}

/* A source's sample of 10 bits, moved to the top of a word. */
static u16 word_at(const struct plane *plane, u32 x, u32 y)
{
	return sample_at(plane, x, y) * (64 / layout_of(&op->src)->unit);
}

/* A source's sample with 8 bits. */
static u8 byte_at(const struct plane *plane, u32 x, u32 y)
{
	return plane->size == 2 ? word_at(plane, x, y) >> 8 :
				  sample_at(plane, x, y);
}

/* Component @c of a colour whose values run to 255, by BT.601 or BT.709. */
static double formula(const double *rgb, u32 c, bool deep)
{
	const double kr = op->dst.matrix ? 0.2126 : 0.299;
	const double kb = op->dst.matrix ? 0.0722 : 0.114;
	const double y = kr * rgb[0] + (1 - kr - kb) * rgb[1] + kb * rgb[2];
	const double ypbpr[] = { y, (rgb[2] - y) / (2 - 2 * kb),
				 (rgb[0] - y) / (2 - 2 * kr) };
	const double value = ypbpr[c] / 255, most = deep ? 1023 : 255;

	if (op->dst.range == DRM_TINYCV_RANGE_FULL)
		return fmin(value * most + (c ? (most + 1) / 2 : 0), most);
	return (c ? 224 * value + 128 : 219 * value + 16) * (deep ? 4 : 1);
}

static void expect_near(const struct plane *plane, u32 x, u32 y, double want,
			double tolerance)
{
	u32 unit = layout_of(&op->dst)->unit ?: 1;
	u32 got = sample_at(plane, x, y);

	if (got % unit || fabs((double)got / unit - want) > tolerance)
		fail_msg("(%u, %u) of %ux%u is %g, not %.2f: " TCV_OP_FORMAT, x,
			 y, plane->width, plane->height, (double)got / unit,
			 want, TCV_OP_ARGS(op));
}

/* Runs @step, whose images are packed, with the scalar kernels. */
static u8 *run_packed(struct drm_tinycv_op step, u8 *src)
{
	static struct tcv_sample sample;
	u8 *dst;

	sample.op = step;
	tcv_sample_pack(&sample);
	dst = malloc(sample.dst_size);
	assert_non_null(dst);
	reference_run(&sample, src, dst);
	free(src);
	return dst;
}

static struct drm_tinycv_image rgb_like(const struct drm_tinycv_image *image)
{
	return (struct drm_tinycv_image){ .planes[0].stride = 3 * image->width,
					  .batch = 1,
					  .width = image->width,
					  .height = image->height,
					  .format = FORMAT(RGB) };
}

/* Runs one image of @sample, with RGB in place of its destination. */
static u8 *run_to_rgb(struct tcv_sample *sample, const u8 *src)
{
	u8 *rgb;

	sample->op.dst = rgb_like(&op->dst);
	sample->dst_size = (size_t)3 * op->dst.width * op->dst.height;
	rgb = malloc(sample->dst_size);
	assert_non_null(rgb);
	reference_run(sample, src, rgb);
	return rgb;
}

/* What the trial makes of image @index as RGB. */
static u8 *made_as_rgb(u32 index)
{
	static struct tcv_sample sample;

	sample = trial.sample;
	sample.op.src.batch = 1;
	for (u32 p = 0; p < tcv_planes(&op->src); p++)
		sample.op.src.planes[p].offset += index * op->src.batch_stride;
	return run_to_rgb(&sample, trial.src);
}

/* The mean of the block of interleaved @pixels that sample (@x, @y) stands for. */
static void mean_of(const u8 *pixels, const struct plane *plane, u32 x, u32 y,
		    double *mean)
{
	u32 right = min((x + 1) * plane->across, op->dst.width);
	u32 bottom = min((y + 1) * plane->down, op->dst.height);
	u32 count = (right - x * plane->across) * (bottom - y * plane->down);

	for (u32 c = 0; c < 3; c++) {
		mean[c] = 0;
		for (size_t j = (size_t)y * plane->down; j < bottom; j++)
			for (u32 i = x * plane->across; i < right; i++)
				mean[c] +=
					pixels[3 * (j * op->dst.width + i) + c];
		mean[c] /= count;
	}
}

/* Frees @pixels, which are RGB unless @is_yuv. */
static void expect_pixels(u32 index, u8 *pixels, bool is_yuv)
{
	const bool deep = layout_of(&op->dst)->unit;

	for (u32 c = 0; c < 3; c++) {
		struct plane plane =
			plane_of(&op->dst, trial.dst, index, "YUV"[c]);

		for (u32 i = 0; i < plane.width * plane.height; i++) {
			u32 x = i % plane.width, y = i / plane.width;
			double mean[3];

			mean_of(pixels, &plane, x, y, mean);
			if (is_yuv)
				expect_near(&plane, x, y,
					    mean[c] * (deep ? 4 : 1), 0.5);
			else
				expect_near(&plane, x, y,
					    formula(mean, c, deep), 0.6);
		}
	}
	free(pixels);
}

/* Component @c of a fill. */
static u16 fill_of(const u8 *fill, u32 c, bool deep)
{
	const double rgb[] = { fill[0], fill[1], fill[2] };

	return (u16)lround(formula(rgb, c, deep));
}

/* Where a formula is close to a tie, either neighbour would be right. */
static void avoid_ties(u8 *fill)
{
	for (u32 i = 0; i < 6; i++) {
		const double rgb[] = { fill[0], fill[1], fill[2] };
		double value = formula(rgb, i / 2, i % 2);

		if (fabs(value - round(value)) > 0.4) {
			tcv_random_bytes(&trial.random, fill, 3);
			i = -1;
		}
	}
}

static void avoid_warp_ties(struct drm_tinycv_warp *warp)
{
	u8 fill[] = { warp->fill[0], warp->fill[1], warp->fill[2] };

	avoid_ties(fill);
	for (u32 c = 0; c < 3; c++)
		warp->fill[c] = fill[c];
	if (warp->mode == DRM_TINYCV_BORDER_CONSTANT)
		avoid_ties(warp->value);
}

/* The samples that cover @rect, which may start before the image. */
static struct drm_tinycv_rect cover(struct drm_tinycv_rect rect,
				    const struct plane *plane)
{
	double x = (s32)rect.x, y = (s32)rect.y;
	s32 left = (s32)floor(x / plane->across),
	    top = (s32)floor(y / plane->down);

	if (!rect.width)
		return rect;
	return (struct drm_tinycv_rect){
		left, top, (s32)ceil((x + rect.width) / plane->across) - left,
		(s32)ceil((y + rect.height) / plane->down) - top
	};
}

/* The trial's job on one plane. 16 bits go to f32, which holds them as they are. */
static struct drm_tinycv_op job_on(const struct plane *from,
				   const struct plane *to, u32 c, bool words)
{
	struct drm_tinycv_op step = {
		.kind = DRM_TINYCV_OP_LETTERBOX,
		.src = { .width = from->width,
			 .height = from->height,
			 .format = FORMAT(GRAY),
			 .type = words ? DRM_TINYCV_TYPE_U16 : 0 },
		.dst = { .width = to->width,
			 .height = to->height,
			 .format = FORMAT(GRAY),
			 .type = words ? DRM_TINYCV_TYPE_F32 : 0 },
		.params = {},
	};
	struct drm_tinycv_letterbox *box = &step.letterbox;
	u32 fill;

	memcpy(step.params, op->params, sizeof(step.params));
	box->resize.crop = cover(box->resize.crop, from);
	box->content = cover(box->content, to);
	fill = fill_of(box->fill, c, words) * (words ? 64 : 1);
	memset(box->fill, (u8)fill, sizeof(box->fill));
	memset(box->fill_high, (u8)(fill >> 8), sizeof(box->fill_high));
	return step;
}

static void expect_plane(u32 index, u32 c)
{
	const struct plane from =
		plane_of(&op->src, trial.src, index, "YUV"[c]);
	const struct plane to = plane_of(&op->dst, trial.dst, index, "YUV"[c]);
	const bool words = from.size == 2 && to.size == 2;
	const size_t size = words ? 2 : 1;
	u8 *made = malloc(size * from.width * from.height);

	assert_non_null(made);
	for (u32 i = 0; i < from.width * from.height; i++) {
		u32 x = i % from.width, y = i / from.width;

		tcv_store_sized(made + i * size,
				words ? word_at(&from, x, y) :
					byte_at(&from, x, y),
				size);
	}
	made = run_packed(job_on(&from, &to, c, words), made);
	for (u32 i = 0; i < to.width * to.height; i++) {
		double want = made[i] * (to.size == 2 ? 4 : 1);
		float word;

		if (words) {
			memcpy(&word, made + i * sizeof(word), sizeof(word));
			want = fmin(round(word / 64.0), 1023);
		}
		expect_near(&to, i % to.width, i / to.width, want, 0);
	}
	free(made);
}

/* A warp reads each pixel with the chroma of its block, as if that were RGB. */
static u8 *warped_as_rgb(u32 index)
{
	const size_t pixels = (size_t)op->src.width * op->src.height;
	const size_t start = trial.sample.src_size;
	const u8 fill[] = { op->warp.fill[0], op->warp.fill[1],
			    op->warp.fill[2] };
	static struct tcv_sample step;
	u8 *both = malloc(start + 3 * pixels), *yuv = both + start, *made;

	/* A remap's positions stay where they are, and the pixels follow them. */
	assert_non_null(both);
	memcpy(both, trial.src, start);
	step = trial.sample;
	step.op.src = rgb_like(&op->src);
	step.op.src.planes[0].offset = start;
	step.src_size += 3 * pixels;
	for (u32 c = 0; c < 3; c++) {
		struct plane from =
			plane_of(&op->src, trial.src, index, "YUV"[c]);

		for (size_t i = 0; i < pixels; i++)
			yuv[3 * i + c] =
				byte_at(&from, i % op->src.width / from.across,
					i / op->src.width / from.down);
		if (op->warp.mode == DRM_TINYCV_BORDER_CONSTANT)
			step.op.warp.value[c] =
				fill_of(op->warp.value, c, false);
		step.op.warp.fill[c] = fill_of(fill, c, false);
	}
	made = run_to_rgb(&step, both);
	free(both);
	return made;
}

/* Alpha is opaque, and packed 4:2:2 of an odd width repeats its last luma. */
static void expect_padding(u32 index)
{
	const struct plane alpha = plane_of(&op->dst, trial.dst, index, 'A');
	const struct plane luma = plane_of(&op->dst, trial.dst, index, 'Y');
	const struct layout *layout = layout_of(&op->dst);

	for (u32 y = 0; y < luma.height; y++) {
		for (u32 x = 0; alpha.pitch && x < alpha.width; x++)
			assert_int_equal(sample_at(&alpha, x, y), 255);
		if (!layout->planes[1] && luma.width % layout->across)
			assert_int_equal(sample_at(&luma, luma.width, y),
					 sample_at(&luma, luma.width - 1, y));
	}
}

static void run_and_compare(void)
{
	const bool keeps = tcv_is_yuv(&op->src) &&
			   op->src.matrix == op->dst.matrix &&
			   op->src.range == op->dst.range;
	const u32 parts = tcv_random_in(&trial.random, 1, 3);

	for (u32 part = 0; part < parts; part++)
		trial_run(&trial, tcv_best_kernels(), TCV_PIECE, part, parts);
	for (u32 index = 0; index < op->dst.batch; index++) {
		if (!keeps)
			expect_pixels(index, made_as_rgb(index), false);
		else if (op->kind == DRM_TINYCV_OP_WARP)
			expect_pixels(index, warped_as_rgb(index), true);
		else
			for (u32 c = 0; c < 3; c++)
				expect_plane(index, c);
		expect_padding(index);
	}
}

static void random_jobs_follow_the_rules(void **state)
{
	const u32 kind = (uintptr_t)*state;

	for (u32 seed = 0, tried = 0; tried < trial_count(500); seed++) {
		trial.random =
			(struct tcv_random){ .seed = (u64)seed << 8 | kind };
		tcv_sample_make(&trial.sample, &trial.random, kind,
				seed % 16 ? 3000 : 60000);
		if (!tcv_is_yuv(&op->dst))
			continue;
		if (kind == DRM_TINYCV_OP_LETTERBOX)
			avoid_ties(op->letterbox.fill);
		if (kind == DRM_TINYCV_OP_WARP && tcv_is_yuv(&op->src))
			avoid_warp_ties(&op->warp);
		trial_begin(&trial);
		run_and_compare();
		trial_end(&trial);
		tried++;
	}
}

static void set_conversion(u32 from, u32 to, u32 width, u32 height)
{
	*op = (struct drm_tinycv_op){
		.src = { .width = width, .height = height, .format = from },
		.dst = { .width = width, .height = height, .format = to },
		.params = {},
	};
	trial.sample.table_size = 0;
}

/* An equal size has paths of its own, and a long row takes several steps. */
static void every_pair_of_formats_converts(void **state)
{
	static const u16 widths[] = { 3, 34, 67, 96, 2050 };

	for (u32 i = 0; i < tcv_format_count * tcv_format_count; i++) {
		set_conversion(i / tcv_format_count, i % tcv_format_count,
			       tcv_random_of(&trial.random, widths),
			       tcv_random_in(&trial.random, 3, 4));
		if (!tcv_is_yuv(&op->dst) || !op->src.format ||
		    tcv_format_of(&op->src)->type)
			continue;
		tcv_sample_lay_out(&trial.sample, &trial.random);
		trial_begin(&trial);
		run_and_compare();
		trial_end(&trial);
	}
}

/* Which of those paths a job takes depends on its filter, and on what is odd. */
static void crops_of_an_equal_size_follow_the_rules(void **state)
{
	struct drm_tinycv_rect *crop = &op->resize.crop;
	struct tcv_random *random = &trial.random;

	for (u32 tried = 0; tried < trial_count(3000);) {
		u32 from = tcv_random_in(random, 0, tcv_format_count - 1);
		u32 to = tcv_random_in(random, 0, tcv_format_count - 1);

		set_conversion(from, to, tcv_random_in(random, 0, 3) ? 70 : 5,
			       tcv_random_in(random, 1, 8));
		if (!tcv_is_yuv(&op->src) || !tcv_is_yuv(&op->dst))
			continue;
		op->resize.filter =
			tcv_random_in(random, 0, DRM_TINYCV_FILTER_BICUBIC);
		if (op->resize.filter == DRM_TINYCV_FILTER_LINEAR &&
		    !tcv_random_in(random, 0, 3))
			op->resize.coords = DRM_TINYCV_COORDS_ASYMMETRIC;
		crop->x = tcv_random_in(random, 0, 2);
		crop->y = tcv_random_in(random, 0, 2);
		crop->width = op->dst.width;
		crop->height = op->dst.height;
		op->src.width += 2;
		op->src.height += 4;
		tcv_sample_lay_out(&trial.sample, random);
		trial_begin(&trial);
		run_and_compare();
		trial_end(&trial);
		tried++;
	}
}

/* Rounding errors and saturation are worst at the corners of the cube. */
static void the_strongest_colours_follow_the_formulas(void **state)
{
	for (u32 i = 0; i < 8; i++) {
		set_conversion(FORMAT(RGB), i & 1 ? FORMAT(I410) : FORMAT(I444),
			       64, 1);
		op->dst.matrix = i >> 1 & 1;
		op->dst.range = i >> 2;
		tcv_sample_pack(&trial.sample);
		trial_begin(&trial);
		for (u32 at = 0; at < trial.sample.src_size; at++)
			trial.src[at] = at / 3 >> at % 3 & 1 ? 255 : 0;
		run_and_compare();
		trial_end(&trial);
	}
}

static void expect_refusal(const char *field)
{
	struct drm_tinycv_refusal why;
	struct tcv_cost cost = {};

	tcv_sample_pack(&trial.sample);
	tcv_sample_bind(&trial.sample, NULL, &cost, &trial.task);
	assert_int_not_equal(tcv_check(&trial.task, &cost, &why), 0);
	assert_string_equal(why.field, field);
}

static void ten_bits_are_never_made_by_way_of_eight(void **state)
{
	set_conversion(FORMAT(P010), FORMAT(I010), 4, 4);
	op->dst.matrix = DRM_TINYCV_MATRIX_BT709;
	expect_refusal("dst.matrix");
	set_conversion(FORMAT(I010), FORMAT(P010), 4, 4);
	op->dst.range = DRM_TINYCV_RANGE_FULL;
	expect_refusal("dst.range");
	set_conversion(FORMAT(P010), FORMAT(P010), 4, 4);
	op->kind = DRM_TINYCV_OP_WARP;
	expect_refusal("dst.format");
	set_conversion(FORMAT(GRAY16), FORMAT(P010), 4, 4);
	op->kind = DRM_TINYCV_OP_LETTERBOX;
	op->src.type = DRM_TINYCV_TYPE_U16;
	expect_refusal("dst.format");
}

static void yuv_is_no_tensor(void **state)
{
	set_conversion(FORMAT(RGB), FORMAT(NV12), 4, 4);
	op->kind = DRM_TINYCV_OP_LETTERBOX;
	trial.sample.table_size = tcv_table_size(op);
	expect_refusal("letterbox.table");
	trial.sample.table_size = 0;
	op->letterbox.flags = DRM_TINYCV_LETTERBOX_ZERO_FILL;
	expect_refusal("letterbox.flags");

	set_conversion(FORMAT(RGB), FORMAT(NV12), 4, 4);
	op->kind = DRM_TINYCV_OP_WARP;
	op->warp.flags = DRM_TINYCV_WARP_ZERO_FILL;
	expect_refusal("warp.flags");

	set_conversion(FORMAT(RGB), FORMAT(NONE), 4, 4);
	op->kind = DRM_TINYCV_OP_LETTERBOX;
	op->dst.channels = 3;
	op->letterbox.packing =
		(struct drm_tinycv_packing){ FORMAT(I444), 1, 1, 1, 1 };
	expect_refusal("letterbox.packing.format");
}

#define TEST_KIND(name, kind) \
	TEST_OF(name " follow the rules", random_jobs_follow_the_rules, kind)

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST_KIND("resizes", DRM_TINYCV_OP_RESIZE),
		TEST_KIND("letterboxes", DRM_TINYCV_OP_LETTERBOX),
		TEST_KIND("warps", DRM_TINYCV_OP_WARP),
		cmocka_unit_test(every_pair_of_formats_converts),
		cmocka_unit_test(crops_of_an_equal_size_follow_the_rules),
		cmocka_unit_test(the_strongest_colours_follow_the_formulas),
		cmocka_unit_test(ten_bits_are_never_made_by_way_of_eight),
		cmocka_unit_test(yuv_is_no_tensor),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

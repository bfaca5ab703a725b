// SPDX-License-Identifier: MIT
/*
 * The resampler for bytes equals Pillow's two passes, written out plainly, on
 * every back end and however its source is fed. The pictures are large enough
 * for its rings and tiers to wrap.
 */
#include <stdlib.h>

#include "resize/filters/resample_axis.h"
#include "trial.h"

static struct trial trial;
static struct drm_tinycv_op *const op = &trial.sample.op;

static u32 pick(u32 low, u32 high)
{
	return tcv_random_in(&trial.random, low, high);
}

static struct tcv_resample_axis weigh(u32 src, u32 dst)
{
	struct tcv_resample_axis axis = {
		.filter = tcv_filter(op->letterbox.resize.filter)->weights,
		.src = src,
		.dst = dst,
		.readable = src,
		.count = dst,
	};
	u64 arena = 0;

	tcv_resample_describe_axis(&axis, &arena);
	arena = (uintptr_t)malloc(arena);
	tcv_resample_describe_axis(&axis, &arena);
	tcv_resample_weigh_axis(&axis, false);
	return axis;
}

/* Output @n of an axis whose source bytes lie @step apart from @in. */
static u8 sum(const struct tcv_resample_axis *axis, u32 n, const u8 *in,
	      size_t step)
{
	const struct tcv_resample_reach reach = axis->reach[n];
	s32 total = 1 << (TCV_RESAMPLE_BITS - 1);

	for (size_t i = 0; i < reach.count; i++)
		total += in[(reach.first + i) * step] *
			 tcv_resample_weights(axis, n)[i];
	return clamp(total >> TCV_RESAMPLE_BITS, 0, 255);
}

static void resample_plane(const struct drm_tinycv_image *from, const u8 *in,
			   u32 plane)
{
	const struct tcv_region src = tcv_region(from, plane);
	const struct tcv_region dst = tcv_region(&op->dst, plane);
	const struct tcv_resample_axis x = weigh(from->width, op->dst.width);
	const struct tcv_resample_axis y = weigh(from->height, op->dst.height);
	const size_t pixel = src.row_bytes / from->width, row = dst.row_bytes;
	u8 *between = malloc(row * src.rows);

	for (size_t r = 0; r < src.rows; r++)
		for (size_t i = 0; i < row; i++)
			between[r * row + i] =
				sum(&x, i / pixel,
				    in + src.offset + r * src.stride +
					    i % pixel,
				    pixel);
	for (size_t r = 0; r < dst.rows; r++)
		for (size_t i = 0; i < row; i++)
			trial.want[dst.offset + r * dst.stride + i] =
				sum(&y, r, between + i, row);
	free(between);
	free(x.reach);
	free(y.reach);
}

/* The nearest filter, at the crop's own size, converts, pads and orients it. */
static void expect_plain_passes(void)
{
	static struct tcv_sample whole;
	const struct drm_tinycv_rect crop = op->letterbox.resize.crop;
	const bool swaps = op->letterbox.orient & DRM_TINYCV_ORIENT_TRANSPOSE;
	u8 *pixels;

	whole = trial.sample;
	whole.op.letterbox.resize.filter = DRM_TINYCV_FILTER_NEAREST;
	whole.op.dst.width = swaps ? crop.height : crop.width;
	whole.op.dst.height = swaps ? crop.width : crop.height;
	tcv_sample_pack(&whole);
	whole.op.src = op->src;
	whole.src_size = trial.sample.src_size;

	pixels = malloc(whole.dst_size);
	reference_run(&whole, trial.src, pixels);
	for (u32 plane = 0; plane < tcv_planes(&op->dst); plane++)
		resample_plane(&whole.op.dst, pixels, plane);
	free(pixels);
}

static u32 any_source_format(void)
{
	for (;;) {
		u32 format = pick(1, tcv_format_count - 1);

		if (tcv_format(format)->uses & TCV_USE_SOURCE &&
		    tcv_format(format)->type == DRM_TINYCV_TYPE_U8)
			return format;
	}
}

/* All of the frame, a part of it, or a little more. */
static void cut(u32 frame, bool pads, u32 *start, u32 *length)
{
	const u32 before = pick(0, 1) * pick(0, (frame - 1) / 3);
	const u32 after = pick(0, 1) * pick(0, (frame - 1) / 3);

	*start = before - (pads ? 3 : 0);
	*length = frame - before - after + (pads ? 5 : 0);
}

static void make_job(u32 seed)
{
	static const u32 filters[] = { DRM_TINYCV_FILTER_PILLOW_BILINEAR,
				       DRM_TINYCV_FILTER_BICUBIC,
				       DRM_TINYCV_FILTER_LANCZOS };
	static const u32 tensors[] = { DRM_TINYCV_FORMAT_RGB,
				       DRM_TINYCV_FORMAT_BGR,
				       DRM_TINYCV_FORMAT_RGB_PLANAR,
				       DRM_TINYCV_FORMAT_GRAY };
	struct drm_tinycv_rect *crop = &op->letterbox.resize.crop;
	const bool wide = seed % 2, pads = seed % 5 == 0;

	trial.random = (struct tcv_random){ .seed = seed };
	*op = (struct drm_tinycv_op){ .kind = DRM_TINYCV_OP_LETTERBOX };
	op->src.batch = 1;
	op->dst.batch = 1;
	op->src.format = any_source_format();
	op->src.width = pick(1, wide ? 1400 : 150);
	op->src.height = pick(1, wide ? 40 : 300);
	op->dst.format = tcv_random_of(&trial.random, tensors);
	op->dst.width = tcv_random_size(&trial.random, wide ? 1400 : 200);
	op->dst.height = tcv_random_size(&trial.random, wide ? 30 : 300);

	cut(op->src.width, pads, &crop->x, &crop->width);
	cut(op->src.height, pads, &crop->y, &crop->height);
	op->letterbox.resize.filter = tcv_random_of(&trial.random, filters);
	op->letterbox.flags = DRM_TINYCV_LETTERBOX_PAD_CROP;
	op->letterbox.orient = seed % 3 ? 0 : pick(0, 7);
	tcv_sample_lay_out(&trial.sample, &trial.random);
}

static void every_back_end_equals_plain_passes(void **state)
{
	for (u32 seed = 0; seed < trial_count(400); seed++) {
		make_job(seed);
		trial_begin(&trial);
		expect_plain_passes();
		for (u32 level = 0; level < tcv_kernels_count(); level++) {
			const u32 parts = pick(1, 3);

			for (u32 part = parts; part--;)
				trial_run(&trial, tcv_kernels_at(level),
					  pick(0, 1) ? TCV_PIECE : 1, part,
					  parts);
			trial_compare(&trial);
		}
		trial_end(&trial);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_back_end_equals_plain_passes),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

// SPDX-License-Identifier: MIT
/* Area and antialias: fixed results, the error bounds, and the paths' edges. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "core.h"
#include "kernels/detect.h"
#include "resize/filters/convolve_weights.h"

#define NEAREST DRM_TINYCV_FILTER_NEAREST
#define AREA DRM_TINYCV_FILTER_AREA
#define ANTIALIAS DRM_TINYCV_FILTER_ANTIALIAS
#define U8 DRM_TINYCV_TYPE_U8
#define S8 DRM_TINYCV_TYPE_S8
#define U16 DRM_TINYCV_TYPE_U16
#define S16 DRM_TINYCV_TYPE_S16

struct job {
	u32 src_width, src_height, width, height, channels, type, filter;
};

static void describe(struct drm_tinycv_image *image, const struct job *job,
		     u32 width, u32 height, const void *pixels)
{
	*image = (struct drm_tinycv_image){
		.planes[0].offset = (uintptr_t)pixels,
		.planes[0].stride =
			width * job->channels * tcv_type_size(job->type),
		.batch = 1,
		.width = width,
		.height = height,
		.channels = job->channels,
		.type = job->type,
	};
}

static size_t image_bytes(const struct job *job, u32 width, u32 height)
{
	struct drm_tinycv_image image;
	struct tcv_region region;

	describe(&image, job, width, height, NULL);
	region = tcv_region(&image, 0);
	return tcv_region_extent(&region);
}

static struct tcv_task make_task(const struct job *job, const void *src,
				 void *dst)
{
	struct tcv_task task = {
		.op.kind = DRM_TINYCV_OP_RESIZE,
		.op.resize.filter = job->filter,
		.src[0].size = UINTPTR_MAX,
		.dst[0].size = UINTPTR_MAX,
	};

	describe(&task.op.src, job, job->src_width, job->src_height, src);
	describe(&task.op.dst, job, job->width, job->height, dst);
	return task;
}

/* Returns the pieces that it took. Scratch memory starts as nonsense. */
static u32 run(struct tcv_task task, const struct tcv_kernels *kernels,
	       s32 budget)
{
	struct drm_tinycv_refusal why;
	struct tcv_cost cost = {};
	struct tcv_cursor *cursor;
	u32 pieces = 1;
	void *scratch;

	assert_int_equal(tcv_check(&task, &cost, &why), 0);
	scratch = malloc(cost.scratch);
	assert_non_null(scratch);
	memset(scratch, 0xa5, cost.scratch);

	cursor = tcv_begin(&task, kernels, scratch);
	while (!tcv_run(cursor, budget))
		pieces++;
	free(scratch);

	/* No piece is far over its budget, nor the job over its estimate. */
	assert_true(pieces >= cost.work / (3 * TCV_PIECE));
	assert_true(budget < TCV_PIECE ||
		    pieces <= cost.work / (budget / 2) + 1);
	return pieces;
}

/* The scalar result, once the best kernels have given it too, step by step. */
static u8 *scale(const struct job *job, const void *src)
{
	size_t bytes = image_bytes(job, job->width, job->height);
	u8 *scalar = malloc(bytes), *best = malloc(bytes);

	run(make_task(job, src, scalar), &tcv_scalar_kernels, TCV_PIECE);
	run(make_task(job, src, best), tcv_best_kernels(), 1);
	assert_memory_equal(scalar, best, bytes);
	free(best);
	return scalar;
}

static void expect(const struct job *job, const void *src, const void *wanted)
{
	u8 *dst = scale(job, src);

	assert_memory_equal(dst, wanted,
			    image_bytes(job, job->width, job->height));
	free(dst);
}

static double element(const u8 *pixels, size_t i, u32 type)
{
	switch (type) {
	case U8:
		return pixels[i];
	case S8:
		return (s8)pixels[i];
	case U16:
		return tcv_load16(pixels + 2 * i);
	default:
		return (s16)tcv_load16(pixels + 2 * i);
	}
}

static s64 raw_weight(u32 filter, s64 src, s64 dst, s64 x, s64 i)
{
	s64 covered = min((i + 1) * dst, (x + 1) * src) - max(i * dst, x * src);
	s64 height = 2 * max(src, dst) -
		     llabs((2 * i + 1) * dst - (2 * x + 1) * src);

	return max(filter == AREA ? covered : height, 0);
}

/* The real-valued result for one element, with no table and no second pass. */
static double weighted_mean(const struct job *job, const u8 *src, u32 x, u32 y,
			    u32 channel)
{
	u32 reach_x = job->src_width / job->width + 2;
	u32 reach_y = job->src_height / job->height + 2;
	u32 left = x * job->src_width / job->width;
	u32 top = y * job->src_height / job->height;
	double sum = 0, total = 0;

	for (u32 j = top - min(top, reach_y);
	     j < min(top + 2 * reach_y, job->src_height); j++) {
		double down = raw_weight(job->filter, job->src_height,
					 job->height, y, j);

		for (u32 i = left - min(left, reach_x);
		     down && i < min(left + 2 * reach_x, job->src_width); i++) {
			size_t at = (size_t)j * job->src_width + i;
			double weight = down * raw_weight(job->filter,
							  job->src_width,
							  job->width, x, i);

			sum += weight * element(src,
						at * job->channels + channel,
						job->type);
			total += weight;
		}
	}
	return sum / total;
}

static bool is_whole(u32 a, u32 b)
{
	return max(a, b) % min(a, b) == 0;
}

/* How far from the real value a result may lie, beyond its own rounding. */
static double tolerance(const struct job *job)
{
	if (job->filter == AREA && is_whole(job->src_width, job->width) &&
	    is_whole(job->src_height, job->height))
		return 0;
	return tcv_type_size(job->type) == 1 ? 0.26 : 0.5;
}

static void check_pixels(const struct job *job, const u8 *src)
{
	u32 row = job->width * job->channels;
	double slack = 0.5 + tolerance(job);
	u8 *dst = scale(job, src);

	for (u32 i = 0; i < row * job->height; i++) {
		double got = element(dst, i, job->type);
		double real = weighted_mean(job, src, i % row / job->channels,
					    i / row, i % job->channels);

		if (got <= real - slack || got > real + slack)
			fail_msg("%ux%ux%u to %ux%u, %u/%u: [%u] = %g, not %g",
				 job->src_width, job->src_height, job->channels,
				 job->width, job->height, job->filter,
				 job->type, i, got, real);
	}
	free(dst);
}

/* Noise, and then the extremes that would show a sum that overflows. */
static void check_job(const struct job *job)
{
	size_t bytes = image_bytes(job, job->src_width, job->src_height);
	u8 top = job->type == S8 || job->type == S16 ? 0x7f : 0xff;
	u8 *src = malloc(bytes);
	u8 *dst;

	srand48(bytes);
	for (size_t i = 0; i < bytes; i++)
		src[i] = lrand48();
	check_pixels(job, src);

	memset(src, top, bytes);
	dst = scale(job, src);
	bytes = image_bytes(job, job->width, job->height);
	for (size_t i = 0; i < bytes; i++)
		assert_int_equal(dst[i], top);
	free(dst);
	free(src);
}

static void check_shape(u32 src_width, u32 src_height, u32 width, u32 height,
			u32 channels)
{
	struct job job = { src_width, src_height, width, height,
			   channels,  U8,	  AREA };

	for (job.filter = AREA; job.filter <= ANTIALIAS; job.filter++)
		for (job.type = U8; job.type <= S16; job.type++)
			check_job(&job);
}

static void antialias_enlarges_as_bilinear(void **state)
{
	expect(&(struct job){ 2, 1, 4, 1, 1, U8, ANTIALIAS }, (u8[]){ 0, 200 },
	       (u8[]){ 0, 50, 150, 200 });
	expect(&(struct job){ 1, 2, 1, 4, 1, S16, ANTIALIAS },
	       (s16[]){ -400, 400 }, (s16[]){ -400, -200, 200, 400 });
}

static void area_weighs_by_coverage(void **state)
{
	expect(&(struct job){ 3, 1, 2, 1, 1, U8, AREA }, (u8[]){ 30, 60, 150 },
	       (u8[]){ 40, 120 });
	expect(&(struct job){ 1, 2, 1, 3, 1, U16, AREA }, (u16[]){ 1000, 3000 },
	       (u16[]){ 1000, 2000, 3000 });
}

static void whole_area_rounds_half_up(void **state)
{
	expect(&(struct job){ 4, 1, 2, 1, 1, S8, AREA }, (s8[]){ -2, -1, 1, 2 },
	       (s8[]){ -1, 2 });
	expect(&(struct job){ 3, 2, 1, 1, 1, U8, AREA },
	       (u8[]){ 1, 1, 1, 0, 0, 0 }, (u8[]){ 1 });
}

/* The sums on each side of a rounding step, where an inverse would fail. */
static void whole_area_divides_exactly(void **state)
{
	static const u32 boxes[][2] = { { 3, 1 },   { 7, 7 },	  { 14, 9 },
					{ 127, 2 }, { 127, 128 }, { 129, 3 } };
	enum {
		WIDTH = 32
	};

	for (u32 i = 0; i < ARRAY_SIZE(boxes); i++) {
		u32 across = boxes[i][0], down = boxes[i][1];
		struct job job = {
			boxes[i][0] * WIDTH, down, WIDTH, 1, 1, U8, AREA
		};
		u8 *src = malloc(image_bytes(&job, job.src_width, down));
		u8 wanted[WIDTH];

		for (u32 x = 0; x < WIDTH; x++) {
			u32 raised = (across * down + 1) / 2 - x % 2;
			u8 base = 254 - x / 2 * 16;

			for (u32 n = 0; n < across * down; n++)
				src[n / across * job.src_width + x * across +
				    n % across] = base + (n < raised);
			wanted[x] = base + 1 - x % 2;
		}
		expect(&job, src, wanted);
		free(src);
	}
}

static void check_weights(const struct tcv_weight_axis *axis, u32 x)
{
	u32 filter = axis->triangle ? ANTIALIAS : AREA;
	u64 total = 0, passed = 0, edge = 0;
	struct tcv_weights taps;

	for (u32 i = 0; i < axis->src; i++)
		total += raw_weight(filter, axis->src, axis->dst, x, i);

	tcv_weights_start(&taps, axis, x);
	assert_in_range(taps.end - taps.next, 1, axis->taps);
	while (taps.next < taps.end) {
		u32 weight;

		passed +=
			raw_weight(filter, axis->src, axis->dst, x, taps.next);
		tcv_weights_take(&taps, axis, &weight, 1);
		edge += weight;
		assert_in_range(2 * passed * axis->unit + total,
				2 * total * edge, 2 * total * (edge + 1) - 1);
	}
	assert_int_equal(edge, axis->unit);
}

static void weights_follow_their_definition(void **state)
{
	static const u32 sizes[] = { 1, 2, 3, 7, 224, 1080, 16383, 16384 };
	const u32 count = ARRAY_SIZE(sizes);

	for (u32 i = 0; i < 2 * count * count; i++) {
		struct tcv_weight_axis axis =
			tcv_weight_axis(sizes[i / 2 % count],
					sizes[i / 2 / count], i % 2);

		for (u32 bits = 14; bits <= 31; bits += 17) {
			axis.unit = BIT(bits);
			check_weights(&axis, 0);
			check_weights(&axis, axis.dst / 3);
			check_weights(&axis, axis.dst - 1);
		}
	}
}

static void rows_may_end_anywhere_in_a_vector(void **state)
{
	for (u32 width = 1; width <= 37; width++) {
		check_shape(width + 3, 3, width, 2, 1);
		check_shape(width, 2, width + 1, 3, 1 + width % 4);
		check_shape(2 * width, 6, width, 2, 1 + width % 3);
	}
}

static void any_channel_count_is_taken(void **state)
{
	static const u32 channels[] = { 1, 2, 3, 4, 5, 8, 15, 16, 17, 33 };

	for (u32 i = 0; i < ARRAY_SIZE(channels); i++) {
		check_shape(41, 5, 6, 2, channels[i]);
		check_shape(18, 2, 6, 4, channels[i]);
	}
	/* One pixel is more than a step, and its taps are split. */
	check_shape(11, 2, 2, 1, TCV_MAX_CHANNELS);
	check_shape(3000, 1, 1, 1, 7);
}

/* Where a sweep is full, the unit grows finer, and narrow gives way to wide. */
static void tap_counts_cross_their_thresholds(void **state)
{
	static const u32 sizes[] = { 16, 17, 31, 33, 127, 129, 255, 257 };

	for (u32 i = 0; i < ARRAY_SIZE(sizes); i++) {
		check_shape(35, sizes[i], 34, 2, 1);
		check_shape(sizes[i], 2, 2, 3, 3);
		check_shape(sizes[i], 17, 1, 1, 1);
	}
}

/* A row of several steps, whose last sweep has fewer rows than the others. */
static void sums_are_carried_along_wide_rows(void **state)
{
	check_shape(1001, 19, 3, 1, 1);
	check_shape(333, 21, 5, 1, 3);
	check_shape(35, 19, 2, 1, 33);
}

static void ratios_reach_the_size_limit(void **state)
{
	check_shape(TCV_MAX_SIZE, 1, 1, 1, 1);
	check_shape(1, TCV_MAX_SIZE, 1, 3, 1);
	check_shape(1, 1, TCV_MAX_SIZE, 1, 1);
	check_shape(TCV_MAX_SIZE - 1, 2, TCV_MAX_SIZE, 1, 1);
}

static void work_follows_the_images_not_their_ratio(void **state)
{
	static u8 src[TCV_MAX_SIZE], dst[TCV_MAX_SIZE];
	const struct job jobs[] = {
		{ TCV_MAX_SIZE, 1, 1, TCV_MAX_SIZE, 1, U8, ANTIALIAS },
		{ 1, TCV_MAX_SIZE, TCV_MAX_SIZE, 1, 1, U8, ANTIALIAS },
	};

	for (u32 i = 0; i < ARRAY_SIZE(jobs); i++)
		assert_in_range(run(make_task(&jobs[i], src, dst),
				    &tcv_scalar_kernels, TCV_PIECE),
				2, 64);
}

static void run_from_yuyv(const struct job *job, const void *yuyv, void *dst)
{
	struct tcv_task task = make_task(job, yuyv, dst);

	task.op.src.format = DRM_TINYCV_FORMAT_YUYV;
	run(task, tcv_best_kernels(), 1);
}

/* Rows of several steps, more of them than are kept, and a growing height. */
static void yuv_is_filtered_as_its_rgb(void **state)
{
	enum {
		WIDTH = 1400,
		HEIGHT = 40,
		SMALL = 101,
		TALL = 47
	};
	static u8 yuyv[HEIGHT][WIDTH][3], rgb[HEIGHT][WIDTH][3];
	static u8 scaled[TALL][SMALL][3];
	static const u32 heights[] = { 2, 3, 13, HEIGHT, TALL };
	struct job copy = { WIDTH, HEIGHT, WIDTH, HEIGHT, 3, U8, NEAREST };

	srand48(1);
	for (size_t i = 0; i < sizeof(yuyv); i++)
		((u8 *)yuyv)[i] = lrand48();
	run_from_yuyv(&copy, yuyv, rgb);

	for (u32 i = 0; i < 2 * ARRAY_SIZE(heights); i++) {
		struct job job = { WIDTH, HEIGHT, SMALL,       heights[i / 2],
				   3,	  U8,	  AREA + i % 2 };

		run_from_yuyv(&job, yuyv, scaled);
		expect(&job, rgb, scaled);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(antialias_enlarges_as_bilinear),
		cmocka_unit_test(area_weighs_by_coverage),
		cmocka_unit_test(whole_area_rounds_half_up),
		cmocka_unit_test(whole_area_divides_exactly),
		cmocka_unit_test(weights_follow_their_definition),
		cmocka_unit_test(rows_may_end_anywhere_in_a_vector),
		cmocka_unit_test(any_channel_count_is_taken),
		cmocka_unit_test(tap_counts_cross_their_thresholds),
		cmocka_unit_test(sums_are_carried_along_wide_rows),
		cmocka_unit_test(ratios_reach_the_size_limit),
		cmocka_unit_test(yuv_is_filtered_as_its_rgb),
		cmocka_unit_test(work_follows_the_images_not_their_ratio),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

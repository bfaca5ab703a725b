// SPDX-License-Identifier: MIT
/*
 * With DRM_TINYCV_HINT_UNCACHED, only the copy kernel reads the source. Here the
 * source is memory that faults, and that kernel takes its bytes from elsewhere.
 */
#include <stdlib.h>
#include <sys/mman.h>

#include "trial.h"

static struct trial trial;
static const struct tcv_kernels *real;
static u8 *forbidden;
static u32 *reads;

static void counting_copy(u8 *dst, const u8 *src, u32 bytes)
{
	size_t at = (uintptr_t)src - (uintptr_t)forbidden;

	if (at < trial.sample.src_size) {
		src = trial.src + at;
		for (u32 i = 0; i < bytes; i++)
			reads[at + i]++;
	}
	real->copy(dst, src, bytes);
}

/* Runs the trial with the hint, and returns how often any one byte was read. */
static u32 run_counting(const struct tcv_kernels *kernels)
{
	const size_t size = trial.sample.src_size;
	struct tcv_kernels counting = *kernels;
	u32 most = 0;

	real = kernels;
	counting.copy = counting_copy;
	forbidden =
		mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	reads = calloc(size, sizeof(*reads));
	assert_true(forbidden != MAP_FAILED && reads);

	reference_run(&trial.sample, trial.src, trial.want);
	tcv_sample_bind(&trial.sample, forbidden, trial.dst, &trial.task);
	trial_run(&trial, &counting, TCV_PIECE, 0, 1);
	trial_compare(&trial);

	for (size_t i = 0; i < size; i++)
		most = max(most, reads[i]);
	free(reads);
	munmap(forbidden, size);
	return most;
}

static void only_copies_read_the_source(void **state)
{
	const struct drm_tinycv_image *src = &trial.sample.op.src;

	for (u32 seed = 0; seed < trial_count(1000); seed++) {
		do {
			tcv_sample_make(&trial.sample, &trial.random,
					(uintptr_t)*state,
					seed % 16 ? 1500 : 60000);
		} while ((src->type != DRM_TINYCV_TYPE_U8 &&
			  src->type != DRM_TINYCV_TYPE_U16) ||
			 tcv_channels(src) > 4);

		trial.sample.op.hints = DRM_TINYCV_HINT_UNCACHED;
		trial_begin(&trial);
		run_counting(seed % 4 ? tcv_best_kernels() :
					&tcv_scalar_kernels);
		trial_end(&trial);
	}
}

static void begin_letterbox(u32 format, u32 side,
			    struct drm_tinycv_letterbox params)
{
	trial.sample.op = (struct drm_tinycv_op){
		.kind = DRM_TINYCV_OP_LETTERBOX,
		.hints = DRM_TINYCV_HINT_UNCACHED,
		.src = { .width = 160, .height = 120, .format = format },
		.dst = { .width = side,
			 .height = side * 3 / 4,
			 .format = DRM_TINYCV_FORMAT_RGB },
		.letterbox = params,
	};
	trial.sample.table_size = 0;
	tcv_sample_pack(&trial.sample);
	trial_begin(&trial);
}

/* Two output rows may weigh a row, and scale-first takes Y apart from U and V. */
static bool reads_twice(u32 format, const struct drm_tinycv_letterbox *params)
{
	return params->resize.filter == DRM_TINYCV_FILTER_ANTIALIAS ||
	       (params->flags && format == DRM_TINYCV_FORMAT_YUYV);
}

static void a_frame_is_read_once(void **state)
{
	static const u32 sides[] = { 28, 52, 80, 112, 160, 212 };
	const u32 format = (uintptr_t)*state;

	for (u32 i = 0; i < 2 * ARRAY_SIZE(sides) * tcv_filter_count; i++) {
		struct drm_tinycv_letterbox params = {
			.resize.filter = i / 2 / ARRAY_SIZE(sides),
			.flags = i % 2 ? DRM_TINYCV_LETTERBOX_SCALE_FIRST : 0,
		};
		bool twice = reads_twice(format, &params);

		begin_letterbox(format, sides[i / 2 % ARRAY_SIZE(sides)],
				params);
		assert_in_range(run_counting(tcv_best_kernels()), 1, 1 + twice);
		trial_end(&trial);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST_OF("only copies read the source: resize",
			only_copies_read_the_source, DRM_TINYCV_OP_RESIZE),
		TEST_OF("only copies read the source: letterbox",
			only_copies_read_the_source, DRM_TINYCV_OP_LETTERBOX),
		TEST_OF("NV12 is read once", a_frame_is_read_once,
			DRM_TINYCV_FORMAT_NV12),
		TEST_OF("I420 is read once", a_frame_is_read_once,
			DRM_TINYCV_FORMAT_I420),
		TEST_OF("YUYV is read once", a_frame_is_read_once,
			DRM_TINYCV_FORMAT_YUYV),
		TEST_OF("BGRA is read once", a_frame_is_read_once,
			DRM_TINYCV_FORMAT_BGRA),
		TEST_OF("ARGB is read once", a_frame_is_read_once,
			DRM_TINYCV_FORMAT_ARGB),
		TEST_OF("I010 is read once", a_frame_is_read_once,
			DRM_TINYCV_FORMAT_I010),
	};

	trial.random.seed = 1;
	return cmocka_run_group_tests(tests, NULL, NULL);
}

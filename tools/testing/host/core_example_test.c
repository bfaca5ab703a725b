// SPDX-License-Identifier: MIT
/* Results that are known beforehand, and inputs that scalers often get wrong. */
#include "tests/example.h"
#include "resize/filters/filter.h"
#include "trial.h"

static struct trial trial;

static void both_kernels_give_what_is_wanted(void)
{
	trial_run(&trial, &tcv_scalar_kernels, TCV_PIECE, 0, 1);
	trial_compare(&trial);
	trial_run(&trial, tcv_best_kernels(), TCV_PIECE, 0, 1);
	trial_compare(&trial);
	trial_end(&trial);
}

static void examples_give_their_results(void **state)
{
	u8 src[TCV_EXAMPLE_ELEMENTS * sizeof(u32)], want[sizeof(src)];

	for (size_t i = 0; i < ARRAY_SIZE(tcv_examples); i++) {
		tcv_example_load(&tcv_examples[i], &trial.sample, src, want);
		trial_begin(&trial);
		memcpy(trial.src, src, trial.sample.src_size);
		memcpy(trial.want, want, trial.sample.dst_size);
		both_kernels_give_what_is_wanted();
	}
}

static int paint_want(void *value, u64 offset, u64 bytes)
{
	memset(trial.want + offset, *(u8 *)value, bytes);
	return 0;
}

/* Any filter keeps a flat image flat, at any ratio and with any gaps. */
static void flat_images_stay_flat(void **state)
{
	static const struct {
		u32 format, size[4];
		u8 in, out;
	} cases[] = {
		{ DRM_TINYCV_FORMAT_RGB, { 1, 1, 4, 4 }, 77, 77 },
		{ DRM_TINYCV_FORMAT_RGB, { 1, 5, 4, 4 }, 77, 77 },
		{ DRM_TINYCV_FORMAT_RGB, { 5, 1, 4, 4 }, 77, 77 },
		{ DRM_TINYCV_FORMAT_RGB, { 2598, 4, 2592, 4 }, 255, 255 },
		{ DRM_TINYCV_FORMAT_GRAY, { 1000, 1000, 84, 84 }, 255, 255 },
		{ DRM_TINYCV_FORMAT_RGB, { 64, 64, 1, 1 }, 255, 255 },
		{ DRM_TINYCV_FORMAT_RGB, { 2, 2, 224, 224 }, 1, 1 },
		{ DRM_TINYCV_FORMAT_NV12, { 3, 3, 3, 3 }, 128, 130 },
	};

	for (u32 filter = 0; filter < tcv_filter_count; filter++) {
		for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
			const u32 *size = cases[i].size;
			u8 out = cases[i].out;

			trial.sample.op = (struct drm_tinycv_op){
				.src = { .width = size[0],
					 .height = size[1],
					 .format = cases[i].format },
				.dst = { .width = size[2],
					 .height = size[3],
					 .format = DRM_TINYCV_FORMAT_RGB },
				.resize.filter = filter,
			};
			tcv_sample_lay_out(&trial.sample, &trial.random);
			trial_begin(&trial);
			memset(trial.src, cases[i].in, trial.sample.src_size);
			tcv_walk_written_spans(&trial.sample.op, 0, paint_want,
					       &out);
			both_kernels_give_what_is_wanted();
		}
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(examples_give_their_results),
		cmocka_unit_test(flat_images_stay_flat),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

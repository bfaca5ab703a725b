// SPDX-License-Identifier: MIT
#include <math.h>

#include "describe.h"

#define MAX_WEIGHTS (DRM_TINYCV_BLUR_MAX_KERNEL / 2 + 1)

struct blur {
	struct tcv_task task;
	u32 weights[2 * MAX_WEIGHTS];
};

/* OpenCV's weights for 1, 3, 5 and 7 taps and no sigma, from the middle on. */
static const double small_kernels[][4] = {
	{ 1 },
	{ 2, 1 },
	{ 6, 4, 1 },
	{ 18, 14, 7, 2 },
};

static int choose_taps(u32 *taps, double sigma, bool vertical)
{
	const char *member = vertical ? "opts.sigma_y" : "opts.sigma_x";
	double needed = floor(8 * sigma + 1.5);

	if (!isfinite(sigma))
		return tcvl_refuse_real(member, sigma, "is not finite");
	if (*taps)
		return 0;
	if (sigma <= 0)
		return tcvl_refuse_real(vertical ? "opts.kernel_y" :
						   "opts.kernel_x",
					0, "is $, which needs a sigma");
	if (needed > DRM_TINYCV_BLUR_MAX_KERNEL)
		return tcvl_refuse_real(member, sigma,
					"is $, which needs more than 511 taps");
	*taps = (u32)needed | 1;
	return 0;
}

static double raw_weight(u32 distance, u32 radius, double sigma)
{
	double far;

	if (sigma <= 0 && radius < ARRAY_SIZE(small_kernels))
		return small_kernels[radius][distance];
	if (sigma <= 0)
		sigma = 0.3 * (radius - 1) + 0.8;
	far = distance / sigma;
	return exp(-far * far / 2);
}

/*
 * Returns how many it made. It is their running sum that is rounded, so that
 * they add up. A size that is out of range is left for the check to name.
 */
static u32 make_weights(u32 *weights, u32 taps, double sigma)
{
	u32 radius = min_t(u32, taps / 2, MAX_WEIGHTS - 1), edge = 0;
	double raw[MAX_WEIGHTS], total = 0, passed = 0;

	for (u32 i = 0; i <= radius; i++) {
		raw[i] = raw_weight(i, radius, sigma);
		total += i ? 2 * raw[i] : raw[i];
	}
	for (u32 i = radius; i; i--) {
		u32 before = edge;

		passed += raw[i];
		edge = rint(passed / total * DRM_TINYCV_BLUR_UNIT);
		weights[i] = edge - before;
	}
	weights[0] = DRM_TINYCV_BLUR_UNIT - 2 * edge;
	return radius + 1;
}

static int describe(struct blur *blur, const struct tinycv_blur_opts *opts)
{
	struct drm_tinycv_blur *params = &blur->task.op.blur;
	double sigma_y;
	u32 horizontal;
	int err = tcvl_need(opts, "opts");

	if (!err)
		err = tcvl_check_opts(opts, opts->sz, sizeof(*opts));
	if (!err)
		err = tcvl_check_reserved("opts", opts->reserved);
	if (err)
		return err;

	blur->task = tcvl_new_task(DRM_TINYCV_OP_BLUR);
	blur->task.table = blur->weights;
	*params = (struct drm_tinycv_blur){ (uintptr_t)blur->weights,
					    opts->kernel_x, opts->kernel_y,
					    opts->mode, 0 };
	sigma_y = opts->sigma_y <= 0 ? opts->sigma_x : opts->sigma_y;
	err = choose_taps(&params->kernel_x, opts->sigma_x, false) ?:
		      choose_taps(&params->kernel_y, sigma_y, true);
	if (err)
		return err;

	horizontal =
		make_weights(blur->weights, params->kernel_x, opts->sigma_x);
	make_weights(blur->weights + horizontal, params->kernel_y, sigma_y);
	return 0;
}

int tinycv_blur(struct tinycv *ctx, const struct tinycv_image *src,
		const struct tinycv_image *dst,
		const struct tinycv_blur_opts *opts)
{
	struct blur blur;

	return describe(&blur, opts) ?:
				       tcvl_run_task(ctx, &blur.task, src, dst);
}

int tinycv_batch_blur(struct tinycv_batch *batch,
		      const struct tinycv_image *src,
		      const struct tinycv_image *dst,
		      const struct tinycv_blur_opts *opts)
{
	struct blur blur;

	return describe(&blur, opts) ?:
		       tcvl_batch_add(batch, &blur.task, src, dst);
}

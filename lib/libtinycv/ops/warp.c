// SPDX-License-Identifier: MIT
#include <math.h>

#include "describe.h"
#include "layout.h"
#include "mapping.h"

#define NUMBERS 6

struct warp {
	struct tcv_task task;
	u8 table[TCV_MAX_TABLE];
};

static bool is_finite(const double *m)
{
	for (int i = 0; i < NUMBERS; i++)
		if (!isfinite(m[i]))
			return false;
	return true;
}

/* OpenCV's order of operations, since the last bit can move a position. */
static void invert(double *m, const double *t)
{
	double scale = 1 / (t[0] * t[4] - t[1] * t[3]);

	m[0] = t[4] * scale;
	m[1] = t[1] * -scale;
	m[3] = t[3] * -scale;
	m[4] = t[0] * scale;
	m[2] = -m[0] * t[2] - m[1] * t[5];
	m[5] = -m[3] * t[2] - m[4] * t[5];
}

static int refuse_transform(const char *complaint)
{
	return tcvl_refuse(TCVL_FAULT(INVALID, .member = "opts.transform"),
			   "%s", complaint);
}

int tcvl_set_map(struct drm_tinycv_warp *warp, const double *transform,
		 u32 flags)
{
	int err = tcvl_check_flags("opts.flags", flags, TINYCV_WARP_INVERSE);
	double map[NUMBERS];

	if (err)
		return err;
	if (!is_finite(transform))
		return refuse_transform("is not finite");

	memcpy(map, transform, sizeof(map));
	if (!(flags & TINYCV_WARP_INVERSE)) {
		if (!isfinite(map[0] * map[4] - map[1] * map[3]))
			return refuse_transform("is too large");
		invert(map, transform);
	}
	if (!is_finite(map))
		return refuse_transform("is singular");

	memcpy(warp->map, map, sizeof(map));
	return 0;
}

/* A format that is unknown is left for the check to name. */
static size_t values_needed(const struct tinycv_image *dst,
			    const struct tinycv_warp_opts *opts)
{
	struct drm_tinycv_image shape = { .format = dst->format,
					  .channels = dst->channels };

	if (opts->mode != TINYCV_BORDER_CONSTANT || !tcv_planes(&shape))
		return 0;
	return min_t(size_t, tcv_channels(&shape), sizeof(opts->value));
}

int tcvl_check_warp_source(const struct tinycv_image *src, const char *member)
{
	if (!tcvl_is_u16(src))
		return 0;
	tcvl_say_fault(TCVL_FAULT(UNSUPPORTED, .member = member),
		       "needs 8 bits, not 16: letterbox the input to u8 first");
	return -EOPNOTSUPP;
}

static int describe(struct warp *warp, const struct tinycv_image *src,
		    const struct tinycv_image *dst,
		    const struct tinycv_warp_opts *given)
{
	struct tinycv_warp_opts opts;
	struct drm_tinycv_warp *params = &warp->task.op.warp;
	int err = tcvl_need(src, "src") ?: tcvl_need(dst, "dst");

	warp->task = tcvl_new_task(DRM_TINYCV_OP_WARP);
	if (!err)
		err = tcvl_need(given, "opts");
	if (!err)
		err = tcvl_copy_opts(&opts, given, given->sz,
				     offsetof(typeof(opts), rescale),
				     sizeof(opts));
	if (!err)
		err = tcvl_check_warp_source(src, "opts.transform") ?:
			      tcvl_set_map(params, opts.transform, opts.flags);
	if (!err)
		err = tcvl_choose_table(TCVL_MAPPING(&opts), src, dst,
					warp->table, &warp->task.table);
	if (err)
		return err;

	params->table = (uintptr_t)warp->task.table;
	params->mode = opts.mode;
	memcpy(params->value, opts.value, values_needed(dst, &opts));
	return 0;
}

int tinycv_warp(struct tinycv *ctx, const struct tinycv_image *src,
		const struct tinycv_image *dst,
		const struct tinycv_warp_opts *opts)
{
	struct warp warp;

	return describe(&warp, src, dst, opts) ?:
		       tcvl_run_task(ctx, &warp.task, src, dst);
}

int tinycv_batch_warp(struct tinycv_batch *batch,
		      const struct tinycv_image *src,
		      const struct tinycv_image *dst,
		      const struct tinycv_warp_opts *opts)
{
	struct warp warp;

	return describe(&warp, src, dst, opts) ?:
		       tcvl_batch_add(batch, &warp.task, src, dst);
}

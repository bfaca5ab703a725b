// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The geometry of pooling, and the checks of its parameters. */
#include "window.h"

#define POOL_FLAGS (DRM_TINYCV_POOL_CEIL | DRM_TINYCV_POOL_COUNT_PAD)

struct axis_names {
	const char *size, *before, *after, *kernel, *stride, *dilation;
	const char *windows;
};

static const struct axis_names column_names = {
	.size = "src.width",
	.before = "pool.padding.left",
	.after = "pool.padding.right",
	.kernel = "pool.kernel_x",
	.stride = "pool.stride_x",
	.dilation = "pool.dilation_x",
	.windows = "dst.width",
};

static const struct axis_names row_names = {
	.size = "src.height",
	.before = "pool.padding.top",
	.after = "pool.padding.bottom",
	.kernel = "pool.kernel_y",
	.stride = "pool.stride_y",
	.dilation = "pool.dilation_y",
	.windows = "dst.height",
};

static struct tcv_windows columns_of(const struct drm_tinycv_pool *pool,
				     u32 size, u32 windows)
{
	return (struct tcv_windows){
		.size = size,
		.before = pool->padding.left,
		.after = pool->padding.right,
		.kernel = pool->kernel_x,
		.stride = pool->stride_x,
		.dilation = pool->dilation_x,
		.count_pad = pool->flags & DRM_TINYCV_POOL_COUNT_PAD,
		.windows = windows,
	};
}

static struct tcv_windows rows_of(const struct drm_tinycv_pool *pool, u32 size,
				  u32 windows)
{
	return (struct tcv_windows){
		.size = size,
		.before = pool->padding.top,
		.after = pool->padding.bottom,
		.kernel = pool->kernel_y,
		.stride = pool->stride_y,
		.dilation = pool->dilation_y,
		.count_pad = pool->flags & DRM_TINYCV_POOL_COUNT_PAD,
		.windows = windows,
	};
}

struct tcv_windows tcv_pool_columns(const struct drm_tinycv_op *op)
{
	return columns_of(&op->pool, op->src.width, op->dst.width);
}

struct tcv_windows tcv_pool_rows(const struct drm_tinycv_op *op)
{
	return rows_of(&op->pool, op->src.height, op->dst.height);
}

/* How many taps a length holds. Most windows need no division. */
static u32 taps_in(const struct tcv_windows *axis, s32 length)
{
	if (length <= 0)
		return 0;
	if (axis->dilation == 1)
		return length;
	return DIV_ROUND_UP((u32)length, axis->dilation);
}

struct tcv_range tcv_clip_taps(const struct tcv_windows *axis, s32 start,
			       u32 count)
{
	u32 skipped = min(taps_in(axis, -start), count);
	u32 reached = min(taps_in(axis, axis->size - start), count);

	return (struct tcv_range){
		.first = start + skipped * axis->dilation,
		.count = reached - skipped,
	};
}

u32 tcv_most_taps(const struct tcv_windows *axis)
{
	return min(taps_in(axis, axis->size), axis->kernel);
}

u32 tcv_window_divisor(const struct tcv_windows *axis, u32 window)
{
	s32 start = tcv_window_start(axis, window);

	if (!axis->count_pad)
		return tcv_clip_taps(axis, start, axis->kernel).count;
	return min(taps_in(axis, axis->size + axis->after - start),
		   axis->kernel);
}

/* Windows from this one on that lie wholly on the source. */
static u32 windows_inside(const struct tcv_windows *axis, u32 window)
{
	s32 start = tcv_window_start(axis, window);
	s32 room = axis->size - start - tcv_window_extent(axis);

	return start < 0 || room < 0 ? 0 : room / axis->stride + 1;
}

u32 tcv_windows_alike(const struct tcv_windows *axis, u32 window)
{
	return windows_inside(axis, window) ?: 1;
}

struct tcv_range tcv_inner_windows(const struct tcv_windows *axis)
{
	u32 first = DIV_ROUND_UP(axis->before, axis->stride);
	u32 count = windows_inside(axis, first);

	return (struct tcv_range){ count ? first : 0, count };
}

/* The first window with no tap on the source, or one past the last window. */
static u32 first_empty_window(const struct tcv_windows *axis)
{
	u32 past = DIV_ROUND_UP(axis->before + axis->size, axis->stride);
	u32 advance, phase;

	if (tcv_window_extent(axis) <= axis->before)
		return 0;
	if (axis->dilation <= axis->size)
		return past;

	/* The taps of a window that starts early can step over the source. */
	advance = axis->stride % axis->dilation;
	phase = tcv_clip_taps(axis, -axis->before, axis->kernel).first;
	for (u32 i = 0; i < axis->windows && i < past; i++) {
		if (phase >= axis->size)
			return i;
		phase += advance;
		if (phase >= axis->dilation)
			phase -= axis->dilation;
	}
	return past;
}

static int count_windows(struct tcv_windows *axis, bool ceil,
			 const struct axis_names *names,
			 struct drm_tinycv_refusal *why)
{
	u32 reach = axis->before + axis->size + axis->after +
		    (ceil ? axis->stride - 1 : 0);
	u32 empty;
	int err;

	err = tcv_check_range(why, names->kernel, axis->kernel, 1,
			      taps_in(axis, reach));
	if (err)
		return err;

	axis->windows = (reach - tcv_window_extent(axis)) / axis->stride + 1;
	if (ceil &&
	    tcv_window_start(axis, axis->windows - 1) >= (s32)axis->size)
		axis->windows--;

	empty = first_empty_window(axis);
	if (empty < axis->windows)
		return tcv_refuse(why, DRM_TINYCV_REASON_EMPTY_WINDOW,
				  tcv_window_start(axis, empty) < 0 ?
					  names->before :
					  names->after,
				  empty, 0);

	return tcv_check_range(why, names->windows, axis->windows, 1,
			       TCV_MAX_SIZE);
}

static int check_axis(struct tcv_windows *axis, bool ceil,
		      const struct axis_names *names,
		      struct drm_tinycv_refusal *why)
{
	const u32 most = TCV_MAX_WINDOW;

	if (tcv_check_range(why, names->size, axis->size, 1, TCV_MAX_SIZE) ||
	    tcv_check_range(why, names->kernel, axis->kernel, 1, most) ||
	    tcv_check_range(why, names->stride, axis->stride, 1, most) ||
	    tcv_check_range(why, names->dilation, axis->dilation, 1, most) ||
	    tcv_check_range(why, names->before, axis->before, 0, most) ||
	    tcv_check_range(why, names->after, axis->after, 0, most) ||
	    count_windows(axis, ceil, names, why))
		return tcv_errno(why);
	return 0;
}

int tcv_pool_size(const struct drm_tinycv_pool *pool, u32 width, u32 height,
		  u32 *out_width, u32 *out_height,
		  struct drm_tinycv_refusal *why)
{
	struct tcv_windows columns = columns_of(pool, width, 0);
	struct tcv_windows rows = rows_of(pool, height, 0);
	bool ceil = pool->flags & DRM_TINYCV_POOL_CEIL;

	if (tcv_check_enum(why, "pool.mode", pool->mode, DRM_TINYCV_POOL_L2) ||
	    tcv_check_flags(why, "pool.flags", pool->flags, POOL_FLAGS) ||
	    check_axis(&columns, ceil, &column_names, why) ||
	    check_axis(&rows, ceil, &row_names, why))
		return tcv_errno(why);

	*out_width = columns.windows;
	*out_height = rows.windows;
	return 0;
}

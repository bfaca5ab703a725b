// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The eight rotations and mirrors. */
#include "move.h"

#define ORIENT_FLAGS                                           \
	(DRM_TINYCV_ORIENT_FLIP_H | DRM_TINYCV_ORIENT_FLIP_V | \
	 DRM_TINYCV_ORIENT_TRANSPOSE)

/* A transposed tile reads and writes whole cache lines where it can. */
#define TILE_SIDE 64U

/* Any orientation is: mirror the source, then perhaps transpose it. */
struct mapping {
	bool mirror_x;
	bool mirror_y;
	bool transpose;
};

struct orient {
	const struct tcv_move_kernels *kernels;
	const struct drm_tinycv_op *op;
	const struct tcv_band *band;
	struct mapping map;
	u32 channels;
	u32 pixel;
	u32 step_columns;
	u32 step_rows;
	u32 x;
	u32 y;
};

static struct mapping mapping_of(const struct drm_tinycv_orient *orient)
{
	bool flip_h = orient->flags & DRM_TINYCV_ORIENT_FLIP_H;
	bool flip_v = orient->flags & DRM_TINYCV_ORIENT_FLIP_V;
	bool transpose = orient->flags & DRM_TINYCV_ORIENT_TRANSPOSE;
	bool sideways = orient->turns & 1;

	return (struct mapping){
		.mirror_x = (orient->turns >= 2) ^ (sideways ? flip_v : flip_h),
		.mirror_y = (orient->turns == 1 || orient->turns == 2) ^
			    (sideways ? flip_h : flip_v),
		.transpose = sideways ^ transpose,
	};
}

static u32 tile_side(u32 channels)
{
	u32 side = TILE_SIDE;

	while (side * side * channels > 2 * TCV_MOVE_STEP)
		side /= 2;
	return side;
}

static u64 transpose_work(u32 width, u32 height, u32 channels)
{
	u32 side = tile_side(channels);
	u64 tile_rows = (u64)DIV_ROUND_UP(width, side) * height +
			(u64)DIV_ROUND_UP(height, side) * width;

	return (u64)width * height * channels * TCV_MOVE_WORK +
	       tile_rows * TCV_MOVE_ROW_WORK;
}

static int orient_check(const struct tcv_task *task, struct tcv_needs *needs,
			struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_op *op = &task->op;
	bool transpose = mapping_of(&op->orient).transpose;
	u32 width = transpose ? op->src.height : op->src.width;
	u32 height = transpose ? op->src.width : op->src.height;
	u32 channels = tcv_channels(&op->src);

	needs->state = sizeof(struct orient);
	needs->work = transpose ? transpose_work(width, height, channels) :
				  tcv_move_work(width, height, channels);
	needs->work += (u64)height * 2 * TCV_MOVE_ROW_WORK;

	if (tcv_check_range(why, "orient.turns", op->orient.turns, 0, 3) ||
	    tcv_check_flags(why, "orient.flags", op->orient.flags,
			    ORIENT_FLAGS) ||
	    tcv_check_same_pixels(op, why) ||
	    tcv_check_dst_size(op, width, height, why))
		return tcv_errno(why);
	return 0;
}

static void orient_plan(void *state, const struct tcv_task *task,
			const struct tcv_kernels *kernels)
{
	struct orient *o = state;

	o->kernels = kernels->move;
	o->op = &task->op;
	o->map = mapping_of(&task->op.orient);
	o->channels = tcv_channels(&task->op.src);
	o->pixel = tcv_pixel_size(&task->op.src);
	o->step_rows = o->map.transpose ? tile_side(o->channels) : 1;
	o->step_columns = o->map.transpose ? o->step_rows :
					     TCV_MOVE_STEP / o->channels;
}

static void orient_start(void *state, const struct tcv_band *band)
{
	struct orient *o = state;

	o->band = band;
	o->x = 0;
	o->y = band->first;
}

/* The lowest address of @count pixels from (@x, @y) of the mirrored source. */
static const u8 *src_at(const struct orient *o, u32 x, u32 y, u32 count)
{
	const struct drm_tinycv_image *src = &o->op->src;
	size_t column = o->map.mirror_x ? src->width - x - count : x;
	size_t row = o->map.mirror_y ? src->height - 1 - y : y;

	return o->band->src[0] + row * src->planes[0].stride +
	       column * o->pixel;
}

static u8 *dst_at(const struct orient *o, size_t x, size_t y)
{
	return o->band->dst[0] + y * o->op->dst.planes[0].stride + x * o->pixel;
}

static u32 move_span(const struct orient *o, u32 count)
{
	const u8 *src = src_at(o, o->x, o->y, count);
	u8 *dst = dst_at(o, o->x, o->y);

	if (o->map.mirror_x)
		o->kernels->reverse(dst, src, count, o->pixel);
	else
		o->kernels->copy(dst, src, count * o->pixel);
	return TCV_MOVE_STEP_WORK;
}

static u32 move_tile(const struct orient *o, u32 columns, u32 rows)
{
	ptrdiff_t dst_stride = o->op->dst.planes[0].stride;
	ptrdiff_t src_stride = o->op->src.planes[0].stride;
	struct tcv_tile tile = {
		.dst = dst_at(o, o->x, o->y + (o->map.mirror_x ? rows - 1 : 0)),
		.src = src_at(o, o->y, o->x, rows),
		.dst_stride = o->map.mirror_x ? -dst_stride : dst_stride,
		.src_stride = o->map.mirror_y ? -src_stride : src_stride,
		.columns = columns,
		.rows = rows,
		.pixel = o->pixel,
	};

	o->kernels->transpose(&tile);
	return (columns + rows) * TCV_MOVE_ROW_WORK;
}

static bool orient_run(void *state, s32 *budget)
{
	struct orient *o = state;
	u32 width = o->op->dst.width;

	while (*budget > 0 && o->y < o->band->end) {
		u32 columns = min(width - o->x, o->step_columns);
		u32 rows = min(o->band->end - o->y, o->step_rows);

		*budget -= o->map.transpose ? move_tile(o, columns, rows) :
					      move_span(o, columns);
		*budget -= columns * rows * o->channels * TCV_MOVE_WORK;
		o->x += columns;
		if (o->x == width) {
			o->x = 0;
			o->y += rows;
			*budget -= rows * 2 * TCV_MOVE_ROW_WORK;
		}
	}
	return o->y == o->band->end;
}

const struct tcv_op tcv_orient_op = {
	.params_size = sizeof(struct drm_tinycv_orient),
	.check = orient_check,
	.plan = orient_plan,
	.start = orient_start,
	.run = orient_run,
};

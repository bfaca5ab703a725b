// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The eight rotations and mirrors. */
#include "move.h"
#include "orientation.h"

/* A transposed tile reads and writes whole cache lines where it can. */
#define TILE_SIDE 64U

struct orient {
	const struct tcv_kernels *kernels;
	struct tcv_orientation map;
	u32 src_width;
	u32 src_height;
	u32 channels;
	u32 pixel;
	u32 step_columns;
	u32 step_rows;
	ptrdiff_t src_stride;
	ptrdiff_t dst_stride;
};

static u32 tile_side(u32 channels)
{
	u32 side = TILE_SIDE;

	while (side * side * channels > 2 * TCV_MOVE_STEP)
		side /= 2;
	return side;
}

/* Each row of a tile costs a jump, in the source and in the destination. */
static u64 transpose_work(u32 width, u32 height, u32 channels)
{
	u32 side = tile_side(channels);
	u64 tile_rows = (u64)DIV_ROUND_UP(width, side) * height +
			(u64)DIV_ROUND_UP(height, side) * width;

	return tcv_work(tile_rows, 0);
}

static int orient_check(const struct tcv_task *task, struct tcv_needs *needs,
			struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_op *op = &task->op;
	bool transpose =
		tcv_orientation(op->orient.turns, op->orient.flags).transpose;
	u32 width = transpose ? op->src.height : op->src.width;
	u32 height = transpose ? op->src.width : op->src.height;
	u32 channels = tcv_channels(&op->src);
	u64 work = tcv_move_work(height, (u64)width * height * channels);

	if (transpose)
		work += transpose_work(width, height, channels);
	tcv_move_needs(needs, sizeof(struct orient), work);

	if (tcv_check_range(why, "orient.turns", op->orient.turns, 0, 3) ||
	    tcv_check_flags(why, "orient.flags", op->orient.flags,
			    TCV_ORIENT_FLAGS) ||
	    tcv_check_same_pixels(op, why) ||
	    tcv_check_dst_size(op, width, height, why))
		return tcv_errno(why);
	return 0;
}

static void orient_plan(const struct tcv_task *task,
			const struct tcv_kernels *kernels, u64 *arena)
{
	const struct drm_tinycv_op *op = &task->op;
	struct orient *o = tcv_alloc(arena, sizeof(*o));

	o->kernels = kernels;
	o->map = tcv_orientation(op->orient.turns, op->orient.flags);
	o->src_width = op->src.width;
	o->src_height = op->src.height;
	o->channels = tcv_channels(&op->src);
	o->pixel = tcv_pixel_size(&op->src);
	o->step_rows = o->map.transpose ? tile_side(o->channels) : 1;
	o->step_columns = o->map.transpose ? o->step_rows :
					     TCV_MOVE_STEP / o->channels;
	o->src_stride = op->src.planes[0].stride;
	o->dst_stride = op->dst.planes[0].stride;
}

/* The lowest address of @count pixels from (@x, @y) of the mirrored source. */
static const u8 *src_at(const struct tcv_move_cursor *at, u32 x, u32 y,
			u32 count)
{
	const struct orient *o = at->plan;
	size_t column = o->map.mirror_x ? o->src_width - x - count : x;
	size_t row = o->map.mirror_y ? o->src_height - 1 - y : y;

	return at->band->src[0] + row * o->src_stride + column * o->pixel;
}

static u8 *dst_at(const struct tcv_move_cursor *at, size_t y)
{
	const struct orient *o = at->plan;

	return at->band->dst[0] + y * o->dst_stride + (size_t)at->x * o->pixel;
}

static void move_span(const struct tcv_move_cursor *at, u32 count)
{
	const struct orient *o = at->plan;
	const u8 *src = src_at(at, at->x, at->y, count);
	u8 *dst = dst_at(at, at->y);

	if (o->map.mirror_x)
		o->kernels->reverse(dst, src, count, o->pixel,
				    o->map.mirror_y ? -o->src_stride :
						      o->src_stride);
	else
		o->kernels->copy(dst, src, count * o->pixel);
}

static void move_tile(const struct tcv_move_cursor *at, u32 columns, u32 rows)
{
	const struct orient *o = at->plan;
	struct tcv_tile tile = {
		.dst = dst_at(at, at->y + (o->map.mirror_x ? rows - 1 : 0)),
		.src = src_at(at, at->y, at->x, rows),
		.dst_stride = o->map.mirror_x ? -o->dst_stride : o->dst_stride,
		.src_stride = o->map.mirror_y ? -o->src_stride : o->src_stride,
		.columns = columns,
		.rows = rows,
		.pixel = o->pixel,
	};

	tile.ahead = (ptrdiff_t)columns * tile.src_stride;
	o->kernels->transpose(&tile);
}

static bool orient_run(void *cursor, s32 *budget)
{
	struct tcv_move_cursor *at = cursor;
	const struct orient *o = at->plan;
	u32 width = o->map.transpose ? o->src_height : o->src_width;

	while (*budget > 0 && at->y < at->band->end) {
		u32 columns = min(width - at->x, o->step_columns);
		u32 rows = min(at->band->end - at->y, o->step_rows);

		if (o->map.transpose) {
			move_tile(at, columns, rows);
			*budget -= tcv_work(columns + rows, 0);
		} else {
			move_span(at, columns);
		}
		*budget -= tcv_move_work(0, (u64)columns * rows * o->channels);
		at->x += columns;
		if (at->x == width) {
			at->x = 0;
			at->y += rows;
			*budget -= tcv_move_work(rows, 0);
		}
	}
	return at->y == at->band->end;
}

const struct tcv_op tcv_orient_op = {
	.params_size = sizeof(struct drm_tinycv_orient),
	.check = orient_check,
	.plan = orient_plan,
	.open = tcv_move_open,
	.start = tcv_move_start,
	.run = orient_run,
};

// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "edge.h"
#include "kernels/bilinear.h"
#include "walk.h"

static const struct tinycv_taps only_fill = { .count = 1,
					      .fill = TINYCV_FILL_ALL };

void tinycv_walk_scale(struct tinycv_walk *walk, u32 size,
		       struct tinycv_run crop, struct tinycv_run content,
		       u32 filter, u32 coords)
{
	*walk = (struct tinycv_walk){
		.kind = TINYCV_WALK_SCALE,
		.size = size,
		.step = 1,
		.content = content,
		.crop = crop,
		.bits = filter == DRM_TINYCV_FILTER_LINEAR ? TCV_WEIGHT_BITS :
							     0,
	};
	tcv_axis_init(&walk->axis, crop.length, content.length, coords,
		      walk->bits);
	tcv_axis_seek(&walk->axis, 0);
}

void tinycv_walk_pool(struct tinycv_walk *walk, struct tcv_windows windows)
{
	*walk = (struct tinycv_walk){
		.kind = TINYCV_WALK_POOL,
		.size = windows.size,
		.step = windows.dilation,
		.windows = windows,
	};
}

void tinycv_walk_move(struct tinycv_walk *walk, u32 size, u32 before,
		      u32 border)
{
	*walk = (struct tinycv_walk){
		.kind = TINYCV_WALK_MOVE,
		.size = size,
		.step = 1,
		.content = { (s32)before, size },
		.border = border,
	};
}

static struct tinycv_taps scaled_taps(struct tinycv_walk *walk, u32 output)
{
	u32 x = output - walk->content.start, position, first;
	struct tinycv_taps taps = {};

	if (x >= walk->content.length)
		return only_fill;
	if (walk->axis.x != x)
		tcv_axis_seek(&walk->axis, x);

	position = tcv_axis_next(&walk->axis);
	first = position >> walk->bits;
	taps.weight = position - (first << walk->bits);
	taps.count = taps.weight ? 2 : 1;
	if (walk->mirror) {
		first = walk->crop.length - first - taps.count;
		taps.weight = -taps.weight;
	}

	first += walk->crop.start;
	taps.first = (s32)first;
	if (first >= walk->size)
		taps.fill |= TINYCV_FILL_FIRST;
	if (first + taps.count - 1 >= walk->size)
		taps.fill |= TINYCV_FILL_REST;
	return taps.fill == TINYCV_FILL_ALL ? only_fill : taps;
}

static struct tinycv_taps pooled_taps(const struct tcv_windows *windows,
				      u32 output)
{
	struct tcv_range range =
		tcv_clip_taps(windows, tcv_window_start(windows, output),
			      windows->kernel);

	return (struct tinycv_taps){
		.first = (s32)range.first,
		.count = range.count,
		.weight = tcv_window_divisor(windows, output),
	};
}

static struct tinycv_taps moved_taps(const struct tinycv_walk *walk, u32 output)
{
	s32 x = (s32)output - walk->content.start;
	u32 source = tcv_edge_source(walk->border, x, walk->size);

	if (walk->border == DRM_TINYCV_BORDER_CONSTANT && (u32)x >= walk->size)
		return only_fill;
	if (walk->mirror)
		source = walk->size - 1 - source;
	return (struct tinycv_taps){ .first = (s32)source, .count = 1 };
}

struct tinycv_taps tinycv_walk_to(struct tinycv_walk *walk, u32 output)
{
	if (walk->kind == TINYCV_WALK_SCALE)
		return scaled_taps(walk, output);
	if (walk->kind == TINYCV_WALK_POOL)
		return pooled_taps(&walk->windows, output);
	return moved_taps(walk, output);
}

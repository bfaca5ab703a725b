/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* An operation in the core's terms: all that its tiles have in common. */
#ifndef TINYCV_SHAPE_H
#define TINYCV_SHAPE_H

#include "core.h"
#include "layout.h"
#include "logic.h"
#include "weights.h"

/* Only the kernel's stack is short. */
#ifndef __KERNEL__
#define noinline_for_stack
#endif

/* Four sides of a border or of a picture, the picture, and the ends of patches. */
#define TINYCV_MAX_AREAS (TCV_BORDER_SIDES + 2)
#define TINYCV_PICTURE_AREA TCV_BORDER_SIDES

/* With aligned rows, strips that are a multiple of this wide share no bus word. */
#define TINYCV_STRIP_ALIGN 16U

/**
 * enum tinycv_content - What an area is made of
 * @TINYCV_SAMPLED: What the walks give, which may be the fill.
 * @TINYCV_RESAMPLED: What the filters give.
 * @TINYCV_FILL: The fill.
 * @TINYCV_ZERO_POINT: The zero point.
 * @TINYCV_SPARE: The zeros that end patches. It has a column for each patch.
 */
enum tinycv_content {
	TINYCV_SAMPLED,
	TINYCV_RESAMPLED,
	TINYCV_FILL,
	TINYCV_ZERO_POINT,
	TINYCV_SPARE,
};

/* A part of the destination, or of its canvas. It may be empty. */
struct tinycv_area {
	struct drm_tinycv_rect rect;
	enum tinycv_content content;
};

/* How positions lead to the bytes of a plane; see %TINYCV_HW_LINE_FIRST. */
struct tinycv_line {
	u8 plane;
	u8 first;
	u8 halve;
	u8 scale;
};

/*
 * An operation, for the core.
 * @header: What the headers of its tiles share.
 * @sampling: The sampling word of the areas that have a source.
 * @x: Its columns, in pixels.
 * @y: Its rows.
 * @across: If it is resampled, its columns.
 * @down: If it is resampled, its rows.
 * @areas: What it writes, in order.
 * @lanes: Elements that the core makes at once.
 * @groups: Columns of the core, of @lanes each, in a pixel.
 * @pitch: Positions in a source pixel: 1 for YUV, and else its bytes in a plane.
 * @reach: Positions that a pixel of a tap reads.
 * @room: Source positions that fit in the line buffers.
 * @max_columns: The most in a strip of an area that has a source.
 * @paired: A tap reads two adjacent pixels.
 * @wide: A window is too long for the lines, and takes passes for each tap.
 * @halved_rows: The chroma planes have half as many rows.
 * @origin: Bytes from the start of the source's first plane to its pixels.
 * @target: The destination or its canvas, and a letterbox's table.
 * @layout: Where its columns and rows lie.
 * @spare: Where the area %TINYCV_SPARE lies.
 * @mapped: Bit n is set if lane n needs values of its own.
 * @rotation: The bit count of a rotl.
 * @zero_point: The element of the areas %TINYCV_ZERO_POINT.
 */
struct tinycv_shape {
	struct tinycv_hw_header header;
	u32 sampling;
	struct tinycv_walk x;
	struct tinycv_walk y;
	struct tinycv_filter across;
	struct tinycv_filter down;
	struct tinycv_area areas[TINYCV_MAX_AREAS];
	u32 lanes;
	u32 groups;
	u32 pitch;
	u32 reach;
	u32 room;
	u32 max_columns;
	bool paired;
	bool wide;
	bool halved_rows;
	u32 num_lines;
	struct tinycv_line lines[TINYCV_HW_LINES];
	u32 origin;
	struct tcv_target target;
	struct tinycv_layout layout;
	struct tinycv_layout spare;
	u32 mapped;
	u32 rotation;
	s32 zero_point;
};

/*
 * @task must have passed tinycv_logic_check(). Its table must outlive @shape. A shape
 * takes most of a kernel's stack frame, so keep other large objects out of its own.
 */
void tinycv_shape_init(struct tinycv_shape *shape,
		       const struct tinycv_logic *logic,
		       const struct tcv_task *task);

/*
 * If two windows of a pooling do not fit in a line, most of what a strip read would
 * go unused, so each column of taps is read separately.
 */
bool tinycv_pool_is_wide(const struct tinycv_logic *logic,
			 const struct drm_tinycv_op *op);

static inline bool tinycv_area_is_empty(const struct tinycv_area *area)
{
	return !area->rect.width || !area->rect.height;
}

static inline const struct tinycv_layout *
tinycv_area_layout(const struct tinycv_shape *shape,
		   const struct tinycv_area *area)
{
	return area->content == TINYCV_SPARE ? &shape->spare : &shape->layout;
}

/* The most columns of a strip. */
u32 tinycv_area_columns(const struct tinycv_shape *shape,
			const struct tinycv_area *area);

/* The header of an area's tiles, but for its counts. */
struct tinycv_hw_header tinycv_area_header(const struct tinycv_shape *shape,
					   const struct tinycv_area *area);

/**
 * struct tinycv_segments - How the resampler reads a row of a strip
 * @count: Passes.
 * @advance: Pixels that each weighs.
 * @length: Pixels that each reads. Each starts an even number after the first.
 */
struct tinycv_segments {
	u32 count;
	u32 advance;
	u32 length;
};

struct tinycv_segments tinycv_shape_segments(const struct tinycv_shape *shape,
					     u32 pixels);

/* The resampler's cycles for a step, and for a column of a sum. */
static inline u32 tinycv_shape_beats(const struct tinycv_shape *shape)
{
	return shape->sampling & TINYCV_HW_SAMPLING_ALPHA ? 2 : 1;
}

/* The lanes that have the same values as @lane, as bits. */
u32 tinycv_shape_lanes_like(const struct tinycv_shape *shape, u32 lane);
/* The word of the table of values that @lane has for @value. */
__le32 tinycv_shape_value(const struct tinycv_shape *shape, u32 lane,
			  u32 value);
/* The word that gives the zero point. */
__le32 tinycv_shape_zero_point(const struct tinycv_shape *shape);

#endif /* TINYCV_SHAPE_H */

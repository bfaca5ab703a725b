/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* An operation in the core's terms: all that its tiles have in common. */
#ifndef TINYCV_SHAPE_H
#define TINYCV_SHAPE_H

#include "pixels/target.h"
#include "support.h"
#include "tinycv_hw.h"
#include "walk.h"

/* A border in place is written as its four sides. */
#define TINYCV_MAX_AREAS TCV_BORDER_SIDES

/* With aligned rows, strips that are a multiple of this wide share no bus word. */
#define TINYCV_STRIP_ALIGN 16

/* How positions lead to the bytes of a plane; see %TINYCV_HW_LINE_FIRST. */
struct tinycv_line {
	u8 plane;
	u8 first;
	u8 halve;
	u8 scale;
};

/*
 * An operation, for the core.
 * @header: The sampling and storing fields of every tile's header.
 * @x: Its columns, in pixels.
 * @y: Its rows.
 * @areas: The parts of the destination to write. Some may be empty.
 * @lanes: Elements that the core makes at once.
 * @groups: Columns of the core, of @lanes each, in a pixel.
 * @pitch: Positions in a source pixel: 1 for YUV, and else its bytes.
 * @reach: Positions that a tap reads.
 * @room: Source positions that fit in the line buffers.
 * @max_columns: The most in a strip.
 * @wide: A window is too long for the lines, and takes passes for each tap.
 * @halved_rows: The chroma planes have half as many rows.
 * @origin: Bytes from the start of the source's first plane to its pixels.
 * @target: The destination, and a letterbox's table.
 * @mapped: Bit n is set if lane n needs values of its own.
 * @rotation: The bit count of a rotl.
 */
struct tinycv_shape {
	struct tinycv_hw_header header;
	struct tinycv_walk x;
	struct tinycv_walk y;
	struct drm_tinycv_rect areas[TINYCV_MAX_AREAS];
	u32 lanes;
	u32 groups;
	u32 pitch;
	u32 reach;
	u32 room;
	u32 max_columns;
	bool wide;
	bool halved_rows;
	u32 num_lines;
	struct tinycv_line lines[TINYCV_HW_LINES];
	u32 origin;
	struct tcv_target target;
	u32 mapped;
	u32 rotation;
};

/* @task must have passed tinycv_logic_check(). Its table must outlive @shape. */
void tinycv_shape_init(struct tinycv_shape *shape,
		       const struct tinycv_logic *logic,
		       const struct tcv_task *task);

/* Writes the values of @lane. Returns the lanes that they serve, as bits. */
u32 tinycv_shape_values(const struct tinycv_shape *shape, u32 lane,
			__le32 *values);

#endif /* TINYCV_SHAPE_H */

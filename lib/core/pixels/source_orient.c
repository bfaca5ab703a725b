// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "source_orient.h"
#include "source_read.h"

/* A tile reads at least a whole cache line from each source row. */
#define TILE_COLUMNS 64U
#define TILE_ROWS 16U

#define MIRRORED_COLUMNS 1024U
#define NO_BLOCK U32_MAX

/*
 * The plan of an orienter.
 * @source: The source before it is oriented.
 * @selection: Every column of @source, unless it is direct.
 * @stride: Bytes between the rows of a block.
 */
struct tcv_orienter_plan {
	struct tcv_source source;
	struct tcv_selection selection;
	struct tcv_orientation orient;
	u32 pixel;
	u32 width;
	u32 height;
	u32 block_rows;
	size_t stride;
};

/*
 * The cursor of an orienter.
 * @read: A buffer for the source pixels of one step.
 * @rows: Buffers for an even and an odd block.
 * @blocks: The number of the block in each buffer.
 * @x: The next column of the block that is being made.
 * @y: The next row of that block, counted from its top.
 */
struct tcv_orienter {
	const struct tcv_orienter_plan *plan;
	struct tcv_reader reader;
	u8 *read;
	u8 *rows;
	u32 blocks[2];
	u32 x;
	u32 y;
};

static void describe(struct tcv_orienter_plan *plan, struct tcv_source *source,
		     struct tcv_orientation orient, u64 *arena)
{
	const struct tcv_area *crop = &plan->source.crop;
	const struct tcv_target same = { .channels = source->channels };

	plan->source = *source;
	plan->orient = orient;
	plan->pixel = source->planes * source->pixel;
	plan->width = orient.transpose ? crop->height : crop->width;
	plan->height = orient.transpose ? crop->width : crop->height;
	plan->block_rows = orient.transpose ? TILE_COLUMNS : TCV_ORIENTED_ROWS;
	plan->stride = tcv_block_stride(plan->width * plan->pixel);

	tcv_alloc(arena, sizeof(*plan));
	if (!source->direct)
		tcv_selection_alloc(&plan->selection, source, crop->width,
				    arena);

	source->crop = (struct tcv_area){ 0, 0, plan->width, plan->height };
	source->frame = (struct tcv_frame){
		.components[0] = { .stride = plan->stride,
				   .pitch = plan->pixel },
		.count = 1,
		.width = plan->width,
		.height = plan->height,
		.channels = source->channels,
		.type = source->frame.type,
		.reversed = source->conversion.reversed,
	};
	tcv_source_describe(source, &same);
	source->row_mask = 2 * plan->block_rows - 1;
}

static void alloc_cursor(struct tcv_orienter *orienter,
			 const struct tcv_orienter_plan *plan, u64 *arena)
{
	u64 step = max(MIRRORED_COLUMNS, TILE_COLUMNS * TILE_ROWS);
	u32 rows = min(2 * plan->block_rows, plan->height);

	tcv_alloc(arena, sizeof(*orienter));
	orienter->plan = plan;
	tcv_reader_alloc(&orienter->reader, &plan->source, MIRRORED_COLUMNS,
			 arena);
	orienter->read = tcv_alloc(arena, step * plan->pixel);
	orienter->rows = tcv_alloc(arena, (u64)rows * plan->stride);
}

/* Cost of orienting @count pixels from each of @rows source rows. */
static u32 step_work(const struct tcv_orienter_plan *plan, u32 count, u32 rows)
{
	const struct tcv_source *source = &plan->source;

	return rows * (tcv_source_work(source, source->direct ? 0 : count) +
		       2 * count * plan->pixel);
}

u32 tcv_orienter_needs(struct tcv_source *source, struct tcv_orientation orient,
		       struct tcv_needs *needs)
{
	struct tcv_orienter_plan plan;
	struct tcv_orienter orienter;
	u32 rows;

	describe(&plan, source, orient, &needs->plan);
	alloc_cursor(&orienter, &plan, &needs->cursor);

	rows = min(plan.block_rows, plan.height);
	if (!orient.transpose)
		return step_work(&plan, plan.width, 1);
	return step_work(&plan, rows, plan.width) / rows;
}

const struct tcv_orienter_plan *
tcv_orienter_make_plan(struct tcv_source *source, struct tcv_orientation orient,
		       u64 *arena)
{
	struct tcv_orienter_plan *plan = tcv_arena_next(arena);

	describe(plan, source, orient, arena);
	if (!plan->source.direct)
		tcv_source_select_run(&plan->source, &plan->selection, 0,
				      plan->source.crop.width);
	return plan;
}

struct tcv_orienter *tcv_orienter_open(const struct tcv_orienter_plan *plan,
				       u64 *arena)
{
	struct tcv_orienter *orienter = tcv_arena_next(arena);

	alloc_cursor(orienter, plan, arena);
	return orienter;
}

void tcv_orienter_bind(struct tcv_orienter *orienter, const u8 *const *planes,
		       struct tcv_reader *reader)
{
	const u8 *rows = orienter->rows;

	tcv_reader_bind(&orienter->reader, planes);
	tcv_reader_bind(reader, &rows);
	orienter->blocks[0] = NO_BLOCK;
	orienter->blocks[1] = NO_BLOCK;
	orienter->x = 0;
	orienter->y = 0;
}

/*
 * Returns the lowest address of a part of the source, after reading it if
 * needed. @part->x counts mirrored columns.
 */
static const u8 *fetch(struct tcv_orienter *orienter,
		       const struct tcv_area *part, ptrdiff_t *stride)
{
	const struct tcv_orienter_plan *plan = orienter->plan;
	struct tcv_span span = { &plan->selection, part->x, part->width,
				 part->y, part->height };

	if (plan->orient.mirror_x)
		span.first = plan->source.crop.width - span.first - span.count;
	if (plan->source.direct) {
		*stride = tcv_source_stride(&plan->source);
		return tcv_source_row(&orienter->reader, span.y) +
		       (size_t)span.first * plan->pixel;
	}

	*stride = (ptrdiff_t)span.count * (ptrdiff_t)plan->pixel;
	for (s32 i = 0; i < (s32)part->height; i++, span.y++)
		tcv_source_read_packed(&orienter->reader, &span,
				       orienter->read + i * *stride);
	return orienter->read;
}

static u8 *oriented_at(const struct tcv_orienter *orienter, u32 y)
{
	const struct tcv_orienter_plan *plan = orienter->plan;

	return orienter->rows +
	       (y & (2 * plan->block_rows - 1)) * plan->stride +
	       (size_t)orienter->x * plan->pixel;
}

/*
 * These two do one step of the block that starts at row @top, and return its
 * cost.
 */

static s32 mirror_span(struct tcv_orienter *orienter, u32 top)
{
	const struct tcv_orienter_plan *plan = orienter->plan;
	const struct tcv_area part = {
		orienter->x, top + orienter->y,
		min(plan->width - orienter->x, MIRRORED_COLUMNS), 1
	};
	ptrdiff_t stride;
	const u8 *from = fetch(orienter, &part, &stride);

	plan->source.kernels->reverse(oriented_at(orienter, part.y), from,
				      part.width, plan->pixel,
				      plan->source.direct ? stride : 0);
	orienter->x += part.width;
	orienter->y += orienter->x == plan->width;
	return step_work(plan, part.width, 1);
}

static s32 transpose_tile(struct tcv_orienter *orienter, u32 top, u32 rows)
{
	const struct tcv_orienter_plan *plan = orienter->plan;
	const struct tcv_area part = { top, orienter->x, rows,
				       min(plan->width - orienter->x,
					   TILE_ROWS) };
	bool upwards = plan->orient.mirror_x;
	ptrdiff_t stride = plan->stride;
	struct tcv_tile tile = {
		.dst = oriented_at(orienter, upwards ? top + rows - 1 : top),
		.dst_stride = upwards ? -stride : stride,
		.columns = part.height,
		.rows = rows,
		.pixel = plan->pixel,
	};

	tile.src = fetch(orienter, &part, &tile.src_stride);
	if (plan->source.direct)
		tile.ahead = (ptrdiff_t)(2 * TILE_ROWS) * tile.src_stride;
	plan->source.kernels->transpose(&tile);
	orienter->x += part.height;
	if (orienter->x == plan->width)
		orienter->y = rows;
	return step_work(plan, rows, part.height);
}

static s32 make_block(struct tcv_orienter *orienter, u32 block)
{
	const struct tcv_orienter_plan *plan = orienter->plan;
	u32 top = block * plan->block_rows;
	u32 rows = min(plan->block_rows, plan->height - top);
	s32 work = plan->orient.transpose ?
			   transpose_tile(orienter, top, rows) :
			   mirror_span(orienter, top);

	if (tcv_frame_is_copied(&plan->source.frame))
		work += tcv_copies_take_work(&orienter->reader.copies);
	if (orienter->x == plan->width)
		orienter->x = 0;
	if (orienter->y == rows) {
		orienter->y = 0;
		orienter->blocks[block % 2] = block;
	}
	return work;
}

s32 tcv_orienter_prepare(struct tcv_orienter *orienter, u32 y, u32 count)
{
	u32 rows = orienter->plan->block_rows;

	for (u32 block = y / rows; block * rows < y + count; block++)
		if (orienter->blocks[block % 2] != block)
			return make_block(orienter, block);
	return 0;
}

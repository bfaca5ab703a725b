// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "source_read.h"
#include "turn_before.h"

/* A tile is a cache line wide, and so are the rows that it converts. */
#define TILE_COLUMNS 64U
#define TILE_ROWS 16U

#define MIRRORED_COLUMNS 1024U
#define NO_BLOCK U32_MAX

/**
 * struct tcv_turning - The plan
 * @source: What is turned.
 * @selection: Every column of that, unless it is direct.
 * @turn: How.
 * @pixel: Bytes in a turned pixel.
 * @width: Columns of a turned row.
 * @height: Turned rows.
 * @block_rows: Those in a block.
 * @stride: Bytes between them.
 */
struct tcv_turning {
	struct tcv_source source;
	struct tcv_selection selection;
	struct tcv_orientation turn;
	u32 pixel;
	u32 width;
	u32 height;
	u32 block_rows;
	size_t stride;
};

/**
 * struct tcv_turner - The cursor
 * @plan: The plan.
 * @reader: Of its source.
 * @read: Room for the pixels of a step, before they are turned.
 * @rows: An even and an odd block.
 * @blocks: Which those are.
 * @x: The column at which the block that is being made goes on.
 * @y: Its row, counted from the top of the block.
 */
struct tcv_turner {
	const struct tcv_turning *plan;
	struct tcv_reader reader;
	u8 *read;
	u8 *rows;
	u32 blocks[2];
	u32 x;
	u32 y;
};

static void describe(struct tcv_turning *plan, struct tcv_source *source,
		     struct tcv_orientation turn, u64 *arena)
{
	const struct tcv_area *crop = &plan->source.crop;
	const struct tcv_target same = { .channels = source->channels };

	plan->source = *source;
	plan->turn = turn;
	plan->pixel = source->channels;
	plan->width = turn.transpose ? crop->height : crop->width;
	plan->height = turn.transpose ? crop->width : crop->height;
	plan->block_rows = turn.transpose ? TILE_COLUMNS : TCV_TURNED_ROWS;
	plan->stride = tcv_block_stride(plan->width * plan->pixel);

	tcv_carve(arena, sizeof(*plan));
	if (!source->direct)
		tcv_selection_carve(&plan->selection, source, crop->width,
				    arena);

	source->crop = (struct tcv_area){ 0, 0, plan->width, plan->height };
	source->frame = (struct tcv_frame){
		.components[0] = { .stride = plan->stride,
				   .pitch = plan->pixel },
		.count = 1,
		.width = plan->width,
		.height = plan->height,
		.channels = plan->pixel,
		.type = DRM_TINYCV_TYPE_U8,
		.reversed = source->conversion.reversed,
	};
	tcv_source_describe(source, &same);
	source->row_mask = 2 * plan->block_rows - 1;
}

static void carve_cursor(struct tcv_turner *turner,
			 const struct tcv_turning *plan, u64 *arena)
{
	u64 step = max(MIRRORED_COLUMNS, TILE_COLUMNS * TILE_ROWS);
	u32 rows = min(2 * plan->block_rows, plan->height);

	tcv_carve(arena, sizeof(*turner));
	turner->plan = plan;
	tcv_reader_carve(&turner->reader, &plan->source, MIRRORED_COLUMNS,
			 arena);
	turner->read = tcv_carve(arena, step * plan->pixel);
	turner->rows = tcv_carve(arena, (u64)rows * plan->stride);
}

/* The work of turning @count pixels from each of @rows source rows. */
static u32 step_work(const struct tcv_turning *plan, u32 count, u32 rows)
{
	const struct tcv_source *source = &plan->source;

	return rows * (tcv_source_work(source, source->direct ? 0 : count) +
		       2 * count * plan->pixel);
}

u32 tcv_turning_needs(struct tcv_source *source, struct tcv_orientation turn,
		      struct tcv_needs *needs)
{
	struct tcv_turning plan;
	struct tcv_turner turner;
	u32 rows;

	describe(&plan, source, turn, &needs->plan);
	carve_cursor(&turner, &plan, &needs->cursor);

	rows = min(plan.block_rows, plan.height);
	if (!turn.transpose)
		return step_work(&plan, plan.width, 1);
	return step_work(&plan, rows, plan.width) / rows;
}

const struct tcv_turning *tcv_turning_plan(struct tcv_source *source,
					   struct tcv_orientation turn,
					   u64 *arena)
{
	struct tcv_turning *plan = tcv_carve(arena, 0);

	describe(plan, source, turn, arena);
	if (!plan->source.direct)
		tcv_source_select_run(&plan->source, &plan->selection, 0,
				      plan->source.crop.width);
	return plan;
}

struct tcv_turner *tcv_turner_open(const struct tcv_turning *plan, u64 *arena)
{
	struct tcv_turner *turner = tcv_carve(arena, 0);

	carve_cursor(turner, plan, arena);
	return turner;
}

void tcv_turner_bind(struct tcv_turner *turner, const u8 *const *planes,
		     struct tcv_reader *reader)
{
	const u8 *rows = turner->rows;

	tcv_reader_bind(&turner->reader, planes);
	tcv_reader_bind(reader, &rows);
	turner->blocks[0] = NO_BLOCK;
	turner->blocks[1] = NO_BLOCK;
	turner->x = 0;
	turner->y = 0;
}

/*
 * Finds a part of the source whose columns, once mirrored, start at @part->x.
 * Returns its lowest address.
 */
static const u8 *fetch(struct tcv_turner *turner, const struct tcv_area *part,
		       ptrdiff_t *stride)
{
	const struct tcv_turning *plan = turner->plan;
	struct tcv_span span = { &plan->selection, part->x, part->width,
				 part->y, 1 };

	if (plan->turn.mirror_x)
		span.first = plan->source.crop.width - span.first - span.count;
	if (plan->source.direct) {
		*stride = tcv_source_stride(&plan->source);
		return tcv_source_row(&turner->reader, span.y) +
		       (size_t)span.first * plan->pixel;
	}

	*stride = (ptrdiff_t)span.count * (ptrdiff_t)plan->pixel;
	for (s32 i = 0; i < (s32)part->height; i++, span.y++)
		tcv_source_read_packed(&turner->reader, &span,
				       turner->read + i * *stride);
	return turner->read;
}

static u8 *turned_at(const struct tcv_turner *turner, u32 y)
{
	const struct tcv_turning *plan = turner->plan;

	return turner->rows + (y & (2 * plan->block_rows - 1)) * plan->stride +
	       (size_t)turner->x * plan->pixel;
}

/* Both of these go on with the block from row @top, and return the work. */

static s32 mirror_span(struct tcv_turner *turner, u32 top)
{
	const struct tcv_turning *plan = turner->plan;
	const struct tcv_area part = {
		turner->x, top + turner->y,
		min(plan->width - turner->x, MIRRORED_COLUMNS), 1
	};
	ptrdiff_t stride;

	plan->source.kernels->reverse(turned_at(turner, part.y),
				      fetch(turner, &part, &stride), part.width,
				      plan->pixel);
	turner->x += part.width;
	turner->y += turner->x == plan->width;
	return step_work(plan, part.width, 1);
}

static s32 transpose_tile(struct tcv_turner *turner, u32 top, u32 rows)
{
	const struct tcv_turning *plan = turner->plan;
	const struct tcv_area part = {
		top, turner->x, rows, min(plan->width - turner->x, TILE_ROWS)
	};
	bool upwards = plan->turn.mirror_x;
	ptrdiff_t stride = plan->stride;
	struct tcv_tile tile = {
		.dst = turned_at(turner, upwards ? top + rows - 1 : top),
		.dst_stride = upwards ? -stride : stride,
		.columns = part.height,
		.rows = rows,
		.pixel = plan->pixel,
	};

	tile.src = fetch(turner, &part, &tile.src_stride);
	plan->source.kernels->transpose(&tile);
	turner->x += part.height;
	if (turner->x == plan->width)
		turner->y = rows;
	return step_work(plan, rows, part.height);
}

static s32 make_block(struct tcv_turner *turner, u32 block)
{
	const struct tcv_turning *plan = turner->plan;
	u32 top = block * plan->block_rows;
	u32 rows = min(plan->block_rows, plan->height - top);
	s32 work = plan->turn.transpose ? transpose_tile(turner, top, rows) :
					  mirror_span(turner, top);

	if (plan->source.frame.uncached)
		work += tcv_copies_take_work(&turner->reader.copies);
	if (turner->x == plan->width)
		turner->x = 0;
	if (turner->y == rows) {
		turner->y = 0;
		turner->blocks[block % 2] = block;
	}
	return work;
}

s32 tcv_turner_prepare(struct tcv_turner *turner, u32 y, u32 count)
{
	u32 rows = turner->plan->block_rows;

	for (u32 block = y / rows; block * rows < y + count; block++)
		if (turner->blocks[block % 2] != block)
			return make_block(turner, block);
	return 0;
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The bicubic sampler. Its horizontal pass comes first, and takes a block of
 * source rows at a time. The block is transposed, so that a vector holds one
 * column, and both passes weigh whole vectors with the same row kernel.
 */
#include "bicubic_weights.h"
#include "sampler.h"

#define BLOCK_ROWS TCV_BICUBIC_LANES
#define CARRY_SIZE sizeof(u64)
#define NO_BLOCK U32_MAX

/*
 * The most that is kept of scaled blocks. Where an output row needs more, they
 * are scaled again for each of the few that they count towards.
 */
#define KEPT_BYTES (4U << 20)

/* Elements of each row that a step transposes, or weighs down. */
#define STEP_ELEMENTS (TCV_STEP / BLOCK_ROWS)
#define READ_PIXELS 1024U

enum stage {
	STAGE_READ,
	STAGE_TRANSPOSE,
	STAGE_ACROSS,
	STAGE_TRANSPOSE_BACK,
	STAGE_DOWN,
};

/**
 * struct plan - The plan
 * @scale: The job.
 * @x: The horizontal weights.
 * @y: The vertical ones.
 * @size: Bytes in an element.
 * @pixel: Bytes in a pixel.
 * @src_width: The source columns that have weight.
 * @stride: Bytes between the rows of a scaled block.
 * @slots: How many of those are kept.
 * @keeps_all: They are all that an output row needs.
 * @kernel: The row kernel.
 * @selection: The columns that have weight, if the source is not direct.
 */
struct plan {
	const struct tcv_scale *scale;
	struct tcv_bicubic_axis x;
	struct tcv_bicubic_axis y;
	u32 size;
	u32 pixel;
	u32 src_width;
	size_t stride;
	u32 slots;
	bool keeps_all;
	tcv_bicubic_fn *kernel;
	struct tcv_selection selection;
};

/**
 * struct cursor - The cursor
 * @plan: The plan.
 * @io: The source and the sink.
 * @read: The rows of a block, if the source is not direct.
 * @columns: The block, transposed.
 * @scaled_columns: The same after the horizontal pass.
 * @kept: Scaled blocks; number n lies in slot n modulo &plan.slots.
 * @blocks: Which one is in each slot.
 * @across_carry: The sums of a column that takes more than a step.
 * @down_carry: Those of an output row that lies in more than one block.
 * @stage: What the next step does.
 * @y: The output row being made.
 * @end: Just past the last to make.
 * @block: The block of its source rows that is being added to it.
 * @x: Where across the stage goes on.
 * @part: And at which row, or at which tap.
 */
struct cursor {
	const struct plan *plan;
	struct tcv_io *io;
	u8 *read;
	u8 *columns;
	u8 *scaled_columns;
	u8 *kept;
	u32 *blocks;
	u8 *across_carry;
	u8 *down_carry;
	enum stage stage;
	u32 y;
	u32 end;
	u32 block;
	u32 x;
	u32 part;
};

static void describe(struct plan *plan, const struct tcv_scale *scale,
		     u64 *arena)
{
	const struct tcv_shape *shape = &scale->shape;
	u32 needed, room;

	tcv_carve(arena, sizeof(*plan));
	plan->scale = scale;
	plan->x = (struct tcv_bicubic_axis){ .src = shape->src_width,
					     .dst = shape->scaled_width,
					     .x = shape->x,
					     .count = shape->width };
	plan->y = (struct tcv_bicubic_axis){ .src = shape->src_height,
					     .dst = shape->scaled_height,
					     .x = shape->y,
					     .count = shape->height };
	tcv_bicubic_describe(&plan->x, arena);
	tcv_bicubic_describe(&plan->y, arena);

	plan->size = tcv_type_size(shape->type);
	plan->pixel = plan->size * shape->channels;
	plan->src_width = plan->x.end - plan->x.first;
	plan->stride = tcv_block_stride(shape->width * plan->pixel);

	needed = DIV_ROUND_UP(plan->y.taps - 1, BLOCK_ROWS) + 1;
	room = max_t(u32, KEPT_BYTES / BLOCK_ROWS / plan->stride, 2);
	plan->keeps_all = needed <= room;
	plan->slots = min(needed, room);
	if (!scale->source.direct)
		tcv_selection_carve(&plan->selection, &scale->source,
				    plan->src_width, arena);
}

static void carve_cursor(struct cursor *cursor, const struct plan *plan,
			 u64 *arena)
{
	const struct tcv_shape *shape = &plan->scale->shape;
	u64 column = (u64)BLOCK_ROWS * plan->pixel;
	u64 elements = ALIGN(shape->width, BLOCK_ROWS) * (u64)shape->channels;

	tcv_carve(arena, sizeof(*cursor));
	cursor->read = tcv_carve(arena, plan->scale->source.direct ?
						0 :
						plan->src_width * column);
	cursor->columns = tcv_carve(arena, plan->src_width * column);
	cursor->scaled_columns = tcv_carve(arena, shape->width * column);
	cursor->kept =
		tcv_carve(arena, (u64)plan->slots * BLOCK_ROWS * plan->stride);
	cursor->blocks = tcv_carve(arena, plan->slots * sizeof(u32));
	cursor->across_carry = tcv_carve(arena, column * CARRY_SIZE);
	cursor->down_carry = tcv_carve(arena, elements * CARRY_SIZE);
}

/* The work of weighing @taps of @count elements in one call. */
static u64 weighing_work(u64 taps, u64 count)
{
	return tcv_work(1, (taps + 1) * count);
}

static void bicubic_needs(const struct tcv_scale *scale,
			  struct tcv_needs *needs)
{
	const struct tcv_shape *shape = &scale->shape;
	const struct tcv_source *source = &scale->source;
	u64 row = (u64)shape->width * shape->channels, rows, each, transposing;
	struct cursor cursor;
	struct plan plan;

	describe(&plan, scale, &needs->plan);
	carve_cursor(&cursor, &plan, &needs->cursor);

	rows = plan.keeps_all ? plan.y.end - plan.y.first :
				(u64)plan.y.taps * shape->height;
	/* A short block takes as long to transpose as a whole one. */
	transposing = 2 * (row + (u64)plan.src_width * shape->channels);
	each = scale->prepare_work +
	       tcv_source_work(source, source->direct ? 0 : plan.src_width) +
	       tcv_work(1, transposing);
	needs->work +=
		rows * each +
		DIV_ROUND_UP((u32)rows, BLOCK_ROWS) * (u64)shape->width *
			weighing_work(plan.x.taps,
				      (u64)BLOCK_ROWS * shape->channels) +
		(ALIGN((u32)rows, BLOCK_ROWS) - rows) * transposing +
		shape->height * (weighing_work(plan.y.taps, row) +
				 tcv_sink_work(&scale->sink, shape->width));
}

static void bicubic_plan(const struct tcv_scale *scale, u64 *arena)
{
	struct plan *plan = tcv_carve(arena, 0);

	describe(plan, scale, arena);
	plan->kernel = plan->size == 1 ? scale->kernels->bicubic8 :
					 scale->kernels->bicubic16;
	tcv_bicubic_weigh(&plan->x, plan->size > 1);
	tcv_bicubic_weigh(&plan->y, plan->size > 1);
	if (!scale->source.direct)
		tcv_source_select_run(&scale->source, &plan->selection,
				      plan->x.first, plan->src_width);
}

static void bicubic_open(const void *own_plan, struct tcv_io *io, u64 *arena)
{
	struct cursor *cursor = tcv_carve(arena, 0);

	carve_cursor(cursor, own_plan, arena);
	cursor->plan = own_plan;
	cursor->io = io;
}

static void bicubic_forget(void *state)
{
	struct cursor *cursor = state;

	for (u32 i = 0; i < cursor->plan->slots; i++)
		cursor->blocks[i] = NO_BLOCK;
}

static void enter(struct cursor *cursor, enum stage stage)
{
	cursor->stage = stage;
	cursor->x = 0;
	cursor->part = 0;
}

static void turn_to_block(struct cursor *cursor, u32 block)
{
	const struct plan *plan = cursor->plan;

	cursor->block = block;
	if (cursor->blocks[block % plan->slots] == block)
		enter(cursor, STAGE_DOWN);
	else if (plan->scale->source.direct)
		enter(cursor, STAGE_TRANSPOSE);
	else
		enter(cursor, STAGE_READ);
}

static void turn_to_row(struct cursor *cursor, u32 y)
{
	cursor->y = y;
	if (y < cursor->end)
		turn_to_block(cursor,
			      cursor->plan->y.reach[y].first / BLOCK_ROWS);
}

static void bicubic_start(void *state, u32 first, u32 end)
{
	struct cursor *cursor = state;

	cursor->end = end;
	turn_to_row(cursor, first);
}

static u32 block_top(const struct cursor *cursor)
{
	return cursor->block * BLOCK_ROWS;
}

static u32 block_rows(const struct cursor *cursor)
{
	return min(cursor->plan->y.end - block_top(cursor), BLOCK_ROWS);
}

static u8 *kept_row(const struct cursor *cursor, u32 row)
{
	const struct plan *plan = cursor->plan;

	return cursor->kept +
	       (cursor->block % plan->slots * BLOCK_ROWS + row) * plan->stride;
}

static s32 step_read(struct cursor *cursor)
{
	const struct plan *plan = cursor->plan;
	size_t at = (size_t)cursor->part * plan->src_width + cursor->x;
	const struct tcv_span span = {
		.selection = &plan->selection,
		.first = cursor->x,
		.count = min(plan->src_width - cursor->x, READ_PIXELS),
		.y = block_top(cursor) + cursor->part,
	};

	tcv_source_read_packed(&cursor->io->reader, &span,
			       cursor->read + at * plan->pixel);
	cursor->x += span.count;
	if (cursor->x == plan->src_width) {
		cursor->x = 0;
		if (++cursor->part == block_rows(cursor))
			enter(cursor, STAGE_TRANSPOSE);
	}
	return tcv_source_work(&plan->scale->source, span.count);
}

/* The rest of a short block's lanes are weighed too, but never used. */
static s32 step_transpose(struct cursor *cursor)
{
	const struct plan *plan = cursor->plan;
	const struct tcv_source *source = &plan->scale->source;
	u32 elements = plan->src_width * source->channels;
	size_t at = (size_t)cursor->x * plan->size;
	struct tcv_tile tile = {
		.dst = cursor->columns + at * BLOCK_ROWS,
		.dst_stride = (ptrdiff_t)BLOCK_ROWS * plan->size,
		.src = cursor->read + at,
		.src_stride = (ptrdiff_t)plan->src_width * plan->pixel,
		.columns = block_rows(cursor),
		.rows = min(elements - cursor->x, STEP_ELEMENTS),
		.pixel = plan->size,
	};
	s32 work = tcv_io_prepare(cursor->io, block_top(cursor), tile.columns);

	if (work)
		return work;

	if (source->direct) {
		tile.src =
			tcv_source_row(&cursor->io->reader, block_top(cursor)) +
			(size_t)plan->x.first * plan->pixel + at;
		tile.src_stride = tcv_source_stride(source);
	}
	plan->scale->kernels->transpose(&tile);
	cursor->x += tile.rows;
	if (cursor->x == elements)
		enter(cursor, STAGE_ACROSS);
	return tcv_work(tile.columns, 2ULL * BLOCK_ROWS * tile.rows);
}

static s32 step_across(struct cursor *cursor)
{
	const struct plan *plan = cursor->plan;
	const struct tcv_shape *shape = &plan->scale->shape;
	const u32 lanes = BLOCK_ROWS * shape->channels, most = TCV_STEP / lanes;
	struct tcv_bicubic_taps taps = {
		.step = (size_t)BLOCK_ROWS * plan->pixel,
		.sign = tcv_small_int_sign(shape->type),
	};
	u32 x = cursor->x, tap = cursor->part, work = 0;

	while (work < TCV_STEP && x < shape->width) {
		struct tcv_bicubic_reach reach = plan->x.reach[x];

		taps.src = cursor->columns +
			   (reach.first - plan->x.first + tap) * taps.step;
		taps.low = plan->x.low + (size_t)x * plan->x.taps + tap;
		taps.high = plan->x.high + (size_t)x * plan->x.taps + tap;
		taps.count = min(reach.count - tap, most);
		taps.resume = tap;
		taps.finish = tap + taps.count == reach.count;
		plan->kernel(&taps, cursor->across_carry,
			     cursor->scaled_columns + x * taps.step, lanes);

		work += weighing_work(taps.count, lanes);
		tap = taps.finish ? 0 : tap + taps.count;
		x += taps.finish;
	}

	cursor->x = x;
	cursor->part = tap;
	if (x == shape->width)
		enter(cursor, STAGE_TRANSPOSE_BACK);
	return work;
}

static s32 step_transpose_back(struct cursor *cursor)
{
	const struct plan *plan = cursor->plan;
	const struct tcv_shape *shape = &plan->scale->shape;
	u32 elements = shape->width * shape->channels;
	size_t at = (size_t)cursor->x * plan->size;
	const struct tcv_tile tile = {
		.dst = kept_row(cursor, 0) + at,
		.dst_stride = plan->stride,
		.src = cursor->scaled_columns + at * BLOCK_ROWS,
		.src_stride = (ptrdiff_t)BLOCK_ROWS * plan->size,
		.columns = min(elements - cursor->x, STEP_ELEMENTS),
		.rows = block_rows(cursor),
		.pixel = plan->size,
	};

	plan->scale->kernels->transpose(&tile);
	cursor->x += tile.columns;
	if (cursor->x == elements) {
		cursor->blocks[cursor->block % plan->slots] = cursor->block;
		enter(cursor, STAGE_DOWN);
	}
	return tcv_work(tile.rows, 2ULL * tile.columns * BLOCK_ROWS);
}

/* Every block cuts a row at the same places, and so finds its sums again. */
static s32 step_down(struct cursor *cursor)
{
	const struct plan *plan = cursor->plan;
	const struct tcv_scale *scale = plan->scale;
	const struct tcv_writer *writer = &cursor->io->writer;
	const u32 channels = scale->shape.channels, x = cursor->x,
		  y = cursor->y;
	struct tcv_bicubic_reach reach = plan->y.reach[y];
	u32 most = TCV_STEP / (min(plan->y.taps, BLOCK_ROWS) + 1) / channels;
	u32 count = min(scale->shape.width - x, most - most % BLOCK_ROWS);
	u32 first = max_t(u32, reach.first, block_top(cursor));
	u32 end = min_t(u32, reach.first + reach.count,
			block_top(cursor) + BLOCK_ROWS);
	size_t weight = (size_t)y * plan->y.taps + (first - reach.first);
	const struct tcv_bicubic_taps taps = {
		.src = kept_row(cursor, first % BLOCK_ROWS) +
		       (size_t)x * plan->pixel,
		.step = plan->stride,
		.low = plan->y.low + weight,
		.high = plan->y.high + weight,
		.count = end - first,
		.sign = tcv_small_int_sign(scale->shape.type),
		.resume = first > reach.first,
		.finish = end == reach.first + reach.count,
	};
	s32 work = weighing_work(taps.count, (u64)count * channels);

	plan->kernel(&taps, cursor->down_carry + CARRY_SIZE * x * channels,
		     tcv_sink_place(writer, y, x), count * channels);
	if (taps.finish) {
		tcv_sink_write(writer, y, x, count);
		work += tcv_sink_work(&scale->sink, count);
	}

	cursor->x += count;
	if (cursor->x == scale->shape.width && taps.finish)
		turn_to_row(cursor, y + 1);
	else if (cursor->x == scale->shape.width)
		turn_to_block(cursor, cursor->block + 1);
	return work;
}

static bool bicubic_run(void *state, s32 *budget)
{
	struct cursor *cursor = state;

	while (*budget > 0 && cursor->y < cursor->end) {
		switch (cursor->stage) {
		case STAGE_READ:
			*budget -= step_read(cursor);
			break;
		case STAGE_TRANSPOSE:
			*budget -= step_transpose(cursor);
			break;
		case STAGE_ACROSS:
			*budget -= step_across(cursor);
			break;
		case STAGE_TRANSPOSE_BACK:
			*budget -= step_transpose_back(cursor);
			break;
		case STAGE_DOWN:
			*budget -= step_down(cursor);
			break;
		}
	}
	return cursor->y == cursor->end;
}

const struct tcv_sampler tcv_bicubic_sampler = {
	.packs = true,
	.needs = bicubic_needs,
	.plan = bicubic_plan,
	.open = bicubic_open,
	.forget = bicubic_forget,
	.start = bicubic_start,
	.run = bicubic_run,
};

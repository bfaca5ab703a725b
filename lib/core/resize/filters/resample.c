// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The general resampler: Pillow's arithmetic, for what dot.c does not take. The
 * horizontal pass comes first, and takes a block of source rows at a time. The
 * block is transposed, so that a vector holds one column, and both passes use the
 * same row kernel.
 */
#include "resample_axis.h"
#include "sampler.h"

#define BLOCK_ROWS TCV_RESAMPLE_LANES
#define CARRY_SIZE sizeof(u64)
#define NO_BLOCK U32_MAX

/*
 * The size limit of the cache of scaled blocks. If an output row needs more,
 * each block is scaled again for each of the few rows that use it.
 */
#define KEPT_BYTES (4U << 20)

/* Elements of each row that one step transposes. */
#define STEP_ELEMENTS (TCV_STEP / BLOCK_ROWS)
#define READ_PIXELS 1024U

enum phase {
	PHASE_READ,
	PHASE_TRANSPOSE,
	PHASE_HORIZONTAL,
	PHASE_TRANSPOSE_BACK,
	PHASE_VERTICAL,
	PHASE_REPEAT,
};

/*
 * @width: The output columns that are computed. From a source of one column they
 *	are all the same, so one is computed and repeated.
 * @src_width: The source columns that have weight.
 * @stride: Bytes between the rows of a scaled block.
 * @slots: Scaled blocks that the cursor caches.
 * @keeps_all: The cache holds every block that an output row needs.
 * @selection: The columns that have weight, if the source is not direct.
 */
struct plan {
	const struct tcv_pass *pass;
	struct tcv_resample_axis x;
	struct tcv_resample_axis y;
	u32 size;
	u32 pixel;
	u32 width;
	u32 src_width;
	size_t stride;
	u32 slots;
	bool keeps_all;
	tcv_resample_fn *kernel;
	struct tcv_selection selection;
};

/*
 * @read: The rows of a block, if the source is not direct.
 * @columns: The block, transposed.
 * @scaled_columns: @columns after the horizontal pass.
 * @kept: The cache of scaled blocks. Block n lies in slot n modulo &plan.slots.
 * @blocks: The number of the block in each slot.
 * @h_carry: Partial sums of a column that takes more than one step.
 * @v_carry: Partial sums of an output row that spans several blocks.
 * @repeated: The pixel that fills an output row, if only one is computed.
 * @block: The block of its source rows that is being added to it.
 * @x: The next column or element of this phase.
 * @part: The next row of the block to read, or the next horizontal tap.
 */
struct cursor {
	const struct plan *plan;
	struct tcv_io *io;
	u8 *read;
	u8 *columns;
	u8 *scaled_columns;
	u8 *kept;
	u32 *blocks;
	u8 *h_carry;
	u8 *v_carry;
	u8 repeated[TCV_MAX_PLANAR_CHANNELS * sizeof(u16)];
	enum phase phase;
	u32 y;
	u32 end;
	u32 block;
	u32 x;
	u32 part;
};

static void describe(struct plan *plan, const struct tcv_pass *pass, u64 *arena)
{
	const struct tcv_geometry *geom = &pass->geom;
	u32 needed, room;

	tcv_alloc(arena, sizeof(*plan));
	plan->pass = pass;
	plan->width = geom->src_width == 1 ? 1 : geom->width;
	plan->x = tcv_resample_axis_of(geom, pass->filter, false);
	plan->y = tcv_resample_axis_of(geom, pass->filter, true);
	plan->x.count = plan->width;
	tcv_resample_describe_axis(&plan->x, arena);
	tcv_resample_describe_axis(&plan->y, arena);

	plan->size = tcv_type_size(geom->type);
	plan->pixel = plan->size * geom->channels;
	plan->src_width = plan->x.end - plan->x.first;
	plan->stride = tcv_block_stride(plan->width * plan->pixel);

	needed = DIV_ROUND_UP(plan->y.taps - 1, BLOCK_ROWS) + 1;
	room = max_t(u32, KEPT_BYTES / BLOCK_ROWS / plan->stride, 2);
	plan->keeps_all = needed <= room;
	plan->slots = min(needed, room);
	if (!pass->source.direct)
		tcv_selection_alloc(&plan->selection, &pass->source,
				    plan->src_width, arena);
}

static void alloc_cursor(struct cursor *cursor, const struct plan *plan,
			 u64 *arena)
{
	const struct tcv_geometry *geom = &plan->pass->geom;
	u64 column = (u64)BLOCK_ROWS * plan->pixel;
	u64 elements = ALIGN(plan->width, BLOCK_ROWS) * (u64)geom->channels;

	tcv_alloc(arena, sizeof(*cursor));
	cursor->read = tcv_alloc(arena, plan->pass->source.direct ?
						0 :
						plan->src_width * column);
	cursor->columns = tcv_alloc(arena, plan->src_width * column);
	cursor->scaled_columns = tcv_alloc(arena, plan->width * column);
	cursor->kept =
		tcv_alloc(arena, (u64)plan->slots * BLOCK_ROWS * plan->stride);
	cursor->blocks = tcv_alloc(arena, plan->slots * sizeof(u32));
	cursor->h_carry = tcv_alloc(arena, column * CARRY_SIZE);
	cursor->v_carry = tcv_alloc(arena, elements * CARRY_SIZE);
}

static bool repeats(const struct plan *plan)
{
	return plan->width < plan->pass->geom.width;
}

/* Cost of one kernel call on @taps rows of @count elements. */
static u64 weighing_work(u64 taps, u64 count)
{
	return tcv_work(1, (taps + 1) * count);
}

static void resample_needs(const struct tcv_pass *pass, struct tcv_needs *needs)
{
	const struct tcv_geometry *geom = &pass->geom;
	const struct tcv_source *source = &pass->source;
	u64 row, rows, each, transposing;
	struct cursor cursor;
	struct plan plan;

	describe(&plan, pass, &needs->plan);
	alloc_cursor(&cursor, &plan, &needs->cursor);

	row = (u64)plan.width * geom->channels;
	rows = plan.keeps_all ? plan.y.end - plan.y.first :
				(u64)plan.y.taps * geom->height;
	/* A short block takes as long to transpose as a whole one. */
	transposing = 2 * (row + (u64)plan.src_width * geom->channels);
	each = pass->prepare_work +
	       tcv_source_work(source, source->direct ? 0 : plan.src_width) +
	       tcv_work(1, transposing);
	needs->work += rows * each +
		       DIV_ROUND_UP((u32)rows, BLOCK_ROWS) * (u64)plan.width *
			       weighing_work(plan.x.taps,
					     (u64)BLOCK_ROWS * geom->channels) +
		       (ALIGN((u32)rows, BLOCK_ROWS) - rows) * transposing +
		       geom->height * (weighing_work(plan.y.taps, row) +
				       tcv_sink_work(&pass->sink, geom->width));
	if (repeats(&plan))
		needs->work += (u64)geom->height * geom->width * geom->channels;
}

static void resample_plan(const struct tcv_pass *pass, u64 *arena)
{
	struct plan *plan = tcv_arena_next(arena);

	describe(plan, pass, arena);
	plan->kernel = plan->size == 1 ? pass->kernels->resample8 :
					 pass->kernels->resample16;
	tcv_resample_weigh_axis(&plan->x, plan->size > 1);
	tcv_resample_weigh_axis(&plan->y, plan->size > 1);
	if (!pass->source.direct)
		tcv_source_select_run(&pass->source, &plan->selection,
				      plan->x.first, plan->src_width);
}

static void resample_open(const void *own_plan, struct tcv_io *io, u64 *arena)
{
	struct cursor *cursor = tcv_arena_next(arena);

	alloc_cursor(cursor, own_plan, arena);
	cursor->plan = own_plan;
	cursor->io = io;
}

static void resample_forget(void *state)
{
	struct cursor *cursor = state;

	for (u32 i = 0; i < cursor->plan->slots; i++)
		cursor->blocks[i] = NO_BLOCK;
}

static void enter(struct cursor *cursor, enum phase phase)
{
	cursor->phase = phase;
	cursor->x = 0;
	cursor->part = 0;
}

static void seek_block(struct cursor *cursor, u32 block)
{
	const struct plan *plan = cursor->plan;

	cursor->block = block;
	if (cursor->blocks[block % plan->slots] == block)
		enter(cursor, PHASE_VERTICAL);
	else if (plan->pass->source.direct)
		enter(cursor, PHASE_TRANSPOSE);
	else
		enter(cursor, PHASE_READ);
}

static void seek_row(struct cursor *cursor, u32 y)
{
	cursor->y = y;
	if (y < cursor->end)
		seek_block(cursor, cursor->plan->y.reach[y].first / BLOCK_ROWS);
}

static void resample_start(void *state, u32 first, u32 end)
{
	struct cursor *cursor = state;

	cursor->end = end;
	seek_row(cursor, first);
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
			enter(cursor, PHASE_TRANSPOSE);
	}
	return tcv_source_work(&plan->pass->source, span.count);
}

/* A short block leaves lanes unset. They are summed too, but never used. */
static s32 step_transpose(struct cursor *cursor)
{
	const struct plan *plan = cursor->plan;
	const struct tcv_source *source = &plan->pass->source;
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
	plan->pass->kernels->transpose(&tile);
	cursor->x += tile.rows;
	if (cursor->x == elements)
		enter(cursor, PHASE_HORIZONTAL);
	return tcv_work(tile.columns, 2ULL * BLOCK_ROWS * tile.rows);
}

static s32 step_horizontal(struct cursor *cursor)
{
	const struct plan *plan = cursor->plan;
	const struct tcv_geometry *geom = &plan->pass->geom;
	const u32 lanes = BLOCK_ROWS * geom->channels, most = TCV_STEP / lanes;
	struct tcv_resample_taps taps = {
		.step = (size_t)BLOCK_ROWS * plan->pixel,
		.sign = tcv_small_int_sign(geom->type),
	};
	u32 x = cursor->x, tap = cursor->part, work = 0;

	while (work < TCV_STEP && x < plan->width) {
		struct tcv_resample_reach reach = plan->x.reach[x];

		taps.src = cursor->columns +
			   (reach.first - plan->x.first + tap) * taps.step;
		taps.weights = tcv_resample_weights(&plan->x, x) + tap;
		taps.count = min(reach.count - tap, most);
		taps.resume = tap;
		taps.finish = tap + taps.count == reach.count;
		plan->kernel(&taps, cursor->h_carry,
			     cursor->scaled_columns + x * taps.step, lanes);

		work += weighing_work(taps.count, lanes);
		tap = taps.finish ? 0 : tap + taps.count;
		x += taps.finish;
	}

	cursor->x = x;
	cursor->part = tap;
	if (x == plan->width)
		enter(cursor, PHASE_TRANSPOSE_BACK);
	return work;
}

static s32 step_transpose_back(struct cursor *cursor)
{
	const struct plan *plan = cursor->plan;
	const struct tcv_geometry *geom = &plan->pass->geom;
	u32 elements = plan->width * geom->channels;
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

	plan->pass->kernels->transpose(&tile);
	cursor->x += tile.columns;
	if (cursor->x == elements) {
		cursor->blocks[cursor->block % plan->slots] = cursor->block;
		enter(cursor, PHASE_VERTICAL);
	}
	return tcv_work(tile.rows, 2ULL * tile.columns * BLOCK_ROWS);
}

/* Every block splits a row at the same places, so that it finds the carried sums. */
static s32 step_vertical(struct cursor *cursor)
{
	const struct plan *plan = cursor->plan;
	const struct tcv_pass *pass = plan->pass;
	const struct tcv_writer *writer = &cursor->io->writer;
	const u32 channels = pass->geom.channels, x = cursor->x, y = cursor->y;
	struct tcv_resample_reach reach = plan->y.reach[y];
	u32 most = TCV_STEP / (min(plan->y.taps, BLOCK_ROWS) + 1) / channels;
	u32 count = min(plan->width - x, most - most % BLOCK_ROWS);
	u32 first = max_t(u32, reach.first, block_top(cursor));
	u32 end = min_t(u32, reach.first + reach.count,
			block_top(cursor) + BLOCK_ROWS);
	const struct tcv_resample_taps taps = {
		.src = kept_row(cursor, first % BLOCK_ROWS) +
		       (size_t)x * plan->pixel,
		.step = plan->stride,
		.weights = tcv_resample_weights(&plan->y, y) +
			   (first - reach.first),
		.count = end - first,
		.sign = tcv_small_int_sign(pass->geom.type),
		.resume = first > reach.first,
		.finish = end == reach.first + reach.count,
	};
	s32 work = weighing_work(taps.count, (u64)count * channels);

	plan->kernel(&taps, cursor->v_carry + CARRY_SIZE * x * channels,
		     repeats(plan) ? cursor->repeated :
				     tcv_sink_place(writer, y, x),
		     count * channels);
	if (taps.finish && repeats(plan)) {
		enter(cursor, PHASE_REPEAT);
		return work;
	}
	if (taps.finish) {
		tcv_sink_write(writer, y, x, count);
		work += tcv_sink_work(&pass->sink, count);
	}

	cursor->x += count;
	if (cursor->x == plan->width && taps.finish)
		seek_row(cursor, y + 1);
	else if (cursor->x == plan->width)
		seek_block(cursor, cursor->block + 1);
	return work;
}

static s32 step_repeat(struct cursor *cursor)
{
	const struct tcv_pass *pass = cursor->plan->pass;
	const struct tcv_writer *writer = &cursor->io->writer;
	const u32 x = cursor->x, y = cursor->y, channels = pass->geom.channels;
	u32 count = min(pass->geom.width - x,
			TCV_STEP / (channels + pass->sink.pixel_work));

	tcv_repeat_pixel(tcv_sink_place(writer, y, x), cursor->repeated, count,
			 cursor->plan->pixel);
	tcv_sink_write(writer, y, x, count);
	cursor->x += count;
	if (cursor->x == pass->geom.width)
		seek_row(cursor, y + 1);
	return count * channels + tcv_sink_work(&pass->sink, count);
}

static bool resample_run(void *state, s32 *budget)
{
	struct cursor *cursor = state;

	while (*budget > 0 && cursor->y < cursor->end) {
		switch (cursor->phase) {
		case PHASE_READ:
			*budget -= step_read(cursor);
			break;
		case PHASE_TRANSPOSE:
			*budget -= step_transpose(cursor);
			break;
		case PHASE_HORIZONTAL:
			*budget -= step_horizontal(cursor);
			break;
		case PHASE_TRANSPOSE_BACK:
			*budget -= step_transpose_back(cursor);
			break;
		case PHASE_VERTICAL:
			*budget -= step_vertical(cursor);
			break;
		case PHASE_REPEAT:
			*budget -= step_repeat(cursor);
			break;
		}
	}
	return cursor->y == cursor->end;
}

const struct tcv_sampler tcv_resample_sampler = {
	.packs = true,
	.needs = resample_needs,
	.plan = resample_plan,
	.open = resample_open,
	.forget = resample_forget,
	.start = resample_start,
	.run = resample_run,
};

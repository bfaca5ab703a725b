// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The sampler of area and antialias. An output row goes through three phases,
 * each in steps of bounded work: a vertical pass into a line buffer, a
 * horizontal pass, and a store. When the height grows, the first two take one
 * source row at a time, and the store blends two of them.
 */
#include "convolve_plan.h"

enum phase {
	PHASE_BEGIN,
	PHASE_VERTICAL,
	PHASE_HORIZONTAL,
	PHASE_STORE,
};

/*
 * @x: The next pixel; in PHASE_VERTICAL, the next element.
 * @tap: The next tap in PHASE_HORIZONTAL.
 * @taps: The source rows of @y that are still to be summed.
 * @top: The source row of the first of @rows.
 * @rows: The sweep of source rows that PHASE_VERTICAL is summing.
 * @blend: When the height grows, the two scaled source rows of @y.
 * @blend_rows: The numbers of those two rows.
 * @scaled_rows: The source row in each of @lines.scaled.
 * @read_rows: The source row in each row of @lines.read.
 */
struct cursor {
	const struct tcv_convolve_plan *plan;
	struct tcv_io *io;
	struct tcv_convolve_lines lines;
	enum phase phase;
	u32 y;
	u32 end;
	u32 x;
	u32 tap;
	struct tcv_weights taps;
	u32 top;
	struct tcv_convolve_rows rows;
	struct tcv_convolve_blend blend;
	u32 blend_rows[2];
	u32 scaled_rows[2];
	u32 read_rows[TCV_CONVOLVE_ROWS];
};

static void enter(struct cursor *cursor, enum phase phase)
{
	cursor->phase = phase;
	cursor->x = 0;
}

/*
 * How many of @left pixels, each of cost @work, fit a step: whole vectors if
 * possible.
 */
static u32 step_pixels(u32 left, u32 work)
{
	u32 pixels = max(TCV_STEP / work, 1U);

	if (pixels > TCV_CONVOLVE_SLACK)
		pixels -= pixels % TCV_CONVOLVE_SLACK;
	else if (pixels > TCV_CONVOLVE_BLOCK)
		pixels -= pixels % TCV_CONVOLVE_BLOCK;
	return min(pixels, left);
}

static void begin_sweep(struct cursor *cursor, bool resume)
{
	struct tcv_convolve_rows *rows = &cursor->rows;

	cursor->top = cursor->taps.next - cursor->plan->y.first;
	rows->count = tcv_weights_take(&cursor->taps, &cursor->plan->y,
				       rows->weight, TCV_CONVOLVE_ROWS);
	rows->resume = resume;
	rows->finish = cursor->taps.next == cursor->taps.end;
	enter(cursor, PHASE_VERTICAL);
}

/* Starts on a source row that the blend still lacks, or else on the blend. */
static void begin_scaling(struct cursor *cursor)
{
	for (u32 i = 0; i < ARRAY_SIZE(cursor->blend_rows); i++) {
		u32 row = cursor->blend_rows[i];

		if (cursor->scaled_rows[row % 2] != row) {
			cursor->scaled_rows[row % 2] = row;
			cursor->top = row;
			enter(cursor, PHASE_VERTICAL);
			return;
		}
	}
	enter(cursor, PHASE_STORE);
}

static s32 step_begin(struct cursor *cursor)
{
	const struct tcv_convolve_plan *plan = cursor->plan;
	struct tcv_weights *taps = &cursor->taps;

	tcv_weights_start(taps, &plan->y, plan->pass->geom.y + cursor->y);
	if (!plan->horizontal_first) {
		begin_sweep(cursor, false);
		return TCV_JUMP;
	}

	cursor->blend_rows[0] = taps->next - plan->y.first;
	cursor->blend_rows[1] = taps->end - 1 - plan->y.first;
	cursor->blend.weight[1] = 0;
	tcv_weights_take(taps, &plan->y, cursor->blend.weight, 2);
	begin_scaling(cursor);
	return TCV_JUMP;
}

/*
 * Points the sweep at its next @count elements, and returns the cost. Converted
 * rows are cached, since the next output row shares some of them.
 */
static s32 fetch_rows(struct cursor *cursor, u32 count)
{
	const struct tcv_convolve_plan *plan = cursor->plan;
	const struct tcv_source *source = &plan->pass->source;
	struct tcv_reader *reader = &cursor->io->reader;
	u32 channels = plan->columns.channels;
	size_t skip = (size_t)cursor->x * plan->element_size;
	struct tcv_span span = { .selection = &plan->selection,
				 .y = cursor->top,
				 .ahead = 1 };
	s32 work = 0;

	if (source->direct) {
		skip += (size_t)plan->left * source->pixel;
		for (u32 i = 0; i < cursor->rows.count; i++)
			cursor->rows.row[i] =
				tcv_source_row(reader, span.y + i) + skip;
		return cursor->rows.count * TCV_JUMP;
	}

	span.first = cursor->x / channels;
	span.count = count / channels;
	for (u32 i = 0; i < cursor->rows.count; i++, span.y++) {
		size_t slot = span.y % tcv_convolve_sweep_rows(plan);
		u8 *row = cursor->lines.read + slot * plan->read_stride + skip;

		cursor->rows.row[i] = row;
		if (cursor->read_rows[slot] == span.y)
			continue;

		tcv_source_read_packed(reader, &span, row);
		work += tcv_source_work(source, span.count);
		if (span.first + span.count == plan->src_width)
			cursor->read_rows[slot] = span.y;
	}
	return work;
}

static s32 step_vertical(struct cursor *cursor)
{
	const struct tcv_convolve_plan *plan = cursor->plan;
	const struct tcv_convolve_rows *rows = &cursor->rows;
	u32 end = plan->src_width * plan->columns.channels;
	u32 count = min(end - cursor->x, plan->sweep_step);
	size_t at = (size_t)cursor->x * plan->term_size;
	s32 work = tcv_io_prepare(cursor->io, cursor->top, rows->count);

	if (work)
		return work;

	work = fetch_rows(cursor, count) + TCV_JUMP + count * (rows->count + 1);
	plan->vertical(rows, cursor->lines.carry + 2 * at,
		       cursor->lines.line + at, count);

	cursor->x += count;
	if (cursor->x < end)
		return work;
	if (rows->finish)
		enter(cursor, PHASE_HORIZONTAL);
	else
		begin_sweep(cursor, true);
	return work;
}

/* Sums whole pixels if they fit a step, and otherwise some of the taps of one. */
static s32 step_horizontal(struct cursor *cursor)
{
	const struct tcv_convolve_plan *plan = cursor->plan;
	u32 channels = plan->columns.channels;
	u32 pixel_work = tcv_convolve_h_work(plan->x.taps) * channels;
	u32 count = step_pixels(plan->pass->geom.width - cursor->x, pixel_work);
	u32 taps = ALIGN(TCV_STEP / channels, TCV_CONVOLVE_BLOCK);
	struct tcv_convolve_span span = {
		.x = cursor->x,
		.end = cursor->x + count,
		.tap = cursor->tap,
		.tap_end = min(cursor->tap + taps, plan->x.taps),
	};

	plan->horizontal(&plan->columns, &span, cursor->lines.line,
			 plan->horizontal_first ?
				 cursor->lines.scaled[cursor->top % 2] :
				 cursor->lines.sums);

	cursor->tap = span.tap_end < plan->x.taps ? span.tap_end : 0;
	if (!cursor->tap)
		cursor->x = span.end;
	if (cursor->x == plan->pass->geom.width && plan->horizontal_first)
		begin_scaling(cursor);
	else if (cursor->x == plan->pass->geom.width)
		enter(cursor, PHASE_STORE);
	return TCV_JUMP +
	       count * channels * tcv_convolve_h_work(span.tap_end - span.tap);
}

static s32 step_store(struct cursor *cursor)
{
	const struct tcv_convolve_plan *plan = cursor->plan;
	const struct tcv_pass *pass = plan->pass;
	const struct tcv_writer *writer = &cursor->io->writer;
	u32 channels = pass->geom.channels;
	u32 pixel_work = tcv_convolve_store_work(plan) * channels;
	u32 count = step_pixels(plan->pass->geom.width - cursor->x,
				pixel_work + pass->sink.pixel_work);
	size_t at = (size_t)cursor->x * channels * 2 * plan->term_size;

	if (plan->horizontal_first) {
		for (u32 i = 0; i < ARRAY_SIZE(cursor->blend_rows); i++)
			cursor->blend.sums[i] =
				cursor->lines
					.scaled[cursor->blend_rows[i] % 2] +
				at;
		plan->blend(&cursor->blend, cursor->lines.sums + at,
			    count * channels);
	}
	plan->store(&plan->output, cursor->lines.sums + at,
		    tcv_sink_place(writer, cursor->y, cursor->x),
		    count * channels);
	tcv_sink_write(writer, cursor->y, cursor->x, count);

	cursor->x += count;
	if (cursor->x == plan->pass->geom.width) {
		cursor->y++;
		enter(cursor, PHASE_BEGIN);
	}
	return count * pixel_work + tcv_sink_work(&pass->sink, count);
}

static bool convolve_run(void *state, s32 *budget)
{
	struct cursor *cursor = state;

	while (*budget > 0 && cursor->y < cursor->end) {
		switch (cursor->phase) {
		case PHASE_BEGIN:
			*budget -= step_begin(cursor);
			break;
		case PHASE_VERTICAL:
			*budget -= step_vertical(cursor);
			break;
		case PHASE_HORIZONTAL:
			*budget -= step_horizontal(cursor);
			break;
		case PHASE_STORE:
			*budget -= step_store(cursor);
			break;
		}
	}
	return cursor->y == cursor->end;
}

static void convolve_forget(void *state)
{
	struct cursor *cursor = state;

	for (u32 i = 0; i < ARRAY_SIZE(cursor->scaled_rows); i++)
		cursor->scaled_rows[i] = TCV_NO_ROW;
	for (u32 i = 0; i < ARRAY_SIZE(cursor->read_rows); i++)
		cursor->read_rows[i] = TCV_NO_ROW;
}

static void convolve_start(void *state, u32 first, u32 end)
{
	struct cursor *cursor = state;

	cursor->y = first;
	cursor->end = end;
	cursor->tap = 0;
	enter(cursor, PHASE_BEGIN);
}

/* How far the last row of a sweep lies from that of the one before, at most. */
static ptrdiff_t bytes_ahead(const struct tcv_convolve_plan *plan)
{
	const struct tcv_source *source = &plan->pass->source;
	s32 rows =
		min(DIV_ROUND_UP(plan->y.src, plan->y.dst), TCV_CONVOLVE_ROWS);

	if (!source->direct || tcv_source_is_oriented(source))
		return 0;
	return rows * tcv_source_stride(source);
}

static void convolve_open(const void *own_plan, struct tcv_io *io, u64 *arena)
{
	const struct tcv_convolve_plan *plan = own_plan;
	struct cursor *cursor = tcv_alloc(arena, sizeof(*cursor));
	struct tcv_convolve_rows *rows = &cursor->rows;

	cursor->plan = plan;
	cursor->io = io;
	tcv_convolve_alloc_lines(&cursor->lines, plan, arena);

	/* When the height grows, every sweep just widens one row. */
	*rows = (struct tcv_convolve_rows){
		.weight = { 1 },
		.count = 1,
		.type = plan->pass->geom.type,
		.drop = plan->horizontal_first ? 0 : plan->drop,
		.finish = true,
	};
	rows->plain = rows->type == DRM_TINYCV_TYPE_U8 && !rows->drop &&
		      plan->y.taps <= TCV_CONVOLVE_ROWS &&
		      !plan->pass->geom.merged;
	rows->ahead = bytes_ahead(plan);
	cursor->blend.drop = plan->drop;
}

static void convolve_needs(const struct tcv_pass *pass, struct tcv_needs *needs)
{
	tcv_alloc(&needs->cursor, sizeof(struct cursor));
	tcv_convolve_needs(pass, needs);
}

const struct tcv_sampler tcv_convolve_sampler = {
	.packs = true,
	.needs = convolve_needs,
	.plan = tcv_convolve_plan,
	.open = convolve_open,
	.forget = convolve_forget,
	.start = convolve_start,
	.run = convolve_run,
};

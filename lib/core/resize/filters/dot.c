// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The resampler for bytes: Pillow's arithmetic by dot products, for all but
 * extreme ratios. When an output row lacks a tier, the next block of source rows
 * goes through the horizontal pass, a strip of columns at a time.
 */
#include "dot_feed.h"

enum phase {
	PHASE_PREPARE,
	PHASE_HORIZONTAL,
	PHASE_PICK,
	PHASE_VERTICAL,
};

/*
 * @groups: See &struct tcv_dot_columns.
 * @tiers: The memory of each slot, twice over, so that a run of them never wraps.
 * @low: The first tier that is held.
 * @high: One past the last. The block that is being made starts here.
 * @x: The next element of the block, or the next pixel of the output row.
 */
struct cursor {
	const struct tcv_dot_plan *plan;
	struct tcv_io *io;
	struct tcv_dot_feeder feeder;
	u8 **groups;
	u8 **tiers;
	u32 low;
	u32 high;
	enum phase phase;
	u32 y;
	u32 end;
	u32 x;
};

/* Returns the memory of the tiers. */
static u8 *alloc_cursor(struct cursor *cursor, const struct tcv_dot_plan *plan,
			u64 *arena)
{
	tcv_alloc(arena, sizeof(*cursor));
	tcv_dot_feeder_alloc(&cursor->feeder, plan, arena);
	cursor->groups = tcv_alloc(arena, (plan->columns / 2 + 2) *
						  sizeof(*cursor->groups));
	cursor->tiers = tcv_alloc(arena, tcv_dot_held_rows(plan->y.taps) *
						 sizeof(*cursor->tiers));
	return tcv_alloc(arena, tcv_dot_tier_room(plan));
}

/* Cost of one sum: a unit for each four taps, and one for its result. */
static u32 sum_work(const struct tcv_resample_axis *axis)
{
	return axis->taps / 4 + 2;
}

static void dot_needs(const struct tcv_pass *pass, struct tcv_needs *needs)
{
	const struct tcv_geometry *geom = &pass->geom;
	struct tcv_dot_plan plan;
	struct cursor cursor;
	u64 row, rows;

	tcv_dot_describe(&plan, pass, &needs->plan);
	alloc_cursor(&cursor, &plan, &needs->cursor);

	/* A short block costs as much as a whole one, and this is the middle size. */
	rows = ALIGN(plan.y.end - plan.y.first, TCV_DOT_MAX_ROWS / 2);
	row = (u64)plan.planes * plan.elements;
	needs->work +=
		(plan.y.end - plan.y.first) * (u64)pass->prepare_work +
		rows * (tcv_dot_feed_work(&plan) + row * sum_work(&plan.x)) +
		geom->height * (tcv_work(1, row * sum_work(&plan.y)) +
				tcv_sink_work(&pass->sink, geom->width));
}

static void dot_plan(const struct tcv_pass *pass, u64 *arena)
{
	struct tcv_dot_plan *plan = tcv_arena_next(arena);

	tcv_dot_describe(plan, pass, arena);
	tcv_dot_weigh(plan);
}

static void dot_open(const void *own_plan, struct tcv_io *io, u64 *arena)
{
	const struct tcv_dot_plan *plan = own_plan;
	struct cursor *cursor = tcv_arena_next(arena);
	u8 *memory = alloc_cursor(cursor, plan, arena);
	const size_t stride = tcv_dot_tier_stride(plan);
	const size_t group = plan->shape.group, rows = plan->shape.rows;
	const size_t mask = plan->ring_columns - 1;

	cursor->plan = plan;
	cursor->io = io;
	cursor->feeder.reader = &io->reader;
	for (size_t x = 0, g = 0; x < plan->columns + group; x += group)
		cursor->groups[g++] = cursor->feeder.rings + (x & mask) * rows;
	for (size_t i = 0; i < plan->tiers; i++) {
		cursor->tiers[i] = memory + i * stride;
		cursor->tiers[plan->tiers + i] = cursor->tiers[i];
	}
}

static void dot_forget(void *state)
{
	struct cursor *cursor = state;

	cursor->low = 0;
	cursor->high = 0;
}

static u32 block_tiers(const struct tcv_dot_plan *plan)
{
	return plan->shape.rows / plan->shape.group;
}

/* Goes on to the output row if its tiers are held, and else to the next block. */
static void choose_phase(struct cursor *cursor)
{
	const struct tcv_dot_plan *plan = cursor->plan;
	const struct tcv_dot *dot = &plan->y_dots[cursor->y];

	cursor->x = 0;
	if (dot->first < cursor->low || dot->first > cursor->high) {
		cursor->low = dot->first;
		if (cursor->io->orienter)
			cursor->low -= dot->first % block_tiers(plan);
		cursor->high = cursor->low;
	}
	if (dot->first + dot->groups <= cursor->high) {
		cursor->phase = PHASE_VERTICAL;
		return;
	}

	/* The block takes the slots of the oldest tiers. */
	cursor->phase = PHASE_PREPARE;
	if (cursor->high + block_tiers(plan) > cursor->low + plan->tiers)
		cursor->low = cursor->high + block_tiers(plan) - plan->tiers;
}

static void dot_start(void *state, u32 first, u32 end)
{
	struct cursor *cursor = state;

	cursor->y = first;
	cursor->end = end;
	choose_phase(cursor);
}

static s32 step_prepare(struct cursor *cursor)
{
	const struct tcv_dot_plan *plan = cursor->plan;
	const s32 top = plan->top + (s32)(cursor->high * plan->shape.group);
	const s32 end = min_t(s32, top + plan->shape.rows, plan->y.end);

	/* An orienter holds two of its blocks, and ours are aligned to both. */
	for (s32 y = top; cursor->io->orienter && y < end;
	     y += TCV_ORIENTED_ROWS) {
		s32 work = tcv_io_prepare(cursor->io, y, 1);

		if (work)
			return work;
	}
	tcv_dot_feeder_start(&cursor->feeder, top);
	cursor->phase = plan->picks.groups ? PHASE_PICK : PHASE_HORIZONTAL;
	return TCV_JUMP;
}

/* The elements from the next one on whose taps are in the rings, up to @most. */
static u32 ready_elements(const struct cursor *cursor, u32 most)
{
	const struct tcv_dot_plan *plan = cursor->plan;
	const struct tcv_dot *dots = plan->x_dots + cursor->x;
	u32 count = 0;

	for (; count < most; count += TCV_DOT_BATCH) {
		const struct tcv_dot *last = &dots[count + TCV_DOT_BATCH - 1];

		if ((u32)(last->first + last->groups) * plan->shape.group >
		    cursor->feeder.loaded)
			break;
	}
	return count;
}

static void advance_block(struct cursor *cursor, u32 elements)
{
	cursor->x += elements;
	if (cursor->x == cursor->plan->elements) {
		cursor->high += block_tiers(cursor->plan);
		choose_phase(cursor);
	}
}

static s32 step_horizontal(struct cursor *cursor)
{
	const struct tcv_dot_plan *plan = cursor->plan;
	const struct tcv_dot_shape shape = plan->shape;
	const u32 each = plan->planes * shape.rows * sum_work(&plan->x);
	const u32 count = ready_elements(cursor, min(plan->elements - cursor->x,
						     TCV_PIECE / each + 1));
	struct tcv_dot_feeder *feeder = &cursor->feeder;
	struct tcv_dot_columns job = {
		.shape = shape,
		.groups = cursor->groups,
		.weights = plan->x_weights,
		.dots = plan->x_dots + cursor->x,
		.row_count = feeder->row_count,
		.tiers = cursor->tiers + cursor->high % plan->tiers,
		.offset = (size_t)cursor->x * shape.group,
		.pace = feeder->pace,
	};

	if (!count)
		return tcv_dot_feed(feeder, job.dots->first * shape.group);

	for (u32 p = 0; p < plan->planes; p++) {
		if (plan->pixel == 1)
			job.ring = (size_t)plan->ring_of[p] * plan->ring_stride;
		job.ahead = tcv_dot_feeder_ahead(feeder);
		plan->pass->kernels->dot_h(&job, count);
		job.offset += plan->plane_bytes;
	}
	advance_block(cursor, count);
	return tcv_work(1, (u64)count * each);
}

static s32 step_pick(struct cursor *cursor)
{
	const struct tcv_dot_plan *plan = cursor->plan;
	const u32 each = plan->planes * TCV_DOT_TILE * (sum_work(&plan->x) + 1);
	const u32 count = min(plan->elements - cursor->x,
			      ALIGN(TCV_PIECE / each, TCV_DOT_BATCH));
	struct tcv_dot_feeder *feeder = &cursor->feeder;
	struct tcv_dot_picks job = plan->picks;

	job.first = cursor->x;
	job.tiers = cursor->tiers + cursor->high % plan->tiers;
	job.pace = feeder->pace;
	for (u32 p = 0; p < plan->planes; p++) {
		job.rows = feeder->rows[plan->streams > 1 ? p : 0];
		job.bytes[0] = plan->streams > 1 ? 0 : plan->ring_of[p];
		job.ahead = tcv_dot_feeder_ahead(feeder);
		plan->pass->kernels->dot_pick(&job, count);
		job.offset += plan->plane_bytes;
	}
	advance_block(cursor, count);
	return tcv_work(1, (u64)count * each);
}

static s32 step_vertical(struct cursor *cursor)
{
	const struct tcv_dot_plan *plan = cursor->plan;
	const struct tcv_pass *pass = plan->pass;
	const struct tcv_writer *writer = &cursor->io->writer;
	const struct tcv_dot *dot = &plan->y_dots[cursor->y];
	const u32 x = cursor->x,
		  each = pass->geom.channels * sum_work(&plan->y);
	/* Whole vectors, so that the kernel's shortest read stays in the plane. */
	const u32 most = ALIGN(TCV_PIECE / 2 / (each + pass->sink.pixel_work),
			       TCV_DOT_MAX_ROWS);
	const u32 count = min(pass->geom.width - x, most);
	struct tcv_dot_rows job = {
		.shape = plan->shape,
		.tiers = cursor->tiers + dot->first % plan->tiers,
		.offset = (size_t)x * plan->pixel * plan->shape.group,
		.weights = plan->y_weights + dot->weights,
		.groups = dot->groups,
		.flip = plan->flip,
	};
	u8 *out[TCV_MAX_PLANAR_CHANNELS] = {};

	tcv_sink_places(writer, cursor->y, x, out);
	for (u32 p = 0; p < plan->planes; p++) {
		pass->kernels->dot_v(&job, out[p], count * plan->pixel);
		job.offset += plan->plane_bytes;
	}
	tcv_sink_write(writer, cursor->y, x, count);

	cursor->x += count;
	if (cursor->x == pass->geom.width && ++cursor->y < cursor->end)
		choose_phase(cursor);
	return tcv_work(1, (u64)count * each) +
	       tcv_sink_work(&pass->sink, count);
}

static bool dot_run(void *state, s32 *budget)
{
	struct cursor *cursor = state;

	while (*budget > 0 && cursor->y < cursor->end) {
		switch (cursor->phase) {
		case PHASE_PREPARE:
			*budget -= step_prepare(cursor);
			break;
		case PHASE_HORIZONTAL:
			*budget -= step_horizontal(cursor);
			break;
		case PHASE_PICK:
			*budget -= step_pick(cursor);
			break;
		case PHASE_VERTICAL:
			*budget -= step_vertical(cursor);
			break;
		}
	}
	return cursor->y == cursor->end;
}

const struct tcv_sampler tcv_dot_sampler = {
	.any_layout = true,
	.needs = dot_needs,
	.plan = dot_plan,
	.open = dot_open,
	.forget = dot_forget,
	.start = dot_start,
	.run = dot_run,
};

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The area and antialias samplers. An output row goes through three stages,
 * each in steps of bounded work: source rows are summed down into a line, the
 * line is summed across, and the sums are stored. When the height grows, the
 * first two stages take one source row at a time, and the third blends two.
 */
#include "filter_plan.h"

/* About the most work in one step. */
#define STEP_WORK 16384U

/* The most that a sink charges for a pixel. */
#define SINK_WORK 16U

#define NO_ROW U32_MAX

enum stage {
	STAGE_BEGIN,
	STAGE_DOWN,
	STAGE_ACROSS,
	STAGE_STORE,
};

/**
 * struct filter - The state of a sampler
 * @plan: What does not change.
 * @stage: What the next step does.
 * @y: The output row being made.
 * @end: Just past the last of the band.
 * @x: The pixel at which the stage goes on.
 * @tap: The tap at which STAGE_ACROSS goes on.
 * @taps: The source rows of @y that are still to be summed.
 * @top: The source row of the first of @rows.
 * @rows: The sweep that STAGE_DOWN is making.
 * @blend: When the height grows, the source rows of @y once they are scaled.
 * @blend_rows: Which rows those are.
 * @scaled_rows: The source row in each of @plan.scaled.
 * @rgb_rows: The source row in each row of @plan.rgb.
 */
struct filter {
	struct tcv_filter_plan plan;
	enum stage stage;
	u32 y;
	u32 end;
	u32 x;
	u32 tap;
	struct tcv_taps taps;
	u32 top;
	struct tcv_filter_rows rows;
	struct tcv_filter_blend blend;
	u32 blend_rows[2];
	u32 scaled_rows[2];
	u32 rgb_rows[TCV_FILTER_ROWS];
};

#define STATE_SIZE ALIGN(sizeof(struct filter), TCV_ALIGN)

static void enter(struct filter *filter, enum stage stage)
{
	filter->stage = stage;
	filter->x = 0;
}

/*
 * Pixels for a step, of @left that each cost @work: whole vectors of them, if
 * that is not too many.
 */
static u32 step_pixels(u32 left, u32 work)
{
	u32 pixels = max(STEP_WORK / work, 1U);

	if (pixels > TCV_FILTER_SLACK)
		pixels -= pixels % TCV_FILTER_SLACK;
	else if (pixels > TCV_FILTER_BLOCK)
		pixels -= pixels % TCV_FILTER_BLOCK;
	return min(pixels, left);
}

static void begin_sweep(struct filter *filter, bool resume)
{
	struct tcv_filter_rows *rows = &filter->rows;

	filter->top = filter->taps.next;
	rows->count = tcv_taps_take(&filter->taps, &filter->plan.y,
				    rows->weight, TCV_FILTER_ROWS);
	rows->resume = resume;
	rows->finish = filter->taps.next == filter->taps.end;
	enter(filter, STAGE_DOWN);
}

/* Turns to a source row that the blend lacks, or else to the blend. */
static void begin_scaling(struct filter *filter)
{
	for (u32 i = 0; i < ARRAY_SIZE(filter->blend_rows); i++) {
		u32 row = filter->blend_rows[i];

		if (filter->scaled_rows[row % 2] != row) {
			filter->scaled_rows[row % 2] = row;
			filter->top = row;
			enter(filter, STAGE_DOWN);
			return;
		}
	}
	enter(filter, STAGE_STORE);
}

static s32 step_begin(struct filter *filter)
{
	const struct tcv_filter_plan *plan = &filter->plan;
	struct tcv_taps *taps = &filter->taps;

	tcv_taps_start(taps, &plan->y, filter->y);
	if (!plan->across_first) {
		begin_sweep(filter, false);
		return TCV_FILTER_ROW_WORK;
	}

	filter->blend_rows[0] = taps->next;
	filter->blend_rows[1] = taps->end - 1;
	filter->blend.weight[1] = 0;
	tcv_taps_take(taps, &plan->y, filter->blend.weight, 2);
	begin_scaling(filter);
	return TCV_FILTER_ROW_WORK;
}

/*
 * Points the sweep at its next @count pixels, and returns the work. Converted
 * rows are kept, since the next output row shares some of them.
 */
static s32 fetch_rows(struct filter *filter, u32 count)
{
	const struct tcv_filter_plan *plan = &filter->plan;
	const struct tcv_source *source = &plan->scale->source;
	const struct tcv_shape *shape = &plan->scale->shape;
	u32 x = filter->x;
	s32 work = 0;

	for (u32 i = 0; i < filter->rows.count; i++) {
		u32 y = filter->top + i;
		size_t slot;
		u8 *rgb;

		if (!shape->read_work) {
			filter->rows.row[i] =
				tcv_source_read(source, y, x, count, NULL);
			continue;
		}
		slot = y % tcv_filter_rgb_rows(plan);
		rgb = plan->rgb + (slot * plan->x.src + x) * shape->channels;
		filter->rows.row[i] = rgb;
		if (filter->rgb_rows[slot] == y)
			continue;

		tcv_source_read(source, y, x, count, rgb);
		work += count * shape->read_work;
		if (x + count == plan->x.src)
			filter->rgb_rows[slot] = y;
	}
	return work;
}

static s32 step_down(struct filter *filter)
{
	const struct tcv_filter_plan *plan = &filter->plan;
	const struct tcv_shape *shape = &plan->scale->shape;
	const struct tcv_filter_rows *rows = &filter->rows;
	u32 pixel_work = (rows->count + 1) * shape->channels;
	u32 count = step_pixels(plan->x.src - filter->x,
				pixel_work + rows->count * shape->read_work);
	size_t at = (size_t)filter->x * shape->channels * plan->term_size;
	s32 work = fetch_rows(filter, count);

	work += count * pixel_work + rows->count * TCV_FILTER_TAP_WORK;
	plan->passes->down(rows, plan->carry + 2 * at, plan->line + at,
			   count * shape->channels);

	filter->x += count;
	if (filter->x < plan->x.src)
		return work;
	if (rows->finish)
		enter(filter, STAGE_ACROSS);
	else
		begin_sweep(filter, true);
	return work;
}

/* Whole pixels if a step allows, and otherwise some of the taps of one. */
static s32 step_across(struct filter *filter)
{
	const struct tcv_filter_plan *plan = &filter->plan;
	u32 channels = plan->columns.channels;
	u32 pixel_work = tcv_filter_across_work(plan->x.taps) * channels;
	u32 count = step_pixels(plan->x.dst - filter->x, pixel_work);
	u32 taps = ALIGN(STEP_WORK / channels, TCV_FILTER_BLOCK);
	struct tcv_filter_span span = {
		.x = filter->x,
		.end = filter->x + count,
		.tap = filter->tap,
		.tap_end = min(filter->tap + taps, plan->x.taps),
	};

	plan->passes->across(&plan->columns, &span, plan->line,
			     plan->across_first ?
				     plan->scaled[filter->top % 2] :
				     plan->sums);

	filter->tap = span.tap_end < plan->x.taps ? span.tap_end : 0;
	if (!filter->tap)
		filter->x = span.end;
	if (filter->x == plan->x.dst && plan->across_first)
		begin_scaling(filter);
	else if (filter->x == plan->x.dst)
		enter(filter, STAGE_STORE);
	return count * channels *
	       tcv_filter_across_work(span.tap_end - span.tap);
}

static s32 step_store(struct filter *filter)
{
	const struct tcv_filter_plan *plan = &filter->plan;
	const struct tcv_scale *scale = plan->scale;
	u32 channels = scale->shape.channels;
	u32 pixel_work = tcv_filter_store_work(plan) * channels;
	u32 count =
		step_pixels(plan->x.dst - filter->x, pixel_work + SINK_WORK);
	size_t first = (size_t)filter->x * channels;
	size_t at = first * 2 * plan->term_size;
	s32 work = count * pixel_work;

	if (plan->across_first) {
		for (u32 i = 0; i < ARRAY_SIZE(filter->blend_rows); i++)
			filter->blend.sums[i] =
				plan->scaled[filter->blend_rows[i] % 2] + at;
		plan->passes->blend(&filter->blend, plan->sums + at,
				    count * channels);
	}
	plan->passes->store(&plan->output, plan->sums + at,
			    tcv_sink_row(&scale->sink, filter->y) +
				    first * tcv_type_size(scale->shape.type),
			    count * channels);
	work += tcv_sink_write(&scale->sink, filter->y, filter->x, count);

	filter->x += count;
	if (filter->x == plan->x.dst) {
		filter->y++;
		enter(filter, STAGE_BEGIN);
	}
	return work;
}

static bool filter_run(void *state, s32 *budget)
{
	struct filter *filter = state;

	while (*budget > 0 && filter->y < filter->end) {
		switch (filter->stage) {
		case STAGE_BEGIN:
			*budget -= step_begin(filter);
			break;
		case STAGE_DOWN:
			*budget -= step_down(filter);
			break;
		case STAGE_ACROSS:
			*budget -= step_across(filter);
			break;
		case STAGE_STORE:
			*budget -= step_store(filter);
			break;
		}
	}
	return filter->y == filter->end;
}

static void filter_start(void *state, u32 first, u32 end)
{
	struct filter *filter = state;

	filter->y = first;
	filter->end = end;
	filter->tap = 0;
	for (u32 i = 0; i < ARRAY_SIZE(filter->scaled_rows); i++)
		filter->scaled_rows[i] = NO_ROW;
	for (u32 i = 0; i < ARRAY_SIZE(filter->rgb_rows); i++)
		filter->rgb_rows[i] = NO_ROW;
	enter(filter, STAGE_BEGIN);
}

static void filter_plan(struct filter *filter, const struct tcv_scale *scale,
			bool triangle)
{
	struct tcv_filter_plan *plan = &filter->plan;
	struct tcv_filter_rows *rows = &filter->rows;

	tcv_filter_plan(plan, scale, triangle, (u8 *)filter + STATE_SIZE);

	/* When the height grows, every sweep just widens one row. */
	*rows = (struct tcv_filter_rows){
		.weight = { 1 },
		.count = 1,
		.type = scale->shape.type,
		.drop = plan->across_first ? 0 : plan->drop,
		.finish = true,
	};
	rows->plain = rows->type == DRM_TINYCV_TYPE_U8 && !rows->drop &&
		      plan->y.taps <= TCV_FILTER_ROWS;
	filter->blend.drop = plan->drop;
}

static void area_needs(const struct tcv_shape *shape, struct tcv_needs *needs)
{
	needs->state += STATE_SIZE;
	tcv_filter_needs(shape, false, needs);
}

static void area_plan(void *state, const struct tcv_scale *scale)
{
	filter_plan(state, scale, false);
}

static void antialias_needs(const struct tcv_shape *shape,
			    struct tcv_needs *needs)
{
	needs->state += STATE_SIZE;
	tcv_filter_needs(shape, true, needs);
}

static void antialias_plan(void *state, const struct tcv_scale *scale)
{
	filter_plan(state, scale, true);
}

const struct tcv_sampler tcv_area_sampler = {
	.types = TCV_TYPES_SMALL_INT,
	.coords = BIT(DRM_TINYCV_COORDS_HALF_PIXEL),
	.needs = area_needs,
	.plan = area_plan,
	.start = filter_start,
	.run = filter_run,
};

const struct tcv_sampler tcv_antialias_sampler = {
	.types = TCV_TYPES_SMALL_INT,
	.coords = BIT(DRM_TINYCV_COORDS_HALF_PIXEL),
	.needs = antialias_needs,
	.plan = antialias_plan,
	.start = filter_start,
	.run = filter_run,
};

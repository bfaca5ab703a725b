// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The stage of a warp. A step locates some outputs, and samples them into a sink. */
#include "geometry.h"
#include "kernels/prefetch.h"
#include "source.h"

/* Kernels leave fewer outputs than this to scalar code. */
#define GROUP 32U

#define STEP_WORK (2 * TCV_STEP)

/* Cost of the products, sums and quotient that project a position. */
#define PROJECTION_WORK (6 * TCV_FLOAT_WORK)

/* Rows that share one guess at what to prefetch. */
#define GUESS_ROWS 16U

/*
 * @pixel_work: Cost of an output. It includes the travel only of an affine map;
 *	that of the others is measured as they run.
 * @step: The most outputs in a step.
 */
struct plan {
	struct tcv_warp_geometry geom;
	struct tcv_warp_source source;
	struct tcv_sink sink;
	u32 pixel_work;
	u32 step;
};

/*
 * What to prefetch.
 * @spacing: One of so many outputs prefetches; a power of two, or 0 until guessed.
 * @x: Source columns from its cell to that of an output so many rows below.
 * @y: Source rows from the one to the other.
 */
struct ahead {
	u32 spacing;
	s32 x;
	s32 y;
};

/* @step is the plan's, or less if this row has proved to jump about. */
struct cursor {
	struct tcv_warp_reader reader;
	struct tcv_locator locator;
	const struct plan *plan;
	struct tcv_writer writer;
	struct ahead ahead;
	u32 step;
	u32 x;
	u32 y;
};

static bool is_affine(const struct plan *plan)
{
	return plan->geom.kind == DRM_TINYCV_GEOMETRY_AFFINE;
}

/* Cost of @count outputs skipping bytes of two rows, and jumping to other rows. */
static u32 travel_work(const struct plan *plan, const u32 *travel, u32 count)
{
	const struct tcv_warp_source *source = &plan->source;
	size_t gap = (size_t)(travel[0] / count) * source->components[0].pitch;

	return source->planes *
	       (2 * count * tcv_gap_work(gap) + travel[1] * TCV_JUMP);
}

static u32 step_jumps(const struct plan *plan)
{
	return 2 * plan->source.planes + plan->sink.target.planes;
}

static void describe(struct plan *plan, const struct tcv_stage_job *job,
		     u64 *arena)
{
	u32 travel[TCV_WARP_AXES];

	tcv_alloc(arena, sizeof(*plan));
	tcv_warp_source_describe(&plan->source, job, &plan->sink, arena);
	tcv_geometry_describe(&plan->geom, job->warp, &job->window,
			      plan->source.method == TCV_WARP_COPY, arena);
	plan->sink.width = min(job->window.width, TCV_WARP_PIXELS);
	tcv_sink_describe(&plan->sink, &job->target, arena);

	plan->pixel_work = 2 * TCV_WARP_AXES + plan->sink.pixel_work +
			   tcv_warp_source_work(&plan->source);
	if (plan->geom.kind == DRM_TINYCV_GEOMETRY_PERSPECTIVE)
		plan->pixel_work += PROJECTION_WORK;
	if (is_affine(plan)) {
		tcv_affine_travel(&plan->geom, travel);
		plan->pixel_work += travel_work(plan, travel, TCV_WARP_PIXELS) /
				    TCV_WARP_PIXELS;
	}
	plan->step = clamp(STEP_WORK / plan->pixel_work, 1U, TCV_WARP_PIXELS);
	if (plan->step > GROUP)
		plan->step -= plan->step % GROUP;
}

/* Unknown travel is foretold as one jump in each plane, of the two that it can be. */
static void warp_needs(const struct tcv_stage_job *job, struct tcv_needs *needs)
{
	const u32 width = job->window.width;
	struct tcv_writer writer;
	struct plan plan;
	u64 jumps;

	describe(&plan, job, &needs->plan);
	tcv_alloc(&needs->cursor, sizeof(struct cursor));
	tcv_writer_alloc(&writer, &plan.sink, &needs->cursor);

	jumps = (u64)DIV_ROUND_UP(width, plan.step) * step_jumps(&plan);
	if (!is_affine(&plan))
		jumps += (u64)width * plan.source.planes;
	needs->work += job->window.height *
		       tcv_work(jumps, (u64)width * plan.pixel_work);
}

static void warp_plan(const struct tcv_stage_job *job,
		      const struct tcv_kernels *kernels, u64 *arena)
{
	struct plan *plan = tcv_arena_next(arena);

	describe(plan, job, arena);
	tcv_geometry_plan(&plan->geom, job->warp, kernels);
	tcv_warp_source_plan(&plan->source, &job->warp->src, kernels);
	tcv_sink_plan(&plan->sink, kernels);
}

static void warp_open(const void *plan, u64 *arena)
{
	struct cursor *at = tcv_alloc(arena, sizeof(*at));

	at->plan = plan;
	tcv_writer_alloc(&at->writer, &at->plan->sink, arena);
}

static void warp_bind(void *cursor, const u8 *const *src)
{
	struct cursor *at = cursor;

	memcpy(at->reader.planes, src, sizeof(at->reader.planes));
	at->locator.positions = src[TCV_POSITIONS_PLANE];
	at->ahead.spacing = 0;
}

static void warp_start(void *cursor, const struct tcv_rows *rows)
{
	struct cursor *at = cursor;

	at->writer.rows = *rows;
	at->x = 0;
	at->y = rows->first;
}

/* The cell of the output that is nearest to (@x, @y). */
static u32 probe(struct cursor *at, u32 x, u32 y)
{
	const struct tcv_warp_geometry *geom = &at->plan->geom;

	tcv_warp_locate(geom, &at->locator, min(x, geom->width - 1),
			min(y, geom->height - 1), 1);
	return at->locator.spots.cells[0];
}

/*
 * A cache line serves a run of outputs, along a row or down a column as the map
 * turns. So it is enough that one in each run prefetches, that many rows ahead,
 * if each row takes other columns. The middle of the row stands for all of it.
 */
static void guess_ahead(struct cursor *at)
{
	const u32 x = at->plan->geom.width / 2, here = probe(at, x, at->y);
	u32 cell = probe(at, x + GUESS_ROWS, at->y), bytes, run;
	s32 across = tcv_cell_x(cell) - tcv_cell_x(here);
	s32 down = tcv_cell_y(cell) - tcv_cell_y(here);

	across = max(across, -across);
	down = max(down, -down);
	bytes = max_t(u32, max(across, down), GUESS_ROWS) *
		at->plan->source.components[0].pitch;
	run = max(TCV_CACHE_LINE * GUESS_ROWS / bytes, 1U);
	at->ahead.spacing = BIT(fls64(run) - 1);

	cell = probe(at, x, at->y + at->ahead.spacing);
	at->ahead.x = tcv_cell_x(cell) - tcv_cell_x(here);
	at->ahead.y = tcv_cell_y(cell) - tcv_cell_y(here);
}

static void prefetch_plane(const struct cursor *at, u32 c, size_t count)
{
	const struct tcv_warp_source *source = &at->plan->source;
	const struct tcv_warp_component from = source->components[c];
	const u32 width = source->frame.width, height = source->frame.height;
	const u8 *const first = at->reader.planes[from.plane];
	const u32 *const cells = at->locator.spots.cells;
	const struct ahead ahead = at->ahead;

	for (size_t i = at->y & (ahead.spacing - 1); i < count;
	     i += ahead.spacing) {
		u32 x = tcv_cell_x(cells[i]) + ahead.x;
		u32 y = tcv_cell_y(cells[i]) + ahead.y;
		const u8 *upper;

		if (x >= width || y >= height)
			continue;
		upper = first + (y >> from.y_shift) * from.stride +
			(size_t)(x >> from.x_shift) * from.pitch;
		tcv_prefetch(upper);
		tcv_prefetch(upper + from.stride);
	}
}

/* Components of one plane share their cache lines. */
static void prefetch_rows(const struct cursor *at, u32 count)
{
	const struct tcv_warp_source *source = &at->plan->source;

	for (u32 c = 0; c < source->count; c++)
		if (!c || source->components[c].plane !=
				  source->components[c - 1].plane)
			prefetch_plane(at, c, count);
}

/* Cost of the first @count outputs that are located. */
static u32 step_work(const struct cursor *at, u32 count)
{
	const struct plan *plan = at->plan;
	u32 work = tcv_work(step_jumps(plan), (u64)count * plan->pixel_work);
	u32 travel[TCV_WARP_AXES];

	if (is_affine(plan))
		return work;
	plan->geom.kernels->warp_travel(at->locator.spots.cells, travel, count);
	return work + travel_work(plan, travel, count);
}

/* Returns the work. */
static u32 run_step(struct cursor *at)
{
	const struct plan *plan = at->plan;
	const u32 left = plan->geom.width - at->x;
	u8 *out[TCV_MAX_PLANAR_CHANNELS] = {};
	u32 count = min(left, at->step), work;

	if (count < left && left - count < GROUP && count >= 2 * GROUP)
		count -= GROUP;
	tcv_warp_locate(&plan->geom, &at->locator, at->x, at->y, count);
	while ((work = step_work(at, count)) > STEP_WORK + TCV_STEP / 2 &&
	       count > GROUP) {
		count = ALIGN(count / 2, GROUP);
		at->step = count;
	}

	prefetch_rows(at, count);
	tcv_sink_places(&at->writer, at->y, at->x, out);
	tcv_warp_sample(&plan->source, &at->reader, &at->locator.spots, out,
			count);
	tcv_sink_write(&at->writer, at->y, at->x, count);
	at->x += count;
	return work;
}

static bool warp_run(void *cursor, s32 *budget)
{
	struct cursor *at = cursor;

	while (*budget > 0 && at->y < at->writer.rows.end) {
		if (!at->x) {
			if (!at->ahead.spacing || at->y % GUESS_ROWS == 0)
				guess_ahead(at);
			at->step = at->plan->step;
		}
		*budget -= (s32)run_step(at);
		if (at->x == at->plan->geom.width) {
			at->x = 0;
			at->y++;
		}
	}
	return at->y == at->writer.rows.end;
}

const struct tcv_stage tcv_warp_stage = {
	.needs = warp_needs,
	.plan = warp_plan,
	.open = warp_open,
	.bind = warp_bind,
	.start = warp_start,
	.run = warp_run,
};

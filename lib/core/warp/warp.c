// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The warp operation. It reads wherever its map leads, not row by row, so it
 * has its own source. A step locates some outputs, fetches their taps, and
 * blends those into a sink.
 */
#include "doubles.h"
#include "kernels/prefetch.h"
#include "pixels/sink.h"
#include "taps.h"

/* The map has these three coefficients for each axis of the source. */
enum {
	PER_COLUMN,
	PER_ROW,
	OFFSET,
	NUMBERS
};

#define AXES 2
#define TAPS 4
#define TERM_ONE (1 << TCV_WARP_TERM_BITS)

/* Half a unit in the last place of a position. */
#define ROUNDING BIT(TCV_WARP_TERM_BITS - TCV_WARP_BITS - 1)

/*
 * @map: The bits of the map's coefficients.
 * @columns: For each axis, the term of every output column.
 * @pixel_work: Cost of making a pixel.
 */
struct plan {
	struct tcv_warp_source source;
	struct tcv_sink sink;
	struct tcv_warp_ahead ahead;
	u64 map[AXES][NUMBERS];
	u32 *columns[AXES];
	u32 width;
	u32 pixel_work;
};

/* @rows holds the row terms of @y, once @x is past 0. */
struct cursor {
	struct tcv_warp_taps taps;
	const struct plan *plan;
	const struct tcv_band *band;
	struct tcv_writer writer;
	u32 rows[AXES];
	u32 x;
	u32 y;
};

static s64 column_term(const u64 *numbers, u32 x)
{
	return tcv_double_term(numbers[PER_COLUMN], x, 0, TCV_WARP_TERM_BITS);
}

static s64 row_term(const u64 *numbers, u32 y)
{
	return tcv_double_term(numbers[PER_ROW], y, numbers[OFFSET],
			       TCV_WARP_TERM_BITS);
}

static u64 magnitude(s64 term)
{
	return max(term, -term);
}

/* Whether the destination has the source's pixel layout, and is not a tensor. */
static bool keeps_pixels(const struct tcv_task *task)
{
	const struct drm_tinycv_op *op = &task->op;

	return !op->dst.format &&
	       tcv_usable_as(&op->src, TCV_USE_INTERLEAVED) && !task->table &&
	       op->dst.type == DRM_TINYCV_TYPE_U8 &&
	       op->dst.channels == tcv_channels(&op->src) &&
	       op->dst.channels != TCV_COLOURS &&
	       op->dst.channels <= TCV_MAX_PLANAR_CHANNELS;
}

/* Each pixel skips some bytes of a row, and may jump to other rows. */
static u32 pixel_work(const struct plan *plan)
{
	const struct tcv_warp_source *source = &plan->source;
	const struct tcv_frame *frame = &source->frame;
	u64 step_x = magnitude(column_term(plan->map[0], 1)) / TERM_ONE;
	u32 step_y = min_t(u64, magnitude(column_term(plan->map[1], 1)),
			   2ULL * TERM_ONE);
	u32 gap = min_t(u64, step_x, frame->width) * frame->components[0].pitch;
	u32 bytes = source->planes * source->lanes;

	return frame->count *
		       (2 * tcv_gap_work(gap) + step_y * TCV_JUMP / TERM_ONE) +
	       TAPS * (2 * frame->count + bytes) + plan->sink.pixel_work;
}

static void describe(struct plan *plan, const struct tcv_task *task, u64 *arena)
{
	const struct drm_tinycv_op *op = &task->op;
	struct tcv_warp_source *source = &plan->source;
	struct tcv_sink *sink = &plan->sink;
	struct tcv_target target;

	tcv_alloc(arena, sizeof(*plan));
	memcpy(plan->map, op->warp.map, sizeof(plan->map));
	plan->width = op->dst.width;
	for (u32 axis = 0; axis < AXES; axis++)
		plan->columns[axis] =
			tcv_alloc(arena, ALIGN(plan->width, TCV_WARP_GROUP) *
						 sizeof(u32));

	tcv_target_of(&target, &op->dst, task->table);
	memcpy(target.fill, op->warp.value, sizeof(op->warp.value));
	tcv_frame_of(&source->frame, &op->src);
	if (keeps_pixels(task))
		target.reversed = source->frame.reversed;
	tcv_warp_source_describe(source, &target,
				 op->warp.mode == DRM_TINYCV_BORDER_CONSTANT);

	sink->width = TCV_WARP_PIXELS;
	sink->in_channels = source->planes * source->lanes;
	sink->in_planes = source->planes;
	sink->in_reversed = source->conversion.reversed;
	tcv_sink_describe(sink, &target, arena);
	plan->pixel_work = pixel_work(plan);
}

static u32 step_pixels(const struct plan *plan)
{
	u32 pixels =
		clamp(2 * TCV_STEP / plan->pixel_work, 32U, TCV_WARP_PIXELS);

	return pixels - pixels % 32;
}

static u32 step_jumps(const struct plan *plan)
{
	return 2 * plan->source.frame.count + plan->sink.target.planes;
}

static void add_needs(const struct tcv_task *task, struct tcv_needs *needs)
{
	struct tcv_writer writer;
	struct plan plan;
	u64 steps;

	describe(&plan, task, &needs->plan);
	tcv_alloc(&needs->cursor, sizeof(struct cursor));
	tcv_writer_alloc(&writer, &plan.sink, &needs->cursor);

	steps = DIV_ROUND_UP(plan.width, step_pixels(&plan));
	needs->work = task->op.dst.height *
		      tcv_work(steps * step_jumps(&plan),
			       (u64)plan.width * plan.pixel_work);
}

/* Terms are monotonic, so the extremes are at the corners. */
static u64 farthest(const u64 *numbers, const struct drm_tinycv_image *dst)
{
	s64 right = column_term(numbers, dst->width - 1);
	s64 top = row_term(numbers, 0);
	s64 bottom = row_term(numbers, dst->height - 1);

	return max(magnitude(min(top, bottom) + min_t(s64, right, 0)),
		   magnitude(max(top, bottom) + max_t(s64, right, 0)));
}

static int check_map(const struct drm_tinycv_op *op,
		     struct drm_tinycv_refusal *why)
{
	const u64 *map = op->warp.map;
	u64 far;

	for (u32 i = 0; i < ARRAY_SIZE(op->warp.map); i++)
		if (!tcv_double_is_finite(map[i]))
			return tcv_refuse(why, DRM_TINYCV_REASON_UNKNOWN,
					  "warp.map", map[i], 0);

	far = max(farthest(map, &op->dst), farthest(map + NUMBERS, &op->dst));
	return tcv_check_range(why, "warp.map", DIV_ROUND_UP(far, TERM_ONE), 0,
			       DRM_TINYCV_WARP_REACH);
}

static int check_border(const struct drm_tinycv_op *op,
			struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_warp *params = &op->warp;
	bool constant = params->mode == DRM_TINYCV_BORDER_CONSTANT;
	u32 used = constant ? tcv_channels(&op->dst) : 0;

	if (tcv_check_enum(why, "warp.mode", params->mode,
			   DRM_TINYCV_BORDER_WRAP) ||
	    tcv_check_supported(why, "warp.mode", params->mode,
				BIT(DRM_TINYCV_BORDER_CONSTANT) |
					BIT(DRM_TINYCV_BORDER_REPLICATE)) ||
	    tcv_check_zero(why, "warp.value", params->value + used,
			   sizeof(params->value) - used))
		return tcv_errno(why);
	return 0;
}

static int warp_check(const struct tcv_task *task, struct tcv_needs *needs,
		      struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_op *op = &task->op;

	if ((keeps_pixels(task) ?
		     tcv_check_same_pixels(op, why) :
		     tcv_check_tensor(task, "warp.table",
				      BIT(DRM_TINYCV_TYPE_U8), why)) ||
	    check_border(op, why) || check_map(op, why))
		return tcv_errno(why);

	add_needs(task, needs);
	return 0;
}

/* How many source pixels @count rows move a position, on one axis. */
static s32 moved_by_rows(const u64 *numbers, u32 count)
{
	s64 term = tcv_double_term(numbers[PER_ROW], count, 0, 0);

	return clamp_t(s64, term, -TCV_MAX_OFFSET, TCV_MAX_OFFSET);
}

/*
 * A cache line serves a run of outputs, along a row or down a column as the map
 * turns. So it is enough that one in each run prefetches, that many rows ahead,
 * if each row takes other columns.
 */
static void plan_prefetch(struct plan *plan)
{
	u64 step = max(magnitude(column_term(plan->map[0], 1)),
		       magnitude(column_term(plan->map[1], 1)));
	u32 bytes = clamp_t(u64, step, TERM_ONE, TCV_CACHE_LINE * TERM_ONE) *
		    plan->source.frame.components[0].pitch;
	u32 run = max(TCV_CACHE_LINE * TERM_ONE / bytes, 1U);
	u32 spacing = BIT(fls64(run) - 1);

	plan->ahead =
		(struct tcv_warp_ahead){ spacing,
					 moved_by_rows(plan->map[0], spacing),
					 moved_by_rows(plan->map[1], spacing) };
}

static void warp_plan(const struct tcv_task *task,
		      const struct tcv_kernels *kernels, u64 *arena)
{
	struct plan *plan = tcv_arena_next(arena);

	describe(plan, task, arena);
	plan->source.kernels = kernels;
	tcv_sink_plan(&plan->sink, kernels);
	plan_prefetch(plan);
	for (u32 axis = 0; axis < AXES; axis++)
		for (u32 x = 0; x < ALIGN(plan->width, TCV_WARP_GROUP); x++)
			plan->columns[axis][x] =
				column_term(plan->map[axis], x);
}

static void warp_open(void *cursor, const void *plan,
		      const struct tcv_band *band)
{
	u64 arena = (uintptr_t)cursor;
	struct cursor *at = tcv_alloc(&arena, sizeof(*at));

	at->plan = plan;
	at->band = band;
	tcv_writer_alloc(&at->writer, &at->plan->sink, &arena);
}

static void warp_start(void *cursor)
{
	struct cursor *at = cursor;
	const struct tcv_frame *frame = &at->plan->source.frame;

	for (u32 c = 0; c < frame->count; c++)
		at->taps.first[c] = at->band->src[frame->components[c].plane] +
				    frame->components[c].offset;
	memcpy(at->writer.rows.planes, at->band->dst, sizeof(at->band->dst));
	at->writer.rows.top = 0;
	at->x = 0;
	at->y = at->band->first;
}

static void place(struct cursor *at, u32 axis, struct tcv_warp_axis *axis_out,
		  u32 count)
{
	const struct plan *plan = at->plan;
	struct tcv_warp_terms terms;

	if (!at->x)
		at->rows[axis] = row_term(plan->map[axis], at->y) + ROUNDING;
	terms.columns = plan->columns[axis] + at->x;
	terms.row = at->rows[axis];
	plan->source.kernels->warp_locate(&terms, plan->source.lanes, axis_out,
					  count);
}

static void make_pixels(struct cursor *at, u32 count)
{
	const struct tcv_warp_source *source = &at->plan->source;
	struct tcv_warp_taps *taps = &at->taps;
	u8 *out[TCV_MAX_PLANAR_CHANNELS] = {};

	place(at, 0, &taps->x, count);
	place(at, 1, &taps->y, count);
	tcv_warp_fetch(source, taps, count);
	tcv_warp_prefetch(&source->frame, taps, at->plan->ahead,
			  at->y & (at->plan->ahead.spacing - 1), count);

	tcv_sink_places(&at->writer, at->y, at->x, out);
	for (u32 p = 0; p < source->planes; p++) {
		const struct tcv_warp_pairs pairs = {
			{ tcv_warp_row(taps, 0, p), tcv_warp_row(taps, 1, p) },
			taps->x.weights,
			taps->y.weights,
			source->pixel,
		};

		source->kernels->warp_blend(&pairs, out[p], count);
	}
	tcv_sink_write(&at->writer, at->y, at->x, count);
}

static bool warp_run(void *cursor, s32 *budget)
{
	struct cursor *at = cursor;
	const struct plan *plan = at->plan;
	const u32 most = step_pixels(plan);

	while (*budget > 0 && at->y < at->band->end) {
		u32 count = min(plan->width - at->x, most);

		make_pixels(at, count);
		*budget -= tcv_work(step_jumps(plan),
				    (u64)count * plan->pixel_work);
		at->x += count;
		if (at->x == plan->width) {
			at->x = 0;
			at->y++;
		}
	}
	return at->y == at->band->end;
}

const struct tcv_op tcv_warp_op = {
	.params_size = sizeof(struct drm_tinycv_warp),
	.table_at = offsetof(struct drm_tinycv_op, warp.table),
	.table_size = tcv_tensor_table_size,
	.check = warp_check,
	.plan = warp_plan,
	.open = warp_open,
	.start = warp_start,
	.run = warp_run,
};

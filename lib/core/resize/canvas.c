// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "canvas.h"
#include "resize/stages/footprint.h"

/* The most columns that one step fills. */
#define STEP_COLUMNS (TCV_STEP / TCV_MAX_PLANAR_CHANNELS)

/*
 * The fill around the part of a destination that the picture covers.
 * @covered: The part of the destination to leave alone. It may be empty.
 * @planes: Planes of the destination; 0 if there are no bars.
 * @patterns: The repeating fill bytes of each plane.
 */
struct bars {
	struct drm_tinycv_rect covered;
	u32 width;
	u32 height;
	u32 channels;
	u32 planes;
	u32 pixel;
	size_t stride[DRM_TINYCV_MAX_PLANES];
	u8 *patterns[DRM_TINYCV_MAX_PLANES];
	tcv_fill_fn *fill;
};

/* @picture is not planned if the bars cover everything. */
struct plan {
	struct bars bars;
	struct tcv_planned picture;
};

struct cursor {
	const struct bars *bars;
	const struct tcv_band *band;
	u32 x; /* The next column of the bars to fill. */
	u32 y;
	struct tcv_opened picture;
	bool sampling; /* The band has rows of the picture. */
};

static void describe_bars(struct bars *bars, const struct tcv_target *target,
			  u64 *arena)
{
	bars->planes = 0;
	if (bars->covered.width == bars->width &&
	    bars->covered.height == bars->height)
		return;

	bars->channels = target->channels;
	bars->planes = target->planes;
	bars->pixel = tcv_target_pixel(target);
	for (u32 p = 0; p < bars->planes; p++) {
		bars->stride[p] = target->stride[p];
		bars->patterns[p] = tcv_alloc(arena, TCV_FILL_BYTES);
	}
}

static void plan_bars(struct bars *bars, const struct tcv_target *target,
		      const struct tcv_kernels *kernels)
{
	size_t size = tcv_type_size(target->type);

	if (!bars->planes)
		return;

	bars->fill = kernels->fill;
	for (u32 c = 0; c < bars->channels; c++)
		tcv_target_element(target, c, tcv_fill_value(target, c),
				   bars->planes > 1 ?
					   bars->patterns[c] :
					   bars->patterns[0] + c * size);

	for (u32 p = 0; p < bars->planes; p++)
		for (u32 n = bars->pixel; n < TCV_FILL_BYTES; n *= 2)
			memcpy(bars->patterns[p] + n, bars->patterns[p],
			       min(n, TCV_FILL_BYTES - n));
}

static u64 bars_work(const struct bars *bars)
{
	u64 pixels = (u64)bars->width * bars->height -
		     (u64)bars->covered.width * bars->covered.height;
	u64 steps = (u64)DIV_ROUND_UP(bars->width, STEP_COLUMNS) * bars->height;

	return bars->planes ? tcv_work(steps, pixels * bars->channels) : 0;
}

/* Fills the columns of row @y from @x up to @end, if any. Returns the work. */
static s32 fill_bar(const struct bars *bars, const struct tcv_band *band, u32 y,
		    u32 x, u32 end)
{
	if (x >= end)
		return 0;
	for (u32 p = 0; p < bars->planes; p++)
		bars->fill(bars->patterns[p],
			   band->dst[p] + y * bars->stride[p] +
				   (size_t)x * bars->pixel,
			   (end - x) * bars->pixel);
	return (end - x) * bars->channels;
}

/* How many rows from @y on are contiguous and can be filled in one step. */
static u32 rows_at_once(const struct bars *bars, const struct tcv_band *band,
			u32 y)
{
	u32 end = y < bars->covered.y ? min(bars->covered.y, band->end) :
					band->end;

	for (u32 p = 0; p < bars->planes; p++)
		if (bars->stride[p] != (size_t)bars->width * bars->pixel)
			return 1;
	return clamp(STEP_COLUMNS / bars->width, 1U, end - y);
}

/* Returns true once the bars of the band are done. */
static bool run_bars(struct cursor *at, s32 *budget)
{
	const struct bars *bars = at->bars;
	const struct tcv_band *band = at->band;
	const struct drm_tinycv_rect *covered = &bars->covered;
	u32 right = covered->x + covered->width;

	while (*budget > 0 && at->y < band->end) {
		u32 x = at->x, y = at->y;
		u32 end = min(x + STEP_COLUMNS, bars->width), rows = 1;

		if (y - covered->y >= covered->height) {
			rows = rows_at_once(bars, band, y);
			*budget -= fill_bar(bars, band, y, x, end * rows);
		} else if (covered->width < bars->width) {
			*budget -= fill_bar(bars, band, y, x,
					    min(end, covered->x)) +
				   fill_bar(bars, band, y, max(x, right), end);
		}
		*budget -= rows * TCV_JUMP;

		at->x = end < bars->width ? end : 0;
		at->y += end == bars->width ? rows : 0;
	}
	return at->y == band->end;
}

/* Returns how much of @length from @start lies between 0 and @room. */
static u32 visible(s32 start, u32 length, u32 room)
{
	s32 seen = min_t(s32, start + (s32)length, room) - max(start, 0);

	return max(seen, 0);
}

static bool shows_picture(const struct bars *bars)
{
	return bars->covered.height;
}

static void describe(struct plan *plan, struct tcv_canvas *canvas,
		     const struct tcv_task *task, u64 *arena)
{
	struct tcv_stage_job *picture = &canvas->picture;
	struct bars *bars = &plan->bars;
	struct drm_tinycv_rect *window = &picture->window;

	tcv_resize_describe(canvas, task);
	*window = (struct drm_tinycv_rect){
		max(-canvas->x, 0), max(-canvas->y, 0),
		visible(canvas->x, picture->width, canvas->width),
		visible(canvas->y, picture->height, canvas->height)
	};
	tcv_trim_window(picture);
	bars->covered = (struct drm_tinycv_rect){};
	if (window->width && window->height)
		bars->covered = (struct drm_tinycv_rect){ canvas->x + window->x,
							  canvas->y + window->y,
							  window->width,
							  window->height };
	bars->width = canvas->width;
	bars->height = canvas->height;
	tcv_alloc(arena, sizeof(*plan));
	describe_bars(bars, &picture->target, arena);
}

void tcv_canvas_needs(const struct tcv_task *task, struct tcv_needs *needs)
{
	struct tcv_canvas canvas;
	struct plan plan;

	describe(&plan, &canvas, task, &needs->plan);
	tcv_alloc(&needs->cursor, sizeof(struct cursor));
	needs->work += bars_work(&plan.bars);
	if (shows_picture(&plan.bars))
		tcv_stage_needs(&canvas.picture, needs);
}

void tcv_canvas_plan(const struct tcv_task *task,
		     const struct tcv_kernels *kernels, u64 *arena)
{
	struct plan *plan = tcv_arena_next(arena);
	struct tcv_canvas canvas;

	describe(plan, &canvas, task, arena);
	plan_bars(&plan->bars, &canvas.picture.target, kernels);
	if (shows_picture(&plan->bars))
		plan->picture = tcv_stage_plan(&canvas.picture, kernels, arena);
}

void tcv_canvas_open(void *cursor, const void *own_plan,
		     const struct tcv_band *band)
{
	const struct plan *plan = own_plan;
	u64 arena = (uintptr_t)cursor;
	struct cursor *at = tcv_alloc(&arena, sizeof(*at));

	at->bars = &plan->bars;
	at->band = band;
	if (shows_picture(&plan->bars))
		at->picture = tcv_stage_open(plan->picture, &arena);
}

void tcv_canvas_start(void *cursor)
{
	struct cursor *at = cursor;
	const struct tcv_band *band = at->band;
	const struct bars *bars = at->bars;
	const struct drm_tinycv_rect *covered = &bars->covered;
	u32 first = max(band->first, covered->y);
	u32 end = min(band->end, covered->y + covered->height);
	struct tcv_rows rows = { .first = first - covered->y,
				 .end = end - covered->y };

	at->x = 0;
	at->y = bars->planes ? band->first : band->end;
	at->sampling = first < end;
	if (!at->sampling)
		return;

	memcpy(rows.planes, band->dst, sizeof(rows.planes));
	for (u32 p = 0; p < bars->planes; p++)
		rows.planes[p] += covered->y * bars->stride[p] +
				  (size_t)covered->x * bars->pixel;
	tcv_stage_bind(at->picture, band->src);
	tcv_stage_start(at->picture, &rows);
}

bool tcv_canvas_run(void *cursor, s32 *budget)
{
	struct cursor *at = cursor;

	if (!run_bars(at, budget))
		return false;
	return !at->sampling || tcv_stage_run(at->picture, budget);
}

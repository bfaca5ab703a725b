// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "bars.h"
#include "canvas.h"

/* @picture is not planned if the bars cover everything. */
struct plan {
	struct tcv_bars bars;
	struct tcv_planned picture;
};

struct cursor {
	const struct tcv_bars *bars;
	const struct tcv_band *band;
	struct tcv_bars_cursor bars_at;
	struct tcv_opened picture;
	bool sampling; /* The band has rows of the picture. */
};

/* Returns how much of @length from @start lies between 0 and @room. */
static u32 visible(s32 start, u32 length, u32 room)
{
	s32 seen = min_t(s32, start + (s32)length, room) - max(start, 0);

	return max(seen, 0);
}

static bool shows_picture(const struct tcv_bars *bars)
{
	return bars->covered.height;
}

static void describe(struct plan *plan, struct tcv_canvas *canvas, u64 *arena)
{
	struct tcv_stage_job *picture = &canvas->picture;
	struct tcv_bars *bars = &plan->bars;
	u32 width = visible(canvas->x, picture->width, canvas->width);
	u32 height =
		width ? visible(canvas->y, picture->height, canvas->height) : 0;

	picture->window = (struct drm_tinycv_rect){ max(-canvas->x, 0),
						    max(-canvas->y, 0), width,
						    height };
	bars->covered = (struct drm_tinycv_rect){ max(canvas->x, 0),
						  max(canvas->y, 0), width,
						  height };
	bars->width = canvas->width;
	bars->height = canvas->height;
	tcv_alloc(arena, sizeof(*plan));
	tcv_bars_describe(bars, &picture->target, arena);
}

void tcv_canvas_needs(struct tcv_canvas *canvas, struct tcv_needs *needs)
{
	struct plan plan;

	describe(&plan, canvas, &needs->plan);
	tcv_alloc(&needs->cursor, sizeof(struct cursor));
	needs->work += tcv_bars_work(&plan.bars);
	if (shows_picture(&plan.bars))
		tcv_stage_needs(&canvas->picture, needs);
}

void tcv_canvas_plan(struct tcv_canvas *canvas,
		     const struct tcv_kernels *kernels, u64 *arena)
{
	struct plan *plan = tcv_arena_next(arena);

	describe(plan, canvas, arena);
	tcv_bars_plan(&plan->bars, &canvas->picture.target, kernels);
	if (shows_picture(&plan->bars))
		plan->picture =
			tcv_stage_plan(&canvas->picture, kernels, arena);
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
	const struct tcv_bars *bars = at->bars;
	const struct drm_tinycv_rect *covered = &bars->covered;
	u32 first = max(band->first, covered->y);
	u32 end = min(band->end, covered->y + covered->height);
	struct tcv_rows rows = { .first = first - covered->y,
				 .end = end - covered->y };

	at->bars_at = tcv_bars_start(bars, band);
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

	if (!tcv_bars_run(at->bars, &at->bars_at, at->band, budget))
		return false;
	return !at->sampling || tcv_stage_run(at->picture, budget);
}

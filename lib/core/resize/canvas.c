// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "bars.h"
#include "canvas.h"
#include "resize/stages/footprint.h"

/* @picture is not planned if the bars cover everything. */
struct plan {
	struct tcv_bars bars;
	struct tcv_packer packer;
	struct tcv_planned picture;
	bool by_columns; /* See tcv_job_writes_columns(). */
};

struct cursor {
	const struct plan *plan;
	const struct tcv_band *band;
	struct tcv_band unpacked; /* With a packer, the band on the canvas. */
	struct tcv_filler filler;
	struct tcv_opened picture;
	bool sampling; /* The band has a part of the picture. */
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

static void describe(struct plan *plan, struct tcv_canvas *canvas,
		     const struct tcv_task *task, u64 *arena)
{
	struct tcv_stage_job *picture = &canvas->picture;
	struct tcv_bars *bars = &plan->bars;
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
	bars->zero_fill = canvas->zero_fill;
	bars->zero_point = canvas->zero_point;
	if (tcv_is_packed(&task->op)) {
		tcv_packer_describe(&plan->packer, &task->op, &picture->target);
		picture->packer = &plan->packer;
		picture->place = &bars->covered;
	}
	plan->by_columns = tcv_job_writes_columns(picture);
	tcv_alloc(arena, sizeof(*plan));
	tcv_bars_describe(bars, picture, arena);
}

void tcv_canvas_needs(const struct tcv_task *task, struct tcv_needs *needs)
{
	struct tcv_canvas canvas;
	struct plan plan;

	describe(&plan, &canvas, task, &needs->plan);
	tcv_alloc(&needs->cursor, sizeof(struct cursor));
	needs->work += tcv_bars_work(&plan.bars);
	if (shows_picture(&plan.bars))
		tcv_stage_needs(&canvas.picture, needs);
}

void tcv_canvas_plan(const struct tcv_task *task,
		     const struct tcv_kernels *kernels, u64 *arena)
{
	struct plan *plan = tcv_arena_next(arena);
	struct tcv_canvas canvas;

	describe(plan, &canvas, task, arena);
	plan->packer.kernels = kernels;
	tcv_bars_plan(&plan->bars, &canvas.picture, kernels);
	if (shows_picture(&plan->bars))
		plan->picture = tcv_stage_plan(&canvas.picture, kernels, arena);
}

void tcv_canvas_open(void *cursor, const void *own_plan,
		     const struct tcv_band *band)
{
	const struct plan *plan = own_plan;
	u64 arena = (uintptr_t)cursor;
	struct cursor *at = tcv_alloc(&arena, sizeof(*at));

	at->plan = plan;
	at->band = band;
	at->filler.bars = &plan->bars;
	at->filler.band = plan->bars.packer ? &at->unpacked : band;
	if (shows_picture(&plan->bars))
		at->picture = tcv_stage_open(plan->picture, &arena);
}

static void start_picture(struct cursor *at, const struct tcv_band *band)
{
	const struct tcv_bars *bars = &at->plan->bars;
	const struct drm_tinycv_rect *covered = &bars->covered;
	u32 bottom = covered->y + covered->height;
	struct tcv_rows rows = {
		.first = clamp(band->first, covered->y, bottom) - covered->y,
		.end = clamp(band->end, covered->y, bottom) - covered->y,
	};

	/* Take a share of the columns that is as large as that of the rows. */
	if (at->plan->by_columns && rows.first < rows.end) {
		rows.first = rows.first * covered->width / covered->height;
		rows.end = rows.end * covered->width / covered->height;
	}
	at->sampling = rows.first < rows.end;
	if (!at->sampling)
		return;

	memcpy(rows.planes, band->dst, sizeof(rows.planes));
	for (u32 p = 0; !bars->packer && p < bars->planes; p++)
		rows.planes[p] += covered->y * bars->stride[p] +
				  (size_t)covered->x * bars->pixel;
	tcv_stage_bind(at->picture, band->src);
	tcv_stage_start(at->picture, &rows);
}

void tcv_canvas_start(void *cursor)
{
	struct cursor *at = cursor;
	const struct tcv_packer *packer = at->plan->bars.packer;

	if (packer) {
		at->unpacked = *at->band;
		at->unpacked.first *= tcv_packed_rows(packer);
		at->unpacked.end *= tcv_packed_rows(packer);
	}
	tcv_filler_start(&at->filler);
	start_picture(at, at->filler.band);
}

bool tcv_canvas_run(void *cursor, s32 *budget)
{
	struct cursor *at = cursor;

	if (!tcv_filler_run(&at->filler, budget))
		return false;
	return !at->sampling || tcv_stage_run(at->picture, budget);
}

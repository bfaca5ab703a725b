// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "bars.h"
#include "scale.h"

/* There is no picture if the bars cover everything. */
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

static void describe(struct plan *plan, struct tcv_placing *job, u64 *arena)
{
	struct tcv_scaling *scaling = &job->scaling;
	struct tcv_bars *bars = &plan->bars;
	u32 width = visible(job->x, scaling->width, job->width);
	u32 height = width ? visible(job->y, scaling->height, job->height) : 0;

	scaling->window = (struct drm_tinycv_rect){ max(-job->x, 0),
						    max(-job->y, 0), width,
						    height };
	bars->covered = (struct drm_tinycv_rect){ max(job->x, 0),
						  max(job->y, 0), width,
						  height };
	bars->width = job->width;
	bars->height = job->height;
	tcv_carve(arena, sizeof(*plan));
	tcv_bars_describe(bars, &scaling->target, arena);
}

void tcv_scale_needs(struct tcv_placing *job, struct tcv_needs *needs)
{
	struct plan plan;

	describe(&plan, job, &needs->plan);
	tcv_carve(&needs->cursor, sizeof(struct cursor));
	needs->work += tcv_bars_work(&plan.bars);
	if (shows_picture(&plan.bars))
		tcv_stage_needs(&job->scaling, needs);
}

void tcv_scale_plan(struct tcv_placing *job, const struct tcv_kernels *kernels,
		    u64 *arena)
{
	struct plan *plan = tcv_carve(arena, 0);

	describe(plan, job, arena);
	tcv_bars_plan(&plan->bars, &job->scaling.target, kernels);
	if (shows_picture(&plan->bars))
		plan->picture = tcv_stage_plan(&job->scaling, kernels, arena);
}

void tcv_scale_open(void *cursor, const void *own_plan,
		    const struct tcv_band *band)
{
	const struct plan *plan = own_plan;
	u64 arena = (uintptr_t)cursor;
	struct cursor *at = tcv_carve(&arena, sizeof(*at));

	at->bars = &plan->bars;
	at->band = band;
	if (shows_picture(&plan->bars))
		at->picture = tcv_stage_open(plan->picture, &arena);
}

void tcv_scale_start(void *cursor)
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

bool tcv_scale_run(void *cursor, s32 *budget)
{
	struct cursor *at = cursor;

	if (!tcv_bars_run(at->bars, &at->bars_at, at->band, budget))
		return false;
	return !at->sampling || tcv_stage_run(at->picture, budget);
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "bars.h"
#include "layer.h"
#include "resize/stages/footprint.h"

/* @picture is not planned if the bars cover everything. */
struct tcv_layer {
	struct tcv_bars bars;
	struct tcv_packer packer;
	struct tcv_planned picture;
	bool by_columns; /* See tcv_job_writes_columns(). */
};

struct tcv_layer_cursor {
	const struct tcv_layer *plan;
	struct tcv_filler filler;
	struct tcv_opened picture;
	bool sampling; /* The rows have a part of the picture. */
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

static void describe(struct tcv_layer *plan, struct tcv_canvas *canvas,
		     const struct drm_tinycv_op *op, u64 *arena)
{
	struct tcv_stage_job *picture = &canvas->picture;
	struct tcv_bars *bars = &plan->bars;
	struct drm_tinycv_rect *window = &picture->window;

	*window = (struct drm_tinycv_rect){
		max(-canvas->x, 0), max(-canvas->y, 0),
		visible(canvas->x, picture->width, canvas->width),
		visible(canvas->y, picture->height, canvas->height)
	};
	if (!picture->warp)
		tcv_trim_window(picture);
	bars->covered = (struct drm_tinycv_rect){};
	if (window->width && window->height)
		bars->covered = (struct drm_tinycv_rect){ canvas->x + window->x,
							  canvas->y + window->y,
							  window->width,
							  window->height };
	bars->width = canvas->width;
	bars->height = canvas->height;
	bars->strip = canvas->strip;
	bars->zero_fill = canvas->zero_fill;
	bars->zero_point = canvas->zero_point;
	if (tcv_is_packed(op)) {
		tcv_packer_describe(&plan->packer, op, &picture->target);
		picture->packer = &plan->packer;
		picture->place = &bars->covered;
	}
	plan->by_columns = tcv_job_writes_columns(picture);
	tcv_alloc(arena, sizeof(*plan));
	tcv_bars_describe(bars, picture, arena);
}

void tcv_layer_needs(struct tcv_canvas *canvas, const struct drm_tinycv_op *op,
		     struct tcv_needs *needs)
{
	struct tcv_layer plan;

	describe(&plan, canvas, op, &needs->plan);
	tcv_alloc(&needs->cursor, sizeof(struct tcv_layer_cursor));
	needs->work += tcv_bars_work(&plan.bars);
	if (shows_picture(&plan.bars))
		tcv_stage_needs(&canvas->picture, needs);
}

const struct tcv_layer *tcv_layer_plan(struct tcv_canvas *canvas,
				       const struct drm_tinycv_op *op,
				       const struct tcv_kernels *kernels,
				       u64 *arena)
{
	struct tcv_layer *plan = tcv_arena_next(arena);

	describe(plan, canvas, op, arena);
	plan->packer.kernels = kernels;
	tcv_bars_plan(&plan->bars, &canvas->picture, kernels);
	if (shows_picture(&plan->bars))
		plan->picture =
			tcv_stage_plan(&canvas->picture, kernels, arena);
	return plan;
}

struct tcv_layer_cursor *tcv_layer_open(const struct tcv_layer *plan,
					u64 *arena)
{
	struct tcv_layer_cursor *at = tcv_alloc(arena, sizeof(*at));

	at->plan = plan;
	at->filler.bars = &plan->bars;
	if (shows_picture(&plan->bars))
		at->picture = tcv_stage_open(plan->picture, arena);
	return at;
}

void tcv_layer_bind(struct tcv_layer_cursor *at, const u8 *const *src)
{
	if (shows_picture(&at->plan->bars))
		tcv_stage_bind(at->picture, src);
}

static void start_picture(struct tcv_layer_cursor *at, struct tcv_rows rows)
{
	const struct tcv_bars *bars = &at->plan->bars;
	const struct drm_tinycv_rect *covered = &bars->covered;
	const u32 start = bars->strip ? covered->x : covered->y;
	const u32 end =
		start + (bars->strip ? covered->width : covered->height);
	const u32 before = start - min(start, rows.top);
	const size_t x = bars->strip ? before : covered->x;
	const size_t y = bars->strip ? covered->y : before;

	rows.top = rows.top + before - start;
	rows.first = clamp(rows.first, start, end) - start;
	rows.end = clamp(rows.end, start, end) - start;

	/* Take a share of the columns that is as large as that of the rows. */
	if (at->plan->by_columns && !bars->strip && rows.first < rows.end) {
		rows.first = rows.first * covered->width / covered->height;
		rows.end = rows.end * covered->width / covered->height;
	}
	at->sampling = rows.first < rows.end;
	if (!at->sampling)
		return;

	for (u32 p = 0; !bars->packer && p < bars->planes; p++)
		rows.planes[p] += y * bars->stride[p] + x * bars->pixel;
	tcv_stage_start(at->picture, &rows);
}

void tcv_layer_start(struct tcv_layer_cursor *at, const struct tcv_rows *rows)
{
	const struct tcv_packer *packer = at->plan->bars.packer;
	struct tcv_rows *unpacked = &at->filler.rows;

	*unpacked = *rows;
	if (packer) {
		unpacked->first *= tcv_packed_rows(packer);
		unpacked->end *= tcv_packed_rows(packer);
	}
	tcv_filler_start(&at->filler);
	start_picture(at, *unpacked);
}

bool tcv_layer_run(struct tcv_layer_cursor *at, s32 *budget)
{
	if (!tcv_filler_run(&at->filler, budget))
		return false;
	return !at->sampling || tcv_stage_run(at->picture, budget);
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "canvas.h"
#include "yuv.h"

/* It has one of the two. */
struct plan {
	const struct tcv_layer *layer;
	const struct tcv_yuv_plan *yuv;
};

struct cursor {
	const struct tcv_band *band;
	struct tcv_layer_cursor *layer;
	struct tcv_yuv_cursor *yuv;
};

static void describe(struct tcv_canvas *canvas, const struct tcv_task *task)
{
	if (task->op.kind == DRM_TINYCV_OP_WARP)
		tcv_warp_describe(canvas, task);
	else
		tcv_resize_describe(canvas, task);
	canvas->strip = 0;
}

void tcv_canvas_needs(const struct tcv_task *task, struct tcv_needs *needs)
{
	struct tcv_canvas canvas;

	describe(&canvas, task);
	tcv_alloc(&needs->plan, sizeof(struct plan));
	tcv_alloc(&needs->cursor, sizeof(struct cursor));
	if (tcv_is_yuv(&task->op.dst))
		tcv_yuv_needs(&canvas, &task->op, needs);
	else
		tcv_layer_needs(&canvas, &task->op, needs);
}

void tcv_canvas_plan(const struct tcv_task *task,
		     const struct tcv_kernels *kernels, u64 *arena)
{
	struct plan *plan = tcv_alloc(arena, sizeof(*plan));
	struct tcv_canvas canvas;

	describe(&canvas, task);
	*plan = (struct plan){};
	if (tcv_is_yuv(&task->op.dst))
		plan->yuv =
			tcv_yuv_make_plan(&canvas, &task->op, kernels, arena);
	else
		plan->layer =
			tcv_layer_plan(&canvas, &task->op, kernels, arena);
}

void tcv_canvas_open(void *cursor, const void *own_plan,
		     const struct tcv_band *band)
{
	const struct plan *plan = own_plan;
	u64 arena = (uintptr_t)cursor;
	struct cursor *at = tcv_alloc(&arena, sizeof(*at));

	*at = (struct cursor){ .band = band };
	if (plan->yuv)
		at->yuv = tcv_yuv_open(plan->yuv, band, &arena);
	else
		at->layer = tcv_layer_open(plan->layer, &arena);
}

void tcv_canvas_start(void *cursor)
{
	const struct cursor *at = cursor;
	struct tcv_rows rows = { .first = at->band->first,
				 .end = at->band->end };

	if (at->yuv) {
		tcv_yuv_start(at->yuv);
		return;
	}
	memcpy(rows.planes, at->band->dst, sizeof(rows.planes));
	tcv_layer_bind(at->layer, at->band->src);
	tcv_layer_start(at->layer, &rows);
}

bool tcv_canvas_run(void *cursor, s32 *budget)
{
	const struct cursor *at = cursor;

	return at->yuv ? tcv_yuv_run(at->yuv, budget) :
			 tcv_layer_run(at->layer, budget);
}

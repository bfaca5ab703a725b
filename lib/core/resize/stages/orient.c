// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The stage that mirrors and transposes for the symmetric filters. An inner
 * stage makes a block of finished rows in the source's orientation, and this
 * one reorients the block as it copies it to the target.
 */
#include "stage.h"

#define BLOCK_ROWS 32U

/* Columns of a block that one step transposes, or mirrors. */
#define STEP_COLUMNS 32U
#define MIRRORED_COLUMNS 1024U

/*
 * @inner: The stage that makes the blocks.
 * @width: Columns of the inner stage's window.
 * @height: Rows of the inner stage's window.
 * @stride: Bytes between the rows of a block.
 */
struct plan {
	struct tcv_planned inner;
	const struct tcv_kernels *kernels;
	struct tcv_target target;
	struct tcv_orientation orient;
	u32 pixel;
	u32 width;
	u32 height;
	size_t stride;
};

/**
 * struct cursor - The cursor of the orient stage
 * @plan: The plan.
 * @inner: The stage that makes the blocks.
 * @block: The rows of the current block.
 * @dst: Where each plane of the target has line @top.
 * @top: A row of the inner stage, which is a row or a column of the target.
 * @end: One past the last row that the inner stage is to make.
 * @made: The block is complete, and is being copied to the target.
 * @x: The next column of the block to copy.
 * @y: The next row to copy.
 */
struct cursor {
	const struct plan *plan;
	struct tcv_opened inner;
	struct tcv_rows block;
	u8 *dst[DRM_TINYCV_MAX_PLANES];
	u32 top;
	u32 end;
	bool made;
	u32 x;
	u32 y;
};

static void describe(struct plan *plan, struct tcv_stage_job *inner,
		     const struct tcv_stage_job *job)
{
	struct drm_tinycv_rect *window = &inner->window;

	*inner = *job;
	inner->orient =
		(struct tcv_orientation){ .mirror_y = job->orient.mirror_y };
	inner->backwards = job->orient.mirror_x;
	if (job->orient.transpose) {
		inner->width = job->height;
		inner->height = job->width;
		inner->x_shift = job->y_shift;
		inner->y_shift = job->x_shift;
		*window = (struct drm_tinycv_rect){ window->y, window->x,
						    window->height,
						    window->width };
	}
	if (inner->backwards)
		window->x = inner->width - window->x - window->width;

	plan->target = job->target;
	plan->orient = job->orient;
	plan->pixel = tcv_target_pixel(&job->target);
	plan->width = window->width;
	plan->height = window->height;
	plan->stride = tcv_block_stride(plan->width * plan->pixel);
	for (u32 p = 0; p < DRM_TINYCV_MAX_PLANES; p++)
		inner->target.stride[p] = plan->stride;
}

static void alloc_cursor(struct cursor *cursor, const struct plan *plan,
			 u64 *arena)
{
	u64 rows = min(BLOCK_ROWS, plan->height);

	tcv_alloc(arena, sizeof(*cursor));
	for (u32 p = 0; p < plan->target.planes; p++)
		cursor->block.planes[p] = tcv_alloc(arena, rows * plan->stride);
}

/* Cost of writing @pixels in @runs runs, each within one row. */
static u64 orient_work(const struct plan *plan, u64 runs, u64 pixels)
{
	return tcv_work(runs * plan->target.planes,
			2 * pixels * plan->target.channels);
}

static void orient_needs(const struct tcv_stage_job *job,
			 struct tcv_needs *needs)
{
	struct tcv_stage_job inner;
	struct cursor cursor;
	struct plan plan;
	u64 runs;

	describe(&plan, &inner, job);
	tcv_alloc(&needs->plan, sizeof(plan));
	alloc_cursor(&cursor, &plan, &needs->cursor);
	tcv_stage_needs(&inner, needs);

	runs = plan.orient.transpose ?
		       DIV_ROUND_UP(plan.height, BLOCK_ROWS) :
		       DIV_ROUND_UP(plan.width, MIRRORED_COLUMNS);
	needs->work += orient_work(&plan, runs * job->window.height,
				   (u64)plan.width * plan.height);
}

static void orient_plan(const struct tcv_stage_job *job,
			const struct tcv_kernels *kernels, u64 *arena)
{
	struct plan *plan = tcv_alloc(arena, sizeof(*plan));
	struct tcv_stage_job inner;

	describe(plan, &inner, job);
	plan->kernels = kernels;
	plan->inner = tcv_stage_plan(&inner, kernels, arena);
}

static void orient_open(const void *own_plan, u64 *arena)
{
	const struct plan *plan = own_plan;
	struct cursor *at = tcv_arena_next(arena);

	alloc_cursor(at, plan, arena);
	at->plan = plan;
	at->inner = tcv_stage_open(plan->inner, arena);
}

static void orient_bind(void *cursor, const u8 *const *src)
{
	struct cursor *at = cursor;

	tcv_stage_bind(at->inner, src);
}

static void start_block(struct cursor *at, u32 first)
{
	at->block.top = first;
	at->block.first = first;
	at->block.end = min(first + BLOCK_ROWS, at->end);
	at->made = false;
	at->x = 0;
	at->y = first;
	if (first < at->end)
		tcv_stage_start(at->inner, &at->block);
}

static void orient_start(void *cursor, const struct tcv_rows *rows)
{
	struct cursor *at = cursor;

	memcpy(at->dst, rows->planes, sizeof(at->dst));
	at->top = rows->top;
	at->end = rows->end;
	start_block(at, rows->first);
}

static const u8 *block_at(const struct cursor *at, u32 plane)
{
	return at->block.planes[plane] +
	       (at->y - at->block.top) * at->plan->stride +
	       (size_t)at->x * at->plan->pixel;
}

static u8 *target_at(const struct cursor *at, u32 plane, size_t x, size_t y)
{
	return at->dst[plane] + y * at->plan->target.stride[plane] +
	       x * at->plan->pixel;
}

static s32 mirror_span(struct cursor *at)
{
	const struct plan *plan = at->plan;
	u32 count = min(plan->width - at->x, MIRRORED_COLUMNS);

	for (u32 p = 0; p < plan->target.planes; p++)
		plan->kernels->reverse(target_at(at, p,
						 plan->width - at->x - count,
						 at->y - at->top),
				       block_at(at, p), count, plan->pixel, 0);
	at->x += count;
	if (at->x == plan->width) {
		at->x = 0;
		at->y++;
	}
	return orient_work(plan, 1, count);
}

static s32 transpose_tile(struct cursor *at)
{
	const struct plan *plan = at->plan;
	bool upwards = plan->orient.mirror_x;
	struct tcv_tile tile = {
		.src_stride = plan->stride,
		.columns = at->block.end - at->y,
		.rows = min(plan->width - at->x, STEP_COLUMNS),
		.pixel = plan->pixel,
	};

	for (u32 p = 0; p < plan->target.planes; p++) {
		ptrdiff_t stride = plan->target.stride[p];

		tile.src = block_at(at, p);
		tile.dst = target_at(at, p, at->y - at->top,
				     upwards ? plan->width - 1 - at->x : at->x);
		tile.dst_stride = upwards ? -stride : stride;
		plan->kernels->transpose(&tile);
	}
	at->x += tile.rows;
	if (at->x == plan->width)
		at->y = at->block.end;
	return orient_work(plan, tile.rows, (u64)tile.rows * tile.columns);
}

static bool orient_run(void *cursor, s32 *budget)
{
	struct cursor *at = cursor;

	while (*budget > 0 && at->y < at->end) {
		if (!at->made)
			at->made = tcv_stage_run(at->inner, budget);
		else if (at->plan->orient.transpose)
			*budget -= transpose_tile(at);
		else
			*budget -= mirror_span(at);
		if (at->y == at->block.end)
			start_block(at, at->y);
	}
	return at->y == at->end;
}

const struct tcv_stage tcv_orient_stage = {
	.needs = orient_needs,
	.plan = orient_plan,
	.open = orient_open,
	.bind = orient_bind,
	.start = orient_start,
	.run = orient_run,
};

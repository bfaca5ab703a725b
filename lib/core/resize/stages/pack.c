// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The stage that writes a packed destination. An inner stage makes a block of
 * finished rows, or of columns if it transposes, and the packer distributes that
 * while it is in the cache.
 */
#include "stage.h"

/* A block has whole rows of patches, unless they are taller than the most. */
#define BLOCK_ROWS 16U
#define MOST_LINES 32U

/*
 * @inner: The stage that makes the blocks.
 * @place: The window, on the canvas.
 * @columns: The lines of a block are columns, not rows.
 * @lines: Blocks end at multiples of this, on the canvas.
 * @stride: Bytes between the rows of a block.
 */
struct plan {
	struct tcv_planned inner;
	const struct tcv_packer *packer;
	struct drm_tinycv_rect place;
	bool columns;
	u32 lines;
	size_t stride;
};

/*
 * @block: The lines of the current block.
 * @end: One past the last line to make.
 * @made: The block is complete, and is being written as @parcel.
 */
struct cursor {
	const struct plan *plan;
	struct tcv_opened inner;
	struct tcv_rows block;
	struct tcv_parcel parcel;
	u8 *dst;
	u32 end;
	bool made;
};

static void describe(struct plan *plan, struct tcv_stage_job *inner,
		     const struct tcv_stage_job *job)
{
	const struct tcv_packer *packer = job->packer;
	u32 side;

	plan->packer = packer;
	plan->place = *job->place;
	plan->columns = tcv_job_writes_columns(job);
	side = plan->columns ? packer->patch_width : packer->patch_height;
	plan->lines = plan->columns ? MOST_LINES : BLOCK_ROWS;
	plan->lines = side > MOST_LINES ? MOST_LINES :
					  max(plan->lines / side, 1U) * side;
	plan->stride = tcv_block_stride((plan->columns ? plan->lines :
							 plan->place.width) *
						packer->pixel +
					TCV_PAD_SLACK);

	*inner = *job;
	inner->packer = NULL;
	for (u32 p = 0; p < DRM_TINYCV_MAX_PLANES; p++)
		inner->target.stride[p] = plan->stride;
}

static void alloc_cursor(struct cursor *cursor, const struct plan *plan,
			 u64 *arena)
{
	u64 rows = plan->columns ? plan->place.height :
				   min(plan->lines, plan->place.height);

	tcv_alloc(arena, sizeof(*cursor));
	for (u32 p = 0; p < plan->packer->planes; p++)
		cursor->block.planes[p] = tcv_alloc(arena, rows * plan->stride);
}

/* The block that starts at line @first of the window, and stops by @end. */
static struct drm_tinycv_rect block_at(const struct plan *plan, u32 first,
				       u32 end)
{
	struct drm_tinycv_rect rect = plan->place;
	u32 *start = plan->columns ? &rect.x : &rect.y;

	*start += first;
	*(plan->columns ? &rect.width : &rect.height) =
		min(plan->lines - *start % plan->lines, end - first);
	return rect;
}

static u32 lines_of(const struct plan *plan, const struct drm_tinycv_rect *rect)
{
	return plan->columns ? rect->width : rect->height;
}

static void pack_needs(const struct tcv_stage_job *job, struct tcv_needs *needs)
{
	struct drm_tinycv_rect block;
	struct tcv_stage_job inner;
	struct cursor cursor;
	struct plan plan;
	u32 end;

	describe(&plan, &inner, job);
	tcv_alloc(&needs->plan, sizeof(plan));
	alloc_cursor(&cursor, &plan, &needs->cursor);
	tcv_stage_needs(&inner, needs);

	end = lines_of(&plan, &plan.place);
	for (u32 line = 0; line < end; line += lines_of(&plan, &block)) {
		block = block_at(&plan, line, end);
		needs->work += tcv_pack_work(plan.packer, &block);
	}
}

static void pack_plan(const struct tcv_stage_job *job,
		      const struct tcv_kernels *kernels, u64 *arena)
{
	struct plan *plan = tcv_alloc(arena, sizeof(*plan));
	struct tcv_stage_job inner;

	describe(plan, &inner, job);
	plan->inner = tcv_stage_plan(&inner, kernels, arena);
}

static void pack_open(const void *own_plan, u64 *arena)
{
	const struct plan *plan = own_plan;
	struct cursor *at = tcv_arena_next(arena);

	alloc_cursor(at, plan, arena);
	at->plan = plan;
	at->parcel.stride = plan->stride;
	for (u32 p = 0; p < plan->packer->planes; p++)
		at->parcel.planes[p] = at->block.planes[p];
	at->inner = tcv_stage_open(plan->inner, arena);
}

static void pack_bind(void *cursor, const u8 *const *src)
{
	struct cursor *at = cursor;

	tcv_stage_bind(at->inner, src);
}

static void start_block(struct cursor *at, u32 first)
{
	at->parcel.rect = block_at(at->plan, first, at->end);
	at->parcel.x = 0;
	at->parcel.y = 0;
	at->block.top = first;
	at->block.first = first;
	at->block.end = first + lines_of(at->plan, &at->parcel.rect);
	at->made = false;
	tcv_stage_start(at->inner, &at->block);
}

static void pack_start(void *cursor, const struct tcv_rows *rows)
{
	struct cursor *at = cursor;

	at->dst = rows->planes[0];
	at->end = rows->end;
	start_block(at, rows->first);
}

static bool pack_run(void *cursor, s32 *budget)
{
	struct cursor *at = cursor;

	for (;;) {
		at->made = at->made || tcv_stage_run(at->inner, budget);
		if (!at->made ||
		    !tcv_pack(at->plan->packer, at->dst, &at->parcel, budget))
			return false;
		if (at->block.end == at->end)
			return true;
		start_block(at, at->block.end);
	}
}

const struct tcv_stage tcv_pack_stage = {
	.needs = pack_needs,
	.plan = pack_plan,
	.open = pack_open,
	.bind = pack_bind,
	.start = pack_start,
	.run = pack_run,
};

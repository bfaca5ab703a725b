// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The stage that scales the planes of YUV and then converts them. Two passes
 * make a block of luma and a block of chroma, and a third converts those as a
 * small frame.
 */
#include "stage.h"

/* Even, so that no row of chroma lies in two blocks. */
#define BLOCK_ROWS 16U

/* The passes, in the order in which they run. Gray output needs no chroma. */
enum {
	CHROMA,
	LUMA,
	CONVERT,
	PARTS
};

/*
 * @first_part: The first pass that is needed.
 * @stride: Bytes between the rows of each block.
 * @skip: The column of the luma block at which the window starts, so that even
 *	columns start a pair.
 * @y: The picture row at which the window starts.
 * @y_shift: See &struct tcv_stage_job.
 */
struct plan {
	struct tcv_planned parts[PARTS];
	u32 first_part;
	size_t stride;
	u32 skip;
	u32 y;
	u32 y_shift;
	size_t dst_stride[DRM_TINYCV_MAX_PLANES];
	u32 dst_planes;
};

/*
 * @part: The pass that is running.
 * @blocks: The chroma block and the luma block.
 * @rows: The rows left to make, starting with those of the current blocks.
 */
struct cursor {
	const struct plan *plan;
	struct tcv_opened parts[PARTS];
	u32 part;
	u8 *blocks[CONVERT];
	struct tcv_rows rows;
};

static void describe(struct plan *plan, const struct tcv_stage_job *job)
{
	plan->first_part = job->target.channels == 1 ? LUMA : CHROMA;
	plan->skip = (job->window.x + tcv_chroma_phase(job)) & job->x_shift;
	plan->stride =
		ALIGN((job->window.width + 2) << !job->x_shift, TCV_ALIGN);
	plan->y = job->window.y;
	plan->y_shift = job->y_shift;
	memcpy(plan->dst_stride, job->target.stride, sizeof(plan->dst_stride));
	plan->dst_planes = job->target.planes;
}

/* The chroma block keeps the frame's order of U and V. */
static void describe_conversion(struct tcv_stage_job *part,
				const struct plan *plan)
{
	const struct tcv_component *from = part->frame.components;
	bool v_first = from[1].pitch == 2 && from[2].offset < from[1].offset;
	u32 width = part->window.width;

	part->frame = (struct tcv_frame){
		.components = { { 0, plan->stride, 1, LUMA },
				{ v_first, plan->stride, 2, CHROMA },
				{ !v_first, plan->stride, 2, CHROMA } },
		.matrix = part->frame.matrix,
		.count = TCV_YUV_COMPONENTS,
		.width = plan->skip + width,
		.height = BLOCK_ROWS,
		.channels = TCV_YUV_COMPONENTS,
		.type = DRM_TINYCV_TYPE_U8,
		.x_shift = part->x_shift,
		.y_shift = part->y_shift,
	};
	part->crop = (struct tcv_area){ plan->skip, 0, width, BLOCK_ROWS };
	part->window = (struct drm_tinycv_rect){ 0, 0, width, BLOCK_ROWS };
	part->width = width;
	part->height = BLOCK_ROWS;
	part->filter = DRM_TINYCV_FILTER_NEAREST;
	part->order = TCV_CONVERT_FIRST;
	part->orient = (struct tcv_orientation){};
	part->backwards = false;
}

static void describe_part(struct tcv_stage_job *part, const struct plan *plan,
			  u32 which)
{
	if (which == CONVERT) {
		describe_conversion(part, plan);
		return;
	}

	if (which == LUMA)
		tcv_job_to_luma(part);
	else
		tcv_job_to_chroma(part);
	part->target = (struct tcv_target){
		.stride = { plan->stride },
		.type = DRM_TINYCV_TYPE_U8,
		.channels = part->frame.channels,
		.planes = 1,
		.reversed = part->frame.reversed,
	};
}

static void alloc_cursor(struct cursor *cursor, const struct plan *plan,
			 u64 *arena)
{
	tcv_alloc(arena, sizeof(*cursor));
	for (u32 i = 0; i < ARRAY_SIZE(cursor->blocks); i++)
		cursor->blocks[i] = tcv_alloc(arena, BLOCK_ROWS * plan->stride);
}

static void scale_first_needs(const struct tcv_stage_job *job,
			      struct tcv_needs *needs)
{
	struct tcv_stage_job part;
	struct cursor cursor;
	struct plan plan;
	u64 before = 0;

	describe(&plan, job);
	tcv_alloc(&needs->plan, sizeof(plan));
	alloc_cursor(&cursor, &plan, &needs->cursor);
	for (u32 i = plan.first_part; i < PARTS; i++) {
		part = *job;
		describe_part(&part, &plan, i);
		before = needs->work;
		tcv_stage_needs(&part, needs);
	}

	/*
	 * The conversion counted only one block, so scale its work to the whole
	 * window.
	 */
	needs->work = before +
		      (needs->work - before) * job->window.height / BLOCK_ROWS;
}

static void scale_first_plan(const struct tcv_stage_job *job,
			     const struct tcv_kernels *kernels, u64 *arena)
{
	struct plan *plan = tcv_alloc(arena, sizeof(*plan));

	describe(plan, job);
	for (u32 i = plan->first_part; i < PARTS; i++) {
		struct tcv_stage_job part = *job;

		describe_part(&part, plan, i);
		plan->parts[i] = tcv_stage_plan(&part, kernels, arena);
	}
}

static void scale_first_open(const void *own_plan, u64 *arena)
{
	const struct plan *plan = own_plan;
	struct cursor *at = tcv_arena_next(arena);

	alloc_cursor(at, plan, arena);
	at->plan = plan;
	for (u32 i = plan->first_part; i < PARTS; i++)
		at->parts[i] = tcv_stage_open(plan->parts[i], arena);
}

static void scale_first_bind(void *cursor, const u8 *const *src)
{
	struct cursor *at = cursor;

	for (u32 i = at->plan->first_part; i < CONVERT; i++)
		tcv_stage_bind(at->parts[i], src);
}

/* The number of window rows in the current blocks. */
static u32 block_rows(const struct cursor *at)
{
	u32 odd = (at->plan->y + at->rows.first) & at->plan->y_shift;

	return min(BLOCK_ROWS - odd, at->rows.end - at->rows.first);
}

/* Row 0 of the luma block is an even row of the picture. */
static void start_part(struct cursor *at, u32 part)
{
	const struct plan *plan = at->plan;
	u32 first = at->rows.first, count = block_rows(at);
	u32 y = plan->y + first, shift = plan->y_shift, odd = y & shift;
	struct tcv_rows rows = {};

	if (part == CHROMA) {
		rows.planes[0] = at->blocks[CHROMA];
		rows.first = (y >> shift) - (plan->y >> shift);
		count = (odd + count + shift) >> shift;
	} else if (part == LUMA) {
		rows.planes[0] =
			at->blocks[LUMA] + odd * plan->stride + plan->skip;
		rows.first = first;
	} else {
		for (u32 p = 0; p < plan->dst_planes; p++)
			rows.planes[p] =
				at->rows.planes[p] +
				(first - at->rows.top) * plan->dst_stride[p];
		rows.first = odd;
		tcv_stage_bind(at->parts[part], (const u8 *const *)at->blocks);
	}

	rows.top = rows.first;
	rows.end = rows.first + count;
	at->part = part;
	tcv_stage_start(at->parts[part], &rows);
}

static void scale_first_start(void *cursor, const struct tcv_rows *rows)
{
	struct cursor *at = cursor;

	at->rows = *rows;
	start_part(at, at->plan->first_part);
}

static bool scale_first_run(void *cursor, s32 *budget)
{
	struct cursor *at = cursor;

	while (tcv_stage_run(at->parts[at->part], budget)) {
		if (at->part != CONVERT) {
			start_part(at, at->part + 1);
			continue;
		}
		at->rows.first += block_rows(at);
		if (at->rows.first == at->rows.end)
			return true;
		start_part(at, at->plan->first_part);
	}
	return false;
}

const struct tcv_stage tcv_scale_first_stage = {
	.needs = scale_first_needs,
	.plan = scale_first_plan,
	.open = scale_first_open,
	.bind = scale_first_bind,
	.start = scale_first_start,
	.run = scale_first_run,
};

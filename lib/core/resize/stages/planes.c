// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The stage that scales YUV to 4:2:0 YUV: first the luma, then the chroma. */
#include "stage.h"

enum {
	LUMA,
	CHROMA,
	PARTS
};

struct plan {
	struct tcv_planned parts[PARTS];
};

struct cursor {
	struct tcv_opened parts[PARTS];
	bool due[PARTS];
};

static void describe(struct tcv_stage_job *part,
		     const struct tcv_stage_job *job, u32 which)
{
	struct tcv_target *target = &part->target;

	*part = *job;
	if (which == LUMA) {
		tcv_job_to_luma(part);
		target->planes = 1;
	} else {
		tcv_job_to_chroma(part);
		target->planes--;
		target->stride[0] = target->stride[1];
		target->stride[1] = target->stride[2];
	}
	target->channels = part->frame.channels;
}

static void planes_needs(const struct tcv_stage_job *job,
			 struct tcv_needs *needs)
{
	struct tcv_stage_job part;

	tcv_alloc(&needs->plan, sizeof(struct plan));
	tcv_alloc(&needs->cursor, sizeof(struct cursor));
	for (u32 i = 0; i < PARTS; i++) {
		describe(&part, job, i);
		tcv_stage_needs(&part, needs);
	}
}

static void planes_plan(const struct tcv_stage_job *job,
			const struct tcv_kernels *kernels, u64 *arena)
{
	struct plan *plan = tcv_alloc(arena, sizeof(*plan));
	struct tcv_stage_job part;

	for (u32 i = 0; i < PARTS; i++) {
		describe(&part, job, i);
		plan->parts[i] = tcv_stage_plan(&part, kernels, arena);
	}
}

static void planes_open(const void *own_plan, u64 *arena)
{
	const struct plan *plan = own_plan;
	struct cursor *at = tcv_alloc(arena, sizeof(*at));

	for (u32 i = 0; i < PARTS; i++)
		at->parts[i] = tcv_stage_open(plan->parts[i], arena);
}

static void planes_bind(void *cursor, const u8 *const *src)
{
	struct cursor *at = cursor;

	for (u32 i = 0; i < PARTS; i++)
		tcv_stage_bind(at->parts[i], src);
}

/* A row of chroma belongs to the first of its two rows of luma. */
static void planes_start(void *cursor, const struct tcv_rows *rows)
{
	const struct tcv_rows chroma = {
		.planes = { rows->planes[1], rows->planes[2] },
		.first = DIV_ROUND_UP(rows->first, 2),
		.end = DIV_ROUND_UP(rows->end, 2),
	};
	struct cursor *at = cursor;

	at->due[LUMA] = true;
	tcv_stage_start(at->parts[LUMA], rows);
	at->due[CHROMA] = chroma.first < chroma.end;
	if (at->due[CHROMA])
		tcv_stage_start(at->parts[CHROMA], &chroma);
}

static bool planes_run(void *cursor, s32 *budget)
{
	struct cursor *at = cursor;

	for (u32 i = 0; i < PARTS; i++) {
		if (at->due[i] && !tcv_stage_run(at->parts[i], budget))
			return false;
		at->due[i] = false;
	}
	return true;
}

const struct tcv_stage tcv_planes_stage = {
	.needs = planes_needs,
	.plan = planes_plan,
	.open = planes_open,
	.bind = planes_bind,
	.start = planes_start,
	.run = planes_run,
};

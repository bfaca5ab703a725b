// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "stage.h"

/* Reorient the result where the filter allows: it is usually the smaller image. */
static const struct tcv_stage *choose(const struct tcv_stage_job *job)
{
	if (job->packer)
		return &tcv_pack_stage;
	if (job->warp)
		return &tcv_warp_stage;
	if (tcv_job_reorients(job) && tcv_filters[job->filter].symmetric)
		return &tcv_orient_stage;
	if (job->order == TCV_SCALE_FIRST)
		return &tcv_scale_first_stage;
	return &tcv_pass_stage;
}

void tcv_stage_needs(const struct tcv_stage_job *job, struct tcv_needs *needs)
{
	choose(job)->needs(job, needs);
}

struct tcv_planned tcv_stage_plan(const struct tcv_stage_job *job,
				  const struct tcv_kernels *kernels, u64 *arena)
{
	struct tcv_planned planned = { choose(job), tcv_arena_next(arena) };

	planned.stage->plan(job, kernels, arena);
	return planned;
}

void tcv_job_to_luma(struct tcv_stage_job *job)
{
	job->order = TCV_CONVERT_FIRST;
	tcv_frame_narrow(&job->frame, 1);
}

static void halve(u32 *start, u32 *length, u32 *size, u32 shift)
{
	*length = ((*start + *length + shift) >> shift) - (*start >> shift);
	*start >>= shift;
	*size = (*size + shift) >> shift;
}

void tcv_job_to_chroma(struct tcv_stage_job *job)
{
	struct drm_tinycv_rect *window = &job->window;

	job->order = TCV_CONVERT_FIRST;
	tcv_frame_to_chroma(&job->frame, &job->crop);
	window->x += tcv_chroma_phase(job);
	halve(&window->x, &window->width, &job->width, job->x_shift);
	halve(&window->y, &window->height, &job->height, job->y_shift);
}

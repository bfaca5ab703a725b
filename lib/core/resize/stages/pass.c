// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The stage that joins a source, a sampler and a sink. */
#include "footprint.h"
#include "resize/filters/sampler.h"

struct plan {
	struct tcv_pass pass;
	const struct tcv_orienter_plan *orienter;
	const struct tcv_sampler *sampler;
	const void *sampler_plan;
};

struct cursor {
	struct tcv_io io;
	const struct tcv_sampler *sampler;
	void *sampler_cursor;
};

/* Returns the part of the frame that the source has to give. */
static struct tcv_area describe_geometry(struct tcv_geometry *geom,
					 const struct tcv_stage_job *job)
{
	const struct tcv_footprint print = tcv_footprint(job);
	bool swaps = job->orient.transpose;

	*geom = (struct tcv_geometry){
		.src_width = swaps ? job->crop.height : job->crop.width,
		.src_height = swaps ? job->crop.width : job->crop.height,
		.scaled_width = job->width,
		.scaled_height = job->height,
		.x = job->window.x,
		.y = job->window.y,
		.width = job->window.width,
		.height = job->window.height,
		.part = print.part,
		.merged = print.merged,
		.type = job->frame.type,
		.coords = job->coords,
		.backwards = job->backwards,
	};
	return print.crop;
}

static void describe_source(struct plan *plan, const struct tcv_stage_job *job,
			    u64 *arena)
{
	struct tcv_source *source = &plan->pass.source;

	tcv_alloc(arena, sizeof(*plan));
	source->frame = job->frame;
	source->crop = describe_geometry(&plan->pass.geom, job);
	if (job->orient.mirror_y)
		tcv_frame_flip(&source->frame, &source->crop);
	tcv_source_describe(source, &job->target);
}

static void describe_sampling(struct plan *plan,
			      const struct tcv_stage_job *job, u64 *arena)
{
	struct tcv_pass *pass = &plan->pass;
	const struct tcv_source *source = &pass->source;
	struct tcv_sink *sink = &pass->sink;

	pass->geom.channels = source->channels;
	pass->filter = job->filter;
	sink->width = job->window.width;
	sink->in_channels = source->channels;
	sink->in_planes = source->planes;
	sink->in_reversed = source->conversion.reversed;

	plan->sampler = tcv_choose_sampler(pass, &job->target);
	if (plan->sampler->packs || plan->sampler->any_layout)
		sink->in_planes = 1;
	/* A sink that has anything to do works on planes. */
	if (plan->sampler->any_layout &&
	    !tcv_sink_is_direct(sink, &job->target))
		sink->in_planes = sink->in_channels;
	tcv_sink_describe(sink, &job->target, arena);
}

static void alloc_cursor(struct cursor *cursor, const struct tcv_pass *pass,
			 u64 *arena)
{
	tcv_alloc(arena, sizeof(*cursor));
	tcv_reader_alloc(&cursor->io.reader, &pass->source,
			 max(pass->geom.part.width, pass->geom.width), arena);
	tcv_writer_alloc(&cursor->io.writer, &pass->sink, arena);
}

static void pass_needs(const struct tcv_stage_job *job, struct tcv_needs *needs)
{
	struct cursor cursor;
	struct plan plan;

	plan.pass.kernels = &tcv_scalar_kernels;
	describe_source(&plan, job, &needs->plan);
	if (tcv_frame_is_copied(&plan.pass.source.frame))
		needs->work += tcv_copies_work(&plan.pass.source.frame,
					       &plan.pass.source.crop);
	plan.pass.prepare_work = tcv_job_reorients(job) ?
					 tcv_orienter_needs(&plan.pass.source,
							    job->orient,
							    needs) :
					 0;
	describe_sampling(&plan, job, &needs->plan);
	alloc_cursor(&cursor, &plan.pass, &needs->cursor);
	plan.sampler->needs(&plan.pass, needs);

	/* Rows are oriented a block at a time, however few of them are needed. */
	needs->work += (u64)plan.pass.prepare_work *
		       min(2 * TCV_ORIENTED_ROWS, plan.pass.geom.part.height);
}

static void pass_plan(const struct tcv_stage_job *job,
		      const struct tcv_kernels *kernels, u64 *arena)
{
	struct plan *plan = tcv_arena_next(arena);
	struct tcv_pass *pass = &plan->pass;

	pass->kernels = kernels;
	pass->source.kernels = kernels;
	describe_source(plan, job, arena);
	plan->orienter = tcv_job_reorients(job) ?
				 tcv_orienter_make_plan(&pass->source,
							job->orient, arena) :
				 NULL;
	describe_sampling(plan, job, arena);
	tcv_sink_plan(&pass->sink, kernels);

	plan->sampler_plan = tcv_arena_next(arena);
	plan->sampler->plan(pass, arena);
}

static void pass_open(const void *own_plan, u64 *arena)
{
	const struct plan *plan = own_plan;
	struct cursor *at = tcv_arena_next(arena);

	alloc_cursor(at, &plan->pass, arena);
	at->io.orienter = plan->orienter ?
				  tcv_orienter_open(plan->orienter, arena) :
				  NULL;
	at->sampler = plan->sampler;
	at->sampler_cursor = tcv_arena_next(arena);
	at->sampler->open(plan->sampler_plan, &at->io, arena);
}

static void pass_bind(void *cursor, const u8 *const *src)
{
	struct cursor *at = cursor;

	if (at->io.orienter)
		tcv_orienter_bind(at->io.orienter, src, &at->io.reader);
	else
		tcv_reader_bind(&at->io.reader, src);
	if (at->sampler->forget)
		at->sampler->forget(at->sampler_cursor);
}

static void pass_start(void *cursor, const struct tcv_rows *rows)
{
	struct cursor *at = cursor;

	at->io.writer.rows = *rows;
	at->sampler->start(at->sampler_cursor, rows->first, rows->end);
}

/*
 * A sampler does not count the row copies, so run it a step at a time and add
 * them.
 */
static bool run_copied(struct cursor *at, s32 *budget)
{
	bool done = false;

	while (!done && *budget > 0) {
		s32 left = 1;

		done = at->sampler->run(at->sampler_cursor, &left);
		*budget -= 1 - left +
			   (s32)tcv_copies_take_work(&at->io.reader.copies);
	}
	return done;
}

static bool pass_run(void *cursor, s32 *budget)
{
	struct cursor *at = cursor;

	if (tcv_frame_is_copied(&at->io.reader.source->frame))
		return run_copied(at, budget);
	return at->sampler->run(at->sampler_cursor, budget);
}

const struct tcv_stage tcv_pass_stage = {
	.needs = pass_needs,
	.plan = pass_plan,
	.open = pass_open,
	.bind = pass_bind,
	.start = pass_start,
	.run = pass_run,
};

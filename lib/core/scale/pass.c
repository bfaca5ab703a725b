// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The stage that joins a source, a sampler and a sink. */
#include "sampler.h"
#include "stage.h"

struct plan {
	struct tcv_scale scale;
	const struct tcv_turning *turning;
	const struct tcv_sampler *sampler;
	const void *sampler_plan;
};

struct cursor {
	struct tcv_io io;
	const struct tcv_sampler *sampler;
	void *sampler_cursor;
};

static void describe_source(struct plan *plan, const struct tcv_scaling *job,
			    u64 *arena)
{
	struct tcv_source *source = &plan->scale.source;

	tcv_carve(arena, sizeof(*plan));
	source->frame = job->frame;
	source->crop = job->crop;
	if (job->turn.mirror_y)
		tcv_frame_flip(&source->frame, &source->crop);
	tcv_source_describe(source, &job->target);
}

static void describe_rest(struct plan *plan, const struct tcv_scaling *job,
			  u64 *arena)
{
	struct tcv_scale *scale = &plan->scale;
	const struct tcv_source *source = &scale->source;
	struct tcv_sink *sink = &scale->sink;

	scale->shape = (struct tcv_shape){
		.src_width = source->crop.width,
		.src_height = source->crop.height,
		.scaled_width = job->width,
		.scaled_height = job->height,
		.x = job->window.x,
		.y = job->window.y,
		.width = job->window.width,
		.height = job->window.height,
		.channels = source->channels,
		.type = job->frame.type,
		.coords = job->coords,
		.backwards = job->backwards,
	};
	/* The quicker samplers are symmetric, and so read no turned source. */
	plan->sampler = tcv_scaling_turns(job) ?
				tcv_filters[job->filter].sampler :
				tcv_choose_sampler(job->filter, scale);

	sink->width = job->window.width;
	sink->in_channels = source->channels;
	sink->in_planes = plan->sampler->packs ? 1 : source->planes;
	sink->in_reversed = source->conversion.reversed;
	tcv_sink_describe(sink, &job->target, arena);
	plan->sampler = tcv_refine_sampler(plan->sampler, scale);
}

static void carve_cursor(struct cursor *cursor, const struct tcv_scale *scale,
			 u64 *arena)
{
	tcv_carve(arena, sizeof(*cursor));
	tcv_reader_carve(&cursor->io.reader, &scale->source,
			 max(scale->shape.src_width, scale->shape.width),
			 arena);
	tcv_writer_carve(&cursor->io.writer, &scale->sink, arena);
}

static void pass_needs(const struct tcv_scaling *job, struct tcv_needs *needs)
{
	struct cursor cursor;
	struct plan plan;

	describe_source(&plan, job, &needs->plan);
	if (job->frame.uncached)
		needs->work += tcv_copies_work(&job->frame, &job->crop);
	plan.scale.prepare_work = tcv_scaling_turns(job) ?
					  tcv_turning_needs(&plan.scale.source,
							    job->turn, needs) :
					  0;
	describe_rest(&plan, job, &needs->plan);
	carve_cursor(&cursor, &plan.scale, &needs->cursor);
	plan.sampler->needs(&plan.scale, needs);

	/* Rows are turned by the block, however few of them are wanted. */
	needs->work += (u64)plan.scale.prepare_work *
		       min(2 * TCV_TURNED_ROWS, plan.scale.shape.src_height);
}

static void pass_plan(const struct tcv_scaling *job,
		      const struct tcv_kernels *kernels, u64 *arena)
{
	struct plan *plan = tcv_carve(arena, 0);
	struct tcv_scale *scale = &plan->scale;

	scale->kernels = kernels;
	scale->source.kernels = kernels;
	describe_source(plan, job, arena);
	plan->turning =
		tcv_scaling_turns(job) ?
			tcv_turning_plan(&scale->source, job->turn, arena) :
			NULL;
	describe_rest(plan, job, arena);
	tcv_sink_plan(&scale->sink, kernels);

	plan->sampler_plan = tcv_carve(arena, 0);
	plan->sampler->plan(scale, arena);
}

static void pass_open(const void *own_plan, u64 *arena)
{
	const struct plan *plan = own_plan;
	struct cursor *at = tcv_carve(arena, 0);

	carve_cursor(at, &plan->scale, arena);
	at->io.turner = plan->turning ? tcv_turner_open(plan->turning, arena) :
					NULL;
	at->sampler = plan->sampler;
	at->sampler_cursor = tcv_carve(arena, 0);
	at->sampler->open(plan->sampler_plan, &at->io, arena);
}

static void pass_bind(void *cursor, const u8 *const *src)
{
	struct cursor *at = cursor;

	if (at->io.turner)
		tcv_turner_bind(at->io.turner, src, &at->io.reader);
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

/* A sampler does not count the copying, so it is run one step at a time. */
static bool run_uncached(struct cursor *at, s32 *budget)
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

	if (at->io.reader.source->frame.uncached)
		return run_uncached(at, budget);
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

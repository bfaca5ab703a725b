// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "axis.h"
#include "scale.h"

static const struct tcv_sampler *const samplers[] = {
	[DRM_TINYCV_FILTER_LINEAR] = &tcv_bilinear_sampler,
	[DRM_TINYCV_FILTER_NEAREST] = &tcv_nearest_sampler,
	[DRM_TINYCV_FILTER_AREA] = &tcv_area_sampler,
	[DRM_TINYCV_FILTER_ANTIALIAS] = &tcv_antialias_sampler,
};

struct plan {
	struct tcv_scale scale;
	const struct tcv_sampler *sampler;
	const void *sampler_plan;
};

struct cursor {
	struct tcv_io io;
	const struct tcv_sampler *sampler;
	void *sampler_cursor;
	bool sampling; /* The band has rows of the content. */
};

int tcv_check_filter(u32 filter, u32 coords, struct drm_tinycv_refusal *why)
{
	if (tcv_check_enum(why, "filter", filter, ARRAY_SIZE(samplers) - 1) ||
	    tcv_check_enum(why, "coords", coords,
			   DRM_TINYCV_COORDS_ASYMMETRIC) ||
	    tcv_check_supported(why, "coords", coords,
				samplers[filter]->coords))
		return tcv_errno(why);
	return 0;
}

u32 tcv_filter_types(u32 filter)
{
	return samplers[filter]->types;
}

static bool lies_on_pixels(const struct tcv_shape *shape)
{
	return tcv_axis_is_whole(shape->src_width, shape->width,
				 shape->coords) &&
	       tcv_axis_is_whole(shape->src_height, shape->height,
				 shape->coords);
}

static bool halves(const struct tcv_shape *shape)
{
	return shape->src_width == 2 * shape->width &&
	       shape->src_height == 2 * shape->height &&
	       shape->coords == DRM_TINYCV_COORDS_HALF_PIXEL &&
	       shape->type == DRM_TINYCV_TYPE_U8 &&
	       shape->channels <= TCV_HALVE_CHANNELS;
}

/* The one place where a quicker sampler with the same bytes is picked. */
static const struct tcv_sampler *choose_sampler(u32 filter,
						const struct tcv_shape *shape)
{
	if (filter == DRM_TINYCV_FILTER_LINEAR && lies_on_pixels(shape))
		return &tcv_nearest_sampler;
	if (filter == DRM_TINYCV_FILTER_LINEAR && halves(shape))
		return &tcv_halving_sampler;
	return samplers[filter];
}

/* All of a plan that does not depend on the row kernels. */
static void describe(struct plan *plan, const struct tcv_scaling *job,
		     u64 *arena)
{
	struct tcv_scale *scale = &plan->scale;
	struct tcv_source *source = &scale->source;
	struct tcv_sink *sink = &scale->sink;
	bool blue_first = tcv_is_blue_first(job->dst);

	scale->shape = (struct tcv_shape){
		.src_width = job->crop.width,
		.src_height = job->crop.height,
		.width = job->content.width,
		.height = job->content.height,
		.channels = tcv_channels(job->src),
		.type = job->src->type,
		.coords = job->coords,
	};
	plan->sampler = choose_sampler(job->filter, &scale->shape);
	tcv_source_describe(source, job->src, &job->crop, blue_first);

	sink->content = job->content;
	sink->table = job->table;
	sink->in_channels = scale->shape.channels;
	sink->in_planes = plan->sampler->packs ? 1 : source->planes;
	sink->swap = job->reorder && source->blue_first != blue_first;
	tcv_carve(arena, sizeof(*plan));
	tcv_sink_describe(sink, job->dst, arena);
}

static void carve_cursor(struct cursor *cursor, const struct tcv_scale *scale,
			 const struct tcv_band *band, u64 *arena)
{
	tcv_carve(arena, sizeof(*cursor));
	tcv_reader_carve(&cursor->io.reader, &scale->source,
			 max(scale->shape.src_width, scale->shape.width),
			 arena);
	tcv_writer_carve(&cursor->io.writer, &scale->sink, band, arena);
}

void tcv_scale_needs(const struct tcv_scaling *job, struct tcv_needs *needs)
{
	struct cursor cursor;
	struct plan plan;

	describe(&plan, job, &needs->plan);
	carve_cursor(&cursor, &plan.scale, NULL, &needs->cursor);
	needs->work += tcv_sink_bars_work(&plan.scale.sink);
	plan.sampler->needs(&plan.scale, needs);
}

void tcv_scale_plan(const struct tcv_scaling *job,
		    const struct tcv_kernels *kernels, u64 *arena)
{
	struct plan *plan = tcv_carve(arena, 0);
	struct tcv_scale *scale = &plan->scale;

	describe(plan, job, arena);
	scale->kernels = kernels;
	scale->source.kernels = kernels;
	scale->sink.kernels = kernels;
	tcv_sink_plan_bars(&scale->sink, job->fill);

	plan->sampler_plan = tcv_carve(arena, 0);
	plan->sampler->plan(scale, arena);
}

void tcv_scale_open(void *cursor, const void *plan, const struct tcv_band *band)
{
	const struct plan *stages = plan;
	struct cursor *at = cursor;
	u64 arena = (uintptr_t)cursor;

	carve_cursor(at, &stages->scale, band, &arena);
	at->sampler = stages->sampler;
	at->sampler_cursor = tcv_carve(&arena, 0);
	at->sampler->open(at->sampler_cursor, stages->sampler_plan, &at->io);
}

void tcv_scale_start(void *cursor)
{
	struct cursor *at = cursor;
	const struct tcv_band *band = at->io.writer.band;
	const struct drm_tinycv_rect *content = &at->io.writer.sink->content;
	u32 first = max(band->first, content->y);
	u32 end = min(band->end, content->y + content->height);

	tcv_reader_start(&at->io.reader, band);
	tcv_writer_start(&at->io.writer);
	at->sampling = first < end;
	if (at->sampling)
		at->sampler->start(at->sampler_cursor, first - content->y,
				   end - content->y);
}

bool tcv_scale_run(void *cursor, s32 *budget)
{
	struct cursor *at = cursor;

	if (!tcv_sink_bars(&at->io.writer, budget))
		return false;
	return !at->sampling || at->sampler->run(at->sampler_cursor, budget);
}

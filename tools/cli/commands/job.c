// SPDX-License-Identifier: MIT
#include <inttypes.h>

#include "common/bytes.h"
#include "common/clock.h"
#include "job.h"

/* Tiles, patches and padded pixels have no width and height to state. */
static struct shape_text describe(const struct shape *shape)
{
	const struct shape full = shape_in_full(shape);
	struct shape_text result = {};
	char *end = result.text;

	if (shape->rank) {
		end = stpcpy(end, dims_text(shape).text);
	} else {
		if (shape->batch > 1)
			end += sprintf(end, "%" PRIu64 " of ", shape->batch);
		end += sprintf(end, "%" PRIu64 "x%" PRIu64 "x%" PRIu64,
			       full.width, full.height, shape->channels);
	}
	sprintf(end, " %s", tinycv_describe_type(shape->type).name);
	return result;
}

static bool is_planar(uint32_t format)
{
	return tinycv_describe_format(format).planes > 1 && !is_yuv(format);
}

/* Whether the recipe reads and writes a plane for each colour of @type. */
static bool takes_planes(uint32_t flags, uint32_t type)
{
	return flags & TINYCV_RECIPE_COLOURS &&
	       (flags & TINYCV_RECIPE_TENSOR || type == TINYCV_TYPE_U8);
}

/* With no planar format, each plane is an image of its own. */
static struct tinycv_image image_of(const struct shape *shape, uint32_t format)
{
	bool by_plane = shape->planar && !is_planar(format);

	return (struct tinycv_image){
		.width = shape->width,
		.height = shape->height,
		.channels = by_plane ? 1 : shape->channels,
		.type = shape->type,
		.batch = shape->batch * (by_plane ? shape->channels : 1),
		.format = format,
	};
}

int job_get_limits(struct job *job, struct tinycv *ctx,
		   struct tinycv_limits *limits)
{
	TINYCV_OPTS(tinycv_open_opts, no_node, .engine = TINYCV_ENGINE_USER);
	struct tinycv_info info = { .sz = sizeof(info) };
	struct tinycv *plain = NULL;
	int err = tinycv_get_info(ctx, &info);

	job->heap_allowed = info.engine == TINYCV_ENGINE_AUTO ||
			    info.engine == TINYCV_ENGINE_USER;
	if (!err && job->heap_allowed)
		err = tinycv_open(&plain, &no_node);
	if (!err)
		err = tinycv_get_limits(plain ?: ctx, limits);
	tinycv_close(plain);
	return library(err);
}

/* The recipe alone decides the order of these elements, whatever the input's. */
static void follow_tensor(struct job *job, const struct tinycv_image *dst)
{
	struct shape *shape = &job->out.shape;

	job->format = dst->format;
	shape->planar = is_planar(dst->format);
	shape->tiles = dst->batch;
	shape->batch *= shape->tiles ?: 1;
	shape->rank = job->info.rank;
	memcpy(shape->dims, job->info.shape, sizeof(shape->dims));
}

/* The placing is that of the picture at its full size, which is @full. */
static int plan_reduced(struct job *job, const struct request *request,
			const struct tinycv_image *full)
{
	uint32_t divisor;
	int err = tinycv_recipe_reduce(request->recipe, full,
				       job->in.shape.flips, &divisor,
				       &job->reduced);

	if (!err && request->op == TINYCV_OP_LETTERBOX)
		err = tinycv_recipe_geometry(request->recipe, full,
					     TINYCV_ALL_TILES, &job->geometry);
	return library(err);
}

/* The recipe's @name; or else what a video has @stored, or else @option. */
static uint32_t out_colours(const struct request *request, const char *name,
			    uint32_t stored, enum option option)
{
	struct tinycv_value value;

	if (!tinycv_recipe_get(request->recipe, name, &value) && value.count)
		return (uint32_t)value.at[0];
	return stored ?: request->options[option].number;
}

int job_plan(struct job *job, const struct request *request,
	     const struct frames *frames, const struct tinycv_limits *limits)
{
	struct shape *shape = &job->out.shape;
	uint32_t flags = request->info.flags;
	struct tinycv_image src, dst;
	int err;

	job->frame = frames->image;
	job->frame_bytes = frames->bytes;
	*shape = shape_in_full(&job->in.shape);
	shape->planar = false;
	src = job->frame.format && flags & TINYCV_RECIPE_CONVERTS ?
		      job->frame :
		      image_of(shape, TINYCV_FORMAT_NONE);
	src.batch = 0;
	err = library(tinycv_recipe_output(request->recipe, &src, &dst));
	if (!err && request->op == TINYCV_OP_LETTERBOX)
		err = library(tinycv_recipe_tensor(request->recipe, &src,
						   &job->info));
	if (!err && job->in.shape.divisor)
		err = plan_reduced(job, request, &src);
	if (err)
		return err;

	shape->width = dst.width;
	shape->height = dst.height;
	shape->channels = dst.channels;
	shape->type = dst.type;
	shape->planar = !is_yuv(dst.format) &&
			(job->in.shape.planar || flags & TINYCV_RECIPE_PLANAR);
	if (flags & TINYCV_RECIPE_PLANAR)
		shape->axes |= AXIS_CHANNEL;

	job->format = dst.format;
	job->fields = dst.fields;
	if (is_yuv(dst.format)) {
		job->matrix = out_colours(request, "out-matrix", frames->matrix,
					  OPT_MATRIX);
		job->range = out_colours(request, "out-range", frames->range,
					 OPT_RANGE);
	}
	if (shape->planar && takes_planes(flags, shape->type))
		job->format = tinycv_describe_format(dst.format).planar ?:
				      dst.format;
	if (flags & TINYCV_RECIPE_SHAPES)
		follow_tensor(job, &dst);
	return about("the output", shape_check(shape, limits));
}

/* Gives @tensor @size bytes, and points @image at them. */
static int allocate(struct job *job, struct tinycv *ctx,
		    struct tinycv_image *image, struct tensor *tensor,
		    size_t size)
{
	if (!tensor_move_to_buffer(tensor, ctx, size)) {
		image->planes[0].buffer = tensor->buffer;
		return 0;
	}
	if (!job->heap_allowed)
		return fail_library();
	if (tensor_reserve(tensor, size))
		return FAILED;
	image->planes[0].data = tensor->data;
	return 0;
}

/* Replaces @src with the channels of its RGB form, by a resize at equal sizes. */
static int add_conversion(struct job *job, struct tinycv *ctx,
			  struct tinycv_image *src)
{
	struct tinycv_image rgb = image_of(&job->in.shape, TINYCV_FORMAT_RGB);
	size_t size = shape_bytes(&job->in.shape);

	rgb.fields = src->fields;
	if (src->format == TINYCV_FORMAT_GRAY16)
		rgb.format = src->format;
	if (src->format == rgb.format && job->frame_bytes == size)
		rgb.planes[0] = src->planes[0];
	else if (allocate(job, ctx, &rgb, &job->rgb, size) ||
		 library(tinycv_batch_resize(job->batch, src, &rgb, NULL)))
		return FAILED;

	*src = rgb;
	src->format = TINYCV_FORMAT_NONE;
	src->fields = TINYCV_FIELDS_NONE;
	return 0;
}

static int make_source(struct job *job, struct tinycv *ctx, uint32_t flags,
		       struct tinycv_image *src)
{
	uint32_t format = TINYCV_FORMAT_NONE;

	if (job->frame.format) {
		*src = job->frame;
		if (allocate(job, ctx, src, &job->in, job->frame_bytes))
			return FAILED;
		return flags & TINYCV_RECIPE_CONVERTS ?
			       0 :
			       add_conversion(job, ctx, src);
	}

	if (flags & TINYCV_RECIPE_PER_CHANNEL) {
		job->regroups = job->in.shape.planar && job->out.shape.planar &&
				!is_planar(job->format) &&
				!(flags & TINYCV_RECIPE_SHAPES);
		if (takes_planes(flags, job->in.shape.type) &&
		    job->in.shape.planar &&
		    job->in.shape.channels == RGB_CHANNELS)
			format = TINYCV_FORMAT_RGB_PLANAR;
		else if (tensor_set_planar(&job->in, false))
			return FAILED;
	}
	*src = image_of(&job->in.shape, format);
	return allocate(job, ctx, src, &job->in, shape_bytes(&job->in.shape));
}

static int make_destination(struct job *job, struct tinycv *ctx,
			    struct tinycv_image *dst)
{
	struct shape shape = job->out.shape;
	uint64_t size;

	shape.planar &= !job->regroups;
	*dst = image_of(&shape, job->format);
	dst->fields = job->fields;
	dst->matrix = job->matrix;
	dst->range = job->range;
	if (library(tinycv_image_size(dst, &size)))
		return FAILED;

	job->result = &job->out;
	job->result_bytes = size;
	return allocate(job, ctx, dst, &job->out, size);
}

static int fill_batch(struct job *job, struct tinycv *ctx,
		      const struct request *request)
{
	struct tinycv_image src, dst;

	if (make_source(job, ctx, request->info.flags, &src))
		return FAILED;

	if (request->info.flags & TINYCV_RECIPE_IN_PLACE) {
		job->result = job->rgb.data ? &job->rgb : &job->in;
		job->result_bytes = shape_bytes(&job->out.shape);
		dst = src;
	} else if (make_destination(job, ctx, &dst)) {
		return FAILED;
	}

	job->rounds = 1;
	if (job->out.shape.tiles) {
		job->rounds = job->in.shape.batch;
		src.batch = 1;
		dst.batch = job->out.shape.tiles;
	}
	job->src = src;
	job->dst = dst;
	if (job->reduced)
		return library(tinycv_batch_recipe(job->batch, job->reduced,
						   &src, &dst, NULL));
	return library(tinycv_batch_recipe(job->batch, request->recipe, &src,
					   &dst, &job->geometry));
}

int job_create(struct job *job, struct tinycv *ctx,
	       const struct request *request)
{
	int err = library(tinycv_batch_create(ctx, &job->batch));

	if (!err)
		err = fill_batch(job, ctx, request);
	return about(describe(&job->in.shape).text, err);
}

static int run_rounds(const struct job *job)
{
	struct tinycv_image src = job->src, dst = job->dst;
	int err = 0;

	if (job->rounds == 1)
		return tinycv_batch_run(job->batch);

	for (uint32_t i = 0; i < job->rounds && !err; i++) {
		err = tinycv_batch_rebind(job->batch, 0, &src, &dst) ?:
			      tinycv_batch_run(job->batch);
		src.planes[0].offset +=
			shape_bytes(&job->in.shape) / job->rounds;
		dst.planes[0].offset += job->result_bytes / job->rounds;
	}
	return err;
}

static int run_batch(struct job *job)
{
	double start = now_ms();
	int err = library(run_rounds(job));
	enum tinycv_engine engine = tinycv_last_engine();

	if (!err && engine < ENGINE_COUNT) {
		job->milliseconds[engine] += now_ms() - start;
		job->runs[engine]++;
	}
	return err;
}

int job_run(struct job *job)
{
	if (tensor_release(&job->in) || tensor_release(&job->rgb) ||
	    tensor_release(&job->out) || run_batch(job))
		return FAILED;
	if (tensor_acquire(&job->in) || tensor_acquire(&job->rgb) ||
	    tensor_acquire(&job->out))
		return FAILED;
	if (!job->regroups)
		return 0;

	/* This replaces the memory, but an array is the only frame of its job. */
	job->result->shape.planar = false;
	return tensor_set_planar(job->result, true);
}

/* Raw 4:2:0 frames lack the spare row of chroma that a field may have. */
static int write_yuv(const struct job *job, FILE *file, uint8_t *frame)
{
	struct tinycv_image held = image_of(&job->out.shape, job->format), raw;

	held.planes[0].data = frame;
	raw = held;
	held.fields = job->fields;
	for (uint32_t i = 0; i < tinycv_describe_format(job->format).planes;
	     i++) {
		struct tinycv_plane plane = plane_of(&held, i).planes[0];

		if (write_exactly(file, plane.data,
				  (size_t)plane.stride *
					  plane_of(&raw, i).height))
			return FAILED;
	}
	return 0;
}

int job_write(const struct job *job, FILE *file, const char *marker)
{
	const size_t bytes = job->result_bytes;

	if (!is_yuv(job->format))
		return write_exactly(file, job->result->data, bytes);
	for (size_t at = 0; at < bytes; at += bytes / job->out.shape.batch)
		if (write_exactly(file, marker, strlen(marker)) ||
		    write_yuv(job, file, job->result->data + at))
			return FAILED;
	return 0;
}

/* What a model needs beside its tensor. */
static void report_grids(const struct job *job, const char *name)
{
	const struct tinycv_tensor_info *info = &job->info;

	fprintf(stderr, "%s: canvas %ux%u, valid %ux%u+%u+%u", name,
		info->width, info->height, info->valid.width,
		info->valid.height, info->valid.x, info->valid.y);
	if (job->out.shape.tiles)
		fprintf(stderr, ", tiles %ux%u", info->tiles_x, info->tiles_y);
	if (info->overview)
		fprintf(stderr, ", overview %s",
			choice_name("overview", info->overview));
	if (info->patches_x)
		fprintf(stderr, ", patches %ux%u", info->patches_x,
			info->patches_y);
	fputc('\n', stderr);
}

void job_report(const struct job *job, const struct request *request,
		const struct tags *tags, uint64_t skipped)
{
	const char *name = request->name;
	const struct tinycv_rect *content = &job->geometry.placement.content;

	/* On auto, a stream may have seen more than one engine. */
	for (int engine = 0; engine < ENGINE_COUNT; engine++) {
		if (!job->runs[engine])
			continue;
		fprintf(stderr, "%s: %s -> %s", name,
			describe(&job->in.shape).text,
			describe(&job->out.shape).text);
		if (job->runs[engine] > 1)
			fprintf(stderr, ", %" PRIu64 " frames",
				job->runs[engine]);
		if (skipped)
			fprintf(stderr, ", %" PRIu64 " skipped", skipped);
		skipped = 0;
		fprintf(stderr, ", engine %s, %.3f ms\n",
			tinycv_engine_name(engine), job->milliseconds[engine]);
	}

	/* Raw frames carry no tags, so whoever encodes them has to be told. */
	if (is_yuv(job->format))
		fprintf(stderr, "%s: wrote %s, %s, %s range\n", name,
			tinycv_describe_format(job->format).name,
			tags->foreign_matrix ?
				tags->matrix :
				choice_name("matrix", job->matrix),
			choice_name("range", job->range));
	if (job->in.shape.divisor)
		fprintf(stderr, "%s: decoded at 1/%u\n", name,
			job->in.shape.divisor);
	if (content->width)
		fprintf(stderr, "%s: content %ux%u%+d%+d\n", name,
			content->width, content->height, (int32_t)content->x,
			(int32_t)content->y);
	if (request->info.flags & (TINYCV_RECIPE_SHAPES | TINYCV_RECIPE_SIZES))
		report_grids(job, name);
}

void job_destroy(struct job *job)
{
	struct shape shape = job->in.shape;

	tinycv_batch_destroy(job->batch);
	job->batch = NULL;
	tinycv_recipe_destroy(job->reduced);
	job->reduced = NULL;
	tensor_free(&job->out);
	tensor_free(&job->rgb);
	tensor_free(&job->in);
	job->in.shape = shape;
}

// SPDX-License-Identifier: MIT
#include <inttypes.h>
#include <time.h>

#include "job.h"

#define MAX_SHAPE_TEXT 96

struct shape_text {
	char text[MAX_SHAPE_TEXT];
};

static struct shape_text describe(const struct shape *shape)
{
	struct shape_text result;
	int used = 0;

	if (shape->batch > 1)
		used = sprintf(result.text, "%" PRIu64 " of ", shape->batch);
	sprintf(result.text + used, "%" PRIu64 "x%" PRIu64 "x%" PRIu64 " %s",
		shape->width, shape->height, shape->channels,
		types[shape->type].name);
	return result;
}

struct tinycv_image raw_image(const struct value *options)
{
	return (struct tinycv_image){
		.width = options[OPT_IN_SIZE].size.width,
		.height = options[OPT_IN_SIZE].size.height,
		.format = options[OPT_IN_FORMAT].number,
		.matrix = options[OPT_MATRIX].number,
		.range = options[OPT_RANGE].number,
	};
}

static struct tinycv_image image_of(const struct shape *shape, uint32_t format)
{
	return (struct tinycv_image){
		.width = shape->width,
		.height = shape->height,
		.channels = shape->channels,
		.type = shape->type,
		.batch = shape->batch,
		.format = format,
	};
}

int job_plan(struct job *job, const struct request *request,
	     const struct shape *in, const struct tinycv_limits *limits)
{
	const struct operation *operation = &operations[request->command];
	int err = 0;

	job->in_shape = *in;
	job->out_shape = *in;
	if (operation->reshape)
		err = operation->reshape(request->options, &job->out_shape);
	return err ?: about("output", shape_check(&job->out_shape, limits));
}

/* Gives @image a new buffer of its own. */
static int allocate(struct tinycv *ctx, struct tinycv_image *image,
		    struct tinycv_buffer **buffer)
{
	uint64_t size;
	int err = tinycv_image_size(image, &size);

	if (!err)
		err = tinycv_buffer_create(ctx, size, buffer);
	image->planes[0].buffer = *buffer;
	return err;
}

/* Replaces @src with its RGB form: a resize at equal sizes only converts. */
static int add_conversion(struct job *job, struct tinycv *ctx,
			  struct tinycv_image *src)
{
	struct tinycv_image rgb = image_of(&job->in_shape, TINYCV_FORMAT_RGB);
	int err;

	if (src->format == TINYCV_FORMAT_RGB)
		return 0;

	err = allocate(ctx, &rgb, &job->rgb);
	if (!err)
		err = tinycv_batch_resize(job->batch, src, &rgb, NULL);
	*src = rgb;
	return err;
}

static int fill_batch(struct job *job, struct tinycv *ctx,
		      const struct request *request)
{
	const struct operation *operation = &operations[request->command];
	const struct value *options = request->options;
	bool raw = options[OPT_IN_FORMAT].given;
	uint32_t format = raw ? TINYCV_FORMAT_RGB : TINYCV_FORMAT_NONE;
	struct tinycv_image dst = image_of(&job->out_shape, format);
	struct tinycv_image src = raw ? raw_image(options) :
					image_of(&job->in_shape, format);
	int err;

	err = allocate(ctx, &src, &job->in);
	if (!err && raw && !operation->converts)
		err = add_conversion(job, ctx, &src);
	if (err)
		return err;

	if (options[OPT_IN_PLACE].given) {
		job->result = src.planes[0].buffer;
		return operation->add(job, options, NULL, &src);
	}

	err = allocate(ctx, &dst, &job->out);
	job->result = job->out;
	return err ?: operation->add(job, options, &src, &dst);
}

int job_create(struct job *job, struct tinycv *ctx,
	       const struct request *request)
{
	if (tinycv_batch_create(ctx, &job->batch) ||
	    fill_batch(job, ctx, request))
		return about(describe(&job->in_shape).text, fail_library());
	return 0;
}

static double now_ms(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

int job_run(struct job *job)
{
	double start = now_ms();
	int err = library(tinycv_batch_run(job->batch));
	enum tinycv_engine engine = tinycv_last_engine();

	if (!err && engine < ENGINE_COUNT) {
		job->milliseconds[engine] += now_ms() - start;
		job->runs[engine]++;
	}
	return err;
}

void job_report(const struct job *job, const struct request *request)
{
	const char *name = command_infos[request->command].name;
	const struct tinycv_rect *content = &job->placement.content;

	/* On auto, a stream may have seen more than one engine. */
	for (int engine = 0; engine < ENGINE_COUNT; engine++) {
		if (!job->runs[engine])
			continue;
		fprintf(stderr, "%s: %s -> %s", name,
			describe(&job->in_shape).text,
			describe(&job->out_shape).text);
		if (job->runs[engine] > 1)
			fprintf(stderr, ", %" PRIu64 " frames",
				job->runs[engine]);
		fprintf(stderr, ", engine %s, %.3f ms\n",
			tinycv_engine_name(engine), job->milliseconds[engine]);
	}

	if (content->width)
		fprintf(stderr, "%s: content %ux%u+%u+%u\n", name,
			content->width, content->height, content->x,
			content->y);
}

void job_destroy(struct job *job)
{
	tinycv_batch_destroy(job->batch);
	tinycv_buffer_destroy(job->out);
	tinycv_buffer_destroy(job->rgb);
	tinycv_buffer_destroy(job->in);
}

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

int job_plan(struct job *job, const struct request *request,
	     const struct tinycv_limits *limits)
{
	const struct operation *operation = &operations[request->command];
	int err = 0;

	job->out.shape = job->in.shape;
	if (operation->reshape)
		err = operation->reshape(request->options, &job->out.shape);
	return err ?: about("output", shape_check(&job->out.shape, limits));
}

/* Gives @tensor all the memory that @image needs, and points @image at it. */
static int allocate(struct job *job, struct tinycv *ctx,
		    struct tinycv_image *image, struct tensor *tensor)
{
	uint64_t size;

	if (tinycv_image_size(image, &size))
		return fail_library();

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

/* Replaces @src with its RGB form: a resize at equal sizes only converts. */
static int add_conversion(struct job *job, struct tinycv *ctx,
			  struct tinycv_image *src)
{
	struct tinycv_image rgb = image_of(&job->in.shape, TINYCV_FORMAT_RGB);
	int err;

	if (src->format == TINYCV_FORMAT_RGB)
		return 0;

	err = allocate(job, ctx, &rgb, &job->rgb);
	if (!err)
		err = library(tinycv_batch_resize(job->batch, src, &rgb, NULL));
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
	struct tinycv_image dst = image_of(&job->out.shape, format);
	struct tinycv_image src = raw ? raw_image(options) :
					image_of(&job->in.shape, format);
	int err;

	err = allocate(job, ctx, &src, &job->in);
	if (!err && raw && !operation->converts)
		err = add_conversion(job, ctx, &src);
	if (err)
		return err;

	if (options[OPT_IN_PLACE].given) {
		job->result = job->rgb.data ? &job->rgb : &job->in;
		return library(operation->add(job, options, NULL, &src));
	}

	err = allocate(job, ctx, &dst, &job->out);
	job->result = &job->out;
	return err ?: library(operation->add(job, options, &src, &dst));
}

int job_create(struct job *job, struct tinycv *ctx,
	       const struct request *request)
{
	int err = library(tinycv_batch_create(ctx, &job->batch));

	if (!err)
		err = fill_batch(job, ctx, request);
	return about(describe(&job->in.shape).text, err);
}

static double now_ms(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int run_batch(struct job *job)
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

int job_run(struct job *job)
{
	if (tensor_release(&job->in) || tensor_release(&job->rgb) ||
	    tensor_release(&job->out) || run_batch(job))
		return FAILED;
	if (tensor_acquire(&job->in) || tensor_acquire(&job->rgb) ||
	    tensor_acquire(&job->out))
		return FAILED;
	return 0;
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
			describe(&job->in.shape).text,
			describe(&job->out.shape).text);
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
	tensor_free(&job->out);
	tensor_free(&job->rgb);
	tensor_free(&job->in);
}

// SPDX-License-Identifier: MIT
/* A case as a call of the library. */
#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"

static const char *const kind_names[] = {
	[LINEAR] = "bilinear",	   [NEAREST] = "nearest",
	[AREA] = "area",	   [ANTIALIAS] = "antialias",
	[BICUBIC] = "bicubic",	   [PILLOW_BILINEAR] = "pillow-bilinear",
	[LANCZOS] = "lanczos",	   [TURN] = "turn",
	[WARP] = "warp",	   [BLUR] = "blur",
	[MAX_POOL] = "max pool",   [AVG_POOL] = "avg pool",
	[BORDER] = "border",	   [BORDER_IN_PLACE] = "in-place border",
	[LETTERBOX] = "letterbox", [LETTERBOX_F32] = "f32 letterbox",
};

static const char *const yuv_names[] = {
	[TINYCV_FORMAT_NV12] = " NV12",
	[TINYCV_FORMAT_I420] = " I420",
	[TINYCV_FORMAT_YUYV] = " YUYV",
};

static const uint32_t filters[] = {
	[LINEAR] = TINYCV_FILTER_LINEAR,
	[NEAREST] = TINYCV_FILTER_NEAREST,
	[AREA] = TINYCV_FILTER_AREA,
	[ANTIALIAS] = TINYCV_FILTER_ANTIALIAS,
	[BICUBIC] = TINYCV_FILTER_BICUBIC,
	[PILLOW_BILINEAR] = TINYCV_FILTER_PILLOW_BILINEAR,
	[LANCZOS] = TINYCV_FILTER_LANCZOS,
};

void must(int result)
{
	if (result)
		errx(EXIT_FAILURE, "%s", tinycv_last_error());
}

static struct tinycv_edges edges(uint32_t size)
{
	return (struct tinycv_edges){ size, size, size, size };
}

static struct tinycv_pool_opts pool_opts(const struct bench_case *what)
{
	return (struct tinycv_pool_opts){
		.sz = sizeof(struct tinycv_pool_opts),
		.mode = what->kind == MAX_POOL ? TINYCV_POOL_MAX :
						 TINYCV_POOL_AVG,
		.flags = what->pool_flags,
		.kernel_x = what->window,
		.kernel_y = what->window,
		.stride_x = what->stride,
		.stride_y = what->stride,
		.padding = edges(what->pad),
	};
}

static void describe_pool(struct job *job, char *detail, size_t room)
{
	const struct bench_case *what = job->what;
	struct tinycv_pool_opts opts = pool_opts(what);

	must(tinycv_pool_size(&job->src, &opts, &job->dst.width,
			      &job->dst.height));
	if (what->window)
		snprintf(detail, room, "x%u, %ux%u, stride %u, pad %u",
			 what->channels, what->window, what->window,
			 what->stride, what->pad);
	else
		snprintf(detail, room, "x%u, global", what->channels);
}

/* The centre of the source goes to that of the destination. */
static void describe_warp(struct job *job)
{
	const struct bench_case *what = job->what;
	double scale = (double)what->dst.width / what->src.width;
	double a = scale * cos(what->degrees * M_PI / 180);
	double b = scale * sin(what->degrees * M_PI / 180);
	double x = what->src.width / 2.0, y = what->src.height / 2.0;
	const double transform[] = {
		a,  b, what->dst.width / 2.0 - a * x - b * y,
		-b, a, what->dst.height / 2.0 + b * x - a * y,
	};

	memcpy(job->transform, transform, sizeof(transform));
}

void job_describe(struct job *job, const struct bench_case *what)
{
	static const char *const colours[] = { "", " gray", "", " RGB",
					       " RGBA" };
	const char *pixels = what->channels < ARRAY_SIZE(colours) ?
				     colours[what->channels] :
				     "";
	char detail[48];
	uint64_t size;

	*job = (struct job){ .what = what };
	job->src.width = what->src.width;
	job->src.height = what->src.height;
	job->src.channels = what->channels;
	job->dst.width = what->dst.width;
	job->dst.height = what->dst.height;
	job->dst.channels = what->channels;
	job->src.type = what->type;
	job->dst.type = what->type;
	if (*pixels)
		snprintf(detail, sizeof(detail), " to %ux%u", what->dst.width,
			 what->dst.height);
	else
		snprintf(detail, sizeof(detail), "x%u to %ux%u", what->channels,
			 what->dst.width, what->dst.height);

	switch (what->kind) {
	case MAX_POOL:
	case AVG_POOL:
		pixels = "";
		describe_pool(job, detail, sizeof(detail));
		break;
	case BORDER:
	case BORDER_IN_PLACE:
		job->dst.width = what->src.width + 2 * what->pad;
		job->dst.height = what->src.height + 2 * what->pad;
		snprintf(detail, sizeof(detail), ", replicate %u", what->pad);
		break;
	case LETTERBOX:
	case LETTERBOX_F32:
		pixels = yuv_names[what->format];
		job->src.format = what->format;
		job->src.planes[0].flags =
			what->hinted ? TINYCV_PLANE_UNCACHED : 0;
		job->dst.format = TINYCV_FORMAT_RGB_PLANAR;
		job->dst.batch = what->crops;
		if (what->crops)
			snprintf(detail, sizeof(detail), ", %u crops to %ux%u",
				 what->crops, what->dst.width,
				 what->dst.height);
		if (what->kind == LETTERBOX_F32)
			job->dst.type = TINYCV_TYPE_F32;
		break;
	case WARP:
		describe_warp(job);
		break;
	case BLUR:
		snprintf(detail, sizeof(detail), ", %ux%u", what->window,
			 what->window);
		break;
	default:
		break;
	}
	if (what->turns || what->degrees)
		snprintf(detail + strlen(detail),
			 sizeof(detail) - strlen(detail), ", by %u",
			 what->degrees + 90 * what->turns);
	snprintf(job->name, sizeof(job->name), "%s%s%s%s%s %ux%u%s%s",
		 what->filter ? kind_names[what->filter] : "",
		 what->filter ? " " : "", what->type ? "f32 " : "",
		 kind_names[what->kind], pixels, what->src.width,
		 what->src.height, detail, what->hinted ? ", hinted" : "");

	must(tinycv_image_size(&job->src, &size));
	job->in_size = size;
	must(tinycv_image_size(&job->dst, &size));
	job->out_size = size;
}

bool job_is_chosen(const struct job *job, char **words)
{
	char title[2 * sizeof(job->name)];

	snprintf(title, sizeof(title), "%s: %s", job->what->group, job->name);
	for (char **word = words; *word; word++)
		if (strstr(title, *word))
			return true;
	return !*words;
}

void job_set_source(struct job *job, uint8_t *pixels)
{
	job->in = pixels;
	job->src.planes[0].data = pixels;
}

void job_allocate(struct job *job)
{
	job_set_source(job, allocate(job->in_size));
	job->out = allocate(job->out_size);
	job->dst.planes[0].data = job->out;
}

void job_free(struct job *job)
{
	free(job->in);
	free(job->out);
}

/*
 * Slopes with a little noise: rough enough to show a wrong rounding, and smooth
 * enough that a peer's cruder filter gives nearly the same picture.
 */
void job_draw(const struct job *job)
{
	uint32_t channels = job->src.format ? 1 : job->src.channels;
	size_t row = (size_t)job->src.width * channels;
	bool floats = job->src.type == TINYCV_TYPE_F32;

	if (job->src.format == TINYCV_FORMAT_YUYV)
		row *= 2;
	else if (job->src.format == TINYCV_FORMAT_I420)
		row /= 2;
	srand48(1);
	for (size_t i = 0; i < job->in_size / (floats ? sizeof(float) : 1);
	     i++) {
		size_t phase = i % row / channels + i / row + i % channels * 90;
		int level =
			20 + abs((int)(phase % 800) - 400) / 2 + lrand48() % 8;

		if (floats)
			((float *)job->in)[i] = (float)level / F32_RANGE;
		else
			job->in[i] = level;
	}
}

static int run_border(const struct job *job, struct tinycv *ctx)
{
	TINYCV_OPTS(tinycv_border_opts, opts, .size = edges(job->what->pad),
		    .mode = TINYCV_BORDER_REPLICATE);

	return tinycv_border(ctx, job->what->kind == BORDER ? &job->src : NULL,
			     &job->dst, &opts);
}

/* Boxes of many sizes and shapes, as a detector would find them. */
static int run_crops(const struct job *job, struct tinycv *ctx,
		     const struct tinycv_letterbox_opts *opts)
{
	const struct size frame = job->what->src;
	struct tinycv_rect crops[MOST_CROPS];

	for (uint32_t i = 0; i < job->what->crops; i++) {
		crops[i].width = frame.width / 32 + i * 37 % (frame.width / 8);
		crops[i].height =
			frame.height / 16 + i * 53 % (frame.height / 4);
		crops[i].x = i * 211 % (frame.width - crops[i].width);
		crops[i].y = i * 127 % (frame.height - crops[i].height);
	}
	return tinycv_letterbox_crops(ctx, &job->src, &job->dst, opts, crops,
				      job->what->crops, NULL);
}

static int run_letterbox(struct job *job, struct tinycv *ctx)
{
	static const double range[] = { F32_RANGE, F32_RANGE, F32_RANGE };
	struct tinycv_letterbox_opts opts = {
		.sz = sizeof(opts),
		.stddev = job->what->kind == LETTERBOX_F32 ? range : NULL,
		.filter = filters[job->what->filter],
		.turns = job->what->turns,
		.flags = job->scale_first ? TINYCV_LETTERBOX_SCALE_FIRST : 0,
	};
	struct tinycv_placement placement = {};
	int result;

	if (job->what->crops)
		return run_crops(job, ctx, &opts);

	result = tinycv_letterbox(ctx, &job->src, &job->dst, &opts,
				  opts.turns ? NULL : &placement);
	job->content = placement.content;
	return result;
}

static int run_pool(const struct job *job, struct tinycv *ctx)
{
	struct tinycv_pool_opts opts = pool_opts(job->what);

	return tinycv_pool(ctx, &job->src, &job->dst, &opts);
}

static int run_resize(const struct job *job, struct tinycv *ctx)
{
	TINYCV_OPTS(tinycv_resize_opts, opts,
		    .filter = filters[job->what->kind]);

	return tinycv_resize(ctx, &job->src, &job->dst, &opts);
}

static int run_warp(const struct job *job, struct tinycv *ctx)
{
	TINYCV_OPTS(tinycv_warp_opts, opts, .mode = TINYCV_BORDER_CONSTANT);

	memcpy(opts.transform, job->transform, sizeof(opts.transform));
	return tinycv_warp(ctx, &job->src, &job->dst, &opts);
}

static int run_blur(const struct job *job, struct tinycv *ctx)
{
	TINYCV_OPTS(tinycv_blur_opts, opts, .kernel_x = job->what->window,
		    .kernel_y = job->what->window,
		    .mode = TINYCV_BORDER_REFLECT101);

	return tinycv_blur(ctx, &job->src, &job->dst, &opts);
}

void job_run(struct job *job, struct tinycv *ctx)
{
	switch (job->what->kind) {
	case MAX_POOL:
	case AVG_POOL:
		must(run_pool(job, ctx));
		break;
	case BORDER:
	case BORDER_IN_PLACE:
		must(run_border(job, ctx));
		break;
	case LETTERBOX:
	case LETTERBOX_F32:
		must(run_letterbox(job, ctx));
		break;
	case TURN:
		must(tinycv_orient(ctx, &job->src, &job->dst, job->what->turns,
				   0));
		break;
	case WARP:
		must(run_warp(job, ctx));
		break;
	case BLUR:
		must(run_blur(job, ctx));
		break;
	default:
		must(run_resize(job, ctx));
	}
}

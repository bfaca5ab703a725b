// SPDX-License-Identifier: MIT
/* Resize and letterbox jobs with the basic filters, formats and options. */
#include "scale.h"

#define MAX_CROPS 5

void note_rect(struct job *job, const char *name, struct tinycv_rect rect)
{
	if (rect.width)
		job_note(job, ", %s %ux%u%+d%+d", name, rect.width, rect.height,
			 (int32_t)rect.x, (int32_t)rect.y);
}

static uint32_t choose_filter(struct dice *dice)
{
	return ONE_OF(dice, TINYCV_FILTER_LINEAR, TINYCV_FILTER_LINEAR,
		      TINYCV_FILTER_NEAREST, TINYCV_FILTER_AREA,
		      TINYCV_FILTER_ANTIALIAS);
}

uint32_t choose_coords(struct job *job, uint32_t filter)
{
	static const char *const names[] = { "linear", "nearest", "area",
					     "antialias", "bicubic" };
	uint32_t coords = TINYCV_COORDS_HALF_PIXEL;

	if (filter < TINYCV_FILTER_AREA && one_in(&job->dice, 2))
		coords = between(&job->dice, 0, TINYCV_COORDS_ASYMMETRIC);
	job_note(job, ", %s, coords %u", names[filter], coords);
	return coords;
}

int resize(struct job *job, uint32_t filter, struct size from, struct size to)
{
	TINYCV_OPTS(tinycv_resize_opts, opts, .filter = filter);

	opts.coords = choose_coords(job, filter);
	opts.crop = surround(&job->dice, &job->src.image, from);
	note_rect(job, "crop", opts.crop);
	job->dst.image.width = to.width;
	job->dst.image.height = to.height;
	job->dst.image.batch = job->src.image.batch;
	return job_lay_out(job, false) ?:
		       CALL(job, resize, &job->src.image, &job->dst.image,
			    &opts);
}

static int plain_resize(struct job *job, uint32_t filter, uint32_t last_type)
{
	struct dice *dice = &job->dice;
	uint32_t type = one_in(dice, 3) ? TINYCV_TYPE_U8 :
					  between(dice, 0, last_type);
	struct size from, to;

	choose_pixels(dice, &job->src.image, type);
	job->dst.image = job->src.image;
	choose_scaling(dice, job->src.image.channels, &from, &to);
	return resize(job, filter, from, to);
}

int linear_job(struct job *job)
{
	return plain_resize(job, TINYCV_FILTER_LINEAR, TINYCV_TYPE_S16);
}

int nearest_job(struct job *job)
{
	return plain_resize(job, TINYCV_FILTER_NEAREST, TINYCV_TYPE_F32);
}

int area_job(struct job *job)
{
	return plain_resize(job, TINYCV_FILTER_AREA, TINYCV_TYPE_S16);
}

int antialias_job(struct job *job)
{
	return plain_resize(job, TINYCV_FILTER_ANTIALIAS, TINYCV_TYPE_S16);
}

/* Many rows to each output row, and rows that end just past a vector. */
int reduction_job(struct job *job)
{
	struct tinycv_image *src = &job->src.image;
	struct dice *dice = &job->dice;
	struct size from, to;

	src->type = between(dice, 0, TINYCV_TYPE_S16);
	src->channels = ONE_OF(dice, 1, 1, 2, 3, 3, 4, 33, 100);
	job->dst.image = *src;
	from.width = ONE_OF(dice, 896, 960, 960, 1920) / src->channels;
	from.width += between(dice, 0, 9);
	from.height = between(dice, 17, 60);
	to.width = between(dice, 1, from.width);
	to.height = between(dice, 1, 2);
	return resize(job,
		      between(dice, TINYCV_FILTER_AREA,
			      TINYCV_FILTER_ANTIALIAS),
		      from, to);
}

static void choose_source(struct job *job, uint32_t first_format)
{
	choose_colours(&job->dice, &job->src.image,
		       between(&job->dice, first_format, TINYCV_FORMAT_UYVY));
}

static int convert(struct job *job, struct size from, struct size to)
{
	struct tinycv_image *dst = &job->dst.image;

	choose_source(job, TINYCV_FORMAT_GRAY);
	dst->channels = 3;
	if (job->src.image.format < TINYCV_FORMAT_NV12 ||
	    !one_in(&job->dice, 4))
		dst->format = ONE_OF(&job->dice, TINYCV_FORMAT_RGB,
				     TINYCV_FORMAT_BGR);
	return resize(job, choose_filter(&job->dice), from, to);
}

int convert_job(struct job *job)
{
	struct size from, to;

	choose_scaling(&job->dice, 3, &from, &to);
	return convert(job, from, to);
}

/* Only exact arithmetic, so that the numbers are the same on every CPU. */
void choose_values(struct job *job, struct tinycv_letterbox_opts *opts,
		   struct values *values)
{
	struct dice *dice = &job->dice;

	for (int c = 0; c < 3; c++) {
		values->fill[c] = roll(dice);
		values->mean[c] = between(dice, 0, 255 * 64) / 64.0;
		values->stddev[c] =
			ONE_OF(dice, 1, 24, 64, 128, 3737, 8192, 16320) / 64.0;
		if (one_in(dice, 8))
			values->stddev[c] *= -1;
	}
	if (one_in(dice, 2))
		opts->fill = values->fill;

	if (one_in(dice, 4)) {
		for (size_t i = 0; i < ARRAY_SIZE(values->table); i++)
			values->table[i] = roll(dice);
		opts->table = values->table;
	} else if (!one_in(dice, 3)) {
		opts->mean = one_in(dice, 3) ? NULL : values->mean;
		opts->stddev = one_in(dice, 3) ? NULL : values->stddev;
	}
	job_note(job, "%s%s%s%s", opts->fill ? ", fill" : "",
		 opts->table ? ", table" : "", opts->mean ? ", mean" : "",
		 opts->stddev ? ", stddev" : "");
}

/* Everything of a letterbox but its source's size and crop. */
static void choose_tensor(struct job *job, struct size to,
			  struct tinycv_letterbox_opts *opts,
			  struct values *values)
{
	struct tinycv_image *dst = &job->dst.image;
	struct dice *dice = &job->dice;

	choose_source(job, TINYCV_FORMAT_NONE);
	dst->channels = 3;
	dst->batch = job->src.image.batch;
	dst->type = ONE_OF(dice, TINYCV_TYPE_U8, TINYCV_TYPE_U8, TINYCV_TYPE_S8,
			   TINYCV_TYPE_F16, TINYCV_TYPE_F32);
	dst->format = ONE_OF(dice, TINYCV_FORMAT_NONE, TINYCV_FORMAT_RGB,
			     TINYCV_FORMAT_BGR, TINYCV_FORMAT_RGB_PLANAR,
			     TINYCV_FORMAT_BGR_PLANAR);
	opts->filter = choose_filter(dice);
	opts->coords = choose_coords(job, opts->filter);
	opts->content = surround(dice, dst, to);
	note_rect(job, "content", opts->content);
	if (!opts->content.width && one_in(dice, 2)) {
		opts->flags = TINYCV_LETTERBOX_STRETCH;
		job_note(job, ", stretch");
	}
	choose_values(job, opts, values);
}

static int letterbox(struct job *job, struct size from, struct size to)
{
	TINYCV_OPTS(tinycv_letterbox_opts, opts);
	struct tinycv_placement placement = {};
	struct values values;
	int err;

	choose_tensor(job, to, &opts, &values);
	opts.crop = surround(&job->dice, &job->src.image, from);
	note_rect(job, "crop", opts.crop);
	err = job_lay_out(job, false) ?:
		      CALL(job, letterbox, &job->src.image, &job->dst.image,
			   &opts, &placement);
	job_digest(job, &placement, sizeof(placement));
	return err;
}

int letterbox_job(struct job *job)
{
	struct size from, to;

	choose_scaling(&job->dice, 8, &from, &to);
	return letterbox(job, from, to);
}

int crops_job(struct job *job)
{
	TINYCV_OPTS(tinycv_letterbox_opts, opts);
	struct tinycv_placement placements[MAX_CROPS] = {};
	struct tinycv_rect crops[MAX_CROPS];
	struct dice *dice = &job->dice;
	uint32_t count = between(dice, 1, MAX_CROPS);
	struct values values;
	struct size from, to;
	int err;

	choose_scaling(dice, 32, &from, &to);
	choose_tensor(job, to, &opts, &values);
	surround(dice, &job->src.image, from);
	job->src.image.batch = 1;
	job->dst.image.batch = count + between(dice, 0, 1);
	for (uint32_t i = 0; i < count; i++) {
		crops[i] = choose_part(dice, &job->src.image);
		note_rect(job, "crop", crops[i]);
	}
	err = job_lay_out(job, false) ?:
		      CALL(job, letterbox_crops, &job->src.image,
			   &job->dst.image, &opts, crops, count, placements);
	job_digest(job, placements, sizeof(placements));
	return err;
}

/* The sizes of cameras and networks: work for many pieces and threads. */
int frame_job(struct job *job)
{
	static const struct size frames[] = {
		{ 640, 427 },
		{ 640, 480 },
		{ 1280, 720 },
		{ 1920, 1080 },
	};
	static const struct size inputs[] = {
		{ 7, 5 },     { 224, 224 }, { 320, 240 },
		{ 640, 360 }, { 512, 768 },
	};
	struct dice *dice = &job->dice;
	struct size from = frames[between(dice, 0, ARRAY_SIZE(frames) - 1)];
	struct size to = inputs[between(dice, 0, ARRAY_SIZE(inputs) - 1)];

	return one_in(dice, 2) ? convert(job, from, to) :
				 letterbox(job, from, to);
}

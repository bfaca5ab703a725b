// SPDX-License-Identifier: MIT
/* Resize jobs for bicubic, floats, and every source and destination format. */
#include "scale.h"

/* Passed to choose_scaling() as a channel count, to keep the images small. */
#define SMALL 12

static void choose_format(struct job *job, uint32_t format)
{
	choose_colours(&job->dice, &job->src.image, format);
	if (one_in(&job->dice, 5)) {
		job->src.image.planes[0].flags = TINYCV_PLANE_UNCACHED;
		job_note(job, ", uncached");
	}
}

void choose_yuv_source(struct job *job)
{
	choose_format(job, ONE_OF(&job->dice, TINYCV_FORMAT_NV12,
				  TINYCV_FORMAT_NV21, TINYCV_FORMAT_I420,
				  TINYCV_FORMAT_YUYV, TINYCV_FORMAT_UYVY,
				  TINYCV_FORMAT_NV16, TINYCV_FORMAT_NV24,
				  TINYCV_FORMAT_YV12, TINYCV_FORMAT_P010));
}

void choose_any_source(struct job *job)
{
	if (one_in(&job->dice, 2))
		choose_yuv_source(job);
	else
		choose_format(job, between(&job->dice, TINYCV_FORMAT_GRAY,
					   TINYCV_FORMAT_BGRA));
}

uint32_t choose_any_filter(struct dice *dice)
{
	return ONE_OF(dice, TINYCV_FILTER_LINEAR, TINYCV_FILTER_LINEAR,
		      TINYCV_FILTER_NEAREST, TINYCV_FILTER_AREA,
		      TINYCV_FILTER_ANTIALIAS, TINYCV_FILTER_BICUBIC);
}

static int small_resize(struct job *job, uint32_t filter)
{
	struct size from, to;

	choose_scaling(&job->dice, larger(job->src.image.channels, SMALL),
		       &from, &to);
	return resize(job, filter, from, to);
}

int bicubic_job(struct job *job)
{
	struct tinycv_image *src = &job->src.image;

	if (one_in(&job->dice, 2))
		src->type = between(&job->dice, 0, TINYCV_TYPE_S16);
	src->channels = between(&job->dice, 1, 4);
	src->batch = ONE_OF(&job->dice, 0, 0, 0, 1, 2);
	job->dst.image = *src;
	return small_resize(job, TINYCV_FILTER_BICUBIC);
}

int float_linear_job(struct job *job)
{
	choose_pixels(&job->dice, &job->src.image,
		      between(&job->dice, TINYCV_TYPE_F16, TINYCV_TYPE_F32));
	job->dst.image = job->src.image;
	return small_resize(job, TINYCV_FILTER_LINEAR);
}

int yuv_source_job(struct job *job)
{
	choose_format(job, between(&job->dice, TINYCV_FORMAT_NV16,
				   TINYCV_FORMAT_P010));
	set_format(&job->dst.image,
		   between(&job->dice, TINYCV_FORMAT_RGB, TINYCV_FORMAT_BGR));
	return small_resize(job, choose_any_filter(&job->dice));
}

int gray_alpha_job(struct job *job)
{
	choose_any_source(job);
	set_format(&job->dst.image,
		   ONE_OF(&job->dice, TINYCV_FORMAT_GRAY, TINYCV_FORMAT_GRAY,
			  TINYCV_FORMAT_RGBA, TINYCV_FORMAT_BGRA));
	return small_resize(job, choose_any_filter(&job->dice));
}

int yuv_output_job(struct job *job)
{
	struct tinycv_image *dst = &job->dst.image;

	choose_format(job, ONE_OF(&job->dice, TINYCV_FORMAT_NV12,
				  TINYCV_FORMAT_NV21, TINYCV_FORMAT_I420,
				  TINYCV_FORMAT_YV12, TINYCV_FORMAT_P010));
	dst->format =
		ONE_OF(&job->dice, TINYCV_FORMAT_NV12, TINYCV_FORMAT_I420);
	dst->matrix = job->src.image.matrix;
	dst->range = job->src.image.range;
	return small_resize(job, choose_any_filter(&job->dice));
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "footprint.h"
#include "resize/filters/resample_axis.h"

/* Merged weights need slower kernels, so they have to save this many times over. */
#define MERGING_GAIN 4

struct range {
	u32 first;
	u32 end;
};

/*
 * One axis of a job, after it is oriented.
 * @src: Pixels of the crop.
 * @dst: Pixels of the picture.
 * @support: The filter's, in pixels of the coarser of the two.
 * @frame: The pixels of the crop that lie in the frame.
 * @window: The pixels of the picture to make.
 */
struct axis {
	u32 src;
	u32 dst;
	u32 support;
	struct range frame;
	struct range window;
};

static u32 length(struct range range)
{
	return range.end - range.first;
}

static struct range overlap(struct range a, struct range b)
{
	u32 first = max(a.first, b.first), end = min(a.end, b.end);

	return (struct range){ first, max(first, end) };
}

static struct range mirrored(struct range range, u32 size, bool mirror)
{
	return mirror ? (struct range){ size - range.end, size - range.first } :
			range;
}

/* Whether the picture's x axis, or with @vertical its y axis, is the frame's y. */
static bool runs_down(const struct tcv_stage_job *job, bool vertical)
{
	return vertical != job->orient.transpose;
}

static struct axis axis_of(const struct tcv_stage_job *job, bool vertical)
{
	const struct tcv_filter *filter = &tcv_filters[job->filter];
	const struct drm_tinycv_rect *window = &job->window;
	bool down = runs_down(job, vertical);
	s32 start = down ? job->crop.y : job->crop.x;
	s32 size = down ? job->crop.height : job->crop.width;
	s32 room = down ? job->frame.height : job->frame.width;
	struct range frame = { clamp(-start, 0, size),
			       clamp(room - start, 0, size) };
	u32 first = vertical ? window->y : window->x;

	return (struct axis){
		.src = size,
		.dst = vertical ? job->height : job->width,
		.support = filter->weights ? filter->weights->support : 1,
		.frame = mirrored(frame, size,
				  down ? job->orient.mirror_y :
					 job->orient.mirror_x),
		.window = { first, first + (vertical ? window->height :
						       window->width) },
	};
}

/*
 * The pixels among @to that may share a weight with @range of @from. It serves
 * both ways, since |(2i + 1) D - (2x + 1) S| is symmetric.
 */
static struct range reach(struct range range, u32 from, u32 to, u32 support)
{
	u32 radius = 2 * support * max(from, to);
	u32 low = (2 * range.first + 1) * to + from;
	u32 high = (2 * range.end - 1) * to + from;

	if (!length(range))
		return (struct range){};
	return (struct range){ (max(low, radius) - radius) / (2 * from),
			       min((high + radius - 1) / (2 * from), to) };
}

static struct range trimmed(const struct tcv_stage_job *job, bool vertical)
{
	struct axis axis = axis_of(job, vertical);

	return overlap(axis.window,
		       reach(axis.frame, axis.src, axis.dst, axis.support));
}

/*
 * The weights of area, antialias and the 16-bit resampler add up to exactly one. With
 * 8 bits they miss it by at most 2^13 in 2^22, which moves 255 by under 1/2.
 */
void tcv_trim_window(struct tcv_stage_job *job)
{
	struct range x, y;

	if (tcv_filters[job->filter].symmetric ||
	    tcv_frame_holds(&job->frame, &job->crop))
		return;

	x = trimmed(job, false);
	y = trimmed(job, true);
	job->window = (struct drm_tinycv_rect){ x.first, y.first, length(x),
						length(y) };
}

/*
 * A sampler reads only what it weighs, but an orienter reads whole rows. Up to a
 * reduction by two, little fill has weight, and choose.c has faster samplers.
 */
static bool keeps_whole_crop(const struct tcv_stage_job *job)
{
	if (tcv_filters[job->filter].symmetric)
		return true;
	return !tcv_job_reorients(job) &&
	       (tcv_frame_holds(&job->frame, &job->crop) ||
		(job->crop.width <= 2 * job->width &&
		 job->crop.height <= 2 * job->height));
}

static void set_axis(struct tcv_footprint *print,
		     const struct tcv_stage_job *job, bool vertical,
		     struct range range)
{
	struct tcv_area *crop = &print->crop;

	*(vertical ? &print->part.y : &print->part.x) = range.first;
	*(vertical ? &print->part.height : &print->part.width) = length(range);
	if (runs_down(job, vertical)) {
		crop->y += mirrored(range, crop->height, job->orient.mirror_y)
				   .first;
		crop->height = length(range);
	} else {
		crop->x += mirrored(range, crop->width, job->orient.mirror_x)
				   .first;
		crop->width = length(range);
	}
}

struct tcv_footprint tcv_footprint(const struct tcv_stage_job *job)
{
	const struct tcv_area *crop = &job->crop;
	struct tcv_footprint print = {
		.part = { 0, 0, crop->width, crop->height },
		.crop = *crop,
	};
	struct range weighed[2], edged[2];

	if (keeps_whole_crop(job))
		return print;

	for (u32 i = 0; i < ARRAY_SIZE(weighed); i++) {
		struct axis axis = axis_of(job, i);
		const struct range with_edges = { max(axis.frame.first, 1U) - 1,
						  axis.frame.end + 1 };

		weighed[i] =
			reach(axis.window, axis.dst, axis.src, axis.support);
		edged[i] = overlap(weighed[i], with_edges);
	}

	print.merged = length(weighed[0]) * length(weighed[1]) >
		       MERGING_GAIN * length(edged[0]) * length(edged[1]);
	for (u32 i = 0; i < ARRAY_SIZE(weighed); i++)
		set_axis(&print, job, i, print.merged ? edged[i] : weighed[i]);
	return print;
}

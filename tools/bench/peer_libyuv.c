// SPDX-License-Identifier: MIT
/* libyuv. Its letterbox scales first and converts after, which is not exact. */
#include <stdlib.h>
#include <string.h>

#include <libyuv.h>
#include <libyuv/scale_rgb.h>

#include "bench.h"

/* Three intermediates of a letterbox, each with room for all of it as RGB. */
static uint8_t *small_yuv, *small_rgb, *bytes;

/* It scales no packed YUV, so YUYV becomes I420 first. */
static uint8_t *unpacked;

static bool prepare(const struct job *job)
{
	enum kind kind = job->what->kind;
	size_t size = 3UL * job->dst.width * job->dst.height;

	if (kind != LINEAR && kind != NEAREST && kind != AREA &&
	    !is_letterbox(job))
		return false;

	unpacked = allocate(job->src.format == TINYCV_FORMAT_YUYV ?
				    job->in_size :
				    1);
	small_yuv = allocate(size);
	small_rgb = allocate(size);
	bytes = allocate(size);
	return true;
}

static void release(void)
{
	free(unpacked);
	free(small_yuv);
	free(small_rgb);
	free(bytes);
}

static void scale(const struct job *job, enum FilterMode filter)
{
	int sw = job->src.width, sh = job->src.height;
	int dw = job->dst.width, dh = job->dst.height;

	if (job->src.channels == 1)
		ScalePlane(job->in, sw, sw, sh, job->out, dw, dw, dh, filter);
	else if (job->src.channels == 3)
		RGBScale(job->in, 3 * sw, sw, sh, job->out, 3 * dw, dw, dh,
			 filter);
	else
		ARGBScale(job->in, 4 * sw, sw, sh, job->out, 4 * dw, dw, dh,
			  filter);
}

static void from_nv12(const struct job *job)
{
	int sw = job->src.width, sh = job->src.height;
	int w = job->content.width, h = job->content.height;
	uint8_t *uv = small_yuv + (size_t)w * h;

	NV12Scale(job->in, sw, job->in + (size_t)sw * sh, sw, sw, sh, small_yuv,
		  w, uv, w, w, h, kFilterBilinear);
	NV12ToRAW(small_yuv, w, uv, w, small_rgb, 3 * w, w, h);
}

static void from_i420(const struct job *job, uint8_t *y)
{
	int sw = job->src.width, sh = job->src.height;
	int w = job->content.width, h = job->content.height;
	uint8_t *u = y + (size_t)sw * sh, *v = u + (size_t)sw * sh / 4;
	uint8_t *small_u = small_yuv + (size_t)w * h;
	uint8_t *small_v = small_u + (size_t)w * h / 4;

	if (y != job->in)
		YUY2ToI420(job->in, 2 * sw, y, sw, u, sw / 2, v, sw / 2, sw,
			   sh);
	I420Scale(y, sw, u, sw / 2, v, sw / 2, sw, sh, small_yuv, w, small_u,
		  w / 2, small_v, w / 2, w, h, kFilterBilinear);
	I420ToRAW(small_yuv, w, small_u, w / 2, small_v, w / 2, small_rgb,
		  3 * w, w, h);
}

/* The frames are wide, so the bars are above and below. */
static void letterbox(const struct job *job, uint8_t *out)
{
	int w = job->content.width, h = job->content.height;
	size_t plane = (size_t)w * job->dst.height;
	size_t top = (size_t)w * job->content.y, content = (size_t)w * h;

	if (job->src.format == TINYCV_FORMAT_NV12)
		from_nv12(job);
	else
		from_i420(job, job->src.format == TINYCV_FORMAT_I420 ?
				       job->in :
				       unpacked);
	SplitRGBPlane(small_rgb, 3 * w, out + top, w, out + plane + top, w,
		      out + 2 * plane + top, w, w, h);
	for (int i = 0; i < 3; i++, out += plane) {
		memset(out, BAR_VALUE, top);
		memset(out + top + content, BAR_VALUE, plane - top - content);
	}
}

static void run(struct job *job)
{
	switch (job->what->kind) {
	case LINEAR:
		scale(job, kFilterBilinear);
		break;
	case NEAREST:
		scale(job, kFilterNone);
		break;
	case AREA:
		scale(job, kFilterBox);
		break;
	case LETTERBOX:
		letterbox(job, job->out);
		break;
	default:
		letterbox(job, bytes);
		ByteToFloat(bytes, (float *)job->out, 1.0F / F32_RANGE,
			    job->out_size / sizeof(float));
	}
}

const struct contender libyuv_peer = { "libyuv", prepare, run, release, NULL };

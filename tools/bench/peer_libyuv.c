// SPDX-License-Identifier: MIT
/* libyuv. Its letterbox scales first and converts after, which is not exact. */
#include <stdlib.h>
#include <string.h>

#include <libyuv.h>
#include <libyuv/scale_rgb.h>

#include "bench.h"

/* Three intermediates of a letterbox, each with room for all of it as RGB. */
static uint8_t *small_nv12, *small_rgb, *bytes;

static bool prepare(const struct job *job)
{
	enum kind kind = job->what->kind;
	size_t size = 3UL * job->dst.width * job->dst.height;

	if (kind != LINEAR && kind != NEAREST && kind != AREA &&
	    kind != LETTERBOX && kind != LETTERBOX_F32)
		return false;

	small_nv12 = allocate(size);
	small_rgb = allocate(size);
	bytes = allocate(size);
	return true;
}

static void release(void)
{
	free(small_nv12);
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

/* The frames are wide, so the bars are above and below. */
static void letterbox(const struct job *job, uint8_t *out)
{
	int sw = job->src.width, sh = job->src.height;
	int w = job->content.width, h = job->content.height;
	size_t plane = (size_t)w * job->dst.height;
	size_t top = (size_t)w * job->content.y, content = (size_t)w * h;
	uint8_t *uv = small_nv12 + content;

	NV12Scale(job->in, sw, job->in + (size_t)sw * sh, sw, sw, sh,
		  small_nv12, w, uv, w, w, h, kFilterBilinear);
	NV12ToRAW(small_nv12, w, uv, w, small_rgb, 3 * w, w, h);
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

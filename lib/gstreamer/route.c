// SPDX-License-Identifier: MIT
#include "route.h"

static bool is_read(const struct tcvg_format *entry)
{
	return entry->flags & TINYCV_FORMAT_IS_SOURCE;
}

/* The library takes the x of RGBx for alpha, and does not read that of YUV. */
static bool is_read_with_alpha(const struct tcvg_format *entry)
{
	return is_read(entry) &&
	       !(entry->flags & TINYCV_FORMAT_HAS_ALPHA) ==
		       !GST_VIDEO_FORMAT_INFO_HAS_ALPHA(entry->video);
}

static bool is_written(const struct tcvg_format *entry)
{
	return entry->flags & TINYCV_FORMAT_IS_RESIZE_DST;
}

/* Whether each plane is an image whose channels are all u8, or all u16. */
static bool has_simple_planes(const struct tcvg_format *entry)
{
	const GstVideoFormatInfo *video = entry->video;
	bool deep = tcvg_is_deep(video);

	if (video->flags & ~(TCVG_MODELS | GST_VIDEO_FORMAT_FLAG_ALPHA |
			     GST_VIDEO_FORMAT_FLAG_LE |
			     GST_VIDEO_FORMAT_FLAG_UNPACK) ||
	    video->n_planes > TINYCV_MAX_PLANES || tcvg_is_bayer(video) ||
	    video->depth[0] < CHAR_BIT ||
	    (deep && !GST_VIDEO_FORMAT_INFO_IS_LE(video)))
		return false;

	for (guint c = 0; c < video->n_components; c++)
		if (video->depth[c] != video->depth[0] ||
		    video->shift[c] != video->shift[0] ||
		    !video->pixel_stride[c] ||
		    (video->plane[c] == video->plane[0] && video->w_sub[c]))
			return false;
	return true;
}

/* A filter that overshoots is clamped to the element, which the samples must fill. */
static bool has_full_planes(const struct tcvg_format *entry)
{
	const GstVideoFormatInfo *video = entry->video;

	return has_simple_planes(entry) &&
	       !((video->depth[0] + video->shift[0]) % CHAR_BIT);
}

/* Whether the planes of both hold the same samples, however many. */
static bool have_like_planes(const GstVideoFormatInfo *a,
			     const GstVideoFormatInfo *b)
{
	if (a->n_planes == 1)
		return a == b;
	return a->flags == b->flags && a->n_components == b->n_components &&
	       !memcmp(a->depth, b->depth, sizeof(a->depth)) &&
	       !memcmp(a->shift, b->shift, sizeof(a->shift)) &&
	       !memcmp(a->plane, b->plane, sizeof(a->plane)) &&
	       !memcmp(a->poffset, b->poffset, sizeof(a->poffset)) &&
	       !memcmp(a->pixel_stride, b->pixel_stride,
		       sizeof(a->pixel_stride));
}

/* Whether the library converts from and to its matrix and range. */
static bool has_known_colours(const GstVideoInfo *info)
{
	GstVideoColorMatrix matrix = info->colorimetry.matrix;

	if (GST_VIDEO_INFO_IS_RGB(info))
		return info->colorimetry.range != GST_VIDEO_COLOR_RANGE_16_235;
	return GST_VIDEO_INFO_IS_GRAY(info) ||
	       matrix == GST_VIDEO_COLOR_MATRIX_BT601 ||
	       matrix == GST_VIDEO_COLOR_MATRIX_BT709 ||
	       matrix == GST_VIDEO_COLOR_MATRIX_UNKNOWN;
}

bool tcvg_is_limited(const GstVideoInfo *info)
{
	if (GST_VIDEO_INFO_IS_YUV(info))
		return info->colorimetry.range != GST_VIDEO_COLOR_RANGE_0_255;
	return GST_VIDEO_INFO_IS_RGB(info) &&
	       info->colorimetry.range == GST_VIDEO_COLOR_RANGE_16_235;
}

bool tcvg_same_colours(const GstVideoInfo *a, const GstVideoInfo *b)
{
	return !((a->finfo->flags ^ b->finfo->flags) & TCVG_MODELS) &&
	       tcvg_is_limited(a) == tcvg_is_limited(b) &&
	       (!GST_VIDEO_INFO_IS_YUV(a) ||
		a->colorimetry.matrix == b->colorimetry.matrix);
}

/* Frames like those of @info, in @format and with its default colorimetry. */
static GstVideoInfo in_format(const GstVideoInfo *info, GstVideoFormat format)
{
	GstVideoInfo other;

	gst_video_info_set_interlaced_format(&other, format,
					     info->interlace_mode, info->width,
					     info->height);
	other.chroma_site = info->chroma_site;
	return other;
}

/* @info, in the format of its colour model that passes @test and loses least. */
static GstVideoInfo nearest(const GstVideoInfo *info,
			    bool (*test)(const struct tcvg_format *entry),
			    bool alpha)
{
	GstVideoFormatInfo wanted = *info->finfo;
	const GstVideoFormatInfo *best = NULL;
	guint least = G_MAXUINT;
	GstVideoInfo other;

	if (test(tcvg_format(info->finfo)))
		return *info;

	if (!alpha)
		wanted.flags &= ~GST_VIDEO_FORMAT_FLAG_ALPHA;
	for (const struct tcvg_format *at = tcvg_formats(); at->video; at++) {
		guint loss = tcvg_loss(&wanted, at->video);

		if (loss < least &&
		    at->video->flags & wanted.flags & TCVG_MODELS &&
		    !tcvg_is_bayer(at->video) && test(at)) {
			best = at->video;
			least = loss;
		}
	}
	other = in_format(info, (best ?: &wanted)->format);
	other.colorimetry = info->colorimetry;
	return other;
}

GstVideoInfo tcvg_route_source(const GstVideoInfo *in, bool alpha)
{
	bool keeps_alpha = alpha && GST_VIDEO_INFO_HAS_ALPHA(in);

	if (!has_known_colours(in) ||
	    (keeps_alpha && GST_VIDEO_INFO_IS_YUV(in)))
		return in_format(in, keeps_alpha ? GST_VIDEO_FORMAT_RGBA :
						   GST_VIDEO_FORMAT_RGB);
	return nearest(in, alpha ? is_read_with_alpha : is_read, alpha);
}

static bool needs_planes(const GstVideoInfo *in, const GstVideoInfo *out)
{
	const struct tcvg_format *from = tcvg_format(in->finfo);
	const struct tcvg_format *to = tcvg_format(out->finfo);

	if (tcvg_is_deep(in->finfo) && tcvg_is_deep(out->finfo))
		return true;
	/* The library would reorder these before it scales, and again afterwards. */
	if (from == to && (to->format == TINYCV_FORMAT_ARGB ||
			   to->format == TINYCV_FORMAT_ABGR))
		return true;
	if (GST_VIDEO_INFO_HAS_ALPHA(in) && GST_VIDEO_INFO_HAS_ALPHA(out))
		return !is_read_with_alpha(from) || !is_written(to) ||
		       GST_VIDEO_INFO_IS_YUV(out) || !has_known_colours(in) ||
		       !has_known_colours(out);
	return !has_known_colours(in) && !tcvg_same_colours(in, out);
}

static void find_planes(struct tcvg_route *route, const GstVideoInfo *in,
			const GstVideoInfo *out, guint filter)
{
	bool overshoots = filter == TINYCV_FILTER_BICUBIC ||
			  filter == TINYCV_FILTER_LANCZOS;
	const GstVideoInfo *read = &route->read;

	route->read = nearest(in,
			      overshoots ? has_full_planes : has_simple_planes,
			      GST_VIDEO_INFO_HAS_ALPHA(out));
	route->drawn = *out;
	if (have_like_planes(read->finfo, out->finfo) &&
	    tcvg_same_colours(read, out))
		return;

	route->drawn = in_format(out, GST_VIDEO_INFO_FORMAT(read));
	route->drawn.colorimetry = read->colorimetry;
	route->drawn.chroma_site = read->chroma_site;
}

void tcvg_route_find(struct tcvg_route *route, const GstVideoInfo *in,
		     const GstVideoInfo *out, guint filter)
{
	bool alpha;

	route->unpads = false;
	route->by_planes = needs_planes(in, out);
	if (route->by_planes) {
		find_planes(route, in, out, filter);
		return;
	}

	/* The library need not know a matrix or a range that does not change. */
	if (has_known_colours(out) || tcvg_same_colours(in, out))
		route->drawn = nearest(out, is_written, false);
	else
		route->drawn = in_format(out, GST_VIDEO_FORMAT_RGB);

	alpha = GST_VIDEO_INFO_IS_RGB(out) && GST_VIDEO_INFO_HAS_ALPHA(out) &&
		GST_VIDEO_INFO_HAS_ALPHA(&route->drawn);
	route->read = nearest(in, is_read, false);
	route->unpads = alpha &&
			!is_read_with_alpha(tcvg_format(route->read.finfo));
}

bool tcvg_only_raises(const GstVideoInfo *in, const GstVideoInfo *out)
{
	return GST_VIDEO_INFO_FORMAT(in) == GST_VIDEO_FORMAT_I420_10LE &&
	       GST_VIDEO_INFO_FORMAT(out) == GST_VIDEO_FORMAT_P010_10LE &&
	       tcvg_same_colours(in, out);
}

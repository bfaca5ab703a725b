// SPDX-License-Identifier: MIT
#include "formats.h"

const struct tcvg_format tcvg_formats[] = {
	{ GST_VIDEO_FORMAT_RGB, TINYCV_FORMAT_RGB },
	{ GST_VIDEO_FORMAT_BGR, TINYCV_FORMAT_BGR },
	{ GST_VIDEO_FORMAT_RGBA, TINYCV_FORMAT_RGBA },
	{ GST_VIDEO_FORMAT_BGRA, TINYCV_FORMAT_BGRA },
	{ GST_VIDEO_FORMAT_RGBx, TINYCV_FORMAT_RGBA },
	{ GST_VIDEO_FORMAT_BGRx, TINYCV_FORMAT_BGRA },
	{ GST_VIDEO_FORMAT_GRAY8, TINYCV_FORMAT_GRAY },
	{ GST_VIDEO_FORMAT_NV12, TINYCV_FORMAT_NV12 },
	{ GST_VIDEO_FORMAT_NV21, TINYCV_FORMAT_NV21 },
	{ GST_VIDEO_FORMAT_I420, TINYCV_FORMAT_I420 },
	{ GST_VIDEO_FORMAT_YV12, TINYCV_FORMAT_YV12 },
	{ GST_VIDEO_FORMAT_P010_10LE, TINYCV_FORMAT_P010 },
	{ GST_VIDEO_FORMAT_NV16, TINYCV_FORMAT_NV16 },
	{ GST_VIDEO_FORMAT_NV24, TINYCV_FORMAT_NV24 },
	{ GST_VIDEO_FORMAT_YUY2, TINYCV_FORMAT_YUYV },
	{ GST_VIDEO_FORMAT_UYVY, TINYCV_FORMAT_UYVY },
	{},
};

enum tinycv_format tcvg_format_of(GstVideoFormat video)
{
	const struct tcvg_format *entry = tcvg_formats;

	while (entry->video && entry->video != video)
		entry++;
	return entry->format;
}

bool tcvg_is_padded(GstVideoFormat video)
{
	return video == GST_VIDEO_FORMAT_RGBx || video == GST_VIDEO_FORMAT_BGRx;
}

enum tinycv_format tcvg_chroma_swapped(enum tinycv_format format)
{
	switch (format) {
	case TINYCV_FORMAT_NV12:
		return TINYCV_FORMAT_NV21;
	case TINYCV_FORMAT_NV21:
		return TINYCV_FORMAT_NV12;
	case TINYCV_FORMAT_I420:
		return TINYCV_FORMAT_YV12;
	case TINYCV_FORMAT_YV12:
		return TINYCV_FORMAT_I420;
	default:
		return format;
	}
}

static bool is_420_of_8_bits(GstVideoFormat video)
{
	enum tinycv_format format = tcvg_format_of(video);

	return tcvg_chroma_swapped(format) != format;
}

bool tcvg_converts(GstVideoFormat from, GstVideoFormat to)
{
	const GstVideoFormatInfo *out = gst_video_format_get_info(to);

	if (!GST_VIDEO_FORMAT_INFO_IS_YUV(out))
		return !tcvg_is_padded(from) ||
		       !GST_VIDEO_FORMAT_INFO_HAS_ALPHA(out);
	if (from == GST_VIDEO_FORMAT_P010_10LE)
		return to == GST_VIDEO_FORMAT_NV12 ||
		       to == GST_VIDEO_FORMAT_I420;
	return is_420_of_8_bits(from) && is_420_of_8_bits(to);
}

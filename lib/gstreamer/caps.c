// SPDX-License-Identifier: MIT
#include <gst/allocators/allocators.h>

#include "caps.h"

#define RAW "video/x-raw"
#define BAYER "video/x-bayer"
#define BAYER_LEAST_SIZE 3

/*
 * GStreamer 1.24 gives dma-bufs this format, and a "drm-format": a fourcc, followed by
 * a modifier unless that is linear. Being text, these need no newer GStreamer.
 */
#define DMA_DRM "DMA_DRM"
#define DRM_FORMAT "drm-format"

/*
 * The structures of a template, in order of preference. An element upstream that has
 * a choice thus gives a format that the library reads.
 */
enum kind {
	DMABUF,
	LINEAR_DRM,
	NATIVE,
	FOREIGN,
	MOSAIC
};

/* What @entry is called in a structure of @kind, or NULL if it is not in that. */
static const char *name_in(const struct tcvg_format *entry, enum kind kind)
{
	if (tcvg_is_bayer(entry->video))
		return kind == MOSAIC ? entry->video->name : NULL;
	if (!entry->format)
		return kind == FOREIGN ? entry->video->name : NULL;
	if (kind == MOSAIC || kind == FOREIGN)
		return NULL;
	if (kind == LINEAR_DRM)
		return *entry->drm ? entry->drm : NULL;
	return entry->video->name;
}

static void add_structure(GstCaps *caps, enum kind kind)
{
	gint least = kind == MOSAIC ? BAYER_LEAST_SIZE : 1;
	GstStructure *video =
		gst_structure_new_empty(kind == MOSAIC ? BAYER : RAW);
	GValue list = G_VALUE_INIT, name = G_VALUE_INIT;
	GstCapsFeatures *memory = NULL;

	g_value_init(&list, GST_TYPE_LIST);
	g_value_init(&name, G_TYPE_STRING);
	for (const struct tcvg_format *at = tcvg_formats(); at->video; at++) {
		g_value_set_static_string(&name, name_in(at, kind));
		if (g_value_get_string(&name))
			gst_value_list_append_value(&list, &name);
	}
	if (kind == LINEAR_DRM)
		gst_structure_set(video, "format", G_TYPE_STRING, DMA_DRM,
				  NULL);
	gst_structure_take_value(video,
				 kind == LINEAR_DRM ? DRM_FORMAT : "format",
				 &list);

	gst_structure_set(video, "width", GST_TYPE_INT_RANGE, least,
			  tcvg_max_size(), "height", GST_TYPE_INT_RANGE, least,
			  tcvg_max_size(), "framerate", GST_TYPE_FRACTION_RANGE,
			  0, 1, G_MAXINT, 1, NULL);
	/* In the other modes, a buffer's rows are not those of a frame. */
	g_value_init(&list, GST_TYPE_LIST);
	gst_value_deserialize(&list,
			      kind == MOSAIC ?
				      "{ progressive }" :
				      "{ progressive, interleaved, mixed }");
	gst_structure_take_value(video, "interlace-mode", &list);

	if (kind == DMABUF || kind == LINEAR_DRM)
		memory = gst_caps_features_new(GST_CAPS_FEATURE_MEMORY_DMABUF,
					       NULL);
	gst_caps_append_structure_full(caps, video, memory);
}

void tcvg_add_video_pad(GstElementClass *class, GstPadDirection direction)
{
	bool sink = direction == GST_PAD_SINK;
	g_autoptr(GstCaps) caps = gst_caps_new_empty();

	for (enum kind kind = DMABUF; kind <= MOSAIC; kind++)
		if (sink || kind == NATIVE || kind == FOREIGN)
			add_structure(caps, kind);

	GST_MINI_OBJECT_FLAG_SET(caps, GST_MINI_OBJECT_FLAG_MAY_BE_LEAKED);
	gst_element_class_add_pad_template(class,
					   gst_pad_template_new(sink ? "sink" :
								       "src",
								direction,
								GST_PAD_ALWAYS,
								caps));
}

bool tcvg_is_plain(const GstStructure *video)
{
	return gst_structure_has_name(video, RAW) &&
	       g_strcmp0(gst_structure_get_string(video, "format"), DMA_DRM);
}

const GstVideoFormatInfo *tcvg_read_format(const GstStructure *video)
{
	bool drm = gst_structure_has_name(video, RAW) && !tcvg_is_plain(video);
	const char *name =
		gst_structure_get_string(video, drm ? DRM_FORMAT : "format");
	const struct tcvg_format *entry = tcvg_formats();

	if (!name || !*name)
		return NULL;
	while (entry->video &&
	       strcmp(name, drm ? entry->drm : entry->video->name))
		entry++;
	return entry->video;
}

bool tcvg_read_caps(GstVideoInfo *info, const GstCaps *caps)
{
	const GstVideoFormatInfo *format;
	g_autoptr(GstCaps) plain = NULL;
	GstVideoColorimetry said;
	GstStructure *video;
	const gchar *name;

	if (!gst_caps_is_fixed(caps))
		return false;
	plain = gst_caps_copy(caps);
	video = gst_caps_get_structure(plain, 0);
	format = tcvg_read_format(video);
	if (!format)
		return false;

	gst_structure_set_name(video, RAW);
	gst_structure_set(video, "format", G_TYPE_STRING,
			  gst_video_format_to_string(format->format), NULL);
	if (tcvg_is_bayer(format))
		gst_structure_remove_field(video, "colorimetry");
	if (!gst_video_info_from_caps(info, plain))
		return false;
	info->finfo = format;

	/* Where caps name no matrix, GStreamer's default also replaces their range. */
	name = gst_structure_get_string(video, "colorimetry");
	if (name && gst_video_colorimetry_from_string(&said, name) &&
	    said.matrix == GST_VIDEO_COLOR_MATRIX_UNKNOWN && said.range)
		info->colorimetry.range = said.range;
	/* GStreamer's converter would take an unknown range for the full one. */
	if (GST_VIDEO_INFO_IS_YUV(info) && !info->colorimetry.range)
		info->colorimetry.range = GST_VIDEO_COLOR_RANGE_16_235;
	/* Pixels of an unknown shape count as square. */
	if (!info->par_n)
		info->par_n = info->par_d;
	return true;
}

// SPDX-License-Identifier: MIT
#include "formats.h"

static bool has_name(const struct tinycv_format_info *info, const char *name)
{
	for (const char *const *alias = info->aliases; *alias; alias++)
		if (!g_ascii_strcasecmp(name, *alias))
			return true;
	return !g_ascii_strcasecmp(name, info->name);
}

/* The library takes the x of RGBx and its kin for alpha. */
static bool is_same(GstVideoFormat video, const struct tinycv_format_info *info)
{
	g_autofree gchar *name = g_strdup(gst_video_format_to_string(video));

	return info->flags & TINYCV_FORMAT_IS_SOURCE &&
	       has_name(info, g_strdelimit(name, "x", 'A'));
}

/* Colour comes first, then gray, then YUV; and last, planar colour. */
static gint rank_of(const struct tcvg_format *entry)
{
	const GstVideoFormatInfo *info =
		gst_video_format_get_info(entry->video);

	if (GST_VIDEO_FORMAT_INFO_IS_RGB(info))
		return info->n_planes > 1 ? 4 : tcvg_is_padded(entry->video);
	return GST_VIDEO_FORMAT_INFO_IS_GRAY(info) ? 2 : 3;
}

static gint compare(gconstpointer a, gconstpointer b)
{
	return rank_of(a) - rank_of(b);
}

static gpointer list_formats(gpointer unused)
{
	GArray *found = g_array_new(TRUE, TRUE, sizeof(struct tcvg_format));
	guint count;
	const GstVideoFormat *all = gst_video_formats_raw(&count);
	struct tinycv_format_info info;

	for (guint format = 0; (info = tinycv_describe_format(format)).name;
	     format++) {
		for (guint i = 0; i < count; i++) {
			struct tcvg_format entry = { all[i], format };

			if (is_same(all[i], &info))
				g_array_append_val(found, entry);
		}
	}
	g_array_sort(found, compare);
	return g_array_free(found, FALSE);
}

const struct tcvg_format *tcvg_formats(void)
{
	static GOnce once = G_ONCE_INIT;

	return g_once(&once, list_formats, NULL);
}

void tcvg_add_video_pad(GstElementClass *class, GstPadDirection direction)
{
	g_autoptr(GArray)
		videos = g_array_new(FALSE, FALSE, sizeof(GstVideoFormat));
	g_autoptr(GstCaps) caps = NULL;
	GValue modes = G_VALUE_INIT;

	for (const struct tcvg_format *at = tcvg_formats(); at->video; at++)
		g_array_append_val(videos, at->video);

	caps = gst_video_make_raw_caps((void *)videos->data, videos->len);
	gst_caps_set_simple(caps, "width", GST_TYPE_INT_RANGE, 1,
			    tcvg_max_size(), "height", GST_TYPE_INT_RANGE, 1,
			    tcvg_max_size(), NULL);
	/* In the other modes, a buffer's rows are not those of a frame. */
	g_value_init(&modes, GST_TYPE_LIST);
	gst_value_deserialize(&modes, "{ progressive, interleaved, mixed }");
	gst_caps_set_value(caps, "interlace-mode", &modes);
	g_value_unset(&modes);
	if (direction == GST_PAD_SINK)
		gst_caps_append_structure_full(
			caps,
			gst_structure_copy(gst_caps_get_structure(caps, 0)),
			gst_caps_features_new(GST_CAPS_FEATURE_MEMORY_DMABUF,
					      NULL));

	GST_MINI_OBJECT_FLAG_SET(caps, GST_MINI_OBJECT_FLAG_MAY_BE_LEAKED);
	gst_element_class_add_pad_template(
		class,
		gst_pad_template_new(direction == GST_PAD_SINK ? "sink" : "src",
				     direction, GST_PAD_ALWAYS, caps));
}

/* Where caps name no matrix, GStreamer's default also replaces their range. */
bool tcvg_read_caps(GstVideoInfo *info, const GstCaps *caps)
{
	GstVideoColorimetry said;
	const gchar *name;

	if (!gst_video_info_from_caps(info, caps))
		return false;

	name = gst_structure_get_string(gst_caps_get_structure(caps, 0),
					"colorimetry");
	if (name && gst_video_colorimetry_from_string(&said, name) &&
	    said.matrix == GST_VIDEO_COLOR_MATRIX_UNKNOWN && said.range)
		info->colorimetry.range = said.range;
	return true;
}

enum tinycv_format tcvg_format_of(GstVideoFormat video)
{
	const struct tcvg_format *entry = tcvg_formats();

	while (entry->video && entry->video != video)
		entry++;
	return entry->format;
}

bool tcvg_is_padded(GstVideoFormat video)
{
	return strchr(gst_video_format_to_string(video), 'x');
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

static bool has_flag(enum tinycv_format format, guint flag)
{
	return tinycv_describe_format(format).flags & flag;
}

bool tcvg_converts(GstVideoFormat from, GstVideoFormat to)
{
	enum tinycv_format in = tcvg_format_of(from), out = tcvg_format_of(to);
	bool padded = tcvg_is_padded(to);

	if (tcvg_is_16_bit(out))
		return in == out;
	if (!has_flag(out, TINYCV_FORMAT_IS_YUV))
		return has_flag(out, TINYCV_FORMAT_IS_RESIZE_DST) &&
		       (padded || !tcvg_is_padded(from) ||
			!has_flag(out, TINYCV_FORMAT_HAS_ALPHA));

	if (!has_flag(out, TINYCV_FORMAT_IS_RESIZE_DST) &&
	    tcvg_chroma_swapped(in) != in)
		out = tcvg_chroma_swapped(out);
	return has_flag(in, TINYCV_FORMAT_RESIZES_TO_YUV) &&
	       has_flag(out, TINYCV_FORMAT_IS_RESIZE_DST);
}

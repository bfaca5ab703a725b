// SPDX-License-Identifier: MIT
#include <math.h>

#include "formats.h"
#include "scale_caps.h"

#define PAR "pixel-aspect-ratio"

static bool is_yuv(GstVideoFormat format)
{
	return GST_VIDEO_FORMAT_INFO_IS_YUV(gst_video_format_get_info(format));
}

static bool allows(const GstStructure *given, GstVideoFormat format)
{
	const GValue *formats = gst_structure_get_value(given, "format");
	GValue name = G_VALUE_INIT;

	g_value_init(&name, G_TYPE_STRING);
	g_value_set_static_string(&name, gst_video_format_to_string(format));
	return !formats || gst_value_intersect(NULL, formats, &name);
}

/* Whether @given goes with @other on the other pad, by a resize to @yuv. */
static bool pairs(const GstStructure *given, GstPadDirection direction,
		  GstVideoFormat other, bool yuv)
{
	for (const struct tcvg_format *own = tcvg_formats(); own->video;
	     own++) {
		bool is_input = direction == GST_PAD_SINK;
		GstVideoFormat from = is_input ? own->video : other;
		GstVideoFormat to = is_input ? other : own->video;

		if (is_yuv(to) == yuv && tcvg_converts(from, to) &&
		    allows(given, own->video))
			return true;
	}
	return false;
}

static void offer(GstCaps *caps, GstStructure *structure,
		  GstPadDirection direction)
{
	if (direction == GST_PAD_SRC)
		gst_caps_append_structure_full(
			caps, gst_structure_copy(structure),
			gst_caps_features_new(GST_CAPS_FEATURE_MEMORY_DMABUF,
					      NULL));
	gst_caps_append_structure(caps, structure);
}

/* YUV that stays YUV keeps its colorimetry. */
static void offer_scaled(GstCaps *caps, const GstStructure *given,
			 GstPadDirection direction, bool yuv)
{
	GValue formats = G_VALUE_INIT, name = G_VALUE_INIT;
	GstStructure *scaled;

	g_value_init(&formats, GST_TYPE_LIST);
	g_value_init(&name, G_TYPE_STRING);
	for (const struct tcvg_format *at = tcvg_formats(); at->video; at++) {
		g_value_set_static_string(
			&name, gst_video_format_to_string(at->video));
		if (pairs(given, direction, at->video, yuv))
			gst_value_list_append_value(&formats, &name);
	}
	if (!gst_value_list_get_size(&formats)) {
		g_value_unset(&formats);
		return;
	}

	scaled = gst_structure_copy(given);
	gst_structure_take_value(scaled, "format", &formats);
	gst_structure_set(scaled, "width", GST_TYPE_INT_RANGE, 1,
			  tcvg_max_size(), "height", GST_TYPE_INT_RANGE, 1,
			  tcvg_max_size(), NULL);
	gst_structure_remove_field(scaled, PAR);
	if (!yuv)
		gst_structure_remove_fields(scaled, "colorimetry",
					    "chroma-site", NULL);
	offer(caps, scaled, direction);
}

GstCaps *tcvg_scale_transform_caps(GstBaseTransform *base,
				   GstPadDirection direction, GstCaps *caps,
				   GstCaps *filter)
{
	g_autoptr(GstCaps) all = gst_caps_new_empty();

	/* To pass frames through is best. Fixed caps have square pixels by default. */
	for (guint i = 0; i < gst_caps_get_size(caps); i++) {
		GstStructure *same =
			gst_structure_copy(gst_caps_get_structure(caps, i));

		if (direction == GST_PAD_SINK &&
		    !gst_structure_has_field(same, PAR) &&
		    gst_caps_is_fixed(caps))
			gst_structure_set(same, PAR, GST_TYPE_FRACTION, 1, 1,
					  NULL);
		offer(all, same, direction);
	}

	for (guint i = 0; i < gst_caps_get_size(caps); i++) {
		const GstStructure *given = gst_caps_get_structure(caps, i);

		offer_scaled(all, given, direction, true);
		offer_scaled(all, given, direction, false);
	}
	return filter ? gst_caps_intersect_full(filter, all,
						GST_CAPS_INTERSECT_FIRST) :
			gst_caps_ref(all);
}

/* What is lost by going from @in to the format of @out. */
static guint loss(const GstVideoInfo *in, const GstStructure *out)
{
	const GstVideoFormatInfo *from = in->finfo;
	const GstVideoFormatInfo *to =
		gst_video_format_get_info(gst_video_format_from_string(
			gst_structure_get_string(out, "format")));
	GstVideoFormatFlags changed = from->flags ^ to->flags;

	return (from != to) + 2 * !!(changed & GST_VIDEO_FORMAT_FLAG_YUV) +
	       4 * !!(changed & from->flags & GST_VIDEO_FORMAT_FLAG_ALPHA) +
	       8 * !!(changed & to->flags & GST_VIDEO_FORMAT_FLAG_GRAY);
}

static gint nearest(const GstStructure *out, const char *side, double wanted)
{
	g_autoptr(GstStructure) trial = gst_structure_copy(out);
	gint got = 1;

	gst_structure_fixate_field_nearest_int(
		trial, side, (gint)lround(CLAMP(wanted, 1, tcvg_max_size())));
	gst_structure_get_int(trial, side, &got);
	return got;
}

/*
 * As videoscale does, keep the picture's shape: by that of its pixels if that is
 * free, else by the width, else by the height.
 */
static void fixate_size(const GstVideoInfo *in, GstStructure *out)
{
	gint width = nearest(out, "width", in->width);
	gint height = nearest(out, "height", in->height);
	gint n = 1, d = 1;
	double shape;

	/* If this overflows, the pixels stay square. */
	gst_util_fraction_multiply(in->width * height, in->height * width,
				   in->par_n, in->par_d, &n, &d);
	if (!gst_structure_has_field(out, PAR))
		gst_structure_set(out, PAR, GST_TYPE_FRACTION, n, d, NULL);
	gst_structure_fixate_field_nearest_fraction(out, PAR, n, d);
	gst_structure_get_fraction(out, PAR, &n, &d);

	shape = (double)in->width * in->par_n * d / in->height / in->par_d / n;
	width = nearest(out, "width", height * shape);
	if (fabs(width - height * shape) > 0.5)
		height = nearest(out, "height", width / shape);
	gst_structure_set(out, "width", G_TYPE_INT, width, "height", G_TYPE_INT,
			  height, NULL);
}

/* The default for caps that name none depends on the size. */
static void keep_colorimetry(const GstVideoInfo *in, GstStructure *out)
{
	const char *format = gst_structure_get_string(out, "format");
	g_autofree gchar *name =
		gst_video_colorimetry_to_string(&in->colorimetry);

	if (!name || !is_yuv(gst_video_format_from_string(format)))
		return;
	if (gst_structure_has_field(out, "colorimetry"))
		gst_structure_fixate_field_string(out, "colorimetry", name);
	else
		gst_structure_set(out, "colorimetry", G_TYPE_STRING, name,
				  NULL);
}

GstCaps *tcvg_scale_fixate_caps(GstBaseTransform *base,
				GstPadDirection direction, GstCaps *caps,
				GstCaps *other)
{
	g_autoptr(GstCaps) each = NULL;
	guint best = 0;
	GstVideoInfo in;

	if (gst_caps_is_empty(other) || !gst_video_info_from_caps(&in, caps))
		return other;

	each = gst_caps_normalize(other);
	for (guint i = 1; i < gst_caps_get_size(each); i++)
		if (loss(&in, gst_caps_get_structure(each, i)) <
		    loss(&in, gst_caps_get_structure(each, best)))
			best = i;

	other = gst_caps_copy_nth(each, best);
	fixate_size(&in, gst_caps_get_structure(other, 0));
	keep_colorimetry(&in, gst_caps_get_structure(other, 0));
	return gst_caps_fixate(other);
}

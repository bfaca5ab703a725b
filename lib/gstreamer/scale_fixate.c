// SPDX-License-Identifier: MIT
/* The output that tinycvscale chooses among those that downstream takes. */
#include <math.h>

#include "caps.h"
#include "filter.h"
#include "scale_caps.h"

#define PAR "pixel-aspect-ratio"
#define COLOURS "colorimetry"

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
	/* A ratio of 0 is unknown, and counts as 1. */
	n = n ?: d;

	shape = (double)in->width * in->par_n * d / in->height / in->par_d / n;
	width = nearest(out, "width", height * shape);
	if (fabs(width - height * shape) > 0.5)
		height = nearest(out, "height", width / shape);
	gst_structure_set(out, "width", G_TYPE_INT, width, "height", G_TYPE_INT,
			  height, NULL);
}

/* A field is a list of choices, or else its only one. */
static guint count_choices(const GValue *field)
{
	return GST_VALUE_HOLDS_LIST(field) ? gst_value_list_get_size(field) : 1;
}

static const gchar *choice_at(const GValue *field, guint index)
{
	if (GST_VALUE_HOLDS_LIST(field))
		field = gst_value_list_get_value(field, index);
	return G_VALUE_HOLDS_STRING(field) ? g_value_get_string(field) : NULL;
}

static const GstVideoFormatInfo *format_at(const GValue *field, guint index)
{
	const gchar *name = choice_at(field, index) ?: "";

	return gst_video_format_get_info(gst_video_format_from_string(name));
}

/* The structure of @other that loses least, with its format fixed; or NULL. */
static GstCaps *fixate_format(const GstVideoInfo *in, const GstCaps *other)
{
	const GstVideoFormatInfo *best = NULL;
	guint least = G_MAXUINT, index = 0;
	GstCaps *chosen;

	for (guint i = 0; i < gst_caps_get_size(other); i++) {
		const GstStructure *out = gst_caps_get_structure(other, i);
		const GValue *formats = gst_structure_get_value(out, "format");
		bool scales = nearest(out, "width", in->width) != in->width ||
			      nearest(out, "height", in->height) != in->height;

		for (guint n = 0; formats && n < count_choices(formats); n++) {
			const GstVideoFormatInfo *to = format_at(formats, n);
			guint loss = 2 * tcvg_loss(in->finfo, to) + scales;

			if (to->format && loss < least) {
				best = to;
				least = loss;
				index = i;
			}
		}
	}
	if (!best)
		return NULL;

	chosen = gst_caps_copy_nth(other, index);
	gst_caps_set_simple(chosen, "format", G_TYPE_STRING, best->name, NULL);
	return chosen;
}

/* Takes @wanted over, and gives it to the field if that is open or allows it. */
static void fixate_string(GstStructure *out, const char *field, gchar *wanted)
{
	if (wanted && gst_structure_has_field(out, field))
		gst_structure_fixate_field_string(out, field, wanted);
	else if (wanted)
		gst_structure_set(out, field, G_TYPE_STRING, wanted, NULL);
	g_free(wanted);
}

/*
 * The default for caps that name no colorimetry depends on the size, so the output
 * always names its own. Primaries and transfer function never change.
 */
static void fixate_colours(const GstVideoInfo *in, GstVideoInfo *made,
			   GstStructure *out)
{
	const GValue *allowed = gst_structure_get_value(out, COLOURS);
	GstVideoColorimetry wanted = in->colorimetry;
	const gchar *like = NULL;

	if (GST_VIDEO_INFO_IS_GRAY(in) != GST_VIDEO_INFO_IS_GRAY(made) ||
	    tcvg_is_bayer(in->finfo)) {
		wanted = made->colorimetry;
	} else if (GST_VIDEO_INFO_IS_YUV(in) != GST_VIDEO_INFO_IS_YUV(made)) {
		wanted.range = made->colorimetry.range;
		wanted.matrix = made->colorimetry.matrix;
	}

	/* Failing that, one with the same samples needs no conversion. */
	for (guint i = 0; allowed && i < count_choices(allowed); i++) {
		const gchar *name = choice_at(allowed, i);
		GstVideoColorimetry said;

		if (name && gst_video_colorimetry_from_string(&said, name) &&
		    said.range == wanted.range &&
		    said.matrix == wanted.matrix &&
		    (!like || gst_video_colorimetry_is_equal(&said, &wanted)))
			like = name;
	}
	fixate_string(out, COLOURS,
		      g_strdup(like) ?:
				       gst_video_colorimetry_to_string(&wanted));
}

/* Chroma stays where it was along an axis that keeps its subsampling; else it is centred. */
static void fixate_site(const GstVideoInfo *in, const GstVideoInfo *made,
			const struct tcvg_view *view, GstStructure *out)
{
	const GstVideoFormatInfo *from = in->finfo, *to = made->finfo;
	GstVideoChromaSite site = in->chroma_site & ~GST_VIDEO_CHROMA_SITE_NONE;

	if (!GST_VIDEO_INFO_IS_YUV(made) || !to->w_sub[1])
		return;
	if (!GST_VIDEO_INFO_IS_YUV(in) || tcvg_view_orients(view))
		site = 0;
	if (from->w_sub[1] != to->w_sub[1])
		site &= ~GST_VIDEO_CHROMA_SITE_H_COSITED;
	if (from->h_sub[1] != to->h_sub[1])
		site &= GST_VIDEO_CHROMA_SITE_H_COSITED;
	fixate_string(out, "chroma-site",
		      gst_video_chroma_site_to_string(
			      site ?: GST_VIDEO_CHROMA_SITE_JPEG));
}

GstCaps *tcvg_scale_fixate_caps(GstBaseTransform *base,
				GstPadDirection direction, GstCaps *caps,
				GstCaps *other)
{
	struct tcvg_view view = tcvg_filter_view((TcvgFilter *)base);
	GstVideoInfo in, made;
	gint width, height;
	GstStructure *out;
	GstCaps *chosen;

	if (direction != GST_PAD_SINK || !tcvg_read_caps(&in, caps))
		return gst_caps_fixate(other);

	tcvg_view_apply(&view, &in);
	chosen = fixate_format(&in, other);
	if (!chosen)
		return other;
	gst_caps_unref(other);

	out = gst_caps_get_structure(chosen, 0);
	fixate_size(&in, out);
	gst_structure_get(out, "width", G_TYPE_INT, &width, "height",
			  G_TYPE_INT, &height, NULL);
	gst_video_info_set_format(&made, tcvg_read_format(out)->format, width,
				  height);
	fixate_colours(&in, &made, out);
	fixate_site(&in, &made, &view, out);
	return gst_caps_fixate(chosen);
}

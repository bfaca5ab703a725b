// SPDX-License-Identifier: MIT
#include <math.h>

#include "filter.h"
#include "scale_caps.h"

#define PAR "pixel-aspect-ratio"
#define MODE "interlace-mode"
#define ORDER "field-order"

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
			 GstPadDirection direction, bool yuv, bool any_size)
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
	if (any_size)
		gst_structure_set(scaled, "width", GST_TYPE_INT_RANGE, 1,
				  tcvg_max_size(), "height", GST_TYPE_INT_RANGE,
				  1, tcvg_max_size(), NULL);
	gst_structure_remove_field(scaled, PAR);
	if (!yuv)
		gst_structure_remove_fields(scaled, "colorimetry",
					    "chroma-site", NULL);
	offer(caps, scaled, direction);
}

static void set_order(GstStructure *out, bool top_first)
{
	gst_structure_set(out, ORDER, G_TYPE_STRING,
			  top_first ? "top-field-first" : "bottom-field-first",
			  NULL);
}

/*
 * Turns the interlacing of one pad into that of the other. A mirrored frame has its
 * fields in each other's rows. A transposed one has no rows to keep them apart,
 * and is made of the first.
 */
static void carry_fields(GstStructure *caps, const struct tcvg_view *view,
			 GstPadDirection direction)
{
	bool reverses = tcvg_view_stored_flips(view) & TINYCV_ORIENT_FLIP_V;
	const gchar *order = gst_structure_get_string(caps, ORDER);
	bool transposes = tcvg_view_transposes(view);

	if (view->fields == TCVG_AUTO && !transposes) {
		if (reverses && order && strcmp(order, "unknown"))
			set_order(caps, strcmp(order, "top-field-first"));
		else if (reverses)
			gst_structure_remove_field(caps, ORDER);
		return;
	}

	gst_structure_remove_fields(caps, MODE, ORDER, NULL);
	if (direction == GST_PAD_SRC)
		return;
	if (transposes || view->fields == TINYCV_FIELDS_NONE) {
		gst_structure_set(caps, MODE, G_TYPE_STRING, "progressive",
				  NULL);
	} else {
		gst_structure_set(caps, MODE, G_TYPE_STRING, "interleaved",
				  NULL);
		set_order(caps, (view->fields == TINYCV_FIELDS_TOP_FIRST) !=
					reverses);
	}
}

static void swap_sides(GstStructure *caps)
{
	g_autoptr(GstStructure) was = gst_structure_copy(caps);

	gst_structure_remove_fields(caps, "width", "height", NULL);
	if (gst_structure_has_field(was, "width"))
		gst_structure_set_value(caps, "height",
					gst_structure_get_value(was, "width"));
	if (gst_structure_has_field(was, "height"))
		gst_structure_set_value(caps, "width",
					gst_structure_get_value(was, "height"));
}

/* Fixed caps are progressive by default, and their pixels are square. */
static void add_defaults(GstStructure *in)
{
	if (!gst_structure_has_field(in, PAR))
		gst_structure_set(in, PAR, GST_TYPE_FRACTION, 1, 1, NULL);
	if (!gst_structure_has_field(in, MODE))
		gst_structure_set(in, MODE, G_TYPE_STRING, "progressive", NULL);
}

/*
 * The default for a missing matrix depends on the size, so the output had better
 * name the one that the input stands for.
 */
static void name_colorimetry(GstStructure *given, const GstCaps *caps)
{
	const GValue *said = gst_structure_get_value(given, "colorimetry");
	GValue meant = G_VALUE_INIT, both = G_VALUE_INIT;
	GstVideoInfo info;

	if (!said || !tcvg_read_caps(&info, caps) ||
	    !GST_VIDEO_INFO_IS_YUV(&info))
		return;

	g_value_init(&meant, G_TYPE_STRING);
	g_value_take_string(&meant,
			    gst_video_colorimetry_to_string(&info.colorimetry));
	if (g_value_get_string(&meant)) {
		gst_value_list_merge(&both, &meant, said);
		gst_structure_take_value(given, "colorimetry", &both);
	}
	g_value_unset(&meant);
}

/* What structure @index of @caps is on the other pad, if nothing is scaled. */
static GstStructure *carried(const GstCaps *caps, guint index,
			     const struct tcvg_view *view,
			     GstPadDirection direction)
{
	GstStructure *other =
		gst_structure_copy(gst_caps_get_structure(caps, index));

	if (direction == GST_PAD_SINK && gst_caps_is_fixed(caps))
		add_defaults(other);
	if (view->aspect[0] && direction == GST_PAD_SINK)
		gst_structure_set(other, PAR, GST_TYPE_FRACTION,
				  view->aspect[0], view->aspect[1], NULL);
	else if (view->aspect[0])
		gst_structure_remove_field(other, PAR);

	carry_fields(other, view, direction);
	if (tcvg_view_transposes(view))
		swap_sides(other);
	if (tcvg_view_orients(view))
		gst_structure_remove_field(other, "chroma-site");
	return other;
}

GstCaps *tcvg_scale_transform_caps(GstBaseTransform *base,
				   GstPadDirection direction, GstCaps *caps,
				   GstCaps *filter)
{
	struct tcvg_view view = tcvg_filter_view((TcvgFilter *)base);
	g_autoptr(GstCaps) all = gst_caps_new_empty();

	/* To pass frames through is best, or else not to scale them. */
	for (guint i = 0; i < gst_caps_get_size(caps); i++) {
		g_autoptr(GstStructure)
			same = carried(caps, i, &view, direction);

		if (!tcvg_view_orients(&view)) {
			offer(all, g_steal_pointer(&same), direction);
		} else if (direction == GST_PAD_SRC) {
			offer_scaled(all, same, direction, true, false);
			offer_scaled(all, same, direction, false, false);
		}
	}

	for (guint i = 0; i < gst_caps_get_size(caps); i++) {
		g_autoptr(GstStructure)
			given = carried(caps, i, &view, direction);

		if (direction == GST_PAD_SINK && gst_caps_is_fixed(caps))
			name_colorimetry(given, caps);
		offer_scaled(all, given, direction, true, true);
		offer_scaled(all, given, direction, false, true);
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
	struct tcvg_view view = tcvg_filter_view((TcvgFilter *)base);
	g_autoptr(GstCaps) each = NULL;
	guint best = 0;
	GstVideoInfo in;

	if (gst_caps_is_empty(other) || !tcvg_read_caps(&in, caps))
		return other;

	tcvg_view_apply(&view, &in);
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

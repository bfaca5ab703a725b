// SPDX-License-Identifier: MIT
#include "scale_caps.h"
#include "filter.h"

#define MODE "interlace-mode"
#define ORDER "field-order"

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

/* Adds what @given has in common with structure @index of @template, if anything. */
static void offer(GstCaps *all, const GstStructure *given,
		  const GstCaps *template, guint index)
{
	const GstCapsFeatures *memory = gst_caps_get_features(template, index);
	GstStructure *both =
		gst_structure_intersect(given, gst_caps_get_structure(template,
								      index));

	if (both)
		gst_caps_append_structure_full(all, both,
					       gst_caps_features_copy(memory));
}

/* Adds the input that is the output @out already, once it is upright. */
static void offer_same(GstCaps *all, const GstStructure *out,
		       const GstCaps *template, const struct tcvg_view *view)
{
	g_autoptr(GstStructure) in = gst_structure_copy(out);

	if (tcvg_view_transposes(view))
		swap_sides(in);
	if (tcvg_view_transposes(view) || view->aspect[0])
		gst_structure_remove_field(in, "pixel-aspect-ratio");
	for (guint i = 0; i < gst_caps_get_size(template); i++)
		offer(all, in, template, i);
}

/* Adds each of @loose as each kind of video in @template, in the order of that. */
static void offer_any(GstCaps *all, GstCaps *loose, const GstCaps *template)
{
	for (guint t = 0; t < gst_caps_get_size(template); t++) {
		const GstStructure *kind = gst_caps_get_structure(template, t);

		for (guint i = 0; i < gst_caps_get_size(loose); i++) {
			GstStructure *given = gst_caps_get_structure(loose, i);

			gst_structure_set_name(given,
					       gst_structure_get_name(kind));
			offer(all, given, template, t);
		}
	}
}

/*
 * Any format, size and colours will do, and upstream is first offered those that pass
 * through. Downstream is not: an encoder would answer with the input's colorimetry on
 * each of its own formats.
 */
GstCaps *tcvg_scale_transform_caps(GstBaseTransform *base,
				   GstPadDirection direction, GstCaps *caps,
				   GstCaps *filter)
{
	struct tcvg_view view = tcvg_filter_view((TcvgFilter *)base);
	GstPad *pad = direction == GST_PAD_SINK ? base->srcpad : base->sinkpad;
	g_autoptr(GstCaps) template = gst_pad_get_pad_template_caps(pad);
	g_autoptr(GstCaps) loose = gst_caps_new_empty();
	g_autoptr(GstCaps) all = gst_caps_new_empty();

	for (guint i = 0; i < gst_caps_get_size(caps); i++) {
		GstStructure *other =
			gst_structure_copy(gst_caps_get_structure(caps, i));

		/* Fixed caps are progressive by default. */
		if (direction == GST_PAD_SINK && gst_caps_is_fixed(caps) &&
		    !gst_structure_has_field(other, MODE))
			gst_structure_set(other, MODE, G_TYPE_STRING,
					  "progressive", NULL);
		carry_fields(other, &view, direction);
		if (direction == GST_PAD_SRC)
			offer_same(all, other, template, &view);
		gst_structure_remove_fields(other, "format", "drm-format",
					    "width", "height",
					    "pixel-aspect-ratio", "colorimetry",
					    "chroma-site", NULL);
		loose = gst_caps_merge_structure(loose, other);
	}

	offer_any(all, loose, template);
	return filter ? gst_caps_intersect_full(filter, all,
						GST_CAPS_INTERSECT_FIRST) :
			gst_caps_ref(all);
}

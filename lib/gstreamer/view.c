// SPDX-License-Identifier: MIT
#include "view.h"

#define BOTH_FLIPS (TINYCV_ORIENT_FLIP_H | TINYCV_ORIENT_FLIP_V)

/* A tag mirrors left and right before it rotates; the library flips afterwards. */
static const struct tcvg_orientation {
	const char *name;
	guint turns;
	guint flips;
} orientations[] = {
	{ "rotate-0", 0, 0 },
	{ "rotate-90", 1, 0 },
	{ "rotate-180", 2, 0 },
	{ "rotate-270", 3, 0 },
	{ "flip-rotate-0", 0, TINYCV_ORIENT_FLIP_H },
	{ "flip-rotate-90", 1, TINYCV_ORIENT_FLIP_V },
	{ "flip-rotate-180", 0, TINYCV_ORIENT_FLIP_V },
	{ "flip-rotate-270", 3, TINYCV_ORIENT_FLIP_V },
};

static const struct tinycv_option *option(const char *name)
{
	return tinycv_option_find(TINYCV_ANY_OP, name);
}

void tcvg_view_install(GObjectClass *class)
{
	tcvg_install_option(class, option("rotate"), TCVG_AUTO,
			    TCVG_WHILE_PLAYING);
	tcvg_install_option(class, option("in-aspect"), 0, TCVG_WHILE_PLAYING);
	tcvg_install_option(class, option("in-fields"), TCVG_AUTO,
			    TCVG_WHILE_PLAYING);
}

int tcvg_view_read(struct tcvg_view *view, gpointer element,
		   const struct tcvg_tags *tags)
{
	const struct tcvg_orientation *tagged = NULL;
	struct tinycv_value aspect = {};
	g_autofree gchar *text = NULL;
	int err = 0;

	*view = (struct tcvg_view){};
	g_object_get(element, "rotate", &view->rotate, "in-aspect", &text,
		     "in-fields", &view->fields, NULL);
	if (tags)
		tagged = tags->in_scope[GST_TAG_SCOPE_STREAM] ?:
				 tags->in_scope[GST_TAG_SCOPE_GLOBAL];

	if (view->rotate != TCVG_AUTO) {
		view->turns = view->rotate / TCVG_QUARTER_TURN;
	} else if (tagged) {
		view->turns = tagged->turns;
		view->flips = tagged->flips;
	}

	if (text && *text)
		err = tinycv_option_parse(option("in-aspect"), text, &aspect);
	for (guint i = 0; !err && i < aspect.count; i++)
		view->aspect[i] = (gint)aspect.at[i];
	return err;
}

guint tcvg_view_stored_flips(const struct tcvg_view *view)
{
	static const guint of_turns[] = { 0, TINYCV_ORIENT_FLIP_V, BOTH_FLIPS,
					  TINYCV_ORIENT_FLIP_H };
	guint flips = view->flips;

	if (tcvg_view_transposes(view) && flips && flips != BOTH_FLIPS)
		flips ^= BOTH_FLIPS;
	return of_turns[view->turns] ^ flips;
}

/* As in gst_video_frame_map(), the top is first if the caps or the flag say so. */
enum tinycv_fields tcvg_view_fields(const struct tcvg_view *view,
				    const GstVideoInfo *info, GstBuffer *buffer)
{
	if (view->fields != TCVG_AUTO)
		return view->fields;
	if (!GST_VIDEO_INFO_IS_INTERLACED(info) ||
	    (info->interlace_mode == GST_VIDEO_INTERLACE_MODE_MIXED &&
	     !GST_BUFFER_FLAG_IS_SET(buffer, GST_VIDEO_BUFFER_FLAG_INTERLACED)))
		return TINYCV_FIELDS_NONE;
	if (GST_VIDEO_INFO_FIELD_ORDER(info) ==
		    GST_VIDEO_FIELD_ORDER_TOP_FIELD_FIRST ||
	    GST_BUFFER_FLAG_IS_SET(buffer, GST_VIDEO_BUFFER_FLAG_TFF))
		return TINYCV_FIELDS_TOP_FIRST;
	return TINYCV_FIELDS_BOTTOM_FIRST;
}

static void swap(gint *a, gint *b)
{
	gint first = *a;

	*a = *b;
	*b = first;
}

void tcvg_view_apply(const struct tcvg_view *view, GstVideoInfo *info)
{
	if (view->aspect[0]) {
		info->par_n = view->aspect[0];
		info->par_d = view->aspect[1];
	}
	if (tcvg_view_transposes(view)) {
		swap(&info->width, &info->height);
		swap(&info->par_n, &info->par_d);
	}
}

void tcvg_tags_clear(struct tcvg_tags *tags)
{
	g_free(tags->stream_id);
	*tags = (struct tcvg_tags){};
}

/* A list with no orientation, such as a new bit rate, leaves the last in force. */
static void note_list(struct tcvg_tags *tags, const GstTagList *list)
{
	const gchar *name;

	if (!gst_tag_list_peek_string_index(list, GST_TAG_IMAGE_ORIENTATION, 0,
					    &name))
		return;
	for (guint i = 0; i < G_N_ELEMENTS(orientations); i++)
		if (!strcmp(name, orientations[i].name))
			tags->in_scope[gst_tag_list_get_scope(list)] =
				&orientations[i];
}

void tcvg_tags_note(struct tcvg_tags *tags, GstEvent *event)
{
	const gchar *id;
	GstTagList *list;

	if (GST_EVENT_TYPE(event) == GST_EVENT_TAG) {
		gst_event_parse_tag(event, &list);
		note_list(tags, list);
	} else if (GST_EVENT_TYPE(event) == GST_EVENT_STREAM_START) {
		gst_event_parse_stream_start(event, &id);
		if (!g_strcmp0(id, tags->stream_id))
			return;
		tcvg_tags_clear(tags);
		tags->stream_id = g_strdup(id);
	}
}

GstEvent *tcvg_tags_for_output(const struct tcvg_tags *tags,
			       const struct tcvg_view *view, GstEvent *event)
{
	const struct tcvg_orientation *tagged;
	GstEvent *changed;
	GstTagList *list;

	gst_event_parse_tag(event, &list);
	tagged = tags->in_scope[gst_tag_list_get_scope(list)];
	if (!tagged)
		return event;

	list = gst_tag_list_copy(list);
	gst_tag_list_add(list, GST_TAG_MERGE_REPLACE, GST_TAG_IMAGE_ORIENTATION,
			 view->rotate ? orientations->name : tagged->name,
			 NULL);
	changed = gst_event_new_tag(list);
	gst_event_set_seqnum(changed, gst_event_get_seqnum(event));
	gst_event_unref(event);
	return changed;
}

/* SPDX-License-Identifier: MIT */
/* How stored frames are to be shown: orientation, pixel aspect ratio and fields. */
#ifndef TCVG_VIEW_H
#define TCVG_VIEW_H

#include <gst/video/video.h>
#include <stdbool.h>

#include "properties.h"

#define TCVG_QUARTER_TURN 90

/*
 * What tags and properties add to the caps.
 * @rotate: The property: degrees, or TCVG_AUTO to follow the tags.
 * @turns: Clockwise quarter turns, from the one or the other.
 * @flips: The flags of tinycv_orient(), which apply after @turns.
 * @aspect: Replaces the caps' pixel aspect ratio, unless it is zeros.
 * @fields: Replaces their interlacing, unless it is TCVG_AUTO.
 */
struct tcvg_view {
	gint rotate;
	guint turns;
	guint flips;
	gint aspect[2];
	gint fields;
};

/* A stream's image-orientation for each GstTagScope, or NULL. */
struct tcvg_tags {
	const struct tcvg_orientation *in_scope[2];
	gchar *stream_id;
};

/* Installs the properties "rotate", "in-aspect" and "in-fields". */
void tcvg_view_install(GObjectClass *class);

/* Returns 0, or the library's refusal of a property. @tags may be NULL. */
int tcvg_view_read(struct tcvg_view *view, gpointer element,
		   const struct tcvg_tags *tags);

static inline bool tcvg_view_orients(const struct tcvg_view *view)
{
	return view->turns || view->flips;
}

static inline bool tcvg_view_transposes(const struct tcvg_view *view)
{
	return view->turns % 2;
}

/* The flips that, with a transposition after them or none, give its orientation. */
guint tcvg_view_stored_flips(const struct tcvg_view *view);

/* The field order of @buffer, which has the caps @info. */
enum tinycv_fields tcvg_view_fields(const struct tcvg_view *view,
				    const GstVideoInfo *info,
				    GstBuffer *buffer);

/* Gives @info the size and the pixel aspect ratio of the upright picture. */
void tcvg_view_apply(const struct tcvg_view *view, GstVideoInfo *info);

/* Takes note of a tag or the start of a stream, and ignores other events. */
void tcvg_tags_note(struct tcvg_tags *tags, GstEvent *event);
void tcvg_tags_clear(struct tcvg_tags *tags);

/* Takes the tag event @event over, and returns the one to send downstream. */
GstEvent *tcvg_tags_for_output(const struct tcvg_tags *tags,
			       const struct tcvg_view *view, GstEvent *event);

#endif /* TCVG_VIEW_H */

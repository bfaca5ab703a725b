/* SPDX-License-Identifier: MIT */
/* What both elements share: the context, the input, and pools of dma-bufs. */
#ifndef TCVG_FILTER_H
#define TCVG_FILTER_H

#include <gst/video/gstvideofilter.h>

#include "frame.h"
#include "repack.h"
#include "route.h"
#include "view.h"

#define TCVG_AUTHORS "The tinycv authors"

/*
 * An element.
 * @parent: Holds the input's caps.
 * @given: The GValue of each property that has been set, by name. It is under
 *	the object's lock.
 * @allocator: Owns @ctx, from start to stop. It is set under the object's lock.
 * @wants_dmabufs: Whether jobs gain by being in the driver's buffers.
 * @contiguous: The property, as it was at the start.
 * @view: What caps and frames go by once the element has started. The streaming
 *	thread changes it between two frames, under the object's lock.
 * @tags: The streaming thread's own.
 * @repacker: For input that the library does not read; the streaming thread's own.
 * @cropped: The latest frame since the caps has crop metadata; likewise.
 * @imported: Whether the last frame was, for the log.
 */
typedef struct {
	GstVideoFilter parent;
	GHashTable *given;
	GstAllocator *allocator;
	struct tinycv *ctx;
	bool wants_dmabufs;
	gboolean contiguous;
	struct tcvg_view view;
	struct tcvg_tags tags;
	struct tcvg_repacker repacker;
	bool cropped;
	bool imported;
} TcvgFilter;

/**
 * struct TcvgFilterClass - A kind of element
 * @parent: Its transform() is taken.
 * @update: Catches up with the properties before each frame, and with the view if
 *	that is new. Returns false if it has posted an error.
 * @process: Makes @out of @in, which has this field order. Returns NULL, or why it
 *	failed.
 */
typedef struct {
	GstVideoFilterClass parent;
	bool (*update)(TcvgFilter *self, bool new_view);
	const char *(*process)(TcvgFilter *self, GstBuffer *in,
			       enum tinycv_fields fields, GstBuffer *out);
} TcvgFilterClass;

GType tcvg_filter_get_type(void);

/* A class's set_property() and get_property(), which keep values in @given. */
void tcvg_filter_set(GObject *object, guint id, const GValue *value,
		     GParamSpec *spec);
void tcvg_filter_get(GObject *object, guint id, GValue *value,
		     GParamSpec *spec);

/* The view, for any thread. */
struct tcvg_view tcvg_filter_view(TcvgFilter *self);

/* Whether @meta holds positions in the frame. */
bool tcvg_meta_has_positions(const GstMeta *meta);

/* The input's caps, with the matrix and the range of the properties. */
GstVideoInfo tcvg_filter_input(TcvgFilter *self);

/*
 * Opens the input @buffer, which holds @info, as a frame of @read. Returns NULL, or
 * why it failed, which leaves nothing to close.
 */
const char *tcvg_filter_open(TcvgFilter *self, struct tcvg_frame *frame,
			     GstBuffer *buffer, const GstVideoInfo *info,
			     const GstVideoInfo *read,
			     enum tinycv_fields fields);

/*
 * Puts the driver's buffers first in @query, if they help and it has no pool.
 * Contiguous ones replace its pool.
 */
void tcvg_filter_prefer_dmabufs(TcvgFilter *self, GstQuery *query);

GType tcvg_scale_get_type(void);
GType tcvg_tensor_get_type(void);

#endif /* TCVG_FILTER_H */

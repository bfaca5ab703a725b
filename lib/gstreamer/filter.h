/* SPDX-License-Identifier: MIT */
/* What both elements share: the context, the input, and pools of dma-bufs. */
#ifndef TCVG_FILTER_H
#define TCVG_FILTER_H

#include <gst/video/gstvideofilter.h>

#include "frame.h"
#include "properties.h"

#define TCVG_AUTHORS "The tinycv authors"

struct tcvg_filter_settings {
	gint filter;
	gint coords;
	gint matrix;
	gint range;
	gint uncached;
	gint engine;
	gint threads;
	char node[TCVG_MAX_TEXT];
};

/**
 * struct TcvgFilter - An element
 * @parent: Holds the input's caps.
 * @settings: Its properties, under the object's lock.
 * @allocator: Owns @ctx, from start to stop. It is set under the object's lock.
 * @ctx: The context.
 * @wants_dmabufs: Whether jobs gain by being in the driver's buffers.
 */
typedef struct {
	GstVideoFilter parent;
	struct tcvg_filter_settings settings;
	GstAllocator *allocator;
	struct tinycv *ctx;
	bool wants_dmabufs;
} TcvgFilter;

/**
 * struct TcvgFilterClass - A kind of element
 * @parent: Its transform() is taken.
 * @process: Makes @out of @in. Returns NULL, or why it failed.
 */
typedef struct {
	GstVideoFilterClass parent;
	const char *(*process)(TcvgFilter *self,
			       const struct tcvg_filter_settings *settings,
			       struct tcvg_frame *in, GstBuffer *out);
} TcvgFilterClass;

GType tcvg_filter_get_type(void);

/* Gives @in the matrix and range of the caps, or of the properties. */
const char *tcvg_filter_colours(TcvgFilter *self,
				const struct tcvg_filter_settings *settings,
				struct tcvg_frame *in);

/* Puts the driver's buffers first in @query, if they help and it has no pool. */
void tcvg_filter_prefer_dmabufs(TcvgFilter *self, GstQuery *query);

#endif /* TCVG_FILTER_H */

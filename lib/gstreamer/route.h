/* SPDX-License-Identifier: MIT */
/*
 * The formats in which the library reads and writes a frame. They are those of the
 * caps if it has them. Otherwise GStreamer repacks the frame, at its own size.
 */
#ifndef TCVG_ROUTE_H
#define TCVG_ROUTE_H

#include "formats.h"

/*
 * How tinycvscale makes its output.
 * @read: What the library reads.
 * @drawn: What it writes.
 * @by_planes: Each plane is scaled alone, as channels with no format. That keeps
 *	what the library's conversions do not: deep samples, any alpha, any matrix.
 * @unpads: @read has padding, which must not become alpha. So the library copies its
 *	colours first.
 */
struct tcvg_route {
	GstVideoInfo read;
	GstVideoInfo drawn;
	bool by_planes;
	bool unpads;
};

/* @filter is the &enum tinycv_filter that will scale. */
void tcvg_route_find(struct tcvg_route *route, const GstVideoInfo *in,
		     const GstVideoInfo *out, guint filter);

/*
 * Whether the library can move the ten bits of @in to the top of the words of @out,
 * and nothing else changes. On the way back it would round where GStreamer truncates.
 */
bool tcvg_only_raises(const GstVideoInfo *in, const GstVideoInfo *out);

/* What the library reads of @in, to convert it into pixels with or without @alpha. */
GstVideoInfo tcvg_route_source(const GstVideoInfo *in, bool alpha);

/* Whether its black is above 0. Gray is always taken as it is. */
bool tcvg_is_limited(const GstVideoInfo *info);

/* Whether both are YUV, RGB or gray, and a sample of either means the same. */
bool tcvg_same_colours(const GstVideoInfo *a, const GstVideoInfo *b);

/* Whether a frame of @a is one of @b, if their sizes are equal. */
static inline bool tcvg_same_pixels(const GstVideoInfo *a,
				    const GstVideoInfo *b)
{
	return a->finfo == b->finfo && tcvg_same_colours(a, b);
}

#endif /* TCVG_ROUTE_H */

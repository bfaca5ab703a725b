/* SPDX-License-Identifier: MIT */
/* The job that makes one frame of tinycvscale. */
#ifndef TCVG_SCALE_DRAW_H
#define TCVG_SCALE_DRAW_H

#include "frame.h"
#include "route.h"
#include "view.h"

/*
 * How a frame is drawn.
 * @scratch: Holds rotated planes, and is replaced if it is too small or NULL. The
 *	caller keeps it from frame to frame, and destroys it.
 * @content: The part of the output that is picture. Black bars surround it.
 */
struct tcvg_drawing {
	struct tinycv *ctx;
	struct tinycv_buffer **scratch;
	const struct tcvg_view *view;
	const struct tcvg_route *route;
	struct tinycv_rect content;
	guint filter;
	guint coords;
};

/* Orients @in, and then scales it. Returns what the library does. */
int tcvg_draw(const struct tcvg_drawing *how, struct tcvg_frame in,
	      struct tcvg_frame out);

#endif /* TCVG_SCALE_DRAW_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A layer is a scaled picture and its bars, in one target. Most destinations are
 * a single layer; YUV can have one for luma and others for chroma.
 */
#ifndef TCV_LAYER_H
#define TCV_LAYER_H

#include "resize/stages/stage.h"

/*
 * A destination, or the canvas that it holds packed, and the place of the picture in it.
 * @picture: The job that makes the picture. Its window is computed here.
 * @x: The destination column of the picture's left edge. It may be negative.
 * @y: The destination row of its top edge. It may be negative.
 * @strip: If not 0, the picture is transposed, and a layer is started on at most
 *	this many columns instead of on rows.
 * @zero_fill: Each element of the bars is @zero_point, and not the mapped fill.
 */
struct tcv_canvas {
	struct tcv_stage_job picture;
	s32 x;
	s32 y;
	u32 width;
	u32 height;
	u32 strip;
	bool zero_fill;
	s32 zero_point;
};

struct tcv_layer;
struct tcv_layer_cursor;

/* These follow &struct tcv_stage. The first two alter @canvas. */
void tcv_layer_needs(struct tcv_canvas *canvas, const struct drm_tinycv_op *op,
		     struct tcv_needs *needs);
const struct tcv_layer *tcv_layer_plan(struct tcv_canvas *canvas,
				       const struct drm_tinycv_op *op,
				       const struct tcv_kernels *kernels,
				       u64 *arena);
struct tcv_layer_cursor *tcv_layer_open(const struct tcv_layer *layer,
					u64 *arena);
void tcv_layer_bind(struct tcv_layer_cursor *at, const u8 *const *src);
void tcv_layer_start(struct tcv_layer_cursor *at, const struct tcv_rows *rows);
bool tcv_layer_run(struct tcv_layer_cursor *at, s32 *budget);

#endif /* TCV_LAYER_H */

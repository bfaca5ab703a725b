/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Puts a scaled picture in a destination, with bars around it. */
#ifndef TCV_CANVAS_H
#define TCV_CANVAS_H

#include "resize/stages/stage.h"

/*
 * A destination, or the canvas that it holds packed, and the place of the picture in it.
 * @picture: The job that makes the picture. Its window is computed here.
 * @x: The destination column of the picture's left edge. It may be negative.
 * @y: The destination row of its top edge. It may be negative.
 * @zero_fill: Each element of the bars is @zero_point, and not the mapped fill.
 */
struct tcv_canvas {
	struct tcv_stage_job picture;
	s32 x;
	s32 y;
	u32 width;
	u32 height;
	bool zero_fill;
	s32 zero_point;
};

/* Describes a checked resize or letterbox, for the lowering as well. */
void tcv_resize_describe(struct tcv_canvas *canvas,
			 const struct tcv_task *task);

/* These implement the members of &struct tcv_op. */
void tcv_canvas_needs(const struct tcv_task *task, struct tcv_needs *needs);
void tcv_canvas_plan(const struct tcv_task *task,
		     const struct tcv_kernels *kernels, u64 *arena);
void tcv_canvas_open(void *cursor, const void *plan,
		     const struct tcv_band *band);
void tcv_canvas_start(void *cursor);
bool tcv_canvas_run(void *cursor, s32 *budget);

#endif /* TCV_CANVAS_H */

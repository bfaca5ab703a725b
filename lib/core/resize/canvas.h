/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Puts a scaled picture in a destination, with bars around it. */
#ifndef TCV_CANVAS_H
#define TCV_CANVAS_H

#include "layer.h"

/* Describes a checked resize or letterbox, for the lowering as well. */
void tcv_resize_describe(struct tcv_canvas *canvas,
			 const struct tcv_task *task);

/* Describes a checked warp. */
void tcv_warp_describe(struct tcv_canvas *canvas, const struct tcv_task *task);

/* These implement the members of &struct tcv_op. */
void tcv_canvas_needs(const struct tcv_task *task, struct tcv_needs *needs);
void tcv_canvas_plan(const struct tcv_task *task,
		     const struct tcv_kernels *kernels, u64 *arena);
void tcv_canvas_open(void *cursor, const void *plan,
		     const struct tcv_band *band);
void tcv_canvas_start(void *cursor);
bool tcv_canvas_run(void *cursor, s32 *budget);

#endif /* TCV_CANVAS_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A resize or a letterbox as a canvas, for the lowering as well as for lib/core. */
#ifndef TCV_RESIZE_H
#define TCV_RESIZE_H

#include "canvas.h"

/* Describes a checked resize or letterbox. */
void tcv_resize_describe(struct tcv_canvas *canvas,
			 const struct tcv_task *task);

#endif /* TCV_RESIZE_H */

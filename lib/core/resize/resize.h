/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What a resize or a letterbox asks for, for engines that do it their own way. */
#ifndef TCV_RESIZE_H
#define TCV_RESIZE_H

#include "canvas.h"

/* Takes a checked task of either kind. */
void tcv_resize_describe(struct tcv_canvas *canvas,
			 const struct tcv_task *task);

#endif /* TCV_RESIZE_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Runs a canvas whose destination is YUV. */
#ifndef TCV_RESIZE_YUV_H
#define TCV_RESIZE_YUV_H

#include "layer.h"

struct tcv_yuv_plan;
struct tcv_yuv_cursor;

/* These follow &struct tcv_op. @canvas is described as if it were RGB. */
void tcv_yuv_needs(const struct tcv_canvas *canvas,
		   const struct drm_tinycv_op *op, struct tcv_needs *needs);
const struct tcv_yuv_plan *tcv_yuv_make_plan(const struct tcv_canvas *canvas,
					     const struct drm_tinycv_op *op,
					     const struct tcv_kernels *kernels,
					     u64 *arena);
struct tcv_yuv_cursor *tcv_yuv_open(const struct tcv_yuv_plan *plan,
				    const struct tcv_band *band, u64 *arena);
void tcv_yuv_start(struct tcv_yuv_cursor *at);
bool tcv_yuv_run(struct tcv_yuv_cursor *at, s32 *budget);

#endif /* TCV_RESIZE_YUV_H */

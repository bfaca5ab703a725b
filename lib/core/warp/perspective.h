/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* From the doubles of a perspective to the f32 matrix that the kernels take. */
#ifndef TCV_WARP_PERSPECTIVE_H
#define TCV_WARP_PERSPECTIVE_H

#include "kernels/kernels.h"

/*
 * An f32 has too few bits for a position in a large image. So outputs are counted
 * from the middle of the content, and positions from a pixel near where that lies.
 * @corner: The first output. Positions have @bits fractional bits.
 * @origin: That pixel. It is even on both axes, so that it changes no tie.
 */
struct tcv_perspective {
	struct tcv_projection corner;
	u32 origin[TCV_WARP_AXES];
	u32 bits;
};

/* Whether the determinant of a finite matrix is zero, but for rounding. */
bool tcv_perspective_is_singular(const struct drm_tinycv_warp *params);

/* Plans a checked perspective whose content is @width by @height. */
void tcv_perspective_plan(struct tcv_perspective *plan,
			  const struct drm_tinycv_op *op, u32 width,
			  u32 height);

#endif /* TCV_WARP_PERSPECTIVE_H */

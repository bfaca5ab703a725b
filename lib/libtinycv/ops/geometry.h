/* SPDX-License-Identifier: MIT */
/* How a tensor relates to its frame. */
#ifndef TCVL_GEOMETRY_H
#define TCVL_GEOMETRY_H

#include "letterbox.h"

/* Takes the rectangles of a letterbox that has passed its check. */
struct tinycv_geometry tcvl_placed_geometry(const struct tcvl_letterbox *box,
					    struct tinycv_placement at);

/* The geometry of a warp from the frame of @box to its tensor. */
struct tinycv_geometry tcvl_warped_geometry(const struct tcvl_letterbox *box,
					    const struct drm_tinycv_warp *warp);

#endif /* TCVL_GEOMETRY_H */

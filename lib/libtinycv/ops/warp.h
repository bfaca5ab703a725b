/* SPDX-License-Identifier: MIT */
#ifndef TCVL_WARP_H
#define TCVL_WARP_H

#include "describe.h"

/* Sets the map from a @transform and @flags, the members of @owner. */
int tcvl_set_map(struct drm_tinycv_warp *warp, const double *transform,
		 u32 flags, const char *owner);

#endif /* TCVL_WARP_H */

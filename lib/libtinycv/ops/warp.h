/* SPDX-License-Identifier: MIT */
#ifndef TCVL_WARP_H
#define TCVL_WARP_H

#include "describe.h"

/* Sets the map from the members of those names in a warp's options. */
int tcvl_set_map(struct drm_tinycv_warp *warp, const double *transform,
		 u32 flags);

#endif /* TCVL_WARP_H */

/* SPDX-License-Identifier: MIT */
#ifndef TCVL_WARP_H
#define TCVL_WARP_H

#include "../errors.h"

/* What tinycv_warp() with these arguments would show. Only sizes are looked at. */
int tcvl_warp_view(const struct tinycv_image *src,
		   const struct tinycv_image *dst,
		   const struct tinycv_warp_opts *opts,
		   struct tinycv_view *view);

/*
 * Sets what lies outside @src, from a number for each channel of @dst. A number
 * that does not fit the type of @src is refused as @member.
 */
int tcvl_set_constant(struct drm_tinycv_warp *warp, const double *constant,
		      const char *member, const struct tinycv_image *src,
		      const struct tinycv_image *dst);

#endif /* TCVL_WARP_H */

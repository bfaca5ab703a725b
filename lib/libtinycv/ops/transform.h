/* SPDX-License-Identifier: MIT */
/* The matrix of a warp, from the caller's numbers. */
#ifndef TCVL_TRANSFORM_H
#define TCVL_TRANSFORM_H

#include "matrix.h"

/*
 * Checks six numbers, or with TINYCV_WARP_PERSPECTIVE nine, and gives the matrix
 * from the pixels of @dst to those of the source.
 */
int tcvl_read_transform(struct tcvl_matrix *matrix, const double *numbers,
			u32 flags, const struct tinycv_image *src,
			const struct tinycv_image *dst);

/* Gives @warp the geometry of a matrix for pixels. */
void tcvl_set_geometry(struct drm_tinycv_warp *warp,
		       const struct tcvl_matrix *matrix, bool perspective);

/* Refuses a filter that a warp does not have, and names the way out. */
int tcvl_check_warp_filter(u32 filter, const char *user);

#endif /* TCVL_TRANSFORM_H */

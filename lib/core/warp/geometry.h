/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Where the outputs of a warp lie in its source, in one form for every geometry. */
#ifndef TCV_WARP_GEOMETRY_H
#define TCV_WARP_GEOMETRY_H

#include "op.h"
#include "perspective.h"

/*
 * The plan of a geometry.
 * @kind: One of &enum drm_tinycv_geometry.
 * @width: Columns of the content.
 * @map: If affine, the bits of the coefficients of each axis.
 * @columns: If affine, a pair of terms for each column.
 * @stride: For a remap, the bytes between the rows of its positions.
 */
struct tcv_warp_geometry {
	u32 kind;
	u32 width;
	u32 height;
	struct tcv_warp_bounds bounds;
	const struct tcv_kernels *kernels;
	u64 map[TCV_WARP_AXES][3];
	u32 *columns;
	struct tcv_perspective perspective;
	size_t stride;
};

/*
 * The cursor of a geometry.
 * @spots: What tcv_warp_locate() found last.
 * @pairs: A buffer for projected positions.
 * @positions: Those of a remap.
 */
struct tcv_locator {
	struct tcv_warp_spots spots;
	s32 pairs[TCV_WARP_PIXELS * TCV_WARP_AXES] __aligned(TCV_ALIGN);
	const u8 *positions;
};

/* Checks the members that give the positions of a content of @width by @height. */
int tcv_check_geometry(const struct drm_tinycv_warp *params, u32 width,
		       u32 height, struct drm_tinycv_refusal *why);

/* With @single, a cell is one pixel, and not two by two. */
void tcv_geometry_describe(struct tcv_warp_geometry *geom,
			   const struct drm_tinycv_op *op,
			   const struct drm_tinycv_rect *window, bool single,
			   u64 *arena);
void tcv_geometry_plan(struct tcv_warp_geometry *geom,
		       const struct drm_tinycv_op *op,
		       const struct tcv_kernels *kernels);

/* What tcv_warp_travel_fn would give for %TCV_WARP_PIXELS moves of an affine map. */
void tcv_affine_travel(const struct tcv_warp_geometry *geom, u32 *travel);

/* Locates @count outputs of row @y, from column @x on. */
void tcv_warp_locate(const struct tcv_warp_geometry *geom,
		     struct tcv_locator *at, u32 x, u32 y, u32 count);

#endif /* TCV_WARP_GEOMETRY_H */

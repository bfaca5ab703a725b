/* SPDX-License-Identifier: MIT */
/* How a tensor relates to its frame, through a perspective or a lens too. */
#ifndef TCVL_VIEW_H
#define TCVL_VIEW_H

#include "matrix.h"

static inline struct tinycv_rect tcvl_whole(const struct tinycv_image *image)
{
	return (struct tinycv_rect){ 0, 0, image->width, image->height };
}

static inline bool tcvl_has_perspective(const struct tinycv_view *view)
{
	return view->divisor[0] != 0 || view->divisor[1] != 0 ||
	       (view->divisor[2] != 0 && view->divisor[2] != 1);
}

/* The view of a @dst that shows all of @src, at the same scale. */
struct tinycv_view tcvl_plain_view(const struct tinycv_image *src,
				   const struct tinycv_image *dst);

/* From points of the tensor to the frame, or with a lens to the undistorted picture. */
struct tcvl_matrix tcvl_matrix_of(const struct tinycv_view *view);
void tcvl_set_matrix(struct tinycv_view *view, struct tcvl_matrix matrix);

/* The geometry of @view, which has NaN in place of what it cannot tell. */
struct tinycv_geometry tcvl_geometry_of(const struct tinycv_view *view);

/* Checks a view that the caller gave. */
int tcvl_check_view(const struct tinycv_view *view);

/* The part of the tensor that is neither bars nor cut off. */
struct tcvl_area tcvl_visible(const struct tinycv_view *view);

/*
 * The smallest part of the frame that holds what @area of the tensor shows. It has
 * no size if there is none.
 */
struct tcvl_area tcvl_area_in_frame(const struct tinycv_view *view,
				    struct tcvl_area area);

#endif /* TCVL_VIEW_H */

/* SPDX-License-Identifier: MIT */
/* The models of lenses. Positions number the centres of pixels, as OpenCV's do. */
#ifndef TCVL_LENS_H
#define TCVL_LENS_H

#include "matrix.h"

static inline bool tcvl_has_lens(const struct tinycv_view *view)
{
	return view->lens.camera[0] != 0;
}

/* Checks the numbers of a lens alone. */
int tcvl_check_lens(const struct tinycv_lens *lens);

/* Checks a lens, and that it is for frames of this size. */
int tcvl_check_lens_for(const struct tinycv_lens *lens, u32 width, u32 height);

/* Where a place in the undistorted picture lies in the frame. */
struct tcvl_xy tcvl_distort(const struct tinycv_lens *lens, struct tcvl_xy at);

/* The distance of @at from the axis, in focal lengths. */
double tcvl_radius(const struct tinycv_lens *lens, struct tcvl_xy at);

/*
 * The tcvl_radius() beyond which the model folds back, so that farther places come
 * nearer the axis; or @most if that is less.
 */
double tcvl_fold_radius(const struct tinycv_lens *lens, double most);

/*
 * The inverse of tcvl_distort(), for @count pixels from @first to the right. One
 * that has none within a tcvl_fold_radius() of @limit gets NaN.
 */
void tcvl_undistort_row(const struct tinycv_lens *lens, double limit,
			struct tcvl_xy first, struct tcvl_xy *out, u32 count);

#endif /* TCVL_LENS_H */

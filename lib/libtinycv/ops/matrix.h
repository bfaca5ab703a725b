/* SPDX-License-Identifier: MIT */
/* Perspective transforms of the plane. */
#ifndef TCVL_MATRIX_H
#define TCVL_MATRIX_H

#include <math.h>

#include "../errors.h"

struct tcvl_xy {
	double x;
	double y;
};

/* An upright box, from its top left corner to its bottom right. */
struct tcvl_area {
	struct tcvl_xy low;
	struct tcvl_xy high;
};

/* Row by row. An affine transform ends in 0, 0, 1. */
struct tcvl_matrix {
	double m[9];
};

/* Scales each axis, and then shifts. */
static inline struct tcvl_matrix tcvl_upright(double scale_x, double scale_y,
					      double x, double y)
{
	return (struct tcvl_matrix){ { scale_x, 0, x, 0, scale_y, y, 0, 0,
				       1 } };
}

/* Returns NaN for a point that is on or beyond the horizon. */
static inline struct tcvl_xy tcvl_project(const struct tcvl_matrix *matrix,
					  struct tcvl_xy at)
{
	const double *m = matrix->m;
	double divisor = m[6] * at.x + m[7] * at.y + m[8];

	if (!(divisor > 0))
		return (struct tcvl_xy){ NAN, NAN };
	return (struct tcvl_xy){ (m[0] * at.x + m[1] * at.y + m[2]) / divisor,
				 (m[3] * at.x + m[4] * at.y + m[5]) / divisor };
}

bool tcvl_all_finite(const double *numbers, size_t count);

/* The transform that applies @first and then @second. */
struct tcvl_matrix tcvl_then(struct tcvl_matrix first,
			     struct tcvl_matrix second);

/* Returns false if a finite @matrix is singular, to within its rounding. */
bool tcvl_invert(struct tcvl_matrix *inverse, const struct tcvl_matrix *matrix);

/*
 * A warp numbers the centres of pixels, and a point their corners. These convert
 * a transform between the two. A warp counts from the corner of its @content.
 */
struct tcvl_matrix tcvl_for_points(struct tcvl_matrix warp);
struct tcvl_matrix tcvl_for_pixels(struct tcvl_matrix points,
				   struct tinycv_rect content);

/* Takes the unit square to a convex shape, clockwise from (0, 0). */
struct tcvl_matrix tcvl_square_to(const struct tcvl_xy corners[4]);

static inline struct tcvl_area tcvl_area_of(struct tinycv_rect rect)
{
	double x = (s32)rect.x, y = (s32)rect.y;

	return (struct tcvl_area){ { x, y },
				   { x + rect.width, y + rect.height } };
}

static inline struct tcvl_area tcvl_area_of_box(struct tinycv_box box)
{
	return (struct tcvl_area){ { box.x0, box.y0 }, { box.x1, box.y1 } };
}

/* The nearest point of @area to @at, which is no NaN. */
static inline struct tcvl_xy tcvl_clip(struct tcvl_xy at, struct tcvl_area area)
{
	return (struct tcvl_xy){ max(min(at.x, area.high.x), area.low.x),
				 max(min(at.y, area.high.y), area.low.y) };
}

/* The part of @area that lies in @room. It has no size if there is none. */
static inline struct tcvl_area tcvl_common(struct tcvl_area area,
					   struct tcvl_area room)
{
	return (struct tcvl_area){ tcvl_clip(area.low, room),
				   tcvl_clip(area.high, room) };
}

static inline bool tcvl_contains(struct tcvl_area area, struct tcvl_xy at)
{
	return at.x >= area.low.x && at.x < area.high.x && at.y >= area.low.y &&
	       at.y < area.high.y;
}

/* What tcvl_extend() starts from. */
#define TCVL_NO_AREA \
	((struct tcvl_area){ { INFINITY, INFINITY }, { -INFINITY, -INFINITY } })

/* Grows @area to hold @at, unless that is NaN. */
static inline void tcvl_extend(struct tcvl_area *area, struct tcvl_xy at)
{
	*area = (struct tcvl_area){
		{ fmin(area->low.x, at.x), fmin(area->low.y, at.y) },
		{ fmax(area->high.x, at.x), fmax(area->high.y, at.y) },
	};
}

/* The smallest rectangle that holds @area, whose edges fit in 32 bits. */
static inline struct tinycv_rect tcvl_rect_around(struct tcvl_area area)
{
	s32 x = floor(area.low.x), y = floor(area.low.y);

	return (struct tinycv_rect){ x, y, (s32)ceil(area.high.x) - x,
				     (s32)ceil(area.high.y) - y };
}

#endif /* TCVL_MATRIX_H */

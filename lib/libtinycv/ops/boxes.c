// SPDX-License-Identifier: MIT
/* Mapping what a network found back to the frame. */
#include <math.h>

#include "placement.h"

static int check_arguments(const void *map, const char *map_name,
			   const void *items, const char *name, size_t count)
{
	return tcvl_need(map, map_name) ?: count ? tcvl_need(items, name) : 0;
}

static float map_back(float position, s32 content_start, u32 content_length,
		      s32 crop_start, u32 crop_length)
{
	double within = ((double)position - content_start) * crop_length /
			content_length;

	return crop_start + fmin(fmax(within, 0), crop_length);
}

int tinycv_boxes_to_source(const struct tinycv_placement *placement,
			   struct tinycv_box *boxes, size_t count)
{
	int err =
		check_arguments(placement, "placement", boxes, "boxes", count);
	struct tinycv_rect from, to;

	if (err)
		return err;

	from = placement->content;
	to = placement->crop;
	if (tcvl_is_empty(from) || tcvl_is_empty(to))
		return tcvl_fail(-EINVAL, "the placement is empty");

	for (struct tinycv_box *box = boxes; count--; box++) {
		box->x0 = map_back(box->x0, from.x, from.width, to.x, to.width);
		box->x1 = map_back(box->x1, from.x, from.width, to.x, to.width);
		box->y0 =
			map_back(box->y0, from.y, from.height, to.y, to.height);
		box->y1 =
			map_back(box->y1, from.y, from.height, to.y, to.height);
	}
	return 0;
}

static struct tinycv_point map_point(const double *m, double x, double y)
{
	return (struct tinycv_point){ m[0] * x + m[1] * y + m[2],
				      m[3] * x + m[4] * y + m[5] };
}

int tinycv_map_points(const struct tinycv_geometry *geometry,
		      struct tinycv_point *points, size_t count)
{
	int err =
		check_arguments(geometry, "geometry", points, "points", count);

	for (size_t i = 0; !err && i < count; i++)
		points[i] = map_point(geometry->to_source, points[i].x,
				      points[i].y);
	return err;
}

static float clip(float position, float low, float high)
{
	return fminf(fmaxf(position, low), high);
}

static struct tinycv_box map_box(const struct tinycv_geometry *geometry,
				 struct tinycv_box box)
{
	const struct tinycv_box *bounds = &geometry->bounds;
	struct tinycv_box hull = { bounds->x1, bounds->y1, bounds->x0,
				   bounds->y0 };

	for (int corner = 0; corner < 4; corner++) {
		struct tinycv_point at =
			map_point(geometry->to_source,
				  corner % 2 ? box.x1 : box.x0,
				  corner / 2 ? box.y1 : box.y0);
		float x = clip(at.x, bounds->x0, bounds->x1);
		float y = clip(at.y, bounds->y0, bounds->y1);

		hull = (struct tinycv_box){ fminf(hull.x0, x),
					    fminf(hull.y0, y),
					    fmaxf(hull.x1, x),
					    fmaxf(hull.y1, y) };
	}
	return hull;
}

int tinycv_map_boxes(const struct tinycv_geometry *geometry,
		     struct tinycv_box *boxes, size_t count)
{
	int err = check_arguments(geometry, "geometry", boxes, "boxes", count);

	for (size_t i = 0; !err && i < count; i++)
		boxes[i] = map_box(geometry, boxes[i]);
	return err;
}

// SPDX-License-Identifier: MIT
/* Mapping points and boxes back to the frame. */
#include "../argument.h"
#include "lens.h"
#include "view.h"

/* A side that is bent, or that may cross a horizon, is followed in this many steps. */
#define SIDE_STEPS 64

struct tinycv_view tcvl_plain_view(const struct tinycv_image *src,
				   const struct tinycv_image *dst)
{
	return (struct tinycv_view){
		.geometry = { { tcvl_whole(src), tcvl_whole(dst) },
			      { 1, 0, 0, 0, 1, 0 },
			      { 0, 0, src->width, src->height } },
		.width = dst->width,
		.height = dst->height,
		.frame_width = src->width,
		.frame_height = src->height,
	};
}

struct tcvl_matrix tcvl_matrix_of(const struct tinycv_view *view)
{
	const double *m = view->geometry.to_source, *d = view->divisor;

	return (struct tcvl_matrix){
		{ m[0], m[1], m[2], m[3], m[4], m[5], d[0], d[1],
		  tcvl_has_perspective(view) ? d[2] : 1 }
	};
}

void tcvl_set_matrix(struct tinycv_view *view, struct tcvl_matrix matrix)
{
	double *m = view->geometry.to_source;

	memcpy(m, matrix.m, sizeof(view->geometry.to_source));
	memcpy(view->divisor, matrix.m + ARRAY_SIZE(view->geometry.to_source),
	       sizeof(view->divisor));
	if (!tcvl_has_perspective(view))
		view->divisor[2] = 0;
}

struct tinycv_geometry tcvl_geometry_of(const struct tinycv_view *view)
{
	struct tinycv_geometry geometry = view->geometry;

	if (tcvl_has_perspective(view) || tcvl_has_lens(view))
		for (size_t i = 0; i < ARRAY_SIZE(geometry.to_source); i++)
			geometry.to_source[i] = NAN;
	return geometry;
}

static int check_geometry(const struct tinycv_geometry *geometry,
			  const char *name)
{
	int err = tcvl_need(geometry, name);

	if (err || tcvl_all_finite(geometry->to_source,
				   ARRAY_SIZE(geometry->to_source)))
		return err;
	return tcvl_fail(-EINVAL, "a geometry cannot tell of %s; %s",
			 "a perspective or a lens",
			 "ask for the struct tinycv_view");
}

int tcvl_check_view(const struct tinycv_view *view)
{
	struct drm_tinycv_refusal why;
	int err = check_geometry(view ? &view->geometry : NULL, "view");

	if (err)
		return err;
	if (!tcvl_all_finite(view->divisor, ARRAY_SIZE(view->divisor)))
		return tcvl_fail(-EINVAL, "view.divisor is not finite");
	if (tcv_check_zero(&why, "view.reserved", view->reserved,
			   sizeof(view->reserved)))
		return tcvl_explain(tcv_errno(&why), &why);
	return tcvl_has_lens(view) ? tcvl_check_lens(&view->lens) : 0;
}

static struct tcvl_area from_origin(u32 width, u32 height)
{
	return (struct tcvl_area){ { 0, 0 }, { width, height } };
}

struct tcvl_area tcvl_visible(const struct tinycv_view *view)
{
	return tcvl_common(tcvl_area_of(view->geometry.placement.content),
			   from_origin(view->width, view->height));
}

static struct tcvl_xy centred(struct tcvl_xy at)
{
	return (struct tcvl_xy){ at.x - 0.5, at.y - 0.5 };
}

static struct tcvl_xy through_lens(const struct tinycv_view *view,
				   struct tcvl_xy at)
{
	if (!tcvl_has_lens(view))
		return at;
	at = tcvl_distort(&view->lens, centred(at));
	return (struct tcvl_xy){ at.x + 0.5, at.y + 0.5 };
}

/* Within the picture, the model is where the pixels came from even if it folds. */
static bool folds_at(const struct tinycv_view *view, struct tcvl_xy at,
		     double *fold)
{
	struct tcvl_xy inside = tcvl_clip(at, from_origin(view->frame_width,
							  view->frame_height));

	if (!tcvl_has_lens(view) || (inside.x == at.x && inside.y == at.y))
		return false;
	if (isnan(*fold))
		*fold = tcvl_fold_radius(&view->lens, INFINITY);
	return tcvl_radius(&view->lens, centred(at)) > *fold;
}

static int check_items(const void *items, const char *name, size_t count)
{
	return count ? tcvl_need(items, name) : 0;
}

int tinycv_view_points(const struct tinycv_view *view,
		       struct tinycv_point *points, size_t count)
{
	int err = tcvl_check_view(view) ?: check_items(points, "points", count);
	struct tcvl_matrix matrix;
	double fold = NAN;

	if (err)
		return err;

	matrix = tcvl_matrix_of(view);
	for (struct tinycv_point *point = points; count--; point++) {
		struct tcvl_xy at = { point->x, point->y };

		at = tcvl_project(&matrix, at);
		at = folds_at(view, at, &fold) ? (struct tcvl_xy){ NAN, NAN } :
						 through_lens(view, at);
		*point = (struct tinycv_point){ at.x, at.y };
	}
	return 0;
}

/* The smallest area that holds the outline of @area, each point of it clipped. */
static struct tcvl_area hull_of(const struct tinycv_view *view,
				struct tcvl_area area, int steps)
{
	const struct tcvl_area bounds = tcvl_area_of_box(view->geometry.bounds);
	const struct tcvl_matrix matrix = tcvl_matrix_of(view);
	struct tcvl_area hull = TCVL_NO_AREA;

	for (int i = 0; i < 4 * steps; i++) {
		int side = i / steps;
		double share = (double)(i % steps) / steps;
		struct tcvl_xy from = side < 2 ? area.low : area.high;
		struct tcvl_xy to = side < 2 ? area.high : area.low;
		struct tcvl_xy at = { side % 2 ? to.x : from.x, from.y };

		if (share > 0 && side % 2)
			at.y += (to.y - from.y) * share;
		else if (share > 0)
			at.x += (to.x - from.x) * share;
		at = tcvl_project(&matrix, at);
		if (!isnan(at.x) && !isnan(at.y))
			tcvl_extend(&hull,
				    through_lens(view, tcvl_clip(at, bounds)));
	}
	if (hull.low.x > hull.high.x)
		return (struct tcvl_area){ bounds.low, bounds.low };
	return hull;
}

struct tcvl_area tcvl_area_in_frame(const struct tinycv_view *view,
				    struct tcvl_area area)
{
	const struct tinycv_rect content = view->geometry.placement.content;

	if (tcvl_has_perspective(view))
		area = tcvl_common(area, tcvl_area_of(content));
	if (!tcvl_has_lens(view))
		return hull_of(view, area,
			       tcvl_has_perspective(view) ? SIDE_STEPS : 1);
	return tcvl_common(hull_of(view, area, SIDE_STEPS),
			   from_origin(view->frame_width, view->frame_height));
}

int tinycv_view_boxes(const struct tinycv_view *view, struct tinycv_box *boxes,
		      size_t count)
{
	int err = tcvl_check_view(view) ?: check_items(boxes, "boxes", count);

	for (size_t i = 0; !err && i < count; i++) {
		struct tcvl_area hull =
			tcvl_area_in_frame(view, tcvl_area_of_box(boxes[i]));

		boxes[i] = (struct tinycv_box){ hull.low.x, hull.low.y,
						hull.high.x, hull.high.y };
	}
	return err;
}

int tinycv_map_points(const struct tinycv_geometry *geometry,
		      struct tinycv_point *points, size_t count)
{
	int err = check_geometry(geometry, "geometry");
	struct tinycv_view view = {};

	if (err)
		return err;
	view.geometry = *geometry;
	return tinycv_view_points(&view, points, count);
}

int tinycv_map_boxes(const struct tinycv_geometry *geometry,
		     struct tinycv_box *boxes, size_t count)
{
	int err = check_geometry(geometry, "geometry");
	struct tinycv_view view = {};

	if (err)
		return err;
	view.geometry = *geometry;
	return tinycv_view_boxes(&view, boxes, count);
}

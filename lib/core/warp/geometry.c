// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "doubles.h"
#include "geometry.h"

/* An affine map has these three coefficients for each axis of the source. */
enum {
	PER_COLUMN,
	PER_ROW,
	OFFSET,
	NUMBERS
};

/* The fractional bits of its terms, and of a &struct drm_tinycv_position. */
#define TERM_BITS 10
#define TERM_ONE (1 << TERM_BITS)
#define POSITION_BITS (TCV_WARP_BITS + 1)

static s64 column_term(const u64 *numbers, u32 x)
{
	return tcv_double_term(numbers[PER_COLUMN], x, 0, TERM_BITS);
}

static s64 row_term(const u64 *numbers, u32 y)
{
	return tcv_double_term(numbers[PER_ROW], y, numbers[OFFSET], TERM_BITS);
}

static u64 magnitude(s64 term)
{
	return max(term, -term);
}

/* Terms are monotonic, so the extremes are at the corners. */
static u64 farthest(const u64 *numbers, u32 width, u32 height)
{
	s64 right = column_term(numbers, width - 1);
	s64 top = row_term(numbers, 0);
	s64 bottom = row_term(numbers, height - 1);

	return max(magnitude(min(top, bottom) + min_t(s64, right, 0)),
		   magnitude(max(top, bottom) + max_t(s64, right, 0)));
}

/* Checks that doubles are finite if they are @used, and else zero. */
static int check_doubles(struct drm_tinycv_refusal *why, const char *field,
			 const u64 *numbers, size_t size, bool used)
{
	if (!used)
		return tcv_check_zero(why, field, numbers, size);
	for (size_t i = 0; i < size / sizeof(*numbers); i++)
		if (!tcv_double_is_finite(numbers[i]))
			return tcv_refuse(why, DRM_TINYCV_REASON_UNKNOWN, field,
					  numbers[i], 0);
	return 0;
}

int tcv_check_geometry(const struct drm_tinycv_warp *params, u32 width,
		       u32 height, struct drm_tinycv_refusal *why)
{
	const bool remaps = params->geometry == DRM_TINYCV_GEOMETRY_REMAP;
	const bool divides = params->geometry ==
			     DRM_TINYCV_GEOMETRY_PERSPECTIVE;
	u64 far;

	if (tcv_check_enum(why, "warp.geometry", params->geometry,
			   DRM_TINYCV_GEOMETRY_REMAP) ||
	    check_doubles(why, "warp.map", params->map, sizeof(params->map),
			  !remaps) ||
	    check_doubles(why, "warp.divisor", params->divisor,
			  sizeof(params->divisor), divides) ||
	    (!remaps &&
	     tcv_check_zero(why, "warp.positions", &params->positions,
			    sizeof(params->positions))))
		return tcv_errno(why);
	if (divides && tcv_perspective_is_singular(params))
		return tcv_refuse(why, DRM_TINYCV_REASON_TOO_SMALL,
				  "warp.determinant", 0, 1);
	if (remaps || divides)
		return 0;

	far = max(farthest(params->map, width, height),
		  farthest(params->map + NUMBERS, width, height));
	return tcv_check_range(why, "warp.map", DIV_ROUND_UP(far, TERM_ONE), 0,
			       DRM_TINYCV_WARP_REACH);
}

void tcv_geometry_describe(struct tcv_warp_geometry *geom,
			   const struct drm_tinycv_op *op,
			   const struct drm_tinycv_rect *window, bool single,
			   u64 *arena)
{
	const u32 sides[] = { op->src.width, op->src.height };
	struct tcv_warp_bounds *bounds = &geom->bounds;

	geom->kind = op->warp.geometry;
	geom->width = window->width;
	geom->height = window->height;
	geom->stride = op->warp.positions.stride;
	memcpy(geom->map, op->warp.map, sizeof(geom->map));

	bounds->constant = op->warp.mode == DRM_TINYCV_BORDER_CONSTANT;
	bounds->nearest = op->warp.filter == DRM_TINYCV_FILTER_NEAREST;
	for (u32 axis = 0; axis < TCV_WARP_AXES; axis++) {
		bounds->single[axis] = single || sides[axis] == 1;
		bounds->last[axis] =
			sides[axis] - (bounds->single[axis] ? 1 : 2);
	}
	if (geom->kind == DRM_TINYCV_GEOMETRY_AFFINE)
		geom->columns =
			tcv_alloc(arena, (u64)geom->width * TCV_WARP_AXES *
						 sizeof(u32));
}

void tcv_geometry_plan(struct tcv_warp_geometry *geom,
		       const struct drm_tinycv_op *op,
		       const struct tcv_kernels *kernels)
{
	geom->kernels = kernels;
	if (geom->kind == DRM_TINYCV_GEOMETRY_PERSPECTIVE)
		tcv_perspective_plan(&geom->perspective, op, geom->width,
				     geom->height);
	if (geom->kind != DRM_TINYCV_GEOMETRY_AFFINE)
		return;
	for (u32 axis = 0; axis < TCV_WARP_AXES; axis++)
		for (u32 x = 0; x < geom->width; x++)
			geom->columns[x * TCV_WARP_AXES + axis] =
				column_term(geom->map[axis], x);
}

void tcv_affine_travel(const struct tcv_warp_geometry *geom, u32 *travel)
{
	static const u32 longest[] = { TCV_WARP_LONGEST_GAP,
				       TCV_WARP_LONGEST_JUMP };

	for (u32 axis = 0; axis < TCV_WARP_AXES; axis++) {
		u32 most = min_t(u32, longest[axis], geom->bounds.last[axis]);
		u32 step = min_t(u64,
				 magnitude(column_term(geom->map[axis], 1)),
				 (u64)most * TERM_ONE);

		travel[axis] = step * TCV_WARP_PIXELS / TERM_ONE;
	}
}

static struct tcv_warp_terms affine_terms(const struct tcv_warp_geometry *geom,
					  size_t x, u32 y)
{
	/* Half of the last place that the filter keeps. */
	const u32 half = TERM_ONE / 2 >>
			 (geom->bounds.nearest ? 0 : TCV_WARP_BITS);

	return (struct tcv_warp_terms){
		(const u8 *)(geom->columns + x * TCV_WARP_AXES),
		{ row_term(geom->map[0], y) + half,
		  row_term(geom->map[1], y) + half },
		TERM_BITS,
	};
}

static struct tcv_warp_terms project(const struct tcv_warp_geometry *geom,
				     s32 *pairs, u32 x, u32 y, u32 count)
{
	const struct tcv_perspective *plan = &geom->perspective;
	struct tcv_projection row = plan->corner;

	row.x += (s32)x;
	row.y += (s32)y;
	geom->kernels->warp_project(&row, pairs, count);
	return (struct tcv_warp_terms){
		(const u8 *)pairs,
		{ plan->origin[0] << plan->bits,
		  plan->origin[1] << plan->bits },
		plan->bits,
	};
}

static struct tcv_warp_terms remap_terms(const struct tcv_warp_geometry *geom,
					 const u8 *positions, u32 x, u32 y)
{
	const u32 add = geom->bounds.nearest ? BIT(POSITION_BITS) / 2 - 1 : 0;

	return (struct tcv_warp_terms){
		positions + y * geom->stride +
			x * sizeof(struct drm_tinycv_position),
		{ add, add },
		POSITION_BITS,
	};
}

void tcv_warp_locate(const struct tcv_warp_geometry *geom,
		     struct tcv_locator *at, u32 x, u32 y, u32 count)
{
	struct tcv_warp_terms terms;

	if (geom->kind == DRM_TINYCV_GEOMETRY_AFFINE)
		terms = affine_terms(geom, x, y);
	else if (geom->kind == DRM_TINYCV_GEOMETRY_PERSPECTIVE)
		terms = project(geom, at->pairs, x, y, count);
	else
		terms = remap_terms(geom, at->positions, x, y);
	geom->kernels->warp_locate(&terms, &geom->bounds, &at->spots, count);
}

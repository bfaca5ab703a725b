// SPDX-License-Identifier: MIT
#include "../argument.h"
#include "transform.h"

#define AFFINE_NUMBERS 6
#define GRID 32

static int refuse_transform(const char *complaint)
{
	return tcvl_refuse(TCVL_FAULT(INVALID, .member = "opts.transform"),
			   "%s", complaint);
}

/* OpenCV's order of operations, since the last bit can move a position. */
static int invert_affine(double *m, const double *t)
{
	double determinant = t[0] * t[4] - t[1] * t[3], scale = 1 / determinant;

	if (!isfinite(determinant))
		return refuse_transform("is too large");

	m[0] = t[4] * scale;
	m[1] = t[1] * -scale;
	m[3] = t[3] * -scale;
	m[4] = t[0] * scale;
	m[2] = -m[0] * t[2] - m[1] * t[5];
	m[5] = -m[3] * t[2] - m[4] * t[5];
	return tcvl_all_finite(m, AFFINE_NUMBERS) ?
		       0 :
		       refuse_transform("is singular");
}

static struct tcvl_matrix negated(struct tcvl_matrix matrix)
{
	for (size_t i = 0; i < ARRAY_SIZE(matrix.m); i++)
		matrix.m[i] = -matrix.m[i];
	return matrix;
}

/* Whether any pixel of @image is on this side of the horizon of @matrix. */
static bool faces(struct tcvl_matrix matrix, const struct tinycv_image *image)
{
	const double *m = matrix.m;

	return m[8] + fmax(m[6] * (image->width - 1.0), 0) +
		       fmax(m[7] * (image->height - 1.0), 0) >
	       0;
}

/* How many points of a grid on @dst show the source. */
static int count_shown(struct tcvl_matrix matrix,
		       const struct tinycv_image *src,
		       const struct tinycv_image *dst)
{
	const struct tcvl_area source = { { 0, 0 },
					  { src->width, src->height } };
	int count = 0;

	for (int y = 0; y < GRID; y++) {
		for (int x = 0; x < GRID; x++) {
			struct tcvl_xy at = { (x + 0.5) * dst->width / GRID,
					      (y + 0.5) * dst->height / GRID };

			count += tcvl_contains(source,
					       tcvl_project(&matrix, at));
		}
	}
	return count;
}

/*
 * A matrix and its negative move points alike, and those who solve for one fix its
 * last number, not its sign. So a sign that shows nothing is not meant. If both
 * show something, a matrix that was given for the destination keeps its own, and
 * another takes the one that shows more.
 */
static int read_perspective(struct tcvl_matrix *matrix, bool inverts,
			    const struct tinycv_image *src,
			    const struct tinycv_image *dst)
{
	struct tcvl_matrix forward = *matrix, inverse;

	if (!tcvl_invert(&inverse, matrix))
		return refuse_transform("is singular");
	*(inverts ? matrix : &forward) = inverse;

	if (!faces(*matrix, dst) || !faces(forward, src) ||
	    (inverts && faces(negated(*matrix), dst) &&
	     count_shown(negated(*matrix), src, dst) >
		     count_shown(*matrix, src, dst)))
		*matrix = negated(*matrix);
	return 0;
}

int tcvl_read_transform(struct tcvl_matrix *matrix, const double *numbers,
			u32 flags, const struct tinycv_image *src,
			const struct tinycv_image *dst)
{
	bool perspective = flags & TINYCV_WARP_PERSPECTIVE;
	size_t count = perspective ? ARRAY_SIZE(matrix->m) : AFFINE_NUMBERS;
	bool inverts = !(flags & TINYCV_WARP_INVERSE);
	int err =
		tcvl_check_flags("opts.flags", flags,
				 TINYCV_WARP_INVERSE | TINYCV_WARP_PERSPECTIVE);

	if (err)
		return err;
	if (!tcvl_all_finite(numbers, count))
		return refuse_transform("is not finite");

	*matrix = tcvl_upright(1, 1, 0, 0);
	memcpy(matrix->m, numbers, count * sizeof(*numbers));
	if (perspective)
		return read_perspective(matrix, inverts, src, dst);
	return inverts ? invert_affine(matrix->m, numbers) : 0;
}

void tcvl_set_geometry(struct drm_tinycv_warp *warp,
		       const struct tcvl_matrix *matrix, bool perspective)
{
	memcpy(warp->map, matrix->m, sizeof(warp->map));
	if (!perspective)
		return;
	warp->geometry = DRM_TINYCV_GEOMETRY_PERSPECTIVE;
	memcpy(warp->divisor, matrix->m + AFFINE_NUMBERS,
	       sizeof(warp->divisor));
}

int tcvl_check_warp_filter(u32 filter, const char *user)
{
	const struct tcv_filter *row = tcv_filter(filter);

	/* One that is unknown is left for the check to name. */
	if (!row || filter == TINYCV_FILTER_LINEAR ||
	    filter == TINYCV_FILTER_NEAREST)
		return 0;
	tcvl_say_fault(TCVL_FAULT(UNSUPPORTED, .member = "opts.filter",
				  .value = row->name),
		       "is $, but %s takes only linear and nearest", user);
	return -EOPNOTSUPP;
}

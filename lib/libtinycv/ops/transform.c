// SPDX-License-Identifier: MIT
#include "../argument.h"
#include "transform.h"

#define AFFINE_NUMBERS 6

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

/*
 * A matrix and its negative move points alike, and those who solve for one fix its
 * last number, not its sign. So the sign that would show nothing is not meant.
 */
static void face_forward(struct tcvl_matrix *matrix,
			 const struct tinycv_image *dst)
{
	double *m = matrix->m;
	double most = m[8] + fmax(m[6] * (dst->width - 1.0), 0) +
		      fmax(m[7] * (dst->height - 1.0), 0);

	for (size_t i = 0; most <= 0 && i < ARRAY_SIZE(matrix->m); i++)
		m[i] = -m[i];
}

int tcvl_read_transform(struct tcvl_matrix *matrix, const double *numbers,
			u32 flags, const struct tinycv_image *dst)
{
	bool perspective = flags & TINYCV_WARP_PERSPECTIVE;
	size_t count = perspective ? ARRAY_SIZE(matrix->m) : AFFINE_NUMBERS;
	bool inverts = !(flags & TINYCV_WARP_INVERSE);
	struct tcvl_matrix inverse;
	int err =
		tcvl_check_flags("opts.flags", flags,
				 TINYCV_WARP_INVERSE | TINYCV_WARP_PERSPECTIVE);

	if (err)
		return err;
	if (!tcvl_all_finite(numbers, count))
		return refuse_transform("is not finite");

	*matrix = tcvl_upright(1, 1, 0, 0);
	memcpy(matrix->m, numbers, count * sizeof(*numbers));
	if (!perspective)
		return inverts ? invert_affine(matrix->m, numbers) : 0;

	if (!tcvl_invert(&inverse, matrix))
		return refuse_transform("is singular");
	if (inverts)
		*matrix = inverse;
	face_forward(matrix, dst);
	return 0;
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

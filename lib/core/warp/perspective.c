// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "perspective.h"
#include "doubles.h"

#define SIDE 3
#define DIVISOR 2

/* A sum that lies this many bits below its largest term is only rounding. */
#define NOISE_BITS 49

/* An entry that lies this many bits below the largest counts as 0. */
#define RANGE_BITS 60

struct matrix {
	struct tcv_double at[SIDE][SIDE];
};

static void unpack(struct matrix *m, const struct drm_tinycv_warp *params)
{
	for (u32 column = 0; column < SIDE; column++) {
		m->at[0][column] = tcv_double_unpack(params->map[column]);
		m->at[1][column] =
			tcv_double_unpack(params->map[SIDE + column]);
		m->at[DIVISOR][column] =
			tcv_double_unpack(params->divisor[column]);
	}
}

bool tcv_perspective_is_singular(const struct drm_tinycv_warp *params)
{
	struct tcv_double sum = {};
	s32 largest = TCV_DOUBLE_NO_LOG;
	struct matrix m;

	unpack(&m, params);
	for (u32 step = 1; step < SIDE; step++) {
		for (u32 first = 0; first < SIDE; first++) {
			struct tcv_double term = m.at[0][first];

			for (u32 row = 1; row < SIDE; row++)
				term = tcv_double_multiply(term,
							   m.at[row]
							       [(first +
								 row * step) %
								SIDE]);
			term.negative ^= step > 1;
			largest = max(largest, tcv_double_log(term));
			sum = tcv_double_add(sum, term);
		}
	}
	return !sum.value || tcv_double_log(sum) < largest - NOISE_BITS;
}

static void add_times(struct tcv_double *sum, struct tcv_double x, s32 n)
{
	*sum = tcv_double_add(*sum, tcv_double_multiply(x, tcv_double_from(n)));
}

/* A common factor changes no position. One is chosen that keeps every step normal. */
static void to_floats(struct tcv_projection *out, const struct matrix *m,
		      s32 bits)
{
	s32 largest = TCV_DOUBLE_NO_LOG;

	for (u32 i = 0; i < SIDE * SIDE; i++)
		largest =
			max(largest, tcv_double_log(m->at[i / SIDE][i % SIDE]));

	for (u32 i = 0; i < SIDE * SIDE; i++) {
		const struct tcv_double *x = &m->at[i / SIDE][i % SIDE];
		s32 scale = (i / SIDE == DIVISOR ? 0 : bits) - largest;
		u32 single = 0;

		if (tcv_double_log(*x) >= largest - RANGE_BITS)
			single = tcv_f32_from(x->value, x->exponent + scale) |
				 (x->negative ? TCV_F32_SIGN : 0);
		out->matrix[i / SIDE][i % SIDE] = single;
	}
}

void tcv_perspective_plan(struct tcv_perspective *plan,
			  const struct drm_tinycv_op *op, u32 width, u32 height)
{
	const s32 last[] = { op->src.width - 1, op->src.height - 1 };
	struct tcv_projection *corner = &plan->corner;
	s32 middle[TCV_WARP_AXES];
	struct matrix m;

	unpack(&m, &op->warp);
	for (u32 row = 0; row < SIDE; row++) {
		add_times(&m.at[row][2], m.at[row][0], width / 2);
		add_times(&m.at[row][2], m.at[row][1], height / 2);
	}
	*corner = (struct tcv_projection){};
	to_floats(corner, &m, 0);
	tcv_scalar_warp_project(corner, middle, 1);

	for (u32 axis = 0; axis < TCV_WARP_AXES; axis++) {
		s32 origin = clamp(middle[axis], 0, last[axis]) & ~1;

		plan->origin[axis] = origin;
		for (u32 column = 0; column < SIDE; column++)
			add_times(&m.at[axis][column], m.at[DIVISOR][column],
				  -origin);
	}
	plan->bits = op->warp.filter == DRM_TINYCV_FILTER_NEAREST ?
			     0 :
			     TCV_WARP_BITS;
	to_floats(corner, &m, plan->bits);
	corner->x = -(s32)(width / 2);
	corner->y = -(s32)(height / 2);
}

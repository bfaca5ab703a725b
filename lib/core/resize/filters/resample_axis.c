// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "resample_axis.h"
#include "sampler.h"

struct tcv_resample_axis tcv_resample_axis_of(const struct tcv_geometry *geom,
					      u32 filter, bool vertical)
{
	return (struct tcv_resample_axis){
		.filter = tcv_filters[filter].weights,
		.src = vertical ? geom->src_height : geom->src_width,
		.dst = vertical ? geom->scaled_height : geom->scaled_width,
		.origin = vertical ? geom->part.y : geom->part.x,
		.readable = vertical ? geom->part.height : geom->part.width,
		.x = vertical ? geom->y : geom->x,
		.count = vertical ? geom->height : geom->width,
	};
}

void tcv_resample_describe_axis(struct tcv_resample_axis *axis, u64 *arena)
{
	struct tcv_resample_reach first = tcv_resample_reach(axis, axis->x);
	struct tcv_resample_reach last =
		tcv_resample_reach(axis, axis->x + axis->count - 1);

	axis->first = tcv_resample_read(axis, first.first);
	axis->end = tcv_resample_read(axis, last.first + last.count - 1) + 1;
	axis->taps = tcv_resample_taps(axis);
	axis->estimated = false;
	axis->reach = tcv_alloc(arena, axis->count * sizeof(*axis->reach));
	axis->weights =
		tcv_alloc(arena, (u64)axis->count * axis->taps * sizeof(s32));
}

void tcv_resample_estimate(struct tcv_resample_axis *axis,
			   const struct tcv_kernels *kernels)
{
	axis->estimated = kernels->estimate && axis->filter->curve &&
			  axis->taps <= TCV_ESTIMATED_TAPS;
	if (axis->estimated)
		kernels->estimate(&(struct tcv_estimate){
			axis->filter->curve, axis->filter->support, axis->src,
			axis->dst, axis->origin, axis->readable, axis->x,
			axis->count, axis->taps, axis->reach, axis->weights });
}

static void balance_output(const struct tcv_resample_axis *axis, u32 n)
{
	const struct tcv_resample_reach whole =
		tcv_resample_reach(axis, axis->x + n);
	u32 middle = tcv_resample_read(axis, whole.first + whole.count / 2);
	s32 *weights = tcv_resample_weights(axis, n);
	s32 missing = 1 << TCV_RESAMPLE_BITS;

	for (u32 i = 0; i < axis->reach[n].count; i++)
		missing -= weights[i];
	weights[middle - axis->reach[n].first] += missing;
}

void tcv_resample_weigh_axis(const struct tcv_resample_axis *axis, bool balance)
{
	axis->filter->weigh(axis);
	for (u32 n = 0; balance && n < axis->count; n++)
		balance_output(axis, n);
}

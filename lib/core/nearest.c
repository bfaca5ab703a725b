// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The nearest filter. */
#include "strip.h"
#include "tensor.h"
#include "yuv.h"

#define STRIP_ELEMENTS 6144

/* For each element of a strip: choosing it, and copying it in one row. */
#define CHOOSE_WORK 4
#define COPY_WORK 2

struct nearest {
	struct tcv_strips strips;
	const struct tcv_scale *scale;
	struct tcv_pick pick;
	u32 *columns;
};

static u32 pixel_size(const struct tcv_shape *shape)
{
	return shape->channels * tcv_type_size(shape->type);
}

static u32 choose_work(const struct tcv_shape *shape)
{
	return shape->channels * CHOOSE_WORK;
}

static u32 row_work(const struct tcv_shape *shape)
{
	return shape->read_work ?: shape->channels * COPY_WORK;
}

static uintptr_t lay_out(struct nearest *nearest, const struct tcv_shape *shape,
			 u32 most, uintptr_t arena)
{
	tcv_carve(&arena, sizeof(*nearest));
	if (!shape->read_work) {
		nearest->columns = tcv_carve(&arena, most * sizeof(u32));
		tcv_pick_carve(&nearest->pick, most, pixel_size(shape), &arena);
	}
	return arena;
}

static void nearest_needs(const struct tcv_shape *shape,
			  struct tcv_needs *needs)
{
	u32 most = tcv_strip_width(shape, STRIP_ELEMENTS);
	struct nearest sizes;

	needs->state += lay_out(&sizes, shape, most, 0);
	needs->work += tcv_strips_work(shape, most, choose_work(shape),
				       row_work(shape));
}

static void nearest_plan(void *state, const struct tcv_scale *scale)
{
	const struct tcv_shape *shape = &scale->shape;
	u32 most = tcv_strip_width(shape, STRIP_ELEMENTS);
	struct nearest *nearest = state;

	lay_out(nearest, shape, most, (uintptr_t)state);
	tcv_strips_plan(&nearest->strips, shape, most, 0);
	nearest->scale = scale;
	nearest->pick.shuffle = scale->kernels->resize->shuffle;
	nearest->pick.pitch = pixel_size(shape);
	nearest->pick.shift = 0;
	nearest->pick.width = shape->src_width;
}

static s32 prepare(void *state)
{
	struct nearest *nearest = state;
	struct tcv_strips *strips = &nearest->strips;
	struct tcv_yuv *yuv = nearest->scale->source.yuv;

	tcv_axis_list(&strips->columns, strips->x, strips->count,
		      yuv ? yuv->columns : nearest->columns);
	if (yuv)
		tcv_yuv_choose(yuv, strips->count);
	else
		tcv_pick_choose(&nearest->pick, nearest->columns,
				strips->count);
	return (s32)(strips->count * choose_work(&nearest->scale->shape));
}

static s32 convert_row(const struct nearest *nearest, u32 row)
{
	const struct tcv_strips *strips = &nearest->strips;
	const struct tcv_tensor *tensor = nearest->scale->sink.tensor;
	u8 *planes[TCV_COLOURS];

	tcv_tensor_planes(tensor, strips->y, strips->x, planes);
	tcv_yuv_convert(nearest->scale->source.yuv, row,
			tcv_strips_ahead(strips, 0, row), strips->count,
			planes);
	return tcv_tensor_write_planes(tensor, strips->y, strips->x,
				       strips->count, planes);
}

static s32 copy_row(struct nearest *nearest, u32 row)
{
	const struct tcv_strips *strips = &nearest->strips;
	const struct tcv_scale *scale = nearest->scale;

	nearest->pick.ahead =
		tcv_strips_ahead(strips, 0, row) * scale->source.stride;
	tcv_pick_copy(&nearest->pick, tcv_source_row(&scale->source, row),
		      tcv_sink_row(&scale->sink, strips->y) +
			      (size_t)strips->x * nearest->pick.size);
	return tcv_sink_write(&scale->sink, strips->y, strips->x,
			      strips->count);
}

static s32 make_row(void *state, u32 row)
{
	struct nearest *nearest = state;
	const struct tcv_scale *scale = nearest->scale;
	s32 work = (s32)(nearest->strips.count * row_work(&scale->shape));

	if (scale->source.yuv)
		return work + convert_row(nearest, row);
	return work + copy_row(nearest, row);
}

static bool nearest_run(void *state, s32 *budget)
{
	return tcv_strips_run(state, budget, prepare, make_row);
}

const struct tcv_sampler tcv_nearest_sampler = {
	.types = BIT(TCV_LAST_TYPE + 1) - 1,
	.coords = TCV_COORDS_ALL,
	.sparse = true,
	.needs = nearest_needs,
	.plan = nearest_plan,
	.start = tcv_strips_start,
	.run = nearest_run,
};

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The nearest filter. */
#include "strip.h"
#include "tensor.h"
#include "yuv.h"

#define STRIP_ELEMENTS 6144

#define ELEMENT_WORK 2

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

static uintptr_t lay_out(struct nearest *nearest, const struct tcv_shape *shape,
			 uintptr_t arena)
{
	u32 most = tcv_strip_width(shape, STRIP_ELEMENTS);

	tcv_strips_measure(&nearest->strips, shape, most,
			   shape->read_work ? 0 : ELEMENT_WORK);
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
	struct nearest sizes;

	needs->state += lay_out(&sizes, shape, 0);
	needs->work += tcv_strips_work(&sizes.strips, shape->height) +
		       (u64)shape->width * shape->height * shape->read_work;
}

static void nearest_plan(void *state, const struct tcv_scale *scale)
{
	const struct tcv_shape *shape = &scale->shape;
	struct nearest *nearest = state;

	lay_out(nearest, shape, (uintptr_t)state);
	tcv_strips_plan(&nearest->strips, shape, 0);
	nearest->scale = scale;
	nearest->pick.shuffle = scale->kernels->resize->shuffle;
	nearest->pick.pitch = pixel_size(shape);
	nearest->pick.shift = 0;
	nearest->pick.width = shape->src_width;
}

static void prepare(void *state)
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
	return (s32)strips->count * TCV_YUV_WORK +
	       tcv_tensor_write_planes(tensor, strips->y, strips->x,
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

	if (nearest->scale->source.yuv)
		return convert_row(nearest, row);
	return copy_row(nearest, row);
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

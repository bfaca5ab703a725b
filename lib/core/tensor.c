// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "tensor.h"

/* The work for a pixel: without a table, with one, and in a bar. */
#define ORDER_WORK 4
#define MAP_WORK 8
#define BAR_WORK 3

#define LOOK_UPS 8

/* Columns of a row that one step puts bars in, and what a step costs. */
#define BAR_STEP 2048U
#define BAR_STEP_WORK 64

static void lay_out(struct tcv_tensor *tensor, const struct tcv_shape *shape,
		    uintptr_t *arena)
{
	tcv_carve(arena, sizeof(*tensor));
	tensor->line = tcv_carve(arena, (size_t)shape->width * shape->channels);
	for (u32 c = 0; c < TCV_COLOURS; c++) {
		tensor->colours[c] = tcv_carve(arena, shape->width);
		tensor->mapped[c] = tcv_carve(arena, shape->width);
		tensor->patterns[c] = tcv_carve(arena, TCV_FILL_BYTES);
	}
}

size_t tcv_tensor_size(const struct tcv_shape *shape)
{
	struct tcv_tensor sizes;
	uintptr_t bytes = 0;

	lay_out(&sizes, shape, &bytes);
	return bytes;
}

u64 tcv_tensor_work(const struct drm_tinycv_image *image,
		    const struct tcv_shape *shape)
{
	u64 content = (u64)shape->width * shape->height;
	u64 bars = (u64)image->width * image->height - content;
	u64 steps = (u64)DIV_ROUND_UP(image->width, BAR_STEP) * image->height;

	return content * MAP_WORK + bars * BAR_WORK + steps * BAR_STEP_WORK;
}

struct tcv_tensor *tcv_tensor_carve(const struct tcv_shape *shape,
				    uintptr_t *arena)
{
	struct tcv_tensor *tensor = tcv_carve(arena, 0);

	lay_out(tensor, shape, arena);
	return tensor;
}

static const u8 *table_of(const struct tcv_tensor *tensor, size_t channel)
{
	return tensor->table +
	       channel * DRM_TINYCV_TABLE_ENTRIES * tensor->size;
}

static bool has_bars(const struct tcv_tensor *tensor)
{
	return tensor->content.width < tensor->image->width ||
	       tensor->content.height < tensor->image->height;
}

static void plan_bars(const struct tcv_tensor *tensor, const u8 *fill)
{
	size_t size = tensor->size;

	for (u32 c = 0; c < TCV_COLOURS; c++) {
		const u8 *value = &fill[c];

		if (tensor->table)
			value = table_of(tensor, c) + fill[c] * size;
		if (tensor->planes > 1)
			memcpy(tensor->patterns[c], value, size);
		else
			memcpy(tensor->patterns[0] + c * size, value, size);
	}

	for (u32 p = 0; p < tensor->planes; p++)
		for (u32 n = tensor->pixel; n < TCV_FILL_BYTES; n *= 2)
			memcpy(tensor->patterns[p] + n, tensor->patterns[p],
			       min(n, TCV_FILL_BYTES - n));
}

void tcv_tensor_plan(struct tcv_tensor *tensor, const u8 *fill)
{
	tensor->size = tcv_type_size(tensor->image->type);
	tensor->planes = tcv_planes(tensor->image);
	tensor->pixel = tensor->size * (tensor->planes > 1 ? 1 : TCV_COLOURS);
	if (has_bars(tensor))
		plan_bars(tensor, fill);
}

static u8 *image_at(const struct tcv_tensor *tensor, u32 plane, size_t y,
		    size_t x)
{
	return tensor->first[plane] + y * tensor->image->planes[plane].stride +
	       x * tensor->pixel;
}

static u8 *content_at(const struct tcv_tensor *tensor, u32 plane, u32 y, u32 x)
{
	return image_at(tensor, plane, tensor->content.y + y,
			tensor->content.x + x);
}

void tcv_tensor_start(struct tcv_tensor *tensor, const struct tcv_band *band,
		      struct tcv_sink *sink)
{
	bool as_it_is = tensor->channels == TCV_COLOURS && !tensor->reverse &&
			tensor->planes == 1 && !tensor->table;

	for (u32 p = 0; p < tensor->planes; p++)
		tensor->first[p] = band->dst[p];
	tensor->bar_x = 0;
	tensor->bar_y = has_bars(tensor) ? band->first : band->end;
	tensor->bar_end = band->end;

	sink->first = as_it_is ? content_at(tensor, 0, 0, 0) : tensor->line;
	sink->stride = as_it_is ? tensor->image->planes[0].stride : 0;
}

/* Fills the columns from @x up to @end, if any, and returns the work. */
static s32 fill_bar(const struct tcv_tensor *tensor, u32 x, u32 end)
{
	u32 bytes = (end - x) * tensor->pixel;

	if (x >= end)
		return 0;
	for (u32 p = 0; p < tensor->planes; p++)
		tcv_for_run(tensor->kernels, bytes)
			->fill(tensor->patterns[p],
			       image_at(tensor, p, tensor->bar_y, x), bytes);
	return (s32)(end - x) * BAR_WORK;
}

bool tcv_tensor_bars(struct tcv_tensor *tensor, s32 *budget)
{
	const struct drm_tinycv_rect *content = &tensor->content;
	u32 width = tensor->image->width, right = content->x + content->width;

	while (*budget > 0 && tensor->bar_y < tensor->bar_end) {
		u32 x = tensor->bar_x, end = min(x + BAR_STEP, width);

		if (tensor->bar_y - content->y >= content->height)
			*budget -= fill_bar(tensor, x, end);
		else
			*budget -= fill_bar(tensor, x, min(end, content->x)) +
				   fill_bar(tensor, max(x, right), end);
		*budget -= BAR_STEP_WORK;

		tensor->bar_x = end < width ? end : 0;
		tensor->bar_y += end == width;
	}
	return tensor->bar_y == tensor->bar_end;
}

static __always_inline void look_up(const u8 *table, const u8 *in, u8 *out,
				    size_t count, size_t size, size_t pitch)
{
	size_t i = 0;

	/* With the loads first, neighbouring stores can be made as one. */
	for (; i + LOOK_UPS <= count; i += LOOK_UPS) {
		u32 values[LOOK_UPS];

#pragma GCC unroll 8
		for (size_t k = 0; k < LOOK_UPS; k++)
			values[k] =
				tcv_load_sized(table + in[i + k] * size, size);
#pragma GCC unroll 8
		for (size_t k = 0; k < LOOK_UPS; k++)
			tcv_store_sized(out + (i + k) * pitch, values[k], size);
	}
	for (; i < count; i++)
		tcv_store_sized(out + i * pitch,
				tcv_load_sized(table + in[i] * size, size),
				size);
}

/* Vector gathers are no faster than this, and slower on many CPUs. */
static void map_wide(const struct tcv_tensor *tensor, u32 channel, const u8 *in,
		     u8 *out, u32 count)
{
	const u8 *table = table_of(tensor, channel);

	switch (tensor->pixel) {
	case sizeof(u16):
		look_up(table, in, out, count, sizeof(u16), sizeof(u16));
		break;
	case sizeof(u32):
		look_up(table, in, out, count, sizeof(u32), sizeof(u32));
		break;
	case TCV_COLOURS * sizeof(u16):
		look_up(table, in, out, count, sizeof(u16), tensor->pixel);
		break;
	default:
		look_up(table, in, out, count, sizeof(u32), tensor->pixel);
	}
}

static void write_planar(const struct tcv_tensor *tensor, u32 y, u32 x,
			 u32 count, u8 *const *planes)
{
	for (u32 c = 0; c < TCV_COLOURS; c++) {
		u8 *out = content_at(tensor, c, y, x);

		if (tensor->size > 1)
			map_wide(tensor, c, planes[c], out, count);
		else if (tensor->table)
			tcv_for_run(tensor->kernels, count)
				->map8(table_of(tensor, c), planes[c], out,
				       count);
		else if (planes[c] != out)
			memcpy(out, planes[c], count);
	}
}

static void write_packed(const struct tcv_tensor *tensor, u8 *out, u32 count,
			 u8 *const *planes)
{
	const struct tcv_resize_kernels *kernels =
		tcv_for_run(tensor->kernels, count);

	for (size_t c = 0; tensor->table && c < TCV_COLOURS; c++) {
		if (tensor->size > 1)
			map_wide(tensor, c, planes[c], out + c * tensor->size,
				 count);
		else
			kernels->map8(table_of(tensor, c), planes[c],
				      tensor->mapped[c], count);
	}
	if (tensor->size == 1)
		kernels->merge(tensor->table ? tensor->mapped : planes, out,
			       count);
}

void tcv_tensor_planes(const struct tcv_tensor *tensor, u32 y, u32 x,
		       u8 **planes)
{
	bool as_they_are = tensor->planes > 1 && !tensor->table;

	for (u32 c = 0; c < TCV_COLOURS; c++)
		planes[c] = as_they_are ? content_at(tensor, c, y, x) :
					  tensor->colours[c];
}

s32 tcv_tensor_write_planes(const struct tcv_tensor *tensor, u32 y, u32 x,
			    u32 count, u8 *const *planes)
{
	if (tensor->planes > 1)
		write_planar(tensor, y, x, count, planes);
	else
		write_packed(tensor, content_at(tensor, 0, y, x), count,
			     planes);
	return (s32)count * (tensor->table ? MAP_WORK : ORDER_WORK);
}

s32 tcv_tensor_write(struct tcv_tensor *tensor, u32 y, u32 x, u32 count)
{
	u8 *in = tensor->line + (size_t)x * tensor->channels;
	u8 *planes[TCV_COLOURS] = { in, in, in };

	if (tensor->channels > 1) {
		u8 *order[TCV_COLOURS];

		tcv_tensor_planes(tensor, y, x, planes);
		for (u32 c = 0; c < TCV_COLOURS; c++)
			order[c] = planes[tensor->reverse ? 2 - c : c];
		tcv_for_run(tensor->kernels, count)
			->split(in, tensor->channels, order, count);
	}
	return tcv_tensor_write_planes(tensor, y, x, count, planes);
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Random warps. */
#include "../warp/perspective.h"
#include "sample.h"
#include "sample_parts.h"

#define DOUBLE_ONE (1023ULL << 52)

/* The bits of a double of either sign, below 2^@log. Short ones make ties. */
static u64 random_double(struct tcv_random *r, s32 log)
{
	u64 exponent = 1022 + log - tcv_random_in(r, 0, 2);
	u32 dropped = tcv_random_chance(r, 2) ? tcv_random_in(r, 42, 52) : 0;
	u64 fraction = tcv_random_bits(r) >> 12 >> dropped << dropped;

	if (tcv_random_chance(r, 8))
		return 0;
	return (u64)tcv_random_chance(r, 4) << 63 | exponent << 52 | fraction;
}

/* Each of the three terms reaches about as far as the source has pixels. */
static void set_map_axis(u64 *numbers, struct tcv_random *r, u32 length,
			 const struct drm_tinycv_rect *content)
{
	s32 log = fls64(length) + (tcv_random_chance(r, 8) ? 2 : 0);

	numbers[0] = random_double(r, log - fls64(content->width));
	numbers[1] = random_double(r, log - fls64(content->height));
	numbers[2] = random_double(r, log - 1);
}

/* The divisor is mostly near 1, and now and then crosses zero. */
static void set_perspective(struct drm_tinycv_op *op, struct tcv_random *r,
			    const struct drm_tinycv_rect *content)
{
	struct drm_tinycv_warp *warp = &op->warp;
	s32 log = tcv_random_chance(r, 4) ? 3 : 0;
	u64 scale = (u64)tcv_random_in(r, 0, 1600) << 52;

	do {
		set_map_axis(warp->map, r, op->src.width, content);
		set_map_axis(warp->map + 3, r, op->src.height, content);
		warp->divisor[0] =
			random_double(r, log - fls64(content->width));
		warp->divisor[1] =
			random_double(r, log - fls64(content->height));
		warp->divisor[2] = tcv_random_chance(r, 2) ?
					   DOUBLE_ONE :
					   random_double(r, 2);
	} while (tcv_perspective_is_singular(warp));

	/* A common factor, far outside the range of an f32. */
	for (u32 i = 0; (u32)(scale >> 52) % 3 == 0 && i < 9; i++) {
		u64 *number = i < 6 ? &warp->map[i] : &warp->divisor[i - 6];

		if (*number)
			*number += scale - (800ULL << 52);
	}
}

static void set_geometry(struct drm_tinycv_op *op, struct tcv_random *r,
			 const struct drm_tinycv_image *canvas)
{
	struct drm_tinycv_warp *warp = &op->warp;
	struct drm_tinycv_rect content = warp->content;

	if (!content.width)
		content = (struct drm_tinycv_rect){ 0, 0, canvas->width,
						    canvas->height };
	if (warp->geometry == DRM_TINYCV_GEOMETRY_REMAP) {
		warp->content = content;
	} else if (warp->geometry == DRM_TINYCV_GEOMETRY_PERSPECTIVE) {
		set_perspective(op, r, &content);
	} else {
		set_map_axis(warp->map, r, op->src.width, &content);
		set_map_axis(warp->map + 3, r, op->src.height, &content);
	}
}

static u32 random_element(struct tcv_random *r, u32 type)
{
	return tcv_random_bits(r) >> (64 - 8 * tcv_type_size(type));
}

/* A border of zeros has a path of its own. */
static void set_border(struct drm_tinycv_op *op, struct tcv_random *r,
		       u32 channels)
{
	struct drm_tinycv_warp *warp = &op->warp;

	warp->mode = tcv_random_in(r, 0, DRM_TINYCV_BORDER_REPLICATE);
	if (warp->mode != DRM_TINYCV_BORDER_CONSTANT || tcv_random_chance(r, 4))
		return;
	for (u32 c = 0; c < (channels > 4 ? 1 : channels); c++) {
		if (op->src.type == DRM_TINYCV_TYPE_U8)
			warp->value[c] = random_element(r, op->src.type);
		else
			warp->wide_value[c] = random_element(r, op->src.type);
	}
}

static void set_bars(struct drm_tinycv_op *op, struct tcv_random *r,
		     const struct drm_tinycv_image *canvas)
{
	struct drm_tinycv_warp *warp = &op->warp;

	warp->content = tcv_sample_rect(canvas, r);
	if (tcv_random_chance(r, 4) && !tcv_is_yuv(canvas)) {
		warp->flags = DRM_TINYCV_WARP_ZERO_FILL;
		warp->zero_point = tcv_sample_zero_point(r, canvas->type);
		return;
	}
	for (u32 c = 0; c < tcv_channels(canvas); c++)
		warp->fill[c] = random_element(r, op->src.type);
}

static void set_kept_pixels(struct drm_tinycv_op *op, struct tcv_random *r,
			    u32 elements)
{
	static const u8 linear_types[] = { DRM_TINYCV_TYPE_U8,
					   DRM_TINYCV_TYPE_U8,
					   DRM_TINYCV_TYPE_U16,
					   DRM_TINYCV_TYPE_F32 };

	if (op->warp.filter == DRM_TINYCV_FILTER_NEAREST) {
		tcv_sample_pixel(&op->src, r,
				 tcv_random_in(r, 0, TCV_LAST_TYPE), elements);
	} else {
		op->src.type = tcv_random_of(r, linear_types);
		op->src.channels = tcv_random_in(r, 1, 4);
	}
	op->dst = op->src;
}

void tcv_make_warp(struct drm_tinycv_op *op, struct tcv_random *r, u32 elements)
{
	struct drm_tinycv_warp *warp = &op->warp;
	const bool tensor = !tcv_random_chance(r, 3);
	struct drm_tinycv_image canvas;

	warp->geometry = tcv_random_in(r, 0, DRM_TINYCV_GEOMETRY_REMAP);
	if (tcv_random_chance(r, 3))
		warp->filter = DRM_TINYCV_FILTER_NEAREST;
	if (!tensor) {
		set_kept_pixels(op, r, elements);
	} else {
		if (tcv_random_chance(r, 5))
			op->src.type = DRM_TINYCV_TYPE_U16;
		tcv_sample_tensor(op, r);
	}

	/* Positions take room in the source's buffer. */
	tcv_sample_size(&op->src, r, elements);
	tcv_sample_size(&op->dst, r,
			tcv_has_positions(op) ? elements / 2 : elements);
	canvas = op->dst;
	if (tensor && tcv_random_chance(r, 6) &&
	    !tcv_format_is_u8(tcv_format_of(&canvas)))
		op->dst = tcv_sample_packing(&warp->packing, &canvas, r,
					     elements);
	if ((tensor || (canvas.type == DRM_TINYCV_TYPE_U8 &&
			tcv_channels(&canvas) <= 4)) &&
	    tcv_random_chance(r, 2))
		set_bars(op, r, &canvas);
	set_border(op, r, tcv_channels(&canvas));
	set_geometry(op, r, &canvas);
}

/* A pixel, in the units of a position. */
#define PIXEL 64

/*
 * Positions creep along, are scattered over the source and just outside it, or
 * have any bits, of which the extremes are likely.
 */
void tcv_sample_positions(const struct drm_tinycv_op *op, struct tcv_random *r,
			  u8 *src)
{
	const struct tcv_region region = tcv_positions_region(op);
	const u32 spans[] = { (op->src.width + 4) * PIXEL,
			      (op->src.height + 4) * PIXEL };
	const u32 wildness = tcv_random_in(r, 0, 3);
	u32 at[] = { 0, 0 };

	for (size_t y = 0; y < region.rows; y++) {
		u8 *row = src + region.offset + y * region.stride;

		for (size_t i = 0; i < region.row_bytes / sizeof(s32); i++) {
			u64 noise = tcv_random_bits(r);
			u32 value, choice = noise >> 56;

			at[i % 2] += wildness ? (u32)noise :
						(u32)noise % (i % 2 ? 16 : 128);
			at[i % 2] %= spans[i % 2];
			value = at[i % 2] - 2 * PIXEL;
			if (wildness == 3 && choice < 64)
				value = choice % 2 ? noise :
						     BIT(31) + choice - 33;
			tcv_store32(row + i * sizeof(s32), value);
		}
	}
}

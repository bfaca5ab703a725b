// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Random resizes and letterboxes. */
#include "../pixels/encoder.h"
#include "sample.h"
#include "sample_parts.h"

static const u8 tensor_types[] = {
	DRM_TINYCV_TYPE_U8,  DRM_TINYCV_TYPE_S8,  DRM_TINYCV_TYPE_S16,
	DRM_TINYCV_TYPE_F16, DRM_TINYCV_TYPE_F32, DRM_TINYCV_TYPE_BF16,
};

struct drm_tinycv_rect tcv_sample_rect(const struct drm_tinycv_image *image,
				       struct tcv_random *r)
{
	struct drm_tinycv_rect rect = {};

	if (!tcv_random_chance(r, 2))
		return rect;
	rect.width = tcv_random_in(r, 1, image->width);
	rect.height = tcv_random_in(r, 1, image->height);
	rect.x = tcv_random_in(r, 0, image->width - rect.width);
	rect.y = tcv_random_in(r, 0, image->height - rect.height);
	return rect;
}

/* Whole ratios have paths of their own, which chance would seldom reach. */
static void scale_by_whole_ratio(struct drm_tinycv_op *op, struct tcv_random *r)
{
	u32 x_ratio = tcv_random_in(r, 1, min(op->src.width, 4U));
	u32 y_ratio = min(x_ratio, op->src.height);

	op->dst.width = op->src.width / x_ratio;
	op->dst.height = op->src.height / y_ratio;
	op->src.width = op->dst.width * x_ratio;
	op->src.height = op->dst.height * y_ratio;
}

static void set_scaling(struct drm_tinycv_op *op,
			struct drm_tinycv_resize *resize, struct tcv_random *r,
			u32 elements)
{
	const struct tcv_filter *filter;

	tcv_sample_size(&op->src, r, elements);
	if (tcv_random_chance(r, 6))
		scale_by_whole_ratio(op, r);
	else
		tcv_sample_size(&op->dst, r, elements);

	resize->crop = tcv_sample_rect(&op->src, r);
	do {
		resize->filter = tcv_random_in(r, 0, tcv_filter_count - 1);
		filter = tcv_filter(resize->filter);
	} while (!(filter->types & BIT(op->src.type)) ||
		 (filter->channels &&
		  tcv_channels(&op->src) > filter->channels));
	do {
		resize->coords =
			tcv_random_in(r, 0, DRM_TINYCV_COORDS_ASYMMETRIC);
	} while (!(filter->coords & BIT(resize->coords)));
}

/* Draws a YUV destination that the source can become. */
static void set_yuv_output(struct drm_tinycv_op *op, struct tcv_random *r)
{
	const bool deep = tcv_format_is_10_bit(tcv_format_of(&op->src));
	const bool wide = op->src.type == DRM_TINYCV_TYPE_U16;
	bool keeps;

	op->dst.type = DRM_TINYCV_TYPE_U8;
	do {
		tcv_sample_format(&op->dst, r, TCV_USE_DST, BIT(TCV_KIND_YUV));
		keeps = tcv_format_is_10_bit(tcv_format_of(&op->dst)) &&
			(deep || wide);
	} while (keeps && (wide || op->kind == DRM_TINYCV_OP_WARP));

	if (tcv_is_yuv(&op->src) && (keeps || !tcv_random_chance(r, 3))) {
		op->dst.matrix = op->src.matrix;
		op->dst.range = op->src.range;
	}
}

static void set_conversion(struct drm_tinycv_op *op, struct tcv_random *r)
{
	const u32 any = TCV_SAMPLE_ANY_KIND, yuv = BIT(TCV_KIND_YUV);
	const u32 named = any & ~BIT(TCV_KIND_NONE);

	tcv_sample_format(&op->src, r, TCV_USE_SOURCE, named);
	if (tcv_random_chance(r, 3))
		set_yuv_output(op, r);
	else
		tcv_sample_format(&op->dst, r, TCV_USE_DST,
				  (tcv_is_yuv(&op->src) ? any : named) & ~yuv);
}

void tcv_make_resize(struct drm_tinycv_op *op, struct tcv_random *r,
		     u32 elements)
{
	u32 last_type = tcv_random_chance(r, 2) ? TCV_LAST_TYPE :
						  DRM_TINYCV_TYPE_S16;

	if (tcv_random_chance(r, 3)) {
		set_conversion(op, r);
	} else {
		tcv_sample_pixel(&op->src, r, tcv_random_in(r, 0, last_type),
				 elements);
		op->dst = op->src;
	}
	set_scaling(op, &op->resize, r, elements);
}

void tcv_sample_tensor(struct drm_tinycv_op *op, struct tcv_random *r)
{
	static const u8 plain_channels[] = { 1, 3, 4 };

	tcv_sample_format(&op->src, r, TCV_USE_SOURCE, TCV_SAMPLE_ANY_KIND);
	if (!op->src.format)
		op->src.channels = tcv_random_of(r, plain_channels);
	tcv_sample_format(&op->dst, r, TCV_USE_DST,
			  TCV_SAMPLE_ANY_KIND & ~BIT(TCV_KIND_YUV));
	if (!tcv_format_is_u8(tcv_format_of(&op->dst)))
		op->dst.type = tcv_random_of(r, tensor_types);
	if (tcv_random_chance(r, 6))
		set_yuv_output(op, r);
}

/* One that mostly meets @image, and now and then misses it. */
static struct drm_tinycv_rect loose_rect(const struct drm_tinycv_image *image,
					 struct tcv_random *r)
{
	struct drm_tinycv_rect rect;

	rect.width = tcv_sample_length(r, 2 * image->width);
	rect.height = tcv_sample_length(r, 2 * image->height);
	rect.x = tcv_random_in(r, 0, image->width + rect.width) - rect.width;
	rect.y = tcv_random_in(r, 0, image->height + rect.height) - rect.height;
	return rect;
}

/* Makes @frame a small part of @crop, so that most weight lies on the fill. */
static void shrink_frame(struct drm_tinycv_image *frame,
			 struct drm_tinycv_rect *crop, struct tcv_random *r)
{
	frame->width = tcv_random_size(r, DIV_ROUND_UP(frame->width, 4));
	frame->height = tcv_random_size(r, DIV_ROUND_UP(frame->height, 4));
	crop->x = -tcv_random_in(r, 0, crop->width - 1);
	crop->y = -tcv_random_in(r, 0, crop->height - 1);
}

/* Draws a packing that suits @canvas, and returns the channels of a patch. */
static u32 set_packing(struct drm_tinycv_packing *packing,
		       const struct drm_tinycv_image *canvas,
		       struct tcv_random *r)
{
	u32 most = min(canvas->width, canvas->height);
	u32 length = tcv_channels(canvas);

	*packing = (struct drm_tinycv_packing){ canvas->format, 1, 1, 1, 1 };
	if (tcv_random_chance(r, 4))
		return length + tcv_random_in(r, 0, 16);

	packing->merge = tcv_random_in(r, 1, clamp(most, 1U, 3U));
	most = min(canvas->width / packing->merge, 40U);
	packing->patch_width = tcv_sample_length(r, most);
	length *= packing->patch_width;
	most = min(canvas->height / packing->merge, 1300 / length);
	packing->patch_height = tcv_sample_length(r, most);
	length *= packing->patch_height;

	/* A repeat takes the room of other patches. */
	most = canvas->width / packing->patch_width / packing->merge *
	       (canvas->height / packing->patch_height / packing->merge);
	packing->repeat = tcv_random_in(r, 1, clamp(most, 1U, 3U));
	length *= packing->repeat;
	return length + (tcv_random_chance(r, 3) ? tcv_random_in(r, 1, 16) : 0);
}

struct drm_tinycv_image tcv_sample_packing(struct drm_tinycv_packing *packing,
					   struct drm_tinycv_image *canvas,
					   struct tcv_random *r, u32 elements)
{
	const u32 channels = set_packing(packing, canvas, r);
	const u32 merge = packing->merge, block = merge * merge;
	u32 across = canvas->width / packing->patch_width / merge;
	u32 down = canvas->height / packing->patch_height / merge;

	across = min(across, TCV_MAX_SIZE / block);
	while (across * down > max(elements / block / channels, 1U))
		*(across > down ? &across : &down) /= 2;
	canvas->width = across * merge * packing->patch_width;
	canvas->height = down * merge * packing->patch_height;
	return (struct drm_tinycv_image){ .width = across * block,
					  .height = down,
					  .channels = channels,
					  .type = canvas->type };
}

static void set_zero_fill(struct drm_tinycv_letterbox *box, u32 type,
			  struct tcv_random *r)
{
	box->flags |= DRM_TINYCV_LETTERBOX_ZERO_FILL;
	box->zero_point = tcv_sample_zero_point(r, type);
	memset(box->fill, 0, sizeof(box->fill));
	memset(box->fill_high, 0, sizeof(box->fill_high));
}

void tcv_make_letterbox(struct drm_tinycv_op *op, struct tcv_random *r,
			u32 elements)
{
	struct drm_tinycv_letterbox *box = &op->letterbox;
	struct drm_tinycv_image canvas;

	if (tcv_random_chance(r, 4)) {
		op->src.type = DRM_TINYCV_TYPE_U16;
		tcv_random_bytes(r, box->fill_high, sizeof(box->fill_high));
	}
	tcv_sample_tensor(op, r);
	set_scaling(op, &box->resize, r, elements);
	canvas = op->dst;
	if (tcv_random_chance(r, 4) &&
	    !tcv_format_is_u8(tcv_format_of(&canvas)))
		op->dst =
			tcv_sample_packing(&box->packing, &canvas, r, elements);
	box->content = tcv_sample_rect(&canvas, r);
	tcv_random_bytes(r, box->fill, sizeof(box->fill));
	if (tcv_random_chance(r, 4)) {
		memset(box->fill, box->fill[0], sizeof(box->fill));
		memset(box->fill_high, box->fill_high[0],
		       sizeof(box->fill_high));
	}

	if (tcv_random_chance(r, 4)) {
		box->flags |= DRM_TINYCV_LETTERBOX_PAD_CROP;
		box->resize.crop = loose_rect(&op->src, r);
		if (tcv_random_chance(r, 3))
			shrink_frame(&op->src, &box->resize.crop, r);
	} else if (tcv_random_chance(r, 6) && !tcv_is_yuv(&canvas)) {
		set_zero_fill(box, canvas.type, r);
	}
	if (tcv_random_chance(r, 3)) {
		box->flags |= DRM_TINYCV_LETTERBOX_OVERHANG;
		box->content = loose_rect(&canvas, r);
	}
	if (tcv_random_chance(r, 3))
		box->flags |= DRM_TINYCV_LETTERBOX_SCALE_FIRST;
	if (tcv_random_chance(r, 2))
		box->orient =
			tcv_random_in(r, 0,
				      2 * DRM_TINYCV_ORIENT_TRANSPOSE - 1);
}

// SPDX-License-Identifier: MIT
#include <math.h>

#include "calls.h"

double f16_value(u16 bits)
{
	int exponent = bits >> 10 & 31, fraction = bits & 1023;
	double magnitude = ldexp(fraction, -24);

	if (exponent == 31)
		magnitude = fraction ? NAN : INFINITY;
	else if (exponent)
		magnitude = ldexp(1024 + fraction, exponent - 25);
	return bits >> 15 ? -magnitude : magnitude;
}

static double value_of(u32 bits, u32 type)
{
	float single;

	switch (type) {
	case TINYCV_TYPE_S8:
		return (s8)bits;
	case TINYCV_TYPE_S16:
		return (s16)bits;
	case TINYCV_TYPE_S32:
		return (s32)bits;
	case TINYCV_TYPE_F16:
		return f16_value(bits);
	case TINYCV_TYPE_BF16:
	case TINYCV_TYPE_F32:
		bits <<= type == TINYCV_TYPE_BF16 ? 16 : 0;
		memcpy(&single, &bits, sizeof(single));
		return single;
	default:
		return bits;
	}
}

static bool maps_16_bits(const struct drm_tinycv_op *op)
{
	return op->kind == DRM_TINYCV_OP_LETTERBOX &&
	       op->src.type == DRM_TINYCV_TYPE_U16;
}

/* Whether it is an affine warp of u8, with nothing that came after the mode. */
static bool is_plain_warp(const struct drm_tinycv_op *op)
{
	for (size_t i = offsetof(struct drm_tinycv_warp, geometry);
	     i < sizeof(op->warp); i++)
		if (op->params[i])
			return false;
	return op->src.type == DRM_TINYCV_TYPE_U8;
}

/*
 * A batch stride of 0 means packed, a NaN's payload is not kept, and 16-bit
 * values overflow f16.
 */
static bool can_express(const struct drm_tinycv_op *op)
{
	if (op->src.batch > 1 && !op->src.batch_stride)
		return false;
	if (op->kind == DRM_TINYCV_OP_WARP && !is_plain_warp(op))
		return false;
	if (maps_16_bits(op) && op->dst.type == DRM_TINYCV_TYPE_F16)
		return false;
	for (size_t i = 0; i < ARRAY_SIZE(op->border.value); i++)
		if (op->kind == DRM_TINYCV_OP_BORDER &&
		    isnan(value_of(op->border.value[i], op->dst.type)))
			return false;
	return true;
}

/* The library makes a blur's weights itself. These are its own for no sigma. */
static void use_small_kernels(struct tcv_sample *sample)
{
	static const u8 sixty_fourths[][4] = {
		{ 64 }, { 32, 16 }, { 24, 16, 4 }, { 18, 14, 7, 2 }
	};
	u32 *sizes[] = { &sample->op.blur.kernel_x, &sample->op.blur.kernel_y };
	u8 *entry = sample->table;

	for (size_t axis = 0; axis < ARRAY_SIZE(sizes); axis++) {
		u32 radius = *sizes[axis] / 2 % ARRAY_SIZE(sixty_fourths);

		*sizes[axis] = 2 * radius + 1;
		for (u32 i = 0; i <= radius; i++, entry += sizeof(u32))
			tcv_store32(entry, DRM_TINYCV_BLUR_UNIT / 64 *
						   sixty_fourths[radius][i]);
	}
	sample->table_size = entry - sample->table;
}

void call_sample_make(struct tcv_sample *sample, struct tcv_random *random,
		      u32 kind, u32 elements)
{
	do {
		tcv_sample_make(sample, random, kind, elements);
	} while (!can_express(&sample->op));
	if (kind == DRM_TINYCV_OP_BLUR)
		use_small_kernels(sample);
	/* The library makes the formulas for 16 bits itself. */
	if (maps_16_bits(&sample->op))
		sample->table_size = 0;
	/* A table excludes a zero point. */
	if (kind == DRM_TINYCV_OP_LETTERBOX)
		sample->op.letterbox.zero_point = 0;
}

static struct tinycv_image image_of(const struct drm_tinycv_image *from,
				    struct tinycv_plane memory)
{
	struct tinycv_image image = {
		.width = from->width,
		.height = from->height,
		.channels = from->channels,
		.type = from->type,
		.format = from->format,
		.matrix = from->matrix,
		.range = from->range,
		.batch = from->batch,
		.batch_stride = from->batch_stride,
	};

	for (u32 i = 0; i < tcv_planes(from); i++) {
		image.planes[i] = memory;
		image.planes[i].offset += from->planes[i].offset;
		image.planes[i].stride = from->planes[i].stride;
	}
	return image;
}

static struct tinycv_rect rect_of(struct drm_tinycv_rect rect)
{
	return (struct tinycv_rect){ rect.x, rect.y, rect.width, rect.height };
}

static struct tinycv_edges edges_of(struct drm_tinycv_edges size)
{
	return (struct tinycv_edges){ size.top, size.right, size.bottom,
				      size.left };
}

/* Calls an operation on the context of "call", or adds it to the batch. */
#define CALL(name, ...)                                                \
	(call->batch ? tinycv_batch_##name(call->batch, __VA_ARGS__) : \
		       tinycv_##name(call->ctx, __VA_ARGS__))

static int call_resize(const struct call *call, const struct tinycv_image *src,
		       const struct tinycv_image *dst,
		       const struct drm_tinycv_resize *resize)
{
	TINYCV_OPTS(tinycv_resize_opts, opts, .crop = rect_of(resize->crop),
		    .filter = resize->filter, .coords = resize->coords);

	return CALL(resize, src, dst, &opts);
}

static int call_pool(const struct call *call, const struct tinycv_image *src,
		     const struct tinycv_image *dst,
		     const struct drm_tinycv_pool *pool)
{
	TINYCV_OPTS(tinycv_pool_opts, opts, .mode = pool->mode,
		    .flags = pool->flags, .kernel_x = pool->kernel_x,
		    .kernel_y = pool->kernel_y, .stride_x = pool->stride_x,
		    .stride_y = pool->stride_y, .dilation_x = pool->dilation_x,
		    .dilation_y = pool->dilation_y,
		    .padding = edges_of(pool->padding));

	return CALL(pool, src, dst, &opts);
}

static int call_border(const struct call *call, const struct tinycv_image *src,
		       const struct tinycv_image *dst,
		       const struct drm_tinycv_border *border)
{
	TINYCV_OPTS(tinycv_border_opts, opts, .mode = border->mode,
		    .size = edges_of(border->size));

	for (size_t i = 0; i < ARRAY_SIZE(opts.value); i++)
		opts.value[i] = value_of(border->value[i], dst->type);
	return CALL(border, border->flags ? NULL : src, dst, &opts);
}

static int call_letterbox(const struct call *call,
			  const struct tinycv_image *src,
			  const struct tinycv_image *dst,
			  const struct tcv_sample *sample)
{
	const struct drm_tinycv_letterbox *box = &sample->op.letterbox;
	struct tinycv_letterbox_opts opts = {
		.sz = sizeof(opts),
		.filter = box->resize.filter,
		.coords = box->resize.coords,
		.crop = rect_of(box->resize.crop),
		.content = rect_of(box->content),
		.flips = box->orient,
	};
	const struct tinycv_packing packing = {
		.format = box->packing.format,
		.patch_width = box->packing.patch_width,
		.patch_height = box->packing.patch_height,
		.merge = box->packing.merge,
		.repeat = box->packing.repeat,
	};
	u16 fill[sizeof(box->fill)];

	for (size_t c = 0; c < ARRAY_SIZE(fill); c++)
		fill[c] = box->fill_high[c] << 8 | box->fill[c];
	if (box->flags & DRM_TINYCV_LETTERBOX_ZERO_FILL)
		opts.flags = TINYCV_LETTERBOX_ZERO_FILL;
	else if (maps_16_bits(&sample->op))
		opts.fill16 = fill;
	else
		opts.fill = box->fill;
	if (packing.merge)
		opts.packing = &packing;
	if (sample->table_size)
		opts.table = sample->table;
	if (!box->content.width)
		opts.flags |= TINYCV_LETTERBOX_STRETCH;
	if (box->flags & DRM_TINYCV_LETTERBOX_PAD_CROP)
		opts.flags |= TINYCV_LETTERBOX_PAD_CROP;
	if (box->flags & DRM_TINYCV_LETTERBOX_OVERHANG)
		opts.flags |= TINYCV_LETTERBOX_OVERHANG;
	if (box->flags & DRM_TINYCV_LETTERBOX_SCALE_FIRST)
		opts.flags |= TINYCV_LETTERBOX_SCALE_FIRST;
	return CALL(letterbox, src, dst, &opts, NULL);
}

static int call_warp(const struct call *call, const struct tinycv_image *src,
		     const struct tinycv_image *dst,
		     const struct tcv_sample *sample)
{
	const struct drm_tinycv_warp *warp = &sample->op.warp;
	const u32 skip =
		tcv_format_is_alpha_first(tcv_format_of(&sample->op.dst));

	TINYCV_OPTS(tinycv_warp_opts, opts, .flags = TINYCV_WARP_INVERSE,
		    .mode = warp->mode,
		    .table = sample->table_size ? sample->table : NULL);

	memcpy(opts.transform, warp->map, sizeof(opts.transform));
	/* An operation counts alpha last, and the library where it lies. */
	for (size_t i = 0; i < ARRAY_SIZE(opts.value); i++)
		opts.value[(i + skip) % ARRAY_SIZE(opts.value)] =
			warp->value[i];
	return CALL(warp, src, dst, &opts);
}

static int call_blur(const struct call *call, const struct tinycv_image *src,
		     const struct tinycv_image *dst,
		     const struct drm_tinycv_blur *blur)
{
	TINYCV_OPTS(tinycv_blur_opts, opts, .kernel_x = blur->kernel_x,
		    .kernel_y = blur->kernel_y, .mode = blur->mode);

	return CALL(blur, src, dst, &opts);
}

int call_sample(const struct call *call, const struct tcv_sample *sample)
{
	const struct drm_tinycv_op *op = &sample->op;
	struct tinycv_image src = image_of(&op->src, call->src);
	struct tinycv_image dst = image_of(&op->dst, call->dst);

	if (op->hints)
		src.planes[0].flags |= TINYCV_PLANE_UNCACHED;

	switch (op->kind) {
	case DRM_TINYCV_OP_RESIZE:
		return call_resize(call, &src, &dst, &op->resize);
	case DRM_TINYCV_OP_POOL:
		return call_pool(call, &src, &dst, &op->pool);
	case DRM_TINYCV_OP_BORDER:
		return call_border(call, &src, &dst, &op->border);
	case DRM_TINYCV_OP_LETTERBOX:
		return call_letterbox(call, &src, &dst, sample);
	case DRM_TINYCV_OP_ORIENT:
		return CALL(orient, &src, &dst, op->orient.turns,
			    op->orient.flags);
	case DRM_TINYCV_OP_WARP:
		return call_warp(call, &src, &dst, sample);
	case DRM_TINYCV_OP_BLUR:
		return call_blur(call, &src, &dst, &op->blur);
	default:
		return CALL(rotl, &src, &dst, op->rotl.bits);
	}
}

int call_rebind(const struct call *call, u32 index,
		const struct tcv_sample *sample)
{
	struct tinycv_image src = image_of(&sample->op.src, call->src);
	struct tinycv_image dst = image_of(&sample->op.dst, call->dst);

	return tinycv_batch_rebind(call->batch, index,
				   tcv_in_place(&sample->op) ? NULL : &src,
				   &dst);
}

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
	case TINYCV_TYPE_F32:
		memcpy(&single, &bits, sizeof(single));
		return single;
	default:
		return bits;
	}
}

/* A batch stride of 0 means packed, and a NaN's payload is not kept. */
static bool can_express(const struct drm_tinycv_op *op)
{
	if (op->src.batch > 1 && !op->src.batch_stride)
		return false;
	for (size_t i = 0; i < ARRAY_SIZE(op->border.value); i++)
		if (op->kind == DRM_TINYCV_OP_BORDER &&
		    isnan(value_of(op->border.value[i], op->dst.type)))
			return false;
	return true;
}

void call_sample_make(struct tcv_sample *sample, struct tcv_random *random,
		      u32 kind, u32 elements)
{
	do {
		tcv_sample_make(sample, random, kind, elements);
	} while (!can_express(&sample->op));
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
		.fill = box->fill,
		.filter = box->resize.filter,
		.coords = box->resize.coords,
		.crop = rect_of(box->resize.crop),
		.content = rect_of(box->content),
	};

	if (sample->table_size)
		opts.table = sample->table;
	if (!box->content.width)
		opts.flags = TINYCV_LETTERBOX_STRETCH;
	return CALL(letterbox, src, dst, &opts, NULL);
}

int call_sample(const struct call *call, const struct tcv_sample *sample)
{
	const struct drm_tinycv_op *op = &sample->op;
	struct tinycv_image src = image_of(&op->src, call->src);
	struct tinycv_image dst = image_of(&op->dst, call->dst);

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
	default:
		return CALL(rotl, &src, &dst, op->rotl.bits);
	}
}

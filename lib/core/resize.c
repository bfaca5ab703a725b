// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Resize and letterbox: their checks, and the joining of source, sampler and
 * sink. A resize that converts colours is a letterbox with no bars or table.
 */
#include "axis.h"
#include "tensor.h"
#include "yuv.h"

#define FORMATS_PACKED_COLOUR                                       \
	(BIT(DRM_TINYCV_FORMAT_NONE) | BIT(DRM_TINYCV_FORMAT_RGB) | \
	 BIT(DRM_TINYCV_FORMAT_BGR))
#define FORMATS_PLANAR \
	(BIT(DRM_TINYCV_FORMAT_RGB_PLANAR) | BIT(DRM_TINYCV_FORMAT_BGR_PLANAR))
#define FORMATS_BLUE_FIRST                                          \
	(BIT(DRM_TINYCV_FORMAT_BGR) | BIT(DRM_TINYCV_FORMAT_BGRA) | \
	 BIT(DRM_TINYCV_FORMAT_BGR_PLANAR))
#define TYPES_TENSOR                                         \
	(BIT(DRM_TINYCV_TYPE_U8) | BIT(DRM_TINYCV_TYPE_S8) | \
	 BIT(DRM_TINYCV_TYPE_F16) | BIT(DRM_TINYCV_TYPE_F32))

static const struct tcv_sampler *const samplers[] = {
	[DRM_TINYCV_FILTER_LINEAR] = &tcv_linear_sampler,
	[DRM_TINYCV_FILTER_NEAREST] = &tcv_nearest_sampler,
	[DRM_TINYCV_FILTER_AREA] = &tcv_area_sampler,
	[DRM_TINYCV_FILTER_ANTIALIAS] = &tcv_antialias_sampler,
};

/**
 * struct resize - The state of both operations
 * @scale: What the sampler sees.
 * @op: The operation.
 * @crop: The part of the source, never empty.
 * @content: The part of the destination, never empty.
 * @sampler: The filter.
 * @sampler_state: Its state.
 * @sampling: The band has rows of @content.
 */
struct resize {
	struct tcv_scale scale;
	const struct drm_tinycv_op *op;
	struct drm_tinycv_rect crop;
	struct drm_tinycv_rect content;
	const struct tcv_sampler *sampler;
	void *sampler_state;
	bool sampling;
};

static bool is_letterbox(const struct drm_tinycv_op *op)
{
	return op->kind == DRM_TINYCV_OP_LETTERBOX;
}

static bool makes_tensor(const struct drm_tinycv_op *op)
{
	return is_letterbox(op) || tcv_is_yuv(&op->src) ||
	       (op->src.format && op->dst.format &&
		op->src.format != op->dst.format);
}

static bool blue_first(const struct drm_tinycv_image *image)
{
	return BIT(image->format) & FORMATS_BLUE_FIRST;
}

static bool means_all(const struct drm_tinycv_rect *rect)
{
	return !(rect->x | rect->y | rect->width | rect->height);
}

static struct drm_tinycv_rect part_of(const struct drm_tinycv_image *image,
				      const struct drm_tinycv_rect *rect)
{
	if (rect && !means_all(rect))
		return *rect;
	return (struct drm_tinycv_rect){ 0, 0, image->width, image->height };
}

static const struct tcv_sampler *choose_sampler(u32 filter,
						const struct tcv_shape *shape)
{
	if (filter == DRM_TINYCV_FILTER_LINEAR &&
	    tcv_axis_is_whole(shape->src_width, shape->width, shape->coords) &&
	    tcv_axis_is_whole(shape->src_height, shape->height, shape->coords))
		return &tcv_nearest_sampler;
	return samplers[filter];
}

static void describe(struct resize *resize, const struct drm_tinycv_op *op)
{
	bool boxed = is_letterbox(op);
	const struct drm_tinycv_resize *params = boxed ? &op->letterbox.resize :
							 &op->resize;

	resize->op = op;
	resize->crop = part_of(&op->src, &params->crop);
	resize->content =
		part_of(&op->dst, boxed ? &op->letterbox.content : NULL);
	resize->scale.shape = (struct tcv_shape){
		.src_width = resize->crop.width,
		.src_height = resize->crop.height,
		.width = resize->content.width,
		.height = resize->content.height,
		.channels = tcv_channels(&op->src),
		.type = op->src.type,
		.coords = params->coords,
		.read_work = tcv_is_yuv(&op->src) ? TCV_YUV_WORK : 0,
	};
	resize->sampler = choose_sampler(params->filter, &resize->scale.shape);
}

/* The most columns that a sampler chooses from a YUV source. */
static u32 yuv_columns(const struct tcv_shape *shape)
{
	return max(shape->src_width, shape->width);
}

static void add_needs(const struct drm_tinycv_op *op, struct tcv_needs *needs)
{
	struct resize resize;
	const struct tcv_shape *shape = &resize.scale.shape;
	uintptr_t bytes = 0;

	describe(&resize, op);
	tcv_carve(&bytes, sizeof(resize));
	if (shape->read_work) {
		bytes += tcv_yuv_size(yuv_columns(shape));
		needs->work += (u64)shape->src_width * TCV_YUV_WORK;
	}
	if (makes_tensor(op)) {
		bytes += tcv_tensor_size(shape);
		needs->work += tcv_tensor_work(&op->dst, shape);
	}
	needs->state += bytes;
	resize.sampler->needs(shape, needs);
}

static int check_rect(const struct drm_tinycv_rect *rect, const char *name,
		      const struct drm_tinycv_image *image,
		      struct drm_tinycv_refusal *why)
{
	if (means_all(rect))
		return 0;

	if (tcv_check_range(why, "x", rect->x, 0, image->width - 1) ||
	    tcv_check_range(why, "y", rect->y, 0, image->height - 1) ||
	    tcv_check_range(why, "width", rect->width, 1,
			    image->width - rect->x) ||
	    tcv_check_range(why, "height", rect->height, 1,
			    image->height - rect->y))
		return tcv_refuse_within(why, name, tcv_errno(why));
	return 0;
}

static int check_sampling(const struct drm_tinycv_resize *params,
			  const char *name, const struct drm_tinycv_image *src,
			  struct drm_tinycv_refusal *why)
{
	if (check_rect(&params->crop, "crop", src, why) ||
	    tcv_check_enum(why, "filter", params->filter,
			   DRM_TINYCV_FILTER_ANTIALIAS) ||
	    tcv_check_enum(why, "coords", params->coords,
			   DRM_TINYCV_COORDS_ASYMMETRIC) ||
	    tcv_check_supported(why, "coords", params->coords,
				samplers[params->filter]->coords))
		return tcv_refuse_within(why, name, tcv_errno(why));

	return tcv_check_supported(why, "src.type", src->type,
				   samplers[params->filter]->types);
}

static int check_colours(const struct drm_tinycv_op *op, u64 dst_formats,
			 u64 dst_types, struct drm_tinycv_refusal *why)
{
	u32 channels = tcv_channels(&op->src);

	if (tcv_check_supported(why, "src.format", op->src.format,
				TCV_FORMATS_INTERLEAVED | TCV_FORMATS_YUV) ||
	    tcv_check_supported(why, "dst.format", op->dst.format,
				dst_formats) ||
	    tcv_check_supported(why, "src.type", op->src.type,
				BIT(DRM_TINYCV_TYPE_U8)) ||
	    tcv_check_supported(why, "dst.type", op->dst.type, dst_types) ||
	    tcv_check_equal(why, "dst.channels", tcv_channels(&op->dst),
			    TCV_COLOURS))
		return tcv_errno(why);

	if (channels == 2 || channels > 4)
		return tcv_refuse(why, DRM_TINYCV_REASON_UNSUPPORTED,
				  "src.channels", channels, 0);
	return 0;
}

static int check_pixels(const struct drm_tinycv_op *op,
			struct drm_tinycv_refusal *why)
{
	if (!makes_tensor(op))
		return tcv_check_same_pixels(op, why);
	return check_colours(op, FORMATS_PACKED_COLOUR, BIT(DRM_TINYCV_TYPE_U8),
			     why);
}

static int resize_check(const struct tcv_task *task, struct tcv_needs *needs,
			struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_op *op = &task->op;

	if (check_pixels(op, why) ||
	    check_sampling(&op->resize, "resize", &op->src, why))
		return tcv_errno(why);

	add_needs(op, needs);
	return 0;
}

static int letterbox_check(const struct tcv_task *task, struct tcv_needs *needs,
			   struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_op *op = &task->op;
	const struct drm_tinycv_letterbox *params = &op->letterbox;

	if (check_colours(op, FORMATS_PACKED_COLOUR | FORMATS_PLANAR,
			  TYPES_TENSOR, why) ||
	    check_sampling(&params->resize, "letterbox.resize", &op->src,
			   why) ||
	    check_rect(&params->content, "letterbox.content", &op->dst, why) ||
	    tcv_check_zero(why, "letterbox.pad", params->pad,
			   sizeof(params->pad)))
		return tcv_errno(why);
	if (!task->table && op->dst.type != DRM_TINYCV_TYPE_U8)
		return tcv_refuse(why, DRM_TINYCV_REASON_TOO_SMALL,
				  "letterbox.table", 0, 1);

	add_needs(op, needs);
	return 0;
}

static struct tcv_yuv *plan_yuv(const struct resize *resize, uintptr_t *arena)
{
	const struct tcv_scale *scale = &resize->scale;
	struct tcv_yuv *yuv = tcv_yuv_carve(yuv_columns(&scale->shape), arena);

	tcv_yuv_plan(yuv, &resize->op->src, &resize->crop,
		     blue_first(&resize->op->dst), scale->kernels->resize);
	if (!resize->sampler->sparse)
		tcv_yuv_choose_all(yuv);
	return yuv;
}

static struct tcv_tensor *plan_tensor(const struct resize *resize,
				      const void *table, uintptr_t *arena)
{
	const struct tcv_scale *scale = &resize->scale;
	const struct drm_tinycv_op *op = resize->op;
	struct tcv_tensor *tensor = tcv_tensor_carve(&scale->shape, arena);
	u8 fill[TCV_COLOURS] = {};
	bool bgr = blue_first(&op->dst);

	for (u32 c = 0; is_letterbox(op) && c < TCV_COLOURS; c++)
		fill[c] = op->letterbox.fill[bgr ? 2 - c : c];

	tensor->kernels = scale->kernels->resize;
	tensor->image = &op->dst;
	tensor->content = resize->content;
	tensor->table = is_letterbox(op) ? table : NULL;
	tensor->channels = scale->shape.channels;
	tensor->reverse = !scale->source.yuv && blue_first(&op->src) != bgr;
	tcv_tensor_plan(tensor, fill);
	return tensor;
}

static void resize_plan(void *state, const struct tcv_task *task,
			const struct tcv_kernels *kernels)
{
	const struct drm_tinycv_op *op = &task->op;
	uintptr_t arena = (uintptr_t)state;
	struct resize *resize = tcv_carve(&arena, sizeof(*resize));
	struct tcv_scale *scale = &resize->scale;

	describe(resize, op);
	scale->kernels = kernels;
	scale->source = (struct tcv_source){
		.stride = op->src.planes[0].stride,
		.pixel = tcv_pixel_size(&op->src),
	};
	scale->sink = (struct tcv_sink){ .stride = op->dst.planes[0].stride };
	if (scale->shape.read_work)
		scale->source.yuv = plan_yuv(resize, &arena);
	if (makes_tensor(op))
		scale->sink.tensor = plan_tensor(resize, task->table, &arena);

	resize->sampler_state = tcv_carve(&arena, 0);
	resize->sampler->plan(resize->sampler_state, scale);
}

static void resize_start(void *state, const struct tcv_band *band)
{
	struct resize *resize = state;
	struct tcv_source *source = &resize->scale.source;
	struct tcv_sink *sink = &resize->scale.sink;
	u32 top = resize->content.y;
	u32 first = max(band->first, top);
	u32 end = min(band->end, top + resize->content.height);

	if (source->yuv)
		tcv_yuv_start(source->yuv, band);
	else
		source->first = band->src[0] + resize->crop.y * source->stride +
				(size_t)resize->crop.x * source->pixel;

	if (sink->tensor)
		tcv_tensor_start(sink->tensor, band, sink);
	else
		sink->first = band->dst[0];

	resize->sampling = first < end;
	if (resize->sampling)
		resize->sampler->start(resize->sampler_state, first - top,
				       end - top);
}

static bool resize_run(void *state, s32 *budget)
{
	struct resize *resize = state;
	struct tcv_tensor *tensor = resize->scale.sink.tensor;

	if (tensor && !tcv_tensor_bars(tensor, budget))
		return false;
	return !resize->sampling ||
	       resize->sampler->run(resize->sampler_state, budget);
}

const struct tcv_op tcv_resize_op = {
	.params_size = sizeof(struct drm_tinycv_resize),
	.check = resize_check,
	.plan = resize_plan,
	.start = resize_start,
	.run = resize_run,
};

const struct tcv_op tcv_letterbox_op = {
	.params_size = sizeof(struct drm_tinycv_letterbox),
	.check = letterbox_check,
	.plan = resize_plan,
	.start = resize_start,
	.run = resize_run,
};

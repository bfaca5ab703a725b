// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The resize and letterbox operations: what they accept, and what they ask of
 * scale.h. A resize that converts colours is a letterbox with no bars or table.
 */
#include "scale.h"

/* A conversion gives red, green and blue, as a table and a fill have them. */
#define COLOURS ((u32)ARRAY_SIZE(((struct drm_tinycv_letterbox *)0)->fill))

#define FORMATS_PACKED_COLOUR                                       \
	(BIT(DRM_TINYCV_FORMAT_NONE) | BIT(DRM_TINYCV_FORMAT_RGB) | \
	 BIT(DRM_TINYCV_FORMAT_BGR))
#define FORMATS_PLANAR \
	(BIT(DRM_TINYCV_FORMAT_RGB_PLANAR) | BIT(DRM_TINYCV_FORMAT_BGR_PLANAR))
#define TYPES_TENSOR                                         \
	(BIT(DRM_TINYCV_TYPE_U8) | BIT(DRM_TINYCV_TYPE_S8) | \
	 BIT(DRM_TINYCV_TYPE_F16) | BIT(DRM_TINYCV_TYPE_F32))

static bool is_letterbox(const struct drm_tinycv_op *op)
{
	return op->kind == DRM_TINYCV_OP_LETTERBOX;
}

static bool converts(const struct drm_tinycv_op *op)
{
	return is_letterbox(op) || tcv_is_yuv(&op->src) ||
	       (op->src.format && op->dst.format &&
		op->src.format != op->dst.format);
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

static void describe(struct tcv_scaling *job, const struct tcv_task *task)
{
	const struct drm_tinycv_op *op = &task->op;
	bool boxed = is_letterbox(op), bgr = tcv_is_blue_first(&op->dst);
	const struct drm_tinycv_resize *params = boxed ? &op->letterbox.resize :
							 &op->resize;

	*job = (struct tcv_scaling){
		.src = &op->src,
		.dst = &op->dst,
		.crop = part_of(&op->src, &params->crop),
		.content = part_of(&op->dst,
				   boxed ? &op->letterbox.content : NULL),
		.filter = params->filter,
		.coords = params->coords,
		.reorder = converts(op),
		.table = boxed ? task->table : NULL,
	};
	for (u32 c = 0; boxed && c < COLOURS; c++)
		job->fill[c] = op->letterbox.fill[bgr ? COLOURS - 1 - c : c];
}

static void add_needs(const struct tcv_task *task, struct tcv_needs *needs)
{
	struct tcv_scaling job;

	describe(&job, task);
	tcv_scale_needs(&job, needs);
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
	    tcv_check_filter(params->filter, params->coords, why))
		return tcv_refuse_within(why, name, tcv_errno(why));

	return tcv_check_supported(why, "src.type", src->type,
				   tcv_filter_types(params->filter));
}

static int check_colours(const struct drm_tinycv_op *op, u64 dst_formats,
			 u64 dst_types, struct drm_tinycv_refusal *why)
{
	u32 channels = tcv_channels(&op->src);

	if (tcv_check_supported(why, "src.format", op->src.format,
				tcv_source_formats()) ||
	    tcv_check_supported(why, "dst.format", op->dst.format,
				dst_formats) ||
	    tcv_check_supported(why, "src.type", op->src.type,
				BIT(DRM_TINYCV_TYPE_U8)) ||
	    tcv_check_supported(why, "dst.type", op->dst.type, dst_types) ||
	    tcv_check_equal(why, "dst.channels", tcv_channels(&op->dst),
			    COLOURS))
		return tcv_errno(why);

	if (channels == 2 || channels > TCV_MAX_APART)
		return tcv_refuse(why, DRM_TINYCV_REASON_UNSUPPORTED,
				  "src.channels", channels, 0);
	return 0;
}

static int check_pixels(const struct drm_tinycv_op *op,
			struct drm_tinycv_refusal *why)
{
	if (!converts(op))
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

	add_needs(task, needs);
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

	add_needs(task, needs);
	return 0;
}

static size_t letterbox_table_size(const struct drm_tinycv_op *op)
{
	return (size_t)tcv_type_size(op->dst.type) * COLOURS *
	       DRM_TINYCV_TABLE_ENTRIES;
}

static void resize_plan(const struct tcv_task *task,
			const struct tcv_kernels *kernels, u64 *arena)
{
	struct tcv_scaling job;

	describe(&job, task);
	tcv_scale_plan(&job, kernels, arena);
}

const struct tcv_op tcv_resize_op = {
	.params_size = sizeof(struct drm_tinycv_resize),
	.check = resize_check,
	.plan = resize_plan,
	.open = tcv_scale_open,
	.start = tcv_scale_start,
	.run = tcv_scale_run,
};

const struct tcv_op tcv_letterbox_op = {
	.params_size = sizeof(struct drm_tinycv_letterbox),
	.table_at = offsetof(struct drm_tinycv_op, letterbox.table),
	.table_size = letterbox_table_size,
	.check = letterbox_check,
	.plan = resize_plan,
	.open = tcv_scale_open,
	.start = tcv_scale_start,
	.run = tcv_scale_run,
};

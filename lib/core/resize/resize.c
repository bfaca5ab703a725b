// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The resize and letterbox operations: their checks, and their description as a
 * canvas. A resize that converts colours is a letterbox with no bars or table.
 */
#include "canvas.h"
#include "pixels/mapping.h"
#include "plain.h"

#define LETTERBOX_FLAGS                                                  \
	(DRM_TINYCV_LETTERBOX_PAD_CROP | DRM_TINYCV_LETTERBOX_OVERHANG | \
	 DRM_TINYCV_LETTERBOX_SCALE_FIRST | DRM_TINYCV_LETTERBOX_ZERO_FILL)

#define CAMERA_TYPES (BIT(DRM_TINYCV_TYPE_U8) | BIT(DRM_TINYCV_TYPE_U16))

static bool is_letterbox(const struct drm_tinycv_op *op)
{
	return op->kind == DRM_TINYCV_OP_LETTERBOX;
}

static const struct drm_tinycv_resize *resize_of(const struct drm_tinycv_op *op)
{
	return is_letterbox(op) ? &op->letterbox.resize : &op->resize;
}

static bool converts(const struct drm_tinycv_op *op)
{
	return is_letterbox(op) || tcv_is_yuv(&op->dst) ||
	       !tcv_usable_as(&op->src, TCV_USE_INTERLEAVED) ||
	       (op->src.format && op->dst.format &&
		tcv_formats_differ(op->src.format, op->dst.format));
}

/* The uncached hint applies only to camera-like pixels. Others are read in place. */
static bool copies_rows(const struct drm_tinycv_op *op)
{
	return (op->hints & DRM_TINYCV_HINT_UNCACHED) &&
	       (BIT(op->src.type) & CAMERA_TYPES) &&
	       tcv_channels(&op->src) <= TCV_MAX_PLANAR_CHANNELS;
}

static struct tcv_area part_of(const struct drm_tinycv_image *image,
			       const struct drm_tinycv_rect *rect)
{
	if (tcv_means_all(rect))
		return (struct tcv_area){ 0, 0, image->width, image->height };
	return (struct tcv_area){ rect->x, rect->y, rect->width, rect->height };
}

static void set_fill(struct tcv_target *target,
		     const struct drm_tinycv_letterbox *params)
{
	const size_t size = tcv_value_size(target);
	u16 rgb[TCV_COLOURS];

	for (u32 c = 0; c < TCV_COLOURS; c++)
		rgb[c] = params->fill_high[c] << 8 | params->fill[c];
	for (u32 c = 0; c < TCV_COLOURS; c++)
		tcv_store_sized(target->fill + c * size,
				rgb[target->reversed ? TCV_COLOURS - 1 - c : c],
				size);
	memset(target->fill + TCV_COLOURS * size, TCV_OPAQUE, size);
	if (target->channels == 1)
		tcv_store_sized(target->fill, tcv_gray16_of(rgb), size);
}

static void describe_letterbox(struct tcv_canvas *canvas,
			       const struct tcv_task *task,
			       const struct drm_tinycv_image *dst)
{
	const struct drm_tinycv_letterbox *params = &task->op.letterbox;
	struct tcv_area content = part_of(dst, &params->content);
	struct tcv_stage_job *picture = &canvas->picture;

	canvas->x = content.x;
	canvas->y = content.y;
	canvas->zero_fill = params->flags & DRM_TINYCV_LETTERBOX_ZERO_FILL;
	canvas->zero_point = params->zero_point;
	picture->width = content.width;
	picture->height = content.height;
	picture->orient = tcv_orientation(0, params->orient);
	picture->target.table = task->table;
	picture->target.from16 = task->op.src.type == DRM_TINYCV_TYPE_U16;
	set_fill(&picture->target, params);

	if ((params->flags & DRM_TINYCV_LETTERBOX_SCALE_FIRST) &&
	    picture->frame.matrix &&
	    tcv_frame_holds(&picture->frame, &picture->crop))
		picture->order = TCV_SCALE_FIRST;
}

void tcv_resize_describe(struct tcv_canvas *canvas, const struct tcv_task *task)
{
	const struct drm_tinycv_op *op = &task->op;
	struct tcv_stage_job *picture = &canvas->picture;
	struct drm_tinycv_image room;
	const struct drm_tinycv_image *dst = tcv_canvas_image(op, &room);

	canvas->x = 0;
	canvas->y = 0;
	canvas->width = dst->width;
	canvas->height = dst->height;
	canvas->zero_fill = false;

	tcv_frame_of(&picture->frame, &op->src);
	picture->frame.uncached = copies_rows(op);
	tcv_target_of(&picture->target, dst, NULL);
	picture->packer = NULL;
	picture->warp = NULL;
	picture->crop = part_of(&op->src, &resize_of(op)->crop);
	picture->width = canvas->width;
	picture->height = canvas->height;
	picture->filter = resize_of(op)->filter;
	picture->coords = resize_of(op)->coords;
	picture->order = TCV_CONVERT_FIRST;
	picture->orient = (struct tcv_orientation){};
	picture->backwards = false;
	picture->x_shift = picture->frame.x_shift;
	picture->y_shift = picture->frame.y_shift;

	if (is_letterbox(op))
		describe_letterbox(canvas, task, dst);
	else if (!converts(op))
		picture->target.reversed = picture->frame.reversed;
}

static int check_near(const struct drm_tinycv_rect *rect, u32 longest,
		      struct drm_tinycv_refusal *why)
{
	if (tcv_check_range(why, "width", rect->width, 1, longest) ||
	    tcv_check_range(why, "height", rect->height, 1, longest) ||
	    tcv_check_signed(why, "x", (s32)rect->x, -TCV_MAX_OFFSET,
			     TCV_MAX_OFFSET) ||
	    tcv_check_signed(why, "y", (s32)rect->y, -TCV_MAX_OFFSET,
			     TCV_MAX_OFFSET))
		return tcv_errno(why);
	return 0;
}

/* If @longest is not 0, @rect may leave @image and have sides up to that. */
static int check_rect(const struct drm_tinycv_rect *rect, const char *name,
		      const struct drm_tinycv_image *image, u32 longest,
		      struct drm_tinycv_refusal *why)
{
	if (tcv_means_all(rect))
		return 0;
	return tcv_refuse_within(why, name,
				 longest ? check_near(rect, longest, why) :
					   tcv_check_inside(rect, image, why));
}

static int check_filter(const struct drm_tinycv_resize *params,
			struct drm_tinycv_refusal *why)
{
	if (tcv_check_enum(why, "filter", params->filter,
			   tcv_filter_count - 1) ||
	    tcv_check_enum(why, "coords", params->coords,
			   DRM_TINYCV_COORDS_ASYMMETRIC) ||
	    tcv_check_supported(why, "coords", params->coords,
				tcv_filter(params->filter)->coords))
		return tcv_errno(why);
	return 0;
}

static int check_sampling(const struct drm_tinycv_op *op, const char *name,
			  bool padded, struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_resize *params = resize_of(op);
	const struct tcv_filter *filter = tcv_filter(params->filter);
	u32 channels = tcv_channels(&op->src);

	if (check_rect(&params->crop, "crop", &op->src,
		       padded ? TCV_MAX_SIZE : 0, why) ||
	    check_filter(params, why))
		return tcv_refuse_within(why, name, tcv_errno(why));

	if (filter->channels && channels > filter->channels)
		return tcv_refuse(why, DRM_TINYCV_REASON_UNSUPPORTED,
				  "src.channels", channels, 0);
	return tcv_check_supported(why, "src.type", op->src.type,
				   filter->types);
}

static int check_pixels(const struct drm_tinycv_op *op,
			struct drm_tinycv_refusal *why)
{
	return converts(op) ? tcv_check_conversion(op, why) :
			      tcv_check_same_pixels(op, why);
}

static int resize_check(const struct tcv_task *task, struct tcv_needs *needs,
			struct drm_tinycv_refusal *why)
{
	const struct tcv_op *plain;

	if (check_pixels(&task->op, why) ||
	    check_sampling(&task->op, "resize", false, why))
		return tcv_errno(why);

	plain = tcv_plain_resize(&task->op);
	if (plain)
		return plain->check(task, needs, why);
	tcv_canvas_needs(task, needs);
	return 0;
}

static int check_fill(const struct drm_tinycv_op *op,
		      struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_letterbox *params = &op->letterbox;
	bool zeros = params->flags & DRM_TINYCV_LETTERBOX_ZERO_FILL;

	if ((zeros || op->src.type == DRM_TINYCV_TYPE_U8) &&
	    tcv_check_zero(why, "letterbox.fill_high", params->fill_high,
			   sizeof(params->fill_high)))
		return tcv_errno(why);
	if (!zeros)
		return tcv_check_zero(why, "letterbox.zero_point",
				      &params->zero_point,
				      sizeof(params->zero_point));

	/* What surrounds a padded crop is filtered, so it needs a source's value. */
	if (tcv_check_equal(why, "letterbox.flags", params->flags,
			    params->flags & ~DRM_TINYCV_LETTERBOX_PAD_CROP) ||
	    tcv_check_zero(why, "letterbox.fill", params->fill,
			   sizeof(params->fill)) ||
	    tcv_check_zero_point(why, "letterbox.zero_point",
				 params->zero_point, op->dst.type))
		return tcv_errno(why);
	return 0;
}

static int check_content(const struct drm_tinycv_op *op,
			 struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_letterbox *params = &op->letterbox;
	bool overhangs = params->flags & DRM_TINYCV_LETTERBOX_OVERHANG;
	struct drm_tinycv_image room;

	return check_rect(&params->content, "letterbox.content",
			  tcv_canvas_image(op, &room),
			  overhangs ? TCV_MAX_CONTENT : 0, why);
}

static int letterbox_check(const struct tcv_task *task, struct tcv_needs *needs,
			   struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_op *op = &task->op;
	const struct drm_tinycv_letterbox *params = &op->letterbox;

	if (tcv_check_flags(why, "letterbox.flags", params->flags,
			    LETTERBOX_FLAGS) ||
	    tcv_check_flags(why, "letterbox.orient", params->orient,
			    TCV_ORIENT_FLAGS) ||
	    (tcv_is_packed(op) &&
	     tcv_check_packing(&params->packing, &op->dst, why)) ||
	    tcv_check_tensor(task, "letterbox.table", CAMERA_TYPES, why) ||
	    check_sampling(op, "letterbox.resize",
			   params->flags & DRM_TINYCV_LETTERBOX_PAD_CROP,
			   why) ||
	    check_content(op, why) || check_fill(op, why) ||
	    tcv_check_zero(why, "letterbox.pad", params->pad,
			   sizeof(params->pad)))
		return tcv_errno(why);

	tcv_canvas_needs(task, needs);
	return 0;
}

const struct tcv_op tcv_resize_op = {
	.params_size = sizeof(struct drm_tinycv_resize),
	.check = resize_check,
	.plan = tcv_canvas_plan,
	.open = tcv_canvas_open,
	.start = tcv_canvas_start,
	.run = tcv_canvas_run,
};

const struct tcv_op tcv_letterbox_op = {
	.params_size = sizeof(struct drm_tinycv_letterbox),
	.table_at = offsetof(struct drm_tinycv_op, letterbox.table),
	.table_size = tcv_tensor_table_size,
	.check = letterbox_check,
	.plan = tcv_canvas_plan,
	.open = tcv_canvas_open,
	.start = tcv_canvas_start,
	.run = tcv_canvas_run,
};

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The warp operation: its checks, and its description as a canvas. */
#include "geometry.h"
#include "pixels/mapping.h"
#include "resize/canvas.h"

#define CAMERA_TYPES (BIT(DRM_TINYCV_TYPE_U8) | BIT(DRM_TINYCV_TYPE_U16))
#define LINEAR_TYPES (CAMERA_TYPES | BIT(DRM_TINYCV_TYPE_F32))

/*
 * Whether the destination has the source's pixels, and is not a tensor. With u8,
 * three channels or a format make it one.
 */
static bool keeps_pixels(const struct tcv_task *task)
{
	const struct drm_tinycv_op *op = &task->op;

	if (task->table || tcv_is_packed(op) || op->dst.type != op->src.type)
		return false;
	return op->dst.type != DRM_TINYCV_TYPE_U8 ||
	       (!op->dst.format && op->dst.channels != TCV_COLOURS &&
		op->dst.channels == tcv_channels(&op->src) &&
		tcv_usable_as(&op->src, TCV_USE_INTERLEAVED));
}

static struct drm_tinycv_rect content_of(const struct drm_tinycv_op *op,
					 const struct drm_tinycv_image *canvas)
{
	if (tcv_means_all(&op->warp.content))
		return (struct drm_tinycv_rect){ 0, 0, canvas->width,
						 canvas->height };
	return op->warp.content;
}

void tcv_warp_describe(struct tcv_canvas *canvas, const struct tcv_task *task)
{
	const struct drm_tinycv_op *op = &task->op;
	const struct drm_tinycv_warp *params = &op->warp;
	struct tcv_stage_job *picture = &canvas->picture;
	struct tcv_target *target = &picture->target;
	struct drm_tinycv_image room;
	const struct drm_tinycv_image *dst = tcv_canvas_image(op, &room);
	const struct drm_tinycv_rect content = content_of(op, dst);
	size_t size;

	*canvas = (struct tcv_canvas){
		.picture = { .warp = op,
			     .width = content.width,
			     .height = content.height },
		.x = content.x,
		.y = content.y,
		.width = dst->width,
		.height = dst->height,
		.zero_fill = params->flags & DRM_TINYCV_WARP_ZERO_FILL,
		.zero_point = params->zero_point,
	};
	tcv_frame_of(&picture->frame, &op->src);
	tcv_target_of(target, dst, task->table);
	if (keeps_pixels(task))
		target->reversed = picture->frame.reversed;
	else
		target->from16 = op->src.type == DRM_TINYCV_TYPE_U16;

	size = tcv_value_size(target);
	for (u32 c = 0; c < TCV_WARP_CHANNELS; c++) {
		picture->border[c] = params->value[c] | params->wide_value[c];
		tcv_store_sized(target->fill + c * size, params->fill[c], size);
	}
}

static int check_kept_pixels(const struct drm_tinycv_op *op,
			     struct drm_tinycv_refusal *why)
{
	const u32 channels = tcv_channels(&op->src);

	if (tcv_check_same_pixels(op, why))
		return tcv_errno(why);
	if (op->src.format && op->dst.format &&
	    tcv_formats_differ(op->src.format, op->dst.format))
		return tcv_check_equal(why, "dst.format", op->dst.format,
				       op->src.format);
	if (op->warp.filter == DRM_TINYCV_FILTER_NEAREST)
		return 0;
	if (channels > TCV_WARP_CHANNELS)
		return tcv_refuse(why, DRM_TINYCV_REASON_UNSUPPORTED,
				  "src.channels", channels, TCV_WARP_CHANNELS);
	return tcv_check_supported(why, "src.type", op->src.type, LINEAR_TYPES);
}

static int check_pixels(const struct tcv_task *task,
			struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_op *op = &task->op;
	const struct drm_tinycv_warp *params = &op->warp;

	if (tcv_check_enum(why, "warp.filter", params->filter,
			   tcv_filter_count - 1) ||
	    tcv_check_supported(why, "warp.filter", params->filter,
				BIT(DRM_TINYCV_FILTER_LINEAR) |
					BIT(DRM_TINYCV_FILTER_NEAREST)) ||
	    (tcv_is_packed(op) &&
	     tcv_check_named_packing("warp.packing", &params->packing, &op->dst,
				     why)))
		return tcv_errno(why);
	if (keeps_pixels(task))
		return check_kept_pixels(op, why);
	return tcv_check_tensor(task, "warp.table", CAMERA_TYPES, why);
}

/*
 * Checks a value for each of the most channels, each of @size bytes. The first
 * @used are elements of @type, and the rest are zero.
 */
static int check_values(struct drm_tinycv_refusal *why, const char *field,
			const void *values, size_t size, u32 used, u32 type)
{
	const u8 *value = values;

	for (u32 c = 0; c < used; c++, value += size)
		if (tcv_check_range(why, field, tcv_load_sized(value, size), 0,
				    BIT_ULL(8 * tcv_type_size(type)) - 1))
			return tcv_errno(why);
	return tcv_check_zero(why, field, value,
			      (TCV_WARP_CHANNELS - used) * size);
}

static int check_border(const struct drm_tinycv_op *op, u32 channels,
			struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_warp *params = &op->warp;
	const u32 type = op->src.type;
	u32 used = channels > TCV_WARP_CHANNELS ? 1 : channels;

	if (params->mode != DRM_TINYCV_BORDER_CONSTANT)
		used = 0;
	if (tcv_check_enum(why, "warp.mode", params->mode,
			   DRM_TINYCV_BORDER_WRAP) ||
	    tcv_check_supported(why, "warp.mode", params->mode,
				BIT(DRM_TINYCV_BORDER_CONSTANT) |
					BIT(DRM_TINYCV_BORDER_REPLICATE)) ||
	    check_values(why, "warp.value", params->value, sizeof(u8),
			 type == DRM_TINYCV_TYPE_U8 ? used : 0, type) ||
	    check_values(why, "warp.wide_value", params->wide_value,
			 sizeof(u32), type == DRM_TINYCV_TYPE_U8 ? 0 : used,
			 type))
		return tcv_errno(why);
	return 0;
}

static int check_bars(const struct tcv_task *task,
		      const struct drm_tinycv_image *canvas,
		      struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_op *op = &task->op;
	const struct drm_tinycv_warp *params = &op->warp;
	const struct drm_tinycv_rect content = content_of(op, canvas);
	const u32 channels = tcv_channels(canvas);
	const bool can_fill = !keeps_pixels(task) ||
			      (op->src.type == DRM_TINYCV_TYPE_U8 &&
			       channels <= TCV_WARP_CHANNELS);
	const bool zeros = params->flags & DRM_TINYCV_WARP_ZERO_FILL;

	if (tcv_check_flags(why, "warp.flags", params->flags,
			    DRM_TINYCV_WARP_ZERO_FILL) ||
	    tcv_refuse_within(why, "warp.content",
			      tcv_check_inside(&content, canvas, why)) ||
	    check_values(why, "warp.fill", params->fill, sizeof(u16),
			 can_fill && !zeros ? channels : 0, op->src.type))
		return tcv_errno(why);
	if (!can_fill && (tcv_check_equal(why, "warp.content.width",
					  content.width, canvas->width) ||
			  tcv_check_equal(why, "warp.content.height",
					  content.height, canvas->height)))
		return tcv_errno(why);
	if (zeros)
		return tcv_check_zero_point(why, "warp.zero_point",
					    params->zero_point, canvas->type);
	return tcv_check_zero(why, "warp.zero_point", &params->zero_point,
			      sizeof(params->zero_point));
}

static int check_parameters(const struct tcv_task *task,
			    struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_op *op = &task->op;
	struct drm_tinycv_image room;
	const struct drm_tinycv_image *canvas = tcv_canvas_image(op, &room);
	const struct drm_tinycv_rect content = content_of(op, canvas);

	if (check_border(op, tcv_channels(canvas), why) ||
	    check_bars(task, canvas, why) ||
	    tcv_check_geometry(&op->warp, content.width, content.height, why) ||
	    tcv_check_zero(why, "warp.pad", &op->warp.pad,
			   sizeof(op->warp.pad)))
		return tcv_errno(why);
	return 0;
}

static int warp_check(const struct tcv_task *task, struct tcv_needs *needs,
		      struct drm_tinycv_refusal *why)
{
	if (check_pixels(task, why) || check_parameters(task, why))
		return tcv_errno(why);

	tcv_canvas_needs(task, needs);
	return 0;
}

const struct tcv_op tcv_warp_op = {
	.params_size = sizeof(struct drm_tinycv_warp),
	.table_at = offsetof(struct drm_tinycv_op, warp.table),
	.table_size = tcv_tensor_table_size,
	.check = warp_check,
	.plan = tcv_canvas_plan,
	.open = tcv_canvas_open,
	.start = tcv_canvas_start,
	.run = tcv_canvas_run,
};

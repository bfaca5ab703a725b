// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Checks of a destination against its source, which operations share. */
#include "pixels/encoder.h"
#include "pixels/mapping.h"
#include "pixels/packer.h"

int tcv_check_same_pixels(const struct drm_tinycv_op *op,
			  struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_image *src = &op->src, *dst = &op->dst;

	if (tcv_check_use(why, "src.format", src, TCV_USE_INTERLEAVED) ||
	    tcv_check_use(why, "dst.format", dst, TCV_USE_INTERLEAVED) ||
	    tcv_check_equal(why, "dst.type", dst->type, src->type) ||
	    tcv_check_equal(why, "dst.channels", tcv_channels(dst),
			    tcv_channels(src)))
		return tcv_errno(why);
	return 0;
}

int tcv_check_dst_size(const struct drm_tinycv_op *op, u64 width, u64 height,
		       struct drm_tinycv_refusal *why)
{
	if (tcv_check_equal(why, "dst.width", op->dst.width, width) ||
	    tcv_check_equal(why, "dst.height", op->dst.height, height))
		return tcv_errno(why);
	return 0;
}

int tcv_check_inside(const struct drm_tinycv_rect *rect,
		     const struct drm_tinycv_image *image,
		     struct drm_tinycv_refusal *why)
{
	if (tcv_check_range(why, "x", rect->x, 0, image->width - 1) ||
	    tcv_check_range(why, "y", rect->y, 0, image->height - 1) ||
	    tcv_check_range(why, "width", rect->width, 1,
			    image->width - rect->x) ||
	    tcv_check_range(why, "height", rect->height, 1,
			    image->height - rect->y))
		return tcv_errno(why);
	return 0;
}

#define TYPES_TENSOR                                           \
	(BIT(DRM_TINYCV_TYPE_U8) | BIT(DRM_TINYCV_TYPE_S8) |   \
	 BIT(DRM_TINYCV_TYPE_S16) | BIT(DRM_TINYCV_TYPE_F16) | \
	 BIT(DRM_TINYCV_TYPE_BF16) | BIT(DRM_TINYCV_TYPE_F32))

/* Only the scaling of planes has more than 8 bits, so nothing else may promise ten. */
static int check_depth(const struct drm_tinycv_op *op,
		       struct drm_tinycv_refusal *why)
{
	const bool deep = tcv_format_is_10_bit(tcv_format_of(&op->src));

	if (!tcv_format_is_10_bit(tcv_format_of(&op->dst)) ||
	    (!deep && op->src.type == DRM_TINYCV_TYPE_U8))
		return 0;
	if (!deep || op->kind == DRM_TINYCV_OP_WARP)
		return tcv_refuse(why, DRM_TINYCV_REASON_UNSUPPORTED,
				  "dst.format", op->dst.format, 0);
	if (tcv_check_equal(why, "dst.matrix", op->dst.matrix,
			    op->src.matrix) ||
	    tcv_check_equal(why, "dst.range", op->dst.range, op->src.range))
		return tcv_errno(why);
	return 0;
}

static int check_colours(const struct drm_tinycv_op *op, u64 src_types,
			 u64 dst_types, struct drm_tinycv_refusal *why)
{
	u32 channels = tcv_channels(&op->src);

	if (tcv_check_use(why, "src.format", &op->src, TCV_USE_SOURCE) ||
	    tcv_check_use(why, "dst.format", &op->dst, TCV_USE_DST) ||
	    tcv_check_supported(why, "src.type", op->src.type, src_types) ||
	    tcv_check_supported(why, "dst.type", op->dst.type, dst_types) ||
	    check_depth(op, why) ||
	    (!op->dst.format && !tcv_is_packed(op) &&
	     tcv_check_equal(why, "dst.channels", op->dst.channels,
			     TCV_COLOURS)))
		return tcv_errno(why);

	if (channels == 2 || channels > TCV_MAX_PLANAR_CHANNELS)
		return tcv_refuse(why, DRM_TINYCV_REASON_UNSUPPORTED,
				  "src.channels", channels, 0);
	return 0;
}

int tcv_check_conversion(const struct drm_tinycv_op *op,
			 struct drm_tinycv_refusal *why)
{
	return check_colours(op, BIT(DRM_TINYCV_TYPE_U8),
			     BIT(DRM_TINYCV_TYPE_U8), why);
}

/* The channels of a tensor that its table maps. Safe on an unchecked operation. */
static size_t colours_of(const struct drm_tinycv_op *op)
{
	const struct tcv_format *format =
		tcv_format(tcv_is_packed(op) ? tcv_packing_of(op)->format :
					       op->dst.format);

	return format && format->kind == TCV_KIND_GRAY ? 1 : TCV_COLOURS;
}

static int check_mappings(const struct tcv_task *task, const char *table,
			  struct drm_tinycv_refusal *why)
{
	size_t colours = colours_of(&task->op);

	for (u32 c = 0; task->table && c < colours; c++) {
		struct drm_tinycv_mapping mapping =
			tcv_mapping_at(task->table, c);

		if (tcv_check_mapping(&mapping, task->op.dst.type, why))
			return tcv_refuse_within(why, table, tcv_errno(why));
	}
	return 0;
}

/* YUV is a frame: its values are not mapped, and zeros are no colour in it. */
static int check_yuv(const struct tcv_task *task, const char *table,
		     struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_op *op = &task->op;

	if (task->table)
		return tcv_refuse(why, DRM_TINYCV_REASON_NOT_ZERO, table, 1, 0);
	if (op->kind == DRM_TINYCV_OP_WARP)
		return tcv_check_equal(why, "warp.flags", op->warp.flags,
				       op->warp.flags &
					       ~DRM_TINYCV_WARP_ZERO_FILL);
	return tcv_check_equal(why, "letterbox.flags", op->letterbox.flags,
			       op->letterbox.flags &
				       ~DRM_TINYCV_LETTERBOX_ZERO_FILL);
}

int tcv_check_tensor(const struct tcv_task *task, const char *table,
		     u64 src_types, struct drm_tinycv_refusal *why)
{
	if (check_colours(&task->op, src_types, TYPES_TENSOR, why))
		return tcv_errno(why);
	if (tcv_is_yuv(&task->op.dst))
		return check_yuv(task, table, why);
	if (task->op.src.type == DRM_TINYCV_TYPE_U16)
		return check_mappings(task, table, why);
	if (!task->table && task->op.dst.type != DRM_TINYCV_TYPE_U8)
		return tcv_refuse(why, DRM_TINYCV_REASON_TOO_SMALL, table, 0,
				  1);
	return 0;
}

size_t tcv_tensor_table_size(const struct drm_tinycv_op *op)
{
	size_t colours = colours_of(op);

	if (op->src.type == DRM_TINYCV_TYPE_U16)
		return colours * sizeof(struct drm_tinycv_mapping);
	return colours * DRM_TINYCV_TABLE_ENTRIES * tcv_type_size(op->dst.type);
}

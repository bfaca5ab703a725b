// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The checks that all operations share. */
#include "op.h"

void tcv_get_limits(struct drm_tinycv_limits *limits)
{
	limits->size = TCV_MAX_SIZE;
	limits->channels = TCV_MAX_CHANNELS;
	limits->batch = TCV_MAX_BATCH;
	limits->stride = TCV_MAX_STRIDE;
	limits->window = TCV_MAX_WINDOW;
	limits->ops = TCV_MAX_OPS;
	limits->batch_stride = TCV_MAX_BATCH_STRIDE;
	limits->scratch_bytes = TCV_MAX_SCRATCH;
	limits->work = TCV_MAX_WORK;
}

static int check_colour(const struct drm_tinycv_image *image,
			struct drm_tinycv_refusal *why)
{
	u32 type = tcv_format_of(image)->type ?: image->type;

	if (tcv_format_is_u8(tcv_format_of(image)) &&
	    tcv_check_supported(why, "type", image->type,
				BIT(DRM_TINYCV_TYPE_U8)))
		return tcv_errno(why);

	if (!tcv_is_yuv(image)) {
		if (tcv_check_equal(why, "type", image->type, type) ||
		    tcv_check_equal(why, "matrix", image->matrix, 0) ||
		    tcv_check_equal(why, "range", image->range, 0))
			return tcv_errno(why);
		return 0;
	}

	if (tcv_check_enum(why, "matrix", image->matrix,
			   DRM_TINYCV_MATRIX_BT709) ||
	    tcv_check_enum(why, "range", image->range, DRM_TINYCV_RANGE_FULL))
		return tcv_errno(why);
	return 0;
}

static int check_channels(const struct drm_tinycv_image *image,
			  struct drm_tinycv_refusal *why)
{
	if (!tcv_format_of(image)->channels)
		return tcv_check_range(why, "channels", image->channels, 1,
				       TCV_MAX_CHANNELS);
	if (!image->channels)
		return 0;
	return tcv_check_equal(why, "channels", image->channels,
			       tcv_channels(image));
}

int tcv_check_shape(const struct drm_tinycv_image *image,
		    struct drm_tinycv_refusal *why)
{
	if (tcv_check_enum(why, "type", image->type, TCV_LAST_TYPE) ||
	    tcv_check_enum(why, "format", image->format,
			   tcv_format_count - 1) ||
	    tcv_check_range(why, "width", image->width, 1, TCV_MAX_SIZE) ||
	    tcv_check_range(why, "height", image->height, 1, TCV_MAX_SIZE) ||
	    check_channels(image, why) || check_colour(image, why) ||
	    tcv_check_range(why, "batch", image->batch, 1, TCV_MAX_BATCH) ||
	    tcv_check_range(why, "batch_stride", image->batch_stride, 0,
			    TCV_MAX_BATCH_STRIDE) ||
	    tcv_check_zero(why, "pad", &image->pad, sizeof(image->pad)))
		return tcv_errno(why);
	return 0;
}

static int check_region(const struct tcv_region *region,
			const struct tcv_buffer *buffer, const char *name,
			struct drm_tinycv_refusal *why)
{
	int err = tcv_check_range(why, "stride", region->stride,
				  region->row_bytes, TCV_MAX_STRIDE);
	u64 extent;

	if (err)
		return tcv_refuse_within(why, name, err);

	/* The limits keep the extent below 2^61; the offset can be anything. */
	extent = tcv_region_extent(region);
	if (region->offset > U64_MAX - extent)
		return tcv_refuse(why, DRM_TINYCV_REASON_OUT_OF_BOUNDS, name,
				  U64_MAX, buffer->size);
	if (region->offset + extent > buffer->size)
		return tcv_refuse(why, DRM_TINYCV_REASON_OUT_OF_BOUNDS, name,
				  region->offset + extent, buffer->size);
	return 0;
}

static int check_plane(const struct drm_tinycv_image *image, u32 plane,
		       const struct tcv_buffer *buffer, const char *name,
		       struct drm_tinycv_refusal *why)
{
	struct tcv_region region;

	if (plane >= tcv_planes(image))
		return tcv_check_zero(why, name, &image->planes[plane],
				      sizeof(image->planes[plane]));

	region = tcv_region(image, plane);
	return check_region(&region, buffer, name, why);
}

static int check_positions(const struct tcv_task *task,
			   struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_rect *content = &task->op.warp.content;
	struct tcv_region region;

	if (tcv_check_range(why, "warp.content.width", content->width, 1,
			    TCV_MAX_SIZE) ||
	    tcv_check_range(why, "warp.content.height", content->height, 1,
			    TCV_MAX_SIZE))
		return tcv_errno(why);

	region = tcv_positions_region(&task->op);
	return check_region(&region, &task->positions, "warp.positions", why);
}

static int check_image(const struct drm_tinycv_image *image,
		       const struct tcv_buffer *buffers, bool dst,
		       struct drm_tinycv_refusal *why)
{
	int err = tcv_check_shape(image, why);

	if (err)
		return tcv_refuse_within(why, dst ? "dst" : "src", err);

	for (u32 i = 0; i < DRM_TINYCV_MAX_PLANES && !err; i++)
		err = check_plane(image, i, &buffers[i], tcv_plane_name(dst, i),
				  why);
	return err;
}

static int check_images(const struct tcv_task *task,
			struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_op *op = &task->op;

	if (tcv_in_place(op)) {
		if (tcv_check_zero(why, "src", &op->src, sizeof(op->src)) ||
		    check_image(&op->dst, task->dst, true, why))
			return tcv_errno(why);
		return 0;
	}

	if (check_image(&op->src, task->src, false, why) ||
	    check_image(&op->dst, task->dst, true, why) ||
	    tcv_check_equal(why, "dst.batch", op->dst.batch, op->src.batch) ||
	    (tcv_has_positions(op) && check_positions(task, why)))
		return tcv_errno(why);
	return 0;
}

/* Whether @region may overlap one of the first @planes planes of @image. */
static bool meets(const struct tcv_region *region, const void *id,
		  const struct drm_tinycv_image *image,
		  const struct tcv_buffer *buffers, u32 planes)
{
	for (u32 i = 0; i < planes; i++) {
		struct tcv_region other;

		if (buffers[i].id != id)
			continue;
		other = tcv_region(image, i);
		if (tcv_regions_may_overlap(region, &other))
			return true;
	}
	return false;
}

static bool meets_positions(const struct tcv_region *region, const void *id,
			    const struct tcv_task *task)
{
	struct tcv_region positions;

	if (!tcv_has_positions(&task->op) || task->positions.id != id)
		return false;
	positions = tcv_positions_region(&task->op);
	return tcv_regions_may_overlap(region, &positions);
}

static int check_overlap(const struct tcv_task *task, u32 plane,
			 struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_op *op = &task->op;
	struct tcv_region region = tcv_region(&op->dst, plane);
	const void *id = task->dst[plane].id;

	if (meets(&region, id, &op->src, task->src, tcv_src_planes(op)) ||
	    meets(&region, id, &op->dst, task->dst, plane) ||
	    meets_positions(&region, id, task))
		return tcv_refuse(why, DRM_TINYCV_REASON_OVERLAP,
				  tcv_plane_name(true, plane), region.offset,
				  0);
	if (region.batch == 1)
		return 0;

	region.batch = 1;
	return tcv_check_range(why, "dst.batch_stride", region.batch_stride,
			       tcv_region_extent(&region), U64_MAX);
}

static int check_overlaps(const struct tcv_task *task,
			  struct drm_tinycv_refusal *why)
{
	u32 planes = tcv_planes(&task->op.dst);

	for (u32 i = 0; i < DRM_TINYCV_MAX_PLANES && i < planes; i++) {
		if (check_overlap(task, i, why))
			return tcv_errno(why);
	}
	return 0;
}

int tcv_check_memory(const struct tcv_task *task,
		     struct drm_tinycv_refusal *why)
{
	return check_images(task, why) ?: check_overlaps(task, why);
}

static int add_cost(struct tcv_cost *cost, const struct tcv_needs *needs,
		    u32 batch, struct drm_tinycv_refusal *why)
{
	u64 scratch = needs->plan + needs->cursor;
	u64 work = needs->work;

	/*
	 * Skip the product if the work is over the limit already: it could
	 * overflow.
	 */
	if (work <= TCV_MAX_WORK)
		work = cost->work + work * batch;

	if (tcv_check_limit(why, "work", work, TCV_MAX_WORK) ||
	    tcv_check_limit(why, "scratch_bytes", scratch, TCV_MAX_SCRATCH))
		return tcv_errno(why);

	cost->work = work;
	cost->scratch = max_t(size_t, cost->scratch, scratch);
	cost->cursor = max_t(size_t, cost->cursor, needs->cursor);
	cost->plans += TCV_ALIGN + needs->plan;
	return 0;
}

int tcv_check(const struct tcv_task *task, struct tcv_cost *cost,
	      struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_op *op = &task->op;
	const struct tcv_op *impl = tcv_find_op(op->kind);
	struct tcv_needs needs = {};

	if (!impl)
		return tcv_refuse(why, DRM_TINYCV_REASON_UNKNOWN, "kind",
				  op->kind, 0);

	if (tcv_check_flags(why, "hints", op->hints,
			    DRM_TINYCV_HINT_UNCACHED) ||
	    tcv_check_zero(why, "params", op->params + impl->params_size,
			   sizeof(op->params) - impl->params_size) ||
	    check_images(task, why) || impl->check(task, &needs, why) ||
	    check_overlaps(task, why))
		return tcv_errno(why);

	tcv_add_own_needs(&needs);
	return add_cost(cost, &needs, op->dst.batch, why);
}

// SPDX-License-Identifier: MIT
/*
 * The checker, on any task at all: check.c.
 *
 * No solver gets through it together with the products in image.c. So image.c and
 * refusal.c are replaced by their contracts. Each stand-in proves what its
 * function's own proof assumes, and assumes only what that proof shows.
 */
#include "op.h"
#include "spec.h"

/* More than any operation measures. Nothing else is assumed of one. */
#define MAX_BYTES (1ULL << 62)
#define MAX_PARAMS sizeof(((struct drm_tinycv_op *)NULL)->params)

/* By prove_formats() and prove_no_format(). */
struct tcv_region tcv_region(const struct drm_tinycv_image *image, u32 plane)
{
	struct tcv_region region = {
		.offset = image->planes[plane].offset,
		.batch_stride = image->batch_stride,
		.batch = image->batch,
		.stride = image->planes[plane].stride,
		.rows = __CPROVER_uninterpreted_rows(image->format, plane,
						     image->height),
		.row_bytes = __CPROVER_uninterpreted_row_bytes(image->format,
							       plane,
							       image->width,
							       image->channels,
							       image->type),
	};

	prove(spec_shape_is_valid(image) && plane < spec_planes(image->format));
	assume(spec_within(region.rows, 1, 16384) && region.row_bytes);
	return region;
}

/* By prove_extent(). */
u64 tcv_region_extent(const struct tcv_region *region)
{
	u64 extent = __CPROVER_uninterpreted_extent(region->batch,
						    region->batch_stride,
						    region->rows,
						    region->stride,
						    region->row_bytes);

	prove(spec_region_is_valid(region));
	assume(extent < SPEC_MAX_EXTENT);
	return extent;
}

/* By prove_overlap(). */
bool tcv_regions_may_overlap(const struct tcv_region *a,
			     const struct tcv_region *b)
{
	prove(spec_region_is_valid(a) && spec_region_is_valid(b));
	return nondet_bool();
}

/* By prove_refusal(), as are the next two. Callers only compare it with 0. */
int tcv_errno(const struct drm_tinycv_refusal *why)
{
	return -EINVAL;
}

int tcv_refuse(struct drm_tinycv_refusal *why, enum drm_tinycv_reason reason,
	       const char *field, u64 value, u64 limit)
{
	return tcv_errno(why);
}

int tcv_refuse_within(struct drm_tinycv_refusal *why, const char *parent,
		      int err)
{
	return err;
}

/* An operation that decides as it likes. It could call check_pair.c. */
static int any_check(const struct tcv_task *task, struct tcv_needs *needs,
		     struct drm_tinycv_refusal *why)
{
	prove(spec_is_known(&task->op.src) && spec_is_known(&task->op.dst));

	needs->work = nondet_u64();
	needs->plan = nondet_u64();
	needs->cursor = nondet_u64();
	assume(needs->plan < MAX_BYTES && needs->cursor < MAX_BYTES);
	return nondet_int();
}

/* With parameters of the largest size it has no padding, and accepts the most. */
static struct tcv_op any_op = { .params_size = MAX_PARAMS, .check = any_check };

const struct tcv_op *tcv_find_op(u32 kind)
{
	return nondet_bool() ? &any_op : NULL;
}

static void check_region(struct tcv_region region, u64 size)
{
	prove(region.offset <= size &&
	      tcv_region_extent(&region) <= size - region.offset);
}

static void check_within(const struct drm_tinycv_image *image,
			 const struct tcv_buffer *buffers)
{
	/* So the engines use no plane that is not checked here. */
	prove(tcv_planes(image) == spec_planes(image->format));

	for (u32 i = 0; i < DRM_TINYCV_MAX_PLANES; i++)
		if (i < spec_planes(image->format))
			check_region(tcv_region(image, i), buffers[i].size);
}

/* A remap reads eight bytes for each pixel of its content, and others read none. */
static void check_positions(const struct tcv_task *task)
{
	const struct drm_tinycv_warp *warp = &task->op.warp;
	bool remaps = task->op.kind == DRM_TINYCV_OP_WARP &&
		      warp->geometry == DRM_TINYCV_GEOMETRY_REMAP;

	prove(tcv_has_positions(&task->op) == remaps);
	if (remaps) {
		const struct tcv_region region = {
			.offset = warp->positions.offset,
			.batch = 1,
			.stride = warp->positions.stride,
			.rows = warp->content.height,
			.row_bytes = warp->content.width * 8,
		};

		check_region(region, task->positions.size);
	}
	reachable(remaps && warp->content.height == 16384);
}

static void check_accepted(const struct tcv_task *task)
{
	const struct drm_tinycv_op *op = &task->op;
	bool in_place = op->kind == DRM_TINYCV_OP_BORDER &&
			(op->border.flags & DRM_TINYCV_BORDER_IN_PLACE);

	check_within(&op->dst, task->dst);
	if (in_place) {
		prove(!tcv_src_planes(op));
	} else {
		check_within(&op->src, task->src);
		prove(op->src.batch == op->dst.batch);
	}
	check_positions(task);

	reachable(in_place);
	reachable(op->src.format == DRM_TINYCV_FORMAT_BGR_PLANAR &&
		  op->src.type == DRM_TINYCV_TYPE_U16);
	reachable(op->src.format == DRM_TINYCV_FORMAT_I420 &&
		  op->dst.format == DRM_TINYCV_FORMAT_RGB_PLANAR &&
		  op->dst.batch == 1 << 20 && op->dst.planes[2].offset >> 63);
}

/* Each plane of an accepted task, and a remap's positions, lie within their buffers. */
void prove_check(void)
{
	struct tcv_task task = nondet_task();
	struct tcv_cost cost = nondet_cost();
	struct drm_tinycv_refusal why;

	/* What the earlier tasks of a job can have added up to. */
	assume(cost.work <= 1ULL << 37 && cost.plans < MAX_BYTES);
	if (tcv_check(&task, &cost, &why))
		return;
	check_accepted(&task);
	prove(cost.work <= 1ULL << 37);
}

/*
 * The padding after smaller parameters is read within bounds. Together with the
 * rest that is slow to solve, so an image that is refused ends the check there.
 */
void prove_padding(void)
{
	struct tcv_task task = nondet_task();
	struct drm_tinycv_refusal why;
	struct tcv_cost cost = {};

	any_op.params_size = nondet_u32();
	assume(any_op.params_size <= MAX_PARAMS);
	task.op.kind = DRM_TINYCV_OP_RESIZE;
	task.op.src.type = U32_MAX;
	prove(tcv_check(&task, &cost, &why));
	reachable(any_op.params_size == 1);
}

/* The library calls this instead when a prepared job moves to other memory. */
void prove_check_memory(void)
{
	struct tcv_task task = nondet_task();
	struct drm_tinycv_refusal why;

	if (!tcv_check_memory(&task, &why))
		check_accepted(&task);
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Fill border. Every pixel is taken from the inner image, never from another
 * part of the border, so that rows can be made in any order.
 */
#include "edge.h"
#include "kernels/prefetch.h"
#include "move.h"

#define VALUES ARRAY_SIZE(((struct drm_tinycv_border *)0)->value)

struct border {
	const struct tcv_kernels *kernels;
	struct drm_tinycv_edges size;
	u32 mode;
	bool in_place;
	u32 inner_width;
	u32 inner_height;
	u32 channels;
	u32 pixel;
	u32 step_pixels;
	size_t src_stride;
	size_t dst_stride;

	/* The constant, of which a pixel holds @value_count copies. */
	u8 value[VALUES * sizeof(u32)];
	u32 value_size;
	u32 value_count;

	/* Byte position in an inner row for each left, then right, column. */
	u32 offsets[];
};

static u32 values_used(u32 mode, u32 channels)
{
	if (mode != DRM_TINYCV_BORDER_CONSTANT)
		return 0;
	return channels <= VALUES ? channels : 1;
}

static bool has_offsets(u32 mode)
{
	return mode != DRM_TINYCV_BORDER_CONSTANT &&
	       mode != DRM_TINYCV_BORDER_REPLICATE;
}

static size_t plan_size(const struct drm_tinycv_border *border)
{
	u32 sides = border->size.left + border->size.right;

	return sizeof(struct border) +
	       (has_offsets(border->mode) ? sides : 0) * sizeof(u32);
}

static int check_values(const struct drm_tinycv_op *op,
			struct drm_tinycv_refusal *why)
{
	static const char *const names[VALUES] = {
		"border.value[0]",
		"border.value[1]",
		"border.value[2]",
		"border.value[3]",
	};
	const u32 *value = op->border.value;
	u32 used = values_used(op->border.mode, tcv_channels(&op->dst));
	u64 largest = BIT_ULL(8 * tcv_type_size(op->dst.type)) - 1;
	int err = 0;

	for (u32 i = 0; i < used && !err; i++)
		err = tcv_check_range(why, names[i], value[i], 0, largest);
	for (u32 i = used; i < VALUES && !err; i++)
		err = tcv_check_zero(why, names[i], &value[i], sizeof(*value));
	return err;
}

/* At least one pixel has to be left inside. */
static int check_fit(const struct drm_tinycv_op *op,
		     struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_edges *size = &op->border.size;
	u32 columns = op->dst.width - 1, rows = op->dst.height - 1;

	if (tcv_check_use(why, "dst.format", &op->dst, TCV_USE_INTERLEAVED) ||
	    tcv_check_range(why, "border.size.top", size->top, 0, rows) ||
	    tcv_check_range(why, "border.size.bottom", size->bottom, 0,
			    rows - size->top) ||
	    tcv_check_range(why, "border.size.left", size->left, 0, columns) ||
	    tcv_check_range(why, "border.size.right", size->right, 0,
			    columns - size->left))
		return tcv_errno(why);
	return 0;
}

static int check_images(const struct drm_tinycv_op *op,
			struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_edges *size = &op->border.size;
	u64 width = (u64)op->src.width + size->left + size->right;
	u64 height = (u64)op->src.height + size->top + size->bottom;

	if (tcv_in_place(op))
		return check_fit(op, why);
	if (tcv_check_same_pixels(op, why) ||
	    tcv_check_dst_size(op, width, height, why))
		return tcv_errno(why);
	return 0;
}

static int border_check(const struct tcv_task *task, struct tcv_needs *needs,
			struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_op *op = &task->op;
	const struct drm_tinycv_edges *size = &op->border.size;
	u32 sides = size->left + size->right, rows = op->dst.height;
	u32 middle_rows = tcv_in_place(op) ? size->top + size->bottom : rows;
	u64 pixels =
		(u64)sides * rows + (u64)(op->dst.width - sides) * middle_rows;

	if (tcv_check_enum(why, "border.mode", op->border.mode,
			   DRM_TINYCV_BORDER_WRAP) ||
	    tcv_check_flags(why, "border.flags", op->border.flags,
			    DRM_TINYCV_BORDER_IN_PLACE) ||
	    check_images(op, why) || check_values(op, why))
		return tcv_errno(why);

	tcv_move_needs(needs, plan_size(&op->border),
		       tcv_move_work(rows, pixels * tcv_channels(&op->dst)));
	return 0;
}

static void plan_offsets(struct border *b)
{
	for (u32 i = 0; i < b->size.left + b->size.right; i++) {
		s32 x = i - b->size.left;

		if (x >= 0)
			x += b->inner_width;
		b->offsets[i] =
			tcv_edge_source(b->mode, x, b->inner_width) * b->pixel;
	}
}

static void plan_value(struct border *b, const struct drm_tinycv_op *op)
{
	u32 used = values_used(b->mode, b->channels);
	size_t size = tcv_type_size(op->dst.type);

	/* Each store leaves zeros after its element, which the next overwrites. */
	for (u32 i = 0; i < used; i++)
		tcv_store32(b->value + i * size, op->border.value[i]);
	b->value_size = used * size;
	b->value_count = b->channels / used;
}

static void border_plan(const struct tcv_task *task,
			const struct tcv_kernels *kernels, u64 *arena)
{
	const struct drm_tinycv_op *op = &task->op;
	const struct drm_tinycv_edges *size = &op->border.size;
	struct border *b = tcv_alloc(arena, plan_size(&op->border));

	b->kernels = kernels;
	b->size = *size;
	b->mode = op->border.mode;
	b->in_place = tcv_in_place(op);
	b->inner_width = op->dst.width - size->left - size->right;
	b->inner_height = op->dst.height - size->top - size->bottom;
	b->channels = tcv_channels(&op->dst);
	b->pixel = tcv_pixel_size(&op->dst);
	b->step_pixels = TCV_MOVE_STEP / b->channels;
	b->dst_stride = op->dst.planes[0].stride;
	b->src_stride = b->in_place ? b->dst_stride : op->src.planes[0].stride;

	if (b->mode == DRM_TINYCV_BORDER_CONSTANT)
		plan_value(b, op);
	if (has_offsets(b->mode))
		plan_offsets(b);
}

enum part {
	LEFT,
	MIDDLE,
	RIGHT
};

/* One destination row, and the inner row that it repeats. */
struct row_pair {
	u8 *dst;
	const u8 *src;
	bool inner;
};

/* Makes @count pixels from column @x on, all within one part of the row. */
static __always_inline void fill(const struct border *b, struct row_pair row,
				 enum part part, size_t x, u32 count)
{
	size_t last = b->inner_width - 1;
	u8 *dst = row.dst + x * b->pixel;

	if (b->mode == DRM_TINYCV_BORDER_CONSTANT &&
	    !(row.inner && part == MIDDLE))
		tcv_repeat_pixel(dst, b->value, count * b->value_count,
				 b->value_size);
	else if (part == MIDDLE)
		b->kernels->copy(dst, row.src + (x - b->size.left) * b->pixel,
				 count * b->pixel);
	else if (has_offsets(b->mode))
		tcv_gather_pixels(dst, row.src,
				  &b->offsets[part == LEFT ?
						      x :
						      x - b->inner_width],
				  count, b->pixel);
	else
		tcv_repeat_pixel(dst,
				 row.src + (part == LEFT ? 0 : last * b->pixel),
				 count, b->pixel);
}

/* Continues up to column @end. Returns false if the budget runs out first. */
static __always_inline bool run_part(struct tcv_move_cursor *at,
				     struct row_pair row, enum part part,
				     u32 end, s32 *budget)
{
	const struct border *b = at->plan;

	while (at->x < end) {
		u32 count = min(end - at->x, b->step_pixels);

		if (*budget <= 0)
			return false;
		fill(b, row, part, at->x, count);
		at->x += count;
		*budget -= tcv_move_work(0, (u64)count * b->channels);
	}
	return true;
}

static const u8 *inner_image(const struct border *b,
			     const struct tcv_band *band)
{
	if (!b->in_place)
		return band->src[0];
	return band->dst[0] + b->size.top * b->dst_stride +
	       (size_t)b->size.left * b->pixel;
}

static bool run_row(struct tcv_move_cursor *at, const u8 *inner, s32 *budget)
{
	const struct border *b = at->plan;
	u32 right = b->size.left + b->inner_width;
	s32 y = at->y - b->size.top;
	size_t from = tcv_edge_source(b->mode, y, b->inner_height);
	struct row_pair row = {
		.dst = at->band->dst[0] + at->y * b->dst_stride,
		.src = inner + from * b->src_stride,
		.inner = (u32)y < b->inner_height,
	};

	if (!b->in_place)
		tcv_prefetch(row.src + b->src_stride);
	if (*budget <= 0 || !run_part(at, row, LEFT, b->size.left, budget))
		return false;
	if (b->in_place && row.inner)
		at->x = max(at->x, right);
	return run_part(at, row, MIDDLE, right, budget) &&
	       run_part(at, row, RIGHT, right + b->size.right, budget);
}

static bool border_run(void *cursor, s32 *budget)
{
	/* Local copies can stay in registers while pixels are written. */
	struct tcv_move_cursor at = *(struct tcv_move_cursor *)cursor;
	const u8 *inner = inner_image(at.plan, at.band);
	s32 left = *budget;

	for (; at.y < at.band->end && run_row(&at, inner, &left); at.y++) {
		at.x = 0;
		left -= tcv_move_work(1, 0);
	}
	*(struct tcv_move_cursor *)cursor = at;
	*budget = left;
	return at.y == at.band->end;
}

void tcv_border_sides(const struct drm_tinycv_op *op,
		      struct drm_tinycv_rect *sides)
{
	const struct drm_tinycv_edges *size = &op->border.size;
	u32 width = op->dst.width, bottom = op->dst.height - size->bottom;
	u32 top = size->top, right = width - size->right, rows = bottom - top;

	sides[0] = (struct drm_tinycv_rect){ 0, 0, width, top };
	sides[1] = (struct drm_tinycv_rect){ 0, top, size->left, rows };
	sides[2] = (struct drm_tinycv_rect){ right, top, size->right, rows };
	sides[3] = (struct drm_tinycv_rect){ 0, bottom, width, size->bottom };
}

const struct tcv_op tcv_border_op = {
	.params_size = sizeof(struct drm_tinycv_border),
	.check = border_check,
	.plan = border_plan,
	.open = tcv_move_open,
	.start = tcv_move_start,
	.run = border_run,
};

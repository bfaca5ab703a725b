// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "plain.h"
#include "pixels/copier.h"
#include "resize/filters/axis.h"
#include "resize/filters/sampler.h"

/* Picking takes pixels of up to a word, and rows that are a bounded step. */
#define WORD 4U
#define MOST_COLUMNS 2048U

/* With so many bytes from one pixel to the next, a shuffle would find few. */
#define SPARSE_GAP(pixel) ((pixel) > 2 ? 8U : 12U)

/* Fewer columns do not pay for a shuffle's call, nor fewer rows for its tables. */
#define FEW_COLUMNS 24U
#define FEW_ROWS 8U

/* Pixels that share a prefetch. */
#define GROUP 4U

/*
 * @corner: Bytes from the start of the source to the crop.
 * @bytes: The length of an output row.
 * @words: Leading outputs that can be read and written as whole words.
 * @repeats: Source rows serve several outputs, so they go through a line buffer.
 * @how: What @reorder does, if the formats differ.
 * @offsets: Where in a source row each output column lies. A copy has none.
 */
struct plan {
	size_t corner;
	ptrdiff_t src_stride;
	ptrdiff_t dst_stride;
	u32 bytes;
	u32 pixel;
	u32 width;
	u32 words;
	u32 row_work;
	bool repeats;
	tcv_reorder_fn *reorder;
	struct tcv_reordering how;
	struct tcv_axis rows;
	u32 offsets[];
};

/*
 * @x: The next column to reorder.
 * @y: Its row.
 * @held: The source row whose pixels are in @line.
 */
struct cursor {
	const struct plan *plan;
	const struct tcv_band *band;
	struct tcv_copier copier;
	struct tcv_axis rows;
	u32 x;
	u32 y;
	u32 held;
	u8 line[] __aligned(TCV_ALIGN);
};

/* A checked crop is all zeros, or has a width. */
static u32 crop_width(const struct drm_tinycv_op *op)
{
	return op->resize.crop.width ?: op->src.width;
}

static u32 crop_height(const struct drm_tinycv_op *op)
{
	return op->resize.crop.height ?: op->src.height;
}

static void describe(struct plan *plan, const struct drm_tinycv_op *op)
{
	const struct drm_tinycv_rect *crop = &op->resize.crop;

	plan->src_stride = op->src.planes[0].stride;
	plan->dst_stride = op->dst.planes[0].stride;
	plan->pixel = tcv_pixel_size(&op->src);
	plan->width = op->dst.width;
	plan->bytes = plan->width * plan->pixel;
	plan->corner = (size_t)crop->y * plan->src_stride +
		       (size_t)crop->x * plan->pixel;
}

static void plain_open(void *cursor, const void *plan,
		       const struct tcv_band *band)
{
	struct cursor *at = cursor;

	at->plan = plan;
	at->band = band;
}

static struct tcv_copier rows_of(const struct plan *plan, u32 rows)
{
	return (struct tcv_copier){ .to_stride = plan->dst_stride,
				    .from_stride = plan->src_stride,
				    .bytes = plan->bytes,
				    .rows = rows };
}

static int copy_needs(const struct tcv_task *task, struct tcv_needs *needs,
		      struct drm_tinycv_refusal *why)
{
	struct plan plan;

	describe(&plan, &task->op);
	tcv_alloc(&needs->plan, sizeof(plan));
	tcv_alloc(&needs->cursor, sizeof(struct cursor));
	needs->work += tcv_copier_work(rows_of(&plan, task->op.dst.height));
	return 0;
}

static void copy_plan(const struct tcv_task *task,
		      const struct tcv_kernels *kernels, u64 *arena)
{
	describe(tcv_alloc(arena, sizeof(struct plan)), &task->op);
}

static void copy_start(void *cursor)
{
	struct cursor *at = cursor;
	const struct plan *plan = at->plan;
	const struct tcv_band *band = at->band;
	const size_t y = band->first;

	at->copier = rows_of(plan, band->end - band->first);
	at->copier.to = band->dst[0] + y * plan->dst_stride;
	at->copier.from = band->src[0] + plan->corner + y * plan->src_stride;
}

static bool copy_run(void *cursor, s32 *budget)
{
	struct cursor *at = cursor;

	return tcv_copier_run(&at->copier, budget);
}

static const struct tcv_op copy_op = {
	.check = copy_needs,
	.plan = copy_plan,
	.open = plain_open,
	.start = copy_start,
	.run = copy_run,
};

static bool has_rgb_bytes(const struct drm_tinycv_image *image)
{
	const struct tcv_format *format = tcv_format_of(image);

	return format->kind == TCV_KIND_RGB && format->planes == 1 &&
	       image->type == DRM_TINYCV_TYPE_U8;
}

static u64 reorder_work(u64 steps, u64 pixels)
{
	return tcv_work(2 * steps, pixels * WORD);
}

static int reorder_needs(const struct tcv_task *task, struct tcv_needs *needs,
			 struct drm_tinycv_refusal *why)
{
	const u32 width = task->op.dst.width;

	tcv_alloc(&needs->plan, sizeof(struct plan));
	tcv_alloc(&needs->cursor, sizeof(struct cursor));
	needs->work += task->op.dst.height *
		       reorder_work(DIV_ROUND_UP(width, MOST_COLUMNS), width);
	return 0;
}

static void reorder_plan(const struct tcv_task *task,
			 const struct tcv_kernels *kernels, u64 *arena)
{
	const struct tcv_format *from = tcv_format_of(&task->op.src);
	const struct tcv_format *to = tcv_format_of(&task->op.dst);
	struct plan *plan = tcv_alloc(arena, sizeof(*plan));

	describe(plan, &task->op);
	plan->reorder = kernels->reorder;
	plan->how = (struct tcv_reordering){ .in_pixel = from->channels,
					     .out_pixel = to->channels };
	for (u32 c = 0; c < to->channels; c++) {
		const u32 shift = 8 * to->components[c].offset;

		if (c < from->channels)
			plan->how.order |= from->components[c].offset << shift;
		else
			plan->how.ones = (u32)TCV_OPAQUE << shift;
	}
}

static void reorder_start(void *cursor)
{
	struct cursor *at = cursor;

	at->x = 0;
	at->y = at->band->first;
}

static bool reorder_run(void *cursor, s32 *budget)
{
	struct cursor *at = cursor;
	const struct plan *plan = at->plan;
	const struct tcv_band *band = at->band;

	while (*budget > 0 && at->y < band->end) {
		const u32 count = min(plan->width - at->x, MOST_COLUMNS);
		const size_t x = at->x, y = at->y;

		plan->reorder(&plan->how,
			      band->src[0] + plan->corner +
				      y * plan->src_stride + x * plan->pixel,
			      band->dst[0] + y * plan->dst_stride +
				      x * plan->how.out_pixel,
			      count);
		*budget -= reorder_work(1, count);
		at->x += count;
		if (at->x == plan->width) {
			at->x = 0;
			at->y++;
		}
	}
	return at->y == band->end;
}

static const struct tcv_op reorder_op = {
	.check = reorder_needs,
	.plan = reorder_plan,
	.open = plain_open,
	.start = reorder_start,
	.run = reorder_run,
};

static size_t pick_plan_size(const struct drm_tinycv_op *op)
{
	return sizeof(struct plan) + op->dst.width * sizeof(u32);
}

static u32 row_work(const struct drm_tinycv_op *op)
{
	u32 pixel = tcv_pixel_size(&op->src), width = op->dst.width;
	u32 gap = crop_width(op) / width * pixel;

	return tcv_work(2, (u64)width * (2 * pixel + tcv_gap_work(gap)));
}

static int pick_needs(const struct tcv_task *task, struct tcv_needs *needs,
		      struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_op *op = &task->op;

	tcv_alloc(&needs->plan, pick_plan_size(op));
	tcv_alloc(&needs->cursor,
		  sizeof(struct cursor) + (u64)op->dst.width * WORD);
	needs->work += (u64)row_work(op) * op->dst.height;
	return 0;
}

static void pick_plan(const struct tcv_task *task,
		      const struct tcv_kernels *kernels, u64 *arena)
{
	const struct drm_tinycv_op *op = &task->op;
	struct plan *plan = tcv_alloc(arena, pick_plan_size(op));
	const u32 width = op->dst.width, last = crop_width(op) - 1;
	struct tcv_axis columns;
	u32 words = width - 1, pixel;

	describe(plan, op);
	plan->row_work = row_work(op);
	plan->repeats = 2 * op->dst.height > 3 * crop_height(op);
	tcv_axis_init(&plan->rows, crop_height(op), op->dst.height,
		      op->resize.coords, 0);
	tcv_axis_init(&columns, last + 1, width, op->resize.coords, 0);
	tcv_axis_list(&columns, 0, width, plan->offsets);

	while (words && plan->offsets[words - 1] == last)
		words--;
	plan->words = words;
	pixel = plan->pixel;
	for (u32 x = 0; pixel > 1 && x < width; x++)
		plan->offsets[x] *= pixel;
}

static void pick_start(void *cursor)
{
	struct cursor *at = cursor;

	at->rows = at->plan->rows;
	at->held = U32_MAX;
	tcv_axis_seek(&at->rows, at->band->first);
}

/* One or two rows, which share the loads of the offsets. */
struct rows {
	const u8 *from[2];
	u8 *to[2];
	ptrdiff_t ahead;
};

static __always_inline void pick_columns(const struct rows *rows, u32 count,
					 const u32 *offsets, size_t x,
					 u32 columns, u32 pixel, u32 size)
{
	u32 values[2 * GROUP];

#pragma GCC unroll 8
	for (u32 i = 0; i < count * columns; i++)
		values[i] = tcv_load_sized(rows->from[i % count] +
						   offsets[x + i / count],
					   size);
#pragma GCC unroll 8
	for (u32 i = 0; i < count * columns; i++)
		tcv_store_sized(rows->to[i / columns] +
					(x + i % columns) * pixel,
				values[i % columns * count + i / columns],
				size);
}

/* Three bytes are moved as a word, whose spare byte the next pixel overwrites. */
static __always_inline void
pick_rows(const struct plan *plan, const struct rows rows, u32 count, u32 pixel)
{
	const u32 size = pixel == 3 ? WORD : pixel;
	const size_t width = plan->width;
	const size_t whole = pixel == 3 ? plan->words : width;
	const u32 *offsets = plan->offsets;
	size_t x = 0;

	for (; x + GROUP <= whole; x += GROUP) {
#pragma GCC unroll 2
		for (u32 r = 0; r < count; r++)
			__builtin_prefetch(rows.from[r] + rows.ahead +
					   offsets[x]);
		pick_columns(&rows, count, offsets, x, GROUP, pixel, size);
	}
	for (; x < width; x++) {
#pragma GCC unroll 2
		for (u32 r = 0; r < count; r++)
			__builtin_memcpy(rows.to[r] + x * pixel,
					 rows.from[r] + offsets[x], pixel);
	}
}

static __always_inline void pick_band(struct cursor *at, u32 end, u32 pixel)
{
	const struct plan *plan = at->plan;
	const ptrdiff_t stride = plan->src_stride, step = plan->dst_stride;
	const u8 *const corner = at->band->src[0] + plan->corner;
	struct tcv_axis axis = at->rows;
	struct rows rows = { .ahead = 2 * max(axis.step, 1U) * stride };
	u8 *to = at->band->dst[0] + axis.x * step;

	for (; !plan->repeats && axis.x + 1 < end; to += 2 * step) {
		u32 upper = tcv_axis_next(&axis), lower = tcv_axis_next(&axis);

		rows.from[0] = corner + upper * stride;
		rows.from[1] = corner + lower * stride;
		rows.to[0] = to;
		rows.to[1] = to + step;
		rows.ahead = tcv_axis_ahead(&axis, 0, upper) * stride;
		pick_rows(plan, rows, 2, pixel);
	}

	/* The destination is not read back, since it may be uncached. */
	for (rows.to[0] = at->line; axis.x < end; to += step) {
		u32 y = tcv_axis_next(&axis);

		if (y != at->held) {
			at->held = y;
			rows.from[0] = corner + y * stride;
			pick_rows(plan, rows, 1, pixel);
		}
		tcv_copy_short(to, at->line, plan->bytes);
	}
	at->rows = axis;
}

static bool pick_run(void *cursor, s32 *budget)
{
	struct cursor *at = cursor;
	const struct plan *plan = at->plan;
	u32 rows = min(at->band->end - at->rows.x,
		       max(*budget, 0) / plan->row_work + 1);
	u32 end = at->rows.x + rows;

	if (plan->pixel == 1)
		pick_band(at, end, 1);
	else if (plan->pixel == 2)
		pick_band(at, end, 2);
	else if (plan->pixel == 3)
		pick_band(at, end, 3);
	else
		pick_band(at, end, WORD);
	*budget -= rows * plan->row_work;
	return end == at->band->end;
}

static const struct tcv_op pick_op = {
	.check = pick_needs,
	.plan = pick_plan,
	.open = plain_open,
	.start = pick_start,
	.run = pick_run,
};

static bool suits_picking(const struct drm_tinycv_op *op)
{
	u32 pixel = tcv_pixel_size(&op->src), width = op->dst.width;

	if (pixel > WORD || width > MOST_COLUMNS)
		return false;
	return crop_width(op) * pixel >= SPARSE_GAP(pixel) * width ||
	       width <= FEW_COLUMNS || op->dst.height <= FEW_ROWS * pixel;
}

const struct tcv_op *tcv_plain_resize(const struct drm_tinycv_op *op)
{
	const bool nearest = op->resize.filter == DRM_TINYCV_FILTER_NEAREST;
	const bool keeps_size = crop_width(op) == op->dst.width &&
				crop_height(op) == op->dst.height;

	if (op->hints & DRM_TINYCV_HINT_UNCACHED)
		return NULL;
	if (op->src.format != op->dst.format ||
	    !tcv_usable_as(&op->src, TCV_USE_INTERLEAVED))
		return keeps_size && has_rgb_bytes(&op->src) &&
				       has_rgb_bytes(&op->dst) ?
			       &reorder_op :
			       NULL;

	/* Bilinear on floats is no copy: it makes every NaN the quiet one. */
	if (keeps_size && (nearest || !(BIT(op->src.type) & TCV_TYPES_FLOAT)))
		return &copy_op;
	return nearest && suits_picking(op) ? &pick_op : NULL;
}

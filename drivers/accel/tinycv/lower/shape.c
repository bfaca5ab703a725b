// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <asm/byteorder.h>

#include "resize/canvas.h"
#include "shape.h"

#define ORDER_BITS 2
#define IN_ORDER 0xe4
#define GREEN 1
#define HALF (1 << (TCV_MATRIX_BITS - 1))

/*
 * No other job can run within a row of a strip, and a tap takes a cycle. This
 * leaves the largest window 32 columns.
 */
#define MAX_ROW_TAPS (1024U * 1024)

/* The most lanes that divide @bytes. */
static u32 lanes_for(u32 bytes)
{
	u32 lanes = TINYCV_HW_LANES;

	while (bytes % lanes)
		lanes--;
	return lanes;
}

/* Sets up lanes for pixels of @bytes that are not converted. */
static void take_bytes(struct tinycv_shape *shape, u32 bytes)
{
	shape->lanes = lanes_for(bytes);
	shape->groups = bytes / shape->lanes;
	shape->pitch = bytes;
	shape->reach = shape->lanes;
}

static void set_matrix(struct tinycv_hw_header *header,
		       const struct tcv_matrix *matrix, s32 bias)
{
	header->sampling |= TINYCV_HW_SAMPLE_CONVERT;
	header->black = __cpu_to_le32(matrix->black);
	header->bias = __cpu_to_le32(bias);
	header->y = __cpu_to_le32(matrix->y);
	header->rv = __cpu_to_le32(matrix->rv);
	header->gu = __cpu_to_le32(matrix->gu);
	header->gv = __cpu_to_le32(matrix->gv);
	header->bu = __cpu_to_le32(matrix->bu);
}

/*
 * Gray uses the matrix's green row, the only one that sums all three lines. The
 * bias cancels the chroma offset.
 */
static void set_gray(struct tinycv_hw_header *header,
		     const struct tcv_gray *gray)
{
	const struct tcv_matrix matrix = {
		.black = (s32)gray->black,
		.y = (s32)gray->weights[0],
		.gu = (s32)gray->weights[1],
		.gv = (s32)gray->weights[2],
	};

	set_matrix(header, &matrix,
		   HALF + TCV_CHROMA_ZERO * (matrix.gu + matrix.gv));
	header->order = GREEN;
}

/* @channels is the source's count, after any conversion. */
static void set_order(struct tinycv_shape *shape, u32 channels, bool swap)
{
	shape->header.order = 0;
	for (u32 c = 0; c < TINYCV_HW_LANES && channels > 1; c++)
		shape->header.order |=
			(swap ? tcv_reversed_channel(c, channels) : c)
			<< ORDER_BITS * c;

	if (shape->lanes > max(channels, TCV_COLOURS)) {
		shape->header.sampling |= TINYCV_HW_SAMPLE_OPAQUE;
		shape->header.fill[TCV_COLOURS] = TCV_OPAQUE;
	}
}

/*
 * Positions count pixels for YUV, whose components differ in pitch, and bytes
 * otherwise.
 */
static void set_lines(struct tinycv_shape *shape, const struct tcv_frame *frame,
		      bool yuv)
{
	u32 densest = 0;

	shape->num_lines = frame->count;
	for (u32 l = 0; l < frame->count; l++) {
		const struct tcv_component *component = &frame->components[l];
		struct tinycv_line *line = &shape->lines[l];

		line->plane = component->plane;
		line->first = component->offset;
		line->halve = l ? frame->x_shift : 0;
		line->scale = yuv ? __builtin_ctz(component->pitch) : 0;
		densest = max_t(u32, densest, line->scale - line->halve + 1);
	}
	shape->halved_rows = frame->y_shift;

	/* A strip of YUV starts and ends with whole pairs of pixels. */
	if (yuv) {
		shape->pitch = 1;
		shape->room = (shape->room >> (densest - 1)) - 2;
	} else if (frame->count > 1) {
		shape->room -= frame->count;
	}
}

static void take_colours(struct tinycv_shape *shape, struct tcv_frame *frame)
{
	const struct tcv_target *target = &shape->target;
	u32 channels = frame->channels;
	struct tcv_conversion conversion;
	bool yuv = frame->matrix;

	take_bytes(shape, channels);
	if (shape->groups > 1)
		return;

	shape->lanes = target->channels;
	memcpy(shape->header.fill, target->fill, sizeof(shape->header.fill));
	set_order(shape, channels, frame->reversed != target->reversed);

	tcv_conversion_choose(&conversion, frame, target->channels, false);
	if (conversion.matrix)
		set_matrix(&shape->header, conversion.matrix, HALF);
	else if (conversion.gray.planes)
		set_gray(&shape->header, &conversion.gray);
	else
		return;
	shape->reach = 1;
	set_lines(shape, frame, yuv);
}

static void shape_scaling(struct tinycv_shape *shape,
			  const struct tcv_task *task)
{
	struct tcv_canvas job;
	struct tcv_stage_job *s = &job.picture;

	tcv_resize_describe(&job, task);
	tinycv_walk_scale(&shape->x, s->frame.width,
			  (struct tinycv_run){ s->crop.x, s->crop.width },
			  (struct tinycv_run){ job.x, s->width }, s->filter,
			  s->coords);
	tinycv_walk_scale(&shape->y, s->frame.height,
			  (struct tinycv_run){ s->crop.y, s->crop.height },
			  (struct tinycv_run){ job.y, s->height }, s->filter,
			  s->coords);
	shape->x.mirror = s->orient.mirror_x;
	shape->y.mirror = s->orient.mirror_y;

	shape->target = s->target;
	if (task->table)
		shape->header.storing |= TINYCV_HW_STORE_MAPPED;
	take_colours(shape, &s->frame);
}

static void shape_pool(struct tinycv_shape *shape,
		       const struct tinycv_logic *logic,
		       const struct drm_tinycv_op *op)
{
	u32 taps, columns;

	tinycv_walk_pool(&shape->x, tcv_pool_columns(op));
	tinycv_walk_pool(&shape->y, tcv_pool_rows(op));
	shape->header.sampling |= op->pool.mode == DRM_TINYCV_POOL_MAX ?
					  TINYCV_HW_MODE_MAX :
					  TINYCV_HW_MODE_MEAN;

	shape->wide = tinycv_pool_is_wide(logic, op);

	taps = tcv_most_taps(&shape->x.windows) *
	       DIV_ROUND_UP(tcv_most_taps(&shape->y.windows), 2);
	columns = min_t(u32, MAX_ROW_TAPS / taps, TINYCV_HW_MAX_COLUMNS);
	shape->max_columns = columns - columns % TINYCV_STRIP_ALIGN;
}

static void shape_border(struct tinycv_shape *shape,
			 const struct drm_tinycv_op *op)
{
	const struct drm_tinycv_edges *size = &op->border.size;
	u32 width = op->dst.width - size->left - size->right;
	u32 height = op->dst.height - size->top - size->bottom;
	bool alike = shape->pitch > ARRAY_SIZE(op->border.value);

	tinycv_walk_move(&shape->x, width, size->left, op->border.mode);
	tinycv_walk_move(&shape->y, height, size->top, op->border.mode);
	for (u32 c = 0; c < TINYCV_HW_LANES; c++)
		shape->header.fill[c] = op->border.value[alike ? 0 : c];
	if (!tcv_in_place(op))
		return;

	shape->origin = size->top * op->dst.planes[0].stride +
			size->left * shape->pitch;
	tcv_border_sides(op, shape->areas);
}

static void shape_orient(struct tinycv_shape *shape,
			 const struct drm_tinycv_op *op)
{
	struct tcv_orientation orient =
		tcv_orientation(op->orient.turns, op->orient.flags);

	tinycv_walk_move(&shape->x, op->dst.width, 0, 0);
	tinycv_walk_move(&shape->y, op->dst.height, 0, 0);
	shape->x.mirror = orient.mirror_x;
	shape->y.mirror = orient.mirror_y;
}

/* Pixel boundaries do not matter here, so a row is cut into the fewest columns. */
static void shape_rotl(struct tinycv_shape *shape,
		       const struct drm_tinycv_op *op)
{
	u32 bytes = op->dst.width * shape->pitch;

	take_bytes(shape, lanes_for(bytes));
	shape->areas[0].width = bytes / shape->lanes;
	tinycv_walk_move(&shape->x, shape->areas[0].width, 0, 0);
	tinycv_walk_move(&shape->y, op->dst.height, 0, 0);
	shape->rotation = op->rotl.bits % 8;
	shape->header.storing |= TINYCV_HW_STORE_MAPPED;
}

static void finish_header(struct tinycv_shape *shape,
			  const struct drm_tinycv_op *op)
{
	struct tinycv_hw_header *header = &shape->header;

	header->control = __cpu_to_le32(TINYCV_HW_KIND_TILE);
	header->step = __cpu_to_le16(shape->x.step * shape->pitch &
				     TINYCV_HW_COLUMN_POSITION);
	if (op->src.type == DRM_TINYCV_TYPE_S8)
		header->sampling |= TINYCV_HW_SAMPLE_SIGNED;
	for (u32 l = 0; l < shape->num_lines; l++) {
		const struct tinycv_line *line = &shape->lines[l];

		header->lines[l] = line->first |
				   (line->halve ? TINYCV_HW_LINE_HALVE : 0) |
				   line->scale << TINYCV_HW_LINE_SCALE_SHIFT;
	}

	header->elements = __builtin_ctz(tcv_type_size(op->dst.type)) |
			   shape->lanes << TINYCV_HW_ELEMENT_LANES_SHIFT;
	if (header->storing & TINYCV_HW_STORE_MAPPED)
		shape->mapped = BIT(shape->lanes) - 1;
	/* One lane is quicker to write as a plane. */
	if (shape->target.planes == shape->lanes)
		header->storing |= TINYCV_HW_STORE_PLANAR;
}

void tinycv_shape_init(struct tinycv_shape *shape,
		       const struct tinycv_logic *logic,
		       const struct tcv_task *task)
{
	const struct drm_tinycv_op *op = &task->op;

	memset(shape, 0, sizeof(*shape));
	shape->header.order = IN_ORDER;
	shape->areas[0].width = op->dst.width;
	shape->areas[0].height = op->dst.height;
	shape->room = logic->line_bytes;
	shape->max_columns = TINYCV_HW_MAX_COLUMNS;
	shape->num_lines = 1;
	tcv_target_of(&shape->target, &op->dst, NULL);
	take_bytes(shape, shape->target.channels);

	if (op->kind == DRM_TINYCV_OP_POOL)
		shape_pool(shape, logic, op);
	else if (op->kind == DRM_TINYCV_OP_BORDER)
		shape_border(shape, op);
	else if (op->kind == DRM_TINYCV_OP_ORIENT)
		shape_orient(shape, op);
	else if (op->kind == DRM_TINYCV_OP_ROTL)
		shape_rotl(shape, op);
	else
		shape_scaling(shape, task);
	finish_header(shape, op);
}

static u32 lanes_alike(const struct tcv_target *target, u32 lane)
{
	size_t bytes = (size_t)TINYCV_HW_VALUES * tcv_type_size(target->type);
	u32 lanes = BIT(lane);

	for (u32 c = lane + 1; c < min(target->channels, TCV_COLOURS); c++) {
		if (!memcmp(target->table + lane * bytes,
			    target->table + c * bytes, bytes))
			lanes |= BIT(c);
	}
	return lanes;
}

u32 tinycv_shape_values(const struct tinycv_shape *shape, u32 lane,
			__le32 *values)
{
	const struct tcv_target *target = &shape->target;
	u32 size = tcv_type_size(target->type);

	for (u32 v = 0; v < TINYCV_HW_VALUES; v++) {
		u8 word[sizeof(*values)] = {};

		if (target->table)
			tcv_target_element(target, lane, v, word);
		else
			word[0] = v << shape->rotation |
				  v >> (8 - shape->rotation);
		for (u32 i = size; i < sizeof(word); i++)
			word[i] = word[i - size];
		memcpy(&values[v], word, sizeof(word));
	}
	return target->table ? lanes_alike(target, lane) : shape->mapped;
}

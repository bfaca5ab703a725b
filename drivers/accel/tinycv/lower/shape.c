// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <asm/byteorder.h>

#include "resize/canvas.h"
#include "resize/stages/footprint.h"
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

/* The source of a resampled row of a strip, if its strip can be that narrow. */
#define MAX_WINDOW_PIXELS (1024U * 1024)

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

static void set_order(struct tinycv_shape *shape, u32 order)
{
	shape->sampling &= ~TINYCV_HW_SAMPLING_ORDER;
	shape->sampling |= TINYCV_PUT(TINYCV_HW_SAMPLING_ORDER, order);
}

static void set_matrix(struct tinycv_shape *shape,
		       const struct tcv_matrix *matrix, s32 bias)
{
	const s32 factors[TINYCV_HW_FACTORS] = { matrix->y, matrix->rv,
						 matrix->gu, matrix->gv,
						 matrix->bu };

	shape->sampling |= TINYCV_HW_SAMPLING_CONVERT;
	shape->header.black = __cpu_to_le32(matrix->black);
	shape->header.bias = __cpu_to_le32(bias);
	for (u32 i = 0; i < TINYCV_HW_FACTORS; i++)
		shape->header.factors[i] = __cpu_to_le32(factors[i]);
}

/*
 * Gray uses the matrix's green row, the only one that sums all three lines. The
 * bias cancels the chroma offset.
 */
static void set_gray(struct tinycv_shape *shape, const struct tcv_gray *gray)
{
	const struct tcv_matrix matrix = {
		.black = (s32)gray->black,
		.y = (s32)gray->weights[0],
		.gu = (s32)gray->weights[1],
		.gv = (s32)gray->weights[2],
	};

	set_matrix(shape, &matrix,
		   HALF + TCV_CHROMA_ZERO * (matrix.gu + matrix.gv));
	set_order(shape, GREEN);
}

static void set_lanes(struct tinycv_shape *shape, const struct tcv_frame *frame)
{
	const bool swap = frame->reversed != shape->target.reversed;
	const u32 channels = frame->channels;
	u8 fill[TINYCV_HW_LANES];
	u32 order = 0;

	for (u32 c = 0; c < TINYCV_HW_LANES && channels > 1; c++) {
		u32 byte = swap ? tcv_reversed_channel(c, channels) : c;

		byte = (byte + frame->alpha_first) % TINYCV_HW_LANES;
		order |= byte << ORDER_BITS * c;
	}
	set_order(shape, order);

	memcpy(fill, shape->target.fill, sizeof(fill));
	if (shape->lanes > max(channels, TCV_COLOURS)) {
		shape->sampling |= TINYCV_HW_SAMPLING_OPAQUE;
		fill[TCV_COLOURS] = TCV_OPAQUE;
	}
	memcpy(&shape->header.fill, fill, sizeof(fill));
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
	} else {
		shape->pitch = frame->components[0].pitch;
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
	set_lanes(shape, frame);

	tcv_conversion_choose(&conversion, frame, target->channels, false);
	if (conversion.matrix)
		set_matrix(shape, conversion.matrix, HALF);
	else if (conversion.gray.planes)
		set_gray(shape, &conversion.gray);
	else if (frame->count > 1)
		shape->sampling |= TINYCV_HW_SAMPLING_GATHER;
	else
		return;
	shape->reach = 1;
	set_lines(shape, frame, yuv);
}

static void set_mode(struct tinycv_shape *shape, enum tinycv_hw_mode mode)
{
	shape->sampling |= TINYCV_PUT(TINYCV_HW_SAMPLING_MODE, mode);
}

/* The part of @length from @start that lies between 0 and @room, from @start. */
static struct tinycv_run visible(s32 start, u32 length, u32 room)
{
	s32 seen = min_t(s32, start + (s32)length, room) - max(start, 0);

	return (struct tinycv_run){ max(-start, 0), max(seen, 0) };
}

/*
 * Makes an area of the picture, and before it one of each bar. Sets the picture's
 * window, which may be empty.
 */
static void cut_out_picture(struct tinycv_shape *shape, struct tcv_canvas *job,
			    enum tinycv_content content)
{
	const struct tinycv_run x =
		visible(job->x, job->picture.width, job->width);
	const struct tinycv_run y =
		visible(job->y, job->picture.height, job->height);
	struct drm_tinycv_rect *window = &job->picture.window, in = {};
	struct tinycv_area *area = shape->areas;

	*window = (struct drm_tinycv_rect){ x.start, y.start, x.length,
					    y.length };
	tcv_trim_window(&job->picture);
	if (window->width && window->height)
		in = (struct drm_tinycv_rect){ job->x + window->x,
					       job->y + window->y,
					       window->width, window->height };

	area[0].rect = (struct drm_tinycv_rect){ 0, 0, job->width, in.y };
	area[1].rect = (struct drm_tinycv_rect){ 0, in.y, in.x, in.height };
	area[2].rect = (struct drm_tinycv_rect){ in.x + in.width, in.y,
						 job->width - in.x - in.width,
						 in.height };
	area[3].rect =
		(struct drm_tinycv_rect){ 0, in.y + in.height, job->width,
					  job->height - in.y - in.height };
	for (u32 i = 0; i < TCV_BORDER_SIDES; i++)
		area[i].content = job->zero_fill ? TINYCV_ZERO_POINT :
						   TINYCV_FILL;
	area[TINYCV_PICTURE_AREA] = (struct tinycv_area){ in, content };
}

/* The source pixels that a pass of the resampler can convert. */
static u32 pass_pixels(const struct tinycv_shape *shape)
{
	return min_t(u32, (shape->room - shape->reach) / shape->pitch + 1,
		     TINYCV_HW_MAX_PIXELS);
}

struct tinycv_segments tinycv_shape_segments(const struct tinycv_shape *shape,
					     u32 pixels)
{
	u32 most = pass_pixels(shape), advance;

	if (pixels <= most)
		return (struct tinycv_segments){ 1, pixels, pixels };

	most = (most - 1) / TINYCV_HW_BANKS * TINYCV_HW_BANKS;
	advance = DIV_ROUND_UP(pixels, DIV_ROUND_UP(pixels, most));
	advance = ALIGN(advance, TINYCV_HW_BANKS);
	return (struct tinycv_segments){ DIV_ROUND_UP(pixels, advance), advance,
					 advance + pixels % 2 };
}

/*
 * A strip's pixels and steps have to fit in the core, unless it has one column. A
 * turn begins by reading the whole window of a row again, so that is kept short too.
 */
static u32 resampled_columns(const struct tinycv_shape *shape)
{
	const struct tcv_resample_axis *x = &shape->across.axis;
	const u32 beats = tinycv_shape_beats(shape);
	const u32 steps = DIV_ROUND_UP(x->taps, TINYCV_HW_BANKS) +
			  (shape->x.crop.start < 0 ||
			   shape->x.crop.start + x->src > shape->x.size);
	u32 pixels = min_t(u32, pass_pixels(shape),
			   MAX_WINDOW_PIXELS / shape->down.axis.taps);
	u32 most =
		min(TINYCV_HW_MAX_WIDTH / beats, TINYCV_HW_MAX_STEPS / steps);

	/* Rounding may add a pixel, and so may starting at an even one. */
	if (x->readable + 1 > pixels) {
		pixels -= min(pixels, x->taps + 2);
		most = min(most, 1 + pixels * x->dst / x->src);
	}
	most = min(most, MAX_WINDOW_PIXELS / shape->down.axis.taps /
				 (2 * steps * beats));
	return max(most, 1U);
}

static void shape_resampling(struct tinycv_shape *shape, struct tcv_canvas *job)
{
	const struct tcv_resample_weights *weights =
		tcv_filters[job->picture.filter].weights;
	const struct drm_tinycv_rect *window = &job->picture.window;

	cut_out_picture(shape, job, TINYCV_RESAMPLED);
	tinycv_filter_init(&shape->across, weights, &shape->x,
			   (struct tinycv_run){ window->x, window->width });
	tinycv_filter_init(&shape->down, weights, &shape->y,
			   (struct tinycv_run){ window->y, window->height });

	set_mode(shape, TINYCV_HW_MODE_RESAMPLE);
	if (shape->lanes > TCV_COLOURS &&
	    !(shape->sampling & TINYCV_HW_SAMPLING_OPAQUE))
		shape->sampling |= TINYCV_HW_SAMPLING_ALPHA;
	shape->x.step = 2;
	shape->max_columns = resampled_columns(shape);
}

static noinline_for_stack void shape_scaling(struct tinycv_shape *shape,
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
	shape->zero_point = job.zero_fill ? job.zero_point : 0;
	shape->areas[0].rect.width = job.width;
	shape->areas[0].rect.height = job.height;
	take_colours(shape, &s->frame);
	shape->paired = shape->pitch <= TINYCV_HW_MAX_GAP;
	if (task->table)
		shape->mapped = BIT(shape->lanes) - 1;

	if (tcv_filters[s->filter].weights)
		shape_resampling(shape, &job);
	else if (job.zero_fill)
		cut_out_picture(shape, &job, TINYCV_SAMPLED);
}

bool tinycv_pool_is_wide(const struct tinycv_logic *logic,
			 const struct drm_tinycv_op *op)
{
	struct tcv_windows columns = tcv_pool_columns(op);
	u32 two_windows = tcv_window_extent(&columns) + columns.stride;

	return columns.kernel > 1 &&
	       min(two_windows, columns.size) * tcv_channels(&op->src) >
		       logic->line_bytes;
}

static void shape_pool(struct tinycv_shape *shape,
		       const struct tinycv_logic *logic,
		       const struct drm_tinycv_op *op)
{
	u32 taps, columns;

	tinycv_walk_pool(&shape->x, tcv_pool_columns(op));
	tinycv_walk_pool(&shape->y, tcv_pool_rows(op));
	set_mode(shape, op->pool.mode == DRM_TINYCV_POOL_MAX ?
				TINYCV_HW_MODE_MAX :
				TINYCV_HW_MODE_MEAN);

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
	struct drm_tinycv_rect sides[TCV_BORDER_SIDES];
	u8 fill[TINYCV_HW_LANES];

	tinycv_walk_move(&shape->x, width, size->left, op->border.mode);
	tinycv_walk_move(&shape->y, height, size->top, op->border.mode);
	for (u32 c = 0; c < TINYCV_HW_LANES; c++)
		fill[c] = op->border.value[alike ? 0 : c];
	memcpy(&shape->header.fill, fill, sizeof(fill));
	if (!tcv_in_place(op))
		return;

	shape->origin = size->top * op->dst.planes[0].stride +
			size->left * shape->pitch;
	tcv_border_sides(op, sides);
	for (u32 i = 0; i < TCV_BORDER_SIDES; i++) {
		shape->areas[i].rect = sides[i];
		if (op->border.mode == DRM_TINYCV_BORDER_CONSTANT)
			shape->areas[i].content = TINYCV_FILL;
	}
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
	shape->areas[0].rect.width = bytes / shape->lanes;
	tinycv_walk_move(&shape->x, shape->areas[0].rect.width, 0, 0);
	tinycv_walk_move(&shape->y, op->dst.height, 0, 0);
	shape->rotation = op->rotl.bits % 8;
	shape->mapped = BIT(shape->lanes) - 1;
}

static void finish_sampling(struct tinycv_shape *shape,
			    const struct drm_tinycv_op *op)
{
	shape->sampling |= TINYCV_PUT(TINYCV_HW_SAMPLING_STEP,
				      shape->x.step * shape->pitch);
	if (op->src.type == DRM_TINYCV_TYPE_S8)
		shape->sampling |= TINYCV_HW_SAMPLING_S8;

	for (u32 l = 0; l < shape->num_lines; l++) {
		const struct tinycv_line *line = &shape->lines[l];
		u32 gap = shape->paired ? shape->pitch << line->scale : 0;
		u32 word = TINYCV_PUT(TINYCV_HW_LINE_FIRST, line->first) |
			   TINYCV_PUT(TINYCV_HW_LINE_HALVE, line->halve) |
			   TINYCV_PUT(TINYCV_HW_LINE_SCALE, line->scale) |
			   TINYCV_PUT(TINYCV_HW_LINE_GAP, gap);

		shape->header.lines[l] = __cpu_to_le32(word);
	}
}

void tinycv_shape_init(struct tinycv_shape *shape,
		       const struct tinycv_logic *logic,
		       const struct tcv_task *task)
{
	const struct drm_tinycv_op *op = &task->op;

	memset(shape, 0, sizeof(*shape));
	set_order(shape, IN_ORDER);
	shape->areas[0].rect.width = op->dst.width;
	shape->areas[0].rect.height = op->dst.height;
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
	finish_sampling(shape, op);

	tinycv_layout_init(&shape->layout, &shape->spare, op, &shape->target,
			   shape->lanes);
	if (shape->spare.pitch)
		shape->areas[TINYCV_MAX_AREAS - 1] = (struct tinycv_area){
			{ 0, 0, op->dst.width, op->dst.height }, TINYCV_SPARE
		};
}

static bool has_source(const struct tinycv_area *area)
{
	return area->content == TINYCV_SAMPLED ||
	       area->content == TINYCV_RESAMPLED;
}

u32 tinycv_area_columns(const struct tinycv_shape *shape,
			const struct tinycv_area *area)
{
	u32 most = tinycv_layout_columns(tinycv_area_layout(shape, area));

	return has_source(area) ? min(most, shape->max_columns) : most;
}

struct tinycv_hw_header tinycv_area_header(const struct tinycv_shape *shape,
					   const struct tinycv_area *area)
{
	const struct tinycv_layout *layout = tinycv_area_layout(shape, area);
	const u32 size = tcv_type_size(shape->target.type);
	const u32 lanes = area->content == TINYCV_SPARE ? 0 : shape->lanes;
	struct tinycv_hw_header header = shape->header;
	u32 storing = TINYCV_PUT(TINYCV_HW_STORING_PITCH, layout->pitch) |
		      TINYCV_PUT(TINYCV_HW_STORING_SIZE, __builtin_ctz(size)) |
		      TINYCV_PUT(TINYCV_HW_STORING_LANES, lanes);

	/* One lane with no padding is quicker to write as a plane. */
	if (lanes && layout->pitch == size)
		storing |= TINYCV_HW_STORING_PLANAR;
	if (shape->mapped || area->content == TINYCV_ZERO_POINT)
		storing |= TINYCV_HW_STORING_MAPPED;
	if (area->content == TINYCV_ZERO_POINT)
		header.fill = 0;

	header.storing = __cpu_to_le32(storing);
	header.sampling = __cpu_to_le32(has_source(area) ? shape->sampling : 0);
	return header;
}

u32 tinycv_shape_lanes_like(const struct tinycv_shape *shape, u32 lane)
{
	const struct tcv_target *target = &shape->target;
	size_t bytes = (size_t)TINYCV_HW_VALUES * tcv_type_size(target->type);
	u32 lanes = BIT(lane);

	if (!target->table)
		return shape->mapped;
	for (u32 c = lane + 1; c < min(target->channels, TCV_COLOURS); c++) {
		if (!memcmp(target->table + lane * bytes,
			    target->table + c * bytes, bytes))
			lanes |= BIT(c);
	}
	return lanes;
}

/* Repeats the element at the start of @bytes until it fills them. */
static __le32 repeated(const struct tinycv_shape *shape, u8 *bytes)
{
	const u32 size = tcv_type_size(shape->target.type);
	__le32 word;

	for (u32 i = size; i < sizeof(word); i++)
		bytes[i] = bytes[i - size];
	memcpy(&word, bytes, sizeof(word));
	return word;
}

__le32 tinycv_shape_value(const struct tinycv_shape *shape, u32 lane, u32 value)
{
	u8 bytes[sizeof(__le32)] = {};

	if (shape->target.table)
		tcv_target_element(&shape->target, lane, value, bytes);
	else
		bytes[0] = value << shape->rotation |
			   value >> (8 - shape->rotation);
	return repeated(shape, bytes);
}

__le32 tinycv_shape_zero_point(const struct tinycv_shape *shape)
{
	__le32 word = __cpu_to_le32(shape->zero_point);

	return repeated(shape, (u8 *)&word);
}

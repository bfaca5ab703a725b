// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The linear filter. A YUV source is converted in the columns that have weight,
 * and in no others; its colours are then three gray images.
 */
#include "blocks.h"
#include "strip.h"
#include "tensor.h"
#include "yuv.h"

#define STRIP_ELEMENTS 8192
#define YUV_STRIP_ELEMENTS 2048

/* The work of an element when it is made by pixel, and of a byte by others. */
#define SAMPLE_WORK 5
#define SHUFFLE_WORK 1

#define NO_ROW U32_MAX

enum method {
	/* Pixel by pixel, which suits any pixels and any kernels. */
	BY_PIXEL,
	/* By shuffles, of both source rows for each output row. */
	BY_BLOCKS,
	/* By shuffles, once for each source row. */
	BY_KEPT_ROWS,
	BY_HALVING,
};

/* A source row, kept for as long as output rows lie next to it. */
struct kept_row {
	u32 y;
	u8 *pixels[TCV_COLOURS];
	u8 *across[TCV_COLOURS];
};

/**
 * struct linear - The state of the sampler
 * @strips: Its progress.
 * @scale: Its source and sink.
 * @method: How rows are made.
 * @shuffle: The kernels for small pixels, or NULL.
 * @by_pixel: The kernel for others.
 * @by_blocks: The one of @shuffle that takes two source rows.
 * @columns: The columns of this strip, in one plane.
 * @blocks: The same, as shuffles.
 * @bits: Fractional bits of a position.
 * @planes: 3 for a YUV source, else 1.
 * @row_bytes: Bytes in a source row, of one plane.
 * @copy_rows: Source rows are made in @kept, from YUV or to pad them.
 * @kept: An even and an odd row.
 */
struct linear {
	struct tcv_strips strips;
	const struct tcv_scale *scale;
	enum method method;
	const struct tcv_shuffle_kernels *shuffle;
	void (*by_pixel)(const struct tcv_columns *columns,
			 const struct tcv_row_pair *rows, u8 *out);
	tcv_blocks_fn by_blocks;
	struct tcv_columns columns;
	struct tcv_block_row blocks;
	u32 bits;
	u32 planes;
	u32 row_bytes;
	bool copy_rows;
	struct kept_row kept[2];
};

static u32 strip_width(const struct tcv_shape *shape)
{
	return tcv_strip_width(shape, shape->read_work ? YUV_STRIP_ELEMENTS :
							 STRIP_ELEMENTS);
}

static u32 plane_channels(const struct tcv_shape *shape)
{
	return shape->read_work ? 1 : shape->channels;
}

static bool suits_blocks(const struct tcv_shape *shape)
{
	return tcv_type_size(shape->type) * shape->channels <= TCV_GROUP_PAIRS;
}

/* Whether rows serve often enough to pay for keeping them. */
static bool reuses_rows(const struct tcv_shape *shape)
{
	return tcv_type_size(shape->type) == 1 &&
	       shape->width * shape->channels > TCV_SHORT_ROW &&
	       3 * shape->height > 2 * shape->src_height;
}

static uintptr_t lay_out(struct linear *linear, const struct tcv_shape *shape,
			 u32 most, uintptr_t arena)
{
	bool yuv = shape->read_work, blocks = suits_blocks(shape);
	size_t pixels = (yuv ? 2 * most : 0) + TCV_MAX_WINDOW_BYTES;
	size_t across = 0;

	linear->planes = yuv ? TCV_COLOURS : 1;
	linear->columns.channels = plane_channels(shape);
	if (blocks && reuses_rows(shape))
		across = DIV_ROUND_UP(most, TCV_BLOCK_GROUPS) *
			 TCV_BLOCK_SUMS_BYTES;

	tcv_carve(&arena, sizeof(*linear));
	linear->columns.positions = tcv_carve(&arena, most * sizeof(u32));
	tcv_blocks_carve(&linear->blocks, blocks ? most : 0, &arena);
	for (u32 i = 0; i < ARRAY_SIZE(linear->kept); i++) {
		struct kept_row *row = &linear->kept[i];

		for (u32 p = 0; p < linear->planes; p++) {
			row->pixels[p] = tcv_carve(&arena, pixels);
			row->across[p] = tcv_carve(&arena, across);
		}
	}
	return arena;
}

static void linear_needs(const struct tcv_shape *shape, struct tcv_needs *needs)
{
	u32 most = strip_width(shape);
	u32 strips = DIV_ROUND_UP(shape->width, most);
	u32 columns = min(2 * shape->width, shape->src_width + 2 * strips);
	u32 rows = min(2 * shape->height, shape->src_height);
	struct linear sizes;

	needs->state += lay_out(&sizes, shape, most, 0);
	tcv_strips_measure(&sizes.strips, shape, most, SAMPLE_WORK);
	needs->work += tcv_strips_work(&sizes.strips, shape->height) +
		       (u64)columns * rows * shape->read_work;
}

static enum method choose_method(const struct tcv_shape *shape, u32 most)
{
	u32 last_strip = (shape->width - 1) % most + 1;

	if (shape->src_width == 2 * shape->width &&
	    shape->src_height == 2 * shape->height &&
	    shape->coords == DRM_TINYCV_COORDS_HALF_PIXEL &&
	    shape->type == DRM_TINYCV_TYPE_U8 &&
	    shape->channels <= TCV_HALVE_CHANNELS &&
	    last_strip * plane_channels(shape) >= TCV_LONG_RUN)
		return BY_HALVING;
	return reuses_rows(shape) ? BY_KEPT_ROWS : BY_BLOCKS;
}

static void linear_plan(void *state, const struct tcv_scale *scale)
{
	const struct tcv_resize_kernels *kernels = scale->kernels->resize;
	const struct tcv_shape *shape = &scale->shape;
	u32 size = tcv_type_size(shape->type), most = strip_width(shape);
	struct linear *linear = state;

	lay_out(linear, shape, most, (uintptr_t)state);
	linear->scale = scale;
	linear->bits = size * TCV_WEIGHT_BITS;
	linear->columns.size = size;
	linear->columns.sign = tcv_small_int_sign(shape->type);
	linear->shuffle = suits_blocks(shape) ? kernels->shuffle : NULL;
	linear->method = linear->shuffle ? choose_method(shape, most) :
					   BY_PIXEL;
	linear->by_pixel = size == 1 ? kernels->linear8 : kernels->linear16;
	if (linear->shuffle)
		linear->by_blocks = size == 1 ? linear->shuffle->linear :
						linear->shuffle->linear16;
	linear->row_bytes = shape->src_width * shape->channels * size;
	linear->copy_rows = scale->source.yuv ||
			    (linear->shuffle &&
			     linear->row_bytes < linear->shuffle->window);
	tcv_strips_measure(&linear->strips, shape, most,
			   linear->shuffle ? size * SHUFFLE_WORK : SAMPLE_WORK);
	tcv_strips_plan(&linear->strips, shape, linear->bits);
}

/*
 * Lists the source columns that have weight, and makes the positions refer to
 * that list. Returns its length.
 */
static u32 list_weighted(const struct tcv_columns *columns, u32 *list)
{
	u32 length = 0;

	for (u32 i = 0; i < columns->count; i++) {
		u32 column = columns->positions[i] >> TCV_WEIGHT_BITS;
		u32 weight = columns->positions[i] % TCV_WEIGHT_ONE;
		u32 index = length;

		while (index && list[index - 1] >= column)
			index--;
		list[index] = column;
		if (weight)
			list[index + 1] = column + 1;
		length = max(length, index + 1 + !!weight);
		columns->positions[i] = index << TCV_WEIGHT_BITS | weight;
	}
	return length;
}

static void prepare(void *state)
{
	struct linear *linear = state;
	struct tcv_yuv *yuv = linear->scale->source.yuv;
	struct tcv_columns *columns = &linear->columns;
	struct tcv_strips *strips = &linear->strips;

	columns->count = strips->count;
	tcv_axis_list(&strips->columns, strips->x,
		      linear->method == BY_HALVING && !yuv ? 1 : strips->count,
		      columns->positions);
	if (yuv) {
		linear->row_bytes = list_weighted(columns, yuv->columns);
		tcv_yuv_choose(yuv, linear->row_bytes);
	}
	if (linear->method == BY_BLOCKS || linear->method == BY_KEPT_ROWS)
		tcv_blocks_plan(&linear->blocks, linear->shuffle, columns,
				max(linear->row_bytes,
				    linear->shuffle->window));
}

/* From source row @y, about how far down the next output row lies. */
static u32 rows_ahead(const struct linear *linear, u32 y)
{
	return tcv_strips_ahead(&linear->strips, linear->bits, y);
}

static const u8 *pixels_of(const struct linear *linear, u32 y, u32 plane)
{
	if (linear->copy_rows)
		return linear->kept[y % 2].pixels[plane];
	return tcv_source_row(&linear->scale->source, y);
}

/* Returns the work that the source did. */
static s32 keep_row(struct linear *linear, u32 y, u32 ahead)
{
	const struct tcv_source *source = &linear->scale->source;
	struct kept_row *row = &linear->kept[y % 2];

	row->y = y;
	if (source->yuv)
		tcv_yuv_convert(source->yuv, y, ahead, linear->row_bytes,
				row->pixels);
	else if (linear->copy_rows)
		tcv_copy_short(row->pixels[0], tcv_source_row(source, y),
			       linear->row_bytes);

	for (u32 p = 0; linear->method == BY_KEPT_ROWS && p < linear->planes;
	     p++)
		linear->shuffle->across(&linear->blocks.all,
					pixels_of(linear, y, p),
					row->across[p]);
	return source->yuv ? (s32)linear->row_bytes * TCV_YUV_WORK : 0;
}

static __always_inline void blend(const struct linear *linear,
				  struct tcv_row_pair *rows, u8 *out)
{
	const struct tcv_columns *columns = &linear->columns;

	if (linear->method == BY_BLOCKS) {
		tcv_blocks_run(&linear->blocks, linear->by_blocks, rows, out);
	} else if (linear->method == BY_HALVING) {
		size_t skip = columns->positions[0] >> TCV_WEIGHT_BITS;

		rows->top += skip * columns->channels;
		rows->bottom += skip * columns->channels;
		linear->shuffle->halve(rows, columns->channels, out,
				       columns->count * columns->channels);
	} else {
		linear->by_pixel(columns, rows, out);
	}
}

static void blend_kept(const struct linear *linear, u32 y, u32 weight,
		       u32 plane, u8 *out)
{
	const struct kept_row *top = &linear->kept[y % 2];
	const struct kept_row *bottom = &linear->kept[(y + !!weight) % 2];
	struct tcv_row_pair rows = { top->pixels[plane], bottom->pixels[plane],
				     weight, 0 };

	if (linear->method == BY_KEPT_ROWS) {
		rows.top = top->across[plane];
		rows.bottom = bottom->across[plane];
		tcv_blocks_run(&linear->blocks, linear->shuffle->down, &rows,
			       out);
	} else {
		blend(linear, &rows, out);
	}
}

static s32 blend_planes(const struct linear *linear, u32 y, u32 weight)
{
	const struct tcv_tensor *tensor = linear->scale->sink.tensor;
	const struct tcv_strips *strips = &linear->strips;
	u8 *planes[TCV_COLOURS];

	tcv_tensor_planes(tensor, strips->y, strips->x, planes);
	for (u32 p = 0; p < TCV_COLOURS; p++)
		blend_kept(linear, y, weight, p, planes[p]);
	return tcv_tensor_write_planes(tensor, strips->y, strips->x,
				       strips->count, planes);
}

static u8 *sink_at(const struct linear *linear)
{
	return tcv_sink_row(&linear->scale->sink, linear->strips.y) +
	       (size_t)linear->strips.x * linear->scale->source.pixel;
}

static s32 sink_write(const struct linear *linear)
{
	const struct tcv_strips *strips = &linear->strips;

	return tcv_sink_write(&linear->scale->sink, strips->y, strips->x,
			      strips->count);
}

static s32 row_from_kept(void *state, u32 position)
{
	struct linear *linear = state;
	u32 y = position >> linear->bits,
	    weight = position - (y << linear->bits);
	s32 work = 0;

	if (linear->strips.y == linear->strips.first) {
		linear->kept[0].y = NO_ROW;
		linear->kept[1].y = NO_ROW;
	}
	for (u32 row = y; row <= y + !!weight; row++)
		if (linear->kept[row % 2].y != row)
			work += keep_row(linear, row, rows_ahead(linear, y));

	if (linear->scale->source.yuv)
		return work + blend_planes(linear, y, weight);
	blend_kept(linear, y, weight, 0, sink_at(linear));
	return work + sink_write(linear);
}

static s32 row_from_source(void *state, u32 position)
{
	const struct linear *linear = state;
	const struct tcv_source *source = &linear->scale->source;
	u32 y = position >> linear->bits;
	struct tcv_row_pair rows = {
		.top = tcv_source_row(source, y),
		.weight = position - (y << linear->bits),
		.ahead = rows_ahead(linear, y) * source->stride,
	};

	rows.bottom = rows.top + (rows.weight ? source->stride : 0);
	blend(linear, &rows, sink_at(linear));
	return sink_write(linear);
}

static bool linear_run(void *state, s32 *budget)
{
	const struct linear *linear = state;

	if (linear->copy_rows || linear->method == BY_KEPT_ROWS)
		return tcv_strips_run(state, budget, prepare, row_from_kept);
	return tcv_strips_run(state, budget, prepare, row_from_source);
}

const struct tcv_sampler tcv_linear_sampler = {
	.types = TCV_TYPES_SMALL_INT,
	.coords = TCV_COORDS_ALL,
	.sparse = true,
	.needs = linear_needs,
	.plan = linear_plan,
	.start = tcv_strips_start,
	.run = linear_run,
};

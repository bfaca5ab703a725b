// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The bilinear sampler. It reads a direct source where it lies. From any other
 * it selects the columns that have weight, unless shuffles can take them from the
 * frame, and scales each plane of those as an image of its own.
 */
#include "bilinear_shuffle.h"
#include "strip.h"

/* Strips are narrower if the source has to convert their pixels as well. */
#define STRIP_ELEMENTS 8192
#define SELECTED_STRIP_ELEMENTS 2048

/* An element is made from four. A shuffle takes them all in one load. */
#define TAPS 4

/* Output rows that one call of a kernel makes, at most. */
#define BATCH_ROWS 16U

/* Room for their last blocks. */
#define BATCH_SPILL (BATCH_ROWS * TCV_BLOCK_BYTES)

_Static_assert(BATCH_SPILL >= TCV_SPILL_BYTES, "one row must fit");

enum method {
	/* Pixel by pixel, which suits any pixels and any kernels. */
	BY_PIXEL,
	/* By shuffles, of both source rows for each output row. */
	BY_BLOCKS,
	/* By shuffles, once for each source row. */
	BY_KEPT_ROWS,
	BY_HALVING,
	/* The same from YUV, without a row of colours between. */
	BY_HALVING_YUV,
	/* Each output from four pixels of YUV that few others share. */
	BY_YUV_TAPS,
};

/**
 * struct strip - The tables of a strip
 * @columns: Where its pixels lie in a plane of the source, or of @selection.
 * @blocks: The same, as shuffles.
 * @selection: The columns that have weight, if the plan selects.
 * @weights: Those of each pixel's two taps, for %BY_YUV_TAPS.
 */
struct strip {
	struct tcv_columns columns;
	struct tcv_block_row blocks;
	struct tcv_selection selection;
	u16 *weights;
};

/**
 * struct bilinear - The plan
 * @strips: Its strips.
 * @method: How rows are made.
 * @by_pixel: The kernel of %BY_PIXEL.
 * @by_blocks: The kernel of %BY_BLOCKS.
 * @bits: Fractional bits of a position.
 * @selects: Source rows are read into the cursor, to convert or to pad them.
 * @strip: The tables of each strip.
 */
struct bilinear {
	struct tcv_strips strips;
	enum method method;
	tcv_bilinear_fn *by_pixel;
	tcv_blocks_fn *by_blocks;
	u32 bits;
	bool selects;
	struct strip strip[];
};

/* A source row, kept for as long as output rows lie next to it. */
struct kept_row {
	u32 y;
	u8 *pixels[TCV_MAX_APART];
	u8 *across[TCV_MAX_APART];
};

struct cursor {
	struct tcv_strip_cursor at;
	struct kept_row kept[2]; /* An even and an odd row. */
	u32 read_early; /* A row whose pixels were read with the one before. */
	u8 spill[BATCH_SPILL];
};

static bool suits_blocks(const struct tcv_scale *scale)
{
	return scale->source.pixel <= TCV_GROUP_PAIRS;
}

/* Whether rows serve often enough to pay for keeping them. */
static bool reuses_rows(const struct tcv_shape *shape)
{
	return tcv_type_size(shape->type) == 1 &&
	       shape->width * shape->channels > TCV_SHORT_ROW &&
	       3 * shape->scaled_height > 2 * shape->src_height;
}

/* Whether most source columns have weight. */
static bool is_dense(const struct tcv_shape *shape)
{
	return shape->src_width <= 2 * shape->scaled_width;
}

static bool suits_yuv_taps(const struct tcv_scale *scale)
{
	return scale->source.conversion.matrix && !scale->source.padded &&
	       !is_dense(&scale->shape) &&
	       3 * scale->shape.scaled_height <= 2 * scale->shape.src_height;
}

/* Whether kept rows would be mostly gaps, unless their taps are gathered first. */
static bool keeps_sparse_rows(const struct tcv_scale *scale)
{
	const struct tcv_shape *shape = &scale->shape;

	return reuses_rows(shape) &&
	       shape->scaled_height > 2 * shape->src_height &&
	       shape->src_width > 3 * shape->scaled_width;
}

/* Whether rows have to be read first, for kernels that load @window bytes. */
static bool selects(const struct tcv_scale *scale, u32 window)
{
	return !scale->source.direct ||
	       (suits_blocks(scale) &&
		(scale->shape.src_width * scale->source.pixel < window ||
		 keeps_sparse_rows(scale)));
}

/* Bytes from the first pixel of a plane's row to the end of its last. */
static u32 row_bytes(const struct tcv_scale *scale)
{
	return (scale->shape.src_width - 1) * tcv_plane_pitch(&scale->source) +
	       scale->source.pixel;
}

/* Whether @method can take the planes of a source that is not packed in place. */
static bool takes_planes(const struct tcv_scale *scale, enum method method)
{
	const struct tcv_source *source = &scale->source;

	if (source->packed || !tcv_source_is_plain(source))
		return false;
	if (method == BY_HALVING)
		return tcv_plane_pitch(source) == 1;
	return method == BY_BLOCKS &&
	       row_bytes(scale) >= scale->kernels->window;
}

/* The most columns that a strip may select, whichever kernels run. */
static u32 most_selected(const struct tcv_strips *strips)
{
	const struct tcv_scale *scale = strips->scale;

	if (!selects(scale, TCV_MAX_WINDOW_BYTES))
		return 0;
	return min(2 * strips->most, scale->shape.src_width);
}

static void measure(struct tcv_strips *strips, const struct tcv_scale *scale,
		    bool shuffles)
{
	tcv_strips_measure(strips, scale,
			   selects(scale, 0) ? SELECTED_STRIP_ELEMENTS :
					       STRIP_ELEMENTS,
			   shuffles ? tcv_type_size(scale->shape.type) :
				      TAPS + 1,
			   2);
}

static struct bilinear *carve_plan(const struct tcv_strips *strips, u64 *arena)
{
	return tcv_carve(arena, sizeof(struct bilinear) +
					strips->count * sizeof(struct strip));
}

static void carve_strip(struct strip *strip, const struct tcv_strips *strips,
			u64 *arena)
{
	const struct tcv_scale *scale = strips->scale;

	strip->columns.positions = tcv_carve(arena, strips->most * sizeof(u32));
	tcv_blocks_carve(&strip->blocks, suits_blocks(scale) ? strips->most : 0,
			 arena);
	tcv_selection_carve(&strip->selection, &scale->source,
			    most_selected(strips), arena);
	strip->weights = tcv_carve(arena, suits_yuv_taps(scale) ?
						  strips->most * sizeof(u16) :
						  0);
}

static void carve_cursor(struct cursor *cursor, const struct tcv_strips *strips,
			 u64 *arena)
{
	const struct tcv_scale *scale = strips->scale;
	u32 pixels = most_selected(strips) * scale->source.pixel +
		     TCV_MAX_WINDOW_BYTES;
	size_t across = 0;

	if (suits_blocks(scale) && reuses_rows(&scale->shape))
		across = DIV_ROUND_UP(strips->most, TCV_BLOCK_GROUPS) *
			 TCV_BLOCK_SUMS_BYTES;

	tcv_carve(arena, sizeof(*cursor));
	for (u32 i = 0; i < ARRAY_SIZE(cursor->kept); i++) {
		for (u32 p = 0; p < scale->source.planes; p++) {
			cursor->kept[i].pixels[p] = tcv_carve(arena, pixels);
			cursor->kept[i].across[p] = tcv_carve(arena, across);
		}
	}
}

static u64 source_work(const struct tcv_strips *strips)
{
	const struct tcv_source *source = &strips->scale->source;
	const struct tcv_shape *shape = &strips->scale->shape;
	u32 columns =
		min(2 * strips->most, shape->src_width / strips->count + 2);
	u64 rows = min(2 * shape->height, shape->src_height);

	if (suits_yuv_taps(strips->scale))
		rows = 2ULL * shape->height;
	if (!selects(strips->scale, 0))
		return tcv_work(2ULL * shape->height * strips->count, 0);
	return rows * strips->count * tcv_source_work(source, columns);
}

static void bilinear_needs(const struct tcv_scale *scale,
			   struct tcv_needs *needs)
{
	struct tcv_strips strips;
	struct cursor cursor;
	struct strip strip;
	u64 tables = 0;

	measure(&strips, scale, false);
	carve_plan(&strips, &needs->plan);
	carve_strip(&strip, &strips, &tables);
	needs->plan += strips.count * tables;
	carve_cursor(&cursor, &strips, &needs->cursor);
	needs->work += tcv_strips_work(&strips) + source_work(&strips);
}

/*
 * Lists the source columns that have weight, and makes the positions refer to
 * that list. Returns its length.
 */
static u32 list_weighted(const struct tcv_columns *columns, u32 bits, u32 *list)
{
	u32 length = 0;

	for (u32 i = 0; i < columns->count; i++) {
		u32 column = columns->positions[i] >> bits;
		u32 weight = columns->positions[i] - (column << bits);
		u32 index = length;

		while (index && list[index - 1] >= column)
			index--;
		list[index] = column;
		if (weight)
			list[index + 1] = column + 1;
		length = max(length, index + 1 + !!weight);
		columns->positions[i] = index << bits | weight;
	}
	return length;
}

/* The same, but with any columns between them too. */
static u32 list_run(const struct tcv_columns *columns, u32 bits, u32 *list)
{
	u32 first = columns->positions[0] >> bits;
	u32 length = DIV_ROUND_UP(columns->positions[columns->count - 1],
				  1U << bits) +
		     1 - first;

	for (u32 i = 0; i < length; i++)
		list[i] = first + i;
	for (u32 i = 0; i < columns->count; i++)
		columns->positions[i] -= first << bits;
	return length;
}

/* Lists both taps of each pixel. One that stands alone is listed twice. */
static u32 list_taps(const struct tcv_columns *columns, u16 *weights, u32 *list)
{
	for (size_t i = 0; i < columns->count; i++) {
		u32 weight = columns->positions[i] % TCV_WEIGHT_ONE;

		list[2 * i] = columns->positions[i] / TCV_WEIGHT_ONE;
		list[2 * i + 1] = list[2 * i] + !!weight;
		weights[i] = tcv_weight_pair(weight);
	}
	return 2 * columns->count;
}

static u32 list_columns(const struct bilinear *plan, struct strip *strip)
{
	const struct tcv_scale *scale = plan->strips.scale;
	u32 *list = strip->selection.columns;

	/* Converting neighbours is so much quicker that it pays for the gaps. */
	if (scale->source.packing && is_dense(&scale->shape) &&
	    scale->shape.coords != DRM_TINYCV_COORDS_ALIGN_CORNERS)
		return list_run(&strip->columns, plan->bits, list);
	return list_weighted(&strip->columns, plan->bits, list);
}

/* Whether rows are made several at a time, from the source to the target. */
static bool suits_batches(const struct bilinear *plan)
{
	const struct tcv_scale *scale = plan->strips.scale;

	return (plan->method == BY_BLOCKS || plan->method == BY_HALVING) &&
	       !plan->selects && plan->bits == TCV_WEIGHT_BITS &&
	       scale->sink.direct && scale->source.planes == 1;
}

static void plan_strip(struct bilinear *plan, u32 index, struct tcv_axis *axis)
{
	const struct tcv_scale *scale = plan->strips.scale;
	struct strip *strip = &plan->strip[index];
	struct tcv_columns *columns = &strip->columns;
	bool first_only = plan->method == BY_HALVING && !plan->selects;
	u32 width = 0;

	columns->count = tcv_strip_width(&plan->strips, index);
	columns->channels = scale->shape.channels / scale->source.planes;
	columns->size = tcv_type_size(scale->shape.type);
	columns->sign = tcv_small_int_sign(scale->shape.type);
	tcv_strips_list(&plan->strips, axis, index,
			first_only ? 1 : columns->count, columns->positions);

	if (plan->method == BY_YUV_TAPS) {
		width = list_taps(columns, strip->weights,
				  strip->selection.columns);
		tcv_source_select_samples(&scale->source, &strip->selection,
					  width);
	} else if (plan->selects) {
		width = list_columns(plan, strip);
		tcv_source_select(&scale->source, &strip->selection, width);
	}
	if (plan->method != BY_BLOCKS && plan->method != BY_KEPT_ROWS)
		return;
	if (plan->selects)
		tcv_blocks_plan(&strip->blocks, scale->kernels, columns,
				scale->source.pixel,
				max(width * scale->source.pixel,
				    scale->kernels->window));
	else
		tcv_blocks_plan(&strip->blocks, scale->kernels, columns,
				tcv_plane_pitch(&scale->source),
				row_bytes(scale));
	if (suits_batches(plan))
		tcv_blocks_shorten_tail(&strip->blocks);
}

static void plan_with(const struct tcv_scale *scale, enum method method,
		      u64 *arena)
{
	const struct tcv_kernels *kernels = scale->kernels;
	u32 size = tcv_type_size(scale->shape.type);
	struct tcv_strips strips;
	struct tcv_axis columns;
	struct bilinear *plan;

	measure(&strips, scale, method != BY_PIXEL && kernels->window);
	plan = carve_plan(&strips, arena);
	plan->strips = strips;
	plan->method = method;
	plan->by_pixel = size == 1 ? kernels->bilinear8 : kernels->bilinear16;
	plan->by_blocks = size == 1 ? kernels->shuffle8 : kernels->shuffle16;
	plan->bits = size * TCV_WEIGHT_BITS;
	plan->selects =
		selects(scale, method == BY_HALVING ? 0 : kernels->window) &&
		!takes_planes(scale, method);

	tcv_strips_plan(&plan->strips, plan->bits, &columns);
	for (u32 i = 0; i < strips.count; i++) {
		carve_strip(&plan->strip[i], &strips, arena);
		plan_strip(plan, i, &columns);
	}
}

static void bilinear_plan(const struct tcv_scale *scale, u64 *arena)
{
	enum method method = BY_PIXEL;

	if (scale->kernels->window && suits_yuv_taps(scale))
		method = BY_YUV_TAPS;
	else if (scale->kernels->window && suits_blocks(scale))
		method = reuses_rows(&scale->shape) ? BY_KEPT_ROWS : BY_BLOCKS;
	plan_with(scale, method, arena);
}

static void halving_plan(const struct tcv_scale *scale, u64 *arena)
{
	const struct tcv_source *source = &scale->source;
	bool yuv = scale->kernels->window && source->packing &&
		   !source->padded && source->crop.x % 2 == 0;

	plan_with(scale, yuv ? BY_HALVING_YUV : BY_HALVING, arena);
}

static void bilinear_open(const void *plan, struct tcv_io *io, u64 *arena)
{
	struct cursor *cursor = tcv_carve(arena, 0);

	tcv_strips_open(cursor, plan, io);
	carve_cursor(cursor, plan, arena);
}

static const struct bilinear *plan_of(const struct cursor *cursor)
{
	return (const void *)cursor->at.strips;
}

static const struct strip *strip_of(const struct cursor *cursor)
{
	return &plan_of(cursor)->strip[cursor->at.strip];
}

/* Once a row is summed across, the next may have its pixels' place. */
static void read_row(struct cursor *cursor, struct tcv_span span)
{
	struct tcv_reader *reader = &cursor->at.io->reader;
	u8 *const *pixels = cursor->kept[span.y % 2].pixels;

	if (span.y == cursor->read_early)
		return;
	if (plan_of(cursor)->method != BY_KEPT_ROWS ||
	    !tcv_yuv_starts_pair(reader->source, span.selection, span.y)) {
		tcv_source_read(reader, &span, pixels);
		return;
	}

	cursor->read_early = span.y + 1;
	span.y += reader->source->crop.y;
	tcv_yuv_read(reader, &span, pixels,
		     cursor->kept[cursor->read_early % 2].pixels);
}

/* The row that is read next lies @ahead rows down. Returns the source's work. */
static u32 keep_row(struct cursor *cursor, u32 y, u32 ahead)
{
	const struct bilinear *plan = plan_of(cursor);
	const struct strip *strip = strip_of(cursor);
	const struct tcv_scale *scale = plan->strips.scale;
	struct tcv_reader *reader = &cursor->at.io->reader;
	struct kept_row *row = &cursor->kept[y % 2];
	struct tcv_span span = { &strip->selection, 0, 0, y, ahead };

	row->y = y;
	if (plan->selects) {
		span.count = strip->selection.count;
		read_row(cursor, span);
	}
	for (u32 p = 0;
	     plan->method == BY_KEPT_ROWS && p < scale->source.planes; p++)
		scale->kernels->shuffle_across(&strip->blocks.all,
					       plan->selects ?
						       row->pixels[p] :
						       tcv_source_row(reader,
								      y),
					       row->across[p]);
	return tcv_source_work(&scale->source, span.count);
}

/* The element of a row at which halving begins. */
static size_t first_halved(const struct tcv_columns *columns)
{
	return (size_t)(columns->positions[0] >> TCV_WEIGHT_BITS) *
	       columns->channels;
}

static __always_inline void blend(struct cursor *cursor,
				  struct tcv_row_pair *rows, u8 *out)
{
	const struct bilinear *plan = plan_of(cursor);
	const struct strip *strip = strip_of(cursor);
	const struct tcv_columns *columns = &strip->columns;

	if (plan->method == BY_BLOCKS) {
		tcv_blocks_run(&strip->blocks, plan->by_blocks, rows,
			       cursor->spill, out);
	} else if (plan->method == BY_KEPT_ROWS) {
		tcv_blocks_run(&strip->blocks,
			       plan->strips.scale->kernels->shuffle_down, rows,
			       cursor->spill, out);
	} else if (plan->method == BY_HALVING) {
		rows->top += first_halved(columns);
		rows->bottom += first_halved(columns);
		plan->strips.scale->kernels->halve(rows, columns->channels, out,
						   columns->count *
							   columns->channels);
	} else {
		plan->by_pixel(columns, rows, out);
	}
}

static u32 row_from_kept(void *state, u32 position, u8 *const *out)
{
	struct cursor *cursor = state;
	const struct bilinear *plan = plan_of(cursor);
	u32 y = position >> plan->bits, weight = position - (y << plan->bits);
	const struct kept_row *top = &cursor->kept[y % 2];
	const struct kept_row *bottom = &cursor->kept[(y + !!weight) % 2];
	bool summed = plan->method == BY_KEPT_ROWS;
	u32 work = 0;

	if (cursor->at.y == cursor->at.first) {
		cursor->kept[0].y = TCV_NO_ROW;
		cursor->kept[1].y = TCV_NO_ROW;
		cursor->read_early = TCV_NO_ROW;
	}
	for (u32 row = y; row <= y + !!weight; row++)
		if (cursor->kept[row % 2].y != row)
			work += keep_row(cursor, row,
					 tcv_axis_ahead(&cursor->at.rows,
							plan->bits, y));

	for (u32 p = 0; p < plan->strips.scale->source.planes; p++) {
		struct tcv_row_pair rows = {
			.top = summed ? top->across[p] : top->pixels[p],
			.bottom = summed ? bottom->across[p] :
					   bottom->pixels[p],
			.weight = weight,
		};

		blend(cursor, &rows, out[p]);
	}
	return work;
}

/* Sets all of @rows but the hint, for a plane that begins at @first. */
static __always_inline void find_pair(struct tcv_row_pair *rows,
				      const u8 *first, ptrdiff_t stride,
				      u32 position, u32 bits)
{
	const u32 y = position >> bits;

	rows->weight = position - (y << bits);
	rows->top = first + (ptrdiff_t)y * stride;
	rows->bottom = rows->top + (rows->weight ? stride : 0);
}

/* The source's work for an output row that reads it where it lies. */
static u32 work_in_place(const struct tcv_strip_cursor *at)
{
	const struct tcv_source *source = at->io->reader.source;

	return 2 *
	       (source->direct ? TCV_JUMP : tcv_source_work(source, at->count));
}

static u32 row_from_source(void *state, u32 position, u8 *const *out)
{
	struct cursor *cursor = state;
	const struct tcv_reader *reader = &cursor->at.io->reader;
	const u32 bits = plan_of(cursor)->bits;
	u32 ahead = tcv_axis_ahead(&cursor->at.rows, bits, position >> bits);
	u32 p = 0;

	do {
		const ptrdiff_t stride = reader->strides[p];
		struct tcv_row_pair rows = { .ahead = (s32)ahead * stride };

		find_pair(&rows, tcv_plane_row(reader, p, 0), stride, position,
			  bits);
		blend(cursor, &rows, out[p]);
	} while (++p < reader->source->planes);
	return work_in_place(&cursor->at);
}

/* Finds the source rows of @count output rows, and as a hint a top row after them. */
static void list_batch(struct tcv_strip_cursor *at, struct tcv_row_pair *rows,
		       u32 count)
{
	const u8 *first = tcv_plane_row(&at->io->reader, 0, 0);
	const ptrdiff_t stride = at->io->reader.strides[0];
	const u32 listed = min(count + 1, at->end - at->y);
	u32 positions[BATCH_ROWS + 1];

	tcv_axis_list(&at->rows, at->strips->scale->shape.y + at->y, listed,
		      positions);
	rows[count].top = first;
	for (size_t i = 0; i < listed; i++)
		find_pair(rows + i, first, stride, positions[i],
			  TCV_WEIGHT_BITS);
}

/* Makes up to @count rows of a strip, @pitch bytes apart. Returns how many. */
static u32 shuffle_batch(struct cursor *cursor, u32 count, u8 *out,
			 size_t pitch)
{
	const struct tcv_kernels *kernels = cursor->at.strips->scale->kernels;
	const struct tcv_block_row *blocks = &strip_of(cursor)->blocks;
	const u32 room = blocks->tail.count ? tcv_blocks_room(&blocks->tail) :
					      0;
	struct tcv_row_pair rows[BATCH_ROWS + 1];

	if (room > TCV_BLOCK_BYTES)
		count = min(count, BATCH_SPILL / room);
	list_batch(&cursor->at, rows, count);

	if (blocks->direct_bytes > TCV_SHORT_ROW) {
		for (size_t i = 0; i < count; i++) {
			rows[i].ahead = rows[i + 1].top - rows[i].top;
			kernels->shuffle8(&blocks->direct, rows + i,
					  out + i * pitch);
		}
	} else if (blocks->direct.count) {
		kernels->shuffle8_rows(&blocks->direct, rows, count, out,
				       pitch);
	}
	if (!room)
		return count;

	kernels->shuffle8_rows(&blocks->tail, rows, count, cursor->spill, room);
	out += blocks->direct_bytes;
	for (size_t i = 0, bytes = blocks->tail_bytes; i < count; i++)
		tcv_copy_short(out + i * pitch, cursor->spill + i * room,
			       bytes);
	return count;
}

static void halve_batch(const struct cursor *cursor, u32 count, u8 *out,
			size_t pitch)
{
	const struct tcv_strip_cursor *at = &cursor->at;
	const struct tcv_scale *scale = at->strips->scale;
	const struct tcv_columns *columns = &strip_of(cursor)->columns;
	const ptrdiff_t stride = at->io->reader.strides[0];
	const u8 *first = tcv_plane_row(&at->io->reader, 0,
					2 * (scale->shape.y + at->y)) +
			  first_halved(columns);
	struct tcv_row_pair rows = { .weight = TCV_WEIGHT_ONE / 2,
				     .ahead = 2 * stride };

	for (ptrdiff_t i = 0; i < (ptrdiff_t)count; i++) {
		rows.top = first + 2 * i * stride;
		rows.bottom = rows.top + stride;
		scale->kernels->halve(&rows, columns->channels, out + i * pitch,
				      columns->count * columns->channels);
	}
}

static bool run_batches(struct cursor *cursor, s32 *budget)
{
	struct tcv_strip_cursor *at = &cursor->at;
	const size_t pitch = at->strips->scale->sink.target.stride[0];

	while (*budget > 0) {
		u8 *out = tcv_target_at(&at->io->writer, 0, at->y, at->x);
		u32 work = at->row_work + work_in_place(at);
		u32 count = min(at->end - at->y, BATCH_ROWS);

		count = min(count, DIV_ROUND_UP((u32)*budget, work));
		if (plan_of(cursor)->method == BY_HALVING)
			halve_batch(cursor, count, out, pitch);
		else
			count = shuffle_batch(cursor, count, out, pitch);
		*budget -= count * work;
		if (tcv_strips_advance(at, count))
			return true;
	}
	return false;
}

static u32 row_from_yuv(void *state, u32 position, u8 *const *out)
{
	struct cursor *cursor = state;
	struct tcv_reader *reader = &cursor->at.io->reader;
	const struct strip *strip = strip_of(cursor);
	const u32 y = position / TCV_WEIGHT_ONE;
	const struct tcv_span span = {
		.selection = &strip->selection,
		.count = strip->selection.count,
		.y = reader->source->crop.y + y,
		.ahead = tcv_axis_ahead(&cursor->at.rows, TCV_WEIGHT_BITS, y),
	};
	const struct tcv_yuv_blending how = {
		.weights = strip->weights,
		.weight = position % TCV_WEIGHT_ONE,
		.lines = { cursor->kept[0].pixels, cursor->kept[1].pixels },
	};

	if (plan_of(cursor)->method == BY_HALVING_YUV)
		tcv_yuv_halve(reader, &span, out);
	else
		tcv_yuv_blend(reader, &span, &how, out);
	return 2 * tcv_source_work(reader->source, span.count);
}

static bool bilinear_run(void *cursor, s32 *budget)
{
	const struct bilinear *plan = plan_of(cursor);

	if (suits_batches(plan))
		return run_batches(cursor, budget);
	if (plan->method == BY_HALVING_YUV || plan->method == BY_YUV_TAPS)
		return tcv_strips_run(cursor, budget, row_from_yuv);
	if (plan->selects || plan->method == BY_KEPT_ROWS)
		return tcv_strips_run(cursor, budget, row_from_kept);
	return tcv_strips_run(cursor, budget, row_from_source);
}

const struct tcv_sampler tcv_bilinear_sampler = {
	.needs = bilinear_needs,
	.plan = bilinear_plan,
	.open = bilinear_open,
	.start = tcv_strips_start,
	.run = bilinear_run,
};

const struct tcv_sampler tcv_halving_sampler = {
	.needs = bilinear_needs,
	.plan = halving_plan,
	.open = bilinear_open,
	.start = tcv_strips_start,
	.run = bilinear_run,
};

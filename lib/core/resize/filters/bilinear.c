// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "bilinear.h"

/* Strips are narrower if the source has to convert their pixels as well. */
#define STRIP_ELEMENTS 8192
#define SELECTED_STRIP_ELEMENTS 2048

/* Each output uses four source samples, which a shuffle loads at once. */
#define TAPS 4

bool tcv_bilinear_must_select(const struct tcv_pass *pass, u32 window)
{
	return !pass->source.direct ||
	       (tcv_bilinear_can_shuffle(pass) &&
		(pass->geom.src_width * pass->source.pixel < window ||
		 tcv_bilinear_gathers_first(&pass->geom)));
}

/* Whether the rows of 4:2:0 are converted whole, and next to none is left out. */
static bool converts_pairs(const struct tcv_pass *pass)
{
	return pass->source.packing && pass->source.frame.y_shift &&
	       tcv_bilinear_is_dense(&pass->geom) &&
	       pass->geom.src_height <= 2 * pass->geom.scaled_height;
}

/* The most columns that a strip may select, whichever kernels run. */
static u32 most_selected(const struct tcv_strips *strips)
{
	const struct tcv_pass *pass = strips->pass;

	if (!tcv_bilinear_must_select(pass, TCV_MAX_WINDOW_BYTES))
		return 0;
	return min(2 * strips->most, pass->geom.src_width);
}

static void measure(struct tcv_strips *strips, const struct tcv_pass *pass,
		    bool shuffles)
{
	tcv_strips_measure(strips, pass,
			   tcv_bilinear_must_select(pass, 0) ?
				   SELECTED_STRIP_ELEMENTS :
				   STRIP_ELEMENTS,
			   shuffles ? tcv_type_size(pass->geom.type) : TAPS + 1,
			   2);
}

static struct tcv_bilinear_plan *alloc_plan(const struct tcv_strips *strips,
					    u64 *arena)
{
	return tcv_alloc(arena,
			 sizeof(struct tcv_bilinear_plan) +
				 strips->count *
					 sizeof(struct tcv_bilinear_strip));
}

static void alloc_strip(struct tcv_bilinear_strip *strip,
			const struct tcv_strips *strips, u64 *arena)
{
	const struct tcv_pass *pass = strips->pass;

	strip->columns.positions = tcv_alloc(arena, strips->most * sizeof(u32));
	tcv_blocks_alloc(&strip->blocks,
			 tcv_bilinear_can_shuffle(pass) ? strips->most : 0,
			 arena);
	tcv_selection_alloc(&strip->selection, &pass->source,
			    most_selected(strips), arena);
	tcv_taps_alloc(&strip->taps,
		       tcv_bilinear_is_sparse_yuv(pass) ? strips->most : 0,
		       arena);
}

static void alloc_cursor(struct tcv_bilinear_cursor *cursor,
			 const struct tcv_strips *strips, u64 *arena)
{
	const struct tcv_pass *pass = strips->pass;
	u32 pixels = most_selected(strips) * pass->source.pixel +
		     TCV_MAX_WINDOW_BYTES;
	const bool pairs = converts_pairs(pass);
	size_t sums = 0;

	if (tcv_bilinear_can_shuffle(pass) &&
	    tcv_bilinear_reuses_rows(&pass->geom))
		sums = DIV_ROUND_UP(strips->most, TCV_BLOCK_GROUPS) *
		       TCV_BLOCK_SUMS_BYTES;

	tcv_alloc(arena, sizeof(*cursor));
	for (u32 i = 0; i < 2; i++) {
		struct tcv_bilinear_row *row = &cursor->rows[i],
					*other = row + 2;

		for (u32 p = 0; p < pass->source.planes; p++) {
			row->pixels[p] = tcv_alloc(arena, pixels);
			row->sums[p] = tcv_alloc(arena, sums);
			other->pixels[p] = pairs ? tcv_alloc(arena, pixels) :
						   row->pixels[p];
			other->sums[p] = row->sums[p];
		}
	}
}

static u64 source_work(const struct tcv_strips *strips)
{
	const struct tcv_source *source = &strips->pass->source;
	const struct tcv_geometry *geom = &strips->pass->geom;
	u32 columns =
		min(2 * strips->most, geom->src_width / strips->count + 2);
	u64 rows = min(2 * geom->height, geom->src_height);

	if (tcv_bilinear_is_sparse_yuv(strips->pass))
		rows = 2ULL * geom->height;
	if (!tcv_bilinear_must_select(strips->pass, 0))
		return tcv_work(2ULL * geom->height * strips->count, 0);
	return rows * strips->count * tcv_source_work(source, columns);
}

void tcv_bilinear_needs(const struct tcv_pass *pass, struct tcv_needs *needs)
{
	struct tcv_strips strips;
	/* Neither is read, and both would not fit a frame of the kernel's stack. */
	union {
		struct tcv_bilinear_cursor cursor;
		struct tcv_bilinear_strip strip;
	} dummy;
	u64 tables = 0;

	measure(&strips, pass, false);
	alloc_plan(&strips, &needs->plan);
	alloc_strip(&dummy.strip, &strips, &tables);
	needs->plan += strips.count * tables;
	alloc_cursor(&dummy.cursor, &strips, &needs->cursor);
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

/* Like list_weighted(), but includes the unweighted columns in between. */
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

void tcv_bilinear_select(const struct tcv_bilinear_plan *plan,
			 struct tcv_bilinear_strip *strip)
{
	const struct tcv_pass *pass = plan->strips.pass;
	u32 *list = strip->selection.columns, count;

	if (!plan->selects)
		return;

	/* Converting adjacent YUV pixels is so much faster that it pays for the gaps. */
	if (pass->source.packing && tcv_bilinear_is_dense(&pass->geom) &&
	    pass->geom.coords != DRM_TINYCV_COORDS_ALIGN_CORNERS)
		count = list_run(&strip->columns, plan->strips.bits, list);
	else
		count = list_weighted(&strip->columns, plan->strips.bits, list);
	tcv_source_select(&pass->source, &strip->selection, count);
}

void tcv_bilinear_plan_blocks(const struct tcv_bilinear_plan *plan,
			      struct tcv_bilinear_strip *strip)
{
	const struct tcv_pass *pass = plan->strips.pass;
	u32 pitch = tcv_plane_pitch(&pass->source);
	u32 readable = tcv_bilinear_row_bytes(pass);

	if (plan->selects) {
		tcv_bilinear_select(plan, strip);
		pitch = pass->source.pixel;
		readable = max(strip->selection.count * pitch,
			       pass->kernels->window);
	}
	tcv_blocks_plan(&strip->blocks, pass->kernels, &strip->columns, pitch,
			readable);
}

void tcv_bilinear_plan(const struct tcv_pass *pass, u32 flags,
		       tcv_bilinear_strip_fn *finish, u64 *arena)
{
	const struct tcv_kernels *kernels = pass->kernels;
	u32 size = tcv_type_size(pass->geom.type);
	struct tcv_bilinear_plan *plan;
	struct tcv_strips strips;

	measure(&strips, pass,
		kernels->window && !(flags & TCV_BILINEAR_PER_PIXEL));
	plan = alloc_plan(&strips, arena);
	plan->strips = strips;
	plan->by_pixel = size == 1 ? kernels->bilinear8 : kernels->bilinear16;
	plan->by_blocks = size == 1 ? kernels->shuffle8 : kernels->shuffle16;
	plan->pairs = converts_pairs(pass);
	plan->selects = flags & TCV_BILINEAR_SELECTS;
	tcv_strips_plan(&plan->strips, size * TCV_WEIGHT_BITS);

	for (u32 i = 0; i < strips.count; i++) {
		struct tcv_columns *columns = &plan->strip[i].columns;

		alloc_strip(&plan->strip[i], &strips, arena);
		columns->count = tcv_strip_width(&strips, i);
		columns->channels = pass->geom.channels / pass->source.planes;
		columns->size = size;
		columns->sign = tcv_small_int_sign(pass->geom.type);
		tcv_strips_list(&plan->strips, i,
				flags & TCV_BILINEAR_FIRST_ONLY ?
					1 :
					columns->count,
				columns->positions);
		finish(plan, &plan->strip[i]);
	}
}

void tcv_bilinear_open(const void *plan, struct tcv_io *io, u64 *arena)
{
	struct tcv_bilinear_cursor *cursor = tcv_arena_next(arena);

	tcv_strips_open(cursor, plan, io);
	alloc_cursor(cursor, plan, arena);
}

u32 tcv_bilinear_read(struct tcv_bilinear_cursor *cursor, u32 y, u32 ahead)
{
	const struct tcv_selection *selection =
		&tcv_bilinear_strip_of(cursor)->selection;
	struct tcv_span span = { selection, 0, selection->count, y, ahead };
	struct tcv_reader *reader = &cursor->at.io->reader;
	u8 *const *pixels = cursor->rows[y % TCV_HELD_ROWS].pixels;

	if (tcv_bilinear_plan_of(cursor)->pairs &&
	    tcv_yuv_starts_pair(reader->source, selection, y)) {
		cursor->read_early = y + 1;
		span.y += reader->source->crop.y;
		tcv_yuv_read(reader, &span, pixels,
			     cursor->rows[(y + 1) % TCV_HELD_ROWS].pixels);
	} else if (y != cursor->read_early) {
		tcv_source_read(reader, &span, pixels);
	}
	return tcv_source_work(reader->source, span.count);
}

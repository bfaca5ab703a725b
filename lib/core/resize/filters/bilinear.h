/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * What the integer bilinear samplers share: one layout of plan and cursor, so that
 * one bound on memory holds whichever of them the row kernels allow, and the
 * loops that find source rows.
 *
 * A sampler reads a direct source in place. From any other it selects the columns
 * that have weight, unless shuffles can take them from the frame, and scales each
 * plane of those as an image of its own.
 */
#ifndef TCV_BILINEAR_H
#define TCV_BILINEAR_H

#include "bilinear_taps.h"
#include "blocks.h"
#include "strip.h"

/* The most output rows in a batch, and the room for their last blocks. */
#define TCV_BATCH_ROWS 16U
#define TCV_BATCH_SPILL (TCV_BATCH_ROWS * TCV_BLOCK_BYTES)

/* Two pairs of rows, since an output row may lie between them. */
#define TCV_HELD_ROWS 4U

_Static_assert(TCV_BATCH_SPILL / TCV_BLOCK_PLANES / TCV_SPILL_BYTES > 0,
	       "a row of each plane must fit");

/**
 * struct tcv_bilinear_strip - The tables of a strip
 * @columns: Its positions in a plane of the source, or of @selection.
 * @blocks: @columns as shuffles.
 * @selection: The source columns that have weight, if the plan selects.
 * @taps: @columns as shuffles of YUV, for the sampler that picks taps.
 * @gathers: That sampler has to gather @selection first.
 */
struct tcv_bilinear_strip {
	struct tcv_columns columns;
	struct tcv_block_row blocks;
	struct tcv_selection selection;
	struct tcv_tap_row taps;
	bool gathers;
};

/*
 * The plan of a bilinear sampler.
 * @by_pixel: The per-pixel kernel for this element size.
 * @by_blocks: The shuffle kernel for this element size.
 * @pairs: Two rows that share their chroma are converted together.
 * @spare_rows: For the separable sampler: if not 0, rows abut, and whole blocks
 *	run over into this many more.
 * @reads_direct: That sampler takes rows from a direct source by itself.
 * @selects: Source rows are first read into the cursor, to convert or pad them.
 */
struct tcv_bilinear_plan {
	struct tcv_strips strips;
	tcv_bilinear_fn *by_pixel;
	tcv_blocks_fn *by_blocks;
	u32 spare_rows;
	bool reads_direct;
	bool pairs;
	bool selects;
	struct tcv_bilinear_strip strip[];
};

/**
 * struct tcv_bilinear_row - A source row that the cursor holds
 * @y: Its number, or %TCV_NO_ROW.
 * @pixels: Its selected pixels, by plane.
 * @sums: Its horizontal pass, by plane, for the separable sampler.
 */
struct tcv_bilinear_row {
	u32 y;
	u8 *pixels[TCV_MAX_PLANAR_CHANNELS];
	u8 *sums[TCV_MAX_PLANAR_CHANNELS];
};

/**
 * struct tcv_bilinear_cursor - The cursor of a bilinear sampler
 * @at: The position.
 * @rows: Source row y is at y % %TCV_HELD_ROWS. Rows that are two apart share
 *	their buffers, unless the plan converts pairs.
 * @read_early: A row that was converted with the one above, or %TCV_NO_ROW.
 * @spill: Receives the blocks that would write past the end of a row.
 */
struct tcv_bilinear_cursor {
	struct tcv_strip_cursor at;
	struct tcv_bilinear_row rows[TCV_HELD_ROWS];
	u32 read_early;
	u8 spill[TCV_BATCH_SPILL];
};

static inline bool tcv_bilinear_can_shuffle(const struct tcv_pass *pass)
{
	return pass->source.pixel <= TCV_GROUP_PAIRS;
}

/* Whether the source gives three planes of u8, which one kernel can blend at once. */
static inline bool tcv_bilinear_has_planes(const struct tcv_pass *pass)
{
	return pass->source.planes == TCV_BLOCK_PLANES &&
	       pass->geom.type == DRM_TINYCV_TYPE_U8;
}

/*
 * Whether the outputs of a row lie so far apart, and each row serves so many
 * others, that it is quicker to gather their taps first. The costs are tenths of
 * a nanosecond: for each shuffle that is mostly gaps, each byte, and each row.
 */
static inline bool tcv_bilinear_gathers_first(const struct tcv_geometry *geom)
{
	const u64 bytes = (u64)geom->width * geom->channels;
	u64 shuffles;

	if (geom->src_width < 3 * geom->scaled_width ||
	    3 * geom->scaled_height <= 2 * geom->src_height ||
	    tcv_type_size(geom->type) > 1)
		return false;
	if (bytes > TCV_SHORT_ROW && geom->src_width > 3 * geom->scaled_width &&
	    geom->scaled_height > 2 * geom->src_height)
		return true;

	shuffles = geom->width *
		   min(geom->src_width / geom->scaled_width * geom->channels,
		       12U) /
		   12;
	return 7 * shuffles * geom->scaled_height >
	       (70 + bytes / 2) * geom->scaled_height +
		       (150 + bytes / 2 + 3 * shuffles) * geom->src_height;
}

/* Whether source rows serve often enough to pay for storing their sums. */
static inline bool tcv_bilinear_reuses_rows(const struct tcv_geometry *geom)
{
	return tcv_bilinear_gathers_first(geom) ||
	       (tcv_type_size(geom->type) == 1 &&
		geom->width * geom->channels > TCV_SHORT_ROW &&
		3 * geom->scaled_height > 2 * geom->src_height);
}

/* Whether to store the sums. Three planes at once are quicker, unless they are enlarged. */
static inline bool tcv_bilinear_is_separable(const struct tcv_pass *pass)
{
	return tcv_bilinear_reuses_rows(&pass->geom) &&
	       (!pass->source.conversion.matrix ||
		7 * pass->geom.scaled_height > 8 * pass->geom.src_height);
}

/* Whether most source columns have weight. */
static inline bool tcv_bilinear_is_dense(const struct tcv_geometry *geom)
{
	return geom->src_width <= 2 * geom->scaled_width;
}

/* Whether the source is YUV, and few of its pixels serve two outputs. */
static inline bool tcv_bilinear_is_sparse_yuv(const struct tcv_pass *pass)
{
	return pass->source.conversion.matrix && !pass->source.padded &&
	       !tcv_bilinear_is_dense(&pass->geom) &&
	       3 * pass->geom.scaled_height <= 2 * pass->geom.src_height;
}

/* Whether rows have to be read into the cursor, for kernels that load @window bytes. */
bool tcv_bilinear_must_select(const struct tcv_pass *pass, u32 window);

/* Flags of tcv_bilinear_plan(). */
#define TCV_BILINEAR_SELECTS BIT(0)
#define TCV_BILINEAR_PER_PIXEL \
	BIT(1) /* Count the work of the per-pixel kernel. */
#define TCV_BILINEAR_FIRST_ONLY BIT(2) /* List one position for each strip. */

/* Finishes the tables of a strip, whose positions are listed. */
typedef void tcv_bilinear_strip_fn(const struct tcv_bilinear_plan *plan,
				   struct tcv_bilinear_strip *strip);

void tcv_bilinear_needs(const struct tcv_pass *pass, struct tcv_needs *needs);
void tcv_bilinear_plan(const struct tcv_pass *pass, u32 flags,
		       tcv_bilinear_strip_fn *finish, u64 *arena);
void tcv_bilinear_open(const void *plan, struct tcv_io *io, u64 *arena);

/* Selects source columns, if the plan does, and rebases the positions on them. */
tcv_bilinear_strip_fn tcv_bilinear_select;

/* Does tcv_bilinear_select(), and then plans the shuffles. */
tcv_bilinear_strip_fn tcv_bilinear_plan_blocks;

/* Bytes from the first pixel of a plane's row to the end of its last. */
static inline u32 tcv_bilinear_row_bytes(const struct tcv_pass *pass)
{
	return (pass->geom.src_width - 1) * tcv_plane_pitch(&pass->source) +
	       pass->source.pixel;
}

#define TCV_BILINEAR_SAMPLER(plan_fn, run_fn)                         \
	{                                                             \
		.needs = tcv_bilinear_needs, .plan = (plan_fn),       \
		.open = tcv_bilinear_open, .start = tcv_strips_start, \
		.run = (run_fn)                                       \
	}

static inline const struct tcv_bilinear_plan *
tcv_bilinear_plan_of(const struct tcv_bilinear_cursor *cursor)
{
	return (const void *)cursor->at.strips;
}

static inline const struct tcv_bilinear_strip *
tcv_bilinear_strip_of(const struct tcv_bilinear_cursor *cursor)
{
	return &tcv_bilinear_plan_of(cursor)->strip[cursor->at.strip];
}

/* The loops below are inlined, so that their callbacks are direct calls. */

/* Makes one plane of an output row from two source rows. */
typedef void tcv_blend_fn(struct tcv_bilinear_cursor *cursor,
			  struct tcv_row_pair *rows, u8 *out);

/* Loads source row @y, and returns the work. The next load is @ahead rows down. */
typedef u32 tcv_load_fn(struct tcv_bilinear_cursor *cursor, u32 y, u32 ahead);

/* Reads the selected pixels of the row. */
tcv_load_fn tcv_bilinear_read;

/* The held rows that an output row lies between, and the work of loading them. */
struct tcv_held_rows {
	const struct tcv_bilinear_row *top;
	const struct tcv_bilinear_row *bottom;
	u32 weight;
	u32 work;
};

static __always_inline struct tcv_held_rows
tcv_bilinear_hold(struct tcv_bilinear_cursor *cursor, u32 position,
		  tcv_load_fn *load)
{
	const u32 bits = cursor->at.strips->bits;
	const u32 y = position >> bits, weight = position - (y << bits);
	struct tcv_held_rows held = {
		&cursor->rows[y % TCV_HELD_ROWS],
		&cursor->rows[(y + !!weight) % TCV_HELD_ROWS], weight, 0
	};

	if (cursor->at.y == cursor->at.first) {
		for (u32 i = 0; i < TCV_HELD_ROWS; i++)
			cursor->rows[i].y = TCV_NO_ROW;
		cursor->read_early = TCV_NO_ROW;
	}
	for (u32 row = y; row <= y + !!weight; row++) {
		if (cursor->rows[row % TCV_HELD_ROWS].y == row)
			continue;
		cursor->rows[row % TCV_HELD_ROWS].y = row;
		held.work += load(cursor, row,
				  max(tcv_axis_ahead(&cursor->at.rows, bits, y),
				      1U));
	}
	return held;
}

/* A &tcv_row_fn on the cursor's rows: their sums if @summed, else their pixels. */
static __always_inline u32
tcv_bilinear_row_held(struct tcv_bilinear_cursor *cursor, u32 position,
		      u8 *const *out, tcv_load_fn *load, tcv_blend_fn *blend,
		      bool summed)
{
	const struct tcv_bilinear_plan *plan = tcv_bilinear_plan_of(cursor);
	const struct tcv_held_rows held =
		tcv_bilinear_hold(cursor, position, load);
	const struct tcv_bilinear_row *top = held.top, *bottom = held.bottom;

	for (u32 p = 0; p < plan->strips.pass->source.planes; p++) {
		struct tcv_row_pair rows = {
			.top = summed ? top->sums[p] : top->pixels[p],
			.bottom = summed ? bottom->sums[p] : bottom->pixels[p],
			.weight = held.weight,
		};

		blend(cursor, &rows, out[p]);
	}
	return held.work;
}

/* Sets all of @rows but the prefetch hint, in a plane that begins at @first. */
static __always_inline void tcv_find_row_pair(struct tcv_row_pair *rows,
					      const u8 *first, ptrdiff_t stride,
					      u32 position, u32 bits)
{
	const u32 y = position >> bits;

	rows->weight = position - (y << bits);
	rows->top = first + (ptrdiff_t)y * stride;
	rows->bottom = rows->top + (rows->weight ? stride : 0);
}

/* The cost of reading two source rows in place. */
static inline u32 tcv_bilinear_work_in_place(const struct tcv_strip_cursor *at)
{
	const struct tcv_source *source = at->io->reader.source;

	return 2 *
	       (source->direct ? TCV_JUMP : tcv_source_work(source, at->count));
}

/* A &tcv_row_fn that reads the source in place. */
static __always_inline u32
tcv_bilinear_row_in_place(struct tcv_bilinear_cursor *cursor, u32 position,
			  u8 *const *out, tcv_blend_fn *blend)
{
	const struct tcv_reader *reader = &cursor->at.io->reader;
	const u32 bits = cursor->at.strips->bits;
	u32 ahead = tcv_axis_ahead(&cursor->at.rows, bits, position >> bits);
	u32 p = 0;

	do {
		const ptrdiff_t stride = reader->strides[p];
		struct tcv_row_pair rows = { .ahead = (s32)ahead * stride };

		tcv_find_row_pair(&rows, tcv_plane_row(reader, p, 0), stride,
				  position, bits);
		blend(cursor, &rows, out[p]);
	} while (++p < reader->source->planes);
	return tcv_bilinear_work_in_place(&cursor->at);
}

/* Whether rows can go from the source to the target several at a time. */
static inline bool tcv_bilinear_can_batch(const struct tcv_bilinear_plan *plan)
{
	const struct tcv_pass *pass = plan->strips.pass;

	return !plan->selects && plan->strips.bits == TCV_WEIGHT_BITS &&
	       pass->sink.direct && pass->source.planes == 1;
}

/* Makes up to @count rows of a strip, @pitch bytes apart. Returns how many. */
typedef u32 tcv_batch_fn(struct tcv_bilinear_cursor *cursor, u32 count, u8 *out,
			 size_t pitch);

static __always_inline bool
tcv_bilinear_run_batches(struct tcv_bilinear_cursor *cursor, s32 *budget,
			 tcv_batch_fn *batch)
{
	struct tcv_strip_cursor *at = &cursor->at;
	const size_t pitch = at->strips->pass->sink.target.stride[0];

	while (*budget > 0) {
		u8 *out = tcv_target_at(&at->io->writer, 0, at->y, at->x);
		u32 work = at->row_work + tcv_bilinear_work_in_place(at);
		u32 count = min(at->end - at->y, TCV_BATCH_ROWS);

		count = min(count, DIV_ROUND_UP((u32)*budget, work));
		count = batch(cursor, count, out, pitch);
		*budget -= count * work;
		if (tcv_strips_advance(at, count))
			return true;
	}
	return false;
}

#endif /* TCV_BILINEAR_H */

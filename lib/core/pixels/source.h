/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A source gives a sampler the rows of the crop, whatever the format. The
 * sampler selects the columns that it wants when it is planned, and the source
 * then reads and converts those and no others.
 */
#ifndef TCV_SOURCE_H
#define TCV_SOURCE_H

#include "convert.h"
#include "gather.h"
#include "source_copy.h"
#include "target.h"

/* The first component lies on one grid, and halved ones on another. */
#define TCV_MAX_GRIDS 2

/**
 * struct tcv_source - The plan of a source
 * @frame: What it reads.
 * @crop: The part of that.
 * @conversion: What it does to the samples, unless @packed.
 * @kernels: The row kernels.
 * @packed: The frame's pixels are as wanted already.
 * @packing: How its YUV lies, if it is converted to colours.
 * @padded: The crop leaves the frame.
 * @direct: Packed, cached and not padded, so a sampler may read rows where they
 *	lie, with tcv_source_row().
 * @row_mask: Row y of a direct source lies at y & @row_mask.
 * @channels: Elements in a pixel that it gives.
 * @planes: The planes that it gives them in: 1, or one for each.
 * @pixel: Bytes of a pixel in each.
 * @pixel_work: The work of reading a selected pixel.
 * @grid_count: Entries of @grids.
 * @grids: Where samples lie in a row.
 * @fill: The pixel that surrounds the frame.
 */
struct tcv_source {
	struct tcv_frame frame;
	struct tcv_area crop;
	struct tcv_conversion conversion;
	const struct tcv_kernels *kernels;
	enum tcv_packing packing;
	bool packed;
	bool padded;
	bool direct;
	u32 row_mask;
	u32 channels;
	u32 planes;
	u32 pixel;
	u32 pixel_work;
	u32 grid_count;
	struct tcv_grid grids[TCV_MAX_GRIDS];
	u8 fill[TCV_MAX_PLANAR_CHANNELS];
};

/**
 * struct tcv_selection - Columns that a sampler wants, as a part of its plan
 * @columns: Those of the crop, in rising order, with repeats. The sampler fills
 *	them in for tcv_source_select(), and does not look at them again.
 * @count: How many.
 * @before: How many of them lie left of the frame.
 * @inside: How many lie in it.
 * @x: The column of the frame at which those begin.
 * @subsampled: They are neighbours, which the subsampled kernels convert.
 * @gathers: Otherwise, how to take them from each grid.
 */
struct tcv_selection {
	u32 *columns;
	u32 count;
	u32 before;
	u32 inside;
	u32 x;
	bool subsampled;
	struct tcv_gather gathers[TCV_MAX_GRIDS];
};

/**
 * struct tcv_span - Selected pixels of one row
 * @selection: The columns.
 * @first: The first of them to read.
 * @count: How many. Unless they are neighbours, a selection is read whole.
 * @y: The row of the crop.
 * @ahead: How many rows down the next span lies, as a hint.
 */
struct tcv_span {
	const struct tcv_selection *selection;
	u32 first;
	u32 count;
	u32 y;
	u32 ahead;
};

/**
 * struct tcv_reader - The cursor of a source
 * @source: The plan.
 * @first: Row 0 and column 0 of each component, in the image at hand.
 * @corner: The same of the crop, if the source is direct.
 * @strides: Bytes between the rows of each component.
 * @row_mask: Its row y lies at y & @row_mask.
 * @copies: If the frame is uncached, the rows that those describe in its place.
 * @lines: Room for the selected samples of each component.
 * @samples: Those that were read last, in @lines or in the image.
 * @held: The chroma that is in @samples; no selection if that is stale.
 * @planes: Room for a row, for tcv_source_read_packed().
 */
struct tcv_reader {
	const struct tcv_source *source;
	const u8 *first[TCV_MAX_COMPONENTS];
	const u8 *corner;
	ptrdiff_t strides[TCV_MAX_COMPONENTS];
	ptrdiff_t row_mask;
	struct tcv_copies copies;
	u8 *lines[TCV_MAX_COMPONENTS];
	const u8 *samples[TCV_MAX_COMPONENTS];
	struct tcv_span held;
	u8 *planes[TCV_MAX_PLANAR_CHANNELS];
};

/*
 * Fills in a source whose frame and crop are set, so that its rows suit
 * @target, and leaves &tcv_source.kernels to the caller.
 */
void tcv_source_describe(struct tcv_source *source,
			 const struct tcv_target *target);

/* Makes room for a selection of up to @count columns. */
void tcv_selection_alloc(struct tcv_selection *selection,
			 const struct tcv_source *source, u32 count,
			 u64 *arena);

/* Plans how to read the first @count of &tcv_selection.columns. */
void tcv_source_select(const struct tcv_source *source,
		       struct tcv_selection *selection, u32 count);

/* The same, always by &tcv_selection.gathers. */
void tcv_source_select_samples(const struct tcv_source *source,
			       struct tcv_selection *selection, u32 count);

/* The same for @count neighbours from column @x, which it fills in. */
void tcv_source_select_run(const struct tcv_source *source,
			   struct tcv_selection *selection, u32 x, u32 count);

/* Makes a reader for spans of up to @count pixels. */
void tcv_reader_alloc(struct tcv_reader *reader,
		      const struct tcv_source *source, u32 count, u64 *arena);

/* Turns to the image whose planes start at @planes. */
void tcv_reader_bind(struct tcv_reader *reader, const u8 *const *planes);

/* Row @y of component @c, counted in its own rows from the top of the frame. */
static inline const u8 *tcv_component_row(const struct tcv_reader *reader,
					  u32 c, ptrdiff_t y)
{
	return reader->first[c] + (y & reader->row_mask) * reader->strides[c];
}

/* Copies @rows rows of an uncached frame, from that of @span. */
void tcv_reader_copy(struct tcv_reader *reader, const struct tcv_span *span,
		     u32 rows);

/*
 * Comes before tcv_component_row(), for a span that has a row of the frame and
 * lies inside it. Returns how many rows ahead it is worth prefetching.
 */
static inline u32 tcv_reader_fetch(struct tcv_reader *reader,
				   const struct tcv_span *span, u32 rows)
{
	if (!reader->source->frame.uncached)
		return span->ahead;
	tcv_reader_copy(reader, span, rows);
	return 0;
}

/* Whether its rows come from an orienter, which holds only a few at a time. */
static inline bool tcv_source_is_oriented(const struct tcv_source *source)
{
	return source->row_mask != U32_MAX;
}

/* Bytes from one row of a direct source to the next. */
static inline ptrdiff_t tcv_source_stride(const struct tcv_source *source)
{
	return source->frame.components[0].stride;
}

/* Row @y of a direct source. Only the pixels of the crop may be read. */
static inline const u8 *tcv_source_row(const struct tcv_reader *reader, u32 y)
{
	const struct tcv_source *source = reader->source;

	return reader->corner +
	       (ptrdiff_t)(y & source->row_mask) * tcv_source_stride(source);
}

/* Whether its planes are samples of the frame, which can be read where they lie. */
static inline bool tcv_source_has_plain_planes(const struct tcv_source *source)
{
	return !source->packed && !source->conversion.matrix &&
	       !source->conversion.gray.planes && !source->padded &&
	       !source->frame.uncached;
}

/* Bytes from one pixel of such a plane to the next. */
static inline u32 tcv_plane_pitch(const struct tcv_source *source)
{
	return source->grids[0].pitch;
}

/* Row @y of the crop in plane @p of those. The source may not be turned. */
static inline const u8 *tcv_plane_row(const struct tcv_reader *reader, u32 p,
				      u32 y)
{
	const struct tcv_source *source = reader->source;

	return reader->first[p] +
	       (source->crop.y + (ptrdiff_t)y) * reader->strides[p] +
	       (size_t)source->crop.x * tcv_plane_pitch(source);
}

/* The work of reading @count pixels of a row. U and V take one jump together. */
static inline u32 tcv_source_work(const struct tcv_source *source, u32 count)
{
	return source->grid_count * TCV_JUMP + count * source->pixel_work;
}

#endif /* TCV_SOURCE_H */

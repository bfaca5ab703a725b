/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A source gives a sampler the rows of the crop, whatever the format. The
 * sampler selects its columns when it is planned, and only those are read and
 * converted.
 */
#ifndef TCV_SOURCE_H
#define TCV_SOURCE_H

#include "convert.h"
#include "gather.h"
#include "source_copy.h"
#include "target.h"

/* One grid for the first component, and one for subsampled chroma. */
#define TCV_MAX_GRIDS 2

/*
 * The plan of a source.
 * @crop: The part of @frame to read.
 * @conversion: What is done to the samples, unless @packed.
 * @packed: The frame's pixels are interleaved, and are read whole.
 * @converts16: Its pixels have 16 bits, and are interleaved from planes or go
 *	through tcv_convert16(), or both.
 * @packing: The layout of YUV that is converted to RGB.
 * @padded: The crop leaves the frame.
 * @direct: Packed, and neither copied, converted nor padded, so that a sampler
 *	may read rows in place with tcv_source_row().
 * @row_mask: Row y of a direct source lies at y & @row_mask.
 * @planes: Output planes: 1, or one for each channel.
 * @pixel: Bytes of a pixel in each output plane.
 * @pixel_work: Cost of reading a selected pixel.
 * @grids: Where samples lie in a row.
 * @fill: The pixel value outside the frame.
 */
struct tcv_source {
	struct tcv_frame frame;
	struct tcv_area crop;
	struct tcv_conversion conversion;
	const struct tcv_kernels *kernels;
	enum tcv_packing packing;
	bool packed;
	bool converts16;
	bool padded;
	bool direct;
	u32 row_mask;
	u32 channels;
	u32 planes;
	u32 pixel;
	u32 pixel_work;
	u32 grid_count;
	struct tcv_grid grids[TCV_MAX_GRIDS];
	u8 fill[TCV_FILL_PIXEL];
};

/**
 * struct tcv_selection - Columns that a sampler wants, as a part of its plan
 * @columns: Columns of the crop, in ascending order, with repeats. The sampler
 *	fills them in for tcv_source_select(), which then owns them.
 * @count: Entries of @columns.
 * @before: Entries that lie left of the frame.
 * @inside: Entries that lie in the frame.
 * @x: The frame column of the first entry inside.
 * @subsampled: The columns are adjacent, and the subsampled kernels convert them.
 * @gathers: How to gather the columns from each grid, unless @subsampled.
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
 * @first: The first entry of @selection to read.
 * @count: Entries to read. Only a selection of adjacent columns can be read in
 *	parts.
 * @y: The row of the crop.
 * @ahead: Rows from this span to the next, as a prefetch hint.
 */
struct tcv_span {
	const struct tcv_selection *selection;
	u32 first;
	u32 count;
	u32 y;
	u32 ahead;
};

/*
 * The cursor of a source.
 * @first: Row 0, column 0 of each component of the bound image.
 * @corner: Row 0, column 0 of the crop, if the source is direct.
 * @row_mask: Row y of a component lies at y & @row_mask.
 * @copies: The rows of a frame that is copied. @first then points into them.
 * @demosaiced: For a mosaic, a whole row of each colour to gather from.
 * @lines: A buffer for the selected samples of each component, or for the
 *	selected pixels if they are converted or realigned.
 * @samples: The samples that were read last, in @lines or in the image.
 * @held: The chroma span in @samples. Its selection is NULL if there is none.
 * @planes: Row buffers for tcv_source_read_packed(). For planes of 16 bits, the
 *	first holds their interleaved pixels.
 */
struct tcv_reader {
	const struct tcv_source *source;
	const u8 *first[TCV_MAX_COMPONENTS];
	const u8 *corner;
	ptrdiff_t strides[TCV_MAX_COMPONENTS];
	ptrdiff_t row_mask;
	struct tcv_copies copies;
	u8 *demosaiced;
	u8 *lines[TCV_MAX_COMPONENTS];
	const u8 *samples[TCV_MAX_COMPONENTS];
	struct tcv_span held;
	u8 *planes[TCV_MAX_PLANAR_CHANNELS];
};

/*
 * Completes a source whose frame and crop are set, so that its rows suit
 * @target. The caller sets &tcv_source.kernels.
 */
void tcv_source_describe(struct tcv_source *source,
			 const struct tcv_target *target);

/* Allocates a selection of up to @count columns. */
void tcv_selection_alloc(struct tcv_selection *selection,
			 const struct tcv_source *source, u32 count,
			 u64 *arena);

/* Plans how to read the first @count of &tcv_selection.columns. */
void tcv_source_select(const struct tcv_source *source,
		       struct tcv_selection *selection, u32 count);

/*
 * A tcv_source_select() that always plans gathers, for reading unconverted
 * samples.
 */
void tcv_source_select_samples(const struct tcv_source *source,
			       struct tcv_selection *selection, u32 count);

/* Selects @count adjacent columns from @x on. */
void tcv_source_select_run(const struct tcv_source *source,
			   struct tcv_selection *selection, u32 x, u32 count);

/* Allocates a reader for spans of up to @count pixels. */
void tcv_reader_alloc(struct tcv_reader *reader,
		      const struct tcv_source *source, u32 count, u64 *arena);

/* Bytes from one colour of &tcv_reader.demosaiced to the next. */
static inline size_t tcv_demosaiced_stride(const struct tcv_frame *frame)
{
	return ALIGN(frame->width, TCV_ALIGN);
}

/* Binds the reader to the image whose planes start at @planes. */
void tcv_reader_bind(struct tcv_reader *reader, const u8 *const *planes);

/* Row @y of component @c, counted in its own rows from the top of the frame. */
static inline const u8 *tcv_component_row(const struct tcv_reader *reader,
					  u32 c, ptrdiff_t y)
{
	return reader->first[c] + (y & reader->row_mask) * reader->strides[c];
}

/* Copies @rows rows of the frame, starting with the row of @span. */
void tcv_reader_copy(struct tcv_reader *reader, const struct tcv_span *span,
		     u32 rows);

/*
 * Call this before tcv_component_row(). @span must lie inside the frame, with
 * its row counted in the frame. Returns how many rows ahead to prefetch.
 */
static inline u32 tcv_reader_fetch(struct tcv_reader *reader,
				   const struct tcv_span *span, u32 rows)
{
	if (!tcv_frame_is_copied(&reader->source->frame))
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

/*
 * Whether each output plane is an unconverted component that can be read in
 * place.
 */
static inline bool tcv_source_has_plain_planes(const struct tcv_source *source)
{
	return !source->packed && !source->converts16 &&
	       !source->conversion.matrix && !source->conversion.gray.planes &&
	       !source->padded && !source->frame.bayer &&
	       !tcv_frame_is_copied(&source->frame);
}

/* Bytes between the pixels of a plain plane, or of a direct source. */
static inline u32 tcv_plane_pitch(const struct tcv_source *source)
{
	return source->grids[0].pitch;
}

/*
 * Row @y of the crop in plain plane @p, or in a direct source that is not
 * oriented.
 */
static inline const u8 *tcv_plane_row(const struct tcv_reader *reader, u32 p,
				      u32 y)
{
	const struct tcv_source *source = reader->source;

	return reader->first[p] +
	       (source->crop.y + (ptrdiff_t)y) * reader->strides[p] +
	       (size_t)source->crop.x * tcv_plane_pitch(source);
}

/* Cost of reading @count pixels of a row. U and V share one jump. */
static inline u32 tcv_source_work(const struct tcv_source *source, u32 count)
{
	return source->grid_count * TCV_JUMP + count * source->pixel_work;
}

#endif /* TCV_SOURCE_H */

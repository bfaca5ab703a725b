/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A source gives a sampler the rows of the crop, whatever the format. The
 * sampler selects the columns that it wants when it is planned, and the source
 * then reads and converts those and no others.
 */
#ifndef TCV_SOURCE_H
#define TCV_SOURCE_H

#include "gather.h"

/* The most components, such as Y, U and V, and grids, such as luma and chroma. */
#define TCV_MAX_COMPONENTS 3
#define TCV_MAX_GRIDS 2

/**
 * struct tcv_component - Samples that a source reads from the image
 * @plane: The plane that they lie in.
 * @grid: Which of the source's grids they lie on.
 * @offset: Bytes from the start of the plane to their row 0 and column 0.
 * @stride: Bytes between their rows.
 */
struct tcv_component {
	u32 plane;
	u32 grid;
	size_t offset;
	size_t stride;
};

/**
 * struct tcv_source - The plan of a source
 * @kind: Its kind.
 * @kernels: The row kernels.
 * @direct: Rows are as wanted already, so a sampler may read them where they
 *	lie, with tcv_source_row().
 * @blue_first: The order of the colours that it gives.
 * @planes: The planes that it gives a row in: 1, or one for each channel.
 * @pixel: Bytes of a pixel in each.
 * @pixel_work: The work of reading a selected pixel.
 * @left: The column of the grids at which the crop starts.
 * @top: Likewise the row.
 * @grid_count: Entries of @grids.
 * @grids: Where samples lie in a row.
 * @component_count: Entries of @components.
 * @components: What it reads.
 * @y_shift: Row y has row y >> @y_shift of chroma.
 * @matrix: How YUV becomes RGB.
 */
struct tcv_source {
	const struct tcv_source_kind *kind;
	const struct tcv_kernels *kernels;
	bool direct;
	bool blue_first;
	u32 planes;
	u32 pixel;
	u32 pixel_work;
	u32 left;
	u32 top;
	u32 grid_count;
	struct tcv_grid grids[TCV_MAX_GRIDS];
	u32 component_count;
	struct tcv_component components[TCV_MAX_COMPONENTS];
	u32 y_shift;
	const struct tcv_matrix *matrix;
};

/**
 * struct tcv_selection - Columns that a sampler wants, as a part of its plan
 * @columns: Those of the crop, in rising order, with repeats. The sampler fills
 *	them in for tcv_source_select(), and does not look at them again.
 * @count: How many.
 * @gathers: How to take them from each grid.
 */
struct tcv_selection {
	u32 *columns;
	u32 count;
	struct tcv_gather gathers[TCV_MAX_GRIDS];
};

/**
 * struct tcv_span - Selected pixels of one row
 * @selection: The columns.
 * @first: The first of them to read.
 * @count: How many. A direct source is asked only for whole selections.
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
 * @lines: Room for the selected samples of each.
 * @samples: Those that were read last, in @lines or in the image.
 * @held: The chroma that is in @samples; no selection if that is stale.
 * @planes: Room for a row, for tcv_source_read_packed().
 */
struct tcv_reader {
	const struct tcv_source *source;
	const u8 *first[TCV_MAX_COMPONENTS];
	u8 *lines[TCV_MAX_COMPONENTS];
	const u8 *samples[TCV_MAX_COMPONENTS];
	struct tcv_span held;
	u8 *planes[TCV_MAX_APART];
};

/**
 * struct tcv_source_kind - A family of formats
 * @formats: Bit n is set if it reads &enum drm_tinycv_format n.
 * @describe: Fills in the source from &tcv_source.direct on. It finds the order
 *	of colours that the sink wants, and keeps that if it costs nothing.
 * @read: Writes a span to &tcv_source.planes planes, and nothing after it.
 */
struct tcv_source_kind {
	u64 formats;
	void (*describe)(struct tcv_source *source,
			 const struct drm_tinycv_image *image,
			 const struct drm_tinycv_rect *crop);
	void (*read)(struct tcv_reader *reader, const struct tcv_span *span,
		     u8 *const *planes);
};

extern const struct tcv_source_kind tcv_packed_source;
extern const struct tcv_source_kind tcv_yuv_source;

/* The formats that some kind reads, as bits. */
u64 tcv_source_formats(void);

/* Takes one of those formats. Leaves &tcv_source.kernels to the caller. */
void tcv_source_describe(struct tcv_source *source,
			 const struct drm_tinycv_image *image,
			 const struct drm_tinycv_rect *crop, bool blue_first);

/* Makes room for a selection of up to @count columns. */
void tcv_selection_carve(struct tcv_selection *selection,
			 const struct tcv_source *source, u32 count,
			 u64 *arena);

/* Plans how to read the first @count of &tcv_selection.columns. */
void tcv_source_select(const struct tcv_source *source,
		       struct tcv_selection *selection, u32 count);

/* Makes a reader for spans of up to @count pixels. */
void tcv_reader_carve(struct tcv_reader *reader,
		      const struct tcv_source *source, u32 count, u64 *arena);
void tcv_reader_start(struct tcv_reader *reader, const struct tcv_band *band);

/* Row @y of a direct source. Only the pixels of the crop may be read. */
static inline const u8 *tcv_source_row(const struct tcv_reader *reader, u32 y)
{
	return reader->first[0] + y * reader->source->components[0].stride;
}

static inline void tcv_source_read(struct tcv_reader *reader,
				   const struct tcv_span *span,
				   u8 *const *planes)
{
	reader->source->kind->read(reader, span, planes);
}

/* The same for a source that gives several planes, which it interleaves. */
void tcv_source_read_packed(struct tcv_reader *reader,
			    const struct tcv_span *span, u8 *out);

/* The work of reading @count pixels of a row. U and V take one jump together. */
static inline u32 tcv_source_work(const struct tcv_source *source, u32 count)
{
	return source->grid_count * TCV_JUMP + count * source->pixel_work;
}

#endif /* TCV_SOURCE_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The sink takes a sampler's rows to the destination. It orders their channels,
 * looks them up in a table, lays them out packed or planar, and adds bars.
 */
#ifndef TCV_SCALE_SINK_H
#define TCV_SCALE_SINK_H

#include "op.h"

/**
 * struct tcv_sink - The plan of a sink
 * @kernels: The row kernels.
 * @content: The part of the destination that the sampler makes.
 * @table: What the values of each channel become, or NULL.
 * @in_channels: Elements in a pixel from the sampler.
 * @in_planes: The planes that it gives them in: 1, or one for each.
 * @swap: Its first and third channels change places.
 * @width: Columns of the destination.
 * @height: Its rows.
 * @channels: Its channels.
 * @size: Bytes in its elements.
 * @planes: Its planes: 1, or one for each channel.
 * @pixel: Bytes of a pixel in each.
 * @stride: Bytes between the rows of each.
 * @direct: The sampler writes straight to the destination. If not, its elements
 *	are bytes, and neither side has over %TCV_MAX_APART channels.
 * @pixel_work: The work of writing a pixel.
 * @patterns: For each plane, the start of a bar.
 *
 * The caller sets the members up to @swap. One channel from the sampler goes to
 * every channel of the destination, and spare ones are dropped.
 */
struct tcv_sink {
	const struct tcv_kernels *kernels;
	struct drm_tinycv_rect content;
	const u8 *table;
	u32 in_channels;
	u32 in_planes;
	bool swap;
	u32 width;
	u32 height;
	u32 channels;
	u32 size;
	u32 planes;
	u32 pixel;
	size_t stride[DRM_TINYCV_MAX_PLANES];
	bool direct;
	u32 pixel_work;
	u8 *patterns[DRM_TINYCV_MAX_PLANES];
};

/**
 * struct tcv_writer - The cursor of a sink
 * @sink: The plan.
 * @band: The rows to make.
 * @content: The first pixel of the content in each plane.
 * @bar_x: The next column to put bars in.
 * @bar_y: Its row.
 * @line: Room for an interleaved row.
 * @apart: Room for a row of each channel of the destination.
 * @mapped: Likewise, after an 8-bit table.
 */
struct tcv_writer {
	const struct tcv_sink *sink;
	const struct tcv_band *band;
	u8 *content[DRM_TINYCV_MAX_PLANES];
	u32 bar_x;
	u32 bar_y;
	u8 *line;
	u8 *apart[TCV_MAX_APART];
	u8 *mapped[TCV_MAX_APART];
};

/* Fills in the rest of @sink, and makes room for its patterns. */
void tcv_sink_describe(struct tcv_sink *sink,
		       const struct drm_tinycv_image *image, u64 *arena);

/* @fill has a value for each channel of the destination, before the table. */
void tcv_sink_plan_bars(const struct tcv_sink *sink, const u8 *fill);

/* The work of all the bars of an image. */
u64 tcv_sink_bars_work(const struct tcv_sink *sink);

void tcv_writer_carve(struct tcv_writer *writer, const struct tcv_sink *sink,
		      const struct tcv_band *band, u64 *arena);
void tcv_writer_start(struct tcv_writer *writer);

/* Goes on with the bars of the band. Returns true once they are done. */
bool tcv_sink_bars(struct tcv_writer *writer, s32 *budget);

static inline u8 *tcv_content_at(const struct tcv_writer *writer, u32 plane,
				 u32 y, size_t x)
{
	const struct tcv_sink *sink = writer->sink;

	return writer->content[plane] + y * sink->stride[plane] +
	       x * sink->pixel;
}

/*
 * Where a sampler that gives one plane puts pixel (@x, @y) of the content.
 * Nothing may be written past the end of the row.
 */
static inline u8 *tcv_sink_place(const struct tcv_writer *writer, u32 y, u32 x)
{
	return writer->sink->direct ? tcv_content_at(writer, 0, y, x) :
				      writer->line;
}

/* The same for each plane that a sampler gives. */
static inline void tcv_sink_places(const struct tcv_writer *writer, u32 y,
				   u32 x, u8 **out)
{
	const struct tcv_sink *sink = writer->sink;

	out[0] = tcv_sink_place(writer, y, x);
	for (u32 p = 0; sink->in_planes > 1 && p < sink->in_planes; p++)
		out[p] = sink->direct ? tcv_content_at(writer, p, y, x) :
					writer->apart[p];
}

void tcv_sink_convert(const struct tcv_writer *writer, u32 y, u32 x, u32 count);

/* Takes @count pixels from those places, before any others are put there. */
static inline void tcv_sink_write(const struct tcv_writer *writer, u32 y, u32 x,
				  u32 count)
{
	if (!writer->sink->direct)
		tcv_sink_convert(writer, y, x, count);
}

/* The work of that. */
static inline u32 tcv_sink_work(const struct tcv_sink *sink, u32 count)
{
	return sink->planes * TCV_JUMP + count * sink->pixel_work;
}

#endif /* TCV_SCALE_SINK_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The sink writes a sampler's rows to a target. It reorders the channels, maps
 * them through the table, and stores them interleaved or planar.
 */
#ifndef TCV_SINK_H
#define TCV_SINK_H

#include "target.h"

/*
 * The plan of a sink.
 * @width: The most pixels in one write.
 * @in_channels: Elements in a pixel from the sampler.
 * @in_planes: Planes from the sampler: 1, or one for each channel.
 * @in_reversed: The sampler's channels are in blue-first order.
 * @swap: The channel order has to be reversed.
 * @direct: The sampler writes straight to the target. If not, its elements are
 *	bytes or interleaved u16, and neither side has over
 *	%TCV_MAX_PLANAR_CHANNELS channels.
 * @size: Bytes in an element of the target.
 * @pixel: Bytes of a pixel in each of its planes.
 * @pixel_work: Cost of writing a pixel.
 * @alpha_table: The table for alpha, if the colours have one.
 * @opaque: A row of opaque alpha, if the sampler gives none.
 * @ramps: For each plane of the target, lines that give what the tables hold; or
 *	NULL.
 * @maps: How each channel of the target is made, from 16-bit values.
 *
 * The caller sets the members up to @in_reversed. One channel from the sampler
 * goes to every colour of the target, and spare ones are dropped.
 */
struct tcv_sink {
	u32 width;
	u32 in_channels;
	u32 in_planes;
	bool in_reversed;
	struct tcv_target target;
	const struct tcv_kernels *kernels;
	bool swap;
	bool direct;
	u32 size;
	u32 pixel;
	u32 pixel_work;
	u8 *alpha_table;
	u8 *opaque;
	struct tcv_ramps *ramps;
	struct tcv_map16 *maps;
};

/*
 * The cursor of a sink.
 * @line: A buffer for an interleaved row.
 * @merged: A buffer for the bytes of an interleaved row of the target, before ramps.
 * @planes: A row buffer for each channel.
 * @mapped: A row buffer for each channel, once it is mapped to 8 bits.
 */
struct tcv_writer {
	const struct tcv_sink *sink;
	struct tcv_rows rows;
	u8 *line;
	u8 *merged;
	u8 *planes[TCV_MAX_PLANAR_CHANNELS];
	u8 *mapped[TCV_MAX_PLANAR_CHANNELS];
};

/* Whether the sampler's output is already what @target holds. */
static inline bool tcv_sink_is_direct(const struct tcv_sink *sink,
				      const struct tcv_target *target)
{
	return sink->in_channels == target->channels &&
	       sink->in_planes == target->planes &&
	       sink->in_reversed == target->reversed && !target->table &&
	       !target->from16 && !target->alpha_first;
}

/* Fills in the rest of @sink, and allocates its tables. */
void tcv_sink_describe(struct tcv_sink *sink, const struct tcv_target *target,
		       u64 *arena);
void tcv_sink_plan(struct tcv_sink *sink, const struct tcv_kernels *kernels);

void tcv_writer_alloc(struct tcv_writer *writer, const struct tcv_sink *sink,
		      u64 *arena);

static inline u8 *tcv_target_at(const struct tcv_writer *writer, u32 plane,
				u32 y, size_t x)
{
	const struct tcv_sink *sink = writer->sink;

	return writer->rows.planes[plane] +
	       (y - writer->rows.top) * sink->target.stride[plane] +
	       x * sink->pixel;
}

/*
 * Where a sampler with one output plane writes pixel (@x, @y). It must not
 * write past the end of the row.
 */
static inline u8 *tcv_sink_place(const struct tcv_writer *writer, u32 y, u32 x)
{
	return writer->sink->direct ? tcv_target_at(writer, 0, y, x) :
				      writer->line;
}

/* Sets @out to where the sampler writes pixel (@x, @y) of each of its planes. */
static inline void tcv_sink_places(const struct tcv_writer *writer, u32 y,
				   u32 x, u8 **out)
{
	const struct tcv_sink *sink = writer->sink;

	out[0] = tcv_sink_place(writer, y, x);
	for (u32 p = 0; sink->in_planes > 1 && p < sink->in_planes; p++)
		out[p] = sink->direct ? tcv_target_at(writer, p, y, x) :
					writer->planes[p];
}

void tcv_sink_convert(const struct tcv_writer *writer, u32 y, u32 x, u32 count);

/* Commits @count pixels that the sampler wrote. Call it before writing any more. */
static inline void tcv_sink_write(const struct tcv_writer *writer, u32 y, u32 x,
				  u32 count)
{
	if (!writer->sink->direct)
		tcv_sink_convert(writer, y, x, count);
}

/* Cost of writing @count pixels of a row. */
static inline u32 tcv_sink_work(const struct tcv_sink *sink, u32 count)
{
	return sink->target.planes * TCV_JUMP + count * sink->pixel_work;
}

#endif /* TCV_SINK_H */

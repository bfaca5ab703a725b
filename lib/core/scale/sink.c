// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "sink.h"

/* Columns of a row that one step puts bars in. */
#define BAR_STEP (TCV_STEP / TCV_MAX_APART)

static bool has_bars(const struct tcv_sink *sink)
{
	return sink->content.width < sink->width ||
	       sink->content.height < sink->height;
}

void tcv_sink_describe(struct tcv_sink *sink,
		       const struct drm_tinycv_image *image, u64 *arena)
{
	sink->width = image->width;
	sink->height = image->height;
	sink->channels = tcv_channels(image);
	sink->size = tcv_type_size(image->type);
	sink->planes = tcv_planes(image);
	sink->pixel = sink->size * (sink->planes > 1 ? 1 : sink->channels);
	sink->direct = sink->in_channels == sink->channels &&
		       sink->in_planes == sink->planes && !sink->swap &&
		       !sink->table;

	/* Each element is read, perhaps looked up, and written. */
	sink->pixel_work = sink->direct ? 0 :
					  sink->channels * (2 + !!sink->table);

	for (u32 p = 0; p < sink->planes; p++) {
		sink->stride[p] = image->planes[p].stride;
		sink->patterns[p] =
			tcv_carve(arena, has_bars(sink) ? TCV_FILL_BYTES : 0);
	}
}

static const u8 *table_of(const struct tcv_sink *sink, size_t channel)
{
	return sink->table + channel * DRM_TINYCV_TABLE_ENTRIES * sink->size;
}

void tcv_sink_plan_bars(const struct tcv_sink *sink, const u8 *fill)
{
	size_t size = sink->size;

	if (!has_bars(sink))
		return;

	for (u32 c = 0; c < sink->channels; c++) {
		const u8 *value = &fill[c];

		if (sink->table)
			value = table_of(sink, c) + fill[c] * size;
		if (sink->planes > 1)
			memcpy(sink->patterns[c], value, size);
		else
			memcpy(sink->patterns[0] + c * size, value, size);
	}

	for (u32 p = 0; p < sink->planes; p++)
		for (u32 n = sink->pixel; n < TCV_FILL_BYTES; n *= 2)
			memcpy(sink->patterns[p] + n, sink->patterns[p],
			       min(n, TCV_FILL_BYTES - n));
}

u64 tcv_sink_bars_work(const struct tcv_sink *sink)
{
	u64 pixels = (u64)sink->width * sink->height -
		     (u64)sink->content.width * sink->content.height;
	u64 steps = (u64)DIV_ROUND_UP(sink->width, BAR_STEP) * sink->height;

	return pixels ? tcv_work(steps, pixels * sink->channels) : 0;
}

void tcv_writer_carve(struct tcv_writer *writer, const struct tcv_sink *sink,
		      const struct tcv_band *band, u64 *arena)
{
	u64 width = sink->content.width;

	writer->sink = sink;
	writer->band = band;
	if (sink->direct)
		return;

	writer->line = tcv_carve(arena, width * sink->in_channels);
	for (u32 c = 0; c < max(sink->channels, sink->in_planes); c++) {
		writer->apart[c] = tcv_carve(arena, width);
		writer->mapped[c] = tcv_carve(arena, width);
	}
}

static u8 *image_at(const struct tcv_writer *writer, u32 plane, u32 y, size_t x)
{
	const struct tcv_sink *sink = writer->sink;

	return writer->band->dst[plane] + y * sink->stride[plane] +
	       x * sink->pixel;
}

void tcv_writer_start(struct tcv_writer *writer)
{
	const struct tcv_sink *sink = writer->sink;

	for (u32 p = 0; p < sink->planes; p++)
		writer->content[p] =
			image_at(writer, p, sink->content.y, sink->content.x);
	writer->bar_x = 0;
	writer->bar_y = has_bars(sink) ? writer->band->first :
					 writer->band->end;
}

/* Fills the columns from @x up to @end, if any, and returns the work. */
static s32 fill_bar(const struct tcv_writer *writer, u32 x, u32 end)
{
	const struct tcv_sink *sink = writer->sink;

	if (x >= end)
		return 0;
	for (u32 p = 0; p < sink->planes; p++)
		sink->kernels->fill(sink->patterns[p],
				    image_at(writer, p, writer->bar_y, x),
				    (end - x) * sink->pixel);
	return (end - x) * sink->channels;
}

bool tcv_sink_bars(struct tcv_writer *writer, s32 *budget)
{
	const struct drm_tinycv_rect *content = &writer->sink->content;
	u32 width = writer->sink->width, right = content->x + content->width;

	while (*budget > 0 && writer->bar_y < writer->band->end) {
		u32 x = writer->bar_x, end = min(x + BAR_STEP, width);

		if (writer->bar_y - content->y >= content->height)
			*budget -= fill_bar(writer, x, end);
		else
			*budget -= fill_bar(writer, x, min(end, content->x)) +
				   fill_bar(writer, max(x, right), end);
		*budget -= TCV_JUMP;

		writer->bar_x = end < width ? end : 0;
		writer->bar_y += end == width;
	}
	return writer->bar_y == writer->band->end;
}

static void write_planar(const struct tcv_writer *writer, u32 y, u32 x,
			 u32 count, u8 *const *planes)
{
	const struct tcv_sink *sink = writer->sink;

	for (u32 c = 0; c < sink->channels; c++) {
		u8 *out = tcv_content_at(writer, c, y, x);

		if (sink->size > 1)
			sink->kernels->map_wide(table_of(sink, c), planes[c],
						out, count, sink->size,
						sink->pixel);
		else if (sink->table)
			sink->kernels->map8(table_of(sink, c), planes[c], out,
					    count);
		else if (planes[c] != out)
			memcpy(out, planes[c], count);
	}
}

static void write_packed(const struct tcv_writer *writer, u8 *out, u32 count,
			 u8 *const *planes)
{
	const struct tcv_sink *sink = writer->sink;

	for (size_t c = 0; sink->table && c < sink->channels; c++) {
		if (sink->size > 1)
			sink->kernels->map_wide(table_of(sink, c), planes[c],
						out + c * sink->size, count,
						sink->size, sink->pixel);
		else
			sink->kernels->map8(table_of(sink, c), planes[c],
					    writer->mapped[c], count);
	}
	if (sink->size == 1)
		sink->kernels->merge(sink->table ? writer->mapped : planes,
				     sink->channels, out, count);
}

/* The channel on the other side of the sink. */
static u32 counterpart(const struct tcv_sink *sink, u32 c)
{
	return sink->swap && c <= 2 ? 2 - c : c;
}

/* Where nothing more is to be done to them, planes go to the destination. */
static void split_line(const struct tcv_writer *writer, u32 y, u32 x, u32 count,
		       u8 **planes)
{
	const struct tcv_sink *sink = writer->sink;
	bool last = sink->planes > 1 && !sink->table;
	u8 *order[TCV_MAX_APART];

	for (u32 c = 0; c < sink->channels; c++) {
		planes[c] = last ? tcv_content_at(writer, c, y, x) :
				   writer->apart[c];
		order[counterpart(sink, c)] = planes[c];
	}
	sink->kernels->split(writer->line, sink->in_channels, order,
			     sink->channels, count);
}

void tcv_sink_convert(const struct tcv_writer *writer, u32 y, u32 x, u32 count)
{
	const struct tcv_sink *sink = writer->sink;
	u8 *planes[TCV_MAX_APART];

	if (sink->in_planes < sink->in_channels)
		split_line(writer, y, x, count, planes);
	else
		for (u32 c = 0; c < sink->channels; c++)
			planes[c] = sink->in_planes == 1 ?
					    writer->line :
					    writer->apart[counterpart(sink, c)];

	if (sink->planes > 1)
		write_planar(writer, y, x, count, planes);
	else
		write_packed(writer, tcv_content_at(writer, 0, y, x), count,
			     planes);
}

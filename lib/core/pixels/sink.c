// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "ramp.h"
#include "sink.h"

/* A narrower picture is likely too small to pay for finding the ramps. */
#define RAMP_WIDTH 112

static bool maps_alpha(const struct tcv_sink *sink)
{
	return sink->target.table && sink->target.channels > TCV_COLOURS &&
	       !sink->target.from16;
}

static bool adds_alpha(const struct tcv_sink *sink)
{
	return sink->target.channels > max(sink->in_channels, TCV_COLOURS);
}

/* Whether the tables are worth replacing, if the kernels and the tables allow it. */
static bool wants_ramps(const struct tcv_sink *sink)
{
	return sink->target.type == DRM_TINYCV_TYPE_F32 && sink->target.table &&
	       !sink->target.from16 && sink->width >= RAMP_WIDTH;
}

/* Bytes in one channel of a row from the sampler. */
static size_t plane_bytes(const struct tcv_sink *sink)
{
	return (size_t)sink->width * tcv_value_size(&sink->target);
}

void tcv_sink_describe(struct tcv_sink *sink, const struct tcv_target *target,
		       u64 *arena)
{
	sink->target = *target;
	sink->swap = sink->in_reversed != target->reversed;
	sink->size = tcv_type_size(target->type);
	sink->pixel = tcv_target_pixel(target);
	sink->direct = tcv_sink_is_direct(sink, target);

	/* Each element is read, perhaps looked up, and written. */
	sink->pixel_work =
		sink->direct ? 0 : target->channels * (2 + !!target->table);

	if (target->from16) {
		sink->pixel_work = target->channels * (2 + 2 * TCV_FLOAT_WORK);
		sink->maps = tcv_alloc(arena,
				       target->channels * sizeof(*sink->maps));
	}
	if (maps_alpha(sink))
		sink->alpha_table =
			tcv_alloc(arena,
				  (u64)sink->size * DRM_TINYCV_TABLE_ENTRIES);
	if (adds_alpha(sink))
		sink->opaque = tcv_alloc(arena, plane_bytes(sink));
	sink->ramps = wants_ramps(sink) ?
			      tcv_alloc(arena,
					target->planes * sizeof(*sink->ramps)) :
			      NULL;
}

/* Maps an input channel to its output channel, or the reverse. */
static u32 counterpart(const struct tcv_sink *sink, u32 c)
{
	return sink->swap ? tcv_reversed_channel(c, sink->target.channels) : c;
}

static bool is_added_alpha(const struct tcv_sink *sink, u32 c)
{
	return c == TCV_COLOURS && adds_alpha(sink);
}

/* Whether 16-bit values are mapped to planes of bytes, which are then merged. */
static bool merges_mapped(const struct tcv_sink *sink)
{
	return sink->size == 1 && sink->pixel > 1;
}

static void plan_map16(struct tcv_sink *sink, u32 c)
{
	struct tcv_map16 *how = &sink->maps[c];

	*how = tcv_target_map16(&sink->target, c);
	if (!merges_mapped(sink))
		how->pitch = sink->pixel;
	if (sink->in_channels > 1 && !is_added_alpha(sink, c)) {
		how->channels = sink->in_channels;
		how->channel = counterpart(sink, c);
	}
}

static const u8 *table_of(const struct tcv_sink *sink, size_t channel)
{
	if (channel == TCV_COLOURS)
		return sink->alpha_table;
	return sink->target.table +
	       channel * DRM_TINYCV_TABLE_ENTRIES * sink->size;
}

/* Each plane has its own ramps, with a lane for each of its channels. */
static bool plan_ramps(const struct tcv_sink *sink)
{
	const u32 planes = sink->target.planes,
		  each = sink->target.channels / planes;
	const size_t bytes = DRM_TINYCV_TABLE_ENTRIES * sizeof(u32);
	struct tcv_ramps *ramps = sink->ramps;

	for (u32 c = 0; c < sink->target.channels; c++) {
		if (c && !memcmp(table_of(sink, c), table_of(sink, 0), bytes))
			tcv_ramp_copy(ramps + c / each, c % each, ramps, 0);
		else if (!tcv_ramp_fit(ramps + c / each, c % each,
				       table_of(sink, c)))
			return false;
	}
	for (u32 p = 0; p < planes; p++) {
		ramps[p].channels = each;
		for (u32 lane = each; lane < TCV_RAMP_LANES; lane++)
			tcv_ramp_copy(ramps + p, lane, ramps + p, lane - each);
	}
	return true;
}

void tcv_sink_plan(struct tcv_sink *sink, const struct tcv_kernels *kernels)
{
	sink->kernels = kernels;
	for (size_t v = 0; maps_alpha(sink) && v < DRM_TINYCV_TABLE_ENTRIES;
	     v++)
		tcv_target_element(&sink->target, TCV_COLOURS, v,
				   sink->alpha_table + v * sink->size);
	if (adds_alpha(sink))
		memset(sink->opaque, TCV_OPAQUE, plane_bytes(sink));
	for (u32 c = 0; sink->target.from16 && c < sink->target.channels; c++)
		plan_map16(sink, c);
	if (sink->ramps &&
	    (kernels->map_ramp == tcv_scalar_map_ramp || !plan_ramps(sink)))
		sink->ramps = NULL;
}

void tcv_writer_alloc(struct tcv_writer *writer, const struct tcv_sink *sink,
		      u64 *arena)
{
	u64 width = sink->width;

	writer->sink = sink;
	if (sink->direct)
		return;

	writer->line =
		tcv_alloc(arena, (u64)plane_bytes(sink) * sink->in_channels);
	if (wants_ramps(sink) && sink->target.planes < sink->target.channels)
		writer->merged =
			tcv_alloc(arena, width * sink->target.channels);
	for (u32 c = 0; c < max(sink->target.channels, sink->in_planes); c++) {
		writer->planes[c] = tcv_alloc(arena, width);
		writer->mapped[c] = tcv_alloc(arena, width);
	}
}

static void write_planar(const struct tcv_writer *writer, u32 y, u32 x,
			 u32 count, u8 *const *planes)
{
	const struct tcv_sink *sink = writer->sink;

	for (u32 c = 0; c < sink->target.channels; c++) {
		u8 *out = tcv_target_at(writer, c, y, x);

		if (sink->ramps)
			sink->kernels->map_ramp(sink->ramps + c, planes[c], out,
						count,
						(ptrdiff_t)
							sink->target.stride[c]);
		else if (sink->size > 1)
			sink->kernels->map_wide(table_of(sink, c), planes[c],
						out, count, sink->size,
						sink->pixel);
		else if (sink->target.table)
			sink->kernels->map8(table_of(sink, c), planes[c], out,
					    count);
		else if (planes[c] != out)
			memcpy(out, planes[c], count);
	}
}

/* Computes interleaved f32 from bytes that lie in the same order. */
static void compute_packed(const struct tcv_sink *sink, const u8 *in, u8 *out,
			   u32 count)
{
	sink->kernels->map_ramp(sink->ramps, in, out,
				count * sink->target.channels,
				(ptrdiff_t)sink->target.stride[0]);
}

static void merge_bytes(const struct tcv_sink *sink, u8 *const *planes, u8 *out,
			u32 count)
{
	u8 *placed[TCV_MAX_PLANAR_CHANNELS];

	for (u32 c = 0; c < sink->target.channels; c++)
		placed[tcv_target_place(&sink->target, c)] = planes[c];
	sink->kernels->merge(placed, sink->target.channels, out, count);
}

static void write_packed(const struct tcv_writer *writer, u8 *out, u32 count,
			 u8 *const *planes)
{
	const struct tcv_sink *sink = writer->sink;
	const struct tcv_target *target = &sink->target;

	if (sink->ramps) {
		sink->kernels->merge(planes, target->channels, writer->merged,
				     count);
		compute_packed(sink, writer->merged, out, count);
		return;
	}
	for (size_t c = 0; target->table && c < target->channels; c++) {
		if (sink->size > 1)
			sink->kernels->map_wide(table_of(sink, c), planes[c],
						out + c * sink->size, count,
						sink->size, sink->pixel);
		else
			sink->kernels->map8(table_of(sink, c), planes[c],
					    writer->mapped[c], count);
	}
	if (sink->size == 1)
		merge_bytes(sink, target->table ? writer->mapped : planes, out,
			    count);
}

/*
 * Splits the line into planes: those of the target, if it is planar and has no
 * table.
 */
static void split_line(const struct tcv_writer *writer, u32 y, u32 x, u32 count,
		       u8 **planes)
{
	const struct tcv_sink *sink = writer->sink;
	const struct tcv_target *target = &sink->target;
	bool last = target->planes > 1 && !target->table;
	u8 *order[TCV_MAX_PLANAR_CHANNELS];

	for (u32 c = 0; c < target->channels; c++) {
		planes[c] = last ? tcv_target_at(writer, c, y, x) :
				   writer->planes[c];
		order[counterpart(sink, c)] = planes[c];
	}
	sink->kernels->split(writer->line, sink->in_channels, order,
			     min(target->channels, sink->in_channels), count);
}

static void convert16(const struct tcv_writer *writer, u32 y, u32 x, u32 count)
{
	const struct tcv_sink *sink = writer->sink;
	const struct tcv_target *target = &sink->target;
	u8 *first = tcv_target_at(writer, 0, y, x);

	for (size_t c = 0; c < target->channels; c++) {
		u8 *out = first + c * sink->size;

		if (merges_mapped(sink))
			out = writer->mapped[c];
		else if (target->planes > 1)
			out = tcv_target_at(writer, c, y, x);
		sink->kernels->map16(&sink->maps[c],
				     is_added_alpha(sink, c) ? sink->opaque :
							       writer->line,
				     out, count);
	}
	if (merges_mapped(sink))
		merge_bytes(sink, writer->mapped, first, count);
}

/* Whether interleaved pixels of four bytes only change their order. */
static bool only_reorders(const struct tcv_sink *sink)
{
	return sink->in_planes == 1 && sink->target.planes == 1 &&
	       sink->in_channels == TCV_MAX_PLANAR_CHANNELS &&
	       sink->target.channels == sink->in_channels &&
	       !sink->target.table;
}

static void reorder(const struct tcv_sink *sink, const u8 *in, u8 *out,
		    u32 count)
{
	struct tcv_reordering how = { .in_pixel = 4, .out_pixel = 4 };

	for (u32 c = 0; c < TCV_MAX_PLANAR_CHANNELS; c++)
		how.order |= counterpart(sink, c)
			     << 8 * tcv_target_place(&sink->target, c);
	sink->kernels->reorder(&how, in, out, count);
}

void tcv_sink_convert(const struct tcv_writer *writer, u32 y, u32 x, u32 count)
{
	const struct tcv_sink *sink = writer->sink;
	u8 *planes[TCV_MAX_PLANAR_CHANNELS];

	if (sink->target.from16) {
		convert16(writer, y, x, count);
		return;
	}
	if (only_reorders(sink)) {
		reorder(sink, writer->line, tcv_target_at(writer, 0, y, x),
			count);
		return;
	}
	if (sink->ramps && sink->in_planes == 1 && sink->target.planes == 1 &&
	    sink->in_channels == sink->target.channels && !sink->swap) {
		compute_packed(sink, writer->line,
			       tcv_target_at(writer, 0, y, x), count);
		return;
	}

	if (sink->in_planes < sink->in_channels)
		split_line(writer, y, x, count, planes);
	else
		for (u32 c = 0; c < sink->target.channels; c++)
			planes[c] =
				sink->in_planes == 1 ?
					writer->line :
					writer->planes[counterpart(sink, c)];
	if (adds_alpha(sink))
		planes[TCV_COLOURS] = sink->opaque;

	if (sink->target.planes == sink->target.channels)
		write_planar(writer, y, x, count, planes);
	else
		write_packed(writer, tcv_target_at(writer, 0, y, x), count,
			     planes);
}

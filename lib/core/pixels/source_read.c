// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Reading the rows of a source. In the static functions, a span's row is
 * counted in the frame, and its columns are only those inside the frame.
 */
#include "source_read.h"
#include "kernels/prefetch.h"

/* The bits below a 10-bit sample at the top of its word. */
#define DEEP_SPARE_BITS (16 - TCV_DEEP_BITS)

static void read_pixels(struct tcv_reader *reader, u32 c,
			const struct tcv_span *span, u8 *out)
{
	const struct tcv_gather *gather = &span->selection->gathers[0];
	const u8 *row = tcv_component_row(reader, c, span->y);
	size_t pixel = gather->grid.size;

	if (span->count < gather->count)
		memcpy(out, row + gather->columns[span->first] * pixel,
		       span->count * pixel);
	else
		tcv_gather_copy(gather, row,
				(s32)span->ahead *
					reader->source->frame.components[c]
						.stride,
				out);
}

/* Returns the selected pixels of component @c, in the image or in its line. */
static const u8 *select_pixels(struct tcv_reader *reader, u32 c,
			       const struct tcv_span *span)
{
	const struct tcv_gather *gather = &span->selection->gathers[0];

	if (gather->adjacent)
		return tcv_component_row(reader, c, span->y) +
		       (size_t)gather->columns[span->first] * gather->grid.size;
	read_pixels(reader, c, span, reader->lines[c]);
	return reader->lines[c];
}

static void interleave16(struct tcv_reader *reader, const struct tcv_span *span,
			 u8 *out)
{
	const u8 *red = select_pixels(reader, 0, span);
	const u8 *green = select_pixels(reader, 1, span);
	const u8 *blue = select_pixels(reader, 2, span);
	const size_t bytes = span->count * sizeof(u16);

	for (size_t at = 0; at < bytes; at += sizeof(u16)) {
		tcv_store16(out, tcv_load16(red + at));
		tcv_store16(out + sizeof(u16), tcv_load16(green + at));
		tcv_store16(out + 2 * sizeof(u16), tcv_load16(blue + at));
		out += TCV_COLOURS * sizeof(u16);
	}
}

static void convert_pixels(struct tcv_reader *reader,
			   const struct tcv_span *span, u8 *out)
{
	const struct tcv_source *source = reader->source;
	const u8 *in;

	if (source->packed) {
		in = select_pixels(reader, 0, span);
	} else if (source->channels == 1) {
		interleave16(reader, span, reader->planes[0]);
		in = reader->planes[0];
	} else {
		interleave16(reader, span, out);
		return;
	}
	tcv_convert16(&source->frame, source->kernels, in, out, span->count);
}

/* Moves the ten bits of each word to its top, which drops any stray ones. */
static void raise_words(const u8 *in, u8 *out, size_t bytes)
{
	const u64 kept = 0x0001000100010001ULL * TCV_DEEP_MOST;
	size_t at = 0;

	for (; at + sizeof(u64) <= bytes; at += sizeof(u64))
		tcv_store_sized(out + at,
				(tcv_load_sized(in + at, sizeof(u64)) & kept)
					<< DEEP_SPARE_BITS,
				sizeof(u64));
	for (; at < bytes; at += sizeof(u16))
		tcv_store16(out + at, tcv_load16(in + at) << DEEP_SPARE_BITS);
}

static void realign_pixels(struct tcv_reader *reader,
			   const struct tcv_span *span, u8 *out)
{
	const struct tcv_source *source = reader->source;
	const u8 *in = select_pixels(reader, 0, span);

	if (source->frame.deep)
		raise_words(in, out, (size_t)span->count * source->pixel);
	else
		source->kernels->rotl(out, in, span->count, sizeof(u32),
				      TCV_ALPHA_ROTATION);
}

/* @span counts rows of component @c, which may be subsampled. */
static void read_samples(struct tcv_reader *reader, u32 c,
			 const struct tcv_span *span)
{
	const struct tcv_source *source = reader->source;
	u32 grid = c ? source->grid_count - 1 : 0;

	reader->samples[c] =
		tcv_gather_read(&span->selection->gathers[grid],
				tcv_component_row(reader, c, span->y),
				(s32)span->ahead *
					source->frame.components[c].stride,
				span->first, span->count, reader->lines[c]);
}

/* U and V have one layout, so a whole selection gathers them together. */
static void read_chroma(struct tcv_reader *reader, const struct tcv_span *span)
{
	const struct tcv_source *source = reader->source;
	const struct tcv_gather *gather =
		&span->selection->gathers[source->grid_count - 1];

	if (source->frame.count < TCV_MAX_COMPONENTS ||
	    span->count < gather->count) {
		for (u32 c = 1; c < source->frame.count; c++)
			read_samples(reader, c, span);
		return;
	}
	tcv_gather_read_two(gather,
			    (const u8 *[]){
				    tcv_component_row(reader, 1, span->y),
				    tcv_component_row(reader, 2, span->y) },
			    (s32)span->ahead *
				    source->frame.components[1].stride,
			    reader->lines + 1, reader->samples + 1);
}

static bool same_pixels(const struct tcv_span *a, const struct tcv_span *b)
{
	return a->selection == b->selection && a->y == b->y &&
	       a->first == b->first && a->count == b->count;
}

static void read_components(struct tcv_reader *reader, struct tcv_span span,
			    u8 *const *planes)
{
	const struct tcv_source *source = reader->source;
	const struct tcv_frame *frame = &source->frame;
	u32 next = tcv_chroma_row(frame, span.y + span.ahead);

	read_samples(reader, 0, &span);

	/* Two rows may share their chroma. */
	span.y = tcv_chroma_row(frame, span.y);
	span.ahead = next - span.y;
	if (!same_pixels(&span, &reader->held)) {
		read_chroma(reader, &span);
		reader->held = span;
	}
	tcv_convert(&source->conversion, source->kernels, reader->samples,
		    planes, span.count);
}

static void read_inside(struct tcv_reader *reader, struct tcv_span *span,
			u8 *const *planes)
{
	if (span->selection->subsampled) {
		tcv_yuv_read(reader, span, planes, NULL);
		return;
	}
	if (reader->source->frame.bayer) {
		tcv_bayer_read(reader, span, planes);
		return;
	}

	span->ahead = tcv_reader_fetch(reader, span, 1);
	if (reader->source->converts16)
		convert_pixels(reader, span, planes[0]);
	else if (tcv_frame_realigns(&reader->source->frame))
		realign_pixels(reader, span, planes[0]);
	else if (reader->source->packed)
		read_pixels(reader, 0, span, planes[0]);
	else
		read_components(reader, *span, planes);
}

/* Writes the fill from pixel @x of @planes up to @end. */
static void pad(const struct tcv_source *source, u8 *const *planes, size_t x,
		u32 end)
{
	for (u32 p = 0; x < end && p < source->planes; p++)
		tcv_repeat_pixel(planes[p] + x * source->pixel,
				 source->fill + p, end - x, source->pixel);
}

/* Here @span counts all the selected columns, inside the frame or not. */
static void read_padded(struct tcv_reader *reader, struct tcv_span span,
			u8 *const *planes)
{
	const struct tcv_source *source = reader->source;
	const struct tcv_selection *selection = span.selection;
	u32 first = max(span.first, selection->before);
	u32 end = min(span.first + span.count,
		      selection->before + selection->inside);
	u8 *inside[TCV_MAX_PLANAR_CHANNELS];

	if (first >= end || span.y >= source->frame.height) {
		pad(source, planes, 0, span.count);
		return;
	}

	pad(source, planes, 0, first - span.first);
	pad(source, planes, end - span.first, span.count);
	inside[0] = planes[0] + (size_t)(first - span.first) * source->pixel;
	for (u32 p = 1; p < source->planes; p++)
		inside[p] = planes[p] + (first - span.first);
	span.first = first - selection->before;
	span.count = end - first;
	span.ahead = min(span.ahead, source->frame.height - 1 - span.y);
	read_inside(reader, &span, inside);
}

void tcv_source_read(struct tcv_reader *reader, const struct tcv_span *span,
		     u8 *const *planes)
{
	struct tcv_span in_frame = *span;

	in_frame.y += reader->source->crop.y;
	if (reader->source->padded)
		read_padded(reader, in_frame, planes);
	else
		read_inside(reader, &in_frame, planes);
}

/* Interleaves adjacent columns of plain planes. Here @span counts rows of the crop. */
static void merge_in_place(struct tcv_reader *reader,
			   const struct tcv_span *span, u8 *out)
{
	const struct tcv_source *source = reader->source;
	const size_t x = (size_t)span->selection->columns[span->first] *
			 tcv_plane_pitch(source);
	u8 *rows[TCV_MAX_PLANAR_CHANNELS];

	for (u32 p = 0; p < source->planes; p++) {
		rows[p] = (u8 *)tcv_component_row(reader, p,
						  source->crop.y + span->y) +
			  x;
		tcv_prefetch_run(rows[p] + (span->ahead ?: 1) *
						   reader->strides[p],
				 span->count);
	}
	source->kernels->merge(rows, source->planes, out, span->count);
}

void tcv_source_read_packed(struct tcv_reader *reader,
			    const struct tcv_span *span, u8 *out)
{
	const struct tcv_source *source = reader->source;

	if (source->planes == 1) {
		u8 *planes[TCV_MAX_PLANAR_CHANNELS] = { out };

		tcv_source_read(reader, span, planes);
		return;
	}
	if (tcv_source_has_plain_planes(source) &&
	    span->selection->gathers[0].adjacent) {
		merge_in_place(reader, span, out);
		return;
	}
	tcv_source_read(reader, span, reader->planes);
	source->kernels->merge(reader->planes, source->planes, out,
			       span->count);
}

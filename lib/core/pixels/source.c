// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Planning a source, and binding its reader. */
#include "source.h"

static void describe_packed(struct tcv_source *source)
{
	const struct tcv_frame *frame = &source->frame;
	u32 pixel = frame->components[0].pitch;

	source->channels = frame->channels;
	source->pixel = pixel;
	source->pixel_work = 2 * frame->channels << tcv_frame_realigns(frame);
	source->grid_count = 1;
	source->grids[0] = (struct tcv_grid){ pixel, pixel, 0, frame->width };
}

static enum tcv_packing packing_of(const struct tcv_frame *frame)
{
	for (u32 packing = TCV_PACKING_PLANAR;
	     frame->x_shift && packing <= TCV_PACKING_PACKED; packing++)
		if (frame->components[0].pitch == tcv_luma_pitch(packing) &&
		    frame->components[1].pitch == tcv_chroma_pitch(packing) &&
		    (packing != TCV_PACKING_PACKED ||
		     frame->components[0].plane == frame->components[1].plane))
			return packing;
	return TCV_PACKING_OTHER;
}

static void describe_components(struct tcv_source *source)
{
	const struct tcv_frame *frame = &source->frame;
	u32 shift = frame->x_shift, size = tcv_type_size(frame->type);

	source->channels = source->planes;
	source->pixel = 1;
	/* Each sample is read and gathered, and each result is written. */
	source->pixel_work = 2 * frame->count + source->planes;
	if (frame->bayer)
		source->pixel_work += TCV_MOSAIC_ROWS * TCV_MOSAIC_ROWS;
	source->grid_count = source->conversion.matrix ? 2 : 1;
	source->grids[0] = (struct tcv_grid){ size, frame->components[0].pitch,
					      0, frame->width };
	source->grids[1] = (struct tcv_grid){ 1, frame->components[1].pitch,
					      shift,
					      (frame->width + shift) >> shift };
}

/* The channels in which a 16-bit frame is sampled. */
static u32 channels16(const struct tcv_source *source,
		      const struct tcv_target *target)
{
	u16 first = tcv_fill_value(target, 0);

	if (target->channels == 1)
		return 1;
	if (source->frame.channels == 1 && source->padded &&
	    (first != tcv_fill_value(target, 1) ||
	     first != tcv_fill_value(target, 2)))
		return TCV_COLOURS;
	return source->frame.channels;
}

/* The sampler gets interleaved pixels, which are converted once gathered. */
static void describe_conversion16(struct tcv_source *source, u32 channels)
{
	source->converts16 = true;
	source->conversion.reversed = false;
	source->planes = 1;
	source->channels = channels;
	source->pixel = channels * sizeof(u16);
	source->pixel_work += source->frame.channels + channels;
}

void tcv_source_describe(struct tcv_source *source,
			 const struct tcv_target *target)
{
	struct tcv_frame *frame = &source->frame;

	/*
	 * A gray frame needs three channels if it is padded, since the fill has
	 * a colour.
	 */
	source->padded = !tcv_frame_holds(frame, &source->crop);
	if (source->padded && frame->channels == 1 && target->channels > 1 &&
	    !target->from16)
		tcv_frame_split(frame);

	tcv_conversion_choose(&source->conversion, frame,
			      target->from16 ? frame->channels :
					       target->channels,
			      target->reversed);
	source->packed = tcv_frame_is_packed(frame);
	source->packing = source->conversion.matrix ? packing_of(frame) :
						      TCV_PACKING_OTHER;
	source->row_mask = U32_MAX;
	source->planes = source->conversion.planes;
	if (source->packed)
		describe_packed(source);
	else
		describe_components(source);

	source->converts16 = false;
	if (target->from16 &&
	    (!source->packed || channels16(source, target) != frame->channels))
		describe_conversion16(source, channels16(source, target));
	source->direct = source->packed && !source->converts16 &&
			 !source->padded && !tcv_frame_is_copied(frame) &&
			 !tcv_frame_realigns(frame);
	if (source->padded)
		tcv_target_fill(target, source->conversion.reversed,
				source->fill);
}

void tcv_selection_alloc(struct tcv_selection *selection,
			 const struct tcv_source *source, u32 count, u64 *arena)
{
	selection->columns = tcv_alloc(arena, count * sizeof(u32));
	for (u32 i = 0; i < source->grid_count; i++)
		tcv_gather_alloc(&selection->gathers[i], &source->grids[i],
				 count, arena);
}

static bool are_neighbours(const u32 *columns, u32 count)
{
	for (u32 i = 1; i < count; i++)
		if (columns[i] != columns[0] + i)
			return false;
	return count;
}

static void place_columns(const struct tcv_source *source,
			  struct tcv_selection *selection, u32 count)
{
	u32 *columns = selection->columns;
	u32 first = 0, end = count;

	for (u32 i = 0; source->crop.x && i < count; i++)
		columns[i] += source->crop.x;
	while (first < end && (s32)columns[first] < 0)
		first++;
	while (first < end && columns[end - 1] >= source->frame.width)
		end--;

	selection->count = count;
	selection->before = first;
	selection->inside = end - first;
	selection->x = first < end ? columns[first] : 0;
	selection->subsampled = false;
}

static void plan_gathers(const struct tcv_source *source,
			 struct tcv_selection *selection)
{
	for (u32 i = 0; selection->inside && i < source->grid_count; i++)
		tcv_gather_plan(&selection->gathers[i], source->kernels,
				selection->columns + selection->before,
				selection->inside);
}

void tcv_source_select_samples(const struct tcv_source *source,
			       struct tcv_selection *selection, u32 count)
{
	place_columns(source, selection, count);
	plan_gathers(source, selection);
}

void tcv_source_select(const struct tcv_source *source,
		       struct tcv_selection *selection, u32 count)
{
	place_columns(source, selection, count);
	selection->subsampled =
		source->packing && source->kernels->window &&
		are_neighbours(selection->columns + selection->before,
			       selection->inside);
	if (!selection->subsampled)
		plan_gathers(source, selection);
}

void tcv_source_select_run(const struct tcv_source *source,
			   struct tcv_selection *selection, u32 x, u32 count)
{
	for (u32 i = 0; i < count; i++)
		selection->columns[i] = x + i;
	tcv_source_select(source, selection, count);
}

static void alloc_rows16(struct tcv_reader *reader, u64 count, u64 *arena)
{
	const struct tcv_source *source = reader->source;

	for (u32 i = 0; i < source->frame.count; i++)
		reader->lines[i] =
			tcv_alloc(arena, count * source->grids[0].size);
	if (!source->packed)
		reader->planes[0] =
			tcv_alloc(arena,
				  count * tcv_frame_pixel(&source->frame));
}

void tcv_reader_alloc(struct tcv_reader *reader,
		      const struct tcv_source *source, u32 count, u64 *arena)
{
	const size_t row = tcv_demosaiced_stride(&source->frame);

	reader->source = source;
	if (tcv_frame_is_copied(&source->frame))
		tcv_copies_alloc(&reader->copies, &source->frame, arena);
	if (source->converts16) {
		alloc_rows16(reader, count, arena);
		return;
	}
	if (tcv_frame_realigns(&source->frame))
		reader->lines[0] = tcv_alloc(arena, (u64)count * source->pixel);
	if (source->packed)
		return;

	for (u32 i = 0; i < source->frame.count; i++)
		reader->lines[i] = tcv_alloc(arena, count + TCV_GATHER_SLACK);
	for (u32 i = 0; i < source->planes; i++)
		reader->planes[i] = tcv_alloc(arena, count);
	if (source->frame.bayer)
		reader->demosaiced = tcv_alloc(arena, TCV_MOSAIC_COLOURS * row);
}

static void bind_copies(struct tcv_reader *reader, const u8 *const *planes)
{
	const struct tcv_frame *frame = &reader->source->frame;
	struct tcv_copies *copies = &reader->copies;

	tcv_copies_bind(copies, planes);
	reader->row_mask = copies->rows - 1;
	for (u32 c = 0; c < frame->count; c++) {
		reader->first[c] = tcv_copies_first(copies, c);
		reader->strides[c] =
			copies->planes[frame->components[c].plane].room;
	}
}

void tcv_reader_copy(struct tcv_reader *reader, const struct tcv_span *span,
		     u32 rows)
{
	const u32 *columns = span->selection->columns +
			     span->selection->before + span->first;
	const struct tcv_area part = { columns[0], span->y,
				       columns[span->count - 1] + 1 -
					       columns[0],
				       rows };

	tcv_copies_fetch(&reader->copies, reader->source->kernels, &part,
			 span->ahead);
}

void tcv_reader_bind(struct tcv_reader *reader, const u8 *const *planes)
{
	const struct tcv_source *source = reader->source;

	reader->held.selection = NULL;
	if (tcv_frame_is_copied(&source->frame)) {
		bind_copies(reader, planes);
		return;
	}

	reader->row_mask = -1;
	for (u32 i = 0; i < source->frame.count; i++) {
		const struct tcv_component *at = &source->frame.components[i];

		reader->first[i] = planes[at->plane] + at->offset;
		reader->strides[i] = at->stride;
	}
	if (source->direct)
		reader->corner = reader->first[0] +
				 source->crop.y * tcv_source_stride(source) +
				 (size_t)source->crop.x * source->pixel;
}

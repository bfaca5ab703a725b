// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "source.h"

/* Lists the first @count channels of the frame, whether they are interleaved or not. */
static void list_components(struct tcv_warp_source *source, u32 count)
{
	const struct tcv_frame *frame = &source->frame;
	const bool interleaved = frame->count == 1;
	unsigned long planes = 0;

	source->count = count;
	source->planes = 0;
	for (u32 c = 0; c < count; c++) {
		const struct tcv_component *from =
			&frame->components[interleaved ? 0 : c];
		u32 skipped = (c + frame->alpha_first) % TCV_WARP_CHANNELS;

		source->components[c] = (struct tcv_warp_component){
			.stride = from->stride,
			.plane = from->plane,
			.offset = from->offset +
				  (interleaved ? skipped * source->size : 0),
			.pitch = from->pitch << frame->deep,
			.x_shift = c ? frame->x_shift : 0,
			.y_shift = c ? frame->y_shift : 0,
		};
		source->planes += !(planes & BIT(from->plane));
		planes |= BIT(from->plane);
	}
}

static void describe_bytes(struct tcv_warp_source *source,
			   const struct tcv_stage_job *job, u64 *arena)
{
	struct tcv_frame *frame = &source->frame;
	u32 count;

	if (job->order == TCV_KEEP_YUV)
		frame->matrix = NULL;
	tcv_conversion_choose(&source->conversion, frame, source->channels,
			      job->target.reversed);
	count = source->conversion.gray.planes ?:
			min(frame->channels, source->channels);
	list_components(source, count);

	if (frame->bayer)
		source->method = TCV_WARP_MOSAIC;
	else if (tcv_windows_suit(source, &job->warp->src))
		source->method = TCV_WARP_WINDOWS;
	else
		source->method = TCV_WARP_SAMPLES;
	if (source->channels > max(count, TCV_COLOURS))
		source->opaque = tcv_alloc(arena, TCV_QUAD_ROW);
}

static void describe_wide(struct tcv_warp_source *source,
			  const struct tcv_stage_job *job)
{
	struct tcv_frame *frame = &source->frame;

	source->to_gray16 = source->channels == 1 && frame->channels > 1;
	if (source->to_gray16)
		frame->channels = TCV_COLOURS;
	list_components(source, source->to_gray16 ?
					TCV_COLOURS :
					min(frame->channels, source->channels));
	if (source->whole && tcv_frame_pixel(frame) == sizeof(u32) &&
	    tcv_windows_suit(source, &job->warp->src))
		source->method = TCV_WARP_WINDOWS;
	else
		source->method = TCV_WARP_WIDE;
}

void tcv_warp_source_describe(struct tcv_warp_source *source,
			      const struct tcv_stage_job *job,
			      struct tcv_sink *sink, u64 *arena)
{
	const struct tcv_target *target = &job->target;
	const struct tcv_frame *frame = &job->frame;
	const u32 channels = target->channels;

	*source = (struct tcv_warp_source){
		.frame = *frame,
		.conversion.reversed = frame->reversed && channels > 1,
		.size = tcv_type_size(frame->type),
		.channels = channels,
		.whole = tcv_frame_is_packed(frame) && !frame->alpha_first &&
			 frame->channels == channels,
	};
	sink->in_channels = channels;
	sink->in_planes = 1;

	if (source->whole &&
	    job->warp->warp.filter == DRM_TINYCV_FILTER_NEAREST) {
		source->method = TCV_WARP_COPY;
		source->outside = tcv_alloc(arena, tcv_frame_pixel(frame));
		list_components(source, 1);
	} else if (source->size > 1) {
		describe_wide(source, job);
	} else {
		describe_bytes(source, job, arena);
		sink->in_planes = channels;
	}

	if (source->method == TCV_WARP_WINDOWS)
		source->windows =
			tcv_alloc(arena,
				  source->planes * sizeof(*source->windows));
	sink->in_reversed = source->conversion.reversed;
	for (u32 c = 0; c < TCV_WARP_CHANNELS; c++)
		source->border[c] =
			job->border[sink->in_reversed == target->reversed ?
					    c :
					    tcv_reversed_channel(c, channels)];
}

void tcv_warp_source_plan(struct tcv_warp_source *source,
			  const struct drm_tinycv_image *image,
			  const struct tcv_kernels *kernels)
{
	const bool each = source->channels <= TCV_WARP_CHANNELS;

	source->kernels = kernels;
	if (source->method == TCV_WARP_WINDOWS)
		tcv_windows_plan(source, image);
	if (source->opaque)
		memset(source->opaque, TCV_OPAQUE, TCV_QUAD_ROW);
	for (size_t c = 0; source->outside && c < source->channels; c++)
		tcv_store_sized(source->outside + c * source->size,
				source->border[each ? c : 0], source->size);
}

u32 tcv_warp_source_work(const struct tcv_warp_source *source)
{
	const bool floats = source->frame.type == DRM_TINYCV_TYPE_F32;
	const u32 reads = source->frame.bayer ? 3 : 2;

	if (source->method == TCV_WARP_COPY)
		return 2 * source->channels;
	return TCV_WARP_TAPS *
	       (reads * source->count +
		source->channels * (floats ? TCV_FLOAT_WORK : 1));
}

/* The taps of gray serve every colour. */
static void convert_quads(const struct tcv_warp_source *source,
			  struct tcv_warp_reader *reader,
			  struct tcv_warp_taps *taps, u32 count)
{
	const struct tcv_conversion *conversion = &source->conversion;
	const bool converts = conversion->matrix || conversion->gray.planes;
	const u8 *const quads[] = { reader->quads[0], reader->quads[1],
				    reader->quads[2] };
	u8 *const colours[] = { reader->converted[0], reader->converted[1],
				reader->converted[2] };

	if (converts)
		tcv_convert(conversion, source->kernels, quads, colours,
			    count * TCV_WARP_TAPS);
	for (u32 c = 0; c < source->channels; c++) {
		if (c == TCV_COLOURS && source->opaque)
			taps->taps[c] = source->opaque;
		else if (converts)
			taps->taps[c] = reader->converted[c];
		else
			taps->taps[c] =
				reader->quads[c < source->count ? c : 0];
	}
}

static void convert_pixels(const struct tcv_warp_source *source,
			   struct tcv_warp_reader *reader,
			   struct tcv_warp_taps *taps, u32 count)
{
	for (u32 t = 0; t < TCV_WARP_TAPS; t++) {
		u8 *row = source->method == TCV_WARP_WIDE ? reader->pixels[t] :
							    reader->quads[t];
		u8 *gray = row + sizeof(reader->pixels[t]) / 2;

		if (source->to_gray16)
			tcv_convert16(&source->frame, source->kernels, row,
				      gray, count);
		taps->taps[t] = source->to_gray16 ? gray : row;
	}
}

void tcv_warp_sample(const struct tcv_warp_source *source,
		     struct tcv_warp_reader *reader,
		     struct tcv_warp_spots *spots, u8 *const *out, u32 count)
{
	const struct tcv_kernels *kernels = source->kernels;
	struct tcv_warp_taps taps = { .weights = spots->weights,
				      .channels = source->channels };

	memcpy(taps.border, source->border, sizeof(taps.border));
	switch (source->method) {
	case TCV_WARP_COPY:
		tcv_copy_nearest(source, reader, spots, out[0], count);
		return;
	case TCV_WARP_WIDE:
		tcv_fetch_wide(source, reader, spots->cells, count);
		break;
	case TCV_WARP_WINDOWS:
		tcv_fetch_windows(source, reader, spots, count);
		break;
	case TCV_WARP_SAMPLES:
		tcv_fetch_samples(source, reader, spots->cells, count);
		break;
	case TCV_WARP_MOSAIC:
		tcv_fetch_mosaic(source, reader, spots, count);
		break;
	}
	if (source->size == sizeof(u8)) {
		convert_quads(source, reader, &taps, count);
		kernels->warp_blend8(&taps, out, count);
		return;
	}
	convert_pixels(source, reader, &taps, count);
	if (source->size == sizeof(u16))
		kernels->warp_blend16(&taps, out, count);
	else
		kernels->warp_blend_floats(&taps, out, count);
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "warp_taps.h"

void tcv_warp_source_describe(struct tcv_warp_source *source,
			      const struct tcv_target *target, bool constant)
{
	struct tcv_frame *frame = &source->frame;

	/* The constant has each channel of the target, so the taps need them too. */
	if (!frame->matrix && frame->channels < target->channels)
		tcv_frame_split(frame);
	tcv_conversion_choose(&source->conversion, frame, target->channels,
			      target->reversed);

	source->packed = tcv_frame_is_packed(frame);
	source->constant = constant;
	source->planes = source->packed ? 1 : target->channels;
	source->lanes = 1;
	if (source->packed)
		source->lanes = frame->channels > 2 ? 4 : frame->channels;
	tcv_target_fill(target, source->conversion.reversed, source->fill);
}

static bool lies_outside(const struct tcv_frame *frame, s32 x, s32 y)
{
	return (u32)x >= frame->width || (u32)y >= frame->height;
}

static ptrdiff_t nearest(s32 at, u32 length)
{
	return clamp_t(s32, at, 0, length - 1);
}

/* One tap, which may lie anywhere. */
static __always_inline u32 pixel_at(const struct tcv_warp_source *source,
				    const u8 *first, s32 x, s32 y, u32 pixel)
{
	const struct tcv_frame *frame = &source->frame;
	const u8 *at;

	if (source->constant && lies_outside(frame, x, y))
		return tcv_load32(source->fill);

	at = first + nearest(y, frame->height) * frame->components[0].stride +
	     nearest(x, frame->width) * pixel;
	return pixel == 3 ? tcv_load16(at) | (u32)at[2] << 16 :
			    tcv_load_sized(at, pixel);
}

static __always_inline void fetch_pixels(const struct tcv_warp_source *source,
					 struct tcv_warp_taps *taps, u32 count,
					 u32 pixel, u32 lanes)
{
	const struct tcv_frame *frame = &source->frame;
	const ptrdiff_t stride = frame->components[0].stride;
	const u8 *const first = taps->first[0];
	/* A spare lane takes a byte of the next pixel, so there has to be one. */
	const u32 columns =
		frame->width - min(frame->width, 1U + (lanes > pixel));
	const u32 rows = frame->height - 1;

	for (size_t i = 0; i < count; i++) {
		s32 x = taps->x.pixels[i], y = taps->y.pixels[i];
		u32 four[TCV_WARP_TAPS];

		if (__builtin_expect((u32)x < columns && (u32)y < rows, 1)) {
			const u8 *top = first + y * stride + (size_t)x * pixel;

			four[0] = tcv_load_sized(top, lanes);
			four[1] = tcv_load_sized(top + pixel, lanes);
			four[2] = tcv_load_sized(top + stride, lanes);
			four[3] = tcv_load_sized(top + stride + pixel, lanes);
		} else {
#pragma GCC unroll 4
			for (s32 n = 0; n < TCV_WARP_TAPS; n++)
				four[n] = pixel_at(source, first, x + n % 2,
						   y + n / 2, pixel);
		}
#pragma GCC unroll 4
		for (u32 n = 0; n < TCV_WARP_TAPS; n++)
			tcv_store_sized(taps->bytes[n] + i * lanes, four[n],
					lanes);
	}
}

static void fetch_samples(const struct tcv_frame *frame,
			  struct tcv_warp_taps *taps, s32 tap, u32 count, u32 c)
{
	const struct tcv_component component = frame->components[c];
	const u32 width = frame->width, height = frame->height;
	const u32 x_shift = c ? frame->x_shift : 0;
	const u32 y_shift = c ? frame->y_shift : 0;
	const u8 *const first = taps->first[c];

	for (u32 i = 0; i < count; i++) {
		ptrdiff_t x = nearest(taps->x.pixels[i] + tap % 2, width);
		ptrdiff_t y = nearest(taps->y.pixels[i] + tap / 2, height);

		taps->samples[c][i] = first[(y >> y_shift) * component.stride +
					    (x >> x_shift) * component.pitch];
	}
}

static void fetch_components(const struct tcv_warp_source *source,
			     struct tcv_warp_taps *taps, s32 tap, u32 count)
{
	const struct tcv_frame *frame = &source->frame;
	const u8 *const samples[] = { taps->samples[0], taps->samples[1],
				      taps->samples[2] };
	u8 *planes[TCV_MAX_APART];

	for (u32 p = 0; p < TCV_MAX_APART; p++)
		planes[p] = tcv_warp_tap(taps, tap, p);
	for (u32 c = 0; c < frame->count; c++)
		fetch_samples(frame, taps, tap, count, c);
	tcv_convert(&source->conversion, source->kernels, samples, planes,
		    count);
	if (source->planes > TCV_COLOURS)
		memset(planes[TCV_COLOURS], TCV_OPAQUE, count);

	for (u32 i = 0; source->constant && i < count; i++) {
		if (!lies_outside(frame, taps->x.pixels[i] + tap % 2,
				  taps->y.pixels[i] + tap / 2))
			continue;
		for (u32 p = 0; p < source->planes; p++)
			planes[p][i] = source->fill[p];
	}
}

void tcv_warp_fetch(const struct tcv_warp_source *source,
		    struct tcv_warp_taps *taps, u32 count)
{
	if (!source->packed)
		for (s32 tap = 0; tap < TCV_WARP_TAPS; tap++)
			fetch_components(source, taps, tap, count);
	else if (source->frame.channels == 1)
		fetch_pixels(source, taps, count, 1, 1);
	else if (source->frame.channels == 2)
		fetch_pixels(source, taps, count, 2, 2);
	else if (source->frame.channels == 3)
		fetch_pixels(source, taps, count, 3, 4);
	else
		fetch_pixels(source, taps, count, 4, 4);
}

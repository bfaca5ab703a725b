// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "taps.h"
#include "kernels/prefetch.h"

void tcv_warp_source_describe(struct tcv_warp_source *source,
			      const struct tcv_target *target, bool constant)
{
	struct tcv_frame *frame = &source->frame;

	/*
	 * The border value has every channel of the target, so the taps need
	 * them all too.
	 */
	if (!frame->matrix && frame->channels < target->channels)
		tcv_frame_split(frame);
	tcv_conversion_choose(&source->conversion, frame, target->channels,
			      target->reversed);

	source->packed = tcv_frame_is_packed(frame);
	source->constant = constant;
	source->planes = source->packed ? 1 : target->channels;
	source->pixel = source->packed ? frame->channels : 1;
	source->lanes = tcv_warp_lanes(source->pixel);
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

/* Whole pixels, or one colour of a planar frame; and where their taps go. */
struct plane {
	const u8 *first;
	ptrdiff_t stride;
	const u8 *fill;
	u8 *pairs[2];
};

static __always_inline struct plane
plane_of(const struct tcv_warp_source *source, struct tcv_warp_taps *taps,
	 u32 c)
{
	return (struct plane){
		.first = taps->first[c],
		.stride = source->frame.components[c].stride,
		.fill = source->fill + c,
		.pairs = { tcv_warp_row(taps, 0, c), tcv_warp_row(taps, 1, c) },
	};
}

/* Fetches the pair that starts at (@x, @y), which may lie anywhere. */
static __always_inline void
fetch_near_edge(const struct tcv_warp_source *source, struct plane plane, s32 x,
		s32 y, u8 *pair, size_t pixel)
{
	const struct tcv_frame *frame = &source->frame;
	const u8 *row = plane.first + nearest(y, frame->height) * plane.stride;

	for (s32 n = 0; n < 2; n++) {
		const u8 *from = row + nearest(x + n, frame->width) * pixel;

		if (source->constant && lies_outside(frame, x + n, y))
			from = plane.fill;
		__builtin_memcpy(pair + n * pixel, from, pixel);
	}
}

/* Whether both pairs of output @i can be loaded whole. */
static __always_inline bool is_within(const struct tcv_warp_taps *taps,
				      size_t i, u32 columns, u32 rows)
{
	return (u32)taps->x.pixels[i] < columns &&
	       (u32)taps->y.pixels[i] < rows;
}

/*
 * Fetches outputs from @i on, in steps of @way, until @end or one inside the
 * frame.
 */
static __always_inline size_t fetch_fringe(const struct tcv_warp_source *source,
					   const struct tcv_warp_taps *taps,
					   struct plane plane, size_t i,
					   size_t end, ptrdiff_t way, u32 pixel)
{
	const u32 size = 2 * tcv_warp_lanes(pixel);
	const u32 width = source->frame.width, height = source->frame.height;
	/* Spare lanes take bytes of the next pixel, so there has to be one. */
	const u32 columns = width - min(width, 1U + (size > 2 * pixel));
	const bool constant = source->constant;
	u8 fill[2 * TCV_WARP_LANES] = {};

	__builtin_memcpy(fill, plane.fill, pixel);
	__builtin_memcpy(fill + pixel, plane.fill, pixel);
	for (; i != end && !is_within(taps, i, columns, height - 1); i += way) {
		s32 x = taps->x.pixels[i], y = taps->y.pixels[i];
		bool outside = constant &&
			       ((u32)x + 1 > width || (u32)y + 1 > height);

#pragma GCC unroll 2
		for (s32 row = 0; row < 2; row++) {
			if (outside)
				__builtin_memcpy(plane.pairs[row] + i * size,
						 fill, size);
			else
				fetch_near_edge(source, plane, x, y + row,
						plane.pairs[row] + i * size,
						pixel);
		}
	}
	return i;
}

/* Positions are monotonic, so the outputs inside the frame form a single run. */
static __always_inline void fetch_pixels(const struct tcv_warp_source *source,
					 struct tcv_warp_taps *taps, u32 c,
					 size_t count, u32 pixel)
{
	const struct plane plane = plane_of(source, taps, c);
	const ptrdiff_t stride = plane.stride;
	const u32 size = 2 * tcv_warp_lanes(pixel);
	const u8 *const first = plane.first;
	size_t i = fetch_fringe(source, taps, plane, 0, count, 1, pixel);
	size_t end =
		fetch_fringe(source, taps, plane, count - 1, i - 1, -1, pixel) +
		1;

#pragma GCC unroll 4
	for (; i < end; i++) {
		const u8 *top = first + taps->y.pixels[i] * stride +
				(size_t)(u32)taps->x.pixels[i] * pixel;
		u64 upper = tcv_load_sized(top, size);
		u64 lower = tcv_load_sized(top + stride, size);

		tcv_store_sized(plane.pairs[0] + i * size, upper, size);
		tcv_store_sized(plane.pairs[1] + i * size, lower, size);
	}
}

static void fetch_samples(const struct tcv_frame *frame,
			  struct tcv_warp_taps *taps, s32 row, u32 count, u32 c)
{
	const struct tcv_component component = frame->components[c];
	const u32 width = frame->width, height = frame->height;
	const u32 x_shift = c ? frame->x_shift : 0;
	const u32 y_shift = c ? frame->y_shift : 0;
	const u8 *const first = taps->first[c];

	for (size_t i = 0; i < count; i++) {
		ptrdiff_t y = nearest(taps->y.pixels[i] + row, height) >>
			      y_shift;
		size_t left = nearest(taps->x.pixels[i], width) >> x_shift;
		size_t right = nearest(taps->x.pixels[i] + 1, width) >> x_shift;
		const u8 *line = first + y * component.stride;

		taps->samples[c][2 * i] = line[left * component.pitch];
		taps->samples[c][2 * i + 1] = line[right * component.pitch];
	}
}

static void fetch_components(const struct tcv_warp_source *source,
			     struct tcv_warp_taps *taps, s32 row, u32 count)
{
	const struct tcv_frame *frame = &source->frame;
	const u8 *const samples[] = { taps->samples[0], taps->samples[1],
				      taps->samples[2] };
	u8 *planes[TCV_MAX_PLANAR_CHANNELS];

	for (u32 p = 0; p < TCV_MAX_PLANAR_CHANNELS; p++)
		planes[p] = tcv_warp_row(taps, row, p);
	for (u32 c = 0; c < frame->count; c++)
		fetch_samples(frame, taps, row, count, c);
	count *= 2;
	tcv_convert(&source->conversion, source->kernels, samples, planes,
		    count);
	if (source->planes > TCV_COLOURS)
		memset(planes[TCV_COLOURS], TCV_OPAQUE, count);

	for (u32 i = 0; source->constant && i < count; i++) {
		if (!lies_outside(frame, taps->x.pixels[i / 2] + i % 2,
				  taps->y.pixels[i / 2] + row))
			continue;
		for (u32 p = 0; p < source->planes; p++)
			planes[p][i] = source->fill[p];
	}
}

/* Whether each colour of the output has a gray image of its own in the frame. */
static bool has_plain_planes(const struct tcv_warp_source *source)
{
	return source->planes == TCV_COLOURS && !source->conversion.matrix &&
	       source->frame.components[0].pitch == 1;
}

void tcv_warp_fetch(const struct tcv_warp_source *source,
		    struct tcv_warp_taps *taps, u32 count)
{
	if (has_plain_planes(source)) {
		for (u32 c = 0; c < TCV_COLOURS; c++)
			fetch_pixels(source, taps, c, count, 1);
	} else if (!source->packed) {
		fetch_components(source, taps, 0, count);
		fetch_components(source, taps, 1, count);
	} else if (source->pixel == 1) {
		fetch_pixels(source, taps, 0, count, 1);
	} else if (source->pixel == 2) {
		fetch_pixels(source, taps, 0, count, 2);
	} else if (source->pixel == 3) {
		fetch_pixels(source, taps, 0, count, 3);
	} else {
		fetch_pixels(source, taps, 0, count, 4);
	}
}

static __always_inline void prefetch_plane(const struct tcv_frame *frame,
					   const struct tcv_warp_taps *taps,
					   struct tcv_warp_ahead ahead,
					   size_t i, size_t end, u32 c)
{
	const struct tcv_component component = frame->components[c];
	const u32 width = frame->width, height = frame->height;
	const u32 x_shift = c ? frame->x_shift : 0;
	const u32 y_shift = c ? frame->y_shift : 0;
	const u8 *const first = taps->first[c];

	for (; i < end; i += ahead.spacing) {
		u32 x = taps->x.pixels[i] + ahead.x;
		u32 y = taps->y.pixels[i] + ahead.y;
		const u8 *top;

		if (x >= width || y >= height)
			continue;
		top = first + (ptrdiff_t)(y >> y_shift) * component.stride +
		      (size_t)(x >> x_shift) * component.pitch;
		tcv_prefetch(top);
		tcv_prefetch(top + component.stride);
	}
}

/* Components of one plane share their cache lines. */
void tcv_warp_prefetch(const struct tcv_frame *frame,
		       const struct tcv_warp_taps *taps,
		       struct tcv_warp_ahead ahead, u32 first, u32 end)
{
	prefetch_plane(frame, taps, ahead, first, end, 0);
	for (u32 c = 1; c < frame->count; c++)
		if (frame->components[c].plane !=
		    frame->components[c - 1].plane)
			prefetch_plane(frame, taps, ahead, first, end, c);
}

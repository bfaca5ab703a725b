// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Fetching cells tap by tap, which suits any frame. */
#include "pixels/bayer.h"
#include "source.h"

/*
 * Where taps go.
 * @first: The first tap of the first output.
 * @tap: Bytes to its next tap.
 * @output: Bytes to the next output.
 */
struct places {
	u8 *first;
	size_t tap;
	size_t output;
};

/* Only samples of one byte are ever subsampled, or deep. */
static __always_inline void fetch_as(const struct tcv_warp_source *source,
				     const struct tcv_warp_reader *reader,
				     u32 c, const u32 *cells, struct places to,
				     u32 count, size_t bytes)
{
	const struct tcv_warp_component from = source->components[c];
	const u8 *const first = reader->planes[from.plane] + from.offset;
	const u32 x_shift = bytes > 1 ? 0 : from.x_shift;
	const u32 y_shift = bytes > 1 ? 0 : from.y_shift;
	const size_t right = source->frame.width > 1;
	const size_t below = source->frame.height > 1;
	const bool deep = bytes == 1 && source->frame.deep;

	for (size_t i = 0; i < count; i++, to.first += to.output) {
		const size_t x = tcv_cell_x(cells[i]), y = tcv_cell_y(cells[i]);
		const u8 *cell = first + (y >> y_shift) * from.stride +
				 (x >> x_shift) * from.pitch;
		const size_t across = (right & (x | ~x_shift)) * from.pitch;
		const size_t down = (below & (y | ~y_shift)) * from.stride;

#pragma GCC unroll 4
		for (u32 t = 0; t < TCV_WARP_TAPS; t++) {
			const u8 *tap = cell + t % 2 * across + t / 2 * down;

			if (deep)
				to.first[t * to.tap] = tcv_deep_sample(tap);
			else
				__builtin_memcpy(to.first + t * to.tap, tap,
						 bytes);
		}
	}
}

void tcv_fetch_samples(const struct tcv_warp_source *source,
		       struct tcv_warp_reader *reader, const u32 *cells,
		       u32 count)
{
	for (u32 c = 0; c < source->count; c++)
		fetch_as(source, reader, c, cells,
			 (struct places){ reader->quads[c], 1, TCV_WARP_TAPS },
			 count, 1);
}

/* Pixels of u16 that differ from the frame's. Gray serves every colour. */
static void fetch_elements(const struct tcv_warp_source *source,
			   struct tcv_warp_reader *reader, const u32 *cells,
			   u32 count)
{
	const u32 channels = max(source->channels, source->count);
	struct places to = { reader->pixels[0], sizeof(reader->pixels[0]),
			     channels * sizeof(u16) };
	const u32 read = max(source->count, min(channels, TCV_COLOURS));

	for (u32 t = 0; read < channels && t < TCV_WARP_TAPS; t++)
		memset(reader->pixels[t], TCV_OPAQUE, count * to.output);
	for (u32 c = 0; c < read; c++, to.first += sizeof(u16))
		fetch_as(source, reader, c < source->count ? c : 0, cells, to,
			 count, sizeof(u16));
}

void tcv_fetch_wide(const struct tcv_warp_source *source,
		    struct tcv_warp_reader *reader, const u32 *cells, u32 count)
{
	const size_t pixel = (size_t)source->channels * source->size;
	const struct places to = { reader->pixels[0], sizeof(reader->pixels[0]),
				   pixel };

	if (!source->whole)
		fetch_elements(source, reader, cells, count);
	else if (pixel == 2)
		fetch_as(source, reader, 0, cells, to, count, 2);
	else if (pixel == 4)
		fetch_as(source, reader, 0, cells, to, count, 4);
	else if (pixel == 6)
		fetch_as(source, reader, 0, cells, to, count, 6);
	else if (pixel == 8)
		fetch_as(source, reader, 0, cells, to, count, 8);
	else if (pixel == 12)
		fetch_as(source, reader, 0, cells, to, count, 12);
	else
		fetch_as(source, reader, 0, cells, to, count, 16);
}

void tcv_fetch_mosaic(const struct tcv_warp_source *source,
		      struct tcv_warp_reader *reader, const u32 *cells,
		      u32 count)
{
	const struct tcv_frame frame = source->frame;
	const u8 *const first = reader->planes[0];

	for (size_t i = 0; i < count; i++) {
		for (u32 t = 0; t < TCV_WARP_TAPS; t++) {
			u8 rgb[TCV_COLOURS];

			tcv_bayer_pixel(&frame, first,
					tcv_cell_x(cells[i]) +
						(t % 2 && frame.width > 1),
					tcv_cell_y(cells[i]) +
						(t / 2 && frame.height > 1),
					rgb);
			for (u32 c = 0; c < TCV_COLOURS; c++)
				reader->quads[c][i * TCV_WARP_TAPS + t] =
					rgb[c];
		}
	}
}

/* The weights of a single tap that lies inside the frame. */
#define INSIDE (TCV_WARP_ONE << 16 | TCV_WARP_ONE)

static __always_inline void copy_as(const struct tcv_warp_source *source,
				    const u8 *first,
				    const struct tcv_warp_spots *spots, u8 *out,
				    u32 count, size_t pixel)
{
	const size_t stride = source->components[0].stride;
	const u8 *const outside = source->outside;

#pragma GCC unroll 4
	for (size_t i = 0; i < count; i++) {
		const u8 *from = first + tcv_cell_y(spots->cells[i]) * stride +
				 tcv_cell_x(spots->cells[i]) * pixel;

		__builtin_memcpy(out + i * pixel,
				 spots->weights[i] == INSIDE ? from : outside,
				 pixel);
	}
}

void tcv_copy_nearest(const struct tcv_warp_source *source,
		      const struct tcv_warp_reader *reader,
		      const struct tcv_warp_spots *spots, u8 *out, u32 count)
{
	const size_t pixel = (size_t)source->channels * source->size;
	const u8 *first = reader->planes[0];

	if (pixel == 1)
		copy_as(source, first, spots, out, count, 1);
	else if (pixel == 2)
		copy_as(source, first, spots, out, count, 2);
	else if (pixel == 3)
		copy_as(source, first, spots, out, count, 3);
	else if (pixel == 4)
		copy_as(source, first, spots, out, count, 4);
	else if (pixel == 8)
		copy_as(source, first, spots, out, count, 8);
	else
		copy_as(source, first, spots, out, count, pixel);
}

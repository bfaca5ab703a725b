// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Fetching cells tap by tap, which suits any frame. */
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

/* The weights of a single tap that lies inside the frame. */
#define INSIDE (TCV_WARP_ONE << 16 | TCV_WARP_ONE)

/* Outputs whose weights are tested together. */
#define GROUP 8U

static __always_inline bool all_inside(const u32 *weights)
{
	const u64 both = (u64)INSIDE << 32 | INSIDE;
	u64 common = both;

#pragma GCC unroll 4
	for (size_t n = 0; n < GROUP; n += 2)
		common &=
			tcv_load_sized((const u8 *)(weights + n), sizeof(u64));
	return common == both;
}

static __always_inline void copy_as(const struct tcv_warp_source *source,
				    const struct tcv_warp_reader *reader,
				    const u32 *weights, u8 *out, size_t count,
				    size_t pixel)
{
	const u8 *const first = reader->planes[0];
	const u32 *offsets = reader->offsets;
	u8 outside[sizeof(u32)];

	__builtin_memcpy(outside, source->outside, pixel);
	for (size_t done; count; count -= done) {
		done = min_t(size_t, count, GROUP);
		if (done == GROUP && all_inside(weights)) {
#pragma GCC unroll 8
			for (size_t i = 0; i < GROUP; i++)
				__builtin_memcpy(out + i * pixel,
						 first + offsets[i], pixel);
		} else {
			for (size_t i = 0; i < done; i++)
				__builtin_memcpy(out + i * pixel,
						 weights[i] == INSIDE ?
							 first + offsets[i] :
							 outside,
						 pixel);
		}
		weights += done;
		offsets += done;
		out += done * pixel;
	}
}

/* For large pixels, and for a plane whose offsets do not fit 32 bits. */
static void copy_any(const struct tcv_warp_source *source, const u8 *first,
		     const struct tcv_warp_spots *spots, u8 *out, u32 count)
{
	const struct tcv_warp_component from = source->components[0];

	for (size_t i = 0; i < count; i++, out += from.pitch)
		memcpy(out,
		       spots->weights[i] == INSIDE ?
			       first +
				       tcv_cell_y(spots->cells[i]) *
					       from.stride +
				       (size_t)tcv_cell_x(spots->cells[i]) *
					       from.pitch :
			       source->outside,
		       from.pitch);
}

void tcv_copy_nearest(const struct tcv_warp_source *source,
		      struct tcv_warp_reader *reader,
		      const struct tcv_warp_spots *spots, u8 *out, u32 count)
{
	const struct tcv_warp_component *from = &source->components[0];
	const struct tcv_warp_plane plane = { .stride = from->stride,
					      .pitch = from->pitch,
					      .last = from->stride };

	if (plane.pitch > sizeof(u32) ||
	    (u64)source->frame.height * plane.stride > U32_MAX) {
		copy_any(source, reader->planes[0], spots, out, count);
		return;
	}
	source->kernels->warp_offsets(&plane, spots->cells, reader->offsets,
				      count);
	if (plane.pitch == 1)
		copy_as(source, reader, spots->weights, out, count, 1);
	else if (plane.pitch == 2)
		copy_as(source, reader, spots->weights, out, count, 2);
	else if (plane.pitch == 3)
		copy_as(source, reader, spots->weights, out, count, 3);
	else
		copy_as(source, reader, spots->weights, out, count, 4);
}

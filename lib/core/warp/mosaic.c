// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Fetching the cells of a Bayer frame, from the four by four samples around each. */
#include "pixels/bayer.h"
#include "source.h"

/* For a frame that is too small to hold such a window. */
static void fetch_each_tap(const struct tcv_frame *frame,
			   struct tcv_warp_reader *reader, const u32 *cells,
			   u32 count)
{
	for (size_t i = 0; i < (size_t)count * TCV_WARP_TAPS; i++) {
		const u32 cell = cells[i / TCV_WARP_TAPS];
		u8 rgb[TCV_COLOURS];

		tcv_bayer_pixel(frame, reader->planes[0],
				tcv_cell_x(cell) + (i % 2 && frame->width > 1),
				tcv_cell_y(cell) +
					(i / 2 % 2 && frame->height > 1),
				rgb);
		for (u32 c = 0; c < TCV_COLOURS; c++)
			reader->quads[c][i] = rgb[c];
	}
}

/*
 * The outermost pixels repeat their neighbours. So on each axis a cell at the edge
 * moves in by one, and the tap that was in both cells takes the weight of both taps.
 */
static void move_in(u32 *cell, u32 *weights, u32 shift, u32 last)
{
	const u32 start = *cell >> shift & 0xffff;
	const u32 pair = *weights >> shift & 0xffff;
	const u32 sum = (pair & 0xff) + (pair >> 8);

	if (start && start < last)
		return;
	*cell = start ? *cell - (1U << shift) : *cell + (1U << shift);
	*weights ^= (pair ^ (start ? sum << 8 : sum)) << shift;
}

void tcv_fetch_mosaic(const struct tcv_warp_source *source,
		      struct tcv_warp_reader *reader,
		      struct tcv_warp_spots *spots, u32 count)
{
	const struct tcv_frame *frame = &source->frame;
	const u32 right = frame->width - 2, bottom = frame->height - 2;
	const size_t stride = source->components[0].stride;
	const u8 *const first = reader->planes[0];
	u8 *const quads[] = { reader->quads[0], reader->quads[1],
			      reader->quads[2] };

	if (min(frame->width, frame->height) < TCV_WARP_SQUARE) {
		fetch_each_tap(frame, reader, spots->cells, count);
		return;
	}
	for (size_t i = 0; i < count; i++) {
		u32 *const cell = &spots->cells[i];
		u32 rows[TCV_WARP_SQUARE];
		const u8 *window;

		if (tcv_cell_x(*cell) - 1 >= right - 1 ||
		    tcv_cell_y(*cell) - 1 >= bottom - 1) {
			move_in(cell, &spots->weights[i], 0, right);
			move_in(cell, &spots->weights[i], 16, bottom);
		}
		window = first + (tcv_cell_y(*cell) - 1) * stride +
			 (tcv_cell_x(*cell) - 1);
#pragma GCC unroll 4
		for (size_t n = 0; n < TCV_WARP_SQUARE; n++)
			rows[n] = tcv_load32(window + n * stride);
#pragma GCC unroll 4
		for (size_t n = 0; n < TCV_WARP_SQUARE; n++)
			reader->mosaic[n * TCV_WARP_PIXELS + i] = rows[n];
	}
	source->kernels->warp_demosaic(spots->cells,
				       frame->red_y << 16 | frame->red_x,
				       reader->mosaic, quads, count);
}

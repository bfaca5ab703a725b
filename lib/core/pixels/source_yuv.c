// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "source_read.h"

#define RGB TCV_YUV_COMPONENTS

/* The Y, U and V of the pixel at column @x of row @y. */
static void locate(const struct tcv_reader *reader, size_t x, u32 y,
		   const u8 **samples)
{
	const struct tcv_frame *frame = &reader->source->frame;
	u32 chroma_y = tcv_chroma_row(frame, y);

	samples[0] = tcv_component_row(reader, 0, y) +
		     x * frame->components[0].pitch;
	for (u32 c = 1; c < RGB; c++)
		samples[c] = tcv_component_row(reader, c, chroma_y) +
			     (x >> frame->x_shift) * frame->components[c].pitch;
}

/*
 * Converts pixel @i of a span, when the other pixel of its chroma pair is
 * outside.
 */
static void read_single(const struct tcv_reader *reader,
			const struct tcv_span *span, u32 i, u8 *const *planes,
			u8 *const *below)
{
	const struct tcv_source *source = reader->source;
	const u8 *samples[RGB];
	u8 *rgb[RGB];

	for (u32 r = 0; r <= !!below; r++) {
		locate(reader, span->selection->x + span->first + i,
		       span->y + r, samples);
		tcv_rgb_planes(&source->conversion, r ? below : planes, i, rgb);
		tcv_scalar_yuv_to_rgb(source->frame.matrix, samples, rgb, 1);
	}
}

void tcv_yuv_read(struct tcv_reader *reader, const struct tcv_span *span,
		  u8 *const *planes, u8 *const *below)
{
	const struct tcv_source *source = reader->source;
	const u32 x = span->selection->x + span->first, odd = x % 2;
	const u32 rest = span->count - odd;
	struct tcv_subsampled rows = { .matrix = source->frame.matrix,
				       .packing = source->packing };
	u8 *rgb[2 * RGB];

	tcv_reader_fetch(reader, span, 1 + !!below);
	if (odd)
		read_single(reader, span, 0, planes, below);
	if (rest % 2)
		read_single(reader, span, span->count - 1, planes, below);
	if (rest < 2)
		return;

	locate(reader, x + odd, span->y, rows.top);
	tcv_rgb_planes(&source->conversion, planes, odd, rgb);
	if (below) {
		locate(reader, x + odd, span->y + 1, rows.bottom);
		tcv_rgb_planes(&source->conversion, below, odd, rgb + RGB);
	}
	source->kernels->subsampled_to_rgb(&rows, rgb, rest / 2);
}

void tcv_yuv_halve(struct tcv_reader *reader, const struct tcv_span *span,
		   u8 *const *planes)
{
	const struct tcv_source *source = reader->source;
	struct tcv_subsampled rows = { .matrix = source->frame.matrix,
				       .packing = source->packing };
	u8 *rgb[RGB];

	tcv_reader_fetch(reader, span, 2);
	locate(reader, span->selection->x, span->y, rows.top);
	locate(reader, span->selection->x, span->y + 1, rows.bottom);
	tcv_rgb_planes(&source->conversion, planes, 0, rgb);
	source->kernels->subsampled_halve(&rows, rgb, span->count / 2);
}

void tcv_yuv_blend(struct tcv_reader *reader, const struct tcv_span *span,
		   const struct tcv_yuv_blending *how, u8 *const *planes)
{
	const struct tcv_source *source = reader->source;
	const struct tcv_frame *frame = &source->frame;
	const struct tcv_gather *gathers = span->selection->gathers;
	const u32 rows_ahead =
		tcv_reader_fetch(reader, span, 1 + !!how->weight);
	const ptrdiff_t ahead = (s32)(rows_ahead >> frame->y_shift) *
				frame->components[1].stride;
	struct tcv_yuv_taps taps = { .matrix = frame->matrix,
				     .weights = how->weights,
				     .weight = how->weight };
	const u8 *top[RGB], *bottom[RGB], *luma[2];
	u8 *rgb[RGB];

	locate(reader, 0, span->y, top);
	locate(reader, 0, span->y + !!how->weight, bottom);

	tcv_gather_read_two(&gathers[0], (const u8 *[]){ top[0], bottom[0] },
			    (s32)rows_ahead * frame->components[0].stride,
			    (u8 *[]){ how->lines[0][0], how->lines[1][0] },
			    luma);
	taps.top[0] = luma[0];
	taps.bottom[0] = luma[1];

	tcv_gather_read_two(&gathers[1], top + 1, ahead, how->lines[0] + 1,
			    taps.top + 1);
	taps.bottom[1] = taps.top[1];
	taps.bottom[2] = taps.top[2];
	if (bottom[1] != top[1])
		tcv_gather_read_two(&gathers[1], bottom + 1, ahead,
				    how->lines[1] + 1, taps.bottom + 1);

	tcv_rgb_planes(&source->conversion, planes, 0, rgb);
	source->kernels->yuv_blend(&taps, rgb, span->count / 2);
}

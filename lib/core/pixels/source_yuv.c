// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "source_read.h"
#include "source_yuv.h"

#define RGB TCV_YUV_COMPONENTS

/* Sets all of @rows but the bottom one. The next read is @ahead rows down. */
static __always_inline void describe_rows(struct tcv_subsampled *rows,
					  const struct tcv_reader *reader,
					  size_t x, u32 y, u32 ahead)
{
	const struct tcv_source *source = reader->source;
	const struct tcv_frame *frame = &source->frame;

	rows->matrix = frame->matrix;
	rows->packing = source->packing;
	rows->ahead[0] = (s32)ahead * reader->strides[0];
	rows->ahead[1] = (s32)((ahead + frame->y_shift) >> frame->y_shift) *
			 reader->strides[1];
	tcv_yuv_locate(reader, x, y, rows->top);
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
		tcv_yuv_locate(reader, span->selection->x + span->first + i,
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
	struct tcv_subsampled rows;
	u8 *rgb[2 * RGB];
	u32 ahead = tcv_reader_fetch(reader, span, 1 + !!below);

	if (odd)
		read_single(reader, span, 0, planes, below);
	if (rest % 2)
		read_single(reader, span, span->count - 1, planes, below);
	if (rest < 2)
		return;

	describe_rows(&rows, reader, x + odd, span->y,
		      below && ahead ? max(ahead, 2U) : ahead);
	tcv_rgb_planes(&source->conversion, planes, odd, rgb);
	if (below) {
		rows.bottom[0] =
			tcv_component_row(reader, 0, span->y + 1) + x + odd;
		rows.bottom[1] = rows.top[1];
		rows.bottom[2] = rows.top[2];
		tcv_rgb_planes(&source->conversion, below, odd, rgb + RGB);
	} else {
		rows.bottom[0] = NULL;
	}
	source->kernels->subsampled_to_rgb(&rows, rgb, rest / 2);
}

void tcv_yuv_halve(struct tcv_reader *reader, const struct tcv_span *span,
		   u8 *const *planes)
{
	const struct tcv_source *source = reader->source;
	struct tcv_subsampled rows;
	u8 *rgb[RGB];

	describe_rows(&rows, reader, span->selection->x, span->y,
		      tcv_reader_fetch(reader, span, 2));
	tcv_yuv_locate(reader, span->selection->x, span->y + 1, rows.bottom);
	tcv_rgb_planes(&source->conversion, planes, 0, rgb);
	source->kernels->subsampled_halve(&rows, rgb, span->count / 2);
}

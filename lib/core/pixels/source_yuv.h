/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Finding the samples of a YUV frame. */
#ifndef TCV_SOURCE_YUV_H
#define TCV_SOURCE_YUV_H

#include "source.h"

/* The Y, U and V of the pixel at column @x of row @y of the frame. */
static __always_inline void tcv_yuv_locate(const struct tcv_reader *reader,
					   size_t x, u32 y, const u8 **samples)
{
	const struct tcv_frame *frame = &reader->source->frame;
	const size_t chroma_x =
		(x >> frame->x_shift) * frame->components[1].pitch;
	const u32 chroma_y = tcv_chroma_row(frame, y);
	const u8 *luma = tcv_component_row(reader, 0, y) +
			 x * frame->components[0].pitch;
	const u8 *u = tcv_component_row(reader, 1, chroma_y) + chroma_x;
	const u8 *v = tcv_component_row(reader, 2, chroma_y) + chroma_x;

	samples[0] = luma;
	samples[1] = u;
	samples[2] = v;
}

#endif /* TCV_SOURCE_YUV_H */

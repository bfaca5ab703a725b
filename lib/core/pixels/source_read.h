/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Reading the rows of any source. */
#ifndef TCV_SOURCE_READ_H
#define TCV_SOURCE_READ_H

#include "source.h"

/* Writes a span to &tcv_source.planes planes, and nothing after it. */
void tcv_source_read(struct tcv_reader *reader, const struct tcv_span *span,
		     u8 *const *planes);

/* Writes a span as interleaved pixels, and nothing after it. */
void tcv_source_read_packed(struct tcv_reader *reader,
			    const struct tcv_span *span, u8 *out);

/* Does tcv_source_read() on a mosaic, with a span that lies inside the frame. */
void tcv_bayer_read(struct tcv_reader *reader, const struct tcv_span *span,
		    u8 *const *planes);

/*
 * The rest are fast paths for YUV. Spans must lie inside the frame, with their
 * row counted in the frame. Planes are written in the source's channel order.
 */

/*
 * Converts a span of a subsampled selection. If @below is not NULL, it receives
 * the next row, which must have the same chroma.
 */
void tcv_yuv_read(struct tcv_reader *reader, const struct tcv_span *span,
		  u8 *const *planes, u8 *const *below);

/* Whether tcv_yuv_read() can convert row @y of the crop together with the next. */
static inline bool tcv_yuv_starts_pair(const struct tcv_source *source,
				       const struct tcv_selection *selection,
				       u32 y)
{
	return selection->subsampled && source->frame.y_shift &&
	       !source->padded &&
	       (source->crop.y + y + source->frame.y_phase) % 2 == 0 &&
	       y + 1 < source->crop.height;
}

/* Writes the means of two by two pixels. The selection starts at an even column. */
void tcv_yuv_halve(struct tcv_reader *reader, const struct tcv_span *span,
		   u8 *const *planes);

#endif /* TCV_SOURCE_READ_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The quick ways through a source of YUV. Each takes spans that have a row of
 * the frame and lie inside it, and writes planes in the source's order.
 */
#ifndef TCV_SOURCE_YUV_H
#define TCV_SOURCE_YUV_H

#include "source.h"

/*
 * Converts a span of a subsampled selection. If @below is not NULL, it gets the
 * row after, which has the same chroma.
 */
void tcv_yuv_read(struct tcv_reader *reader, const struct tcv_span *span,
		  u8 *const *planes, u8 *const *below);

/* Whether row @y of the crop and the next can be read so. */
static inline bool tcv_yuv_starts_pair(const struct tcv_source *source,
				       const struct tcv_selection *selection,
				       u32 y)
{
	return selection->subsampled && source->frame.y_shift &&
	       !source->padded &&
	       (source->crop.y + y + source->frame.y_phase) % 2 == 0 &&
	       y + 1 < source->crop.height;
}

/* Gives the means of two by two pixels, from an even column of such a selection. */
void tcv_yuv_halve(struct tcv_reader *reader, const struct tcv_span *span,
		   u8 *const *planes);

/**
 * struct tcv_yuv_blending - What a bilinear sampler adds to a span of taps
 * @weights: As in &struct tcv_yuv_taps.
 * @weight: Likewise. Unless it is 0, the row after the span's is read too.
 * @lines: Room for the Y, U and V of both rows, with %TCV_GATHER_SLACK.
 */
struct tcv_yuv_blending {
	const u16 *weights;
	u32 weight;
	u8 *const *lines[2];
};

/* Makes a bilinear row from a whole selection that has two taps for each pixel. */
void tcv_yuv_blend(struct tcv_reader *reader, const struct tcv_span *span,
		   const struct tcv_yuv_blending *how, u8 *const *planes);

#endif /* TCV_SOURCE_YUV_H */

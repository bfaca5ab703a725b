/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Fetching the four source pixels around each output of a warp. */
#ifndef TCV_WARP_TAPS_H
#define TCV_WARP_TAPS_H

#include "pixels/target.h"

/*
 * The plan for fetching taps.
 * @conversion: What is done to its samples, unless @packed.
 * @packed: Whole pixels are fetched, into one plane.
 * @constant: Pixels outside the frame are @fill, and not the nearest pixel.
 * @lanes: Bytes that a pixel takes in the tap buffers.
 * @fill: The constant, in the order of the taps' channels.
 */
struct tcv_warp_source {
	struct tcv_frame frame;
	struct tcv_conversion conversion;
	const struct tcv_kernels *kernels;
	bool packed;
	bool constant;
	u32 planes;
	u32 pixel;
	u32 lanes;
	u8 fill[TCV_MAX_PLANAR_CHANNELS];
};

/**
 * struct tcv_warp_taps - The taps of some outputs
 * @x: The outputs' source columns and horizontal weights.
 * @y: The outputs' source rows and vertical weights.
 * @samples: A buffer for one row of tap pairs of each component.
 * @pairs: The upper and the lower tap pairs, each with its planes in sequence.
 * @first: Row 0, column 0 of each component of the bound image.
 */
struct tcv_warp_taps {
	struct tcv_warp_axis x;
	struct tcv_warp_axis y;
	u8 samples[TCV_MAX_COMPONENTS][2 * TCV_WARP_PIXELS];
	u8 pairs[2][2 * TCV_WARP_PIXELS * TCV_WARP_LANES];
	const u8 *first[TCV_MAX_COMPONENTS];
};

/* Completes a source whose frame is set, so that its taps suit @target. */
void tcv_warp_source_describe(struct tcv_warp_source *source,
			      const struct tcv_target *target, bool constant);

/* Fetches the taps of @count outputs whose positions are in @taps. */
void tcv_warp_fetch(const struct tcv_warp_source *source,
		    struct tcv_warp_taps *taps, u32 count);

/*
 * What to prefetch.
 * @spacing: One of so many outputs prefetches; a power of two.
 * @x: Source columns from its taps to those of an output some rows below.
 * @y: Source rows from the one to the other.
 */
struct tcv_warp_ahead {
	u32 spacing;
	s32 x;
	s32 y;
};

/* Prefetches for the outputs in @taps, from number @first up to @end. */
void tcv_warp_prefetch(const struct tcv_frame *frame,
		       const struct tcv_warp_taps *taps,
		       struct tcv_warp_ahead ahead, u32 first, u32 end);

static inline u8 *tcv_warp_row(struct tcv_warp_taps *taps, u32 row,
			       size_t plane)
{
	return taps->pairs[row] + plane * 2 * TCV_WARP_PIXELS;
}

#endif /* TCV_WARP_TAPS_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Fetching the four source pixels around each output of a warp. */
#ifndef TCV_WARP_TAPS_H
#define TCV_WARP_TAPS_H

#include "pixels/target.h"

/**
 * struct tcv_warp_source - How to fetch them
 * @frame: The source.
 * @conversion: What is done to its samples, unless @packed.
 * @kernels: The row kernels.
 * @packed: Whole pixels are fetched, into one plane.
 * @constant: What lies outside the frame is @fill, not the nearest pixel.
 * @planes: The planes of a tap.
 * @pixel: Bytes of a pixel in each.
 * @lanes: The room that those take.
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
 * @x: Where the outputs lie across.
 * @y: And down.
 * @samples: Room for a row of pairs of each component.
 * @pairs: The upper and the lower ones, each with its planes one after another.
 * @first: Row 0 and column 0 of each component, in the image at hand.
 */
struct tcv_warp_taps {
	struct tcv_warp_axis x;
	struct tcv_warp_axis y;
	u8 samples[TCV_MAX_COMPONENTS][2 * TCV_WARP_PIXELS];
	u8 pairs[2][2 * TCV_WARP_PIXELS * TCV_WARP_LANES];
	const u8 *first[TCV_MAX_COMPONENTS];
};

/* Fills in a source whose frame is set, so that its taps suit @target. */
void tcv_warp_source_describe(struct tcv_warp_source *source,
			      const struct tcv_target *target, bool constant);

/* Fetches the taps of @count outputs that have been placed. */
void tcv_warp_fetch(const struct tcv_warp_source *source,
		    struct tcv_warp_taps *taps, u32 count);

static inline u8 *tcv_warp_row(struct tcv_warp_taps *taps, u32 row,
			       size_t plane)
{
	return taps->pairs[row] + plane * 2 * TCV_WARP_PIXELS;
}

#endif /* TCV_WARP_TAPS_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The shuffle tables for bilinear sampling of a row of YUV. */
#ifndef TCV_BILINEAR_TAPS_H
#define TCV_BILINEAR_TAPS_H

#include "pixels/gather.h"

/**
 * struct tcv_tap_columns - Where the outputs of a row lie in a frame
 * @grids: Those of luma and of chroma.
 * @columns: The left and the right column of each output, in ascending order.
 * @positions: For each output, its right tap's weight in the fractional bits.
 * @count: Outputs. Fewer than a block are filled up with the last one.
 */
struct tcv_tap_columns {
	const struct tcv_grid *grids;
	const u32 *columns;
	const u32 *positions;
	u32 count;
};

/* Allocates the tables for rows of up to @count outputs. */
static inline void tcv_taps_alloc(struct tcv_tap_row *row, u32 count,
				  u64 *arena)
{
	row->blocks = tcv_alloc(arena, DIV_ROUND_UP(count, TCV_TAP_OUTPUTS) *
					       sizeof(*row->blocks));
}

/* Returns false if the taps lie too far apart, or a row is shorter than a window. */
bool tcv_taps_plan(struct tcv_tap_row *row, const struct tcv_kernels *kernels,
		   const struct tcv_tap_columns *from);

/*
 * Plans for rows in which the taps have been gathered, and are followed by
 * %TCV_GROUP_BYTES that can be read. It ignores the grids and the columns.
 */
void tcv_taps_plan_gathered(struct tcv_tap_row *row,
			    const struct tcv_kernels *kernels,
			    const struct tcv_tap_columns *from);

#endif /* TCV_BILINEAR_TAPS_H */

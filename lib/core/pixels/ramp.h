/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Finding the straight line that gives a table of f32. */
#ifndef TCV_RAMP_H
#define TCV_RAMP_H

#include "kernels/sink.h"

/*
 * Sets lane @lane of @ramps so that it gives each of the 256 entries of @table to
 * the bit. Returns false if it finds no such line.
 */
bool tcv_ramp_fit(struct tcv_ramps *ramps, u32 lane, const u8 *table);

/* Copies a lane of @from to a lane of @to. */
static inline void tcv_ramp_copy(struct tcv_ramps *to, u32 to_lane,
				 const struct tcv_ramps *from, u32 from_lane)
{
	to->centre[to_lane] = from->centre[from_lane];
	to->slope[to_lane] = from->slope[from_lane];
	to->offset[to_lane] = from->offset[from_lane];
	to->fine_slope[to_lane] = from->fine_slope[from_lane];
	to->fine_offset[to_lane] = from->fine_offset[from_lane];
}

#endif /* TCV_RAMP_H */

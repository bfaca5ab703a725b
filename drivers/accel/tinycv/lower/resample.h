/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef TINYCV_LOWER_RESAMPLE_H
#define TINYCV_LOWER_RESAMPLE_H

#include "tile.h"

/*
 * Completes the strip that starts at &tinycv_strip.first with @count columns, and
 * prepares to make it from &tinycv_lowering.row on.
 */
void tinycv_resample_strip(struct tinycv_lowering *l, u32 count);

/* Writes steps that the next tile needs. False if the core already has them all. */
bool tinycv_resample_steps(struct tinycv_lowering *l,
			   struct tinycv_writer *writer);

/* Adds passes, sweeps, sums and rows to the tile, until it has to end. */
void tinycv_resample_tile(struct tinycv_lowering *l);

#endif /* TINYCV_LOWER_RESAMPLE_H */

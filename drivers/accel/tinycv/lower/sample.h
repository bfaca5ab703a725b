/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef TINYCV_LOWER_SAMPLE_H
#define TINYCV_LOWER_SAMPLE_H

#include "tile.h"

/* Completes the strip that starts at &tinycv_strip.first, with up to @most columns. */
void tinycv_sample_strip(struct tinycv_lowering *l, u32 most);

/* Adds passes and rows to the tile, until it has to end. */
void tinycv_sample_tile(struct tinycv_lowering *l);

#endif /* TINYCV_LOWER_SAMPLE_H */

/* SPDX-License-Identifier: MIT */
/* MegCC's own colour formulas, which are not the library's. */
#ifndef TCVL_MEGCC_COLOURS_H
#define TCVL_MEGCC_COLOURS_H

#include "core.h"

/* Each converts a packed image of a checked size, and saturates. */
typedef void tcvl_formula_fn(const u8 *restrict src, u8 *restrict dst,
			     size_t width, size_t height);

tcvl_formula_fn tcvl_gray_to_rgb_f32;
tcvl_formula_fn tcvl_rgb_to_gray;
tcvl_formula_fn tcvl_rgb_to_yuv;
tcvl_formula_fn tcvl_nv21_to_bgr;

#endif /* TCVL_MEGCC_COLOURS_H */

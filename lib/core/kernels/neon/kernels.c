// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "neon.h"

const struct tcv_kernels tcv_neon_kernels = {
	.name = "neon",
	.window = TCV_NEON_WINDOW,
	.granule = 1,
	.block_order = TCV_BLOCK_UNZIPPED,
	.dot_shape = { TCV_DOT_PAIR_WORDS, 2, VECTOR, false },

	.floats_h = IF_FLOATS_ARE_EXACT(tcv_neon_floats_h),
	.floats_weigh = IF_FLOATS_ARE_EXACT(tcv_neon_floats_weigh),
	.warp_blend_floats = IF_FLOATS_ARE_EXACT(tcv_neon_warp_blend_floats),
	.map_wide = tcv_neon_map_wide,

#include "kernels/generic/entries.h"
};

// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "avx2.h"

const struct tcv_kernels tcv_avx2_kernels = {
	.name = "avx2",
	.window = HALF,
	.granule = sizeof(u32),
	.block_order = TCV_BLOCK_PAIRED,
	.dot_shape = { TCV_DOT_PAIR_BYTES, 2, VECTOR, false },

	.floats_h = tcv_avx2_floats_h,
	.floats_weigh = tcv_avx2_floats_weigh,
	.warp_blend_floats = tcv_avx2_warp_blend_floats,
	.map_ramp = tcv_avx2_map_ramp,

#include "kernels/generic/entries.h"
};

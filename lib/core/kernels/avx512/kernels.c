// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "avx512.h"

const struct tcv_kernels tcv_avx512_kernels = {
	.name = "avx512",
	.estimate = tcv_avx512_estimate,
	.dot_shape = { TCV_DOT_QUAD, 4, VEC_BYTES, true },

	.dot_load = TCV_KERNEL(dot_load),
	.dot_load_yuv = TCV_KERNEL(dot_load_yuv),
	.dot_h = TCV_KERNEL(dot_h),
	.dot_pick = TCV_KERNEL(dot_pick),
	.dot_v = TCV_KERNEL(dot_v),

	.yuv_blend = TCV_KERNEL(yuv_blend),
	.subsampled_to_rgb = TCV_KERNEL(subsampled_to_rgb),
	.subsampled_halve = TCV_KERNEL(subsampled_halve),
	.shuffle8_planes = TCV_KERNEL(shuffle8_planes),
	.map_wide = TCV_KERNEL(map_wide),
	.map_ramp = TCV_KERNEL(map_ramp),

	.warp_project = TCV_KERNEL(warp_project),
	.warp_locate = TCV_KERNEL(warp_locate),
	.warp_travel = TCV_KERNEL(warp_travel),
	.warp_offsets = TCV_KERNEL(warp_offsets),
	.warp_pick = TCV_KERNEL(warp_pick),
	.warp_demosaic = TCV_KERNEL(warp_demosaic),
	.warp_blend8 = TCV_KERNEL(warp_blend8),
	.warp_blend16 = TCV_KERNEL(warp_blend16),
	.warp_blend_floats = TCV_KERNEL(warp_blend_floats),
};

// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "avx512.h"

const struct tcv_kernels tcv_avx512_kernels = {
	.name = "avx512",
	.dot_shape = { TCV_DOT_QUAD, 4, VEC_BYTES },

	.dot_load = TCV_KERNEL(dot_load),
	.dot_load_yuv = TCV_KERNEL(dot_load_yuv),
	.dot_h = TCV_KERNEL(dot_h),
	.dot_v = TCV_KERNEL(dot_v),
};

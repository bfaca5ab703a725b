// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "../kernels.h"
#include "../filter.h"
#include "../move.h"
#include "../pool_kernels.h"
#include "../resize_kernels.h"

const struct tcv_kernels tcv_simd_kernels = {
	.name = "neon",
	.resize = &tcv_simd_resize_kernels,
	.filter = &tcv_simd_filter_kernels,
	.pool = &tcv_simd_pool_kernels,
	.move = &tcv_simd_move_kernels,
};

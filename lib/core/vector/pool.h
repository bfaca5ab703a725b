/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* tcv_simd_pool_kernels. */
#include "pool_reduce.h"
#include "pool_finish.h"
#include "pool_float.h"
#include "pool_float_finish.h"

const struct tcv_pool_kernels tcv_simd_pool_kernels = {
	.down = down,
	.across = across,
	.finish = finish,
	.float_peak = float_peak,
	.float_add = float_add,
	.float_finish = float_finish,
};

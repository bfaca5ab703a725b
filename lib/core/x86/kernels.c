// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "../kernels.h"

const struct tcv_kernels tcv_simd_kernels = {
	.name = "avx2",
};

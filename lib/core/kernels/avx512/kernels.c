// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "avx512.h"

const struct tcv_kernels tcv_avx512_kernels = {
	.name = "avx512",
};

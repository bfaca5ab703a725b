// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "dotprod.h"

const struct tcv_kernels tcv_dotprod_kernels = {
	.name = "dotprod",
};

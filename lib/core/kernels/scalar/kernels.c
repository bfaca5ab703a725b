// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "kernels/kernels.h"

#define ENTRY(entry, type) .entry = tcv_scalar_##entry,

const struct tcv_kernels tcv_scalar_kernels = {
	.name = "scalar",
	.dot_shape = { TCV_DOT_PAIR_WORDS, 2, TCV_DOT_TILE, false },
	TCV_EACH_KERNEL(ENTRY)
};

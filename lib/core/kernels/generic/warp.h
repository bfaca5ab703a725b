/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the warp kernels share. A lane of 32 bits holds one output. */
#ifndef TCV_GENERIC_WARP_H
#define TCV_GENERIC_WARP_H

#include "float_tools.h"

#define LANES (VEC_BYTES / sizeof(u32))
#define BLOCK_LANES (BLOCK * LANES)

typedef float vec_f32 __attribute__((vector_size(VEC_BYTES)));

#endif /* TCV_GENERIC_WARP_H */

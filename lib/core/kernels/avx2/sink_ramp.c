// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Computing f32 from bytes for AVX2. */
#include "vec.h"

#define RAMP_KERNEL tcv_avx2_map_ramp
#define RAMP_LANES 8UL

typedef __m256 ramp_vec;

/* The lanes of @centre are integers. */
static __always_inline ramp_vec load_centred(const u8 *from, ramp_vec centre)
{
	return (ramp_vec)vec_f32_from_s32(vec_load_wide(from, 1, 4) -
					  (vec)centre);
}

#include "kernels/generic/sink_ramp.h"

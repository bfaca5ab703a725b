// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Computing f32 from bytes for AVX-512. The mode of floats is set as for AVX2. */
#include "kernels/avx2/vec.h"

#define RAMP_KERNEL tcv_avx512_map_ramp
#define RAMP_LANES 16UL

typedef __m512 ramp_vec;

/* The lanes of @centre are integers. */
static __always_inline ramp_vec load_centred(const u8 *from, ramp_vec centre)
{
	const __m512i values = _mm512_cvtepu8_epi32(tcv_load128(from));

	return _mm512_cvtepi32_ps(_mm512_sub_epi32(values, (__m512i)centre));
}

tcv_map_ramp_fn RAMP_KERNEL;

#include "kernels/generic/sink_ramp.h"

// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "vec.h"

static __always_inline vec mean(vec a, vec b)
{
	return (vec)_mm256_avg_epu8((__m256i)a, (__m256i)b);
}

static __always_inline vec low_bytes(vec first, vec second)
{
	return (first & vec_splat(0xff, 2)) | (vec)((vec_u16)second << 8);
}

static __always_inline vec high_bytes(vec first, vec second)
{
	return (vec)((vec_u16)first >> 8) | (second & vec_splat(0xff00, 2));
}

#include "kernels/generic/bayer.h"

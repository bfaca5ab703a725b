// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "vec.h"

static __always_inline vec mean(vec a, vec b)
{
	return (vec)vrhaddq_u8((uint8x16_t)a, (uint8x16_t)b);
}

static __always_inline vec low_bytes(vec first, vec second)
{
	return (vec)vtrnq_u8((uint8x16_t)first, (uint8x16_t)second).val[0];
}

static __always_inline vec high_bytes(vec first, vec second)
{
	return (vec)vtrnq_u8((uint8x16_t)first, (uint8x16_t)second).val[1];
}

#include "kernels/generic/bayer.h"

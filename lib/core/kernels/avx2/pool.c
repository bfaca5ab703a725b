// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "vec.h"

/* Loads widen at no cost, so the common loop is as quick. */
static __always_inline size_t sum_long_run(u8 *dst, const u8 *src,
					   size_t length, u32 taps, size_t step)
{
	return 0;
}

#include "kernels/generic/pool.h"
#include "kernels/generic/pool_finish.h"

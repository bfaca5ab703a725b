// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "sums.h"
#include "vec.h"

/* Its loads fill whole vectors, and its sums are too many to wait for one another. */
static __always_inline size_t sum_long_run(u8 *dst, const u8 *src,
					   size_t length, u32 taps, size_t step)
{
	const size_t values = (size_t)LONG_SWEEP * VECTOR;
	size_t at = 0;

	for (; at + values <= length; at += values, dst += 2 * values) {
		const u8 *row = src + at;
		uint16x8_t sums[2 * LONG_SWEEP];

		add_two_rows(sums, row, row + step, LONG_SWEEP);
		for (u32 n = taps / 2 - 1; n; n--) {
			row += 2 * step;
			add_row(sums, row, LONG_SWEEP);
			add_row(sums, row + step, LONG_SWEEP);
		}
		if (taps % 2)
			add_row(sums, row + 2 * step, LONG_SWEEP);
		IN_TURN(i, 2 * LONG_SWEEP)
			vec_store(dst + (size_t)i * VECTOR, (vec)sums[i]);
	}
	return at;
}

#include "kernels/generic/pool.h"
#include "kernels/generic/pool_finish.h"

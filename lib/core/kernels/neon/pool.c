// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "sums.h"
#include "vec.h"

/* The first of three rows has usually been read, for the window above. */
static __always_inline void sum_three(uint16x8_t *sums, const u8 *row,
				      size_t step)
{
	add_two_rows(sums, row + step, row + 2 * step, LONG_SWEEP, TCV_ALONG);
	add_row(sums, row, LONG_SWEEP, 0);
}

static __always_inline void add_next_row(uint16x8_t *sums, const u8 **row,
					 size_t step)
{
	*row += step;
	tcv_keep_base(*row);
	add_row(sums, *row, LONG_SWEEP, 0);
	tcv_prefetch_along(*row);
}

static __always_inline void sum_rows(uint16x8_t *sums, const u8 *row, u32 taps,
				     size_t step)
{
	add_two_rows(sums, row, row + step, LONG_SWEEP, TCV_ALONG);
	row += step;
	for (u32 n = taps / 2 - 1; n; n--) {
		add_next_row(sums, &row, step);
		add_next_row(sums, &row, step);
	}
	if (taps % 2)
		add_next_row(sums, &row, step);
}

/* Its loads fill whole vectors, and its sums are too many to wait for one another. */
static __always_inline size_t sum_long_run(u8 *dst, const u8 *src,
					   size_t length, u32 taps, size_t step)
{
	const size_t values = (size_t)LONG_SWEEP * VECTOR;
	const size_t whole = length - length % values;

	for (const u8 *end = src + whole; src < end;
	     src += values, dst += 2 * values) {
		uint16x8_t sums[2 * LONG_SWEEP];

		if (__builtin_constant_p(taps) && taps == 3)
			sum_three(sums, src, step);
		else
			sum_rows(sums, src, taps, step);
		IN_TURN(i, 2 * LONG_SWEEP)
			vec_store(dst + (size_t)i * VECTOR, (vec)sums[i]);
	}
	return whole;
}

#include "kernels/generic/pool.h"
#include "kernels/generic/pool_finish.h"

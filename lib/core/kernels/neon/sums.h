/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Adding rows of u8 in 16 bits, with two vectors of sums for each of bytes. */
#ifndef TCV_NEON_SUMS_H
#define TCV_NEON_SUMS_H

#include "kernels/prefetch.h"
#include "neon.h"

/* The vectors of bytes that a long sweep takes at a time. */
#define LONG_SWEEP 4U

static __always_inline void load_row(uint8x16_t *bytes, const u8 *row,
				     u32 vectors)
{
	IN_TURN(i, vectors)
		bytes[i] = tcv_load_alone(row + (size_t)i * VECTOR);
}

/* Also prefetches @ahead of the row, unless that is a constant 0. */
static __always_inline void stream_row(uint8x16_t *bytes, const u8 *row,
				       u32 vectors, ptrdiff_t ahead)
{
	if (__builtin_constant_p(ahead) && !ahead) {
		load_row(bytes, row, vectors);
		return;
	}
	tcv_keep_base(row);
	load_row(bytes, row, vectors);
	tcv_prefetch(row + ahead);
}

static __always_inline void add_row(uint16x8_t *sums, const u8 *row,
				    u32 vectors, ptrdiff_t ahead)
{
	uint8x16_t bytes[LONG_SWEEP];

	stream_row(bytes, row, vectors, ahead);
	IN_TURN(i, vectors) {
		sums[2UL * i] = vaddw_u8(sums[2UL * i], vget_low_u8(bytes[i]));
		sums[2UL * i + 1] = tcv_addw_high8(sums[2UL * i + 1], bytes[i]);
	}
}

static __always_inline void add_two_rows(uint16x8_t *sums, const u8 *first,
					 const u8 *second, u32 vectors,
					 ptrdiff_t ahead)
{
	uint8x16_t a[LONG_SWEEP], b[LONG_SWEEP];

	stream_row(a, first, vectors, ahead);
	stream_row(b, second, vectors, ahead);
	IN_TURN(i, vectors) {
		sums[2UL * i] = vaddl_u8(vget_low_u8(a[i]), vget_low_u8(b[i]));
		sums[2UL * i + 1] = tcv_addl_high8(a[i], b[i]);
	}
}

#endif /* TCV_NEON_SUMS_H */

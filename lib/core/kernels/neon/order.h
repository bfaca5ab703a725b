/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Keeping the steps of a kernel in the order in which they are written. */
#ifndef TCV_NEON_ORDER_H
#define TCV_NEON_ORDER_H

#include "neon.h"

/* clang-format off */
#define UNROLLED(i, count) \
	_Pragma("GCC unroll 16") \
	for (u32 i = 0; (i) < (count); (i)++)
/* clang-format on */

/*
 * Works out @vector here: after any earlier NOW(), and before any later one. Left
 * to itself, GCC puts a result next to its use, for which an in-order core waits.
 * ARMv7 has too few registers to keep results waiting.
 */
#define NOW(vector)                                         \
	({                                                  \
		__auto_type now_ = (vector);                \
		if (TCV_NEON_MANY_REGISTERS)                \
			__asm__ volatile("" : : "w"(now_)); \
		now_;                                       \
	})

/* The row to prefetch. GCC would add @ahead to each offset, and not once to @row. */
static __always_inline const u8 *tcv_row_ahead(const u8 *row, ptrdiff_t ahead)
{
	row += ahead;
	__asm__("" : "+r"(row));
	return row;
}

#endif /* TCV_NEON_ORDER_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The IEEE 754 double arithmetic that a warp needs, done in integers. */
#ifndef TCV_DOUBLES_H
#define TCV_DOUBLES_H

#include "base.h"

/* Where tcv_double_term() saturates. */
#define TCV_DOUBLE_FAR (1LL << 40)

static inline bool tcv_double_is_finite(u64 bits)
{
	return bits << 1 < 0x7ffULL << 53;
}

/*
 * (@slope * @n + @offset) * 2^@bits, for the bits of two finite doubles. The
 * product and the sum are rounded to doubles, and the result to an integer,
 * each to nearest with ties to even.
 */
s64 tcv_double_term(u64 slope, u16 n, u64 offset, s32 bits);

#endif /* TCV_DOUBLES_H */

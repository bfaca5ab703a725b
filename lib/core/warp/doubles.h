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
 * A finite double: @value * 2^@exponent, with @value below 2^61. The exponent has
 * no bounds, which changes no result that is neither subnormal nor infinite.
 */
struct tcv_double {
	u64 value;
	s32 exponent;
	bool negative;
};

struct tcv_double tcv_double_unpack(u64 bits);
struct tcv_double tcv_double_from(s32 whole);

/* These round to nearest, with ties to even. */
struct tcv_double tcv_double_add(struct tcv_double a, struct tcv_double b);
struct tcv_double tcv_double_multiply(struct tcv_double a, struct tcv_double b);

/* Less than the logarithm of any product of a few doubles. */
#define TCV_DOUBLE_NO_LOG (-(1 << 20))

/* The exponent of the leading bit, or %TCV_DOUBLE_NO_LOG for zero. */
s32 tcv_double_log(struct tcv_double x);

/*
 * (@slope * @n + @offset) * 2^@bits, for the bits of two finite doubles. The
 * product and the sum are rounded to doubles, and the result to an integer,
 * each to nearest with ties to even.
 */
s64 tcv_double_term(u64 slope, u16 n, u64 offset, s32 bits);

#endif /* TCV_DOUBLES_H */

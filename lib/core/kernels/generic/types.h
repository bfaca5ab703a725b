/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The kernels in this folder are written once, with the compiler's vector
 * operators, and are compiled from each back end. The vec.h there sets
 * VEC_BYTES and adds what has no operator.
 *
 * A "width" is the bytes in a lane and a "size" those of an element in memory.
 * Both are always constants, so that the choices on them compile to nothing.
 * Short loops are unrolled by pragma, which keeps their arrays in registers.
 */
#ifndef TCV_GENERIC_TYPES_H
#define TCV_GENERIC_TYPES_H

#include "kernels/simd.h"

/* A vector of any lanes is passed as a vec, whose operators see 32 bits. */
typedef u32 vec __attribute__((vector_size(VEC_BYTES)));
typedef s32 vec_s32 __attribute__((vector_size(VEC_BYTES)));
typedef u16 vec_u16 __attribute__((vector_size(VEC_BYTES)));
typedef s16 vec_s16 __attribute__((vector_size(VEC_BYTES)));
typedef u64 vec_u64 __attribute__((vector_size(VEC_BYTES)));
typedef s64 vec_s64 __attribute__((vector_size(VEC_BYTES)));

/* Bytes can be shuffled freely only within this many. */
#define QUAD_BYTES 16U

typedef u32 quad __attribute__((vector_size(QUAD_BYTES)));

static __always_inline vec vec_splat(u64 value, u32 width)
{
	const vec zero = {};

	if (width == 8)
		return (vec)((vec_u64)zero + value);
	if (width == 4)
		return zero + (u32)value;
	return (vec)((vec_u16)zero + (u16)(width == 2 ? value : value * 0x101));
}

/* The rest take lanes of two bytes or more. */

static __always_inline vec vec_add(vec a, vec b, u32 width)
{
	if (width == 2)
		return (vec)((vec_u16)a + (vec_u16)b);
	return width == 4 ? a + b : (vec)((vec_u64)a + (vec_u64)b);
}

static __always_inline vec vec_sub(vec a, vec b, u32 width)
{
	if (width == 2)
		return (vec)((vec_u16)a - (vec_u16)b);
	return width == 4 ? a - b : (vec)((vec_u64)a - (vec_u64)b);
}

/* All ones in the lanes whose top bit is set. */
static __always_inline vec vec_negative(vec a, u32 width)
{
	if (width == 2)
		return (vec)((vec_s16)a >> 15);
	return width == 4 ? (vec)((vec_s32)a >> 31) : (vec)((vec_s64)a >> 63);
}

/* Negates the lanes in which @mask is all ones. */
static __always_inline vec vec_negate_if(vec a, vec mask, u32 width)
{
	return vec_sub(a ^ mask, mask, width);
}

/* All ones where @a is above @b, unsigned; up to four bytes wide. */
static __always_inline vec vec_above(vec a, vec b, u32 width)
{
	return width == 2 ? (vec)((vec_u16)a > (vec_u16)b) : (vec)(a > b);
}

static __always_inline vec vec_select(vec mask, vec set, vec clear)
{
	return (set & mask) | (clear & ~mask);
}

#endif /* TCV_GENERIC_TYPES_H */

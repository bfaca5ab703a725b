/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The few kernel helpers that lib/core uses, and their userspace equivalents. */
#ifndef TCV_BASE_H
#define TCV_BASE_H

#ifdef __KERNEL__

#include <linux/align.h>
#include <linux/bitops.h>
#include <linux/bits.h>
#include <linux/errno.h>
#include <linux/kernel.h>
#include <linux/limits.h>
#include <linux/math.h>
#include <linux/math64.h>
#include <linux/minmax.h>
#include <linux/stddef.h>
#include <linux/string.h>
#include <linux/types.h>

#else

#include <errno.h>
#include <linux/types.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef __u8 u8;
typedef __s8 s8;
typedef __u16 u16;
typedef __s16 s16;
typedef __u32 u32;
typedef __s32 s32;
typedef __u64 u64;
typedef __s64 s64;

#define U32_MAX UINT32_MAX
#define U64_MAX UINT64_MAX

#define __aligned(n) __attribute__((__aligned__(n)))

/* Without glibc this comes from linux/stddef.h, where it is only a hint. */
#undef __always_inline
#define __always_inline inline __attribute__((__always_inline__))

#define BIT(n) (1UL << (n))
#define BIT_ULL(n) (1ULL << (n))
#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))

/* Unlike the kernel's, these may evaluate an argument twice. */
#define DIV_ROUND_UP(n, d) ((((n) + (d)) - 1) / (d))
#define ALIGN(n, to) (DIV_ROUND_UP(n, to) * (to))
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define min_t(type, a, b) min((type)(a), (type)(b))
#define max_t(type, a, b) max((type)(a), (type)(b))
#define clamp(n, low, high) min(max(n, low), high)
#define clamp_t(type, n, low, high) clamp((type)(n), (type)(low), (type)(high))

static inline int fls64(u64 value)
{
	return value ? 64 - __builtin_clzll(value) : 0;
}

static inline u64 div_u64(u64 dividend, u32 divisor)
{
	return dividend / divisor;
}

static inline u64 div_u64_rem(u64 dividend, u32 divisor, u32 *remainder)
{
	*remainder = dividend % divisor;
	return dividend / divisor;
}

static inline u64 div64_u64(u64 dividend, u64 divisor)
{
	return dividend / divisor;
}

static inline u64 div64_u64_rem(u64 dividend, u64 divisor, u64 *remainder)
{
	*remainder = dividend % divisor;
	return dividend / divisor;
}

#endif /* __KERNEL__ */

#include <drm/tinycv_accel.h>

/* Shifts right, rounding to nearest even. @bits is 1 to 63; @value is below 2^63. */
static inline u64 tcv_shift_to_even(u64 value, u32 bits)
{
	return (value + BIT_ULL(bits - 1) - 1 + (value >> bits & 1)) >> bits;
}

static inline u32 tcv_gcd(u32 a, u32 b)
{
	while (b) {
		u32 rest = a % b;

		a = b;
		b = rest;
	}
	return a;
}

/* Images have no alignment, so wider elements are accessed through these. */

static inline u16 tcv_load16(const void *from)
{
	u16 value;

	__builtin_memcpy(&value, from, sizeof(value));
	return value;
}

static inline u32 tcv_load32(const void *from)
{
	u32 value;

	__builtin_memcpy(&value, from, sizeof(value));
	return value;
}

static inline void tcv_store16(void *to, u16 value)
{
	__builtin_memcpy(to, &value, sizeof(value));
}

static inline void tcv_store32(void *to, u32 value)
{
	__builtin_memcpy(to, &value, sizeof(value));
}

static __always_inline u64 tcv_load_sized(const u8 *from, u32 size)
{
	u64 value;

	if (size < 4)
		return size == 1 ? *from : tcv_load16(from);
	if (size == 4)
		return tcv_load32(from);
	__builtin_memcpy(&value, from, sizeof(value));
	return value;
}

static __always_inline void tcv_store_sized(u8 *to, u64 value, u32 size)
{
	if (size == 1)
		*to = value;
	else if (size == 2)
		tcv_store16(to, value);
	else if (size == 4)
		tcv_store32(to, value);
	else
		__builtin_memcpy(to, &value, sizeof(value));
}

#endif /* TCV_BASE_H */

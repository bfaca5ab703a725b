/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Loading windows of rows. In-order cores are slow to load pairs
 * of registers, and GCC would copy single ones to make them neighbours.
 */
#ifndef TCV_NEON_WINDOWS_H
#define TCV_NEON_WINDOWS_H

#include "neon.h"

#ifdef __aarch64__

/* clang-format off */
#define LOAD_TWO_WINDOWS \
	"ldr q28, [%[a], %[low]]\n\t" \
	"ldr q29, [%[a], %[high]]\n\t" \
	"ldr q30, [%[b], %[low]]\n\t" \
	"ldr q31, [%[b], %[high]]\n\t"

/* tcv_choose() at @window of row @a, and then of row @b. */
static __always_inline void tcv_choose_in_two(uint8x16_t *chosen, const u8 *a,
					      const u8 *b, size_t window,
					      uint8x16_t taps)
{
	__asm__(LOAD_TWO_WINDOWS
		"tbl %0.16b, {v28.16b, v29.16b}, %2.16b\n\t"
		"tbl %1.16b, {v30.16b, v31.16b}, %2.16b"
		: "=&w"(chosen[0]), "=w"(chosen[1])
		: "w"(taps), [a] "r"(a), [b] "r"(b),
		  [low] "r"(window), [high] "r"(window + VECTOR)
		: "v28", "v29", "v30", "v31", "memory");
}

/* tcv_choose() with each of two @taps at @window of row @a, and then of row @b. */
static __always_inline void tcv_choose_twice(uint8x16_t *chosen, const u8 *a,
					     const u8 *b, size_t window,
					     const uint8x16_t *taps)
{
	__asm__(LOAD_TWO_WINDOWS
		"tbl %0.16b, {v28.16b, v29.16b}, %4.16b\n\t"
		"tbl %1.16b, {v28.16b, v29.16b}, %5.16b\n\t"
		"tbl %2.16b, {v30.16b, v31.16b}, %4.16b\n\t"
		"tbl %3.16b, {v30.16b, v31.16b}, %5.16b"
		: "=&w"(chosen[0]), "=&w"(chosen[1]), "=&w"(chosen[2]), "=w"(chosen[3])
		: "w"(taps[0]), "w"(taps[1]), [a] "r"(a), [b] "r"(b),
		  [low] "r"(window), [high] "r"(window + VECTOR)
		: "v28", "v29", "v30", "v31", "memory");
}

/* clang-format on */

/* tcv_prefetch(), for which GCC would first widen @window in a step of its own. */
static __always_inline void tcv_fetch_window(const u8 *row, u32 window)
{
	__asm__ volatile("prfm pldl2keep, [%0, %w1, uxtw]"
			 :
			 : "r"(row), "r"(window));
}

#define tcv_subl_high vsubl_high_u16
#define tcv_mlal_high16 vmlal_high_u16

#else

static __always_inline void tcv_choose_in_two(uint8x16_t *chosen, const u8 *a,
					      const u8 *b, size_t window,
					      uint8x16_t taps)
{
	chosen[0] = tcv_choose(a + window, taps);
	chosen[1] = tcv_choose(b + window, taps);
}

static __always_inline void tcv_choose_twice(uint8x16_t *chosen, const u8 *a,
					     const u8 *b, size_t window,
					     const uint8x16_t *taps)
{
	chosen[0] = tcv_choose(a + window, taps[0]);
	chosen[1] = tcv_choose(a + window, taps[1]);
	chosen[2] = tcv_choose(b + window, taps[0]);
	chosen[3] = tcv_choose(b + window, taps[1]);
}

#define tcv_fetch_window(row, window) tcv_prefetch((row) + (window))

#define tcv_subl_high(a, b) vsubl_u16(vget_high_u16(a), vget_high_u16(b))
#define tcv_mlal_high16(sums, a, b) \
	vmlal_u16(sums, vget_high_u16(a), vget_high_u16(b))

#endif /* __aarch64__ */

#endif /* TCV_NEON_WINDOWS_H */

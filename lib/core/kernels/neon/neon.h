/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What NEON kernels share: sizes, and what arm64 and ARMv7 do differently. */
#ifndef TCV_NEON_H
#define TCV_NEON_H

#include "kernels/kernels.h"
#include "kernels/simd.h"

/* The function for an entry of the table, as generic/ names it. */
#define TCV_KERNEL(entry) tcv_neon_##entry

#define TCV_PROTOTYPE(entry, type) type TCV_KERNEL(entry);
TCV_EACH_KERNEL(TCV_PROTOTYPE)

/*
 * ARMv7's vectors flush subnormals to zero. GCC keeps floats out of them for
 * that reason, but clang does not, so there it gets the scalar kernel.
 */
#if defined(__clang__) && !defined(__aarch64__)
#define IF_FLOATS_ARE_EXACT(kernel) NULL
#else
#define IF_FLOATS_ARE_EXACT(kernel) kernel
#endif

/* Bytes in a vector, and in half of one. */
#define VECTOR 16U
#define HALF 8U

#define TCV_NEON_WINDOW 32

/*
 * A step for each of @count vectors, all before the next step. Then an in-order
 * core need not wait for one result to work on it. With fewer than four it would
 * wait anyway, so the compiler may mix the steps.
 */
/* clang-format off */
#define IN_TURN(i, count) \
	if ((count) >= 4) \
		tcv_in_order(); \
	_Pragma("GCC unroll 16") \
	for (u32 i = 0; (i) < (count); (i)++)
/* clang-format on */

/*
 * In a loop, keeps a constant in its one register. GCC would give others to its
 * halves and to copies of its lanes, and run out of them.
 */
#define tcv_keep_whole(constant) __asm__ volatile("" : "+w"(constant))

/*
 * Makes loads from @pointer use constant offsets. GCC would give each offset a
 * register, or work it out again in every step.
 */
#define tcv_keep_base(pointer) __asm__("" : "+r"(pointer))

#ifdef __aarch64__

#define TCV_NEON_MANY_REGISTERS true

static __always_inline uint8x16_t tcv_shuffle(uint8x16_t bytes,
					      uint8x16_t order)
{
	return vqtbl1q_u8(bytes, order);
}

/* The instructions before this stay before those after it. */
static __always_inline void tcv_in_order(void)
{
	__asm__ volatile("" ::: "memory");
}

/* Chooses among the 32 bytes at @window. */
static __always_inline uint8x16_t tcv_choose(const u8 *window, uint8x16_t taps)
{
	return vqtbl2q_u8(vld1q_u8_x2(window), taps);
}

/*
 * tcv_choose() on four @windows of a row. In-order cores are slow to load pairs
 * of registers, and GCC would copy single ones to make them neighbours.
 */
static __always_inline void tcv_choose_four(uint8x16_t *chosen, const u8 *row,
					    const u32 *windows,
					    const uint8x16_t *taps)
{
	/* clang-format off */
	__asm__("ldr q16, [%[low], %w[a], uxtw]\n\t"
		"ldr q17, [%[high], %w[a], uxtw]\n\t"
		"ldr q18, [%[low], %w[b], uxtw]\n\t"
		"ldr q19, [%[high], %w[b], uxtw]\n\t"
		"ldr q20, [%[low], %w[c], uxtw]\n\t"
		"ldr q21, [%[high], %w[c], uxtw]\n\t"
		"ldr q22, [%[low], %w[d], uxtw]\n\t"
		"ldr q23, [%[high], %w[d], uxtw]\n\t"
		"tbl %0.16b, {v16.16b, v17.16b}, %4.16b\n\t"
		"tbl %1.16b, {v18.16b, v19.16b}, %5.16b\n\t"
		"tbl %2.16b, {v20.16b, v21.16b}, %6.16b\n\t"
		"tbl %3.16b, {v22.16b, v23.16b}, %7.16b"
		: "=&w"(chosen[0]), "=&w"(chosen[1]), "=&w"(chosen[2]), "=w"(chosen[3])
		: "w"(taps[0]), "w"(taps[1]), "w"(taps[2]), "w"(taps[3]),
		  [low] "r"(row), [high] "r"(row + VECTOR),
		  [a] "r"(windows[0]), [b] "r"(windows[1]),
		  [c] "r"(windows[2]), [d] "r"(windows[3])
		: "v16", "v17", "v18", "v19", "v20", "v21", "v22", "v23", "memory");
	/* clang-format on */
}

/* A load that is not made a pair with its neighbour. */
static __always_inline uint8x16_t tcv_load_alone(const void *from)
{
	typedef uint8x16_t __aligned(1) unaligned;

	return *(const volatile unaligned *)from;
}

/* Chooses among the 256 bytes at @table. */
static __always_inline uint8x16_t tcv_look_up(const u8 *table, uint8x16_t index)
{
	uint8x16_t found = vqtbl4q_u8(vld1q_u8_x4(table), index);

#pragma GCC unroll 3
	for (u32 i = 64; i < 256; i += 64)
		found = vqtbx4q_u8(found, vld1q_u8_x4(table + i),
				   vsubq_u8(index, vdupq_n_u8(i)));
	return found;
}

/* Interleaves the bytes of @even and @odd. */
static __always_inline uint8x16_t tcv_zip(uint8x8_t even, uint8x8_t odd)
{
	const uint8x8_t unused = {};

	return vzip1q_u8(vcombine_u8(even, unused), vcombine_u8(odd, unused));
}

/* Widening sums and products of the high half of a vector. */
#define tcv_addl_high8 vaddl_high_u8
#define tcv_addw_high8 vaddw_high_u8
#define tcv_mull_high8 vmull_high_u8
#define tcv_mlal_high8 vmlal_high_u8
#define tcv_mlsl_high8 vmlsl_high_u8
#define tcv_mull_high vmull_high_n_u16
#define tcv_mlal_high vmlal_high_n_u16
#define tcv_mlal_high_lane vmlal_high_lane_u16

#else

#define TCV_NEON_MANY_REGISTERS false

static __always_inline uint8x16_t tcv_shuffle(uint8x16_t bytes,
					      uint8x16_t order)
{
	uint8x8x2_t halves = { { vget_low_u8(bytes), vget_high_u8(bytes) } };

	return vcombine_u8(vtbl2_u8(halves, vget_low_u8(order)),
			   vtbl2_u8(halves, vget_high_u8(order)));
}

/* There are too few registers to keep results waiting. */
static __always_inline void tcv_in_order(void)
{
}

static __always_inline uint8x16_t tcv_choose(const u8 *window, uint8x16_t taps)
{
	union {
		uint8x16x2_t whole;
		uint8x8x4_t parts;
	} bytes = { { { vld1q_u8(window), vld1q_u8(window + VECTOR) } } };

	return vcombine_u8(vtbl4_u8(bytes.parts, vget_low_u8(taps)),
			   vtbl4_u8(bytes.parts, vget_high_u8(taps)));
}

static __always_inline void tcv_choose_four(uint8x16_t *chosen, const u8 *row,
					    const u32 *windows,
					    const uint8x16_t *taps)
{
#pragma GCC unroll 4
	for (u32 i = 0; i < 4; i++)
		chosen[i] = tcv_choose(row + windows[i], taps[i]);
}

static __always_inline uint8x16_t tcv_load_alone(const void *from)
{
	return vld1q_u8(from);
}

static __always_inline uint8x16_t tcv_look_up(const u8 *table, uint8x16_t index)
{
	uint8x16_t found = tcv_choose(table, index);

	for (u32 i = TCV_NEON_WINDOW; i < 256; i += TCV_NEON_WINDOW) {
		index = vsubq_u8(index, vdupq_n_u8(TCV_NEON_WINDOW));
		found = vorrq_u8(found, tcv_choose(table + i, index));
	}
	return found;
}

#define tcv_addl_high8(a, b) vaddl_u8(vget_high_u8(a), vget_high_u8(b))
#define tcv_addw_high8(sums, a) vaddw_u8(sums, vget_high_u8(a))
#define tcv_mull_high8(a, b) vmull_u8(vget_high_u8(a), vget_high_u8(b))
#define tcv_mlal_high8(sums, a, b) \
	vmlal_u8(sums, vget_high_u8(a), vget_high_u8(b))
#define tcv_mlsl_high8(sums, a, b) \
	vmlsl_u8(sums, vget_high_u8(a), vget_high_u8(b))
#define tcv_mull_high(terms, weight) vmull_n_u16(vget_high_u16(terms), weight)
#define tcv_mlal_high(sums, terms, weight) \
	vmlal_n_u16(sums, vget_high_u16(terms), weight)
#define tcv_mlal_high_lane(sums, terms, weights, lane) \
	vmlal_lane_u16(sums, vget_high_u16(terms), weights, lane)

static __always_inline uint8x16_t tcv_zip(uint8x8_t even, uint8x8_t odd)
{
	uint8x8x2_t halves = vzip_u8(even, odd);

	return vcombine_u8(halves.val[0], halves.val[1]);
}

#endif /* __aarch64__ */

/* The sums of the products of the low halves and of the high halves. */
static __always_inline uint16x8_t tcv_weigh(uint8x16_t pairs,
					    uint8x16_t weights)
{
	return tcv_mlal_high8(vmull_u8(vget_low_u8(pairs),
				       vget_low_u8(weights)),
			      pairs, weights);
}

/* Those of @a, and then those of @b. It narrows 16-bit lanes in one step. */
static __always_inline uint8x16_t tcv_even_bytes(uint8x16_t a, uint8x16_t b)
{
	return vuzpq_u8(a, b).val[0];
}

#endif /* TCV_NEON_H */

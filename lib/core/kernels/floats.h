/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The row kernels that weigh floats. Each product and each sum is one IEEE 754
 * binary32 operation, rounded to nearest, with subnormals. The scalar kernels do
 * that in integers. The others use the hardware, whatever mode the caller has
 * left it in. Floats are passed as their bits.
 */
#ifndef TCV_KERNELS_FLOATS_H
#define TCV_KERNELS_FLOATS_H

#include "image.h"

#define TCV_F32_SIGN 0x80000000U
#define TCV_F32_INFINITY 0x7f800000U
#define TCV_F32_NAN 0x7fc00000U
#define TCV_F32_FRACTION_BITS 23
#define TCV_F16_INFINITY 0x7c00U
#define TCV_F16_NAN 0x7e00U
#define TCV_F16_FRACTION_BITS 10

/* The bits of 2^@exponent, and of the largest f16, as f32. */
#define TCV_F32_POWER(exponent) \
	((u32)(127 + (exponent)) << TCV_F32_FRACTION_BITS)
#define TCV_F32_LARGEST_F16 0x477fe000U

/*
 * Where the pixels of an output row lie.
 * @offsets: For each, the byte of a row at which its first tap starts. They
 *	never fall.
 * @weights: For each of the two taps, its weight in every pixel. A tap with a
 *	weight of 0 counts as 0, even if it is not finite.
 * @size: Bytes in an element of the source: 2 or 4.
 * @next: Bytes from the first tap to the second: a pixel's, or 0.
 */
struct tcv_float_columns {
	u32 *offsets;
	u32 *weights[2];
	u32 count;
	u32 channels;
	u32 size;
	u32 next;
};

/* Floats after a line that a kernel may clobber. */
#define TCV_FLOAT_SLACK 2

/**
 * struct tcv_float_lines - Rows for the horizontal pass
 * @rows: Their first elements.
 * @lines: Receive them, as f32 in which a NaN may be any NaN.
 * @count: How many: 1 or 2.
 * @ahead: Bytes from them to the rows that are read next, as a hint.
 */
struct tcv_float_lines {
	const u8 *rows[2];
	u32 *lines[2];
	u32 count;
	ptrdiff_t ahead;
};

typedef void tcv_floats_h_fn(const struct tcv_float_columns *columns,
			     const struct tcv_float_lines *lines);

/**
 * struct tcv_float_rows - Rows to weigh and add in order, element by element
 * @rows: Their first elements.
 * @weights: The weight of each row.
 * @count: How many, at least 1.
 * @type: The rows' element type: u8 or f32.
 * @out_type: Of the results: f32, or from f32 also f16 or u8. For u8, the sums
 *	are from 0 to below 255.5.
 * @coming: The row that the next call adds to these, as a hint; or NULL.
 */
struct tcv_float_rows {
	const u8 *const *rows;
	const u32 *weights;
	u32 count;
	u32 type;
	u32 out_type;
	const u8 *coming;
};

/* Makes @count results from element @at on. Every NaN is the quiet, positive one. */
typedef void tcv_floats_weigh_fn(const struct tcv_float_rows *rows, size_t at,
				 u8 *out, u32 count);

/* The f32 that is nearest to @value * 2^@exponent. */
u32 tcv_f32_from(u64 value, s32 exponent);

/* The nearest f16. */
u16 tcv_f16_from_f32(u32 bits);

u32 tcv_f32_from_f16(u16 bits);

/* The nearest bf16 to a finite f32. */
static inline u16 tcv_bf16_from_f32(u32 bits)
{
	return tcv_shift_to_even(bits, 16);
}

u32 tcv_f32_add(u32 a, u32 b);

/* @weight is finite, and not negative. */
u32 tcv_f32_multiply(u32 bits, u32 weight);

/* The integer nearest to the magnitude, which is below 2^32, with ties to even. */
u32 tcv_f32_round(u32 bits);

#endif /* TCV_KERNELS_FLOATS_H */

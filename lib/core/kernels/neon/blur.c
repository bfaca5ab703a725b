// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Blurring 8-bit elements, for NEON. */
#include "kernels/prefetch.h"
#include "sums.h"

/* 16-bit lanes in a vector. */
#define TERMS 8UL

/* Vectors of bytes that go through the taps together. */
#define GROUP (TCV_NEON_MANY_REGISTERS ? LONG_SWEEP : 2U)

/* Kernels of up to this many pairs have loops of their own. */
#define FEW_PAIRS 3U

/* A weight whose low bits are zero gives its products with no rounding. */
#define ROUNDED_BITS (TCV_BLUR_WEIGHT_BITS - TCV_BLUR_LINE_BITS)

static __always_inline uint16x8_t weigh(uint16x8_t terms, int16x8_t weight)
{
	return vreinterpretq_u16_s16(vqrdmulhq_s16(vreinterpretq_s16_u16(terms),
						   weight));
}

/*
 * The middle tap is not paired with itself, but has twice its weight. For terms
 * below 2^14, the largest weight that fits rounds to the same as the whole unit.
 */
static __always_inline int16x8_t middle_weight(const u16 *weights)
{
	return vdupq_n_s16((s16)(2 * weights[0] -
				 (weights[0] >> (TCV_BLUR_WEIGHT_BITS - 1))));
}

static __always_inline void store_line(u16 *line, const uint16x8_t *sums,
				       u32 vectors)
{
	IN_TURN(i, 2 * vectors)
		vst1q_u16(line + i * TERMS, sums[i]);
}

/* With weights of few bits, as those of the usual kernels are, bytes are multiplied. */
static __always_inline void vertical_exact(const u16 *restrict weights,
					   const u8 *const *restrict middle,
					   size_t at, u16 *restrict line,
					   s32 pairs, u32 vectors)
{
	uint8x16_t by = vdupq_n_u8(2 * weights[0] >> ROUNDED_BITS);
	uint8x16_t bytes[LONG_SWEEP];
	uint16x8_t sums[2 * LONG_SWEEP];

	load_row(bytes, middle[0] + at, vectors);
	IN_TURN(i, vectors) {
		sums[2UL * i] =
			vmull_u8(vget_low_u8(bytes[i]), vget_low_u8(by));
		sums[2UL * i + 1] = tcv_mull_high8(bytes[i], by);
	}
#pragma GCC unroll 2
	for (s32 n = 1; n < pairs; n++) {
		by = vdupq_n_u8(weights[n] >> ROUNDED_BITS);
		IN_TURN(below, 2) {
			load_row(bytes, middle[below ? n : -n] + at, vectors);
			IN_TURN(i, vectors) {
				uint16x8_t *two = sums + 2UL * i;

				two[0] = vmlal_u8(two[0], vget_low_u8(bytes[i]),
						  vget_low_u8(by));
				two[1] = tcv_mlal_high8(two[1], bytes[i], by);
			}
		}
	}
	store_line(line, sums, vectors);
}

static __always_inline void vertical_rounded(const u16 *restrict weights,
					     const u8 *const *restrict middle,
					     size_t at, u16 *restrict line,
					     s32 pairs, u32 vectors)
{
	uint16x8_t sums[2 * LONG_SWEEP], terms[2 * LONG_SWEEP];
	uint8x16_t bytes[LONG_SWEEP];

	load_row(bytes, middle[0] + at, vectors);
	IN_TURN(i, vectors) {
		terms[2UL * i] =
			vshll_n_u8(vget_low_u8(bytes[i]), TCV_BLUR_LINE_BITS);
		terms[2UL * i + 1] =
			vshll_n_u8(vget_high_u8(bytes[i]), TCV_BLUR_LINE_BITS);
	}
	IN_TURN(i, 2 * vectors)
		sums[i] = weigh(terms[i], middle_weight(weights));
#pragma GCC unroll 2
	for (s32 n = 1; n < pairs; n++) {
		add_two_rows(terms, middle[-n] + at, middle[n] + at, vectors,
			     0);
		IN_TURN(i, 2 * vectors)
			terms[i] = vshlq_n_u16(terms[i], TCV_BLUR_LINE_BITS);
		IN_TURN(i, 2 * vectors)
			terms[i] =
				weigh(terms[i], vdupq_n_s16((s16)weights[n]));
		IN_TURN(i, 2 * vectors)
			sums[i] += terms[i];
	}
	store_line(line, sums, vectors);
}

static __always_inline void vertical_as(const u16 *weights,
					const u8 *const *middle, size_t skip,
					u16 *line, size_t count, s32 pairs,
					u32 vectors, bool exact)
{
	const size_t step = (size_t)vectors * VECTOR;
	const u8 *coming = middle[pairs] + skip;

	for (size_t next = 0; next < count; next += step) {
		size_t at = min(next, count - step);

		tcv_prefetch(coming + at);
		if (exact)
			vertical_exact(weights, middle, skip + at, line + at,
				       pairs, vectors);
		else
			vertical_rounded(weights, middle, skip + at, line + at,
					 pairs, vectors);
	}
}

/* With copies, the rows and weights of a constant number of @pairs stay in registers. */
static __always_inline void vertical_few(const u16 *weights,
					 const u8 *const *middle, size_t skip,
					 u16 *line, size_t count, s32 pairs,
					 bool exact)
{
	const u8 *rows[2 * FEW_PAIRS];
	u16 own[FEW_PAIRS];

	IN_TURN(i, 2U * pairs)
		rows[i] = middle[(s32)i + 1 - pairs] + skip;
	IN_TURN(i, (u32)pairs)
		own[i] = weights[i];
	vertical_as(own, rows + pairs - 1, 0, line, count, pairs, GROUP, exact);
}

static __always_inline void vertical_long(const struct tcv_blur_pairs *pairs,
					  const u8 *const *middle, size_t at,
					  u16 *line, u32 count, bool exact)
{
	const u16 *weights = pairs->weights;

	if (pairs->count == FEW_PAIRS - 1)
		vertical_few(weights, middle, at, line, count, FEW_PAIRS - 1,
			     exact);
	else if (pairs->count == FEW_PAIRS)
		vertical_few(weights, middle, at, line, count, FEW_PAIRS,
			     exact);
	else
		vertical_as(weights, middle, at, line, count, pairs->count,
			    GROUP, exact);
}

static bool is_exact(const struct tcv_blur_pairs *pairs)
{
	for (u32 n = 0; n < pairs->count; n++)
		if (pairs->weights[n] % BIT(ROUNDED_BITS))
			return false;
	return true;
}

void tcv_neon_blur_v(const struct tcv_blur_pairs *pairs,
		     const u8 *const *middle, size_t at, u16 *line, u32 count)
{
	if (count < VECTOR)
		tcv_scalar_blur_v(pairs, middle, at, line, count);
	else if (count < GROUP * VECTOR)
		vertical_as(pairs->weights, middle, at, line, count,
			    pairs->count, 1, false);
	else if (is_exact(pairs))
		vertical_long(pairs, middle, at, line, count, true);
	else
		vertical_long(pairs, middle, at, line, count, false);
}

static __always_inline uint16x8_t load_terms(const u16 *line, size_t i)
{
	return vreinterpretq_u16_u8(tcv_load_alone(line + i * TERMS));
}

/* Vectors between a load and its use. */
#define LAG 3U

/* Each sum is followed by a load, which an in-order core can issue with it. */
static __always_inline void horizontal_step(const u16 *restrict weights,
					    const u16 *line, size_t channels,
					    u8 *restrict out, u32 pairs,
					    u32 vectors)
{
	const u32 count = 2 * vectors;
	uint16x8_t sums[2 * LONG_SWEEP], terms[2 * LONG_SWEEP];
	uint16x8_t other[2 * LONG_SWEEP];
	const u16 *left = line, *right = line;
	uint8x8_t low[LONG_SWEEP];

	IN_TURN(i, count)
		sums[i] = load_terms(line, i);
	IN_TURN(i, count)
		sums[i] = weigh(sums[i], middle_weight(weights));
#pragma GCC unroll 2
	for (size_t n = 1; n < pairs; n++) {
		left -= channels;
		right += channels;
		tcv_keep_base(left);
		tcv_keep_base(right);
		IN_TURN(i, count)
			terms[i] = load_terms(left, i);
		IN_TURN(i, count + LAG) {
			if (i >= LAG) {
				terms[i - LAG] += other[i - LAG];
				tcv_keep_whole(terms[i - LAG]);
			}
			if (i < count)
				other[i] = load_terms(right, i);
		}
		IN_TURN(i, count)
			terms[i] =
				weigh(terms[i], vdupq_n_s16((s16)weights[n]));
		IN_TURN(i, count)
			sums[i] += terms[i];
	}
	IN_TURN(i, vectors)
		low[i] = vrshrn_n_u16(sums[2UL * i], TCV_BLUR_LINE_BITS);
	IN_TURN(i, vectors)
		vst1q_u8(out + (size_t)i * VECTOR,
			 vcombine_u8(low[i], vrshrn_n_u16(sums[2UL * i + 1],
							  TCV_BLUR_LINE_BITS)));
}

static __always_inline void horizontal_as(const u16 *weights, const u16 *line,
					  size_t channels, u8 *out,
					  size_t count, u32 pairs, u32 vectors)
{
	const size_t step = (size_t)vectors * VECTOR;

	for (size_t next = 0; next < count; next += step) {
		size_t at = min(next, count - step);

		horizontal_step(weights, line + at, channels, out + at, pairs,
				vectors);
	}
}

void tcv_neon_blur_h(const struct tcv_blur_pairs *pairs, const u16 *line,
		     size_t channels, u8 *out, u32 count)
{
	const u16 *by = pairs->weights;

	if (count < VECTOR)
		tcv_scalar_blur_h(pairs, line, channels, out, count);
	else if (count < GROUP * VECTOR)
		horizontal_as(by, line, channels, out, count, pairs->count, 1);
	else if (pairs->count == FEW_PAIRS - 1)
		horizontal_as((const u16[]){ by[0], by[1] }, line, channels,
			      out, count, FEW_PAIRS - 1, GROUP);
	else if (pairs->count == FEW_PAIRS)
		horizontal_as((const u16[]){ by[0], by[1], by[2] }, line,
			      channels, out, count, FEW_PAIRS, GROUP);
	else
		horizontal_as(by, line, channels, out, count, pairs->count,
			      GROUP);
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Blurring 8-bit elements, for AVX2. */
#include "kernels/prefetch.h"
#include "vec.h"

#define LANES (VEC_BYTES / 2)

/* Vectors that go through the taps together. */
#define GROUP 4U

/* Kernels of up to this many pairs have loops of their own. */
#define FEW_PAIRS 3

static __always_inline vec_u16 weigh(vec_u16 pair, u16 weight)
{
	return (vec_u16)vec_mul_q15((vec)pair, vec_splat(weight, 2));
}

static __always_inline vec_u16 load_bytes(const u8 *from)
{
	return (vec_u16)vec_load_wide(from, 1, 2);
}

static __always_inline void vertical_as(const u16 *restrict weights,
					const u8 *const *restrict middle,
					size_t skip, u16 *restrict line,
					u32 count, s32 pairs, u32 group)
{
	const u8 *coming = middle[pairs] + skip;

	for (size_t next = 0; next < count; next += group * LANES) {
		size_t at = min_t(size_t, next, count - group * LANES);
		vec_u16 sums[GROUP] = {};

		tcv_prefetch(coming + at);
#pragma GCC unroll 3
		for (s32 n = 0; n < pairs; n++) {
			const u8 *above = middle[-n] + skip + at;
			const u8 *below = middle[n] + skip + at;

#pragma GCC unroll 4
			for (size_t i = 0; i < group; i++)
				sums[i] +=
					weigh((load_bytes(above + i * LANES) +
					       load_bytes(below + i * LANES))
						      << TCV_BLUR_LINE_BITS,
					      weights[n]);
		}
#pragma GCC unroll 4
		for (size_t i = 0; i < group; i++)
			vec_store(line + at + i * LANES, (vec)sums[i]);
	}
}

void tcv_avx2_blur_v(const struct tcv_blur_pairs *pairs,
		     const u8 *const *middle, size_t at, u16 *line, u32 count)
{
	const u16 *weights = pairs->weights;

	if (count < LANES)
		tcv_scalar_blur_v(pairs, middle, at, line, count);
	else if (count < GROUP * LANES)
		vertical_as(weights, middle, at, line, count, pairs->count, 1);
	else if (pairs->count == FEW_PAIRS - 1)
		vertical_as(weights, middle, at, line, count, FEW_PAIRS - 1,
			    GROUP);
	else if (pairs->count == FEW_PAIRS)
		vertical_as(weights, middle, at, line, count, FEW_PAIRS, GROUP);
	else
		vertical_as(weights, middle, at, line, count, pairs->count,
			    GROUP);
}

static __always_inline void horizontal_as(const u16 *restrict weights,
					  const u16 *restrict line,
					  size_t channels, u8 *restrict out,
					  u32 count, u32 pairs, u32 group)
{
	for (size_t next = 0; next < count; next += group * LANES) {
		size_t at = min_t(size_t, next, count - group * LANES);
		vec_u16 sums[GROUP];

#pragma GCC unroll 4
		for (size_t i = 0; i < group; i++)
			sums[i] =
				(vec_u16)vec_splat(BIT(TCV_BLUR_LINE_BITS - 1),
						   2);
#pragma GCC unroll 3
		for (size_t n = 0; n < pairs; n++) {
			const u16 *left = line + at - n * channels;
			const u16 *right = line + at + n * channels;

#pragma GCC unroll 4
			for (size_t i = 0; i < group; i++) {
				vec_u16 pair =
					(vec_u16)vec_load(left + i * LANES);

				pair += (vec_u16)vec_load(right + i * LANES);
				sums[i] += weigh(pair, weights[n]);
			}
		}
#pragma GCC unroll 2
		for (size_t i = 0; i < group; i += 2)
			vec_store_bytes(out + at + i * LANES,
					(vec)(sums[i] >> TCV_BLUR_LINE_BITS),
					(vec)(sums[i + 1] >>
					      TCV_BLUR_LINE_BITS));
	}
}

void tcv_avx2_blur_h(const struct tcv_blur_pairs *pairs, const u16 *line,
		     size_t channels, u8 *out, u32 count)
{
	const u16 *weights = pairs->weights;

	if (count < 2 * LANES)
		tcv_scalar_blur_h(pairs, line, channels, out, count);
	else if (count < GROUP * LANES)
		horizontal_as(weights, line, channels, out, count, pairs->count,
			      2);
	else if (pairs->count == FEW_PAIRS - 1)
		horizontal_as(weights, line, channels, out, count,
			      FEW_PAIRS - 1, GROUP);
	else if (pairs->count == FEW_PAIRS)
		horizontal_as(weights, line, channels, out, count, FEW_PAIRS,
			      GROUP);
	else
		horizontal_as(weights, line, channels, out, count, pairs->count,
			      GROUP);
}

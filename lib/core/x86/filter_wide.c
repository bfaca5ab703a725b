// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The wide area and antialias kernels for AVX2. */
#include "../filter.h"
#include "vector.h"

/* Terms and sums in a vector. */
#define TERMS 8U
#define SUMS 4U

static __always_inline __m256i add_products(__m256i sum, __m256i a, __m256i b)
{
	return _mm256_add_epi64(sum, _mm256_mul_epu32(a, b));
}

static __always_inline __m256i load_pixels(const u8 *row, size_t at, bool pairs)
{
	const void *from = row + (pairs ? 2 * at : at);

	return pairs ? _mm256_cvtepu16_epi32(tcv_load128(from)) :
		       _mm256_cvtepu8_epi32(_mm_loadl_epi64(from));
}

/* The last vector overlaps the one before it, but has carried sums of its own. */
static __always_inline void sweep(const struct tcv_filter_rows *rows,
				  __m256i_u *carry, u32 *line, u32 count,
				  bool pairs)
{
	const __m256i half = _mm256_set1_epi64x(tcv_filter_half(rows->drop));
	const __m256i drop = _mm256_set1_epi64x(rows->drop);
	const __m256i sign = _mm256_set1_epi32(tcv_filter_sign(rows->type));

	for (u32 i = 0; i < count; i += TERMS, carry += 2) {
		size_t at = min(i, count - TERMS);
		__m256i even = rows->resume ? carry[0] : half;
		__m256i odd = rows->resume ? carry[1] : half;

		for (u32 tap = 0; tap < rows->count; tap++) {
			__m256i weight = _mm256_set1_epi32(rows->weight[tap]);
			__m256i terms = load_pixels(rows->row[tap], at, pairs);

			terms = _mm256_xor_si256(terms, sign);
			even = add_products(even, terms, weight);
			odd = add_products(odd, _mm256_srli_epi64(terms, 32),
					   weight);
		}
		if (!rows->finish) {
			carry[0] = even;
			carry[1] = odd;
			continue;
		}
		even = _mm256_srlv_epi64(even, drop);
		odd = _mm256_slli_epi64(_mm256_srlv_epi64(odd, drop), 32);
		tcv_store256(line + at, _mm256_or_si256(even, odd));
	}
}

static void wide_down(const struct tcv_filter_rows *rows, void *carry,
		      void *line, u32 count)
{
	if (count < TERMS)
		tcv_filter_wide_down(rows, carry, line, count);
	else if (tcv_filter_is_16bit(rows->type))
		sweep(rows, carry, line, count, true);
	else
		sweep(rows, carry, line, count, false);
}

static __always_inline __m256i load_four(const u32 *from)
{
	return _mm256_cvtepu32_epi64(tcv_load128(from));
}

/* One channel: a vector holds four taps. */
static __always_inline u64 across_gray(const u32 *weights, u32 taps,
				       const u32 *line)
{
	__m256i sum = _mm256_setzero_si256();
	__m128i halves;

	for (size_t tap = 0; tap < taps; tap += TCV_FILTER_BLOCK)
		sum = add_products(sum, load_four(line + tap),
				   load_four(weights + tap * TCV_FILTER_BLOCK));
	halves = _mm_add_epi64(_mm256_castsi256_si128(sum),
			       _mm256_extracti128_si256(sum, 1));
	return _mm_cvtsi128_si64(halves) + (u64)_mm_extract_epi64(halves, 1);
}

/* More channels: a vector holds one tap of four of them. */
static __always_inline __m256i across_colour(const u32 *weights, u32 taps,
					     const u32 *line, u32 channels,
					     __m256i sum)
{
	for (size_t tap = 0; tap < taps; tap += TCV_FILTER_BLOCK) {
		const u32 *block = weights + tap * TCV_FILTER_BLOCK;

#pragma GCC unroll 4
		for (u32 i = 0; i < TCV_FILTER_BLOCK; i++, line += channels)
			sum = add_products(sum, load_four(line),
					   _mm256_set1_epi32(block[i]));
	}
	return sum;
}

static void wide_across(const struct tcv_filter_columns *columns,
			const struct tcv_filter_span *span, const void *line,
			void *sums)
{
	const struct tcv_filter_span part = *span;
	const __m256i zero = _mm256_setzero_si256();
	u32 taps = part.tap_end - part.tap;
	u32 channels = columns->channels;

	for (u32 x = part.x; x < part.end; x++) {
		const u32 *weights = columns->weights;
		const u32 *from = line;
		u64 *to = (u64 *)sums + x * channels;

		weights +=
			tcv_filter_weight_index(columns->blocks, x, part.tap);
		from += columns->offset[x] + part.tap * channels;
		if (channels == 1) {
			*to = across_gray(weights, taps, from) +
			      (part.tap ? *to : 0);
			continue;
		}
		for (u32 c = 0; c < channels; c += SUMS) {
			__m256i_u *sum = (void *)(to + c);

			*sum = across_colour(weights, taps, from + c, channels,
					     part.tap ? *sum : zero);
		}
	}
}

const struct tcv_filter_passes tcv_simd_filter_wide = {
	.down = wide_down,
	.across = wide_across,
	.blend = tcv_filter_wide_blend,
	.store = tcv_filter_wide_store,
};

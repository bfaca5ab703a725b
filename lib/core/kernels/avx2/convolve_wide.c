// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The wide area and antialias kernels for AVX2. */
#include "avx2.h"
#include "kernels/prefetch.h"

/* Terms and sums in a vector. */
#define TERMS 8U
#define SUMS 4U

/* Elements that a sweep takes at a time. */
#define SWEEP TERMS

#define BLOCK TCV_CONVOLVE_BLOCK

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
static __always_inline void sweep(const struct tcv_convolve_rows *rows,
				  __m256i_u *carry, u32 *line, u32 count,
				  bool pairs)
{
	const __m256i half = _mm256_set1_epi64x(tcv_convolve_half(rows->drop));
	const __m256i drop = _mm256_set1_epi64x(rows->drop);
	const __m256i sign = _mm256_set1_epi32(tcv_small_int_sign(rows->type));

	for (u32 i = 0; i < count; i += TERMS, carry += 2) {
		size_t at = min(i, count - TERMS);
		__m256i even = rows->resume ? carry[0] : half;
		__m256i odd = rows->resume ? carry[1] : half;

		for (u32 tap = 0; tap < rows->count; tap++) {
			__m256i weight = _mm256_set1_epi32(rows->weight[tap]);
			__m256i terms = load_pixels(rows->row[tap], at, pairs);

			tcv_prefetch(rows->row[tap] + rows->ahead +
				     (pairs ? 2 * at : at));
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

static __always_inline __m256i load_four(const u32 *from)
{
	return _mm256_cvtepu32_epi64(tcv_load128(from));
}

/* One channel: a vector holds four taps. */
static __always_inline void sum_gray(const struct tcv_convolve_pixel *pixel)
{
	__m256i sum = _mm256_setzero_si256();
	__m128i halves;
	size_t tap = 0;

	do {
		sum = add_products(sum, load_four(pixel->line + tap),
				   load_four(pixel->weights + tap * BLOCK));
		tap += BLOCK;
	} while (tap < pixel->taps);

	halves = _mm_add_epi64(_mm256_castsi256_si128(sum),
			       _mm256_extracti128_si256(sum, 1));
	halves = _mm_add_epi64(halves, _mm_unpackhi_epi64(halves, halves));
	*pixel->sums =
		_mm_cvtsi128_si64(halves) + (pixel->resume ? *pixel->sums : 0);
}

/* More channels: a vector holds one tap of four of them. */
static __always_inline void sum_colour(const struct tcv_convolve_pixel *pixel)
{
	for (u32 c = 0; c < pixel->channels; c += SUMS) {
		const u32 *from = pixel->line + c;
		__m256i sum = pixel->resume ? tcv_load256(pixel->sums + c) :
					      _mm256_setzero_si256();

		for (size_t tap = 0; tap < pixel->taps; tap += BLOCK) {
			const u32 *block = pixel->weights + tap * BLOCK;

#pragma GCC unroll 4
			for (u32 i = 0; i < BLOCK; i++, from += pixel->channels)
				sum = add_products(sum, load_four(from),
						   _mm256_set1_epi32(block[i]));
		}
		tcv_store256(pixel->sums + c, sum);
	}
}

static void shift_pixels(const struct tcv_convolve_output *output,
			 const void *sums, u8 *pixels, u32 count)
{
	const __m256i half = _mm256_set1_epi64x(output->divisor / 2);
	const __m256i shift = _mm256_set1_epi64x(output->shift);
	const __m128i sign = _mm_set1_epi16(tcv_small_int_sign(output->type));

	for (u32 i = 0; i < count; i += TERMS) {
		size_t at = min(i, count - TERMS);
		const u64 *from = (const u64 *)sums + at;
		__m256i low = _mm256_add_epi64(tcv_load256(from), half);
		__m256i high = _mm256_add_epi64(tcv_load256(from + SUMS), half);
		__m256i terms =
			_mm256_packus_epi32(_mm256_srlv_epi64(low, shift),
					    _mm256_srlv_epi64(high, shift));

		terms = tcv_unpacked(terms);
		tcv_store128(pixels + 2 * at,
			     _mm_packus_epi32(_mm256_castsi256_si128(terms),
					      _mm256_extracti128_si256(terms,
								       1)) ^
				     sign);
	}
}

#include "kernels/generic/convolve_wide.h"

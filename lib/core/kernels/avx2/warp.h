/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the generic warp kernels need from AVX2, beyond vec.h. */
#ifndef TCV_AVX2_WARP_H
#define TCV_AVX2_WARP_H

#include "vec.h"

/* The kernel that takes fewer outputs than fill the vectors here. */
#define NARROWER(entry) tcv_scalar_##entry

/* Vectors that go through a kernel's steps together. */
#define BLOCK 2U

/* A step for each of @count vectors, as in neon.h. These cores order them anew. */
/* clang-format off */
#define IN_TURN(i, count) \
	_Pragma("GCC unroll 16") \
	for (u32 i = 0; (i) < (count); (i)++)
/* clang-format on */

/* Keeps the compiler from loading @value again, or keeping copies of its parts. */
#define hold(value) __asm__("" : "+x"(value))

/* Each quad has the signed lanes of @a and then of @b, saturated to 16 bits. */
static __always_inline vec_s16 pack_words(vec_s32 a, vec_s32 b)
{
	return (vec_s16)_mm256_packs_epi32((__m256i)a, (__m256i)b);
}

/* As pack_words(), with the low %TCV_WARP_BITS of each lane. */
static __always_inline vec_s16 pack_fractions(vec_s32 a, vec_s32 b)
{
	return pack_words(a & (TCV_WARP_ONE - 1), b & (TCV_WARP_ONE - 1));
}

static __always_inline vec_s16 clamp16(vec_s16 value, vec_s16 low, vec_s16 high)
{
	return (vec_s16)_mm256_min_epi16(_mm256_max_epi16((__m256i)value,
							  (__m256i)low),
					 (__m256i)high);
}

/* Joins whole pixels and a fraction. Beyond two pixels, only the sign counts. */
static __always_inline vec_s16 join_fraction(vec_s16 whole, vec_s16 fraction)
{
	const vec_s16 two = (vec_s16)_mm256_set1_epi16(2);

	return clamp16(whole, -two, two) * TCV_WARP_ONE + fraction;
}

/* What the distance between @a and @b leaves of @most, or 0. */
static __always_inline vec_s16 closeness(vec_s16 a, vec_s16 b, vec_s16 most)
{
	return (vec_s16)_mm256_subs_epu16((__m256i)most,
					  _mm256_abs_epi16((__m256i)(a - b)));
}

/* Each quad of @out[0] has the even lanes of @a and then of @b; @out[1] the odd. */
static __always_inline void unzip(vec out[2], vec a, vec b)
{
	out[0] = (vec)_mm256_shuffle_ps((__m256)a, (__m256)b,
					_MM_SHUFFLE(2, 0, 2, 0));
	out[1] = (vec)_mm256_shuffle_ps((__m256)a, (__m256)b,
					_MM_SHUFFLE(3, 1, 3, 1));
}

static __always_inline vec splat_quad(quad value)
{
	return (vec)_mm256_broadcastsi128_si256((__m128i)value);
}

/* As vec_shuffle(), with an order for each quad. */
static __always_inline vec shuffle_each(vec value, vec order)
{
	return (vec)_mm256_shuffle_epi8((__m256i)value, (__m256i)order);
}

/* Writes the lanes of @a and @b in turn. */
static __always_inline void store_zipped(s32 *to, vec a, vec b)
{
	tcv_store_halves(to, to + 8,
			 _mm256_unpacklo_epi32((__m256i)a, (__m256i)b));
	tcv_store_halves(to + 4, to + 12,
			 _mm256_unpackhi_epi32((__m256i)a, (__m256i)b));
}

/*
 * The sum of the four bytes of each lane. Each is weighed by a byte of @across,
 * and each two by 16 bits of @down.
 */
static __always_inline vec weigh_quads(vec quads, vec across, vec down)
{
	return (vec)_mm256_madd_epi16((__m256i)vec_dot_pairs(quads, across),
				      (__m256i)down);
}

/* An eighth of a sum fits 16 bits, and still rounds as the whole does. */
static __always_inline __m256i round_sums(vec a, vec b)
{
	return _mm256_mulhrs_epi16(_mm256_packs_epi32((__m256i)(a >> 3),
						      (__m256i)(b >> 3)),
				   _mm256_set1_epi16((1 << 18) /
						     TCV_WARP_WHOLE));
}

/* Writes four vectors of such sums as bytes, rounded. */
static __always_inline void store_sums(u8 *to, const vec sums[4])
{
	const vec order = { 0, 4, 1, 5, 2, 6, 3, 7 };
	vec bytes = (vec)_mm256_packus_epi16(round_sums(sums[0], sums[1]),
					     round_sums(sums[2], sums[3]));

	vec_store(to, vec_permute(bytes, order));
}

#endif /* TCV_AVX2_WARP_H */

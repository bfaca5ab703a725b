/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * What the generic warp kernels need from AVX-512. The contracts are in avx2/vec.h
 * and avx2/warp.h.
 */
#ifndef TCV_AVX512_WARP_H
#define TCV_AVX512_WARP_H

#include "avx512.h"

#define NARROWER(entry) tcv_avx2_##entry
#define NARROWER_PROTOTYPE(entry, type) type NARROWER(entry);
TCV_EACH_KERNEL(NARROWER_PROTOTYPE)

#define BLOCK 1U
#define IN_TURN(i, count) for (u32 i = 0; (i) < (count); (i)++)

#define hold(value) __asm__("" : "+v"(value))
#define vec_keep_base(pointer) ((void)(pointer))

/* An instruction on two vectors of integers, or of floats. */
#define INTEGERS(name, a, b) ((vec)_mm512_##name((__m512i)(a), (__m512i)(b)))
#define FLOATS(name, a, b, ...) \
	((vec)_mm512_##name((__m512)(a), (__m512)(b), ##__VA_ARGS__))

#define vec_min_s32(a, b) INTEGERS(min_epi32, a, b)
#define vec_max_s32(a, b) INTEGERS(max_epi32, a, b)
#define vec_permute(value, order) INTEGERS(permutexvar_epi32, order, value)
#define shuffle_each(value, order) INTEGERS(shuffle_epi8, value, order)
#define vec_shuffle(value, order) shuffle_each(value, splat_quad(order))
#define vec_add_f32(a, b) FLOATS(add_ps, a, b)
#define vec_mul_f32(a, b) FLOATS(mul_ps, a, b)
#define vec_f32_from_s32(value) ((vec)_mm512_cvtepi32_ps((__m512i)(value)))
#define splat_quad(value) ((vec)_mm512_broadcast_i32x4((__m128i)(value)))

#define FLOAT_MODE_BITS 0xffc0U
#define FLOAT_MODE_DEFAULT 0x1f80U
#define get_float_mode _mm_getcsr

static __always_inline void set_float_mode(u32 mode)
{
	asm volatile("ldmxcsr %0" : : "m"(mode) : "memory");
}

/* These four take only the widths that warping has. */

static __always_inline vec vec_max(vec a, vec b, u32 width)
{
	return INTEGERS(max_epu16, a, b);
}

static __always_inline vec vec_mul(vec a, vec b, u32 width)
{
	return INTEGERS(mullo_epi16, a, b);
}

static __always_inline vec vec_load_wide(const void *from, u32 size, u32 width)
{
	if (size == width)
		return vec_load(from);
	return (vec)_mm512_cvtepu16_epi32(_mm256_loadu_si256(from));
}

static __always_inline void vec_store_narrow(void *to, vec value, u32 size,
					     u32 width)
{
	if (size == width)
		vec_store(to, value);
	else
		_mm256_storeu_si256(to, _mm512_cvtepi32_epi16((__m512i)value));
}

static __always_inline vec vec_load_quads(const u8 *from, size_t step)
{
	__m512i quads =
		_mm512_castsi128_si512(_mm_loadu_si128((const void *)from));

	if (step == QUAD_BYTES)
		return vec_load(from);
	if (step == 2 * (size_t)QUAD_BYTES)
		return FLOATS(shuffle_f32x4, vec_load(from),
			      vec_load(from + 3 * (size_t)QUAD_BYTES),
			      _MM_SHUFFLE(3, 1, 2, 0));
#pragma GCC unroll 3
	for (u32 n = 1; n < 4; n++) {
		__m128i next = _mm_loadu_si128((const void *)(from + n * step));

		quads = _mm512_mask_broadcast_i32x4(quads, 0xf << 4 * n, next);
	}
	return (vec)quads;
}

static __always_inline vec_s16 pack_words(vec_s32 a, vec_s32 b)
{
	return (vec_s16)INTEGERS(packs_epi32, a, b);
}

static __always_inline vec_s16 pack_fractions(vec_s32 a, vec_s32 b)
{
	return pack_words(a & (TCV_WARP_ONE - 1), b & (TCV_WARP_ONE - 1));
}

static __always_inline vec_s16 clamp16(vec_s16 value, vec_s16 low, vec_s16 high)
{
	return (vec_s16)INTEGERS(min_epi16, INTEGERS(max_epi16, value, low),
				 high);
}

static __always_inline vec_s16 join_fraction(vec_s16 whole, vec_s16 fraction)
{
	const vec_s16 two = (vec_s16)vec_splat(2, 2);

	return clamp16(whole, -two, two) * TCV_WARP_ONE + fraction;
}

static __always_inline vec_s16 closeness(vec_s16 a, vec_s16 b, vec_s16 most)
{
	return (vec_s16)INTEGERS(subs_epu16, most,
				 _mm512_abs_epi16((__m512i)(a - b)));
}

static __always_inline void unzip(vec out[2], vec a, vec b)
{
	out[0] = FLOATS(shuffle_ps, a, b, _MM_SHUFFLE(2, 0, 2, 0));
	out[1] = FLOATS(shuffle_ps, a, b, _MM_SHUFFLE(3, 1, 3, 1));
}

static __always_inline void store_zipped(s32 *to, vec a, vec b)
{
	const vec order = { 0, 16, 1, 17, 2, 18, 3, 19,
			    4, 20, 5, 21, 6, 22, 7, 23 };

#pragma GCC unroll 2
	for (u32 n = 0; n < 2; n++, to += 16)
		vec_store(to, (vec)_mm512_permutex2var_epi32((__m512i)a,
							     (__m512i)(order +
								       8 * n),
							     (__m512i)b));
}

static __always_inline vec weigh_quads(vec quads, vec across, vec down)
{
	return INTEGERS(madd_epi16, INTEGERS(maddubs_epi16, quads, across),
			down);
}

static __always_inline vec round_sums(vec a, vec b)
{
	return INTEGERS(mulhrs_epi16, INTEGERS(packs_epi32, a >> 3, b >> 3),
			vec_splat((1 << 18) / TCV_WARP_WHOLE, 2));
}

static __always_inline void store_sums(u8 *to, const vec sums[4])
{
	const vec order = {
		0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15
	};
	vec bytes = INTEGERS(packus_epi16, round_sums(sums[0], sums[1]),
			     round_sums(sums[2], sums[3]));

	vec_store(to, vec_permute(bytes, order));
}

#endif /* TCV_AVX512_WARP_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the kernels in generic/ need from AVX2. neon/vec.h is its peer. */
#ifndef TCV_AVX2_VEC_H
#define TCV_AVX2_VEC_H

#include "avx2.h"

#define VEC_BYTES VECTOR

#include "kernels/generic/types.h"

/* As vec_load(), but never paired with the next, which in-order cores are slow at. */
#define vec_load_alone vec_load

/* Keeps the loads before it ahead of their uses, where cores run in order. */
static __always_inline void vec_after_loads(void)
{
}

/* For a single stream through an image, which x86-64 prefetches better by itself. */
static __always_inline void vec_prefetch_stream(const u8 *at)
{
}

/* Makes addresses derive from @pointer, where that takes fewer instructions. */
#define vec_keep_base(pointer) ((void)(pointer))

static __always_inline quad quad_load(const void *from)
{
	return (quad)tcv_load128(from);
}

static __always_inline void quad_store(void *to, quad value)
{
	tcv_store128(to, (__m128i)value);
}

/* The first twelve bytes alone. */
static __always_inline void quad_store12(u8 *to, quad value)
{
	tcv_store64(to, (__m128i)value);
	tcv_store32(to + 8, value[2]);
}

/* Byte n of the result is byte @order[n] of @value. */
static __always_inline quad quad_shuffle(quad value, quad order)
{
	return (quad)_mm_shuffle_epi8((__m128i)value, (__m128i)order);
}

/* Interleaves the lanes of @a and @b. */
static __always_inline void quad_zip(quad out[2], quad a, quad b, u32 width)
{
	__m128i x = (__m128i)a, y = (__m128i)b;

	if (width == 1) {
		out[0] = (quad)_mm_unpacklo_epi8(x, y);
		out[1] = (quad)_mm_unpackhi_epi8(x, y);
	} else if (width == 2) {
		out[0] = (quad)_mm_unpacklo_epi16(x, y);
		out[1] = (quad)_mm_unpackhi_epi16(x, y);
	} else {
		out[0] = (quad)_mm_unpacklo_epi32(x, y);
		out[1] = (quad)_mm_unpackhi_epi32(x, y);
	}
}

static __always_inline quad vec_first_quad(vec value)
{
	return (quad)_mm256_castsi256_si128((__m256i)value);
}

static __always_inline vec vec_load(const void *from)
{
	return (vec)tcv_load256(from);
}

static __always_inline void vec_store(void *to, vec value)
{
	tcv_store256(to, (__m256i)value);
}

/* Reads just the elements that fill the lanes, and extends them with zeros. */
static __always_inline vec vec_load_wide(const void *from, u32 size, u32 width)
{
	__m128i in;

	if (width == size)
		return vec_load(from);
	if (width == 8 * size) {
		in = _mm_cvtsi32_si128(tcv_load32(from));
		return (vec)_mm256_cvtepu8_epi64(in);
	}
	if (width == 4 * size) {
		in = _mm_loadl_epi64(from);
		return (vec)(size == 1 ? _mm256_cvtepu8_epi32(in) :
					 _mm256_cvtepu16_epi64(in));
	}
	in = tcv_load128(from);
	return (vec)(size == 1 ? _mm256_cvtepu8_epi16(in) :
				 _mm256_cvtepu16_epi32(in));
}

/* Halves the lanes, whose values fit. The first half of the result counts. */
static __always_inline __m256i narrow(__m256i value, u32 width)
{
	value = width == 2 ? _mm256_packus_epi16(value, value) :
			     _mm256_packus_epi32(value, value);
	return tcv_unpacked(value);
}

/* Writes the low @size bytes of each lane, which is at most four times that. */
static __always_inline void vec_store_narrow(void *to, vec value, u32 size,
					     u32 width)
{
	__m256i out =
		(__m256i)(value & vec_splat(BIT_ULL(8 * size) - 1, width));

	if (width == size) {
		vec_store(to, value);
	} else if (width == 2 * size) {
		quad_store(to, vec_first_quad((vec)narrow(out, width)));
	} else {
		out = narrow(narrow(out, 4), 2 * size);
		tcv_store64(to, _mm256_castsi256_si128(out));
	}
}

/* Unsigned, up to four bytes wide. */
static __always_inline vec vec_max(vec a, vec b, u32 width)
{
	if (width == 1)
		return (vec)_mm256_max_epu8((__m256i)a, (__m256i)b);
	if (width == 2)
		return (vec)_mm256_max_epu16((__m256i)a, (__m256i)b);
	return (vec)_mm256_max_epu32((__m256i)a, (__m256i)b);
}

/* The low bits of the product. Lanes of eight bytes hold 32-bit factors. */
static __always_inline vec vec_mul(vec a, vec b, u32 width)
{
	if (width == 8)
		return (vec)_mm256_mul_epu32((__m256i)a, (__m256i)b);
	return width == 4 ? a * b : (vec)((vec_u16)a * (vec_u16)b);
}

/* The high half of the unsigned product; two or four bytes wide. */
static __always_inline vec vec_mul_high(vec a, vec b, u32 width)
{
	vec_u64 even, odd;

	if (width == 2)
		return (vec)_mm256_mulhi_epu16((__m256i)a, (__m256i)b);
	even = (vec_u64)vec_mul(a, b, 8);
	odd = (vec_u64)vec_mul((vec)((vec_u64)a >> 32), (vec)((vec_u64)b >> 32),
			       8);
	return (vec)_mm256_blend_epi32((__m256i)(even >> 32), (__m256i)odd,
				       0xaa);
}

/* A byte for each 16-bit lane, in the form that is quickest to add. */
typedef vec vec_bytes;

static __always_inline vec_bytes vec_load_bytes(const u8 *from)
{
	return vec_load_wide(from, 1, 2);
}

static __always_inline vec vec_sum_bytes(vec_bytes a, vec_bytes b)
{
	return vec_add(a, b, 2);
}

static __always_inline vec vec_add_bytes(vec sums, vec_bytes bytes)
{
	return vec_add(sums, bytes, 2);
}

/* The product of 16-bit lanes below 2^15, over 2^15 and rounded half up. */
static __always_inline vec vec_mul_q15(vec a, vec b)
{
	return (vec)_mm256_mulhrs_epi16((__m256i)a, (__m256i)b);
}

/* As vec_mul_q15(), but rounded down, and @a is from -2^14 to below 2^14. */
static __always_inline vec vec_scale_q15(vec a, vec b)
{
	return (vec)_mm256_mulhi_epi16((__m256i)vec_add(a, a, 2), (__m256i)b);
}

/* Writes the 16-bit lanes of two vectors, which are below 256, as bytes. */
static __always_inline void vec_store_bytes(void *to, vec first, vec second)
{
	tcv_store_packed(to,
			 _mm256_packus_epi16((__m256i)first, (__m256i)second));
}

/* As quad_shuffle(), on each quad. */
static __always_inline vec vec_shuffle(vec value, quad order)
{
	return (vec)
		_mm256_shuffle_epi8((__m256i)value,
				    _mm256_broadcastsi128_si256((__m128i)
									order));
}

/* Lane n of the result is 32-bit lane @order[n] of @value. */
static __always_inline vec vec_permute(vec value, vec order)
{
	return (vec)_mm256_permutevar8x32_epi32((__m256i)value, (__m256i)order);
}

static __always_inline __m128 load_two_pairs(const u8 *row, const u32 *offsets)
{
	return _mm_loadh_pi((__m128)_mm_loadl_epi64((const void *)(row +
								   offsets[0])),
			    (const void *)(row + offsets[1]));
}

/* The 32-bit elements at @offsets in @row, and then those that follow them. */
static __always_inline void vec_load_neighbours(vec out[2], const u8 *row,
						const u32 *offsets)
{
	__m256 a = _mm256_set_m128(load_two_pairs(row, offsets + 4),
				   load_two_pairs(row, offsets));
	__m256 b = _mm256_set_m128(load_two_pairs(row, offsets + 6),
				   load_two_pairs(row, offsets + 2));

	out[0] = (vec)_mm256_shuffle_ps(a, b, _MM_SHUFFLE(2, 0, 2, 0));
	out[1] = (vec)_mm256_shuffle_ps(a, b, _MM_SHUFFLE(3, 1, 3, 1));
}

/* Weighs and adds the two bytes of each 16-bit lane. Weights add up to 127 at most. */
static __always_inline vec vec_dot_pairs(vec bytes, vec weights)
{
	return (vec)_mm256_maddubs_epi16((__m256i)bytes, (__m256i)weights);
}

/* Each quad comes from @step bytes after the one before. */
static __always_inline vec vec_load_quads(const u8 *from, size_t step)
{
	return (vec)tcv_load_halves((const void *)from,
				    (const void *)(from + step));
}

/* The lesser of signed 32-bit lanes, and the greater. */
static __always_inline vec vec_min_s32(vec a, vec b)
{
	return (vec)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

static __always_inline vec vec_max_s32(vec a, vec b)
{
	return (vec)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

/*
 * These three work on the bits of f32. Unlike the operators, they are whole
 * vectors on ARMv7 too, where they take subnormals for zero.
 */
static __always_inline vec vec_f32_from_s32(vec value)
{
	return (vec)_mm256_cvtepi32_ps((__m256i)value);
}

static __always_inline vec vec_add_f32(vec a, vec b)
{
	return (vec)_mm256_add_ps((__m256)a, (__m256)b);
}

static __always_inline vec vec_mul_f32(vec a, vec b)
{
	return (vec)_mm256_mul_ps((__m256)a, (__m256)b);
}

/* The register that controls float arithmetic, and its IEEE 754 default. */
#define FLOAT_MODE_BITS 0xffc0U
#define FLOAT_MODE_DEFAULT 0x1f80U

static __always_inline unsigned long get_float_mode(void)
{
	return _mm_getcsr();
}

static __always_inline void set_float_mode(unsigned long mode)
{
	u32 word = mode;

	asm volatile("ldmxcsr %0" : : "m"(word) : "memory");
}

/* Each 32-bit lane by its own count. Counts of 32 to 255 give 0. */
static __always_inline vec vec_shift_left(vec value, vec count)
{
	return (vec)_mm256_sllv_epi32((__m256i)value, (__m256i)count);
}

static __always_inline vec vec_shift_right(vec value, vec count)
{
	return (vec)_mm256_srlv_epi32((__m256i)value, (__m256i)count);
}

/* Leading zeros of 32-bit lanes: the fewest that any nibble allows. */
static __always_inline vec vec_leading_zeros(vec value)
{
	const __m256i table =
		_mm256_broadcastsi128_si256(_mm_setr_epi8(32, 3, 2, 2, 1, 1, 1,
							  1, 0, 0, 0, 0, 0, 0,
							  0, 0));
	vec high = (vec)_mm256_shuffle_epi8(table,
					    (__m256i)(value >> 4 & 0x0f0f0f0f));
	vec low =
		(vec)_mm256_shuffle_epi8(table, (__m256i)(value & 0x0f0f0f0f));
	vec zeros = (vec)_mm256_min_epu8((__m256i)(high + 0x00081018),
					 (__m256i)(low + 0x040c141c));

	zeros = (vec)_mm256_min_epu8((__m256i)zeros, (__m256i)(zeros >> 16));
	return (vec)_mm256_min_epu8((__m256i)zeros, (__m256i)(zeros >> 8));
}

static __always_inline bool vec_any(vec value)
{
	return !_mm256_testz_si256((__m256i)value, (__m256i)value);
}

#endif /* TCV_AVX2_VEC_H */

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The resampler for bytes with AVX2: two taps by 16 bits, and by the rest. */
#include "vec.h"

#define GROUP 2U

/* @bytes is 8 or 16. Quad n comes from @rows[n * @step]. */
static __always_inline vec lanes_load(const u8 *const *rows, size_t step,
				      size_t at, u32 bytes)
{
	const void *low = rows[0] + at, *high = rows[step] + at;

	if (bytes == QUAD_BYTES)
		return (vec)tcv_load_halves(low, high);
	return (vec)_mm256_set_m128i(_mm_loadl_epi64(high),
				     _mm_loadl_epi64(low));
}

static __always_inline void lanes_store(u8 *const *rows, size_t step, size_t at,
					vec value)
{
	tcv_store_halves(rows[0] + at, rows[step] + at, (__m256i)value);
}

#define lanes_shuffle vec_shuffle

static __always_inline void lanes_zip(vec *out, vec a, vec b)
{
	out[0] = (vec)_mm256_unpacklo_epi16((__m256i)a, (__m256i)b);
	out[1] = (vec)_mm256_unpackhi_epi16((__m256i)a, (__m256i)b);
}

/* The even and the odd sums of the low parts, and 16 bits of the high parts'. */
struct sums {
	vec even[GROUP];
	vec odd[GROUP];
	vec high[GROUP];
};

static __always_inline vec low_terms(vec bytes, u32 first, vec weights)
{
	const quad order = { 0x80018000, 0x80058004, 0x80098008, 0x800d800c };

	return (vec)
		_mm256_madd_epi16((__m256i)vec_shuffle(bytes,
						       order + first * 0x10001),
				  (__m256i)weights);
}

static __always_inline void add_group(struct sums *sums, const u8 *taps,
				      const u8 *weights)
{
	const vec low = vec_splat(tcv_load32(weights), 4);
	const vec high = vec_splat(tcv_load32(weights + 4), 4);

#pragma GCC unroll 2
	for (size_t i = 0; i < GROUP; i++) {
		const vec bytes = vec_load(taps + i * VEC_BYTES);

		sums->even[i] += low_terms(bytes, 0, low);
		sums->odd[i] += low_terms(bytes, 2, low);
		sums->high[i] =
			vec_add(sums->high[i], vec_dot_pairs(bytes, high), 2);
		/* GCC would keep a copy of each sum, in another type. */
		__asm__(""
			: "+x"(sums->even[i]), "+x"(sums->odd[i]),
			  "+x"(sums->high[i]));
	}
}

/* The top halves of 32-bit lanes, with those of @even first. */
static __always_inline vec tops(vec even, vec odd)
{
	return (vec)_mm256_blend_epi16((__m256i)(even >> 16), (__m256i)odd,
				       0xaa);
}

static __always_inline __m256i rounded(const struct sums *sums, u32 i)
{
	const vec top =
		vec_add(tops(sums->even[i], sums->odd[i]), sums->high[i], 2);

	return _mm256_mulhrs_epi16((__m256i)top,
				   _mm256_set1_epi16(BIT(31 -
							 TCV_RESAMPLE_BITS)));
}

static __always_inline vec results(const struct sums *sums)
{
	return (vec)tcv_unpacked(_mm256_packus_epi16(rounded(sums, 0),
						     rounded(sums, 1)));
}

#include "kernels/generic/dot_weigh.h"
#include "kernels/generic/dot_tile.h"
#include "kernels/generic/dot_rows.h"
#include "kernels/generic/dot.h"

#define PAIR_ORDER 0, 1, 2, 3
#define CENTRE 0
#define LOADED_TILES 2

static __always_inline vec lanes_less(vec bytes, vec less)
{
	return (vec)_mm256_subs_epu8((__m256i)bytes, (__m256i)less);
}

/* In each quad, four groups, each of one row and then of the other. */
struct two_rows {
	__m256i bytes;
};

static __always_inline __m256i one_row(const vec_s32 *luma, vec_s32 chroma)
{
	return _mm256_srai_epi16((__m256i)tops((vec)(luma[0] + chroma),
					       (vec)(luma[1] + chroma)),
				 TCV_MATRIX_BITS - 16);
}

static __always_inline struct two_rows two_rows(const vec_s32 *upper,
						vec_s32 upper_chroma,
						const vec_s32 *lower,
						vec_s32 lower_chroma)
{
	const quad order = { 0x09080100, 0x0b0a0302, 0x0d0c0504, 0x0f0e0706 };
	const __m256i bytes = _mm256_packus_epi16(one_row(upper, upper_chroma),
						  one_row(lower, lower_chroma));

	return (struct two_rows){ (__m256i)vec_shuffle((vec)bytes, order) };
}

static __always_inline void store_tile(u8 *out, struct two_rows upper,
				       struct two_rows lower)
{
	const __m256i left = _mm256_unpacklo_epi32(upper.bytes, lower.bytes);
	const __m256i right = _mm256_unpackhi_epi32(upper.bytes, lower.bytes);

	tcv_store_halves(out, out + GROUP_BYTES, tcv_unpacked(left));
	tcv_store_halves(out + 2 * GROUP_BYTES, out + 3 * GROUP_BYTES,
			 tcv_unpacked(right));
}

#include "kernels/generic/dot_yuv.h"

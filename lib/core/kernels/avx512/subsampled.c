// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Converting YUV where it lies for AVX-512. Each quarter has sixteen pixels. */
#include "colour.h"

#define STEP_PAIRS 32UL
#define TWO_STEPS false

#define FEWEST_PAIRS STEP_PAIRS
#define FEW_PAIRS_KERNEL(entry) tcv_avx2_##entry

tcv_subsampled_fn tcv_avx2_subsampled_to_rgb, tcv_avx2_subsampled_halve;

/* Shuffles, for the first and for the last eight pixels of each quarter. */
struct layout {
	enum tcv_packing packing;
	__m512i even[2];
	__m512i odd[2];
	__m512i u[2];
	__m512i v[2];
};

struct chroma {
	struct colours of[2];
};

/* Picks four bytes of each quarter, @step apart from @first, for the @ends of lanes. */
static __always_inline __m512i order_of(s32 first, s32 step, s32 ends)
{
	const __m512i lanes = _mm512_setr4_epi32(0, step * ends,
						 2 * step * ends,
						 3 * step * ends);
	const u32 others = ~(0xffU * ends);

	return _mm512_add_epi32(lanes,
				_mm512_set1_epi32(first * ends | (s32)others));
}

static __always_inline struct layout layout_of(const u8 *const *row,
					       enum tcv_packing packing)
{
	const s32 luma = tcv_luma_pitch(packing),
		  chroma = tcv_chroma_pitch(packing);
	const s32 y = row[0] - tcv_pair_start(row, 0, packing);
	const s32 u = row[1] - tcv_pair_start(row, 1, packing);
	const s32 v = row[2] - tcv_pair_start(row, 2, packing);
	const s32 low_end = 1, both_ends = 0x1000001;
	struct layout layout;

	layout.packing = packing;
#pragma GCC unroll 2
	for (s32 i = 0; i < 2; i++) {
		/* Packed, the last eight have a vector of their own. */
		s32 pairs = packing == TCV_PACKING_PACKED ? 0 : 4 * i;

		layout.even[i] = order_of(y + 2 * pairs, 2 * luma, low_end);
		layout.odd[i] =
			order_of(y + 2 * pairs + luma, 2 * luma, low_end);
		layout.u[i] = order_of(u + pairs * chroma, chroma, both_ends);
		layout.v[i] = order_of(v + pairs * chroma, chroma, both_ends);
	}
	return layout;
}

/* The bytes, of @pitch for each pair, that hold the @last or first pixels. */
static __always_inline __m512i load_step(const u8 *row, size_t at, size_t pitch,
					 bool last)
{
	const __m512i twice = _mm512_setr_epi64(0, 0, 1, 1, 2, 2, 3, 3);
	const u8 *from = row + at * pitch;
	__m512i low, high;

	if (pitch == 1) {
		low = _mm512_castsi256_si512(_mm256_loadu_epi8(from));
		return _mm512_permutexvar_epi64(twice, low);
	}
	low = _mm512_loadu_si512(from);
	if (pitch == 2)
		return low;
	high = _mm512_loadu_si512(from + sizeof(low));
	return last ? _mm512_shuffle_i32x4(low, high, _MM_SHUFFLE(3, 1, 3, 1)) :
		      _mm512_shuffle_i32x4(low, high, _MM_SHUFFLE(2, 0, 2, 0));
}

static __always_inline struct chroma chroma_at(const struct converter *by,
					       const struct layout *layout,
					       const u8 *u, const u8 *v,
					       size_t at)
{
	const size_t pitch = tcv_chroma_pitch(layout->packing);
	struct chroma terms;

#pragma GCC unroll 2
	for (u32 i = 0; i < 2; i++)
		terms.of[i] = chroma_terms(by,
					   centre(load_step(u, at, pitch, i),
						  layout->u[i]),
					   centre(load_step(pitch > 1 ? u : v,
							    at, pitch, i),
						  layout->v[i]));
	return terms;
}

static __always_inline struct colours row_at(const struct converter *by,
					     const struct layout *layout,
					     const struct chroma *chroma,
					     const u8 *y, size_t at)
{
	struct colours parts[2];

#pragma GCC unroll 2
	for (u32 i = 0; i < 2; i++) {
		__m512i bytes = load_step(y, at,
					  2 * tcv_luma_pitch(layout->packing),
					  i);

		parts[i] = join(luma_terms(by, bytes, layout->even[i]),
				chroma->of[i],
				luma_terms(by, bytes, layout->odd[i]),
				chroma->of[i]);
	}
	return saturate(parts[0], parts[1]);
}

static __always_inline void store_row(u8 *const *rgb, size_t x,
				      const struct colours *row)
{
#pragma GCC unroll 3
	for (u32 c = 0; c < RGB; c++)
		_mm512_storeu_si512(rgb[c] + x, row->of[c]);
}

static __always_inline void store_means(u8 *const *rgb, size_t x,
					const struct colours *top,
					const struct colours *bottom)
{
	const __m512i ones = _mm512_set1_epi8(1);

#pragma GCC unroll 3
	for (u32 c = 0; c < RGB; c++) {
		__m512i sums =
			_mm512_add_epi16(_mm512_maddubs_epi16(top->of[c], ones),
					 _mm512_maddubs_epi16(bottom->of[c],
							      ones));

		sums = _mm512_mulhrs_epi16(sums,
					   _mm512_set1_epi16(BIT(15) / 4));
		_mm256_storeu_epi8(rgb[c] + x, _mm512_cvtepi16_epi8(sums));
	}
}

#include "kernels/generic/subsampled.h"

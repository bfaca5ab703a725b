// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Converting YUV where it lies for AVX2. */
#include "colour.h"

#define STEP_PAIRS 16UL
#define TWO_STEPS false

/* Fewer pairs than this are quicker converted one by one than padded. */
#define FEWEST_PAIRS 4U
#define FEW_PAIRS_KERNEL(entry) tcv_scalar_##entry

/* Shuffles, for the first and for the last eight pixels of each half. */
struct layout {
	enum tcv_packing packing;
	__m256i even[2];
	__m256i odd[2];
	__m256i u[2];
	__m256i v[2];
};

struct chroma {
	struct colours first;
	struct colours last;
};

static __always_inline struct layout layout_of(const u8 *const *row,
					       enum tcv_packing packing)
{
	const s32 luma = tcv_luma_pitch(packing),
		  chroma = tcv_chroma_pitch(packing);
	const s32 y = row[0] - tcv_pair_start(row, 0, packing);
	const s32 u = row[1] - tcv_pair_start(row, 1, packing);
	const s32 v = row[2] - tcv_pair_start(row, 2, packing);
	struct layout layout = { .packing = packing };

#pragma GCC unroll 2
	for (s32 i = 0; i < 2; i++) {
		/* Packed, the last eight have a vector of their own. */
		s32 pairs = packing == TCV_PACKING_PACKED ? 0 : 4 * i;

		layout.even[i] = luma_order(y + 2 * pairs, 2 * luma);
		layout.odd[i] = luma_order(y + 2 * pairs + luma, 2 * luma);
		layout.u[i] = chroma_order(u + pairs * chroma, chroma);
		layout.v[i] = chroma_order(v + pairs * chroma, chroma);
	}
	return layout;
}

/* The bytes, of @pitch for each pair, that hold the @last or first pixels. */
static __always_inline __m256i load_step(const u8 *row, size_t at, size_t pitch,
					 bool last)
{
	const u8 *from = row + at * pitch;
	__m256i bytes;

	if (pitch == 4)
		return tcv_load_halves(from + last * HALF,
				       from + VECTOR + last * HALF);
	if (pitch == 2)
		return tcv_load256(from);
	bytes = _mm256_castsi128_si256(tcv_load128(from));
	return _mm256_permute4x64_epi64(bytes, _MM_SHUFFLE(1, 1, 0, 0));
}

static __always_inline struct colours chroma_part(const struct converter *by,
						  const struct layout *layout,
						  const u8 *u, const u8 *v,
						  size_t at, bool last)
{
	size_t pitch = tcv_chroma_pitch(layout->packing);

	return chroma_terms(by,
			    centre(load_step(u, at, pitch, last),
				   layout->u[last]),
			    centre(load_step(pitch > 1 ? u : v, at, pitch,
					     last),
				   layout->v[last]));
}

static __always_inline struct chroma chroma_at(const struct converter *by,
					       const struct layout *layout,
					       const u8 *u, const u8 *v,
					       size_t at)
{
	return (struct chroma){ chroma_part(by, layout, u, v, at, false),
				chroma_part(by, layout, u, v, at, true) };
}

static __always_inline struct colours
row_part(const struct converter *by, const struct layout *layout,
	 struct colours chroma, const u8 *y, size_t at, bool last)
{
	__m256i bytes =
		_mm256_subs_epu8(load_step(y, at,
					   2 * tcv_luma_pitch(layout->packing),
					   last),
				 by->black);

	return join(luma_terms(by, bytes, layout->even[last]), chroma,
		    luma_terms(by, bytes, layout->odd[last]), chroma);
}

static __always_inline struct colours row_at(const struct converter *by,
					     const struct layout *layout,
					     const struct chroma *chroma,
					     const u8 *y, size_t at)
{
	return saturate(row_part(by, layout, chroma->first, y, at, false),
			row_part(by, layout, chroma->last, y, at, true));
}

static __always_inline void store_means(u8 *const *rgb, size_t x,
					const struct colours *top,
					const struct colours *bottom)
{
	const __m256i ones = _mm256_set1_epi8(1);

#pragma GCC unroll 3
	for (u32 c = 0; c < RGB; c++) {
		__m256i sums =
			_mm256_add_epi16(_mm256_maddubs_epi16(top->of[c], ones),
					 _mm256_maddubs_epi16(bottom->of[c],
							      ones));
		__m256i means =
			_mm256_mulhrs_epi16(sums,
					    _mm256_set1_epi16(BIT(15) / 4));

		tcv_store128(rgb[c] + x,
			     _mm_packus_epi16(_mm256_castsi256_si128(means),
					      _mm256_extracti128_si256(means,
								       1)));
	}
}

#include "kernels/generic/subsampled.h"

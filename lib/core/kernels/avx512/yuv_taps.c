// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Bilinear sampling of YUV for AVX-512. A vector of 32-bit lanes has both taps of
 * two outputs in each quarter. Once converted, an output's four taps fill one lane.
 */
#include "colour.h"

/*
 * @weights: Those of the two rows.
 * @rounding: Also makes the results unsigned again, once they are doubled.
 * @results: Picks the top byte of each lane.
 */
struct sampling {
	struct converter by;
	__m512i weights;
	__m512i rounding;
	__m512i results;
};

static __always_inline void begin_row(struct sampling *how,
				      const struct tcv_yuv_taps *taps,
				      struct tcv_tap_form form)
{
	how->by = converter_of(taps->matrix);
	how->weights = _mm512_set1_epi16((s16)tcv_weight_pair(taps->weight));
	how->rounding =
		_mm512_set1_epi32((TCV_WEIGHT_ONE + 1) << (BLEND_BITS - 1));
	how->results = _mm512_slli_epi16(byte_numbers(), 2) |
		       _mm512_set1_epi8(3);
}

static __always_inline struct colours chroma_at(const struct converter *by,
						const u8 *const *row,
						const u32 *windows,
						__m512i order)
{
	return chroma_terms(by, centre(load_windows(row[1], windows, 2), order),
			    centre(load_windows(row[2], windows, 2), order));
}

/* The first or the @last two of every four outputs. */
static __always_inline struct colours
convert_taps(const struct converter *by, const struct tcv_yuv_taps *taps,
	     const struct tcv_tap_block *block, size_t last,
	     struct tcv_tap_form form)
{
	const __m512i luma =
		_mm512_load_si512(block->luma + last * TCV_TAP_OUTPUTS);
	const __m512i chroma =
		_mm512_load_si512(block->chroma + last * TCV_TAP_OUTPUTS);
	const u32 *y = block->windows[0] + (form.wide ? last : 0);
	const u32 *c = block->windows[1] + (form.wide ? last : 0);
	struct colours upper = chroma_at(by, taps->top, c, chroma);

	return join(luma_terms(by, load_windows(taps->top[0], y, 2), luma),
		    upper,
		    luma_terms(by, load_windows(taps->bottom[0], y, 2), luma),
		    form.shared ? upper :
				  chroma_at(by, taps->bottom, c, chroma));
}

static __always_inline void
blend_block(const struct sampling *how, const struct tcv_yuv_taps *taps,
	    const struct tcv_tap_block *block, const struct tcv_tap_block *next,
	    u8 *const *out, size_t at, struct tcv_tap_form form)
{
	const __m512i weights = _mm512_load_si512(block->weights);
	const struct colours first =
		convert_taps(&how->by, taps, block, 0, form);
	const struct colours pixels =
		saturate(first, convert_taps(&how->by, taps, block, 1, form));

#pragma GCC unroll 3
	for (u32 c = 0; c < RGB; c++) {
		__m512i sums =
			_mm512_dpwssd_epi32(how->rounding,
					    weigh(pixels.of[c], how->weights),
					    weights);

		sums = _mm512_permutexvar_epi8(how->results,
					       _mm512_add_epi32(sums, sums));
		_mm_storeu_epi8(out[c] + at, _mm512_castsi512_si128(sums));
	}
}

#include "kernels/generic/yuv_taps.h"

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Bilinear sampling of YUV for AVX2. A vector of 32-bit lanes has both taps of two
 * outputs in each half. Once converted, an output's four taps fill one lane.
 */
#include "blend.h"
#include "colour.h"

struct sampling {
	struct converter by;
	struct blender down;
};

static __always_inline void begin_row(struct sampling *how,
				      const struct tcv_yuv_taps *taps,
				      struct tcv_tap_form form)
{
	how->by = converter_of(taps->matrix);
	how->down = blender_of(0, 0, TCV_GROUP_PAIRS);
	how->down.weights =
		_mm256_set1_epi16((s16)tcv_weight_pair(taps->weight));
}

static __always_inline __m256i load_windows(const u8 *row, const u32 *windows)
{
	return tcv_load_halves(row + windows[0], row + windows[2]);
}

static __always_inline __m256i luma_at(const struct converter *by,
				       const u8 *row, const u32 *windows,
				       __m256i order)
{
	return luma_terms(by,
			  _mm256_subs_epu8(load_windows(row, windows),
					   by->black),
			  order);
}

static __always_inline struct colours chroma_at(const struct converter *by,
						const u8 *const *row,
						const u32 *windows,
						__m256i order)
{
	return chroma_terms(by, centre(load_windows(row[1], windows), order),
			    centre(load_windows(row[2], windows), order));
}

/* The first or the @last two of every four outputs, among the eight from @first. */
static __always_inline struct colours
convert_taps(const struct converter *by, const struct tcv_yuv_taps *taps,
	     const struct tcv_tap_block *block, size_t first, size_t last,
	     struct tcv_tap_form form)
{
	const size_t lane = tcv_tap_lane(TCV_BLOCK_PAIRED, first + 2 * last, 0);
	const size_t pair = first / 2 + (form.wide ? last : 0);
	const __m256i luma = tcv_load256(block->luma + lane);
	const __m256i chroma = tcv_load256(block->chroma + lane);
	const u32 *y = block->windows[0] + pair, *c = block->windows[1] + pair;
	struct colours upper = chroma_at(by, taps->top, c, chroma);

	return join(luma_at(by, taps->top[0], y, luma), upper,
		    luma_at(by, taps->bottom[0], y, luma),
		    form.shared ? upper :
				  chroma_at(by, taps->bottom, c, chroma));
}

/* Eight outputs, signed, in the high halves of their lanes, with 7 fractional bits. */
static __always_inline struct colours
blend_eight(const struct sampling *how, const struct tcv_yuv_taps *taps,
	    const struct tcv_tap_block *block, size_t first,
	    struct tcv_tap_form form)
{
	const __m256i weights = tcv_load256(block->weights + 2 * first);
	struct colours low =
		convert_taps(&how->by, taps, block, first, 0, form);
	struct colours done = saturate(low, convert_taps(&how->by, taps, block,
							 first, 1, form));

#pragma GCC unroll 3
	for (u32 c = 0; c < RGB; c++)
		done.of[c] =
			_mm256_madd_epi16(weigh(done.of[c], how->down.weights,
						how->down.flip),
					  weights);
	return done;
}

/* Sixteen bytes from @a in the low half, and from @b in the high one. */
static __always_inline __m256i in_order(__m256i a, __m256i b,
					const struct blender *down)
{
	return _mm256_permutevar8x32_epi32(pack(a, b, down),
					   _mm256_setr_epi32(0, 4, 1, 5, 2, 6,
							     3, 7));
}

static __always_inline void
blend_block(const struct sampling *how, const struct tcv_yuv_taps *taps,
	    const struct tcv_tap_block *block, const struct tcv_tap_block *next,
	    u8 *const *out, size_t at, struct tcv_tap_form form)
{
	struct colours done = blend_eight(how, taps, block, 0, form);
	struct colours last = blend_eight(how, taps, block, QUARTER, form);

#pragma GCC unroll 3
	for (u32 c = 0; c < RGB; c++)
		done.of[c] = round_sums(done.of[c], last.of[c]);
	tcv_store_halves(out[0] + at, out[1] + at,
			 in_order(done.of[0], done.of[1], &how->down));
	tcv_store128(out[2] + at,
		     _mm256_castsi256_si128(in_order(done.of[2], done.of[2],
						     &how->down)));
}

#include "kernels/generic/yuv_taps.h"

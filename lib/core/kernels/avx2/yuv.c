// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Colour conversion for AVX2. */
#include "blend.h"
#include "colour.h"

/* Thirty-two samples of each component. */
struct samples {
	__m256i y;
	__m256i u;
	__m256i v;
};

static __always_inline struct samples
samples_at(const struct converter *by, const u8 *const *row, size_t at)
{
	return (struct samples){
		_mm256_subs_epu8(tcv_load256(row[0] + at), by->black),
		tcv_load256(row[1] + at), tcv_load256(row[2] + at)
	};
}

static __always_inline struct colours
chroma_from(const struct converter *by, struct samples from, s32 first)
{
	return chroma_terms(by, centre(from.u, chroma_order(first, 2)),
			    centre(from.v, chroma_order(first, 2)));
}

/* The eight pixels from @first in each half. */
static __always_inline struct colours convert16(const struct converter *by,
						__m256i y,
						struct samples chroma,
						s32 first)
{
	return join(luma_terms(by, y, luma_order(first, 2)),
		    chroma_from(by, chroma, first),
		    luma_terms(by, y, luma_order(first + 1, 2)),
		    chroma_from(by, chroma, first + 1));
}

void tcv_avx2_yuv_to_rgb(const struct tcv_matrix *matrix, const u8 *const *yuv,
			 u8 *const *rgb, u32 count)
{
	const u8 *const in[] = { yuv[0], yuv[1], yuv[2] };
	u8 *const out[] = { rgb[0], rgb[1], rgb[2] };
	const struct converter by = converter_of(matrix);

	if (count < VECTOR) {
		tcv_scalar_yuv_to_rgb(matrix, yuv, rgb, count);
		return;
	}
	for (size_t next = 0; next < count; next += VECTOR) {
		size_t at = min_t(size_t, next, count - VECTOR);
		struct samples from = samples_at(&by, in, at);
		struct colours done =
			saturate(convert16(&by, from.y, from, 0),
				 convert16(&by, from.y, from, QUARTER));

		store_row(out, at, &done);
	}
}

/* With @shared, the compiler finds that both rows have the same chroma terms. */
static __always_inline void blend_with(const struct tcv_yuv_taps taps,
				       u8 *const *rgb, size_t count,
				       bool shared)
{
	const struct blender down = blender_of(taps.weight, 0, TCV_GROUP_PAIRS);
	const struct converter by = converter_of(taps.matrix);
	u8 *const out[] = { rgb[0], rgb[1], rgb[2] };

	for (size_t next = 0; next < count; next += HALF) {
		size_t at = min(next, count - HALF);
		struct samples top = samples_at(&by, taps.top, 2 * at);
		struct samples bottom = samples_at(&by, taps.bottom, 2 * at);
		struct samples chroma = shared ? top : bottom;
		struct colours upper_first = convert16(&by, top.y, top, 0);
		struct colours lower_first =
			convert16(&by, bottom.y, chroma, 0);
		struct colours upper =
			saturate(upper_first,
				 convert16(&by, top.y, top, QUARTER));
		struct colours lower =
			saturate(lower_first,
				 convert16(&by, bottom.y, chroma, QUARTER));
		__m256i weights = tcv_load256(taps.weights + at), done[RGB],
			two;

#pragma GCC unroll 3
		for (u32 c = 0; c < RGB; c++)
			done[c] = blend(weigh(upper.of[c], weights, down.flip),
					weigh(lower.of[c], weights, down.flip),
					&down);

		two = tcv_unpacked(pack(done[0], done[1], &down));
		tcv_store_halves(out[0] + at, out[1] + at, two);
		two = tcv_unpacked(pack(done[2], done[2], &down));
		tcv_store128(out[2] + at, _mm256_castsi256_si128(two));
	}
}

void tcv_avx2_yuv_blend(const struct tcv_yuv_taps *taps, u8 *const *rgb,
			u32 count)
{
	if (count < HALF)
		tcv_scalar_yuv_blend(taps, rgb, count);
	else if (taps->top[1] == taps->bottom[1])
		blend_with(*taps, rgb, count, true);
	else
		blend_with(*taps, rgb, count, false);
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Colour conversion for AVX2. */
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

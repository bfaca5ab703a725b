// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Bilinear sampling of 8-bit pixels with many channels for AVX2. */
#include "blend.h"

/* One output pixel of many channels. */
struct deep_pixel {
	const u8 *top;
	const u8 *bottom;
	size_t next;
	__m256i weights;
};

static __always_inline __m256i load_some(const u8 *from, size_t bytes)
{
	if (bytes == VECTOR)
		return tcv_load256(from);
	return _mm256_zextsi128_si256(_mm_loadl_epi64((const void *)from));
}

/* Makes %VECTOR or %QUARTER of the channels, from @at. */
static __always_inline void blend_channels(const struct deep_pixel *pixel,
					   const struct blender *blender,
					   u8 *out, size_t at, size_t bytes)
{
	__m256i weights = pixel->weights, flip = blender->flip;
	__m256i t0 = load_some(pixel->top + at, bytes);
	__m256i t1 = load_some(pixel->top + at + pixel->next, bytes);
	__m256i b0 = load_some(pixel->bottom + at, bytes);
	__m256i b1 = load_some(pixel->bottom + at + pixel->next, bytes);
	__m256i low = blend(weigh(_mm256_unpacklo_epi8(t0, t1), weights, flip),
			    weigh(_mm256_unpacklo_epi8(b0, b1), weights, flip),
			    blender);
	__m256i high = blend(weigh(_mm256_unpackhi_epi8(t0, t1), weights, flip),
			     weigh(_mm256_unpackhi_epi8(b0, b1), weights, flip),
			     blender);

	if (bytes == VECTOR)
		tcv_store256(out + at, pack(low, high, blender));
	else
		tcv_store64(out + at,
			    _mm256_castsi256_si128(pack(low, low, blender)));
}

static __always_inline void blend_pixels(const struct tcv_columns *columns,
					 const struct tcv_row_pair *rows,
					 u8 *out, size_t bytes)
{
	const struct blender blender =
		blender_of(rows->weight, columns->sign, TCV_GROUP_PAIRS);
	const size_t channels = columns->channels;

	for (u32 x = 0; x < columns->count; x++, out += channels) {
		size_t offset =
			columns->positions[x] / TCV_WEIGHT_ONE * channels;
		u32 weight = columns->positions[x] % TCV_WEIGHT_ONE;
		const struct deep_pixel pixel = {
			.top = rows->top + offset,
			.bottom = rows->bottom + offset,
			.next = weight ? channels : 0,
			.weights =
				_mm256_set1_epi16((s16)tcv_weight_pair(weight)),
		};

		tcv_fetch_pixels(rows, offset, channels + pixel.next);
		for (size_t at = 0; at < channels - bytes; at += bytes)
			blend_channels(&pixel, &blender, out, at, bytes);
		blend_channels(&pixel, &blender, out, channels - bytes, bytes);
	}
}

void tcv_avx2_bilinear8(const struct tcv_columns *columns,
			const struct tcv_row_pair *rows, u8 *out)
{
	if (columns->channels >= VECTOR)
		blend_pixels(columns, rows, out, VECTOR);
	else if (columns->channels >= QUARTER)
		blend_pixels(columns, rows, out, QUARTER);
	else
		tcv_scalar_bilinear8(columns, rows, out);
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Means of two by two pixels for AVX2. */
#include "avx2.h"

/* Eight outputs of three channels, from four times 12 bytes of each row. */
#define RGB_STEP 24U

/* Puts each element beside the same one of the next pixel. */
static const u8 pairings[TCV_HALVE_CHANNELS + 1][VECTOR] = {
	[2] = { 0, 2, 1, 3, 4, 6, 5, 7, 8, 10, 9, 11, 12, 14, 13, 15,
		0, 2, 1, 3, 4, 6, 5, 7, 8, 10, 9, 11, 12, 14, 13, 15 },
	[3] = { 0, 3, 1, 4, 2, 5, 6,  9,  7,  10, 8,  11, 0, 0, 0, 0,
		4, 7, 5, 8, 6, 9, 10, 13, 11, 14, 12, 15, 0, 0, 0, 0 },
	[4] = { 0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15,
		0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15 },
};

/* With three channels, the high half is read early so as to end in the step. */
static __always_inline __m256i add_pairs(const u8 *from, u32 channels)
{
	__m256i bytes = channels == 3 ?
				tcv_load_halves(from, from + RGB_STEP - 4) :
				tcv_load256(from);

	if (channels > 1)
		bytes = _mm256_shuffle_epi8(bytes,
					    tcv_load256(pairings[channels]));
	return _mm256_maddubs_epi16(bytes, _mm256_set1_epi8(1));
}

static __always_inline __m256i means(const struct tcv_row_pair *rows, size_t at,
				     u32 channels)
{
	__m256i sums = _mm256_add_epi16(add_pairs(rows->top + at, channels),
					add_pairs(rows->bottom + at, channels));

	return _mm256_mulhrs_epi16(sums, _mm256_set1_epi16(BIT(15) / 4));
}

static __always_inline void store_rgb(u8 *out, __m256i bytes)
{
	static const u8 packing[HALF] = {
		0, 1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13
	};

	bytes = _mm256_shuffle_epi8(bytes, tcv_load_twice(packing));
	bytes = _mm256_permutevar8x32_epi32(bytes,
					    _mm256_setr_epi32(0, 1, 2, 4, 2, 4,
							      5, 6));
	tcv_store_halves(out, out + RGB_STEP - HALF, bytes);
}

static __always_inline void halve_with(struct tcv_row_pair rows, u32 channels,
				       u8 *out, size_t count)
{
	const size_t step = channels == 3 ? RGB_STEP : VECTOR;
	const size_t second = channels == 3 ? RGB_STEP / 2 : VECTOR;

	for (size_t next = 0; next < count; next += step) {
		size_t at = min(next, count - step);
		__m256i bytes =
			_mm256_packus_epi16(means(&rows, 2 * at, channels),
					    means(&rows, 2 * at + second,
						  channels));

		tcv_fetch_ahead(&rows, 2 * at);
		if (channels == 3)
			store_rgb(out + at, bytes);
		else
			tcv_store_packed(out + at, bytes);
	}
}

void tcv_avx2_halve(const struct tcv_row_pair *rows, u32 channels, u8 *out,
		    u32 count)
{
	if (count < VECTOR)
		tcv_scalar_halve(rows, channels, out, count);
	else if (channels == 1)
		halve_with(*rows, 1, out, count);
	else if (channels == 2)
		halve_with(*rows, 2, out, count);
	else if (channels == 3)
		halve_with(*rows, 3, out, count);
	else
		halve_with(*rows, 4, out, count);
}

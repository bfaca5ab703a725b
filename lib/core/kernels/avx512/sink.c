// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Looking up 16-bit values for AVX-512. */
#include "avx512.h"

#define WORDS 32U
#define TABLE_VECTORS (DRM_TINYCV_TABLE_ENTRIES / WORDS)

/* The entries of @index among the 128 in four vectors, by its low seven bits. */
static __always_inline __m512i look_up128(const __m512i *table, __m512i index,
					  __mmask32 upper)
{
	return _mm512_mask_mov_epi16(_mm512_permutex2var_epi16(table[0], index,
							       table[1]),
				     upper,
				     _mm512_permutex2var_epi16(table[2], index,
							       table[3]));
}

/* A table of 16-bit values fits eight registers. */
void tcv_avx512_map_wide(const u8 *table, const u8 *in, u8 *out, u32 count,
			 u32 size, u32 pitch)
{
	__m512i entries[TABLE_VECTORS];

	if (size != sizeof(u16) || pitch != size || count < WORDS) {
		tcv_scalar_map_wide(table, in, out, count, size, pitch);
		return;
	}

#pragma GCC unroll 8
	for (size_t i = 0; i < TABLE_VECTORS; i++)
		entries[i] = _mm512_loadu_si512(table + i * sizeof(*entries));
	for (size_t next = 0; next < count; next += WORDS) {
		const size_t at = min_t(size_t, next, count - WORDS);
		const __m256i bytes = _mm256_loadu_epi8(in + at);
		const __m512i index = _mm512_cvtepu8_epi16(bytes);
		const __mmask32 upper =
			_mm256_test_epi8_mask(bytes, _mm256_set1_epi8(BIT(6)));
		__m512i low = look_up128(entries, index, upper);
		__m512i high =
			look_up128(entries + TABLE_VECTORS / 2, index, upper);

		low = _mm512_mask_mov_epi16(low, _mm256_movepi8_mask(bytes),
					    high);
		_mm512_storeu_si512(out + at * sizeof(u16), low);
	}
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * 16-bit bilinear sampling for AVX2. pmaddwd is signed, so elements and weights
 * are both moved down by half of their range.
 */
#include "avx2.h"

#define HALF_RANGE 0x8000

/* What stays the same along an output row. */
struct blender {
	struct tcv_row_pair rows;
	__m256i top;
	__m256i bottom;
	__m256i flip;
};

/* The second product puts back what the weights lost. */
static __always_inline __m256i horizontal(const u8 *row, const u32 *windows,
					  __m256i taps, __m256i weights,
					  __m256i flip)
{
	__m256i bytes = tcv_load_halves(row + windows[0], row + windows[2]);
	__m256i pairs =
		_mm256_xor_si256(_mm256_shuffle_epi8(bytes, taps), flip);
	__m256i lost = _mm256_madd_epi16(pairs, _mm256_set1_epi16(-HALF_RANGE));

	return _mm256_sub_epi32(_mm256_madd_epi16(pairs, weights), lost);
}

/* Of the even 32-bit sums. The results are in the odd places. */
static __always_inline __m256i vertical(__m256i top, __m256i bottom,
					const struct blender *by)
{
	__m256i sum = _mm256_add_epi64(_mm256_mul_epi32(top, by->top),
				       _mm256_mul_epi32(bottom, by->bottom));

	return _mm256_add_epi64(sum, _mm256_set1_epi64x(BIT(31)));
}

/* Groups @n and @n + 2 of a block, signed, in 32 bits. */
static __always_inline __m256i blend(const struct tcv_block *block,
				     const u32 *windows, size_t n,
				     const struct blender *by)
{
	__m256i taps = tcv_load256(block->taps[2 * n]);
	__m256i weights = _mm256_xor_si256(tcv_load256(block->weights[2 * n]),
					   _mm256_set1_epi16(-HALF_RANGE));
	__m256i top =
		horizontal(by->rows.top, windows + n, taps, weights, by->flip);
	__m256i bottom = horizontal(by->rows.bottom, windows + n, taps, weights,
				    by->flip);
	__m256i odd = vertical(_mm256_srli_epi64(top, 32),
			       _mm256_srli_epi64(bottom, 32), by);

	return _mm256_blend_epi32(_mm256_srli_epi64(vertical(top, bottom, by),
						    32),
				  odd, 0xaa);
}

/* Closes the gap between two groups of @bytes in each half. */
static __m256i packing_of(u32 bytes)
{
	static const u8 in_order[TCV_GROUP_BYTES] = { 0,  1,  2,  3, 4,	 5,
						      6,  7,  8,  9, 10, 11,
						      12, 13, 14, 15 };
	__m256i order = tcv_load_twice(in_order);
	__m256i second =
		_mm256_cmpgt_epi8(order, _mm256_set1_epi8((char)(bytes - 1)));
	__m256i gap = _mm256_set1_epi8((char)(TCV_GROUP_PAIRS - bytes));

	return _mm256_add_epi8(order, _mm256_and_si256(second, gap));
}

void tcv_avx2_shuffle16(const struct tcv_blocks *blocks,
			const struct tcv_row_pair *rows, u8 *out)
{
	const struct blender by = {
		.rows = *rows,
		.top = _mm256_set1_epi32((s32)(BIT(16) - rows->weight)),
		.bottom = _mm256_set1_epi32((s32)rows->weight),
		.flip = _mm256_set1_epi16((s16)(blocks->sign ^ HALF_RANGE)),
	};
	const __m256i packing = packing_of(blocks->bytes);
	const struct tcv_block *block = blocks->block;
	const size_t half = 2 * (size_t)blocks->bytes;
	const u32 *windows = blocks->windows;

	for (u32 n = blocks->count; n; n--, block++, out += 2 * half) {
		__m256i both =
			_mm256_packs_epi32(blend(block, windows, 0, &by),
					   blend(block, windows, 1, &by));

		tcv_fetch_ahead(&by.rows, windows[0]);
		tcv_store_halves(out, out + half,
				 _mm256_shuffle_epi8(_mm256_xor_si256(both,
								      by.flip),
						     packing));
		windows += TCV_BLOCK_GROUPS;
	}
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Bilinear sampling of three planes for AVX-512. If the four windows of a block lie
 * within a vector, one load and one permutation take its taps from a row.
 */
#include "blend.h"

#define GROUPS TCV_BLOCK_GROUPS

tcv_blocks_planes_fn tcv_avx2_shuffle8_planes;

/*
 * @mask: The bytes of a vector from the first window up to the end of the last.
 * @taps: Counted from the first window.
 */
struct tables {
	__mmask64 mask;
	__m512i taps;
	__m512i weights;
};

/* Whether each block is full, and fits a vector. */
static bool fit_vectors(const struct tcv_blocks *blocks)
{
	const u32 *windows = blocks->windows,
		  *end = windows + (size_t)blocks->count * GROUPS;
	u32 span = 0;

	for (; windows < end; windows += GROUPS)
		span = max(span, windows[GROUPS - 1] - windows[0]);
	return blocks->bytes == TCV_GROUP_PAIRS &&
	       span + TCV_GROUP_BYTES <= sizeof(__m512i);
}

static __always_inline struct tables tables_of(const struct tcv_block *block,
					       const u32 *windows)
{
	/* The low byte of each window, over its group. They lie as 0, 2, 1, 3. */
	const __m512i spread =
		_mm512_setr_epi64(0, 0, 0x0808080808080808, 0x0808080808080808,
				  0x0404040404040404, 0x0404040404040404,
				  0x0c0c0c0c0c0c0c0c, 0x0c0c0c0c0c0c0c0c);
	const __m512i all = _mm512_broadcast_i32x4(_mm_loadu_epi32(windows));
	const __m512i offsets =
		_mm512_sub_epi32(all, _mm512_set1_epi32((s32)windows[0]));
	const u32 bytes = windows[GROUPS - 1] - windows[0] + TCV_GROUP_BYTES;

	return (struct tables){
		U64_MAX >> (sizeof(__m512i) - bytes),
		_mm512_add_epi8(_mm512_load_si512(block->taps),
				_mm512_shuffle_epi8(offsets, spread)),
		_mm512_load_si512(block->weights),
	};
}

static __always_inline __m512i sum_row(const u8 *from,
				       const struct tables *tables)
{
	const __m512i bytes = _mm512_maskz_loadu_epi8(tables->mask, from);

	return weigh(_mm512_permutexvar_epi8(tables->taps, bytes),
		     tables->weights);
}

/* Each quarter of the sums gives outputs 0, 4, 1, 5, 2, 6, 3 and 7 of its group. */
static __always_inline void store_blend(u8 *out, __m512i top, __m512i bottom,
					__m512i weights)
{
	const u64 group = 0x0e0a06020c080400, next = 0x1010101010101010;
	const __m512i order = _mm512_setr4_epi64(group, group + 2 * next,
						 group + next,
						 group + 3 * next);
	__m512i done =
		round_tops(_mm512_madd_epi16(_mm512_unpacklo_epi16(top, bottom),
					     weights),
			   _mm512_madd_epi16(_mm512_unpackhi_epi16(top, bottom),
					     weights),
			   BLEND_BITS);

	done = _mm512_permutexvar_epi8(order, done);
	_mm256_storeu_epi8(out, _mm512_castsi512_si256(done) ^
					_mm256_set1_epi8((char)0x80));
}

void tcv_avx512_shuffle8_planes(const struct tcv_blocks *blocks,
				const struct tcv_plane_rows *rows)
{
	const u32 second = tcv_second_weight(rows->weight)
			   << (TCV_TAP_WEIGHT_BITS - TCV_WEIGHT_BITS);
	const __m512i weights =
		_mm512_set1_epi32((s32)(second << 16 |
					(BIT(TCV_TAP_WEIGHT_BITS) - second)));
	const u8 *const top[] = { rows->top[0], rows->top[1], rows->top[2] };
	const u8 *const bottom[] = { rows->bottom[0], rows->bottom[1],
				     rows->bottom[2] };
	u8 *const out[] = { rows->out[0], rows->out[1], rows->out[2] };
	const struct tcv_block *block = blocks->block;
	const u32 *windows = blocks->windows;

	if (!fit_vectors(blocks)) {
		tcv_avx2_shuffle8_planes(blocks, rows);
		return;
	}
	for (size_t n = 0, count = blocks->count; n < count;
	     n++, windows += GROUPS) {
		const struct tables tables = tables_of(block + n, windows);
		const size_t at = windows[0];

#pragma GCC unroll 3
		for (u32 p = 0; p < TCV_BLOCK_PLANES; p++)
			store_blend(out[p] + n * TCV_BLOCK_GROUPS *
						     TCV_GROUP_PAIRS,
				    sum_row(top[p] + at, &tables),
				    sum_row(bottom[p] + at, &tables), weights);
	}
}

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Demosaicing, with a pair of pixels in each 16-bit lane and no widening. A back
 * end gives mean(), which rounds the mean of bytes up, and low_bytes() and
 * high_bytes(), which make each lane of one byte from either argument.
 */
#include "kernels/prefetch.h"

/* The mean of two vectors of bytes, and in bit 0 of @odd whether it was rounded. */
struct half {
	vec mean;
	vec odd;
};

static __always_inline struct half half_of(vec a, vec b)
{
	return (struct half){ mean(a, b), a ^ b };
}

/* A mean of means is 1 too high if it was rounded, and one of them was too. */
static __always_inline vec mean_of_four(struct half a, struct half b)
{
	return mean(a.mean, b.mean) -
	       ((a.odd | b.odd) & (a.mean ^ b.mean) & vec_splat(1, 1));
}

/*
 * A lane of the left vectors holds the column before the pair and the pair's
 * first. One of the right vectors holds the pair's second and the column after.
 */
static __always_inline void demosaic_at(const u8 *const *before, u8 *const *out,
					size_t at)
{
	vec left[TCV_MOSAIC_ROWS], right[TCV_MOSAIC_ROWS], fours;
	struct half down_left, down_right, across;

#pragma GCC unroll 3
	for (u32 r = 0; r < TCV_MOSAIC_ROWS; r++) {
		left[r] = vec_load(before[r] + at);
		right[r] = vec_load(before[r] + at + 2);
	}
	down_left = half_of(left[0], left[2]);
	down_right = half_of(right[0], right[2]);
	across = half_of(left[1], right[1]);

	/* For the first pixel: the mean of its corners, and that of its sides. */
	fours = mean_of_four(down_left,
			     (struct half){
				     low_bytes(down_right.mean, across.mean),
				     low_bytes(down_right.odd, across.odd) });

	vec_store(out[TCV_MOSAIC_OWN] + at, high_bytes(left[1], across.mean));
	vec_store(out[TCV_MOSAIC_GREEN] + at,
		  low_bytes((vec)((vec_u16)fours >> 8), right[1]));
	vec_store(out[TCV_MOSAIC_OTHER] + at,
		  low_bytes(fours, down_right.mean));
}

void TCV_KERNEL(demosaic)(const u8 *const *rows, ptrdiff_t ahead,
			  u8 *const *colours, u32 pairs)
{
	const u8 *const before[] = { rows[0] - 1, rows[1] - 1, rows[2] - 1 };
	u8 *const out[] = { colours[0], colours[1], colours[2] };
	const size_t count = 2UL * pairs;
	size_t at = 0;

	if (count < VEC_BYTES) {
		tcv_scalar_demosaic(rows, ahead, colours, pairs);
		return;
	}
	for (; at + TCV_CACHE_LINE <= count; at += TCV_CACHE_LINE) {
#pragma GCC unroll 3
		for (u32 r = 0; r < TCV_MOSAIC_ROWS; r++)
			tcv_prefetch(before[r] + ahead + at);
#pragma GCC unroll 4
		for (size_t i = 0; i < TCV_CACHE_LINE; i += VEC_BYTES)
			demosaic_at(before, out, at + i);
	}
	for (; at < count; at += VEC_BYTES)
		demosaic_at(before, out, min_t(size_t, at, count - VEC_BYTES));
}

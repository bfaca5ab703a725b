/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the resampler for bytes needs of NEON, with dot products or without. */
#ifndef TCV_NEON_DOT_LANES_H
#define TCV_NEON_DOT_LANES_H

#include "vec.h"

#define LOADED_TILES 1

/* @bytes is 4, 8 or 16, and the rest of the vector is not used. */
static __always_inline vec lanes_load(const u8 *const *rows, size_t step,
				      size_t at, u32 bytes)
{
	const u8 *from = rows[0] + at;

	if (bytes == QUAD_BYTES)
		return vec_load(from);
	if (bytes == HALF)
		return (vec)vcombine_u8(vld1_u8(from), vdup_n_u8(0));
	return (vec){ tcv_load32(from) };
}

static __always_inline void lanes_store(u8 *const *rows, size_t step, size_t at,
					vec value)
{
	vec_store(rows[0] + at, value);
}

#define lanes_shuffle quad_shuffle

static __always_inline void lanes_zip(vec *out, vec a, vec b)
{
	quad_zip(out, a, b, GROUP);
}

static __always_inline vec lanes_less(vec bytes, vec less)
{
	return (vec)vqsubq_u8((uint8x16_t)bytes, (uint8x16_t)less);
}

/* The top halves of the sums of four pixels of one row, and then of the other. */
struct two_rows {
	int16x8_t even;
	int16x8_t odd;
};

static __always_inline struct two_rows two_rows(const vec_s32 *upper,
						vec_s32 upper_chroma,
						const vec_s32 *lower,
						vec_s32 lower_chroma)
{
	const int32x4_t a = (int32x4_t)upper_chroma,
			b = (int32x4_t)lower_chroma;

	return (struct two_rows){
		vcombine_s16(vaddhn_s32((int32x4_t)upper[0], a),
			     vaddhn_s32((int32x4_t)lower[0], b)),
		vcombine_s16(vaddhn_s32((int32x4_t)upper[1], a),
			     vaddhn_s32((int32x4_t)lower[1], b)),
	};
}

#endif /* TCV_NEON_DOT_LANES_H */

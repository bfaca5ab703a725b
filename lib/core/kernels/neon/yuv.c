// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Colour conversion for NEON. */
#include "blend.h"
#include "colour.h"

void tcv_neon_yuv_to_rgb(const struct tcv_matrix *matrix, const u8 *const *yuv,
			 u8 *const *rgb, u32 count)
{
	const uint8x16_t order[] = { widening(0, 1), widening(4, 1),
				     widening(8, 1), widening(12, 1) };
	const u8 *const in[] = { yuv[0], yuv[1], yuv[2] };
	u8 *const out[] = { rgb[0], rgb[1], rgb[2] };
	const struct converter by = converter_of(matrix);

	if (count < VECTOR) {
		tcv_scalar_yuv_to_rgb(matrix, yuv, rgb, count);
		return;
	}
	for (size_t next = 0; next < count; next += VECTOR) {
		size_t at = min_t(size_t, next, count - VECTOR);
		uint8x16_t y = vqsubq_u8(vld1q_u8(in[0] + at), by.black);
		uint8x16_t u = vld1q_u8(in[1] + at), v = vld1q_u8(in[2] + at);
		struct chroma low = chroma_terms(&by, centre(vget_low_u8(u)),
						 centre(vget_low_u8(v)));
		struct chroma high = chroma_terms(&by, centre(vget_high_u8(u)),
						  centre(vget_high_u8(v)));
		struct colours done =
			colours(luma_terms(&by, widen(y, order[0]),
					   widen(y, order[1])),
				low,
				luma_terms(&by, widen(y, order[2]),
					   widen(y, order[3])),
				high);

#pragma GCC unroll 3
		for (u32 c = 0; c < RGB; c++)
			vst1q_u8(out[c] + at,
				 vcombine_u8(done.of[0][c], done.of[1][c]));
	}
}

/* The samples of both sides. */
struct samples {
	uint8x16_t y;
	uint8x8x2_t u;
	uint8x8x2_t v;
};

static __always_inline struct samples
samples_at(const struct converter *by, const u8 *const *row, size_t at)
{
	return (struct samples){ vqsubq_u8(vld1q_u8(row[0] + at), by->black),
				 vld2_u8(row[1] + at), vld2_u8(row[2] + at) };
}

/* The colours of the left or the right taps of eight outputs, in both rows. */
static __always_inline struct colours convert_side(const struct converter *by,
						   const struct samples *top,
						   const struct samples *bottom,
						   u32 side, bool shared)
{
	const uint8x16_t low = widening(side, 2),
			 high = widening(side + HALF, 2);
	struct chroma upper = chroma_terms(by, centre(top->u.val[side]),
					   centre(top->v.val[side]));
	struct chroma lower = upper;

	if (!shared)
		lower = chroma_terms(by, centre(bottom->u.val[side]),
				     centre(bottom->v.val[side]));
	return colours(luma_terms(by, widen(top->y, low), widen(top->y, high)),
		       upper,
		       luma_terms(by, widen(bottom->y, low),
				  widen(bottom->y, high)),
		       lower);
}

static __always_inline void blend_with(const struct tcv_yuv_taps taps,
				       u8 *const *rgb, size_t count,
				       bool shared)
{
	const struct converter by = converter_of(taps.matrix);
	const struct blender down = blender_of(taps.weight, 0);
	u8 *const out[] = { rgb[0], rgb[1], rgb[2] };

	for (size_t next = 0; next < count; next += HALF) {
		size_t at = min(next, count - HALF);
		struct samples top = samples_at(&by, taps.top, 2 * at);
		struct samples bottom = samples_at(&by, taps.bottom, 2 * at);
		uint8x8x2_t weights = vld2_u8((const u8 *)(taps.weights + at));
		struct colours left =
			convert_side(&by, &top, &bottom, 0, shared);
		struct colours right =
			convert_side(&by, &top, &bottom, 1, shared);
		uint16x8_t upper[RGB], lower[RGB];
		uint8x8_t done[RGB];

		IN_TURN(c, RGB) {
			upper[c] = vmull_u8(left.of[0][c], weights.val[0]);
			lower[c] = vmull_u8(left.of[1][c], weights.val[0]);
		}
		IN_TURN(c, RGB) {
			upper[c] = vmlal_u8(upper[c], right.of[0][c],
					    weights.val[1]);
			lower[c] = vmlal_u8(lower[c], right.of[1][c],
					    weights.val[1]);
		}
		blend(done, upper, lower, RGB, &down);
		IN_TURN(c, RGB)
			vst1_u8(out[c] + at, done[c]);
	}
}

void tcv_neon_yuv_blend(const struct tcv_yuv_taps *taps, u8 *const *rgb,
			u32 count)
{
	if (count < HALF)
		tcv_scalar_yuv_blend(taps, rgb, count);
	else if (taps->top[1] == taps->bottom[1])
		blend_with(*taps, rgb, count, true);
	else
		blend_with(*taps, rgb, count, false);
}

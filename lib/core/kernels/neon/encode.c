// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Making YUV with NEON. */
#include "vec.h"

#define RGB TCV_YUV_COMPONENTS

/* Each layout of a pixel has its own load, and a choice would copy the registers. */
#define LOOP_FOR_EACH_LAYOUT true

/*
 * A weight of luma is cut into @coarse << %TCV_LUMA_SHIFT and @fine. Products of
 * bytes then do, which take fewer steps than widening the colours.
 */
struct encoder {
	uint8x16_t coarse[RGB];
	uint8x16_t fine[RGB];
	int16x4_t chroma[2];
	uint16x8_t luma_bias;
	int32x4_t chroma_bias;
	u32 pixel;
	bool skip;
	bool deep;
};

static __always_inline struct encoder encoder_of(const struct tcv_encoding *how,
						 u32 pixel, u32 skip)
{
	const s16 *u = how->weights[1], *v = how->weights[2];
	struct encoder encoder = {
		.chroma = { { u[0], u[1], u[2] }, { v[0], v[1], v[2] } },
		.luma_bias = vdupq_n_u16(how->luma_bias),
		.chroma_bias =
			vdupq_n_s32(how->chroma_bias << TCV_CHROMA_SHIFT),
		.pixel = pixel,
		.skip = skip,
		.deep = how->deep,
	};

#pragma GCC unroll 3
	for (u32 c = 0; c < RGB; c++) {
		u32 weight = how->weights[0][c];
		u32 coarse = min(weight >> TCV_LUMA_SHIFT, 0xffU);

		encoder.coarse[c] = vdupq_n_u8(coarse);
		encoder.fine[c] =
			vdupq_n_u8(weight - (coarse << TCV_LUMA_SHIFT));
	}
	return encoder;
}

static __always_inline uint8x16x3_t load_colours(const struct encoder *e,
						 const u8 *row, size_t x)
{
	uint8x16x4_t in;

	if (e->pixel == RGB)
		return vld3q_u8(row + x * RGB);
	in = vld4q_u8(row + x * 4);
	if (e->skip)
		return (uint8x16x3_t){ { in.val[1], in.val[2], in.val[3] } };
	return (uint8x16x3_t){ { in.val[0], in.val[1], in.val[2] } };
}

static __always_inline void luma_of(const struct encoder *e, uint8x16x3_t in,
				    uint16x8_t *out)
{
	uint16x8_t fine[2] = {};

	out[0] = (uint16x8_t){};
	out[1] = out[0];
#pragma GCC unroll 3
	for (u32 c = 0; c < RGB; c++) {
		uint8x8_t low = vget_low_u8(in.val[c]);

		fine[0] = vmlal_u8(fine[0], low, vget_low_u8(e->fine[c]));
		fine[1] = tcv_mlal_high8(fine[1], in.val[c], e->fine[c]);
		out[0] = vmlal_u8(out[0], low, vget_low_u8(e->coarse[c]));
		out[1] = tcv_mlal_high8(out[1], in.val[c], e->coarse[c]);
	}
	out[0] = vsraq_n_u16(out[0], fine[0], TCV_LUMA_SHIFT) + e->luma_bias;
	out[1] = vsraq_n_u16(out[1], fine[1], TCV_LUMA_SHIFT) + e->luma_bias;
}

#define WEIGH(bias, half, sums, weights)                                    \
	vmlal_lane_s16(vmlal_lane_s16(vmlal_lane_s16(bias, half((sums)[0]), \
						     weights, 0),           \
				      half((sums)[1]), weights, 1),         \
		       half((sums)[2]), weights, 2)

/* Each of @sums is four times the mean of a block. */
static __always_inline uint16x8_t chroma_of(const struct encoder *e,
					    const int16x8_t *sums, u32 c)
{
	int32x4_t low = WEIGH(e->chroma_bias, vget_low_s16, sums, e->chroma[c]);
	int32x4_t high =
		WEIGH(e->chroma_bias, vget_high_s16, sums, e->chroma[c]);

	return vcombine_u16(vqshrun_n_s32(low, TCV_CHROMA_SHIFT),
			    vqshrun_n_s32(high, TCV_CHROMA_SHIFT));
}

static __always_inline uint8x16_t high_bytes(uint16x8_t a, uint16x8_t b)
{
	return vuzpq_u8((uint8x16_t)a, (uint8x16_t)b).val[1];
}

static __always_inline void store_luma(u8 *row, size_t x,
				       const uint16x8_t *words, bool deep)
{
	if (deep) {
		vec_store(row + x * sizeof(u16), (vec)words[0]);
		vec_store(row + x * sizeof(u16) + VECTOR, (vec)words[1]);
	} else {
		vst1q_u8(row + x, high_bytes(words[0], words[1]));
	}
}

/* Makes eight samples of U and of V, from sample @x on. */
static __always_inline void make_chroma(const struct encoder *e,
					const int16x8_t *sums,
					u8 *const *chroma, size_t x)
{
	uint16x8_t u = chroma_of(e, sums, 0), v = chroma_of(e, sums, 1);

	if (!chroma[1]) {
		vec_store(chroma[0] + 2 * x, (vec)vsriq_n_u16(v, u, 8));
	} else if (e->deep) {
		vec_store(chroma[0] + x * sizeof(u16), (vec)u);
		vec_store(chroma[1] + x * sizeof(u16), (vec)v);
	} else {
		vst1_u8(chroma[0] + x, vshrn_n_u16(u, 8));
		vst1_u8(chroma[1] + x, vshrn_n_u16(v, 8));
	}
}

static __always_inline void encode_step(const struct encoder *e,
					const struct tcv_yuv_row *row, size_t x,
					u32 x_shift, u32 rows)
{
	int16x8_t sums[2][RGB];
	uint16x8_t luma[2][2];
	uint8x16x3_t in[2];

#pragma GCC unroll 2
	for (u32 r = 0; r < rows; r++)
		in[r] = load_colours(e, row->in[r], x);
#pragma GCC unroll 3
	for (u32 c = 0; c < RGB; c++) {
		uint8x16_t top = in[0].val[c];
		uint16x8_t sum = vshll_n_u8(vget_low_u8(top), 2);

		if (x_shift)
			sum = vpadalq_u8(vpaddlq_u8(top), in[rows - 1].val[c]);
		sums[0][c] = (int16x8_t)sum;
		sums[1][c] = (int16x8_t)vshll_n_u8(vget_high_u8(top), 2);
	}
#pragma GCC unroll 2
	for (u32 r = 0; r < rows; r++)
		luma_of(e, in[r], luma[r]);

	make_chroma(e, sums[0], row->chroma, x >> x_shift);
	if (!x_shift)
		make_chroma(e, sums[1], row->chroma, x + HALF);
#pragma GCC unroll 2
	for (u32 r = 0; r < rows; r++)
		store_luma(row->luma[r], x, luma[r], e->deep);
}

static __always_inline void
unpack_step(quad order, const struct tcv_yuv_row *row, size_t x, u32 rows)
{
	uint8x16_t sorted[2][2], pairs[2];

#pragma GCC unroll 4
	for (size_t i = 0; i < 2 * (size_t)rows; i++) {
		const u8 *in = row->in[i / 2] + 2 * x + i % 2 * VECTOR;

		sorted[i / 2][i % 2] =
			tcv_shuffle(tcv_load_alone(in), (uint8x16_t)order);
	}
#pragma GCC unroll 2
	for (u32 r = 0; r < rows; r++) {
		uint8x16_t a = sorted[r][0], b = sorted[r][1];

		vst1q_u8(row->luma[r] + x,
			 vcombine_u8(vget_low_u8(a), vget_low_u8(b)));
		pairs[r] = vcombine_u8(vget_high_u8(a), vget_high_u8(b));
	}
	if (rows > 1)
		pairs[0] = vrhaddq_u8(pairs[0], pairs[1]);
	if (!row->chroma[1]) {
		vst1q_u8(row->chroma[0] + x, pairs[0]);
		return;
	}
	vst1_u8(row->chroma[0] + x / 2, vmovn_u16((uint16x8_t)pairs[0]));
	vst1_u8(row->chroma[1] + x / 2, vshrn_n_u16((uint16x8_t)pairs[0], 8));
}

static __always_inline void zip(vec out[2], vec a, vec b)
{
	quad_zip(out, a, b, 1);
}

static __always_inline vec mean(vec a, vec b)
{
	return (vec)vrhaddq_u8((uint8x16_t)a, (uint8x16_t)b);
}

#include "kernels/generic/encode.h"

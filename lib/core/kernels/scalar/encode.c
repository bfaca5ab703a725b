// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The reference kernels that make YUV. */
#include "kernels/kernels.h"

static __always_inline s32 weigh(const s16 *weights, s32 a, s32 b, s32 c)
{
	return weights[0] * a + weights[1] * b + weights[2] * c;
}

static __always_inline void store_sample(u8 *row, size_t i, u32 value,
					 bool deep)
{
	if (deep)
		tcv_store16(row + i * sizeof(u16), value);
	else
		row[i] = value >> TCV_ENCODE_FRACTION;
}

static void encode_luma(const struct tcv_encoding how, const u8 *in, u8 *out,
			u32 count)
{
	in += how.skip;
	for (size_t i = 0; i < count; i++, in += how.pixel) {
		s32 sum = weigh(how.weights[0], in[0], in[1], in[2]);

		store_sample(out, i, (sum >> TCV_LUMA_SHIFT) + how.luma_bias,
			     how.deep);
	}
}

/* A block of fewer than four pixels counts each of them several times. */
static void encode_chroma(const struct tcv_encoding how,
			  const struct tcv_yuv_row row, u32 count)
{
	const size_t next = how.x_shift && count > 1 ? how.pixel : 0;
	const size_t step = row.chroma[1] ? 1 : 2;
	u8 *const out[] = { row.chroma[0], row.chroma[1] ?: row.chroma[0] + 1 };

	for (size_t i = 0; i << how.x_shift < count; i++) {
		size_t at = (i << how.x_shift) * how.pixel + how.skip;
		const u8 *top = row.in[0] + at;
		const u8 *bottom = row.in[1] ? row.in[1] + at : top;
		s32 sums[TCV_YUV_COMPONENTS];

		for (size_t c = 0; c < TCV_YUV_COMPONENTS; c++)
			sums[c] = top[c] + top[next + c] + bottom[c] +
				  bottom[next + c];
		for (u32 c = 0; c < 2; c++) {
			s32 sum = weigh(how.weights[1 + c], sums[0], sums[1],
					sums[2]);
			s32 value = (sum >> TCV_CHROMA_SHIFT) + how.chroma_bias;

			store_sample(out[c], i * step, clamp(value, 0, 0xffff),
				     how.deep);
		}
	}
}

void tcv_scalar_encode(const struct tcv_encoding *how,
		       const struct tcv_yuv_row *row, u32 count)
{
	encode_luma(*how, row->in[0], row->luma[0], count);
	if (row->in[1])
		encode_luma(*how, row->in[1], row->luma[1], count);
	encode_chroma(*how, *row, count);
}

void tcv_scalar_unpack422(const u8 *offsets, const struct tcv_yuv_row *row,
			  u32 count)
{
	const size_t step = row->chroma[1] ? 1 : 2;

	for (u32 r = 0; r < (row->in[1] ? 2U : 1U); r++) {
		const u8 *in = row->in[r] + offsets[0];
		u8 *out = row->luma[r];

		for (size_t i = 0; i < 2 * (size_t)count; i++)
			out[i] = in[2 * i];
	}
	for (u32 c = 0; c < 2; c++) {
		const u8 *top = row->in[0] + offsets[1 + c];
		const u8 *bottom = (row->in[1] ?: row->in[0]) + offsets[1 + c];
		u8 *out = row->chroma[1] ? row->chroma[c] : row->chroma[0] + c;

		for (size_t i = 0; i < count; i++)
			out[i * step] = (top[4 * i] + bottom[4 * i] + 1) / 2;
	}
}

void tcv_scalar_move_chroma(const struct tcv_chroma_move *move, u32 count)
{
	const struct tcv_chroma_move how = *move;
	const size_t spread = how.luma ? 2 : 1;
	const size_t in_pitch = how.in[1] ? 1 : 2;
	const size_t out_pitch = how.out[1] ? 1 : 2 * spread;

	for (size_t c = 0; c < 2; c++) {
		const u8 *in = how.in[1] ? how.in[c] :
					   how.in[0] + (c ^ how.swap);
		const u8 *other = in + how.other[how.in[1] ? c : 0];
		u8 *out = how.out[1] ? how.out[c] : how.out[0] + c * spread;

		out += how.luma && !how.luma_offset;
		for (size_t i = 0; i < count; i++) {
			u32 sum = (4 - how.quarters) * in[i * in_pitch] +
				  how.quarters * other[i * in_pitch];

			out[i * out_pitch] = (sum + 2) / 4;
		}
	}
	for (size_t i = 0; how.luma && i < 2 * (size_t)count; i++)
		how.out[0][2 * i + how.luma_offset] = how.luma[i];
}

void tcv_scalar_deepen(const struct tcv_deepening *deepening, u32 count)
{
	const struct tcv_deepening how = *deepening;

	for (u32 c = 0; c < 2 && how.in[c]; c++) {
		for (size_t i = 0; i < count; i++) {
			const u8 *in = how.in[c] + i * how.in_pitch;
			u32 value = how.size == 1 ?
					    (u32)*in << (TCV_DEEP_BITS - 8) :
					    tcv_round_deep(tcv_load16(in));

			tcv_store16(how.out[c] + i * how.out_pitch,
				    value << how.up);
		}
	}
}

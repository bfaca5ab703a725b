// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The reference kernels of colour conversion. */
#include "kernels/kernels.h"

struct colour {
	u32 of[TCV_YUV_COMPONENTS];
};

static __always_inline u32 saturate(s32 colour)
{
	return clamp(colour >> TCV_MATRIX_BITS, 0, 255);
}

static __always_inline struct colour convert(const struct tcv_matrix *m,
					     s32 luma, s32 cb, s32 cr)
{
	s32 y = max(luma - m->black, 0) * m->y + (1 << (TCV_MATRIX_BITS - 1));
	s32 u = cb - TCV_CHROMA_ZERO, v = cr - TCV_CHROMA_ZERO;

	return (struct colour){ { saturate(y + m->rv * v),
				  saturate(y + m->gu * u + m->gv * v),
				  saturate(y + m->bu * u) } };
}

void tcv_scalar_yuv_to_rgb(const struct tcv_matrix *matrix,
			   const u8 *const *yuv, u8 *const *rgb, u32 count)
{
	const struct tcv_matrix m = *matrix;

	for (u32 i = 0; i < count; i++) {
		struct colour pixel =
			convert(&m, yuv[0][i], yuv[1][i], yuv[2][i]);

		rgb[0][i] = pixel.of[0];
		rgb[1][i] = pixel.of[1];
		rgb[2][i] = pixel.of[2];
	}
}

void tcv_scalar_narrow10(const u8 *words, ptrdiff_t ahead, u8 *out, u32 count)
{
	for (size_t i = 0; i < count; i++)
		out[i] = tcv_deep_sample(words + i * sizeof(u16));
}

/* The left or right tap of output @i of a block, in one source row. */
static struct colour convert_tap(const struct tcv_yuv_taps *taps,
				 const struct tcv_tap_block *block,
				 const u8 *const *row, u32 i, u32 right)
{
	const u32 lane = tcv_tap_lane(taps->row.order, i, right);
	const u8 chroma = taps->row.order == TCV_BLOCK_PAIRED ?
				  block->chroma[lane] :
				  block->chroma16[lane];
	const size_t y = block->windows[0][i / 2] + (u8)block->luma[lane];
	const size_t c = block->windows[1][i / 2] + chroma;

	return convert(taps->matrix, row[0][y], row[1][c], row[2][c]);
}

static struct colour blend_taps(const struct tcv_yuv_taps *taps,
				const struct tcv_tap_block *block, u32 i)
{
	const u32 bits = TCV_TAP_WEIGHT_BITS + TCV_WEIGHT_BITS;
	struct colour sums = {};

	for (u32 tap = 0; tap < 4; tap++) {
		const u32 right = tap % 2, below = tap / 2;
		const u32 lane = tcv_tap_weight_lane(taps->row.order, i, right);
		struct colour pixel =
			convert_tap(taps, block,
				    below ? taps->bottom : taps->top, i, right);
		u32 weight = below ? taps->weight :
				     TCV_WEIGHT_ONE - taps->weight;

		for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++)
			sums.of[c] +=
				pixel.of[c] * block->weights[lane] * weight;
	}
	for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++)
		sums.of[c] = (sums.of[c] + BIT(bits - 1)) >> bits;
	return sums;
}

void tcv_scalar_yuv_blend(const struct tcv_yuv_taps *taps, u8 *const *rgb,
			  u32 count)
{
	const struct tcv_tap_block *block = taps->row.blocks;

	for (u32 next = 0; next < count; next += TCV_TAP_OUTPUTS, block++) {
		size_t at = min(next, count - TCV_TAP_OUTPUTS);

		for (u32 i = 0; i < TCV_TAP_OUTPUTS; i++) {
			struct colour pixel = blend_taps(taps, block, i);

			for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++)
				rgb[c][at + i] = pixel.of[c];
		}
	}
}

void tcv_scalar_to_gray(const struct tcv_gray *gray, const u8 *const *planes,
			u8 *out, u32 count)
{
	for (u32 i = 0; i < count; i++) {
		u32 sum = BIT(TCV_MATRIX_BITS - 1);

		for (u32 c = 0; c < gray->planes; c++)
			sum += (max_t(u32, planes[c][i], gray->black) -
				gray->black) *
			       gray->weights[c];
		out[i] = min(sum >> TCV_MATRIX_BITS, 255U);
	}
}

/* Both pixels of pair @i of a row. */
static __always_inline void convert_pair(const struct tcv_matrix *matrix,
					 enum tcv_packing packing,
					 const u8 *const *row, size_t i,
					 struct colour *pair)
{
	size_t luma = tcv_luma_pitch(packing),
	       chroma = i * tcv_chroma_pitch(packing);

	pair[0] = convert(matrix, row[0][2 * i * luma], row[1][chroma],
			  row[2][chroma]);
	pair[1] = convert(matrix, row[0][(2 * i + 1) * luma], row[1][chroma],
			  row[2][chroma]);
}

static void row_to_rgb(const struct tcv_subsampled *rows, const u8 *const *row,
		       u8 *const *rgb, u32 pairs)
{
	const struct tcv_matrix matrix = *rows->matrix;

	for (size_t i = 0; i < pairs; i++) {
		struct colour pair[2];

		convert_pair(&matrix, rows->packing, row, i, pair);
#pragma GCC unroll 3
		for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++)
			tcv_store16(rgb[c] + 2 * i,
				    pair[0].of[c] | pair[1].of[c] << 8);
	}
}

void tcv_scalar_subsampled_to_rgb(const struct tcv_subsampled *rows,
				  u8 *const *rgb, u32 pairs)
{
	row_to_rgb(rows, rows->top, rgb, pairs);
	if (rows->bottom[0])
		row_to_rgb(rows, rows->bottom, rgb + TCV_YUV_COMPONENTS, pairs);
}

void tcv_scalar_subsampled_halve(const struct tcv_subsampled *rows,
				 u8 *const *rgb, u32 pairs)
{
	const struct tcv_matrix matrix = *rows->matrix;

	for (size_t i = 0; i < pairs; i++) {
		struct colour top[2], bottom[2];

		convert_pair(&matrix, rows->packing, rows->top, i, top);
		convert_pair(&matrix, rows->packing, rows->bottom, i, bottom);
#pragma GCC unroll 3
		for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++)
			rgb[c][i] = (top[0].of[c] + top[1].of[c] +
				     bottom[0].of[c] + bottom[1].of[c] + 2) /
				    4;
	}
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The reference kernels that convert YUV where it lies. */
#include "colour.h"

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

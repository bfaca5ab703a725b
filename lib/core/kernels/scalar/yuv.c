// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The reference kernels of colour conversion. */
#include "colour.h"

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

void tcv_scalar_yuv_blend(const struct tcv_yuv_taps *taps, u8 *const *rgb,
			  u32 count)
{
	const u32 one = TCV_WEIGHT_ONE;

	for (size_t x = 0; x < count; x++) {
		u32 sums[TCV_YUV_COMPONENTS] = {};

		for (u32 tap = 0; tap < 4; tap++) {
			const u8 *const *row = tap / 2 ? taps->bottom :
							 taps->top;
			size_t i = 2 * x + tap % 2;
			struct colour pixel = convert(taps->matrix, row[0][i],
						      row[1][i], row[2][i]);
			u32 x_weight = taps->weights[x] >>
					       tap % 2 * TCV_WEIGHT_BITS &
				       0xff;
			u32 y_weight = tap / 2 ? taps->weight :
						 one - taps->weight;

			for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++)
				sums[c] += pixel.of[c] * x_weight * y_weight;
		}
		for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++)
			rgb[c][x] = (sums[c] + one * one / 2) / (one * one);
	}
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "convert.h"

/* OpenCV's weights, which have 15 fractional bits. */
#define WEIGHT(q15) ((q15) << (TCV_MATRIX_BITS - 15))
#define RED WEIGHT(9798)
#define GREEN WEIGHT(19235)
#define BLUE WEIGHT(3735)

static const struct tcv_gray from_rgb = { 0, 3, { RED, GREEN, BLUE } };
static const struct tcv_gray from_bgr = { 0, 3, { BLUE, GREEN, RED } };

void tcv_conversion_choose(struct tcv_conversion *conversion,
			   struct tcv_frame *frame, u32 channels, bool reversed)
{
	const struct tcv_matrix *matrix = frame->matrix;

	*conversion = (struct tcv_conversion){ .planes = 1 };
	if (channels == 1 && matrix) {
		conversion->gray =
			(struct tcv_gray){ matrix->black, 1, { matrix->y } };
		frame->count = 1;
	} else if (channels == 1 && frame->channels > 1) {
		conversion->gray = frame->reversed ? from_bgr : from_rgb;
		tcv_frame_split(frame);
	} else {
		conversion->matrix = matrix;
		conversion->planes = frame->count;
		conversion->reversed = matrix ? reversed : frame->reversed;
	}
}

void tcv_convert(const struct tcv_conversion *conversion,
		 const struct tcv_kernels *kernels, const u8 *const *samples,
		 u8 *const *planes, u32 count)
{
	if (conversion->matrix) {
		u8 *rgb[3];

		tcv_rgb_planes(conversion, planes, 0, rgb);
		kernels->yuv_to_rgb(conversion->matrix, samples, rgb, count);
	} else if (conversion->gray.planes) {
		kernels->to_gray(&conversion->gray, samples, planes[0], count);
	} else {
		for (u32 p = 0; p < conversion->planes; p++)
			kernels->copy(planes[p], samples[p], count);
	}
}

u8 tcv_gray_of(const u8 *rgb)
{
	const u8 *const planes[] = { rgb, rgb + 1, rgb + 2 };
	u8 gray;

	tcv_scalar_to_gray(&from_rgb, planes, &gray, 1);
	return gray;
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "convert.h"

/* OpenCV's weights, which have %TCV_GRAY16_BITS fractional bits. */
#define RED 9798
#define GREEN 19235
#define BLUE 3735
#define FINE(weight) ((weight) << (TCV_MATRIX_BITS - TCV_GRAY16_BITS))

static const struct tcv_gray from_rgb = {
	.planes = 3,
	.weights = { FINE(RED), FINE(GREEN), FINE(BLUE) },
};

static const struct tcv_gray from_bgr = {
	.planes = 3,
	.weights = { FINE(BLUE), FINE(GREEN), FINE(RED) },
};

static const u32 from_rgb16[] = { RED, GREEN, BLUE };
static const u32 from_bgr16[] = { BLUE, GREEN, RED };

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

u16 tcv_gray16_of(const u16 *rgb)
{
	u16 gray;

	tcv_scalar_to_gray16(from_rgb16, (const u8 *)rgb, 3, (u8 *)&gray, 1);
	return gray;
}

void tcv_convert16(const struct tcv_frame *frame,
		   const struct tcv_kernels *kernels, const u8 *in, u8 *out,
		   u32 count)
{
	if (frame->channels > 1) {
		kernels->to_gray16(frame->reversed ? from_bgr16 : from_rgb16,
				   in, frame->channels, out, count);
		return;
	}
	for (; count; count--, in += sizeof(u16), out += 3 * sizeof(u16)) {
		u32 gray = tcv_load16(in);

		tcv_store32(out, gray << 16 | gray);
		tcv_store16(out + sizeof(u32), gray);
	}
}

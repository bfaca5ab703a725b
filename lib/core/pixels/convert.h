/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Conversion of a frame's components to the planes of a row. */
#ifndef TCV_CONVERT_H
#define TCV_CONVERT_H

#include "frame.h"

/**
 * struct tcv_conversion - What is done to the samples of a frame
 * @matrix: The YUV to RGB matrix, or NULL.
 * @gray: The weights of gray, if it has planes. With neither, samples are copied.
 * @planes: The number of output planes.
 * @reversed: The output is in blue-first order.
 */
struct tcv_conversion {
	const struct tcv_matrix *matrix;
	struct tcv_gray gray;
	u32 planes;
	bool reversed;
};

/*
 * Chooses how to convert @frame to @channels channels, in @reversed order if
 * that is free. It narrows @frame to the components that have to be read.
 */
void tcv_conversion_choose(struct tcv_conversion *conversion,
			   struct tcv_frame *frame, u32 channels,
			   bool reversed);

void tcv_convert(const struct tcv_conversion *conversion,
		 const struct tcv_kernels *kernels, const u8 *const *samples,
		 u8 *const *planes, u32 count);

/* Points @rgb at pixel @x of the red, green and blue members of @planes. */
static inline void tcv_rgb_planes(const struct tcv_conversion *conversion,
				  u8 *const *planes, size_t x, u8 **rgb)
{
	bool reversed = conversion->reversed;

	rgb[0] = planes[reversed ? 2 : 0] + x;
	rgb[1] = planes[1] + x;
	rgb[2] = planes[reversed ? 0 : 2] + x;
}

/* The gray of one pixel of R, G and B. */
u8 tcv_gray_of(const u8 *rgb);

/* As tcv_gray_of(), for values of up to 16 bits. */
u16 tcv_gray16_of(const u16 *rgb);

/*
 * Converts interleaved 16-bit pixels of @frame: colours to gray, and gray to
 * three colours.
 */
void tcv_convert16(const struct tcv_frame *frame,
		   const struct tcv_kernels *kernels, const u8 *in, u8 *out,
		   u32 count);

/* Where channel @c of @channels goes when their order is reversed. Alpha stays. */
static inline u32 tcv_reversed_channel(u32 c, u32 channels)
{
	u32 last = min(channels, 3U) - 1;

	return c <= last ? last - c : c;
}

#endif /* TCV_CONVERT_H */

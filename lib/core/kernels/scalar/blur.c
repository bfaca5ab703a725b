// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The reference kernels that blur 8-bit elements. */
#include "kernels/kernels.h"

static u32 weigh(u32 pair, u32 weight)
{
	return (pair * weight + BIT(TCV_BLUR_WEIGHT_BITS - 1)) >>
	       TCV_BLUR_WEIGHT_BITS;
}

void tcv_scalar_blur_v(const struct tcv_blur_pairs *pairs,
		       const u8 *const *middle, size_t at, u16 *line, u32 count)
{
	for (u32 i = 0; i < count; i++, at++) {
		u32 sum = 0;

		for (s32 n = 0; n < (s32)pairs->count; n++)
			sum += weigh((middle[-n][at] + middle[n][at])
					     << TCV_BLUR_LINE_BITS,
				     pairs->weights[n]);
		line[i] = sum;
	}
}

void tcv_scalar_blur_h(const struct tcv_blur_pairs *pairs, const u16 *line,
		       size_t channels, u8 *out, u32 count)
{
	for (u32 i = 0; i < count; i++, line++) {
		u32 sum = BIT(TCV_BLUR_LINE_BITS - 1);

		for (size_t n = 0; n < pairs->count; n++)
			sum += weigh(*(line - n * channels) +
					     line[n * channels],
				     pairs->weights[n]);
		out[i] = sum >> TCV_BLUR_LINE_BITS;
	}
}

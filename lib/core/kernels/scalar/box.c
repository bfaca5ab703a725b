// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The reference kernels of area scaling by small whole ratios. */
#include "kernels/kernels.h"

static __always_inline u8 mean(const struct tcv_box *box, const u16 *line)
{
	u32 sum = box->half;

	for (size_t tap = 0; tap < box->taps; tap++)
		sum += line[tap * box->channels];
	return sum * box->inverse >> (15 + box->shift);
}

void tcv_scalar_box(const struct tcv_box *box, const u16 *line, u8 *means,
		    u32 count)
{
	const struct tcv_box how = *box;

	for (size_t i = 0; i < count; i++)
		means[i] = mean(&how, line + i);
}

void tcv_scalar_box_pixels(const struct tcv_box *box, const u16 *line, u8 *out,
			   u32 count)
{
	const struct tcv_box how = *box;

	for (; count; count--, line += (size_t)how.taps * how.channels)
		for (size_t c = 0; c < how.channels; c++)
			*out++ = mean(&how, line + c);
}

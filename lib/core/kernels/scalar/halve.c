// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The reference kernel of means of two by two pixels. */
#include "kernels/kernels.h"

void tcv_scalar_halve(const struct tcv_row_pair *rows, u32 channels, u8 *out,
		      u32 count)
{
	const u8 *top = rows->top, *bottom = rows->bottom, *end = out + count;

	for (; out < end; top += 2 * channels, bottom += 2 * channels)
		for (u32 c = 0; c < channels; c++)
			*out++ = (top[c] + top[c + channels] + bottom[c] +
				  bottom[c + channels] + 2) /
				 4;
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The reference kernel of area scaling by small whole ratios. */
#include "kernels/kernels.h"

void tcv_scalar_box(const struct tcv_box *box, const u16 *line, u8 *means,
		    u32 count)
{
	const struct tcv_box how = *box;

	for (size_t i = 0; i < count; i++) {
		u32 sum = how.half;

		for (size_t tap = 0; tap < how.taps; tap++)
			sum += line[i + tap * how.channels];
		means[i] = sum * how.inverse >> (15 + how.shift);
	}
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The reference kernel of demosaicing. */
#include "kernels/kernels.h"

void tcv_scalar_demosaic(const u8 *const *rows, ptrdiff_t ahead,
			 u8 *const *colours, u32 pairs)
{
	const u8 *const in[] = { rows[0], rows[1], rows[2] };
	u8 *const out[] = { colours[0], colours[1], colours[2] };

	for (ptrdiff_t x = 0; x < 2 * (ptrdiff_t)pairs; x += 2) {
		u8 first[TCV_MOSAIC_COLOURS], second[TCV_MOSAIC_COLOURS];

		tcv_demosaic_pixel(in, x - 1, x, x + 1, false, first);
		tcv_demosaic_pixel(in, x, x + 1, x + 2, true, second);
#pragma GCC unroll 3
		for (u32 c = 0; c < TCV_MOSAIC_COLOURS; c++)
			tcv_store16(out[c] + x, first[c] | second[c] << 8);
	}
}

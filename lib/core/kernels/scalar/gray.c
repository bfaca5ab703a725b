// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The reference kernel of conversion to gray. */
#include "kernels/kernels.h"

void tcv_scalar_to_gray(const struct tcv_gray *gray, const u8 *const *planes,
			u8 *out, u32 count)
{
	for (u32 i = 0; i < count; i++) {
		u32 sum = BIT(TCV_MATRIX_BITS - 1);

		for (u32 c = 0; c < gray->planes; c++)
			sum += (max_t(u32, planes[c][i], gray->black) -
				gray->black) *
			       gray->weights[c];
		out[i] = min(sum >> TCV_MATRIX_BITS, 255U);
	}
}

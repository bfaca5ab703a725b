/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#include "kernels/kernels.h"

#define LANES (VEC_BYTES / 4)

static __always_inline void gray_as(const struct tcv_gray gray,
				    const u8 *const *planes, u8 *out, u32 count,
				    u32 plane_count)
{
	const vec black = vec_splat(gray.black, 4);
	const u8 *in[TCV_YUV_COMPONENTS];

	for (u32 c = 0; c < plane_count; c++)
		in[c] = planes[c];

	for (size_t next = 0; next < count; next += LANES) {
		size_t at = min_t(size_t, next, count - LANES);
		vec sum = vec_splat(BIT(TCV_MATRIX_BITS - 1), 4);

#pragma GCC unroll 3
		for (u32 c = 0; c < plane_count; c++)
			sum += (vec_max(vec_load_wide(in[c] + at, 1, 4), black,
					4) -
				black) *
			       gray.weights[c];
		sum >>= TCV_MATRIX_BITS;
		vec_store_narrow(out + at, sum | -(sum >> 8), 1, 4);
	}
}

void TCV_KERNEL(to_gray)(const struct tcv_gray *gray, const u8 *const *planes,
			 u8 *out, u32 count)
{
	if (count < LANES)
		tcv_scalar_to_gray(gray, planes, out, count);
	else if (gray->planes == 1)
		gray_as(*gray, planes, out, count, 1);
	else
		gray_as(*gray, planes, out, count, TCV_YUV_COMPONENTS);
}

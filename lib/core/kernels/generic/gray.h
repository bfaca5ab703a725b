/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#include "kernels/kernels.h"

#define LANES (VEC_BYTES / 4)

/* A weight is cut here, so that its products with a byte fit 16-bit lanes. */
#define FINE_BITS 13
#define COARSE_BITS (TCV_MATRIX_BITS - FINE_BITS)

static __always_inline vec stretch(const struct tcv_gray *gray, const u8 *in)
{
	const vec black = vec_splat(gray->black, 2);
	const vec coarse = vec_splat(gray->weights[0] >> FINE_BITS, 2);
	const vec fine = vec_splat(gray->weights[0] << (16 - FINE_BITS), 2);
	vec value =
		vec_sub(vec_max(vec_load_wide(in, 1, 2), black, 2), black, 2);
	vec_u16 sum = (vec_u16)vec_mul(value, coarse, 2) +
		      (vec_u16)vec_mul_high(value, fine, 2);

	sum = (sum + (u16)BIT(COARSE_BITS - 1)) >> COARSE_BITS;
	return (vec)((sum | -(sum >> 8)) & 0xff);
}

static void from_luma(const struct tcv_gray gray, const u8 *in, u8 *out,
		      u32 count)
{
	for (size_t next = 0; next < count; next += VEC_BYTES) {
		size_t at = min_t(size_t, next, count - VEC_BYTES);

		vec_store_bytes(out + at, stretch(&gray, in + at),
				stretch(&gray, in + at + VEC_BYTES / 2));
	}
}

static void from_colours(const struct tcv_gray gray, const u8 *const *planes,
			 u8 *out, u32 count)
{
	const vec black = vec_splat(gray.black, 4);
	const u8 *const in[] = { planes[0], planes[1], planes[2] };

	for (size_t next = 0; next < count; next += LANES) {
		size_t at = min_t(size_t, next, count - LANES);
		vec sum = vec_splat(BIT(TCV_MATRIX_BITS - 1), 4);

#pragma GCC unroll 3
		for (u32 c = 0; c < ARRAY_SIZE(in); c++)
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
	if (count < (gray->planes == 1 ? VEC_BYTES : LANES))
		tcv_scalar_to_gray(gray, planes, out, count);
	else if (gray->planes == 1)
		from_luma(*gray, planes[0], out, count);
	else
		from_colours(*gray, planes, out, count);
}

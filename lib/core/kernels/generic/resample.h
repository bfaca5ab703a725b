/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The general resampler's kernels. Each byte of a 32-bit lane has a sum of its
 * own: a 16-bit element needs 40 bits, so its two bytes are summed apart.
 */
#include "kernels/kernels.h"

#define PARTS 4

static __always_inline vec saturated(vec_s32 sum, u32 bits, u32 most)
{
	return vec_min_s32(vec_max_s32((vec)(sum >> bits), (vec){}),
			   vec_splat(most, 4));
}

static __always_inline vec results(const vec *sums, u32 size)
{
	vec all = {};

#pragma GCC unroll 4
	for (u32 i = 0; i < PARTS; i += size) {
		vec_s32 sum = (vec_s32)sums[i];

		if (size == 2)
			sum = (sum >> 8) + (vec_s32)sums[i + 1];
		all |= saturated(sum, TCV_RESAMPLE_BITS + 8 - 8 * size,
				 BIT(8 * size) - 1)
		       << 8 * i;
	}
	return all;
}

static __always_inline void weigh(const struct tcv_resample_taps taps,
				  u8 *carry, u8 *out, size_t bytes, u32 size)
{
	const vec half = vec_splat(BIT(TCV_RESAMPLE_BITS - 1), 4);
	const vec odd = size == 1 ? half : (vec){};
	const vec signs = vec_splat(taps.sign, size);

	for (size_t next = 0; next < bytes; next += VEC_BYTES) {
		size_t at = min_t(size_t, next, bytes - VEC_BYTES);
		vec sums[PARTS] = { half, odd, half, odd };

		if (taps.resume)
			__builtin_memcpy(sums, carry + next * PARTS,
					 sizeof(sums));
		for (size_t tap = 0; tap < taps.count; tap++) {
			vec lanes = vec_load(taps.src + tap * taps.step + at) ^
				    signs;

#pragma GCC unroll 4
			for (u32 i = 0; i < PARTS; i++)
				sums[i] += (lanes >> 8 * i & 0xff) *
					   (u32)taps.weights[tap];
		}
		if (taps.finish)
			vec_store(out + at, results(sums, size) ^ signs);
		else
			__builtin_memcpy(carry + next * PARTS, sums,
					 sizeof(sums));
	}
}

void TCV_KERNEL(resample8)(const struct tcv_resample_taps *taps, void *carry,
			   u8 *out, u32 count)
{
	if (count < VEC_BYTES)
		tcv_scalar_resample8(taps, carry, out, count);
	else
		weigh(*taps, carry, out, count, 1);
}

void TCV_KERNEL(resample16)(const struct tcv_resample_taps *taps, void *carry,
			    u8 *out, u32 count)
{
	if (count < VEC_BYTES / 2)
		tcv_scalar_resample16(taps, carry, out, count);
	else
		weigh(*taps, carry, out, 2 * (size_t)count, 2);
}

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The resampler's kernel for 16-bit elements. A sum needs 40 bits, so the high
 * and the low bytes are summed apart, in 32 bits each.
 */
#include "kernels/kernels.h"

#define LANES (VEC_BYTES / 2)

/* The even and the odd elements of a vector. */
#define PARTS 2

struct sums {
	vec low[PARTS];
	vec high[PARTS];
};

static __always_inline void add_tap(struct sums *sums, vec pairs, u32 weight)
{
	sums->low[0] += (pairs & 0xff) * weight;
	sums->high[0] += (pairs >> 8 & 0xff) * weight;
	sums->low[1] += (pairs >> 16 & 0xff) * weight;
	sums->high[1] += (pairs >> 24) * weight;
}

static __always_inline vec result(vec low, vec high)
{
	vec_s32 sum = (vec_s32)high + ((vec_s32)low >> 8);

	return vec_min_s32(vec_max_s32((vec)(sum >> (TCV_RESAMPLE_BITS - 8)),
				       (vec){}),
			   vec_splat(0xffff, 4));
}

static __always_inline void weigh(const struct tcv_resample_taps taps,
				  u8 *carry, u8 *out, u32 count)
{
	const vec half = vec_splat(BIT(TCV_RESAMPLE_BITS - 1), 4);
	const vec signs = vec_splat(taps.sign, 2);

	for (size_t next = 0; next < count;
	     next += LANES, carry += sizeof(struct sums)) {
		size_t at = min_t(size_t, next, count - LANES) * sizeof(u16);
		struct sums sums = { .low = { half, half } };

		if (taps.resume)
			__builtin_memcpy(&sums, carry, sizeof(sums));
		for (size_t tap = 0; tap < taps.count; tap++)
			add_tap(&sums,
				vec_load(taps.src + tap * taps.step + at) ^
					signs,
				taps.high[tap] * 65536 + taps.low[tap]);
		if (taps.finish)
			vec_store(out + at,
				  (result(sums.low[0], sums.high[0]) |
				   result(sums.low[1], sums.high[1]) << 16) ^
					  signs);
		else
			__builtin_memcpy(carry, &sums, sizeof(sums));
	}
}

void TCV_KERNEL(resample16)(const struct tcv_resample_taps *taps, void *carry,
			    u8 *out, u32 count)
{
	if (count < LANES)
		tcv_scalar_resample16(taps, carry, out, count);
	else
		weigh(*taps, carry, out, count);
}

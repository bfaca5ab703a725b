// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The resampler's reference kernels. */
#include "kernels/kernels.h"

static __always_inline void weigh(const struct tcv_resample_taps taps,
				  s64 *carry, u8 *out, u32 count, u32 size)
{
	for (size_t i = 0; i < count; i++) {
		s64 sum = taps.resume ? carry[i] : 1 << (TCV_RESAMPLE_BITS - 1);
		const u8 *src = taps.src + i * size;

		for (size_t tap = 0; tap < taps.count; tap++)
			sum += (s64)(tcv_load_sized(src + tap * taps.step,
						    size) ^
				     taps.sign) *
			       taps.weights[tap];
		if (!taps.finish) {
			carry[i] = sum;
			continue;
		}
		sum = clamp_t(s64, sum >> TCV_RESAMPLE_BITS, 0,
			      BIT(8 * size) - 1);
		tcv_store_sized(out + i * size, sum ^ taps.sign, size);
	}
}

void tcv_scalar_resample8(const struct tcv_resample_taps *taps, void *carry,
			  u8 *out, u32 count)
{
	weigh(*taps, carry, out, count, 1);
}

void tcv_scalar_resample16(const struct tcv_resample_taps *taps, void *carry,
			   u8 *out, u32 count)
{
	weigh(*taps, carry, out, count, 2);
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Copies of chosen bytes for NEON. */
#include "neon.h"

#define TOGETHER 4UL

/* With the loads of several groups first, neighbouring ones are made as one. */
void tcv_neon_gather(const struct tcv_groups *groups, const u8 *row, u8 *out)
{
	const u32 *windows = groups->windows, *end = windows + groups->count;
	const size_t bytes = groups->bytes;
	const u8 *taps = groups->taps;

	for (u32 n = groups->count / TOGETHER; n; n--) {
		uint8x16_t chosen[TOGETHER];

#pragma GCC unroll 4
		for (size_t i = 0; i < TOGETHER; i++)
			chosen[i] = tcv_choose(row + windows[i],
					       vld1q_u8(taps +
							i * TCV_GROUP_BYTES));
#pragma GCC unroll 4
		for (size_t i = 0; i < TOGETHER; i++)
			vst1q_u8(out + i * bytes, chosen[i]);
		windows += TOGETHER;
		taps += TOGETHER * TCV_GROUP_BYTES;
		out += TOGETHER * bytes;
	}
	for (; windows < end; windows++, taps += TCV_GROUP_BYTES, out += bytes)
		vst1q_u8(out, tcv_choose(row + *windows, vld1q_u8(taps)));
}

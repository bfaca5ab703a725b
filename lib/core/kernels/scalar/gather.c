// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The reference kernels that copy chosen bytes. */
#include "kernels/kernels.h"

void tcv_scalar_gather(const struct tcv_groups *groups, const u8 *row, u8 *out)
{
	for (size_t n = 0; n < groups->count; n++) {
		const u8 *taps = groups->taps + n * TCV_GROUP_BYTES;

		for (u32 i = 0; i < groups->bytes; i++)
			*out++ = row[groups->windows[n] + taps[i]];
	}
}

void tcv_scalar_gather_two(const struct tcv_groups *groups,
			   const u8 *const rows[2], u8 *const out[2])
{
	tcv_scalar_gather(groups, rows[0], out[0]);
	tcv_scalar_gather(groups, rows[1], out[1]);
}

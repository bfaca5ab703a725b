// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Copies of chosen bytes for NEON. */
#include "order.h"
#include "windows.h"

#define TOGETHER 4UL

static __always_inline void gather_four(const u32 *windows, const u8 *taps,
					const u8 *const *rows, u32 row_count,
					u8 *const *out, size_t bytes,
					const u8 *const *next)
{
	const u32 at[] = { windows[0], windows[1], windows[2], windows[3] };
	uint8x16_t order[TOGETHER], chosen[2 * TOGETHER];

	IN_TURN(i, TOGETHER)
		order[i] = tcv_load_alone(taps + (size_t)i * TCV_GROUP_BYTES);
	IN_TURN(r, row_count)
		tcv_choose_four(chosen + r * TOGETHER, rows[r], at, order);

	/* Two windows are a cache line or so. A prefetch can issue beside a store. */
	IN_TURN(i, row_count * TOGETHER) {
		vst1q_u8(out[i / TOGETHER] + i % TOGETHER * bytes, chosen[i]);
		if (i % 2 == 0)
			tcv_fetch_window(next[i / TOGETHER], at[i % TOGETHER]);
		tcv_in_order();
	}
}

static __always_inline void gather_rows(struct tcv_groups groups,
					const u8 *const *rows, u32 row_count,
					u8 **out)
{
	const u32 *windows = groups.windows, *end = windows + groups.count;
	const size_t bytes = groups.bytes;
	const u8 *const next[] = { tcv_row_ahead(rows[0], groups.ahead),
				   tcv_row_ahead(rows[row_count - 1],
						 groups.ahead) };
	const u8 *taps = groups.taps;

	for (u32 n = groups.count / TOGETHER; n; n--) {
		gather_four(windows, taps, rows, row_count, out, bytes, next);
		windows += TOGETHER;
		taps += TOGETHER * TCV_GROUP_BYTES;
#pragma GCC unroll 2
		for (u32 r = 0; r < row_count; r++)
			out[r] += TOGETHER * bytes;
	}
	for (; windows < end; windows++, taps += TCV_GROUP_BYTES) {
#pragma GCC unroll 2
		for (u32 r = 0; r < row_count; r++) {
			vst1q_u8(out[r], tcv_choose(rows[r] + *windows,
						    vld1q_u8(taps)));
			out[r] += bytes;
		}
	}
}

void tcv_neon_gather(const struct tcv_groups *groups, const u8 *row, u8 *out)
{
	gather_rows(*groups, &row, 1, &out);
}

void tcv_neon_gather_two(const struct tcv_groups *groups,
			 const u8 *const rows[2], u8 *const out[2])
{
	gather_rows(*groups, (const u8 *[]){ rows[0], rows[1] }, 2,
		    (u8 *[]){ out[0], out[1] });
}

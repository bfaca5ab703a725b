/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The loop of the kernel that converts and blends taps. A back end gives the step:
 * struct sampling, which begin_row() fills in, and blend_block(). That may look
 * at the next block, which for the last is the same one.
 */
#include "kernels/prefetch.h"

/*
 * U and V take turns. If they are interleaved, that asks twice as often, and
 * their row is twice as long.
 */
static __always_inline void fetch_next(const struct tcv_yuv_taps *taps,
				       const struct tcv_tap_block *block,
				       bool wide)
{
	const u32 middle = TCV_TAP_OUTPUTS / 4;

#pragma GCC unroll 2
	for (u32 r = 0; r < 2; r++) {
		tcv_prefetch(taps->next[r][0] + block->windows[0][0]);
		if (wide)
			tcv_prefetch(taps->next[r][0] +
				     block->windows[0][middle]);
		tcv_prefetch(taps->next[r][1] + block->windows[1][0]);
		tcv_prefetch(taps->next[r][2] + block->windows[1][middle]);
	}
}

/* @taps is passed by value, so that stores to @rgb cannot alias it. */
static __always_inline void blend_with(const struct tcv_yuv_taps taps,
				       u8 *const *rgb, size_t count, bool wide,
				       bool shared)
{
	const struct tcv_tap_block *block = taps.row.blocks;
	u8 *const out[] = { rgb[0], rgb[1], rgb[2] };
	const struct tcv_tap_form form = { wide, shared };
	struct sampling how;

	begin_row(&how, &taps, form);
	for (size_t at = 0, last = count - TCV_TAP_OUTPUTS;;) {
		const struct tcv_tap_block *next = block + (at < last);

		fetch_next(&taps, block, wide);
		blend_block(&how, &taps, block, next, out, at, form);
		if (at == last)
			return;
		at = min(at + TCV_TAP_OUTPUTS, last);
		block = next;
	}
}

/* Each form is a function, or the stack would have to hold what all of them spill. */
#define BLEND_FORM(name, wide, shared)                                   \
	static __attribute__((__noinline__)) void                        \
	name(const struct tcv_yuv_taps *taps, u8 *const *rgb, u32 count) \
	{                                                                \
		blend_with(*taps, rgb, count, wide, shared);             \
	}

BLEND_FORM(blend_near, false, false)
BLEND_FORM(blend_near_shared, false, true)
BLEND_FORM(blend_wide, true, false)
BLEND_FORM(blend_wide_shared, true, true)

void TCV_KERNEL(yuv_blend)(const struct tcv_yuv_taps *taps, u8 *const *rgb,
			   u32 count)
{
	const bool shared = taps->top[1] == taps->bottom[1];

	if (taps->row.wide)
		(shared ? blend_wide_shared : blend_wide)(taps, rgb, count);
	else
		(shared ? blend_near_shared : blend_near)(taps, rgb, count);
}

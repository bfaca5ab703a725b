// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Bilinear, pixel by pixel: for any pixel size and any row kernels. */
#include "bilinear.h"

static void pixel_plan(const struct tcv_pass *pass, u64 *arena)
{
	u32 flags = TCV_BILINEAR_PER_PIXEL;

	if (tcv_bilinear_must_select(pass, pass->kernels->window))
		flags |= TCV_BILINEAR_SELECTS;
	tcv_bilinear_plan(pass, flags, tcv_bilinear_select, arena);
}

static __always_inline void blend(struct tcv_bilinear_cursor *cursor,
				  struct tcv_row_pair *rows, u8 *out)
{
	tcv_bilinear_plan_of(cursor)
		->by_pixel(&tcv_bilinear_strip_of(cursor)->columns, rows, out);
}

static u32 row_selected(void *cursor, u32 position, u8 *const *out)
{
	return tcv_bilinear_row_held(cursor, position, out, tcv_bilinear_read,
				     blend, false);
}

static u32 row_in_place(void *cursor, u32 position, u8 *const *out)
{
	return tcv_bilinear_row_in_place(cursor, position, out, blend);
}

static bool pixel_run(void *cursor, s32 *budget)
{
	if (tcv_bilinear_plan_of(cursor)->selects)
		return tcv_strips_run(cursor, budget, row_selected);
	return tcv_strips_run(cursor, budget, row_in_place);
}

const struct tcv_sampler tcv_bilinear_pixel_sampler =
	TCV_BILINEAR_SAMPLER(pixel_plan, pixel_run);

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Bilinear for small 8-bit pixels, when a source row serves several output rows.
 * Its horizontal pass is done once, by shuffles, and the sums are stored.
 */
#include "bilinear.h"

static void separable_plan(const struct tcv_pass *pass, u64 *arena)
{
	bool selects = tcv_bilinear_must_select(pass, pass->kernels->window);

	tcv_bilinear_plan(pass, selects ? TCV_BILINEAR_SELECTS : 0,
			  tcv_bilinear_plan_blocks, arena);
}

static u32 sum_row(struct tcv_bilinear_cursor *cursor, u32 y, u32 ahead)
{
	const struct tcv_bilinear_plan *plan = tcv_bilinear_plan_of(cursor);
	const struct tcv_blocks *blocks =
		&tcv_bilinear_strip_of(cursor)->blocks.all;
	const struct tcv_bilinear_row *row = &cursor->rows[y % TCV_HELD_ROWS];
	const struct tcv_pass *pass = plan->strips.pass;
	u32 work;

	if (!plan->selects) {
		pass->kernels
			->shuffle_h(blocks,
				    tcv_source_row(&cursor->at.io->reader, y),
				    (s32)ahead *
					    tcv_source_stride(&pass->source),
				    row->sums[0]);
		return tcv_source_work(&pass->source, 0);
	}
	work = tcv_bilinear_read(cursor, y, ahead);
	for (u32 p = 0; p < pass->source.planes; p++)
		pass->kernels->shuffle_h(blocks, row->pixels[p], 0,
					 row->sums[p]);
	return work;
}

static __always_inline void blend(struct tcv_bilinear_cursor *cursor,
				  struct tcv_row_pair *rows, u8 *out)
{
	tcv_blocks_run(&tcv_bilinear_strip_of(cursor)->blocks,
		       cursor->at.strips->pass->kernels->shuffle_v, rows,
		       cursor->spill, out);
}

static u32 make_row(void *cursor, u32 position, u8 *const *out)
{
	return tcv_bilinear_row_held(cursor, position, out, sum_row, blend,
				     true);
}

static bool separable_run(void *cursor, s32 *budget)
{
	return tcv_strips_run(cursor, budget, make_row);
}

const struct tcv_sampler tcv_bilinear_separable_sampler =
	TCV_BILINEAR_SAMPLER(separable_plan, separable_run);

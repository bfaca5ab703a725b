// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Bilinear for small 8-bit pixels, when a source row serves several output rows.
 * Its horizontal pass is done once, by shuffles, and the sums are stored.
 */
#include "bilinear.h"

static bool gathers_pairs(const struct tcv_pass *pass)
{
	return pass->source.direct && tcv_bilinear_gathers_first(&pass->geom);
}

/* The two taps of an output are neighbours, and are gathered as one pixel. */
static void plan_pairs(const struct tcv_bilinear_plan *plan,
		       struct tcv_bilinear_strip *strip)
{
	const struct tcv_pass *pass = plan->strips.pass;
	const u32 count = strip->columns.count, pixel = pass->source.pixel;
	const u32 last = pass->geom.src_width - 2;
	struct tcv_gather *gather = &strip->selection.gathers[0];
	u32 *positions = strip->columns.positions,
	    *list = strip->selection.columns;

	for (u32 i = 0; i < count; i++) {
		list[i] = min(positions[i] / TCV_WEIGHT_ONE, last);
		positions[i] += (2 * i - list[i]) * TCV_WEIGHT_ONE;
	}
	gather->grid = (struct tcv_grid){ 2 * pixel, pixel, 0, last + 1 };
	tcv_gather_plan(gather, pass->kernels, list, count);
	tcv_blocks_plan(&strip->blocks, pass->kernels, &strip->columns, pixel,
			max(2 * count * pixel, pass->kernels->window));
}

static u32 spare_rows(const struct tcv_strips *strips)
{
	const struct tcv_sink *sink = &strips->pass->sink;
	const u32 bytes = strips->most * sink->pixel;

	if (!sink->direct || sink->target.planes > 1 || strips->count > 1 ||
	    sink->target.stride[0] != bytes)
		return 0;
	return DIV_ROUND_UP(TCV_BLOCK_BYTES, bytes);
}

static void separable_plan(const struct tcv_pass *pass, u64 *arena)
{
	struct tcv_bilinear_plan *plan = tcv_arena_next(arena);
	bool selects = tcv_bilinear_must_select(pass, pass->kernels->window);

	tcv_bilinear_plan(pass, selects ? TCV_BILINEAR_SELECTS : 0,
			  gathers_pairs(pass) ? plan_pairs :
						tcv_bilinear_plan_blocks,
			  arena);
	plan->reads_direct = !selects || gathers_pairs(pass);
	plan->spare_rows = spare_rows(&plan->strips);
}

/* Loads a row of a direct source. */
static u32 sum_direct(struct tcv_bilinear_cursor *cursor, u32 y, u32 ahead)
{
	const struct tcv_bilinear_strip *strip = tcv_bilinear_strip_of(cursor);
	const struct tcv_bilinear_row *row = &cursor->rows[y % TCV_HELD_ROWS];
	const struct tcv_pass *pass = cursor->at.strips->pass;
	const u8 *pixels = tcv_source_row(&cursor->at.io->reader, y);
	const ptrdiff_t next = (s32)ahead * tcv_source_stride(&pass->source);

	if (!tcv_bilinear_plan_of(cursor)->selects) {
		pass->kernels->shuffle_h(&strip->blocks.all, pixels, next,
					 row->sums[0]);
		return tcv_source_work(&pass->source, 0);
	}
	tcv_gather_copy_over(strip->selection.gathers, pixels, next,
			     row->pixels[0]);
	pass->kernels->shuffle_h(&strip->blocks.all, row->pixels[0], 0,
				 row->sums[0]);
	return tcv_source_work(&pass->source, 2 * cursor->at.count);
}

static u32 sum_row(struct tcv_bilinear_cursor *cursor, u32 y, u32 ahead)
{
	const struct tcv_bilinear_plan *plan = tcv_bilinear_plan_of(cursor);
	const struct tcv_blocks *blocks =
		&tcv_bilinear_strip_of(cursor)->blocks.all;
	const struct tcv_bilinear_row *row = &cursor->rows[y % TCV_HELD_ROWS];
	const struct tcv_pass *pass = plan->strips.pass;
	u32 work;

	if (plan->reads_direct)
		return sum_direct(cursor, y, ahead);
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

/*
 * A tight loop for rows that abut. Whole blocks run over into rows that are yet to
 * be made, so it leaves the last few undone.
 */
static void make_abutting(struct tcv_bilinear_cursor *cursor, s32 *budget)
{
	struct tcv_strip_cursor *at = &cursor->at;
	const struct tcv_pass *pass = at->strips->pass;
	const struct tcv_blocks *blocks =
		&tcv_bilinear_strip_of(cursor)->blocks.all;
	const u32 end = at->end -
			min(at->end, tcv_bilinear_plan_of(cursor)->spare_rows);
	tcv_blocks_fn *kernel = pass->kernels->shuffle_v;
	u8 *out = tcv_target_at(&at->io->writer, 0, at->y, 0);
	s32 left = *budget;

	for (; left > 0 && at->y < end;
	     at->y++, out += pass->sink.target.stride[0]) {
		const struct tcv_held_rows held =
			tcv_bilinear_hold(cursor, tcv_axis_next(&at->rows),
					  sum_row);
		const struct tcv_row_pair rows = { held.top->sums[0],
						   held.bottom->sums[0],
						   held.weight, 0 };

		kernel(blocks, &rows, out);
		left -= (s32)(held.work + at->row_work);
	}
	*budget = left;
}

static bool separable_run(void *cursor, s32 *budget)
{
	if (tcv_bilinear_plan_of(cursor)->spare_rows)
		make_abutting(cursor, budget);
	return tcv_strips_run(cursor, budget, make_row);
}

const struct tcv_sampler tcv_bilinear_separable_sampler =
	TCV_BILINEAR_SAMPLER(separable_plan, separable_run);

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

/*
 * Two rows that share their chroma are converted together. The other row's buffer
 * is free for that, since its horizontal pass is done.
 */
static void read_row(struct tcv_bilinear_cursor *cursor, struct tcv_span span)
{
	struct tcv_reader *reader = &cursor->at.io->reader;
	u8 *const *pixels = cursor->rows[span.y % 2].pixels;

	if (span.y == cursor->read_early)
		return;
	if (!tcv_yuv_starts_pair(reader->source, span.selection, span.y)) {
		tcv_source_read(reader, &span, pixels);
		return;
	}

	cursor->read_early = span.y + 1;
	span.y += reader->source->crop.y;
	tcv_yuv_read(reader, &span, pixels,
		     cursor->rows[cursor->read_early % 2].pixels);
}

static u32 sum_row(struct tcv_bilinear_cursor *cursor, u32 y, u32 ahead)
{
	const struct tcv_bilinear_plan *plan = tcv_bilinear_plan_of(cursor);
	const struct tcv_bilinear_strip *strip = tcv_bilinear_strip_of(cursor);
	const struct tcv_bilinear_row *row = &cursor->rows[y % 2];
	const struct tcv_pass *pass = plan->strips.pass;
	struct tcv_span span = { &strip->selection, 0, 0, y, ahead };

	if (plan->selects) {
		span.count = strip->selection.count;
		read_row(cursor, span);
	}
	for (u32 p = 0; p < pass->source.planes; p++) {
		const u8 *pixels =
			plan->selects ?
				row->pixels[p] :
				tcv_source_row(&cursor->at.io->reader, y);

		pass->kernels->shuffle_h(&strip->blocks.all, pixels,
					 row->sums[p]);
	}
	return tcv_source_work(&pass->source, span.count);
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

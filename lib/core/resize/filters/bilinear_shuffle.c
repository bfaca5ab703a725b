// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Bilinear for small pixels, by shuffling both source rows for each output row. */
#include "bilinear.h"

static void plan_strip(const struct tcv_bilinear_plan *plan,
		       struct tcv_bilinear_strip *strip)
{
	tcv_bilinear_plan_blocks(plan, strip);
	if (tcv_bilinear_can_batch(plan))
		tcv_blocks_shorten_tail(&strip->blocks);
}

static void shuffle_plan(const struct tcv_pass *pass, u64 *arena)
{
	const u32 window = pass->kernels->window;
	bool planes_in_place = tcv_source_has_plain_planes(&pass->source) &&
			       tcv_bilinear_row_bytes(pass) >= window;
	bool selects = !planes_in_place &&
		       tcv_bilinear_must_select(pass, window);

	tcv_bilinear_plan(pass, selects ? TCV_BILINEAR_SELECTS : 0, plan_strip,
			  arena);
}

static __always_inline void blend(struct tcv_bilinear_cursor *cursor,
				  struct tcv_row_pair *rows, u8 *out)
{
	tcv_blocks_run(&tcv_bilinear_strip_of(cursor)->blocks,
		       tcv_bilinear_plan_of(cursor)->by_blocks, rows,
		       cursor->spill, out);
}

static u32 row_selected(void *cursor, u32 position, u8 *const *out)
{
	return tcv_bilinear_row_held(cursor, position, out, tcv_bilinear_read,
				     blend, false);
}

static u32 row_of_planes(void *state, u32 position, u8 *const *out)
{
	struct tcv_bilinear_cursor *cursor = state;
	const struct tcv_block_row *blocks =
		&tcv_bilinear_strip_of(cursor)->blocks;
	const struct tcv_kernels *kernels = cursor->at.strips->pass->kernels;
	const struct tcv_held_rows held =
		tcv_bilinear_hold(cursor, position, tcv_bilinear_read);
	struct tcv_plane_rows rows;

	memcpy(rows.top, held.top->pixels, sizeof(rows.top));
	memcpy(rows.bottom, held.bottom->pixels, sizeof(rows.bottom));
	memcpy(rows.out, out, sizeof(rows.out));
	rows.weight = held.weight;
	if (blocks->direct.count)
		kernels->shuffle8_planes(&blocks->direct, &rows);
	if (!blocks->tail.count)
		return held.work;

	for (size_t p = 0; p < TCV_BLOCK_PLANES; p++)
		rows.out[p] = cursor->spill + p * TCV_SPILL_BYTES;
	kernels->shuffle8_planes(&blocks->tail, &rows);
	for (u32 p = 0; p < TCV_BLOCK_PLANES; p++)
		tcv_copy_short(out[p] + blocks->direct_bytes, rows.out[p],
			       blocks->tail_bytes);
	return held.work;
}

static u32 row_in_place(void *cursor, u32 position, u8 *const *out)
{
	return tcv_bilinear_row_in_place(cursor, position, out, blend);
}

/* Finds the source rows of @count output rows, and those to prefetch. */
static void list_batch(struct tcv_strip_cursor *at, struct tcv_row_pair *rows,
		       u32 count)
{
	const u8 *first = tcv_plane_row(&at->io->reader, 0, 0);
	const ptrdiff_t stride = at->io->reader.strides[0];
	const u32 lead = 1 + at->rows.lead;
	u32 positions[TCV_BATCH_ROWS + 1 + TCV_MOST_LEAD];

	/* Positions past the end are those of the last row. */
	tcv_axis_list(&at->rows, at->strips->pass->geom.y + at->y, count + lead,
		      positions);
	for (size_t i = 0; i < count; i++) {
		u32 ahead = positions[i + lead] / TCV_WEIGHT_ONE -
			    positions[i] / TCV_WEIGHT_ONE;

		tcv_find_row_pair(rows + i, first, stride, positions[i],
				  TCV_WEIGHT_BITS);
		rows[i].ahead = (s32)ahead * stride;
	}
}

static u32 shuffle_batch(struct tcv_bilinear_cursor *cursor, u32 count, u8 *out,
			 size_t pitch)
{
	const struct tcv_kernels *kernels = cursor->at.strips->pass->kernels;
	const struct tcv_block_row *blocks =
		&tcv_bilinear_strip_of(cursor)->blocks;
	const u32 room = blocks->tail.count ? tcv_blocks_room(&blocks->tail) :
					      0;
	struct tcv_row_pair rows[TCV_BATCH_ROWS];

	if (room > TCV_BLOCK_BYTES)
		count = min(count, TCV_BATCH_SPILL / room);
	list_batch(&cursor->at, rows, count);

	if (blocks->direct.count)
		kernels->shuffle8_rows(&blocks->direct, rows, count, out,
				       pitch);
	if (!room)
		return count;

	kernels->shuffle8_rows(&blocks->tail, rows, count, cursor->spill, room);
	out += blocks->direct_bytes;
	for (size_t i = 0, bytes = blocks->tail_bytes; i < count; i++)
		tcv_copy_short(out + i * pitch, cursor->spill + i * room,
			       bytes);
	return count;
}

static bool shuffle_run(void *cursor, s32 *budget)
{
	const struct tcv_bilinear_plan *plan = tcv_bilinear_plan_of(cursor);

	if (plan->selects && tcv_bilinear_has_planes(plan->strips.pass))
		return tcv_strips_run(cursor, budget, row_of_planes);
	if (plan->selects)
		return tcv_strips_run(cursor, budget, row_selected);
	if (tcv_bilinear_can_batch(plan))
		return tcv_bilinear_run_batches(cursor, budget, shuffle_batch);
	return tcv_strips_run(cursor, budget, row_in_place);
}

const struct tcv_sampler tcv_bilinear_shuffle_sampler =
	TCV_BILINEAR_SAMPLER(shuffle_plan, shuffle_run);

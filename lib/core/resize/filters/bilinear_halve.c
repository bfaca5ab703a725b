// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Bilinear or area at exactly half the size: the mean of two by two pixels. */
#include "bilinear.h"

static void halve_plan(const struct tcv_pass *pass, u64 *arena)
{
	const struct tcv_source *source = &pass->source;
	bool planes_in_place = tcv_source_has_plain_planes(source) &&
			       tcv_plane_pitch(source) == 1;
	bool selects = !planes_in_place && tcv_bilinear_must_select(pass, 0);

	tcv_bilinear_plan(pass,
			  selects ? TCV_BILINEAR_SELECTS :
				    TCV_BILINEAR_FIRST_ONLY,
			  tcv_bilinear_select, arena);
}

/* The element of a row at which halving begins. */
static size_t first_halved(const struct tcv_columns *columns)
{
	return (size_t)(columns->positions[0] >> TCV_WEIGHT_BITS) *
	       columns->channels;
}

static __always_inline void blend(struct tcv_bilinear_cursor *cursor,
				  struct tcv_row_pair *rows, u8 *out)
{
	const struct tcv_columns *columns =
		&tcv_bilinear_strip_of(cursor)->columns;

	rows->top += first_halved(columns);
	rows->bottom += first_halved(columns);
	cursor->at.strips->pass->kernels->halve(rows, columns->channels, out,
						columns->count *
							columns->channels);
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

static u32 halve_batch(struct tcv_bilinear_cursor *cursor, u32 count, u8 *out,
		       size_t pitch)
{
	const struct tcv_strip_cursor *at = &cursor->at;
	const struct tcv_pass *pass = at->strips->pass;
	const struct tcv_columns *columns =
		&tcv_bilinear_strip_of(cursor)->columns;
	const ptrdiff_t stride = at->io->reader.strides[0];
	const u8 *first =
		tcv_plane_row(&at->io->reader, 0, 2 * (pass->geom.y + at->y)) +
		first_halved(columns);
	struct tcv_row_pair rows = { .weight = TCV_WEIGHT_ONE / 2,
				     .ahead = 2 * stride *
					      (s32)(1 + at->rows.lead) };

	for (ptrdiff_t i = 0; i < (ptrdiff_t)count; i++) {
		rows.top = first + 2 * i * stride;
		rows.bottom = rows.top + stride;
		pass->kernels->halve(&rows, columns->channels, out + i * pitch,
				     columns->count * columns->channels);
	}
	return count;
}

static bool halve_run(void *cursor, s32 *budget)
{
	if (tcv_bilinear_plan_of(cursor)->selects)
		return tcv_strips_run(cursor, budget, row_selected);
	if (tcv_bilinear_can_batch(tcv_bilinear_plan_of(cursor)))
		return tcv_bilinear_run_batches(cursor, budget, halve_batch);
	return tcv_strips_run(cursor, budget, row_in_place);
}

const struct tcv_sampler tcv_bilinear_halve_sampler =
	TCV_BILINEAR_SAMPLER(halve_plan, halve_run);

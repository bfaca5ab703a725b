// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The nearest sampler: the source reads its selection straight to the sink. */
#include "strip.h"

#define STRIP_ELEMENTS 6144

struct nearest {
	struct tcv_strips strips;
	struct tcv_selection selections[];
};

static void measure(struct tcv_strips *strips, const struct tcv_scale *scale)
{
	tcv_strips_measure(strips, scale, STRIP_ELEMENTS, 0, 1);
}

static struct nearest *carve_plan(const struct tcv_strips *strips, u64 *arena)
{
	return tcv_carve(arena,
			 sizeof(struct nearest) +
				 strips->count * sizeof(struct tcv_selection));
}

static void nearest_needs(const struct tcv_scale *scale,
			  struct tcv_needs *needs)
{
	struct tcv_selection selection;
	struct tcv_strips strips;
	u64 tables = 0;

	measure(&strips, scale);
	carve_plan(&strips, &needs->plan);
	tcv_selection_carve(&selection, &scale->source, strips.most, &tables);
	needs->plan += strips.count * tables;
	tcv_carve(&needs->cursor, sizeof(struct tcv_strip_cursor));
	needs->work += tcv_strips_work(&strips) +
		       (u64)strips.count * scale->shape.height *
			       tcv_source_work(&scale->source, strips.most);
}

static void nearest_plan(const struct tcv_scale *scale, u64 *arena)
{
	struct tcv_strips strips;
	struct tcv_axis columns;
	struct nearest *plan;

	measure(&strips, scale);
	tcv_strips_plan(&strips, 0, &columns);
	plan = carve_plan(&strips, arena);
	plan->strips = strips;

	for (u32 i = 0; i < strips.count; i++) {
		struct tcv_selection *selection = &plan->selections[i];
		u32 count = tcv_strip_width(&strips, i);

		tcv_selection_carve(selection, &scale->source, count, arena);
		tcv_strips_list(&strips, &columns, i, count,
				selection->columns);
		tcv_source_select(&scale->source, selection, count);
	}
}

static void nearest_open(const void *plan, struct tcv_io *io, u64 *arena)
{
	tcv_strips_open(tcv_carve(arena, sizeof(struct tcv_strip_cursor)), plan,
			io);
}

static u32 make_row(void *cursor, u32 y, u8 *const *out)
{
	const struct tcv_strip_cursor *at = cursor;
	const struct nearest *plan = (const void *)at->strips;
	struct tcv_reader *reader = &at->io->reader;
	const struct tcv_span span = {
		.selection = &plan->selections[at->strip],
		.count = at->count,
		.y = y,
		.ahead = tcv_strips_ahead(at, 0, y),
	};

	tcv_source_read(reader, &span, out);
	return tcv_source_work(reader->source, span.count);
}

static bool nearest_run(void *cursor, s32 *budget)
{
	return tcv_strips_run(cursor, budget, make_row);
}

const struct tcv_sampler tcv_nearest_sampler = {
	.types = BIT(TCV_LAST_TYPE + 1) - 1,
	.coords = TCV_COORDS_ALL,
	.symmetric = true,
	.needs = nearest_needs,
	.plan = nearest_plan,
	.open = nearest_open,
	.start = tcv_strips_start,
	.run = nearest_run,
};

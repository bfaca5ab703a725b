// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The area sampler for u8 from a direct source, by whole ratios up to
 * %TCV_BOX_SIDE. It sums the rows of a box, and then its columns. Pixels of one
 * or two channels would leave a vector mostly empty, so for them it computes
 * the mean at every column, and gathers the ones that it needs.
 */
#include "strip.h"

/**
 * struct plan - The plan of the box sampler
 * @strips: How the output is cut into strips.
 * @box: The width of a box, and how to divide by its size.
 * @height: Rows in a box.
 * @gather_count: Entries of @gathers; 0 if whole pixels are made.
 * @gathers: How to gather the means of the last strip, and of any other.
 */
struct plan {
	struct tcv_strips strips;
	struct tcv_box box;
	u32 height;
	u32 gather_count;
	struct tcv_gather gathers[2];
};

struct cursor {
	struct tcv_strip_cursor at;
	struct tcv_convolve_rows rows;
	u16 *line;
	u8 *means;
};

/* Returns the buffer for the gathers' list of columns. */
static u32 *describe(struct plan *plan, const struct tcv_pass *pass, u64 *arena)
{
	const struct tcv_geometry *geom = &pass->geom;
	u32 width = geom->src_width / geom->scaled_width, work;

	plan->height = geom->src_height / geom->scaled_height;
	plan->box = tcv_box_of(width, plan->height, geom->channels);
	work = width * (plan->height + width);
	tcv_strips_measure(&plan->strips, pass, 3 * TCV_STEP / work, work,
			   plan->height);
	plan->gather_count = 0;
	if (geom->channels < 3 || geom->width < TCV_BOX_PIXELS)
		plan->gather_count = min(plan->strips.count, 2U);

	tcv_alloc(arena, sizeof(*plan));
	for (u32 i = 0; i < plan->gather_count; i++) {
		u32 count = tcv_strip_width(&plan->strips,
					    plan->strips.count - 1 - i);
		const struct tcv_grid grid = { geom->channels,
					       width * geom->channels, 0,
					       count };

		tcv_gather_alloc(&plan->gathers[i], &grid, count, arena);
	}
	return tcv_alloc(arena, plan->strips.most * sizeof(u32));
}

static void alloc_cursor(struct cursor *cursor, const struct plan *plan,
			 u64 *arena)
{
	u64 elements = (plan->strips.most + 1ULL) * plan->box.taps *
			       plan->box.channels +
		       TCV_BOX_STEP;

	tcv_alloc(arena, sizeof(*cursor));
	cursor->line = tcv_alloc(arena, elements * sizeof(u16));
	cursor->means = tcv_alloc(arena, elements);
}

static void box_needs(const struct tcv_pass *pass, struct tcv_needs *needs)
{
	struct cursor cursor;
	struct plan plan;

	describe(&plan, pass, &needs->plan);
	alloc_cursor(&cursor, &plan, &needs->cursor);
	needs->work += tcv_strips_work(&plan.strips) +
		       tcv_work((u64)plan.strips.count * pass->geom.height *
					plan.height,
				0);
}

static void box_plan(const struct tcv_pass *pass, u64 *arena)
{
	struct plan *plan = tcv_arena_next(arena);
	u32 *columns = describe(plan, pass, arena);

	tcv_strips_plan(&plan->strips, 0);
	for (u32 x = 0; plan->gather_count && x < plan->strips.most; x++)
		columns[x] = x;
	for (u32 i = 0; i < plan->gather_count; i++)
		tcv_gather_plan(&plan->gathers[i], pass->kernels, columns,
				plan->gathers[i].grid.width);
}

static void box_open(const void *own_plan, struct tcv_io *io, u64 *arena)
{
	const struct plan *plan = own_plan;
	struct cursor *cursor = tcv_arena_next(arena);

	tcv_strips_open(cursor, plan, io);
	alloc_cursor(cursor, plan, arena);
	cursor->rows = (struct tcv_convolve_rows){ .count = plan->height,
						   .type = DRM_TINYCV_TYPE_U8,
						   .finish = true,
						   .plain = true };
	cursor->rows.ahead = (s32)plan->height *
			     tcv_source_stride(&plan->strips.pass->source);
	for (u32 i = 0; i < plan->height; i++)
		cursor->rows.weight[i] = 1;
}

static u32 make_row(void *state, u32 position, u8 *const *out)
{
	struct cursor *cursor = state;
	const struct tcv_strip_cursor *at = &cursor->at;
	const struct plan *plan = (const void *)at->strips;
	const struct tcv_pass *pass = at->strips->pass;
	const size_t pitch = (size_t)plan->box.taps * plan->box.channels;
	const u32 top = (pass->geom.y + at->y) * plan->height;
	const u32 elements = at->count * pitch;

	for (u32 i = 0; i < plan->height; i++)
		cursor->rows.row[i] = tcv_source_row(&at->io->reader, top + i) +
				      (pass->geom.x + at->x) * pitch;
	pass->kernels->convolve_v(&cursor->rows, cursor->line, cursor->line,
				  elements);
	if (plan->gather_count) {
		pass->kernels->box(&plan->box, cursor->line, cursor->means,
				   elements - pitch + plan->box.channels);
		tcv_gather_copy(&plan->gathers[at->strip + 1 <
					       at->strips->count],
				cursor->means, 0, out[0]);
	} else {
		pass->kernels->box_pixels(&plan->box, cursor->line, out[0],
					  at->count);
	}
	return plan->height * TCV_JUMP;
}

static bool box_run(void *cursor, s32 *budget)
{
	return tcv_strips_run(cursor, budget, make_row);
}

const struct tcv_sampler tcv_box_sampler = {
	.needs = box_needs,
	.plan = box_plan,
	.open = box_open,
	.start = tcv_strips_start,
	.run = box_run,
};

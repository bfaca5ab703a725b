// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The nearest sampler: the source reads its selection straight to the sink. */
#include "strip.h"

#define STRIP_ELEMENTS 6144

struct nearest {
	struct tcv_strips strips;
	struct tcv_selection selections[];
};

/* @made: The next row was written with the last, whose chroma it shares. */
struct cursor {
	struct tcv_strip_cursor at;
	bool made;
};

static void measure(struct tcv_strips *strips, const struct tcv_pass *pass)
{
	tcv_strips_measure(strips, pass, STRIP_ELEMENTS, 0, 1);
}

static struct nearest *alloc_plan(const struct tcv_strips *strips, u64 *arena)
{
	return tcv_alloc(arena,
			 sizeof(struct nearest) +
				 strips->count * sizeof(struct tcv_selection));
}

static void nearest_needs(const struct tcv_pass *pass, struct tcv_needs *needs)
{
	struct tcv_selection selection;
	struct tcv_strips strips;
	u64 tables = 0;

	measure(&strips, pass);
	alloc_plan(&strips, &needs->plan);
	tcv_selection_alloc(&selection, &pass->source, strips.most, &tables);
	needs->plan += strips.count * tables;
	tcv_alloc(&needs->cursor, sizeof(struct cursor));
	needs->work += tcv_strips_work(&strips) +
		       (u64)strips.count * pass->geom.height *
			       tcv_source_work(&pass->source, strips.most);
}

static void nearest_plan(const struct tcv_pass *pass, u64 *arena)
{
	struct tcv_strips strips;
	struct nearest *plan;

	measure(&strips, pass);
	tcv_strips_plan(&strips, 0);
	plan = alloc_plan(&strips, arena);
	plan->strips = strips;

	for (u32 i = 0; i < strips.count; i++) {
		struct tcv_selection *selection = &plan->selections[i];
		u32 count = tcv_strip_width(&strips, i);

		tcv_selection_alloc(selection, &pass->source, count, arena);
		tcv_strips_list(&strips, i, count, selection->columns);
		tcv_source_select(&pass->source, selection, count);
	}
}

static void nearest_open(const void *plan, struct tcv_io *io, u64 *arena)
{
	tcv_strips_open(tcv_alloc(arena, sizeof(struct cursor)), plan, io);
}

/* Whether the next source row can go straight to the next output row. */
static bool next_row_follows(const struct tcv_strip_cursor *at)
{
	const struct tcv_pass *pass = at->strips->pass;

	return pass->geom.scaled_height == pass->geom.src_height &&
	       at->y + 1 < at->end && pass->sink.direct;
}

static u32 make_row(void *state, u32 y, u8 *const *out)
{
	struct cursor *cursor = state;
	const struct tcv_strip_cursor *at = &cursor->at;
	const struct nearest *plan = (const void *)at->strips;
	struct tcv_reader *reader = &at->io->reader;
	struct tcv_span span = {
		.selection = &plan->selections[at->strip],
		.count = at->count,
		.y = y,
		.ahead = tcv_axis_ahead(&at->rows, 0, y),
	};

	if (at->y > at->first && cursor->made) {
		cursor->made = false;
		return 0;
	}

	cursor->made = tcv_yuv_starts_pair(reader->source, span.selection, y) &&
		       next_row_follows(at);
	if (cursor->made) {
		u8 *below[TCV_MAX_PLANAR_CHANNELS];

		span.y += reader->source->crop.y;
		tcv_sink_places(&at->io->writer, at->y + 1, at->x, below);
		tcv_yuv_read(reader, &span, out, below);
	} else {
		tcv_source_read(reader, &span, out);
	}
	return (1 + cursor->made) * tcv_source_work(reader->source, span.count);
}

/* Whether the target's rows are contiguous, and source and sink are direct. */
static bool rows_abut(const struct tcv_strips *strips)
{
	const struct tcv_pass *pass = strips->pass;

	return pass->source.direct && pass->sink.direct && strips->count == 1 &&
	       pass->sink.target.stride[0] ==
		       (size_t)strips->most * pass->sink.pixel;
}

/*
 * A tight loop for contiguous rows, which makes as many as the budget allows.
 * It clobbers some bytes after each row, so it leaves the last few rows undone.
 */
static void make_abutting(struct tcv_strip_cursor *at, s32 *budget)
{
	const struct nearest *plan = (const void *)at->strips;
	const struct tcv_pass *pass = plan->strips.pass;
	const struct tcv_reader *reader = &at->io->reader;
	const size_t bytes = pass->sink.target.stride[0];
	const u32 work =
		at->row_work + tcv_source_work(&pass->source, at->count);
	const u32 left = at->end - at->y,
		  last = DIV_ROUND_UP(TCV_GROUP_BYTES, (u32)bytes);
	const u32 rows = min(left - min(left, last), *budget / work);
	const ptrdiff_t stride = tcv_source_stride(&pass->source);
	const u8 *first = tcv_component_row(reader, 0, pass->source.crop.y);
	u8 *out = tcv_sink_place(&at->io->writer, at->y, 0);
	struct tcv_axis axis = at->rows;

	for (u32 i = 0; i < rows; i++, out += bytes) {
		u32 y = tcv_axis_next(&axis);
		u32 ahead = tcv_axis_ahead(&axis, 0, y);

		tcv_gather_copy_over(&plan->selections[0].gathers[0],
				     first + (s32)y * stride,
				     (s32)ahead * stride, out);
	}
	at->rows = axis;
	at->y += rows;
	*budget -= rows * work;
}

static bool nearest_run(void *state, s32 *budget)
{
	struct cursor *cursor = state;

	if (*budget > 0 && rows_abut(cursor->at.strips)) {
		cursor->made = false;
		make_abutting(&cursor->at, budget);
	}
	return tcv_strips_run(&cursor->at, budget, make_row);
}

const struct tcv_sampler tcv_nearest_sampler = {
	.needs = nearest_needs,
	.plan = nearest_plan,
	.open = nearest_open,
	.start = tcv_strips_start,
	.run = nearest_run,
};

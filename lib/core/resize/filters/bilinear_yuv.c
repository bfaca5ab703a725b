// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Two bilinear samplers that blend YUV as they convert it, with no row of RGB in
 * between: one for exact halving, and one that picks each output's four taps.
 */
#include "bilinear.h"
#include "pixels/source_yuv.h"

#define RGB TCV_YUV_COMPONENTS

/* Lists both taps of each pixel, from column @x. A tap with all the weight is listed twice. */
static void list_taps(const struct tcv_columns *columns, u32 x, u32 *list)
{
	for (size_t i = 0, count = columns->count; i < count; i++) {
		u32 position = columns->positions[i];

		list[2 * i] = x + position / TCV_WEIGHT_ONE;
		list[2 * i + 1] = x + DIV_ROUND_UP(position, TCV_WEIGHT_ONE);
	}
}

static void select_taps(const struct tcv_bilinear_plan *plan,
			struct tcv_bilinear_strip *strip)
{
	const struct tcv_pass *pass = plan->strips.pass;
	struct tcv_selection *selection = &strip->selection;
	const struct tcv_tap_columns from = { pass->source.grids,
					      selection->columns,
					      strip->columns.positions,
					      strip->columns.count };

	list_taps(&strip->columns, pass->source.crop.x, selection->columns);
	strip->gathers = !tcv_taps_plan(&strip->taps, pass->kernels, &from);
	if (!strip->gathers) {
		/* No more of a selection is needed to copy a row. */
		selection->count = 2 * from.count;
		selection->before = 0;
		return;
	}
	list_taps(&strip->columns, 0, selection->columns);
	tcv_source_select_samples(&pass->source, selection, 2 * from.count);
	tcv_taps_plan_gathered(&strip->taps, pass->kernels, &from);
}

static void yuv_taps_plan(const struct tcv_pass *pass, u64 *arena)
{
	tcv_bilinear_plan(pass, TCV_BILINEAR_SELECTS, select_taps, arena);
}

static void yuv_halve_plan(const struct tcv_pass *pass, u64 *arena)
{
	tcv_bilinear_plan(pass, TCV_BILINEAR_SELECTS, tcv_bilinear_select,
			  arena);
}

/* The selected pixels of the upper source row, counted from the top of the frame. */
static __always_inline struct tcv_span
top_span(const struct tcv_bilinear_cursor *cursor, u32 position)
{
	const struct tcv_selection *selection =
		&tcv_bilinear_strip_of(cursor)->selection;
	const u32 y = position / TCV_WEIGHT_ONE;

	return (struct tcv_span){
		.selection = selection,
		.count = selection->count,
		.y = cursor->at.io->reader.source->crop.y + y,
		.ahead = tcv_axis_ahead(&cursor->at.rows, TCV_WEIGHT_BITS, y),
	};
}

/* Moves two rows of samples to @lines, where windows can be read past their end. */
static void gather_two(const struct tcv_gather *gather, const u8 **first,
		       const u8 **second, ptrdiff_t ahead, u8 *const *lines)
{
	const u8 *chosen[2];

	tcv_gather_read_two(gather, (const u8 *[]){ *first, *second }, ahead,
			    lines, chosen);
	for (u32 r = 0; r < 2; r++)
		if (chosen[r] != lines[r])
			memcpy(lines[r], chosen[r], gather->count);
	*first = lines[0];
	*second = lines[1];
}

/* The gathers do the prefetching, since the kernel no longer sees the frame. */
static void gather_taps(const struct tcv_bilinear_cursor *cursor,
			struct tcv_yuv_taps *taps)
{
	const struct tcv_gather *gathers =
		tcv_bilinear_strip_of(cursor)->selection.gathers;
	u8 *const *upper = cursor->rows[0].pixels,
		  *const *lower = cursor->rows[1].pixels;
	const bool shared = taps->top[1] == taps->bottom[1];
	const ptrdiff_t ahead = taps->next[0][1] - taps->top[1];

	gather_two(&gathers[0], taps->top, taps->bottom,
		   taps->next[0][0] - taps->top[0],
		   (u8 *[]){ upper[0], lower[0] });
	gather_two(&gathers[1], taps->top + 1, taps->top + 2, ahead, upper + 1);
	if (shared)
		memcpy(taps->bottom + 1, taps->top + 1, 2 * sizeof(*taps->top));
	else
		gather_two(&gathers[1], taps->bottom + 1, taps->bottom + 2,
			   ahead, lower + 1);
	memcpy(taps->next[0], taps->top, sizeof(taps->top));
	memcpy(taps->next[1], taps->bottom, sizeof(taps->bottom));
}

/* Makes a row that is shorter than a block. */
static void blend_short(struct tcv_bilinear_cursor *cursor,
			const struct tcv_yuv_taps *taps, u8 *const *rgb)
{
	u8 *const made[] = { cursor->spill, cursor->spill + TCV_TAP_OUTPUTS,
			     cursor->spill + TCV_TAP_LANES };

	cursor->at.strips->pass->kernels->yuv_blend(taps, made,
						    TCV_TAP_OUTPUTS);
	for (u32 c = 0; c < RGB; c++)
		tcv_copy_short(rgb[c], made[c], cursor->at.count);
}

static u32 blend_row(void *state, u32 position, u8 *const *out)
{
	struct tcv_bilinear_cursor *cursor = state;
	const struct tcv_bilinear_strip *strip = tcv_bilinear_strip_of(cursor);
	struct tcv_reader *reader = &cursor->at.io->reader;
	const struct tcv_source *source = reader->source;
	const struct tcv_span span = top_span(cursor, position);
	const u32 weight = position % TCV_WEIGHT_ONE;
	const u32 next = span.y + tcv_reader_fetch(reader, &span, 1 + !!weight);
	struct tcv_yuv_taps taps;
	u8 *rgb[RGB];

	taps.matrix = source->frame.matrix;
	taps.row = strip->taps;
	taps.weight = weight;
	tcv_yuv_locate(reader, 0, span.y, taps.top);
	tcv_yuv_locate(reader, 0, span.y + !!weight, taps.bottom);
	tcv_yuv_locate(reader, 0, next, taps.next[0]);
	tcv_yuv_locate(reader, 0, next + !!weight, taps.next[1]);
	if (strip->gathers)
		gather_taps(cursor, &taps);

	tcv_rgb_planes(&source->conversion, out, 0, rgb);
	if (cursor->at.count < TCV_TAP_OUTPUTS)
		blend_short(cursor, &taps, rgb);
	else
		source->kernels->yuv_blend(&taps, rgb, cursor->at.count);
	return 2 * tcv_source_work(source, span.count);
}

static u32 halve_row(void *state, u32 position, u8 *const *out)
{
	struct tcv_bilinear_cursor *cursor = state;
	struct tcv_reader *reader = &cursor->at.io->reader;
	const struct tcv_span span = top_span(cursor, position);

	tcv_yuv_halve(reader, &span, out);
	return 2 * tcv_source_work(reader->source, span.count);
}

static bool yuv_taps_run(void *cursor, s32 *budget)
{
	return tcv_strips_run(cursor, budget, blend_row);
}

static bool yuv_halve_run(void *cursor, s32 *budget)
{
	return tcv_strips_run(cursor, budget, halve_row);
}

const struct tcv_sampler tcv_bilinear_yuv_taps_sampler =
	TCV_BILINEAR_SAMPLER(yuv_taps_plan, yuv_taps_run);
const struct tcv_sampler tcv_bilinear_yuv_halve_sampler =
	TCV_BILINEAR_SAMPLER(yuv_halve_plan, yuv_halve_run);

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Two bilinear samplers that blend YUV as they convert it, with no row of RGB in
 * between: one for exact halving, and one that gathers each output's four taps.
 */
#include "bilinear.h"

/* Lists both taps of each pixel. A tap with all the weight is listed twice. */
static void select_taps(const struct tcv_bilinear_plan *plan,
			struct tcv_bilinear_strip *strip)
{
	const struct tcv_columns *columns = &strip->columns;
	u32 *list = strip->selection.columns;
	u16 *weights = strip->weights;

	for (size_t i = 0; i < columns->count; i++) {
		u32 weight = columns->positions[i] % TCV_WEIGHT_ONE;

		list[2 * i] = columns->positions[i] / TCV_WEIGHT_ONE;
		list[2 * i + 1] = list[2 * i] + !!weight;
		weights[i] = tcv_weight_pair(weight);
	}
	tcv_source_select_samples(&plan->strips.pass->source, &strip->selection,
				  2 * columns->count);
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

static u32 blend_row(void *state, u32 position, u8 *const *out)
{
	struct tcv_bilinear_cursor *cursor = state;
	struct tcv_reader *reader = &cursor->at.io->reader;
	const struct tcv_span span = top_span(cursor, position);
	const struct tcv_yuv_blending how = {
		.weights = tcv_bilinear_strip_of(cursor)->weights,
		.weight = position % TCV_WEIGHT_ONE,
		.lines = { cursor->rows[0].pixels, cursor->rows[1].pixels },
	};

	tcv_yuv_blend(reader, &span, &how, out);
	return 2 * tcv_source_work(reader->source, span.count);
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

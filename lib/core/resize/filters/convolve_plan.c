// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Chooses the arithmetic of a filter, and lays out its memory. */
#include "convolve_plan.h"

#define NARROW_MAX_TAPS 128
#define NARROW_FRACTION 7
#define WIDE_FRACTION 14
#define WIDE_UNIT_BITS 31

/* Past this many taps, a weight of the finer unit still fits in 15 bits. */
#define COARSE_MAX_TAPS 16
#define COARSE_UNIT_BITS 14
#define FINE_UNIT_BITS 17

static bool is_whole(const struct tcv_weight_axis *axis)
{
	return !axis->triangle &&
	       (axis->src % axis->dst == 0 || axis->dst % axis->src == 0);
}

static bool is_wide(const struct tcv_convolve_plan *plan)
{
	return plan->term_size == sizeof(u32);
}

static u32 unit_bits(const struct tcv_weight_axis *axis, bool wide)
{
	if (wide)
		return WIDE_UNIT_BITS;
	return axis->taps > COARSE_MAX_TAPS ? FINE_UNIT_BITS : COARSE_UNIT_BITS;
}

/* The source's column of an output's tap 0, which leaves room for all taps. */
static u32 first_tap(const struct tcv_weight_axis *axis,
		     const struct tcv_weights *taps)
{
	return min(taps->next, axis->end - axis->taps) - axis->first;
}

static void find_source_columns(struct tcv_convolve_plan *plan)
{
	const struct tcv_geometry *geom = &plan->pass->geom;
	struct tcv_weights taps;

	plan->src_width = geom->part.width;
	if (geom->width == geom->scaled_width)
		return;

	tcv_weights_start(&taps, &plan->x, geom->x);
	plan->left = first_tap(&plan->x, &taps);
	tcv_weights_start(&taps, &plan->x, geom->x + geom->width - 1);
	plan->src_width =
		first_tap(&plan->x, &taps) + plan->x.taps - plan->left;
}

static void choose_arithmetic(struct tcv_convolve_plan *plan,
			      const struct tcv_pass *pass)
{
	const struct tcv_geometry *geom = &pass->geom;
	struct tcv_weight_axis *x = &plan->x, *y = &plan->y;
	bool triangle = pass->filter == DRM_TINYCV_FILTER_ANTIALIAS;
	bool wide;

	*plan = (struct tcv_convolve_plan){
		.pass = pass,
		.x = tcv_weight_axis(geom->src_width, geom->scaled_width,
				     triangle),
		.y = tcv_weight_axis(geom->src_height, geom->scaled_height,
				     triangle),
		.horizontal_first = geom->scaled_height > geom->src_height,
		.element_size = tcv_type_size(geom->type),
	};
	wide = tcv_convolve_is_16bit(geom->type) ||
	       max(x->taps, y->taps) > NARROW_MAX_TAPS;

	/* A merged weight may be the whole unit, which a narrow term cannot hold. */
	plan->term_size = wide || geom->merged ? sizeof(u32) : sizeof(u16);

	if (is_whole(x) && is_whole(y)) {
		x->unit = x->taps;
		y->unit = y->taps;
		return;
	}
	x->unit = BIT(unit_bits(x, wide));
	y->unit = BIT(unit_bits(y, wide));
	plan->drop = unit_bits(plan->horizontal_first ? x : y, wide) -
		     (wide ? WIDE_FRACTION : NARROW_FRACTION);
}

/* The arithmetic is that of the whole crop, whatever part of it is read. */
static void describe(struct tcv_convolve_plan *plan,
		     const struct tcv_pass *pass)
{
	const struct drm_tinycv_rect *part = &pass->geom.part;

	choose_arithmetic(plan, pass);
	tcv_weights_limit(&plan->x, part->x, part->width);
	tcv_weights_limit(&plan->y, part->y, part->height);
	find_source_columns(plan);
	plan->columns.blocks = DIV_ROUND_UP(plan->x.taps, TCV_CONVOLVE_BLOCK);
	plan->columns.channels = pass->geom.channels;
}

static void plan_output(struct tcv_convolve_plan *plan, u32 type)
{
	struct tcv_convolve_output *output = &plan->output;

	output->type = type;
	output->divisor = (u64)plan->x.unit * plan->y.unit >> plan->drop;
	output->shift = 63 - __builtin_clzll(output->divisor);
	if (output->divisor != BIT_ULL(output->shift))
		output->inverse = 1 + div64_u64(BIT_ULL(31 + output->shift),
						output->divisor);
}

static u32 padded_width(const struct tcv_convolve_plan *plan)
{
	return ALIGN(plan->pass->geom.width, TCV_CONVOLVE_BLOCK);
}

static u32 weights_size(const struct tcv_convolve_plan *plan)
{
	return padded_width(plan) * plan->columns.blocks * TCV_CONVOLVE_BLOCK *
	       plan->term_size;
}

/* Allocates @count elements of @size bytes, with slack at each end. */
static void *alloc_with_slack(u64 *arena, u32 count, u32 size)
{
	u32 slack = TCV_CONVOLVE_SLACK * size;

	tcv_alloc(arena, slack);
	return tcv_alloc(arena, (u64)count * size + slack);
}

static void alloc_tables(struct tcv_convolve_plan *plan, u64 *arena)
{
	const struct tcv_source *source = &plan->pass->source;

	tcv_alloc(arena, sizeof(*plan));
	plan->columns.offset =
		alloc_with_slack(arena, padded_width(plan), sizeof(u32));
	plan->columns.weights = alloc_with_slack(arena, weights_size(plan), 1);
	if (!source->direct)
		tcv_selection_alloc(&plan->selection, source, plan->src_width,
				    arena);
}

void tcv_convolve_alloc_lines(struct tcv_convolve_lines *lines,
			      const struct tcv_convolve_plan *plan, u64 *arena)
{
	u32 channels = plan->columns.channels;
	u32 src_row = plan->src_width * channels;
	u32 row = padded_width(plan) * channels;
	u32 sum_size = 2 * plan->term_size;

	lines->line =
		alloc_with_slack(arena,
				 src_row + (TCV_CONVOLVE_BLOCK - 1) * channels,
				 plan->term_size);
	lines->sums = alloc_with_slack(arena, row, sum_size);

	/* The kernel needs a valid pointer even if it carries nothing. */
	lines->carry = lines->sums;
	if (plan->y.taps > TCV_CONVOLVE_ROWS)
		lines->carry = alloc_with_slack(arena, src_row, sum_size);
	for (u32 i = 0; plan->horizontal_first && i < ARRAY_SIZE(lines->scaled);
	     i++)
		lines->scaled[i] = alloc_with_slack(arena, row, sum_size);
	if (!plan->pass->source.direct)
		lines->read = alloc_with_slack(arena,
					       tcv_convolve_sweep_rows(plan) *
						       src_row,
					       plan->element_size);
}

static u64 count_work(const struct tcv_convolve_plan *plan)
{
	const struct tcv_pass *pass = plan->pass;
	const struct tcv_geometry *geom = &pass->geom;
	u64 src_row = (u64)plan->src_width * geom->channels;
	u64 row = (u64)geom->width * geom->channels;
	u64 lines = plan->horizontal_first ?
			    DIV_ROUND_UP(geom->height * geom->src_height,
					 geom->scaled_height) :
			    geom->height;
	u64 reads = plan->horizontal_first ? lines : lines * plan->y.taps;
	u64 horizontal = row * tcv_convolve_h_work(plan->x.taps);
	u64 read = src_row + pass->prepare_work +
		   tcv_source_work(&pass->source,
				   pass->source.direct ? 0 : plan->src_width);

	return reads * read + lines * tcv_work(2, src_row + horizontal) +
	       geom->height *
		       (tcv_work(1, row * tcv_convolve_store_work(plan)) +
			tcv_sink_work(&pass->sink, geom->width));
}

void tcv_convolve_needs(const struct tcv_pass *pass, struct tcv_needs *needs)
{
	struct tcv_convolve_lines lines;
	struct tcv_convolve_plan plan;

	describe(&plan, pass);
	alloc_tables(&plan, &needs->plan);
	tcv_convolve_alloc_lines(&lines, &plan, &needs->cursor);
	needs->work += count_work(&plan);
}

/* @first is the source's column of tap 0. */
static void weigh_column(const struct tcv_convolve_plan *plan, u32 x,
			 struct tcv_weights taps, u32 first)
{
	void *table = plan->columns.weights;
	u32 weights[TCV_CONVOLVE_ROWS];

	while (taps.next < taps.end) {
		u32 tap = taps.next - plan->x.first - first;
		u32 count = tcv_weights_take(&taps, &plan->x, weights,
					     ARRAY_SIZE(weights));

		for (u32 i = 0; i < count; i++) {
			u32 at = tcv_convolve_weight_index(plan->columns.blocks,
							   x, tap + i);

			if (is_wide(plan))
				((u32 *)table)[at] = weights[i];
			else
				((u16 *)table)[at] = weights[i];
		}
	}
}

static void copy_column(const struct tcv_convolve_plan *plan, u32 x, u32 from)
{
	const u32 blocks = plan->columns.blocks;
	const size_t size = plan->term_size;
	u8 *table = plan->columns.weights;

	for (u32 tap = 0; tap < plan->x.taps; tap += TCV_CONVOLVE_BLOCK)
		tcv_copy_short(table + tcv_convolve_weight_index(blocks, x,
								 tap) *
					       size,
			       table + tcv_convolve_weight_index(blocks, from,
								 tap) *
					       size,
			       TCV_CONVOLVE_BLOCK * size);
}

/* Away from the edges, weights repeat after each period of the ratio. */
static void plan_columns(struct tcv_convolve_plan *plan)
{
	const struct tcv_weight_axis *axis = &plan->x;
	const u32 periods = tcv_gcd(axis->src, axis->dst);
	const u32 period = axis->dst / periods, stride = axis->src / periods;
	const u32 channels = plan->columns.channels;
	u32 *offset = plan->columns.offset;

	memset(offset, 0, padded_width(plan) * sizeof(*offset));
	memset(plan->columns.weights, 0, weights_size(plan));
	for (u32 x = 0; x < plan->pass->geom.width; x++) {
		struct tcv_weights taps;
		u32 first;

		tcv_weights_start(&taps, axis, plan->pass->geom.x + x);
		first = first_tap(axis, &taps);
		offset[x] = (first - plan->left) * channels;
		if (x >= period && taps.next > axis->first + stride &&
		    taps.next + axis->taps < axis->end)
			copy_column(plan, x, x - period);
		else
			weigh_column(plan, x, taps, first);
	}
}

/*
 * Every sweep splits a row at the same vector boundaries, so that it finds the
 * sums that the previous sweep carried.
 */
static void plan_sweeps(struct tcv_convolve_plan *plan)
{
	const struct tcv_source *source = &plan->pass->source;
	u32 rows = plan->horizontal_first ? 1 : tcv_convolve_sweep_rows(plan);
	u32 unit = source->direct ? 1 : plan->columns.channels;
	u32 work = unit * (rows + 1) +
		   (source->direct ? 0 : rows * source->pixel_work);

	plan->read_stride =
		plan->src_width * plan->columns.channels * plan->element_size;
	plan->sweep_step = max(TCV_STEP / work / TCV_CONVOLVE_SLACK, 1U) *
			   TCV_CONVOLVE_SLACK * unit;
}

static void choose_kernels(struct tcv_convolve_plan *plan)
{
	const struct tcv_kernels *k = plan->pass->kernels;
	bool wide = is_wide(plan);

	plan->vertical = wide ? k->convolve_wide_v : k->convolve_v;
	plan->horizontal = wide ? k->convolve_wide_h : k->convolve_h;
	plan->blend = wide ? k->convolve_wide_blend : k->convolve_blend;
	plan->store = wide ? k->convolve_wide_store : k->convolve_store;
}

void tcv_convolve_plan(const struct tcv_pass *pass, u64 *arena)
{
	struct tcv_convolve_plan *plan = tcv_arena_next(arena);

	describe(plan, pass);
	alloc_tables(plan, arena);
	choose_kernels(plan);
	plan_sweeps(plan);
	plan_output(plan, pass->geom.type);
	plan_columns(plan);

	if (!pass->source.direct)
		tcv_source_select_run(&pass->source, &plan->selection,
				      plan->left, plan->src_width);
}

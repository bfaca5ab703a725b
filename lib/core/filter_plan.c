// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Chooses the arithmetic of a filter, and lays out its memory. */
#include "filter_plan.h"

#define NARROW_MAX_TAPS 128
#define NARROW_FRACTION 7
#define WIDE_FRACTION 14
#define WIDE_UNIT_BITS 31

/* Past this many taps, a weight of the finer unit still fits in 15 bits. */
#define COARSE_MAX_TAPS 16
#define COARSE_UNIT_BITS 14
#define FINE_UNIT_BITS 17

/* Offsets in the plan's memory. */
struct layout {
	u64 offsets;
	u64 weights;
	u64 line;
	u64 carry;
	u64 sums;
	u64 scaled[2];
	u64 rgb;
	u64 size;
};

static bool is_whole(const struct tcv_filter_axis *axis)
{
	return !axis->triangle &&
	       (axis->src % axis->dst == 0 || axis->dst % axis->src == 0);
}

static bool is_wide(const struct tcv_filter_plan *plan)
{
	return plan->term_size == sizeof(u32);
}

static u32 unit_bits(const struct tcv_filter_axis *axis, bool wide)
{
	if (wide)
		return WIDE_UNIT_BITS;
	return axis->taps > COARSE_MAX_TAPS ? FINE_UNIT_BITS : COARSE_UNIT_BITS;
}

static void choose_arithmetic(struct tcv_filter_plan *plan,
			      const struct tcv_shape *shape, bool triangle)
{
	struct tcv_filter_axis *x = &plan->x, *y = &plan->y;
	bool wide;

	*plan = (struct tcv_filter_plan){
		.x = tcv_filter_axis(shape->src_width, shape->width, triangle),
		.y = tcv_filter_axis(shape->src_height, shape->height,
				     triangle),
		.across_first = shape->height > shape->src_height,
	};
	wide = tcv_filter_is_16bit(shape->type) ||
	       max(x->taps, y->taps) > NARROW_MAX_TAPS;
	plan->term_size = wide ? sizeof(u32) : sizeof(u16);
	plan->columns.blocks = DIV_ROUND_UP(x->taps, TCV_FILTER_BLOCK);
	plan->columns.channels = shape->channels;

	if (is_whole(x) && is_whole(y)) {
		x->unit = x->taps;
		y->unit = y->taps;
		return;
	}
	x->unit = BIT(unit_bits(x, wide));
	y->unit = BIT(unit_bits(y, wide));
	plan->drop = unit_bits(plan->across_first ? x : y, wide) -
		     (wide ? WIDE_FRACTION : NARROW_FRACTION);
}

static void plan_output(struct tcv_filter_plan *plan, u32 type)
{
	struct tcv_filter_output *output = &plan->output;

	output->type = type;
	output->divisor = (u64)plan->x.unit * plan->y.unit >> plan->drop;
	output->shift = 63 - __builtin_clzll(output->divisor);
	if (output->divisor != BIT_ULL(output->shift))
		output->inverse = 1 + div64_u64(BIT_ULL(31 + output->shift),
						output->divisor);
}

static u32 padded_width(const struct tcv_filter_plan *plan)
{
	return ALIGN(plan->x.dst, TCV_FILTER_BLOCK);
}

static u32 weights_size(const struct tcv_filter_plan *plan)
{
	return padded_width(plan) * plan->columns.blocks * TCV_FILTER_BLOCK *
	       plan->term_size;
}

/* Adds @count elements of @size bytes, with slack at each end. */
static u64 reserve(struct layout *layout, u32 count, u32 size)
{
	u32 slack = TCV_FILTER_SLACK * size;
	u64 start = layout->size + ALIGN(slack, TCV_ALIGN);
	u64 bytes = (u64)count * size + slack;

	layout->size = start + ((bytes + TCV_ALIGN - 1) & -(u64)TCV_ALIGN);
	return start;
}

static void lay_out(struct layout *layout, const struct tcv_filter_plan *plan,
		    const struct tcv_shape *shape)
{
	u32 channels = shape->channels;
	u32 src_row = shape->src_width * channels;
	u32 row = padded_width(plan) * channels;
	u32 sum_size = 2 * plan->term_size;

	*layout = (struct layout){};
	layout->offsets = reserve(layout, padded_width(plan), sizeof(u32));
	layout->weights = reserve(layout, weights_size(plan), 1);
	layout->line = reserve(layout,
			       src_row + (TCV_FILTER_BLOCK - 1) * channels,
			       plan->term_size);
	layout->sums = reserve(layout, row, sum_size);
	if (plan->y.taps > TCV_FILTER_ROWS)
		layout->carry = reserve(layout, src_row, sum_size);
	if (plan->across_first) {
		layout->scaled[0] = reserve(layout, row, sum_size);
		layout->scaled[1] = reserve(layout, row, sum_size);
	}
	if (shape->read_work)
		layout->rgb =
			reserve(layout, tcv_filter_rgb_rows(plan) * src_row, 1);
}

static u64 count_work(const struct tcv_filter_plan *plan,
		      const struct tcv_shape *shape)
{
	u64 src_row = (u64)shape->src_width * shape->channels;
	u64 row = (u64)shape->width * shape->channels;
	u64 lines = min(shape->src_height, shape->height);
	u64 reads = plan->across_first ? lines : lines * plan->y.taps;
	u64 read = src_row + (u64)shape->src_width * shape->read_work;

	return reads * (read + TCV_FILTER_TAP_WORK) +
	       lines * (src_row + row * tcv_filter_across_work(plan->x.taps)) +
	       shape->height * (row * tcv_filter_store_work(plan) +
				TCV_FILTER_ROW_WORK);
}

void tcv_filter_needs(const struct tcv_shape *shape, bool triangle,
		      struct tcv_needs *needs)
{
	struct tcv_filter_plan plan;
	struct layout layout;

	choose_arithmetic(&plan, shape, triangle);
	lay_out(&layout, &plan, shape);
	needs->state += layout.size;
	needs->work += count_work(&plan, shape);
}

/* Returns the source column of tap 0, which leaves room for all taps. */
static u32 plan_column(const struct tcv_filter_plan *plan, u32 x, void *table)
{
	u32 weights[TCV_FILTER_ROWS];
	struct tcv_taps taps;
	u32 first;

	tcv_taps_start(&taps, &plan->x, x);
	first = min(taps.next, plan->x.src - plan->x.taps);

	while (taps.next < taps.end) {
		u32 tap = taps.next - first;
		u32 count = tcv_taps_take(&taps, &plan->x, weights,
					  ARRAY_SIZE(weights));

		for (u32 i = 0; i < count; i++) {
			u32 at = tcv_filter_weight_index(plan->columns.blocks,
							 x, tap + i);

			if (is_wide(plan))
				((u32 *)table)[at] = weights[i];
			else
				((u16 *)table)[at] = weights[i];
		}
	}
	return first;
}

static void plan_columns(struct tcv_filter_plan *plan, u32 *offset, void *table)
{
	memset(offset, 0, padded_width(plan) * sizeof(*offset));
	memset(table, 0, weights_size(plan));
	for (u32 x = 0; x < plan->x.dst; x++)
		offset[x] =
			plan_column(plan, x, table) * plan->columns.channels;
	plan->columns.offset = offset;
	plan->columns.weights = table;
}

void tcv_filter_plan(struct tcv_filter_plan *plan,
		     const struct tcv_scale *scale, bool triangle, u8 *memory)
{
	const struct tcv_filter_kernels *kernels = scale->kernels->filter;
	struct layout layout;

	choose_arithmetic(plan, &scale->shape, triangle);
	lay_out(&layout, plan, &scale->shape);

	plan->scale = scale;
	plan->passes = is_wide(plan) ? kernels->wide : kernels->narrow;
	plan->line = memory + layout.line;
	plan->carry = memory + layout.carry;
	plan->sums = memory + layout.sums;
	plan->scaled[0] = memory + layout.scaled[0];
	plan->scaled[1] = memory + layout.scaled[1];
	plan->rgb = memory + layout.rgb;
	plan_output(plan, scale->shape.type);
	plan_columns(plan, (u32 *)(memory + layout.offsets),
		     memory + layout.weights);
}

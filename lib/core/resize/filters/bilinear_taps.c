// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "bilinear_taps.h"

#define GRIDS 2

/* The outputs that share a window, unless the row is wide; and bytes for each if so. */
#define NEAR_OUTPUTS 4U
#define WIDE_BYTES 8U

/*
 * @columns: NULL if the taps have been gathered.
 * @outputs: How many share a window.
 * @bytes: The size of a window.
 */
struct planner {
	struct tcv_grid grids[GRIDS];
	const u32 *columns;
	const u32 *positions;
	u32 count;
	u32 outputs;
	u32 bytes;
};

static u32 row_bytes(const struct tcv_grid *grid)
{
	return (grid->width - 1) * grid->pitch + 1;
}

/* The byte of a row that holds the left or right tap of output @x. */
static __always_inline u32 offset_of(const struct planner *at, u32 grid,
				     size_t x, u32 right)
{
	if (!at->columns)
		return 2 * x + right;
	return (at->columns[2 * x + right] >> at->grids[grid].shift) *
	       at->grids[grid].pitch;
}

/* The output in place @i of the block that would begin at @next. */
static __always_inline u32 output_at(const struct planner *at, u32 next, u32 i)
{
	const u32 last_block = at->count - min(at->count, TCV_TAP_OUTPUTS);

	return min(min(next, last_block) + i, at->count - 1);
}

static bool fits(const struct planner *at)
{
	for (u32 g = 0; g < GRIDS; g++) {
		if (row_bytes(&at->grids[g]) < at->bytes)
			return false;
		for (u32 n = 0; n < ALIGN(at->count, TCV_TAP_OUTPUTS);
		     n += at->outputs) {
			u32 i = n % TCV_TAP_OUTPUTS;
			u32 first = output_at(at, n - i, i);
			u32 last = output_at(at, n - i, i + at->outputs - 1);

			if (offset_of(at, g, last, 1) -
				    offset_of(at, g, first, 0) >=
			    at->bytes)
				return false;
		}
	}
	return true;
}

static __always_inline void plan_output(const struct planner *at,
					struct tcv_tap_block *block,
					enum tcv_block_order order, u32 i,
					u32 x, const u32 *windows)
{
	const u32 none = TCV_NO_TAP << 8 | TCV_NO_TAP << 16;
	const u32 second = tcv_second_weight(at->positions[x] % TCV_WEIGHT_ONE)
			   << (TCV_TAP_WEIGHT_BITS - TCV_WEIGHT_BITS);

#pragma GCC unroll 2
	for (u32 right = 0; right < 2; right++) {
		u32 lane = tcv_tap_lane(order, i, right);
		u32 luma = offset_of(at, 0, x, right) - windows[0];
		u32 chroma = offset_of(at, 1, x, right) - windows[1];

		block->luma[lane] = luma | none | TCV_NO_TAP << 24;
		if (order == TCV_BLOCK_PAIRED)
			block->chroma[lane] = chroma | none | chroma << 24;
		else
			block->chroma16[lane] = chroma | none;
		block->weights[tcv_tap_weight_lane(order, i, right)] =
			right ? second : BIT(TCV_TAP_WEIGHT_BITS) - second;
	}
}

/* @at is passed by value, so that stores to the tables cannot alias it. */
static __always_inline void plan_blocks(const struct planner at,
					struct tcv_tap_block *block,
					enum tcv_block_order order)
{
	const u32 last[GRIDS] = { row_bytes(&at.grids[0]) - at.bytes,
				  row_bytes(&at.grids[1]) - at.bytes };
	u32 windows[GRIDS] = {};

	for (u32 next = 0; next < at.count; next += TCV_TAP_OUTPUTS, block++) {
		for (u32 i = 0; i < TCV_TAP_OUTPUTS; i += 2) {
			u32 x = output_at(&at, next, i);

#pragma GCC unroll 2
			for (u32 g = 0; g < GRIDS; g++) {
				if (!(i & (at.outputs - 1)))
					windows[g] =
						min(offset_of(&at, g, x, 0),
						    last[g]);
				block->windows[g][i / 2] = windows[g];
			}
			plan_output(&at, block, order, i, x, windows);
			plan_output(&at, block, order, i + 1,
				    min(x + 1, at.count - 1), windows);
		}
	}
}

static __always_inline void plan_row(struct tcv_tap_row *row,
				     const struct tcv_kernels *kernels,
				     const struct planner *at)
{
	row->order = kernels->block_order;
	if (row->order == TCV_BLOCK_PAIRED)
		plan_blocks(*at, row->blocks, TCV_BLOCK_PAIRED);
	else
		plan_blocks(*at, row->blocks, TCV_BLOCK_UNZIPPED);
}

bool tcv_taps_plan(struct tcv_tap_row *row, const struct tcv_kernels *kernels,
		   const struct tcv_tap_columns *from)
{
	struct planner at = { { from->grids[0], from->grids[1] },
			      from->columns,
			      from->positions,
			      from->count,
			      NEAR_OUTPUTS,
			      TCV_GROUP_BYTES };

	row->wide = !fits(&at);
	if (row->wide) {
		at.outputs = kernels->window / WIDE_BYTES;
		at.bytes = kernels->window;
		if (!fits(&at))
			return false;
	}
	plan_row(row, kernels, &at);
	return true;
}

void tcv_taps_plan_gathered(struct tcv_tap_row *row,
			    const struct tcv_kernels *kernels,
			    const struct tcv_tap_columns *from)
{
	const struct tcv_grid grid = { 1, 1, 0,
				       2 * from->count + TCV_GROUP_BYTES };
	const struct planner at = { { grid, grid },  NULL,
				    from->positions, from->count,
				    NEAR_OUTPUTS,    TCV_GROUP_BYTES };

	row->wide = false;
	plan_row(row, kernels, &at);
}

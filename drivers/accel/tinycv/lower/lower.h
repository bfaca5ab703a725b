/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Lowering: from a checked operation to the accelerator's commands, one at
 * a time. Like lib/core it is freestanding and allocates nothing, so it can run
 * on a fence-signalling path, and in the core's testbench.
 *
 * The tables of values come first. Then each area of each image is cut into
 * strips whose source fits the lines, and each strip into tiles whose passes fit
 * a command.
 *
 * The core keeps the values, and the totals of a row, from command to command. So
 * an operation can be set aside only between two rows of a strip, and sends its
 * values again when it goes on.
 */
#ifndef TINYCV_LOWER_H
#define TINYCV_LOWER_H

#include "cycles.h"

/*
 * A job's turn ends with the row that uses up this many predicted cycles. A camera
 * frame fits in one. No row takes more than three times as long.
 */
#define TINYCV_TURN_CYCLES 1000000U

/* The bus address of the scatter list of each plane's buffer. */
struct tinycv_lists {
	u64 src[DRM_TINYCV_MAX_PLANES];
	u64 dst[DRM_TINYCV_MAX_PLANES];
};

/**
 * struct tinycv_strip - Columns of the core that are made together
 * @first: The first column, counted from the destination's left edge.
 * @count: Columns.
 * @start: The first source position that they read.
 * @end: One past the last position; 0 if every column is fill.
 * @sweeps: Passes for each pair of rows; more than 1 only for wide windows.
 * @pace: The cycles of its tiles.
 * @columns: The command's column table.
 */
struct tinycv_strip {
	u32 first;
	u32 count;
	u32 start;
	u32 end;
	u32 sweeps;
	struct tinycv_pace pace;
	__le32 columns[TINYCV_HW_MAX_COLUMNS];
};

/*
 * An operation, and how far its commands have come.
 * @shape: What its tiles have in common.
 * @unmapped: The lanes whose values are still to be sent, as bits.
 * @image: The image of the batch that is next.
 * @area: The current entry of &tinycv_shape.areas.
 * @strip: The current strip of that area.
 * @row: The next output row of the strip.
 * @pass: The next pass of that row.
 */
struct tinycv_lowering {
	const struct drm_tinycv_op *op;
	struct tinycv_lists lists;
	struct tinycv_shape shape;
	u32 unmapped;
	u32 image;
	u32 area;
	struct tinycv_strip strip;
	u32 row;
	u32 pass;
};

/* Where an operation was set aside. The members are those of its lowering. */
struct tinycv_place {
	u32 image;
	u32 area;
	u32 column;
	u32 row;
};

/* @task must have passed tinycv_logic_check(), and must outlive the lowering. */
void tinycv_lower_begin(struct tinycv_lowering *lowering,
			const struct tinycv_logic *logic,
			const struct tcv_task *task,
			const struct tinycv_lists *lists);

/* An empty border in place needs no command, and is done from the start. */
static inline bool tinycv_lower_is_done(const struct tinycv_lowering *lowering)
{
	return lowering->image == lowering->op->dst.batch;
}

/*
 * Writes the next command, and returns its predicted cycles. It ends no later than
 * with the row that uses up @budget cycles. Never reads @command, which may be
 * uncached. @flags go in its control word.
 */
u32 tinycv_lower_next(struct tinycv_lowering *lowering,
		      struct tinycv_hw_command *command, u32 flags, u32 budget);

/* If so, the core has to get the next command before any other job's. */
static inline bool
tinycv_lower_is_in_row(const struct tinycv_lowering *lowering)
{
	return lowering->pass;
}

/* For an operation that is neither done nor in a row. */
struct tinycv_place tinycv_lower_place(const struct tinycv_lowering *lowering);
/* After tinycv_lower_begin() of the same operation, goes on from @place. */
void tinycv_lower_seek(struct tinycv_lowering *lowering,
		       const struct tinycv_place *place);

#endif /* TINYCV_LOWER_H */

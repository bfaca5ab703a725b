/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Lowering: from a checked operation to the accelerator's commands, one at
 * a time. Like lib/core it is freestanding and allocates nothing, so it can run
 * on a fence-signalling path, and in the core's testbench.
 *
 * Each area of each image is cut into strips whose source fits the lines, and each
 * strip into tiles whose tables fit a command. Values and steps are loaded by
 * commands of their own, before the tile that needs them.
 *
 * The core keeps its tables, and the totals of a row, from command to command. So
 * an operation can be set aside only between two rows of a strip, and loads its
 * tables again when it goes on.
 */
#ifndef TINYCV_LOWER_H
#define TINYCV_LOWER_H

#include "state.h"
#include "support.h"

/*
 * A job's turn ends with the row that uses up this many predicted cycles. A camera
 * frame fits in one or two. No row takes more than %TINYCV_ROW_CYCLES.
 */
#define TINYCV_TURN_CYCLES 1000000U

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
 * uncached. @flags go in its first word.
 */
u32 tinycv_lower_next(struct tinycv_lowering *lowering,
		      struct tinycv_hw_command *command, u32 flags, u32 budget);

/* If so, the core has to get the next command before any other job's. */
static inline bool
tinycv_lower_is_in_row(const struct tinycv_lowering *lowering)
{
	return lowering->in_row;
}

/* For an operation that is neither done nor in a row. */
struct tinycv_place tinycv_lower_place(const struct tinycv_lowering *lowering);
/* After tinycv_lower_begin() of the same operation, goes on from @place. */
void tinycv_lower_seek(struct tinycv_lowering *lowering,
		       const struct tinycv_place *place);

#endif /* TINYCV_LOWER_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Predicts the core's cycles, for a 64-bit bus and memory that answers after 40.
 * The core's testbench holds the predictions to what it counts.
 */
#ifndef TINYCV_CYCLES_H
#define TINYCV_CYCLES_H

#include "shape.h"

/**
 * struct tinycv_pace - The cycles of a strip's tiles
 * @tile: To load a tile's header and columns, and fill and drain the pipeline.
 * @sweep: Of a pass that reads nothing.
 * @fetch: Of a pass that reads one row, and of one that reads two.
 * @write: To write a row.
 * @last: The least for the last pass of a row.
 */
struct tinycv_pace {
	u32 tile;
	u32 sweep;
	u32 fetch[2];
	u32 write;
	u32 last;
};

/* A command loads a word in each cycle, and a pass has two. */
#define TINYCV_PASS_LOAD_CYCLES 2
#define TINYCV_VALUES_CYCLES 420

/* For @columns with @taps in all, which read @positions of each source row. */
struct tinycv_pace tinycv_pace_of(const struct tinycv_shape *shape,
				  const struct drm_tinycv_op *op, u32 columns,
				  u32 taps, u32 positions);

/*
 * The cycles of a whole task, from one typical strip. It takes constant time, and
 * so is rougher than the sum over its commands. @task must have passed
 * tinycv_logic_check().
 */
u64 tinycv_task_cycles(const struct tinycv_logic *logic,
		       const struct tcv_task *task);

#endif /* TINYCV_CYCLES_H */

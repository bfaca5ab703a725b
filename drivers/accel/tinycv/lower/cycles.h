/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Predicts the core's cycles, for a 64-bit bus and memory that answers after 40.
 * The core's testbench holds the predictions to what it counts.
 */
#ifndef TINYCV_CYCLES_H
#define TINYCV_CYCLES_H

#include "shape.h"

/*
 * No other job can run within a row of a strip, so an operation is declined if one
 * would take longer than this.
 */
#define TINYCV_ROW_CYCLES 3000000U

/**
 * struct tinycv_pace - The cycles of a strip's tiles
 * @cold: To find the first page of each plane.
 * @tile: To fill and drain the pipeline.
 * @sweep: Of a pass that reads nothing.
 * @fetch: Of a pass that reads one row, and of one that reads two.
 * @write: To write a row.
 * @last: The least for the last pass of a row.
 */
struct tinycv_pace {
	u32 cold;
	u32 tile;
	u32 sweep;
	u32 fetch[2];
	u32 write;
	u32 last;
};

/* To read a command of @words. */
u32 tinycv_load_cycles(u32 words);

/* For @columns of @area with @taps in all, which read @positions of each source row. */
struct tinycv_pace tinycv_pace_of(const struct tinycv_shape *shape,
				  const struct drm_tinycv_op *op,
				  const struct tinycv_area *area, u32 columns,
				  u32 taps, u32 positions);

/* Of a pass of the resampler that reads 0 to 2 @rows, and of its sweep. */
u32 tinycv_sweep_cycles(const struct tinycv_shape *shape,
			const struct tinycv_pace *pace, u32 steps, u32 rows);

/* Of a sum, and with the @last of a row, of writing that. */
u32 tinycv_sum_cycles(const struct tinycv_shape *shape,
		      const struct tinycv_pace *pace, u32 columns, bool last);

/*
 * The most source rows under one output of a resampled @op that keep it within
 * %TINYCV_ROW_CYCLES, or 0 if it has no more than that.
 */
u32 tinycv_window_limit(const struct tinycv_logic *logic,
			const struct drm_tinycv_op *op);

/*
 * The cycles of a whole task, from one typical strip. It takes constant time, and
 * so is rougher than the sum over its commands. @task must have passed
 * tinycv_logic_check().
 */
u64 tinycv_task_cycles(const struct tinycv_logic *logic,
		       const struct tcv_task *task);

#endif /* TINYCV_CYCLES_H */

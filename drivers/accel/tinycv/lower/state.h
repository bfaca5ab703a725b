/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* How far the lowering of an operation has come. */
#ifndef TINYCV_LOWER_STATE_H
#define TINYCV_LOWER_STATE_H

#include "cycles.h"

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
 * @segments: Passes for each pair of rows; more than 1 only for wide windows.
 * @pace: The cycles of its tiles.
 * @sent: The core has its columns, its runs and its planes.
 * @num_columns: Entries in @columns.
 * @columns: The table of columns. Those of the resampler lie in the source.
 */
struct tinycv_strip {
	u32 first;
	u32 count;
	u32 start;
	u32 end;
	u32 segments;
	struct tinycv_pace pace;
	bool sent;
	u32 num_columns;
	__le32 columns[TINYCV_HW_MAX_COLUMNS];
};

/*
 * The tables of the tile that is being made.
 * @words: Of its command, so far.
 * @cycles: To run it, so far.
 * @budget: It ends with the row that uses up this many, loading included.
 */
struct tinycv_tile {
	u32 words;
	u32 cycles;
	u32 budget;
	u32 num_runs;
	u32 num_passes;
	u32 num_sums;
	u32 num_rows;
	struct tinycv_hw_run runs[TINYCV_HW_MAX_RUNS];
	struct tinycv_hw_pass passes[TINYCV_HW_MAX_PASSES];
	__le32 sweeps[TINYCV_HW_MAX_PASSES];
	__le32 sums[TINYCV_HW_MAX_SUMS][TINYCV_HW_BANKS];
	__le32 rows[TINYCV_HW_MAX_ROWS];
};

/*
 * A resampled strip, and how far it has come.
 * @first: The first source pixel that it reads.
 * @pixels: How many it reads.
 * @advance: As in &struct tinycv_segments.
 * @length: As in &struct tinycv_segments.
 * @pair: The pair of rows that is being swept or summed.
 * @segment: The next segment to sweep.
 * @summing: The pair has been swept, and its sums are next.
 * @output: The next output row that may have a sum for it.
 * @first_segment: The first that @steps holds.
 * @num_segments: How many it holds.
 * @ends: Where the steps of each end.
 * @sent_steps: How many of @steps the core has.
 * @across: The weights of the columns.
 * @down: The weights of the rows.
 */
struct tinycv_resampling {
	u32 first;
	u32 pixels;
	u32 advance;
	u32 length;
	u32 pair;
	u32 segment;
	bool summing;
	u32 output;
	u32 first_segment;
	u32 num_segments;
	u16 ends[TINYCV_HW_MAX_STEPS];
	u32 num_steps;
	u32 sent_steps;
	__le32 steps[TINYCV_HW_MAX_STEPS][TINYCV_HW_BANKS];
	struct tinycv_weights across;
	struct tinycv_weights down;
};

/*
 * An operation, and how far its commands have come. It takes over a megabyte, and
 * has to be zeroed before its first operation.
 * @shape: What its tiles have in common.
 * @listed: The core has @lists.
 * @unmapped: The lanes whose values the core does not have, as bits.
 * @image: The image of the batch that is next.
 * @area: The current entry of &tinycv_shape.areas.
 * @strip: The current strip of that area.
 * @row: The next output row of the strip.
 * @pass: The next pass of that row, unless it is resampled.
 * @in_row: The core has been given some of the work of that row, or tables for it.
 */
struct tinycv_lowering {
	const struct drm_tinycv_op *op;
	struct tinycv_lists lists;
	struct tinycv_shape shape;
	bool listed;
	u32 unmapped;
	u32 image;
	u32 area;
	struct tinycv_strip strip;
	u32 row;
	u32 pass;
	bool in_row;
	struct tinycv_tile tile;
	struct tinycv_resampling resampling;
};

#endif /* TINYCV_LOWER_STATE_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Fills the rings of the resampler for bytes, and prefetches for the next block. */
#ifndef TCV_DOT_FEED_H
#define TCV_DOT_FEED_H

#include "dot_plan.h"

/*
 * @rings: The first ring.
 * @staged: A buffer for a tile of rows of each stream.
 * @rows: Where each row of the block starts, in each stream or YUV component.
 * @ahead: What is left to prefetch of each plane.
 * @pace: See &struct tcv_dot_columns.
 * @top: The row of the crop at which the block starts.
 * @row_count: Its rows that have weight, up to a whole tile.
 * @loaded: Its columns that have been put into the rings.
 * @aimed: Once so many are loaded, prefetching moves on to the panel after them.
 * @staged_rows: Rows of the next strip that have been too.
 */
struct tcv_dot_feeder {
	const struct tcv_dot_plan *plan;
	struct tcv_reader *reader;
	u8 *rings;
	u8 *staged;
	const u8 *(*rows)[TCV_DOT_MAX_ROWS];
	struct tcv_dot_ahead ahead[TCV_MAX_COMPONENTS];
	size_t pace;
	s32 top;
	u32 row_count;
	u32 loaded;
	u32 aimed;
	u32 staged_rows;
};

void tcv_dot_feeder_alloc(struct tcv_dot_feeder *feeder,
			  const struct tcv_dot_plan *plan, u64 *arena);

/* Moves to the block that starts at row @top of the crop. */
void tcv_dot_feeder_start(struct tcv_dot_feeder *feeder, s32 top);

/*
 * Does one step towards more columns, and returns its cost. It leaves those from
 * @oldest on in the rings.
 */
s32 tcv_dot_feed(struct tcv_dot_feeder *feeder, u32 oldest);

/* The plane that is most behind with prefetching. */
struct tcv_dot_ahead *tcv_dot_feeder_ahead(struct tcv_dot_feeder *feeder);

/* Cost of loading every column of one row. */
u64 tcv_dot_feed_work(const struct tcv_dot_plan *plan);

#endif /* TCV_DOT_FEED_H */

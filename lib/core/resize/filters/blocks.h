/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The shuffle tables for bilinear sampling of a row of small pixels. */
#ifndef TCV_BLOCKS_H
#define TCV_BLOCKS_H

#include "op.h"

/* A row of up to this many bytes is faster made whole in the spill buffer. */
#define TCV_SHORT_ROW 96U

/* The size of the buffer for blocks that would write past the end of a row. */
#define TCV_SPILL_BYTES (TCV_SHORT_ROW + TCV_BLOCK_BYTES)

/**
 * struct tcv_block_row - The blocks that make a row
 * @all: Every block.
 * @direct: The blocks that write nothing past the end of the row.
 * @tail: The other blocks, which go through a spill buffer.
 * @direct_bytes: Outputs of @direct.
 * @tail_bytes: Outputs of @tail that belong to the row.
 */
struct tcv_block_row {
	struct tcv_blocks all;
	struct tcv_blocks direct;
	struct tcv_blocks tail;
	u32 direct_bytes;
	u32 tail_bytes;
};

/* Allocates the tables for rows of up to @count pixels. */
void tcv_blocks_alloc(struct tcv_block_row *row, u32 count, u64 *arena);

/*
 * Plans the shuffles. A pixel and the source's @pitch are each at most
 * %TCV_GROUP_PAIRS bytes. Source rows have @readable bytes, at least a window.
 */
void tcv_blocks_plan(struct tcv_block_row *row,
		     const struct tcv_kernels *kernels,
		     const struct tcv_columns *columns, u32 pitch,
		     u32 readable);

/* Leaves less than a block's bytes to the tail, however short the row is. */
void tcv_blocks_shorten_tail(struct tcv_block_row *row);

/* Makes an output row with @kernel, and writes nothing after it. */
static inline void tcv_blocks_run(const struct tcv_block_row *row,
				  tcv_blocks_fn *kernel,
				  const struct tcv_row_pair *rows, u8 *spill,
				  u8 *out)
{
	if (row->direct.count)
		kernel(&row->direct, rows, out);
	if (row->tail.count) {
		kernel(&row->tail, rows, spill);
		tcv_copy_short(out + row->direct_bytes, spill, row->tail_bytes);
	}
}

#endif /* TCV_BLOCKS_H */

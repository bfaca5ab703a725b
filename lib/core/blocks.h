/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Linear sampling of a row of small pixels, by byte shuffles. */
#ifndef TCV_BLOCKS_H
#define TCV_BLOCKS_H

#include "pick.h"

/* A row of up to this many bytes is quicker copied whole than made in two. */
#define TCV_SHORT_ROW 96U

/**
 * struct tcv_block_row - The blocks that make a row
 * @all: Every one.
 * @direct: Those that write nothing past the end of the row.
 * @tail: The others.
 * @direct_bytes: Outputs of @direct.
 * @tail_bytes: Outputs of @tail that belong to the row.
 * @spill: Where @tail writes first.
 */
struct tcv_block_row {
	struct tcv_blocks all;
	struct tcv_blocks direct;
	struct tcv_blocks tail;
	u32 direct_bytes;
	u32 tail_bytes;
	u8 *spill;
};

/* Makes room for rows of up to @count pixels. */
void tcv_blocks_carve(struct tcv_block_row *row, u32 count, uintptr_t *arena);

/*
 * Takes pixels of up to %TCV_GROUP_PAIRS bytes. Source rows have @readable
 * bytes, at least a window. Runs SIMD code.
 */
void tcv_blocks_plan(struct tcv_block_row *row,
		     const struct tcv_shuffle_kernels *shuffle,
		     const struct tcv_columns *columns, u32 readable);

/* Makes an output row with @kernel, and writes nothing after it. */
static inline void tcv_blocks_run(const struct tcv_block_row *row,
				  tcv_blocks_fn kernel,
				  const struct tcv_row_pair *rows, u8 *out)
{
	if (row->direct.count)
		kernel(&row->direct, rows, out);
	if (row->tail.count) {
		kernel(&row->tail, rows, row->spill);
		tcv_copy_short(out + row->direct_bytes, row->spill,
			       row->tail_bytes);
	}
}

#endif /* TCV_BLOCKS_H */

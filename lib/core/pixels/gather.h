/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Gathers chosen pixels of a row into adjacent ones. */
#ifndef TCV_GATHER_H
#define TCV_GATHER_H

#include "op.h"

/* Bytes that tcv_gather_read() may write beyond the pixels asked for. */
#define TCV_GATHER_SLACK (2 * TCV_GROUP_BYTES)

/**
 * struct tcv_grid - Where the pixels of a row lie
 * @size: Bytes in a pixel.
 * @pitch: Bytes from one pixel to the next.
 * @shift: Column x has pixel number x >> @shift.
 * @width: Pixels in a row.
 */
struct tcv_grid {
	u32 size;
	u32 pitch;
	u32 shift;
	u32 width;
};

/*
 * How to copy chosen columns.
 * @grid: The layout of the source rows.
 * @columns: The chosen columns, in ascending order, with repeats.
 * @adjacent: Their pixels are one run of bytes.
 * @groups: Number of shuffles; 0 if they cannot be used.
 * @group_bytes: Output bytes of each shuffle.
 * @taps: As in &struct tcv_groups.
 * @offsets: The byte offset in a row of each shuffle's window, or of each pixel.
 */
struct tcv_gather {
	const struct tcv_kernels *kernels;
	struct tcv_grid grid;
	const u32 *columns;
	u32 count;
	bool adjacent;
	u32 groups;
	u32 group_bytes;
	u8 *taps;
	u32 *offsets;
};

/* Allocates the tables for up to @count columns. */
void tcv_gather_alloc(struct tcv_gather *gather, const struct tcv_grid *grid,
		      u32 count, u64 *arena);

/* @columns must outlive @gather. */
void tcv_gather_plan(struct tcv_gather *gather,
		     const struct tcv_kernels *kernels, const u32 *columns,
		     u32 count);

/*
 * Writes the chosen pixels of @row, and nothing after them. @ahead is a
 * prefetch hint: the bytes from @row to the row that is read next.
 */
void tcv_gather_copy(const struct tcv_gather *gather, const u8 *row,
		     ptrdiff_t ahead, u8 *out);

/* A faster tcv_gather_copy() that may clobber %TCV_GROUP_BYTES after the pixels. */
void tcv_gather_copy_over(const struct tcv_gather *gather, const u8 *row,
			  ptrdiff_t ahead, u8 *out);

/*
 * Returns @count chosen one-byte pixels from number @first on, in @row or
 * @buffer.
 */
const u8 *tcv_gather_read(const struct tcv_gather *gather, const u8 *row,
			  ptrdiff_t ahead, u32 first, u32 count, u8 *buffer);

/* Does tcv_gather_read() on two whole @rows, and returns the results in @chosen. */
void tcv_gather_read_two(const struct tcv_gather *gather,
			 const u8 *const rows[2], ptrdiff_t ahead,
			 u8 *const buffers[2], const u8 *chosen[2]);

#endif /* TCV_GATHER_H */

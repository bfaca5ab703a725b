/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The row kernels that copy chosen bytes. */
#ifndef TCV_KERNELS_GATHER_H
#define TCV_KERNELS_GATHER_H

#include "base.h"

/* The widest &tcv_kernels.window of any back end. */
#define TCV_MAX_WINDOW_BYTES 32U

/* A group is the outputs that one shuffle takes from one window of a row. */
#define TCV_GROUP_BYTES 16U

/**
 * struct tcv_groups - A run of groups that copy bytes
 * @taps: For each output of each group, where it is in the window.
 * @windows: Where in a row the window of each group begins.
 * @count: Groups, at least 1.
 * @bytes: Outputs of each group.
 * @ahead: Bytes from this row to the one that is read next, as a hint.
 */
struct tcv_groups {
	const u8 *taps;
	const u32 *windows;
	u32 count;
	u32 bytes;
	ptrdiff_t ahead;
};

/*
 * Copies the outputs of each group. It may read the whole of each window, and
 * write up to %TCV_GROUP_BYTES from the start of each group's outputs.
 */
typedef void tcv_gather_fn(const struct tcv_groups *groups, const u8 *row,
			   u8 *out);

/* The same for two rows, which share the loads of the tables. */
typedef void tcv_gather_two_fn(const struct tcv_groups *groups,
			       const u8 *const rows[2], u8 *const out[2]);

#endif /* TCV_KERNELS_GATHER_H */

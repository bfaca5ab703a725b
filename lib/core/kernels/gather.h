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

/* A &tcv_gather_fn for two rows, which share the loads of the tables. */
typedef void tcv_gather_two_fn(const struct tcv_groups *groups,
			       const u8 *const rows[2], u8 *const out[2]);

/* Copies a few bytes, for which a call of memcpy() would be slow. */
static inline void tcv_copy_short(u8 *to, const u8 *from, size_t bytes)
{
	if (__builtin_constant_p(bytes) && bytes <= 4) {
		__builtin_memcpy(to, from, bytes);
	} else if (bytes >= 16) {
		for (size_t at = 0; at < bytes - 16; at += 16)
			__builtin_memcpy(to + at, from + at, 16);
		__builtin_memcpy(to + bytes - 16, from + bytes - 16, 16);
	} else if (bytes >= 8) {
		__builtin_memcpy(to, from, 8);
		__builtin_memcpy(to + bytes - 8, from + bytes - 8, 8);
	} else if (bytes >= 4) {
		__builtin_memcpy(to, from, 4);
		__builtin_memcpy(to + bytes - 4, from + bytes - 4, 4);
	} else if (bytes) {
		to[0] = from[0];
		to[bytes / 2] = from[bytes / 2];
		to[bytes - 1] = from[bytes - 1];
	}
}

#endif /* TCV_KERNELS_GATHER_H */

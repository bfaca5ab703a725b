/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Copies chosen pixels of a row, side by side. */
#ifndef TCV_PICK_H
#define TCV_PICK_H

#include "resize_kernels.h"

/* The room that tcv_pick_read() needs beyond the pixels asked for. */
#define TCV_PICK_SLACK (2 * TCV_GROUP_BYTES)

/**
 * struct tcv_pick - A choice of pixels
 * @shuffle: The kernels, or NULL.
 * @size: Bytes in a pixel.
 * @pitch: Bytes from one pixel of a row to the next.
 * @shift: Pixel i is number @columns[i] >> @shift of the row.
 * @width: Pixels in a row.
 * @ahead: Bytes from a row to the one that is read next, as a hint.
 * @columns: The choice, which never falls. It belongs to the caller.
 * @count: Pixels chosen.
 * @adjacent: They are one run of bytes.
 * @groups: The shuffles; none if they cannot be used.
 *
 * The caller sets the members up to @ahead.
 */
struct tcv_pick {
	const struct tcv_shuffle_kernels *shuffle;
	u32 size;
	u32 pitch;
	u32 shift;
	u32 width;
	size_t ahead;
	const u32 *columns;
	u32 count;
	bool adjacent;
	struct tcv_groups groups;
};

/* Makes room for choices of up to @count pixels of @size bytes. */
void tcv_pick_carve(struct tcv_pick *pick, u32 count, u32 size,
		    uintptr_t *arena);
void tcv_pick_choose(struct tcv_pick *pick, const u32 *columns, u32 count);

/* Writes the chosen pixels of @row, and nothing after them. */
void tcv_pick_copy(const struct tcv_pick *pick, const u8 *row, u8 *out);

/* Returns @count one-byte pixels from @first, in @row or in @buffer. */
const u8 *tcv_pick_read(const struct tcv_pick *pick, const u8 *row, u32 first,
			u32 count, u8 *buffer);

/* Copies a few bytes, for which a call of memcpy() would be slow. */
static inline void tcv_copy_short(u8 *to, const u8 *from, size_t bytes)
{
	if (bytes >= 16) {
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

#endif /* TCV_PICK_H */

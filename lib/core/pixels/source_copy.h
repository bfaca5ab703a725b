/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Copies of a frame's rows, for two purposes. Row kernels load overlapping
 * windows and single bytes, which is slow in uncached memory, so they read a
 * copy that was made with whole vectors. And they take no 10-bit samples, so
 * those are narrowed to bytes as they are copied.
 */
#ifndef TCV_SOURCE_COPY_H
#define TCV_SOURCE_COPY_H

#include "frame.h"

/* Two consecutive rows are read at once, or three of a mosaic. Powers of two. */
#define TCV_COPIED_ROWS 2
#define TCV_COPIED_MOSAIC_ROWS 4

/* Bytes @start up to @end of row @y. */
struct tcv_row_part {
	u32 y;
	u32 start;
	u32 end;
};

/**
 * struct tcv_plane_copy - The copied rows of one plane
 * @offset: The least offset of the plane's components.
 * @origin: The address of @offset in the bound image.
 * @rows: &tcv_copies.rows buffers, which rows take in turn.
 * @room: Bytes in each buffer.
 */
struct tcv_plane_copy {
	ptrdiff_t offset;
	const u8 *origin;
	u8 *rows;
	u32 room;
};

/**
 * struct tcv_copies - The copied rows of a frame, as a part of a cursor
 * @frame: The frame.
 * @planes: Indexed by &tcv_component.plane.
 * @held: What each buffer of each plane holds. A mosaic has only one plane.
 * @raw: A buffer for an uncached row that is yet to be narrowed.
 * @rows: How many of each plane are held.
 * @work: Cost of the copying since tcv_copies_take_work().
 */
struct tcv_copies {
	const struct tcv_frame *frame;
	struct tcv_plane_copy planes[DRM_TINYCV_MAX_PLANES];
	struct tcv_row_part held[DRM_TINYCV_MAX_PLANES * TCV_COPIED_ROWS];
	u8 *raw;
	u32 rows;
	u32 work;
};

/* An upper bound on the cost of copying all of @crop. */
u64 tcv_copies_work(const struct tcv_frame *frame, const struct tcv_area *crop);

void tcv_copies_alloc(struct tcv_copies *copies, const struct tcv_frame *frame,
		      u64 *arena);

/* Drops the copied rows, and binds to the image whose planes start at @planes. */
void tcv_copies_bind(struct tcv_copies *copies, const u8 *const *planes);

/* Column 0 of component @c in the first buffer. */
const u8 *tcv_copies_first(const struct tcv_copies *copies, u32 c);

/*
 * Copies what is still missing of @part, which lies inside the frame. @ahead is
 * a prefetch hint: the rows to the next part, or 0 if it follows.
 */
void tcv_copies_fetch(struct tcv_copies *copies,
		      const struct tcv_kernels *kernels,
		      const struct tcv_area *part, u32 ahead);

static inline u32 tcv_copies_take_work(struct tcv_copies *copies)
{
	u32 work = copies->work;

	copies->work = 0;
	return work;
}

#endif /* TCV_SOURCE_COPY_H */

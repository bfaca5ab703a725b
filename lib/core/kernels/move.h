/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The row kernels that move pixels, whatever their type. */
#ifndef TCV_KERNELS_MOVE_H
#define TCV_KERNELS_MOVE_H

#include "base.h"

/**
 * struct tcv_tile - Pixels to transpose
 * @dst: Receives @rows rows of @columns pixels.
 * @src: Holds @columns rows of @rows pixels.
 * @dst_stride: Bytes between destination rows; negative to mirror.
 * @src_stride: Bytes between source rows; negative to mirror.
 * @ahead: Bytes from @src to the tile that is read next, as a hint; or 0.
 * @columns: Width of the destination.
 * @rows: Height of the destination.
 * @pixel: Bytes in a pixel.
 */
struct tcv_tile {
	u8 *dst;
	const u8 *src;
	ptrdiff_t dst_stride;
	ptrdiff_t src_stride;
	ptrdiff_t ahead;
	u32 columns;
	u32 rows;
	u32 pixel;
};

/* As memcpy(). */
typedef void tcv_copy_fn(u8 *dst, const u8 *src, u32 bytes);

/*
 * Copies @count pixels of @pixel bytes, the last one first. @ahead is a hint: the
 * bytes from this row to the one that is read next.
 */
typedef void tcv_reverse_fn(u8 *dst, const u8 *src, u32 count, u32 pixel,
			    ptrdiff_t ahead);

typedef void tcv_transpose_fn(const struct tcv_tile *tile);

/* Rotates @count elements of @size bytes by @bits, from 1 to one below theirs. */
typedef void tcv_rotl_fn(u8 *dst, const u8 *src, u32 count, u32 size, u32 bits);

/* These two copy too few pixels at a time to be worth an entry in the table. */

/* Writes @count copies of the @pixel bytes at @src. */
void tcv_repeat_pixel(u8 *dst, const u8 *src, u32 count, u32 pixel);

/* Copies the pixels that lie @offsets bytes after @src. */
void tcv_gather_pixels(u8 *dst, const u8 *src, const u32 *offsets, u32 count,
		       u32 pixel);

#endif /* TCV_KERNELS_MOVE_H */

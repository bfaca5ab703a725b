/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What border, orient and rotl share: they move pixels, whatever their type. */
#ifndef TCV_MOVE_H
#define TCV_MOVE_H

#include "op.h"

/* Elements that one step moves at most. It is at least TCV_MAX_CHANNELS. */
#define TCV_MOVE_STEP 8192U

/* Each element is read and written. */
#define TCV_MOVE_WORK 2

/* What a step costs, however little it moves. */
#define TCV_MOVE_STEP_WORK 16

/* Turning to a row on either side, which may miss the cache and the TLB. */
#define TCV_MOVE_ROW_WORK 64

/**
 * struct tcv_tile - Pixels to transpose
 * @dst: Receives @rows rows of @columns pixels.
 * @src: Holds @columns rows of @rows pixels.
 * @dst_stride: Bytes between destination rows; negative to mirror.
 * @src_stride: Bytes between source rows; negative to mirror.
 * @columns: Width of the destination.
 * @rows: Height of the destination.
 * @pixel: Bytes in a pixel.
 */
struct tcv_tile {
	u8 *dst;
	const u8 *src;
	ptrdiff_t dst_stride;
	ptrdiff_t src_stride;
	u32 columns;
	u32 rows;
	u32 pixel;
};

/**
 * struct tcv_move_kernels - Row kernels that move pixels
 * @copy: As memcpy().
 * @reverse: Copies @count pixels of @pixel bytes, the last one first.
 * @transpose: Turns rows into columns.
 * @rotl: Rotates @count elements of @size bytes by @bits, which is less than
 *	their width and more than 0.
 */
struct tcv_move_kernels {
	void (*copy)(u8 *dst, const u8 *src, u32 bytes);
	void (*reverse)(u8 *dst, const u8 *src, u32 count, u32 pixel);
	void (*transpose)(const struct tcv_tile *tile);
	void (*rotl)(u8 *dst, const u8 *src, u32 count, u32 size, u32 bits);
};

extern const struct tcv_move_kernels tcv_scalar_move_kernels;
extern const struct tcv_move_kernels tcv_simd_move_kernels;

/* Writes @count copies of the @pixel bytes at @src. */
void tcv_repeat_pixel(u8 *dst, const u8 *src, u32 count, u32 pixel);

/* Copies the pixels that lie @offsets bytes after @src. */
void tcv_pick_pixels(u8 *dst, const u8 *src, const u32 *offsets, u32 count,
		     u32 pixel);

/* The work of moving @columns by @rows pixels, a row at a time. */
static inline u64 tcv_move_work(u32 columns, u32 rows, u32 channels)
{
	u32 steps = DIV_ROUND_UP(columns, TCV_MOVE_STEP / channels);

	return rows * ((u64)columns * channels * TCV_MOVE_WORK +
		       (u64)steps * TCV_MOVE_STEP_WORK);
}

#endif /* TCV_MOVE_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The row kernels that lay out 8-bit results in a destination. */
#ifndef TCV_KERNELS_SINK_H
#define TCV_KERNELS_SINK_H

#include "base.h"

/* The most channels of a pixel that can be split into planes. */
#define TCV_MAX_PLANAR_CHANNELS 4

/* A whole number of vectors, and of pixels of one to four channels. */
#define TCV_FILL_PERIOD 96U
#define TCV_FILL_BYTES (TCV_FILL_PERIOD + 32)

/* Copies the first @kept of up to %TCV_MAX_PLANAR_CHANNELS @channels to planes. */
typedef void tcv_split_fn(const u8 *in, u32 channels, u8 *const *planes,
			  u32 kept, u32 count);

/* Interleaves @count pixels from @channels planes. */
typedef void tcv_merge_fn(u8 *const *planes, u32 channels, u8 *out, u32 count);

/**
 * struct tcv_reordering - How the bytes of a pixel move
 * @order: Its byte n says which byte of the input goes to byte n of the output.
 * @ones: Bits that are then set in the output, laid out in the same way.
 * @in_pixel: Bytes in a pixel of the input: 3 or 4.
 * @out_pixel: Those of the output: 3 or 4.
 */
struct tcv_reordering {
	u32 order;
	u32 ones;
	u32 in_pixel;
	u32 out_pixel;
};

typedef void tcv_reorder_fn(const struct tcv_reordering *how, const u8 *in,
			    u8 *out, u32 count);

/* Looks up @count bytes in a table of 256 bytes. */
typedef void tcv_map8_fn(const u8 *table, const u8 *in, u8 *out, u32 count);

/*
 * Looks up @count bytes in a table of entries of @size 2 or 4, and stores the
 * results @pitch bytes apart.
 */
typedef void tcv_map_wide_fn(const u8 *table, const u8 *in, u8 *out, u32 count,
			     u32 size, u32 pitch);

/* The most lanes of f32 in a vector, from any channel of a pixel on. */
#define TCV_RAMP_LANES (16 + TCV_MAX_PLANAR_CHANNELS)

/**
 * struct tcv_ramps - Straight lines that take the place of tables of f32
 * @centre: What is taken from a byte first, to give w.
 * @slope: With @offset, gives the coarse part: w * @slope + @offset.
 * @offset: See @slope.
 * @fine_slope: With @fine_offset, gives the fine part in the same way.
 * @fine_offset: See @fine_slope.
 * @channels: Element i takes lane i % @channels. The lanes repeat after that many.
 *
 * The result is the sum of the two parts. Each product and each sum is one
 * operation of floats.h, and none of them is subnormal or infinite.
 */
struct tcv_ramps {
	u32 centre[TCV_RAMP_LANES];
	u32 slope[TCV_RAMP_LANES];
	u32 offset[TCV_RAMP_LANES];
	u32 fine_slope[TCV_RAMP_LANES];
	u32 fine_offset[TCV_RAMP_LANES];
	u32 channels;
};

/*
 * Computes an f32 from each of @count bytes. @ahead is a prefetch hint: the bytes
 * from @out to the row that is written next.
 */
typedef void tcv_map_ramp_fn(const struct tcv_ramps *ramps, const u8 *in,
			     u8 *out, u32 count, ptrdiff_t ahead);

/*
 * Writes @count bytes from a pattern of %TCV_FILL_BYTES, which repeats after
 * half of %TCV_FILL_PERIOD.
 */
typedef void tcv_fill_fn(const u8 *pattern, u8 *out, u32 count);

/* The most bytes in a pixel to pad, and what may be read after the last one. */
#define TCV_PAD_SLACK 16U

/* Extends @count pixels of @in_pixel bytes with zeros, to @out_pixel bytes. */
typedef void tcv_pad_fn(const u8 *in, u32 in_pixel, u8 *out, u32 out_pixel,
			u32 count);

#endif /* TCV_KERNELS_SINK_H */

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

/* Looks up @count bytes in a table of 256 bytes. */
typedef void tcv_map8_fn(const u8 *table, const u8 *in, u8 *out, u32 count);

/*
 * Looks up @count bytes in a table of entries of @size 2 or 4, and stores the
 * results @pitch bytes apart.
 */
typedef void tcv_map_wide_fn(const u8 *table, const u8 *in, u8 *out, u32 count,
			     u32 size, u32 pitch);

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

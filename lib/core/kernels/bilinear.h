/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The row kernels of bilinear sampling. */
#ifndef TCV_KERNELS_BILINEAR_H
#define TCV_KERNELS_BILINEAR_H

#include "gather.h"
#include "prefetch.h"

/* The sum of two 8-bit weights. */
#define TCV_WEIGHT_BITS 8
#define TCV_WEIGHT_ONE (1U << TCV_WEIGHT_BITS)

/* A shuffle gives two taps for each output, and a block is four shuffles. */
#define TCV_GROUP_PAIRS (TCV_GROUP_BYTES / 2)
#define TCV_BLOCK_GROUPS 4U
#define TCV_BLOCK_BYTES (TCV_BLOCK_GROUPS * TCV_GROUP_PAIRS)
#define TCV_BLOCK_SUMS_BYTES (TCV_BLOCK_BYTES * sizeof(u16))

#define TCV_HALVE_CHANNELS 4

/**
 * struct tcv_row_pair - The two rows that an output row lies between
 * @top: The upper row.
 * @bottom: The lower row; @top again if it has no weight.
 * @weight: The weight of @bottom, below one.
 * @ahead: Bytes from these rows to those of the next output row, as a hint.
 */
struct tcv_row_pair {
	const u8 *top;
	const u8 *bottom;
	u32 weight;
	ptrdiff_t ahead;
};

/* Hardware prefetchers do not foresee a jump over rows, or to a new page. */
static inline void tcv_fetch_ahead(const struct tcv_row_pair *rows, size_t at)
{
	__builtin_prefetch(rows->top + rows->ahead + at);
	__builtin_prefetch(rows->bottom + rows->ahead + at);
}

/* Asks for the taps of a pixel with many channels, in the next rows. */
static inline void tcv_fetch_pixels(const struct tcv_row_pair *rows, size_t at,
				    size_t bytes)
{
	for (size_t end = at + bytes; at < end; at += TCV_CACHE_LINE)
		tcv_fetch_ahead(rows, at);
}

/*
 * SIMD kernels cannot represent a weight of one, so they take such a tap twice,
 * at a half each. Returns the weight of the second tap.
 */
static inline u32 tcv_second_weight(u32 weight)
{
	return weight ?: TCV_WEIGHT_ONE / 2;
}

/* Both weights as bytes, the first one low. */
static inline u16 tcv_weight_pair(u32 weight)
{
	return TCV_WEIGHT_ONE +
	       tcv_second_weight(weight) * (TCV_WEIGHT_ONE - 1);
}

/* Both weights as 16-bit words, the first one low. */
static inline u32 tcv_weight_pair16(u32 weight)
{
	weight = weight ?: BIT(15);
	return (BIT(16) - weight) | weight << 16;
}

/*
 * Where the pixels of an output row lie in the source.
 * @positions: Each pixel's source position, with 8 or 16 fractional bits as
 *	@size is 1 or 2.
 * @size: Bytes in an element: 1 or 2.
 * @sign: The XOR mask that makes an element unsigned: its top bit, or 0.
 */
struct tcv_columns {
	u32 *positions;
	u32 count;
	u32 channels;
	u32 size;
	u32 sign;
};

/* Makes an output row pixel by pixel, reading only the taps that have weight. */
typedef void tcv_bilinear_fn(const struct tcv_columns *columns,
			     const struct tcv_row_pair *rows, u8 *out);

/*
 * Makes @count u8 elements as means of two by two pixels, which is bilinear
 * sampling at half the size. Takes up to %TCV_HALVE_CHANNELS channels.
 */
typedef void tcv_halve_fn(const struct tcv_row_pair *rows, u32 channels,
			  u8 *out, u32 count);

/**
 * enum tcv_block_order - How a back end wants the tables of a block
 * @TCV_BLOCK_PAIRED: The two taps of an output lie side by side. Groups 0 and 1
 *	fall in the low halves of two 32-byte vectors, and 2 and 3 in the high
 *	halves. Narrow groups all lie in the first vector, in order.
 * @TCV_BLOCK_UNZIPPED: The groups lie in order, and each has all its first taps
 *	and then all its second ones.
 */
enum tcv_block_order {
	TCV_BLOCK_PAIRED,
	TCV_BLOCK_UNZIPPED,
};

/**
 * struct tcv_block - Four groups of bilinear outputs
 * @taps: For each output, where the bytes of its two sources are in the window.
 * @weights: Their weights, each as wide as an element, laid out as @taps.
 */
struct tcv_block {
	u8 taps[TCV_BLOCK_GROUPS][TCV_GROUP_BYTES];
	u8 weights[TCV_BLOCK_GROUPS][TCV_GROUP_BYTES];
};

/**
 * struct tcv_blocks - A run of blocks
 * @block: The first, aligned to a cache line.
 * @windows: Where in a row the window of each group begins.
 * @first: The number of the first block in its row.
 * @count: Blocks, at least 1.
 * @bytes: Output bytes of each group.
 * @reach: No group has a tap this far into its window.
 * @size: As in &struct tcv_columns.
 * @sign: As in &struct tcv_columns.
 * @order: &tcv_kernels.block_order.
 */
struct tcv_blocks {
	struct tcv_block *block;
	u32 *windows;
	u32 first;
	u32 count;
	u32 bytes;
	u32 reach;
	u32 size;
	u32 sign;
	enum tcv_block_order order;
};

/* Whether the groups fill no more than half of their tables. */
static inline bool tcv_blocks_are_narrow(const struct tcv_blocks *blocks)
{
	return blocks->size == 1 && blocks->bytes <= TCV_GROUP_PAIRS / 2;
}

/* The bytes that a kernel may write for @blocks. */
static inline u32 tcv_blocks_room(const struct tcv_blocks *blocks)
{
	return (blocks->count - 1) * blocks->bytes * TCV_BLOCK_GROUPS +
	       TCV_BLOCK_BYTES;
}

/* Where @group begins in the taps of its block, and in the weights. */
static inline u32 tcv_group_start(const struct tcv_blocks *blocks, u32 group)
{
	if (blocks->order == TCV_BLOCK_UNZIPPED)
		return group * TCV_GROUP_BYTES;
	if (tcv_blocks_are_narrow(blocks))
		return group * TCV_GROUP_BYTES / 2;
	return (group % 2 * 2 + group / 2) * TCV_GROUP_BYTES;
}

/*
 * Makes the outputs of a run of blocks from two rows. It may read the whole of
 * each window, and write up to %TCV_BLOCK_BYTES from the start of each block's
 * outputs.
 */
typedef void tcv_blocks_fn(const struct tcv_blocks *blocks,
			   const struct tcv_row_pair *rows, u8 *out);

/*
 * A &tcv_blocks_fn for @count pairs of 8-bit rows, whose outputs lie @pitch
 * bytes apart. It saves a call for each row.
 */
typedef void tcv_blocks_rows_fn(const struct tcv_blocks *blocks,
				const struct tcv_row_pair *rows, u32 count,
				u8 *out, size_t pitch);

#define TCV_BLOCK_PLANES 3

/* A &struct tcv_row_pair for each colour, and where its outputs go. */
struct tcv_plane_rows {
	const u8 *top[TCV_BLOCK_PLANES];
	const u8 *bottom[TCV_BLOCK_PLANES];
	u8 *out[TCV_BLOCK_PLANES];
	u32 weight;
};

/*
 * A &tcv_blocks_fn for three planes of u8, which share the loads of the tables.
 * It is meant for rows that were just converted, and does not prefetch.
 */
typedef void tcv_blocks_planes_fn(const struct tcv_blocks *blocks,
				  const struct tcv_plane_rows *rows);

/*
 * The horizontal half of shuffle8, for an 8-bit row that is used again. It writes
 * %TCV_BLOCK_SUMS_BYTES for each block, in a form that only the same back end's
 * shuffle_v reads. That is a &tcv_blocks_fn whose rows are such sums, each
 * from block 0 of its row on. @ahead is as in &struct tcv_row_pair.
 */
typedef void tcv_blocks_h_fn(const struct tcv_blocks *blocks, const u8 *row,
			     ptrdiff_t ahead, u8 *out);

#endif /* TCV_KERNELS_BILINEAR_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The row kernels of linear and nearest sampling, colour and tensor output. */
#ifndef TCV_RESIZE_KERNELS_H
#define TCV_RESIZE_KERNELS_H

#include "base.h"

#define TCV_COLOURS 3

/* The shortest run that a kernel takes whose contract says "long". */
#define TCV_LONG_RUN 32U

/* The widest window of any instruction set. */
#define TCV_MAX_WINDOW_BYTES 32U

/* A group is the outputs that one shuffle takes from one window of a row. */
#define TCV_GROUP_BYTES 16U
#define TCV_GROUP_PAIRS (TCV_GROUP_BYTES / 2)
#define TCV_BLOCK_GROUPS 4U
#define TCV_BLOCK_BYTES (TCV_BLOCK_GROUPS * TCV_GROUP_PAIRS)
#define TCV_BLOCK_SUMS_BYTES (TCV_BLOCK_BYTES * sizeof(u16))

/* The most channels that &tcv_shuffle_kernels.halve takes. */
#define TCV_HALVE_CHANNELS 4

/* The sum of two 8-bit weights. */
#define TCV_WEIGHT_BITS 8
#define TCV_WEIGHT_ONE (1U << TCV_WEIGHT_BITS)

/* A whole number of pixels of every tensor type, and of vectors. */
#define TCV_FILL_PERIOD 96U
#define TCV_FILL_BYTES (TCV_FILL_PERIOD + TCV_LONG_RUN)

/* Colour coefficients have this many fractional bits. */
#define TCV_MATRIX_BITS 20
#define TCV_CHROMA_ZERO 128

/**
 * struct tcv_matrix - How YUV becomes RGB
 * @black: The luma of black.
 * @y: The weight of luma above @black in each colour.
 * @rv: Of V in red.
 * @gu: Of U in green.
 * @gv: Of V in green.
 * @bu: Of U in blue.
 */
struct tcv_matrix {
	s32 black;
	s32 y;
	s32 rv;
	s32 gu;
	s32 gv;
	s32 bu;
};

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
	size_t ahead;
};

/* Hardware prefetchers do not foresee a jump over rows, or to a new page. */
static inline void tcv_fetch_ahead(const struct tcv_row_pair *rows, size_t at)
{
	__builtin_prefetch(rows->top + rows->ahead + at);
	__builtin_prefetch(rows->bottom + rows->ahead + at);
}

/*
 * SIMD kernels have no room for a weight of one. They take a tap that stands
 * alone twice, and this is the weight of the second.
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

/* Likewise for 16-bit elements. */
static inline u32 tcv_weight_pair16(u32 weight)
{
	weight = weight ?: BIT(15);
	return (BIT(16) - weight) | weight << 16;
}

/**
 * struct tcv_columns - Where the pixels of an output row lie in the source
 * @positions: For each, with as many fractional bits as an element has bits.
 * @count: Pixels.
 * @channels: Elements in a pixel.
 * @size: Bytes in an element: 1 or 2.
 * @sign: What makes an element unsigned by exclusive or: its top bit, or 0.
 */
struct tcv_columns {
	u32 *positions;
	u32 count;
	u32 channels;
	u32 size;
	u32 sign;
};

/**
 * struct tcv_block - Four groups of linear outputs
 * @taps: For each output, where the bytes of its two sources are in the window.
 * @weights: Their weights, each as wide as an element.
 *
 * That is the layout before &tcv_shuffle_kernels.arrange.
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
 * @size: As in &struct tcv_columns.
 * @sign: As in &struct tcv_columns.
 */
struct tcv_blocks {
	struct tcv_block *block;
	u32 *windows;
	u32 first;
	u32 count;
	u32 bytes;
	u32 size;
	u32 sign;
};

/* Writes up to %TCV_BLOCK_BYTES from the start of the outputs of each block. */
typedef void (*tcv_blocks_fn)(const struct tcv_blocks *blocks,
			      const struct tcv_row_pair *rows, u8 *out);

/**
 * struct tcv_groups - A run of groups that copy bytes
 * @taps: For each output of each group, where it is in the window.
 * @windows: Where in a row the window of each group begins.
 * @count: Groups, at least 1.
 * @bytes: Outputs of each group.
 * @ahead: Bytes from this row to the one that is read next, as a hint.
 */
struct tcv_groups {
	u8 *taps;
	u32 *windows;
	u32 count;
	u32 bytes;
	size_t ahead;
};

/**
 * struct tcv_shuffle_kernels - Sampling of small pixels by byte shuffles
 * @window: The bytes of a row that a shuffle can choose from.
 * @granule: Stores of more than half a group are slow unless they are a
 *	multiple of this apart.
 * @pick: Copies the outputs of each group. It writes up to %TCV_GROUP_BYTES
 *	from the start of each.
 * @arrange: Puts blocks in the layout that the next four want.
 * @linear: Makes 8-bit outputs from two source rows.
 * @linear16: Likewise 16-bit ones.
 * @across: The horizontal half of @linear, for a row that is used again. It
 *	writes %TCV_BLOCK_SUMS_BYTES for each block, for @down alone to read.
 * @down: The vertical half, from two whole rows of @across.
 * @halve: Makes a long run of u8 elements as means of two by two pixels, which
 *	is linear sampling at half the size. It needs no tables.
 */
struct tcv_shuffle_kernels {
	u32 window;
	u32 granule;
	void (*pick)(const struct tcv_groups *groups, const u8 *row, u8 *out);
	void (*arrange)(const struct tcv_blocks *blocks);
	tcv_blocks_fn linear;
	tcv_blocks_fn linear16;
	void (*across)(const struct tcv_blocks *blocks, const u8 *row, u8 *out);
	tcv_blocks_fn down;
	void (*halve)(const struct tcv_row_pair *rows, u32 channels, u8 *out,
		      u32 count);
};

/**
 * struct tcv_resize_kernels - The kernels of resize and letterbox
 * @shuffle: NULL in the scalar set, which so owes nothing to their tables.
 * @linear8: Makes an output row of 8-bit elements, pixel by pixel. SIMD sets
 *	take more than %TCV_GROUP_PAIRS channels only.
 * @linear16: The same for 16-bit elements, and any number of channels.
 * @yuv_to_rgb: Converts a long run of pixels, from planes to planes.
 * @split: Copies the first three of 3 or 4 channels of a long run to planes.
 * @merge: Interleaves a long run of three planes.
 * @map8: Looks up a long run of bytes in a table of 256.
 * @fill: Writes a long run of bytes, from a pattern of %TCV_FILL_BYTES that
 *	repeats after %TCV_FILL_PERIOD.
 *
 * No output may overlap an input. So a kernel can end a run with a vector that
 * repeats some of the one before.
 */
struct tcv_resize_kernels {
	const struct tcv_shuffle_kernels *shuffle;
	void (*linear8)(const struct tcv_columns *columns,
			const struct tcv_row_pair *rows, u8 *out);
	void (*linear16)(const struct tcv_columns *columns,
			 const struct tcv_row_pair *rows, u8 *out);
	void (*yuv_to_rgb)(const struct tcv_matrix *matrix,
			   const u8 *const *yuv, u8 *const *rgb, u32 count);
	void (*split)(const u8 *in, u32 channels, u8 *const *planes, u32 count);
	void (*merge)(u8 *const *planes, u8 *out, u32 count);
	void (*map8)(const u8 *table, const u8 *in, u8 *out, u32 count);
	void (*fill)(const u8 *pattern, u8 *out, u32 count);
};

extern const struct tcv_resize_kernels tcv_scalar_resize_kernels;
extern const struct tcv_resize_kernels tcv_simd_resize_kernels;

/* Parts of the sets that are defined apart from them. */
extern const struct tcv_shuffle_kernels tcv_simd_shuffle_kernels;
void tcv_simd_linear8(const struct tcv_columns *columns,
		      const struct tcv_row_pair *rows, u8 *out);
void tcv_simd_blocks16(const struct tcv_blocks *blocks,
		       const struct tcv_row_pair *rows, u8 *out);
void tcv_simd_pick(const struct tcv_groups *groups, const u8 *row, u8 *out);
void tcv_simd_halve(const struct tcv_row_pair *rows, u32 channels, u8 *out,
		    u32 count);
void tcv_scalar_linear16(const struct tcv_columns *columns,
			 const struct tcv_row_pair *rows, u8 *out);

/* The set that takes a run of @count. */
static inline const struct tcv_resize_kernels *
tcv_for_run(const struct tcv_resize_kernels *kernels, u32 count)
{
	return count < TCV_LONG_RUN ? &tcv_scalar_resize_kernels : kernels;
}

#endif /* TCV_RESIZE_KERNELS_H */

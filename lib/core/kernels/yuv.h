/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The row kernels that convert colours. */
#ifndef TCV_KERNELS_YUV_H
#define TCV_KERNELS_YUV_H

#include "bilinear.h"

/* Y, U and V; or R, G and B. */
#define TCV_YUV_COMPONENTS 3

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

/* Converts @count pixels from three planes of one size to three others. */
typedef void tcv_yuv_to_rgb_fn(const struct tcv_matrix *matrix,
			       const u8 *const *yuv, u8 *const *rgb, u32 count);

/* A 10-bit sample drops this many low bits, and whatever lies above its ten. */
#define TCV_DEEP_SHIFT 2

static inline u8 tcv_deep_sample(const u8 *word)
{
	return tcv_load16(word) >> TCV_DEEP_SHIFT;
}

/*
 * Does tcv_deep_sample() on @count 16-bit words. @ahead is a prefetch hint: the
 * bytes to the row that is read next.
 */
typedef void tcv_narrow10_fn(const u8 *words, ptrdiff_t ahead, u8 *out,
			     u32 count);

/* The outputs of a block of taps, and its lanes: a left and a right tap for each. */
#define TCV_TAP_OUTPUTS 16U
#define TCV_TAP_LANES (2 * TCV_TAP_OUTPUTS)

/* What the two weights of an output add up to. */
#define TCV_TAP_WEIGHT_BITS 15

/* A shuffle index that gives zero. */
#define TCV_NO_TAP 0x80U

/**
 * struct tcv_tap_block - Shuffles that take the taps of some outputs from YUV rows
 * @luma: For each lane, where its sample is in the window, and then three times
 *	%TCV_NO_TAP. So a shuffle both picks a sample and widens it.
 * @chroma: As @luma, in %TCV_BLOCK_PAIRED order. Both ends of a lane have the tap.
 * @chroma16: As @luma, in %TCV_BLOCK_UNZIPPED order, in lanes of 16 bits.
 * @weights: Those of tcv_weight_pair(), scaled. In %TCV_BLOCK_PAIRED order, they
 *	simply follow the outputs.
 * @windows: For luma and for chroma, where the window of each two outputs begins.
 */
struct tcv_tap_block {
	u32 luma[TCV_TAP_LANES];
	union {
		u32 chroma[TCV_TAP_LANES];
		u16 chroma16[TCV_TAP_LANES];
	};
	u16 weights[TCV_TAP_LANES];
	u32 windows[2][TCV_TAP_OUTPUTS / 2];
};

/*
 * The lane of the left or right tap of output @i of a block. Unzipped, every four
 * outputs have their left taps and then their right ones. Paired, the first two of
 * every four lie in the first half of the block, and the others in the second.
 */
static inline u32 tcv_tap_lane(enum tcv_block_order order, u32 i, u32 right)
{
	if (order == TCV_BLOCK_UNZIPPED)
		return i / 4 * 8 + right * 4 + i % 4;
	return i / 2 % 2 * TCV_TAP_OUTPUTS + i / 4 * 4 + i % 2 * 2 + right;
}

static inline u32 tcv_tap_weight_lane(enum tcv_block_order order, u32 i,
				      u32 right)
{
	return order == TCV_BLOCK_PAIRED ? 2 * i + right :
					   tcv_tap_lane(order, i, right);
}

/**
 * struct tcv_tap_row - The blocks that make a row
 * @blocks: The first, aligned to a cache line. The last ends where the row does,
 *	and so may repeat some outputs of the one before.
 * @order: &tcv_kernels.block_order.
 * @wide: If false, every four outputs share a window of %TCV_GROUP_BYTES. If true,
 *	windows have &tcv_kernels.window bytes, and serve an output for each eight.
 */
struct tcv_tap_row {
	struct tcv_tap_block *blocks;
	enum tcv_block_order order;
	bool wide;
};

/**
 * struct tcv_yuv_taps - The four source pixels of each output of a row
 * @matrix: How they become RGB.
 * @row: Where they lie in the source rows.
 * @top: Y, U and V of the upper row. The whole of each window may be read.
 * @bottom: Those of the lower row. Chroma that is shared has the same pointers.
 * @next: Both rows of the next output row, as a prefetch hint.
 * @weight: The weight of @bottom, as in &struct tcv_row_pair.
 */
struct tcv_yuv_taps {
	const struct tcv_matrix *matrix;
	struct tcv_tap_row row;
	const u8 *top[TCV_YUV_COMPONENTS];
	const u8 *bottom[TCV_YUV_COMPONENTS];
	const u8 *next[2][TCV_YUV_COMPONENTS];
	u32 weight;
};

/* What the SIMD kernels are compiled for. */
struct tcv_tap_form {
	bool wide; /* See &struct tcv_tap_row. */
	bool shared; /* Both rows have the same chroma. */
};

/*
 * Converts the taps of @count outputs, and blends them into three planes. @count
 * is at least %TCV_TAP_OUTPUTS.
 */
typedef void tcv_yuv_blend_fn(const struct tcv_yuv_taps *taps, u8 *const *rgb,
			      u32 count);

/**
 * struct tcv_gray - How one or three planes become gray
 * @black: What is taken from each sample first, down to 0.
 * @planes: How many.
 * @weights: Theirs, with %TCV_MATRIX_BITS fractional bits. They add up to less
 *	than 2.
 */
struct tcv_gray {
	u32 black;
	u32 planes;
	u32 weights[TCV_YUV_COMPONENTS];
};

/* Makes @count pixels, rounded half up and saturated. */
typedef void tcv_to_gray_fn(const struct tcv_gray *gray,
			    const u8 *const *planes, u8 *out, u32 count);

/*
 * The rest convert YUV where it lies, when two neighbours share their chroma.
 * They work out each chroma term once for up to four pixels.
 */

/**
 * enum tcv_packing - How the samples of a row lie
 * @TCV_PACKING_OTHER: In a way that these kernels do not take.
 * @TCV_PACKING_PLANAR: Each component has a plane.
 * @TCV_PACKING_SEMI_PLANAR: U and V are interleaved, in either order.
 * @TCV_PACKING_PACKED: Four bytes hold two pixels, in any order.
 */
enum tcv_packing {
	TCV_PACKING_OTHER,
	TCV_PACKING_PLANAR,
	TCV_PACKING_SEMI_PLANAR,
	TCV_PACKING_PACKED,
};

/*
 * Two rows of a frame, from an even column.
 * @top: The first Y, U and V of one.
 * @bottom: Those of the other. Chroma that is shared has the same pointers.
 * @ahead: For luma and for chroma, the bytes to the rows that are read next, as a
 *	prefetch hint.
 */
struct tcv_subsampled {
	const struct tcv_matrix *matrix;
	enum tcv_packing packing;
	const u8 *top[TCV_YUV_COMPONENTS];
	const u8 *bottom[TCV_YUV_COMPONENTS];
	ptrdiff_t ahead[2];
};

/*
 * Takes @pairs pairs of pixels from each row.
 *
 * subsampled_to_rgb writes the three planes of the top row, and after them in
 * @rgb those of the bottom row. That has the same chroma; or else its Y is NULL,
 * and it is left out.
 *
 * subsampled_halve writes three planes with the mean of each two by two pixels.
 */
typedef void tcv_subsampled_fn(const struct tcv_subsampled *rows,
			       u8 *const *rgb, u32 pairs);

static inline size_t tcv_luma_pitch(enum tcv_packing packing)
{
	return packing == TCV_PACKING_PACKED ? 2 : 1;
}

static inline size_t tcv_chroma_pitch(enum tcv_packing packing)
{
	return packing == TCV_PACKING_PLANAR ? 1 : 2 * tcv_luma_pitch(packing);
}

/*
 * The start of the interleaved bytes that hold component @c of a row's first
 * pair.
 */
static inline const u8 *tcv_pair_start(const u8 *const *row, u32 c,
				       enum tcv_packing packing)
{
	const u8 *chroma = min(row[1], row[2]);

	if (packing == TCV_PACKING_PACKED)
		return min(row[0], chroma);
	return c && packing == TCV_PACKING_SEMI_PLANAR ? chroma : row[c];
}

#endif /* TCV_KERNELS_YUV_H */

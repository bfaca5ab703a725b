/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The row kernels that make the samples of a YUV destination. */
#ifndef TCV_KERNELS_ENCODE_H
#define TCV_KERNELS_ENCODE_H

#include "yuv.h"

/* The fractional bits of a weight, and those of a result beyond its high byte. */
#define TCV_ENCODE_BITS 14
#define TCV_ENCODE_FRACTION 8

/* From a weighted pixel to luma, and from a weighted sum of four to chroma. */
#define TCV_LUMA_SHIFT (TCV_ENCODE_BITS - TCV_ENCODE_FRACTION)
#define TCV_CHROMA_SHIFT (TCV_LUMA_SHIFT + 2)

/**
 * struct tcv_encoding - How interleaved pixels become Y, U and V
 * @weights: For each of the three, the weight of each colour in memory order.
 *	Those of luma are from 0 to 1, and its results fit 16 bits.
 * @luma_bias: Added to luma, after the shift.
 * @chroma_bias: Added to chroma, after the shift. That sum saturates.
 * @pixel: Bytes in a pixel: 3 or 4.
 * @skip: Bytes in a pixel before its colours: 1 if alpha comes first.
 * @x_shift: 1 if two columns share their chroma.
 * @deep: Write the 16-bit results, and not only their high bytes.
 */
struct tcv_encoding {
	s16 weights[TCV_YUV_COMPONENTS][TCV_YUV_COMPONENTS];
	u16 luma_bias;
	u16 chroma_bias;
	u8 pixel;
	u8 skip;
	u8 x_shift;
	bool deep;
};

/**
 * struct tcv_yuv_row - A row of chroma, and the one or two rows that share it
 * @in: Those rows of the input. The second may be NULL.
 * @luma: Receives the luma of each.
 * @chroma: Receives U and V. If the second is NULL, the first has pairs of bytes.
 * @ahead: Bytes from each input row to one that is read next, as a hint.
 */
struct tcv_yuv_row {
	const u8 *in[2];
	u8 *luma[2];
	u8 *chroma[2];
	ptrdiff_t ahead;
};

/*
 * Makes luma from each of @count pixels in each row, and chroma from the mean of
 * each block. If columns share chroma, @count is even, or 1 for a block one wide.
 */
typedef void tcv_encode_fn(const struct tcv_encoding *how,
			   const struct tcv_yuv_row *row, u32 count);

/*
 * Unpacks @count groups of four bytes that hold two pixels of 4:2:2. The first
 * luma, U and V lie at @offsets in a group. Chroma of two rows is averaged,
 * rounding half up.
 */
typedef void tcv_unpack422_fn(const u8 *offsets, const struct tcv_yuv_row *row,
			      u32 count);

/**
 * struct tcv_chroma_move - A row of 8-bit chroma that changes its layout
 * @in: Its two components. If the second is NULL, the first has pairs of bytes.
 * @other: Bytes from each of those to a row that is blended in.
 * @quarters: That row's weight, from 0 to 2. The result is rounded half up.
 * @swap: Each pair of @in has the second component first.
 * @luma: If not NULL, two samples for each pair. The output is then packed 4:2:2.
 * @luma_offset: Where that has its first luma: 0 or 1.
 * @out: Receives the components. If the second is NULL, the first has them all.
 */
struct tcv_chroma_move {
	const u8 *in[2];
	ptrdiff_t other[2];
	u32 quarters;
	bool swap;
	const u8 *luma;
	u32 luma_offset;
	u8 *out[2];
};

/* Moves @count samples of each component. */
typedef void tcv_move_chroma_fn(const struct tcv_chroma_move *how, u32 count);

#define TCV_DEEP_BITS 10
#define TCV_DEEP_MOST ((1U << TCV_DEEP_BITS) - 1)

/* The bits of a word that lie below its top ten. */
#define TCV_DEEP_SPARE (16 - TCV_DEEP_BITS)

/* The top ten bits of a word, rounded half up. It saturates. */
static inline u32 tcv_round_deep(u32 word)
{
	return min_t(u32, (word + BIT(TCV_DEEP_SPARE - 1)) >> TCV_DEEP_SPARE,
		     TCV_DEEP_MOST);
}

/**
 * struct tcv_deepening - Samples of one or two components to write in 10 bits
 * @in: The first sample of each. The second may be NULL.
 * @out: Where those go, as 16-bit words.
 * @in_pitch: Bytes between the samples of a component of @in.
 * @out_pitch: Bytes between those of @out.
 * @size: Bytes in a sample of @in. A byte is multiplied by four, and a word goes
 *	through tcv_round_deep().
 * @up: Zero bits below the result: 0 or %TCV_DEEP_SPARE.
 */
struct tcv_deepening {
	const u8 *in[2];
	u8 *out[2];
	u32 in_pitch;
	u32 out_pitch;
	u32 size;
	u32 up;
};

typedef void tcv_deepen_fn(const struct tcv_deepening *how, u32 count);

#endif /* TCV_KERNELS_ENCODE_H */

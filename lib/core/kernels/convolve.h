/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The row kernels of the area and antialias filters, in two precisions:
 *
 *            pixels       weights     line        sums
 *   narrow   8 bits       15 of u16   15 of u16   u32
 *   wide     8 or 16      u32         30 of u32   u64
 *
 * Signed pixels are made unsigned on the way in by flipping their top bit, and
 * flipped back on the way out. Lines and sums lie in scratch memory with
 * TCV_CONVOLVE_SLACK elements to spare at each end, which a kernel may read. It
 * may also clobber that many sums after the last that it was asked for.
 */
#ifndef TCV_KERNELS_CONVOLVE_H
#define TCV_KERNELS_CONVOLVE_H

#include "image.h"

/* Source rows that are summed in one sweep. */
#define TCV_CONVOLVE_ROWS 16U

/* Column weights come in blocks of this many pixels by this many taps. */
#define TCV_CONVOLVE_BLOCK 4U

/* Narrow pixels with no more channels than this are summed block by block. */
#define TCV_CONVOLVE_SHALLOW 4U

#define TCV_CONVOLVE_SLACK 32U

/*
 * Rows to weigh and add, element by element.
 * @row: Their first elements.
 * @ahead: Bytes from them to the rows that are read next, as a hint.
 * @count: How many, at least 1.
 * @drop: Low bits that the finished sums lose, rounding half up.
 * @resume: Start from the carried sums, not from zero.
 * @finish: The result goes to the line, not to the carried sums.
 * @plain: These are all the rows, and they are u8 with weights of 1 and no
 *	@drop. Only a hint, since the other members say the same.
 */
struct tcv_convolve_rows {
	const u8 *row[TCV_CONVOLVE_ROWS];
	u32 weight[TCV_CONVOLVE_ROWS];
	ptrdiff_t ahead;
	u32 count;
	u32 type;
	u32 drop;
	bool resume;
	bool finish;
	bool plain;
};

/**
 * struct tcv_convolve_columns - The weights of every output column
 * @offset: For each, the element of the line at which its taps start.
 * @weights: Laid out by tcv_convolve_weight_index(). Zeros fill up the blocks,
 *	whose taps may then lie up to three pixels past the end of the line.
 * @blocks: Blocks that hold the taps of one pixel.
 * @channels: Elements in a pixel.
 */
struct tcv_convolve_columns {
	u32 *offset;
	void *weights;
	u32 blocks;
	u32 channels;
};

/*
 * A part of the work along a row.
 * @x: The first output column.
 * @tap: The first tap, which starts a block. Unless 0, the sums are added to.
 *
 * For shallow narrow pixels, @x starts a block and all taps are included.
 */
struct tcv_convolve_span {
	u32 x;
	u32 end;
	u32 tap;
	u32 tap_end;
};

/**
 * struct tcv_convolve_blend - Two rows of sums to weigh and add
 * @sums: Their first elements.
 * @weight: Their weights.
 * @drop: Low bits that the sums lose first, rounding half up.
 */
struct tcv_convolve_blend {
	const void *sums[2];
	u32 weight[2];
	u32 drop;
};

/**
 * struct tcv_convolve_output - How sums become pixels
 * @divisor: What they are divided by, rounding half up.
 * @shift: Its base 2 logarithm, rounded down.
 * @inverse: 0 if it is a power of two, else 2^(31 + @shift) / @divisor rounded
 *	up. Multiplying by that divides every narrow sum exactly.
 * @type: The &enum drm_tinycv_type of the pixels.
 */
struct tcv_convolve_output {
	u64 divisor;
	u32 shift;
	u32 inverse;
	u32 type;
};

/*
 * Sums @count elements of some rows. The order of the sums that it carries to
 * the next rows is known only to itself, and may depend on @count. It may use
 * them up to the next multiple of %TCV_CONVOLVE_SLACK.
 */
typedef void tcv_convolve_v_fn(const struct tcv_convolve_rows *rows,
			       void *carry, void *line, u32 count);

/* The horizontal pass. @line and @sums point to the start of the row. */
typedef void tcv_convolve_h_fn(const struct tcv_convolve_columns *columns,
			       const struct tcv_convolve_span *span,
			       const void *line, void *sums);

/* Makes @count sums from two rows of them. */
typedef void tcv_convolve_blend_fn(const struct tcv_convolve_blend *blend,
				   void *sums, u32 count);

/* Rounds @count sums to elements of an image. */
typedef void tcv_convolve_store_fn(const struct tcv_convolve_output *output,
				   const void *sums, u8 *pixels, u32 count);

static inline u32 tcv_convolve_weight_index(u32 blocks, u32 x, u32 tap)
{
	const u32 side = TCV_CONVOLVE_BLOCK;
	u32 block = x / side * blocks + tap / side;

	return (block * side + x % side) * side + tap % side;
}

/*
 * The part of a span that is one wide output pixel.
 * @weights: Its first block of weights.
 * @line: Its first tap.
 * @sums: Its first sum.
 * @resume: The sums are added to.
 */
struct tcv_convolve_pixel {
	const u32 *weights;
	const u32 *line;
	u64 *sums;
	u32 taps;
	u32 channels;
	bool resume;
};

/* Calls @sum, which is meant to be inlined, for each pixel of a wide span. */
static __always_inline void
tcv_convolve_each_pixel(const struct tcv_convolve_columns *columns,
			const struct tcv_convolve_span *span, const u32 *line,
			u64 *sums,
			void (*sum)(const struct tcv_convolve_pixel *pixel))
{
	const struct tcv_convolve_columns table = *columns;
	const u32 *weights = table.weights;
	struct tcv_convolve_pixel pixel = {
		.sums = sums + span->x * table.channels,
		.taps = span->tap_end - span->tap,
		.channels = table.channels,
		.resume = span->tap,
	};

	weights += span->tap * TCV_CONVOLVE_BLOCK;
	line += span->tap * table.channels;
	for (u32 x = span->x, end = span->end; x < end; x++) {
		pixel.weights =
			weights + tcv_convolve_weight_index(table.blocks, x, 0);
		pixel.line = line + table.offset[x];
		sum(&pixel);
		pixel.sums += table.channels;
	}
}

static inline bool tcv_convolve_is_16bit(u32 type)
{
	return type == DRM_TINYCV_TYPE_U16 || type == DRM_TINYCV_TYPE_S16;
}

/* What to add so that a shift by @bits rounds half up. */
static inline u32 tcv_convolve_half(u32 bits)
{
	return BIT_ULL(bits) >> 1;
}

#endif /* TCV_KERNELS_CONVOLVE_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The row kernels of the resampler for bytes. Dot-product instructions multiply
 * a group of adjacent bytes by a group of weights, so the taps of each sum are
 * laid side by side, in groups, and a vector holds the same group of many sums.
 *
 * For the horizontal pass those sums are the rows of a block. Each channel of
 * the block lies in a ring, in which group g of row r starts at
 * (g * rows + r) * group, modulo the ring's size. That pass leaves its results as
 * the vertical pass wants them: a "tier" holds one group of rows, with element x
 * of each of them at x * group.
 */
#ifndef TCV_KERNELS_DOT_H
#define TCV_KERNELS_DOT_H

#include "prefetch.h"
#include "resample.h"
#include "yuv.h"

#define TCV_DOT_MAX_GROUP 4U
#define TCV_DOT_MAX_ROWS 64U

/* Rows and columns are loaded in multiples of this. */
#define TCV_DOT_TILE 16U

/* The horizontal pass makes elements in multiples of this. */
#define TCV_DOT_BATCH 16U

/**
 * enum tcv_dot_digits - How a group of weights is cut into signed digits
 * @TCV_DOT_PAIR_WORDS: Two low parts of 16 bits, and two high parts of 16.
 * @TCV_DOT_PAIR_BYTES: Two low parts of 16 bits, and two high parts of 8, twice.
 * @TCV_DOT_QUAD: Four low bytes, four middle and four high, and 4 unused.
 * @TCV_DOT_QUAD_CENTRED: As %TCV_DOT_QUAD, for instructions that need signed
 *	pixels. Rings and tiers hold each byte less 128, and an output's first
 *	group ends with 128 times what its weights add up to beyond one.
 */
enum tcv_dot_digits {
	TCV_DOT_PAIR_WORDS,
	TCV_DOT_PAIR_BYTES,
	TCV_DOT_QUAD,
	TCV_DOT_QUAD_CENTRED,
};

/**
 * struct tcv_dot_shape - How a back end wants its data
 * @digits: One of &enum tcv_dot_digits.
 * @group: The taps in a group. Their weights take four times as many bytes.
 * @rows: The rows of a block: 16, 32 or 64.
 * @picks: It has dot_pick, and @digits is %TCV_DOT_QUAD.
 */
struct tcv_dot_shape {
	u8 digits;
	u8 group;
	u8 rows;
	bool picks;
};

/* The XOR mask between an unsigned byte and what a ring or a tier holds. */
static inline u8 tcv_dot_centre(struct tcv_dot_shape shape)
{
	return shape.digits == TCV_DOT_QUAD_CENTRED ? BIT(7) : 0;
}

/**
 * struct tcv_dot - The taps of one output element
 * @weights: Bytes from the start of all weights to its own.
 * @ring: Bytes from the first ring to that of its channel.
 * @first: Its first group.
 * @groups: How many it has, at least 1.
 */
struct tcv_dot {
	u32 weights;
	u32 ring;
	u16 first;
	u16 groups;
};

/**
 * struct tcv_dot_pixels - Rows of bytes to put into rings
 * @shape: The back end's.
 * @rows: Where each starts.
 * @offset: Bytes from there to the first pixel.
 * @row_count: A multiple of %TCV_DOT_TILE.
 * @channels: The bytes of a pixel, up to 4. With 3, four bytes after the last
 *	pixel are read too.
 * @flip: An XOR mask for each byte.
 * @out: The place of the first pixel in the first ring.
 * @ring_stride: Bytes between rings.
 */
struct tcv_dot_pixels {
	struct tcv_dot_shape shape;
	const u8 *const *rows;
	size_t offset;
	u32 row_count;
	u32 channels;
	u8 flip;
	u8 *out;
	size_t ring_stride;
};

/* Loads @count pixels of each row, a multiple of %TCV_DOT_TILE, with no wrapping. */
typedef void tcv_dot_load_fn(const struct tcv_dot_pixels *job, u32 count);

/**
 * struct tcv_dot_yuv - Rows of YUV to convert straight into rings
 * @shape: The back end's.
 * @matrix: How they become RGB.
 * @packing: How their samples lie.
 * @shared: Each even row has the same chroma as the next.
 * @rows: Where the Y, U and V of each start, at an even column.
 * @x: Columns from there to the first pixel, an even number.
 * @row_count: A multiple of %TCV_DOT_TILE.
 * @out: The place of the first pixel in the rings of red, green and blue.
 */
struct tcv_dot_yuv {
	struct tcv_dot_shape shape;
	const struct tcv_matrix *matrix;
	enum tcv_packing packing;
	bool shared;
	const u8 *const *rows[TCV_YUV_COMPONENTS];
	size_t x;
	u32 row_count;
	u8 *out[TCV_YUV_COMPONENTS];
};

/* @count is as for tcv_dot_load_fn. */
typedef void tcv_dot_load_yuv_fn(const struct tcv_dot_yuv *job, u32 count);

/**
 * struct tcv_dot_ahead - Source rows to prefetch while others are summed
 * @at: The next address.
 * @end: The end of its row.
 * @stride: Bytes between rows.
 * @bytes: Bytes in each.
 * @rows: How many are left, that of @at included.
 */
struct tcv_dot_ahead {
	const u8 *at;
	const u8 *end;
	ptrdiff_t stride;
	u32 bytes;
	u32 rows;
};

static __always_inline void tcv_dot_prefetch(struct tcv_dot_ahead *ahead,
					     size_t bytes)
{
	while (ahead->rows && bytes) {
		size_t part = min_t(size_t, bytes, ahead->end - ahead->at);
		const u8 *stop = ahead->at + part;

		for (; ahead->at < stop; ahead->at += TCV_CACHE_LINE)
			tcv_prefetch(ahead->at);
		if (ahead->at < ahead->end)
			return;
		tcv_prefetch(ahead->end - 1);
		bytes -= part;
		ahead->end += ahead->stride;
		ahead->at = ahead->end - ahead->bytes;
		ahead->rows--;
	}
}

/**
 * struct tcv_dot_columns - A part of the horizontal pass of a block
 * @shape: The back end's.
 * @groups: Where each group of columns starts in the first ring. One more entry
 *	can be read than any element has.
 * @ring: Bytes to add to each &tcv_dot.ring.
 * @weights: Those of all outputs, aligned to a cache line.
 * @dots: The elements to make.
 * @row_count: The rows that matter. The others may get any values.
 * @tiers: Where the tiers of the block start.
 * @offset: Bytes from there to the first element.
 * @ahead: What to prefetch. The kernel may advance it.
 * @pace: Bytes to prefetch for each %TCV_DOT_BATCH elements.
 */
struct tcv_dot_columns {
	struct tcv_dot_shape shape;
	u8 *const *groups;
	size_t ring;
	const u8 *weights;
	const struct tcv_dot *dots;
	u32 row_count;
	u8 *const *tiers;
	size_t offset;
	struct tcv_dot_ahead *ahead;
	size_t pace;
};

/* Makes @count elements of each row, rounded half up and saturated. */
typedef void tcv_dot_h_fn(const struct tcv_dot_columns *job, u32 count);

/* The most bytes of a row that a batch can pick from, and its most groups. */
#define TCV_DOT_WINDOW 128U
#define TCV_DOT_PICKED_GROUPS 6U

/**
 * struct tcv_dot_picks - A horizontal pass that needs no rings
 * @rows: Where each of %TCV_DOT_TILE source rows starts.
 * @readable: Bytes in each, at least @window.
 * @window: The taps with weight of a batch lie within so many bytes of its first
 *	pixel's: %TCV_DOT_WINDOW or half of it.
 * @pitch: Bytes between source pixels.
 * @channels: Elements of an output pixel.
 * @bytes: Which byte of a source pixel each of them takes.
 * @table: Rows with an entry for each output pixel, and %TCV_DOT_BATCH more. The
 *	first holds the offset of its first tap, ascending. Each group then has a
 *	row for each of its three digits.
 * @table_stride: Entries between those rows.
 * @groups: Up to %TCV_DOT_PICKED_GROUPS.
 * @first: The first element to make, a multiple of %TCV_DOT_BATCH.
 * @tiers: Where the tiers of the rows start.
 * @offset: Bytes from there to element 0.
 * @ahead: What to prefetch. The kernel may advance it.
 * @pace: Bytes to prefetch for each batch.
 *
 * Shuffles pick each element's taps straight from the source, so a group starts
 * at its first tap. That saves most where outputs have few taps.
 */
struct tcv_dot_picks {
	const u8 *const *rows;
	u32 readable;
	u32 window;
	u32 pitch;
	u32 channels;
	u8 bytes[4];
	const u32 *table;
	size_t table_stride;
	u32 groups;
	u32 first;
	u8 *const *tiers;
	size_t offset;
	struct tcv_dot_ahead *ahead;
	size_t pace;
};

/* Makes @count elements of each row, a multiple of %TCV_DOT_BATCH. */
typedef void tcv_dot_pick_fn(const struct tcv_dot_picks *job, u32 count);

/**
 * struct tcv_dot_rows - A part of the vertical pass of one output row
 * @shape: The back end's.
 * @tiers: Where its tiers start. One more entry can be read.
 * @offset: Bytes from there to the first element. At least %TCV_DOT_MAX_ROWS
 *	elements can be read.
 * @weights: Its own, aligned to a group of them.
 * @groups: The number of @tiers, at least 1.
 * @flip: An XOR mask for each result.
 */
struct tcv_dot_rows {
	struct tcv_dot_shape shape;
	u8 *const *tiers;
	size_t offset;
	const u8 *weights;
	u32 groups;
	u8 flip;
};

typedef void tcv_dot_v_fn(const struct tcv_dot_rows *job, u8 *out, u32 count);

/*
 * Writes the groups for @count weights, of which the first is tap @skip of its
 * group. The other taps get zeros. Returns the number of groups.
 */
u32 tcv_dot_pack(struct tcv_dot_shape shape, const s32 *weights, u32 count,
		 u32 skip, u8 *out);

/* Writes the digits of @count weights to an entry of &tcv_dot_picks.table, of zeros. */
void tcv_dot_pack_picked(const s32 *weights, u32 count, u32 *entry,
			 size_t table_stride);

#endif /* TCV_KERNELS_DOT_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The row kernels of warping. Each output is made from a cell: two by two pixels
 * that lie inside the source, wherever its position does. The weights account
 * for the edges, so no later step has to.
 *
 * Every kernel takes at most %TCV_WARP_PIXELS outputs. Where a value has two
 * axes, x comes first, or is the low half.
 */
#ifndef TCV_KERNELS_WARP_H
#define TCV_KERNELS_WARP_H

#include "base.h"

#define TCV_WARP_PIXELS 256U
#define TCV_WARP_AXES 2U
#define TCV_WARP_CHANNELS 4U

/* The upper left and right, and then the lower left and right. */
#define TCV_WARP_TAPS 4U

/* The fractional bits of a position. A tap's weight has twice as many. */
#define TCV_WARP_BITS 5
#define TCV_WARP_ONE (1 << TCV_WARP_BITS)
#define TCV_WARP_WHOLE (1U << 2 * TCV_WARP_BITS)

/* Projected positions saturate at this magnitude. */
#define TCV_WARP_FAR (1 << 21)

/**
 * struct tcv_projection - A row of outputs under a perspective
 * @matrix: The bits of f32, each 0 or from 2^-60 to 2^6 in magnitude.
 * @x: The first output's column, from -2^14 to 2^14.
 * @y: The outputs' row, in the same range.
 *
 * Each row (a, b, c) of the matrix gives a x + (b y + c): u, v and w. The position
 * is u (1 / w) and v (1 / w), rounded to integers with ties to even. If w is not
 * positive, both are -%TCV_WARP_FAR. Each step is one operation in f32.
 */
struct tcv_projection {
	u32 matrix[3][3];
	s32 x;
	s32 y;
};

/* Writes a pair of s32 for each output. */
typedef void tcv_warp_project_fn(const struct tcv_projection *row, s32 *pairs,
				 u32 count);

/* For the nearest filter, larger pairs count as this, so that rounding cannot wrap. */
#define TCV_WARP_LARGEST 0x7ffffc00

/**
 * struct tcv_warp_terms - The positions of some outputs
 * @pairs: Two s32 for each. They may change while they are read.
 * @add: What is added to those, modulo 2^32.
 * @bits: The fractional bits of the sums, which are rounded down. For the linear
 *	filter, at least %TCV_WARP_BITS.
 */
struct tcv_warp_terms {
	const u8 *pairs;
	u32 add[TCV_WARP_AXES];
	u32 bits;
};

/**
 * struct tcv_warp_bounds - The source, as far as weights depend on it
 * @last: The last column and row at which a cell can start.
 * @single: The axis has one tap, at the start of the cell, and not two.
 * @constant: Taps outside lose their weight, and do not give it to the edge.
 * @nearest: Positions are whole pixels.
 */
struct tcv_warp_bounds {
	u16 last[TCV_WARP_AXES];
	bool single[TCV_WARP_AXES];
	bool constant;
	bool nearest;
};

/**
 * struct tcv_warp_spots - Where some outputs lie
 * @cells: The column and row of each one's first tap, in 16 bits each.
 * @weights: Four bytes for each: those of its left, right, upper and lower taps.
 * @rightmost: The largest column in @cells.
 */
struct tcv_warp_spots {
	u32 cells[TCV_WARP_PIXELS];
	u32 weights[TCV_WARP_PIXELS];
	u32 rightmost;
};

/* Whatever the pairs hold, each cell lies within the bounds. */
typedef void tcv_warp_locate_fn(const struct tcv_warp_terms *terms,
				const struct tcv_warp_bounds *bounds,
				struct tcv_warp_spots *spots, u32 count);

/* The most that one move between cells counts for, in columns and in rows. */
#define TCV_WARP_LONGEST_GAP 255U
#define TCV_WARP_LONGEST_JUMP 2U

/* Adds up how far each of @count cells lies from the one before, on each axis. */
typedef void tcv_warp_travel_fn(const u32 *cells, u32 *travel, u32 count);

/**
 * struct tcv_warp_plane - How a cell's bytes are found in a plane
 * @stride: Bytes between its rows.
 * @pitch: Bytes between its blocks of pixels.
 * @x_shift: 1 if a block is two pixels wide, else 0.
 * @y_shift: 1 if a block is two pixels high, else 0.
 * @last: Offsets within a row are cut to this.
 */
struct tcv_warp_plane {
	u32 stride;
	u32 pitch;
	u32 x_shift;
	u32 y_shift;
	u32 last;
};

/*
 * Writes the offset of each cell's upper left block, modulo 2^32. With a
 * @y_shift, those of the lower left blocks follow at %TCV_WARP_PIXELS.
 */
typedef void tcv_warp_offsets_fn(const struct tcv_warp_plane *plane,
				 const u32 *cells, u32 *offsets, u32 count);

/**
 * struct tcv_warp_picks - Where the taps of some components lie among a cell's bytes
 * @window: Bytes from each of the cell's rows: 2, 4 or 8.
 * @count: Components, at most half of @window.
 * @shift: Bits by which every four bytes are first shifted right.
 * @varies: If false, @shift is 0 and both entries of @bytes are equal.
 * @bytes: For a cell in an even and in an odd column, and for each component, the
 *	index of each tap.
 */
struct tcv_warp_picks {
	u32 window;
	u32 count;
	u32 shift;
	bool varies;
	u8 bytes[2][TCV_WARP_CHANNELS][TCV_WARP_TAPS];
};

/*
 * Turns the upper and lower window of each output into a row of quads for each
 * component. A quad is the four taps of one output.
 */
typedef void tcv_warp_pick_fn(const struct tcv_warp_picks *picks,
			      const u32 *cells, const u8 *windows,
			      u8 *const *quads, u32 count);

/* The rows and columns of a mosaic on which the colours of a cell depend. */
#define TCV_WARP_SQUARE 4U

/*
 * Makes the red, green and blue quads of cells in a Bayer mosaic, whose pixel @red
 * is red. For each of the rows from the one above a cell, @windows has
 * %TCV_WARP_PIXELS words, with the bytes from the column before that cell.
 */
typedef void tcv_warp_demosaic_fn(const u32 *cells, u32 red, const u32 *windows,
				  u8 *const *quads, u32 count);

/**
 * struct tcv_warp_taps - What some outputs are blended from
 * @taps: For u8, a row of quads for each channel. For u16 and f32, a row of whole
 *	pixels for each tap.
 * @weights: As in &struct tcv_warp_spots. Each axis adds up to at most one.
 * @border: For each channel, the element that gets the weight that is left.
 * @channels: 1 to %TCV_WARP_CHANNELS.
 */
struct tcv_warp_taps {
	const u8 *taps[TCV_WARP_TAPS];
	const u32 *weights;
	u32 border[TCV_WARP_CHANNELS];
	u32 channels;
};

/*
 * warp_blend8 writes a row of @out for each channel, and the other two write whole
 * pixels to the first. Integers are rounded half up. Floats are weighed and added
 * in order, the border last, by the rules of floats.h.
 */
typedef void tcv_warp_blend_fn(const struct tcv_warp_taps *taps, u8 *const *out,
			       u32 count);

static inline u32 tcv_cell_x(u32 cell)
{
	return cell & 0xffff;
}

static inline u32 tcv_cell_y(u32 cell)
{
	return cell >> 16;
}

#endif /* TCV_KERNELS_WARP_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The plan of the resampler for bytes. kernels/dot.h explains blocks, rings,
 * groups and tiers. Memory is reserved for any shape, and a back end uses what
 * its own needs.
 */
#ifndef TCV_DOT_PLAN_H
#define TCV_DOT_PLAN_H

#include "resample_axis.h"
#include "sampler.h"

/* Columns of a tile of rows that are copied or converted before they are loaded. */
#define TCV_DOT_STAGED 256U

/**
 * enum tcv_dot_feed - How the source gets into the rings
 * @TCV_DOT_FEED_BYTES: Its bytes are loaded where they lie.
 * @TCV_DOT_FEED_YUV: It is converted as it is loaded.
 * @TCV_DOT_FEED_STAGED: It is read into a buffer first, as any source can be.
 */
enum tcv_dot_feed {
	TCV_DOT_FEED_BYTES,
	TCV_DOT_FEED_YUV,
	TCV_DOT_FEED_STAGED,
};

/*
 * @left: The column of the crop at which the first group starts. For YUV it is
 *	even in the frame, and so may be -1.
 * @top: The row of the crop at which the first tier starts. It may be -1 too.
 * @columns: Columns from @left up to the last one that has weight.
 * @readable: Bytes of a row from @left on, if the feed is %TCV_DOT_FEED_BYTES.
 * @in_place: The first so many of them are loaded where they lie, and the rest
 *	are staged.
 * @streams: Planes that are loaded one after the other, each into @pitch rings.
 * @pitch: Bytes of a pixel in each of them.
 * @last_pixel: Bytes of a row's last pixel that may be read.
 * @ring_of: The ring of each channel.
 * @ring_columns: Columns in a ring, a power of two.
 * @ring_stride: Bytes between rings.
 * @panel: Columns of a block that are prefetched while those before are summed.
 * @panel_batches: The batches that are summed meanwhile, at least 1.
 * @planes: Planes of output. Each has the same @x_dots, on a ring of its own.
 * @pixel: Elements in a pixel of each.
 * @elements: Entries of @x_dots: a plane's row, and repeats up to a whole batch.
 * @plane_bytes: Bytes of a plane in a tier.
 * @tiers: Tiers that a cursor holds. Tier n lies in slot n modulo @tiers.
 * @flip: The XOR mask between the image's bytes and those of rings and tiers.
 * @picks: How the horizontal pass picks its taps, if it has groups. It then takes
 *	blocks of one tile of rows, and its table takes the place of @x_weights.
 * @selection: The @columns, unless the feed is %TCV_DOT_FEED_BYTES.
 */
struct tcv_dot_plan {
	const struct tcv_pass *pass;
	struct tcv_dot_shape shape;
	struct tcv_resample_axis x;
	struct tcv_resample_axis y;
	struct tcv_dot *x_dots;
	struct tcv_dot *y_dots;
	u8 *x_weights;
	u8 *y_weights;

	enum tcv_dot_feed feed;
	s32 left;
	s32 top;
	u32 columns;
	u32 readable;
	u32 in_place;
	u32 streams;
	u32 pitch;
	u32 last_pixel;
	u8 ring_of[TCV_MAX_PLANAR_CHANNELS];
	u32 ring_columns;
	u32 ring_stride;
	u32 panel;
	u32 panel_batches;

	u32 planes;
	u32 pixel;
	u32 elements;
	u32 plane_bytes;
	u32 tiers;
	u8 flip;
	struct tcv_dot_picks picks;
	struct tcv_selection selection;
};

/* Sets all but the tables' contents, and allocates the plan and its tables. */
void tcv_dot_describe(struct tcv_dot_plan *plan, const struct tcv_pass *pass,
		      u64 *arena);

/* Fills in the tables. */
void tcv_dot_weigh(struct tcv_dot_plan *plan);

/* The most bytes of all rings, and of all tiers, in any shape. */
u64 tcv_dot_ring_room(const struct tcv_dot_plan *plan);
u64 tcv_dot_tier_room(const struct tcv_dot_plan *plan);

/* The most rows that the tiers hold in any shape, for outputs of @taps rows. */
static inline u32 tcv_dot_held_rows(u32 taps)
{
	return taps + 2 * TCV_DOT_MAX_GROUP + TCV_DOT_MAX_ROWS;
}

static inline u32 tcv_dot_tier_stride(const struct tcv_dot_plan *plan)
{
	return tcv_block_stride(plan->planes * plan->plane_bytes);
}

#endif /* TCV_DOT_PLAN_H */

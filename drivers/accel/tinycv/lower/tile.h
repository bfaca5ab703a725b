/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the lowering's two ways of sampling use to fill a tile. */
#ifndef TINYCV_TILE_H
#define TINYCV_TILE_H

#include "command.h"
#include "state.h"

/* The most sums that are added at once. */
#define TINYCV_SUMS_AT_ONCE 2

static inline const struct tinycv_area *
tinycv_area_of(const struct tinycv_lowering *l)
{
	return &l->shape.areas[l->area];
}

static inline const struct tinycv_layout *
tinycv_layout_of(const struct tinycv_lowering *l)
{
	return tinycv_area_layout(&l->shape, tinycv_area_of(l));
}

static inline bool tinycv_strip_is_done(const struct tinycv_lowering *l)
{
	const struct drm_tinycv_rect *rect = &tinycv_area_of(l)->rect;

	return l->row == rect->y + rect->height;
}

static inline u32 tinycv_pair(u32 upper, u32 lower)
{
	return TINYCV_PUT(TINYCV_HW_PAIR_UPPER, upper) |
	       TINYCV_PUT(TINYCV_HW_PAIR_LOWER, lower);
}

static inline bool tinycv_pair_has_two_rows(u32 pair)
{
	return TINYCV_GET(TINYCV_HW_PAIR_UPPER, pair) !=
	       TINYCV_GET(TINYCV_HW_PAIR_LOWER, pair);
}

static inline void tinycv_add_pass(struct tinycv_tile *tile, u32 pair,
				   u32 action)
{
	tile->passes[tile->num_passes++] = (struct tinycv_hw_pass){
		__cpu_to_le32(pair),
		__cpu_to_le32(action),
	};
	tile->words += TINYCV_WORDS(*tile->passes);
}

/* Writes the next output row from new results, or @again from the last. */
static inline void tinycv_add_row(struct tinycv_lowering *l, bool again)
{
	const struct tinycv_layout *layout = tinycv_layout_of(l);
	struct tinycv_tile *tile = &l->tile;

	for (u32 copy = 0; copy < layout->repeat; copy++) {
		u32 row = tinycv_layout_row(layout, &l->op->dst, l->row, copy);

		row = TINYCV_PUT(TINYCV_HW_ROW_OFFSET, row) |
		      TINYCV_PUT(TINYCV_HW_ROW_AGAIN, again || copy);
		tile->rows[tile->num_rows++] = __cpu_to_le32(row);
	}
	tile->words += layout->repeat;
	l->row++;
}

/* Whether the tile gets more. If so it has room for a row, and a pass or some sums. */
static inline bool tinycv_tile_goes_on(const struct tinycv_lowering *l)
{
	const struct tinycv_tile *tile = &l->tile;
	const u32 repeat = tinycv_layout_of(l)->repeat;
	const u32 words =
		tile->words + repeat + TINYCV_SUMS_AT_ONCE * TINYCV_HW_BANKS;

	if (tinycv_strip_is_done(l) ||
	    (!l->in_row && tile->cycles + tile->words >= tile->budget))
		return false;
	return words <= TINYCV_HW_MAX_WORDS &&
	       tile->num_passes < TINYCV_HW_MAX_PASSES &&
	       tile->num_sums + TINYCV_SUMS_AT_ONCE <= TINYCV_HW_MAX_SUMS &&
	       tile->num_rows + repeat <= TINYCV_HW_MAX_ROWS;
}

#endif /* TINYCV_TILE_H */

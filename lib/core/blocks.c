// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "blocks.h"
#include "op.h"

void tcv_blocks_carve(struct tcv_block_row *row, u32 count, uintptr_t *arena)
{
	size_t blocks = DIV_ROUND_UP(count, TCV_BLOCK_GROUPS);

	row->spill = tcv_carve(arena, TCV_SHORT_ROW + TCV_BLOCK_BYTES);
	row->all.block = tcv_carve(arena, blocks * sizeof(struct tcv_block));
	row->all.windows =
		tcv_carve(arena, blocks * TCV_BLOCK_GROUPS * sizeof(u32));
}

/**
 * struct planner - A walk along the outputs of a row
 * @position: Of the pixel that holds the next output.
 * @skip: Bytes of that pixel that are done.
 * @pixel: Bytes in a pixel.
 * @size: Bytes in an element.
 */
struct planner {
	const u32 *position;
	u32 skip;
	u32 pixel;
	u32 size;
};

/* Where the first source of this pixel is. */
static __always_inline u32 first_source(const struct planner *at)
{
	return (*at->position >> (at->size * TCV_WEIGHT_BITS)) * at->pixel;
}

/* Sets the outputs from byte @i up to @end, which are of one pixel. */
static __always_inline void plan_run(u8 *taps, u8 *weights, size_t i,
				     size_t end, u32 first, u32 second,
				     u32 weight, u32 size)
{
	u32 pair = size == 1 ? first + (second << 8) :
			       (first + (second << 16)) * 0x101 + 0x01000100;

	for (; i < end; i += size) {
		if (size == 1) {
			tcv_store16(taps + 2 * i, pair);
			tcv_store16(weights + 2 * i, tcv_weight_pair(weight));
			pair += 0x0101;
		} else {
			tcv_store32(taps + 2 * i, pair);
			tcv_store32(weights + 2 * i, tcv_weight_pair16(weight));
			pair += 0x02020202;
		}
	}
}

/*
 * Fills in a group, and moves past its outputs. Returns how much of the window
 * it needs. Pairs that are left over reach the output for a moment, so they are
 * set too.
 */
static __always_inline u32 plan_group(struct planner *at, u32 bytes, u32 window,
				      u8 *taps, u8 *weights)
{
	u32 reach = 0;

	__builtin_memset(taps, 0, TCV_GROUP_BYTES);
	__builtin_memset(weights, 0, TCV_GROUP_BYTES);

	for (u32 i = 0, run; i < bytes; i += run) {
		u32 weight = *at->position % BIT(at->size * TCV_WEIGHT_BITS);
		u32 first = first_source(at) + at->skip - window;
		u32 second = first + (weight ? at->pixel : 0);

		run = min(at->pixel - at->skip, bytes - i);
		reach = max(reach, second + run);
		plan_run(taps, weights, i, i + run, first, second, weight,
			 at->size);
		at->skip += run;
		if (at->skip == at->pixel) {
			at->position++;
			at->skip = 0;
		}
	}
	return reach;
}

/* Returns false if one of the groups does not fit a window. */
static __always_inline bool plan_groups(struct tcv_blocks blocks,
					const struct tcv_columns *columns,
					u32 window_bytes, u32 readable,
					u32 size)
{
	struct planner at = { columns->positions, 0, columns->channels * size,
			      size };
	u32 left = columns->count * at.pixel, window = 0;

	for (u32 n = 0; n < blocks.count * TCV_BLOCK_GROUPS; n++) {
		struct tcv_block *block = &blocks.block[n / TCV_BLOCK_GROUPS];
		u32 bytes = min(blocks.bytes, left),
		    group = n % TCV_BLOCK_GROUPS;

		if (bytes)
			window = first_source(&at);
		window = min(window, readable - window_bytes);
		blocks.windows[n] = window;
		if (plan_group(&at, bytes, window, block->taps[group],
			       block->weights[group]) > window_bytes)
			return false;
		left -= bytes;
	}
	return true;
}

static bool try_groups(const struct tcv_blocks *blocks,
		       const struct tcv_columns *columns, u32 window_bytes,
		       u32 readable)
{
	if (columns->size == 1)
		return plan_groups(*blocks, columns, window_bytes, readable, 1);
	return plan_groups(*blocks, columns, window_bytes, readable, 2);
}

static void split_tail(struct tcv_block_row *row, u32 bytes)
{
	u32 each = row->all.bytes * TCV_BLOCK_GROUPS;
	size_t direct = 0;

	if (bytes > TCV_SHORT_ROW ||
	    (each == TCV_BLOCK_BYTES && bytes % each == 0))
		direct = (bytes - TCV_BLOCK_BYTES) / each + 1;

	row->direct = row->all;
	row->direct.count = direct;
	row->direct_bytes = direct * each;

	row->tail = row->all;
	row->tail.first = direct;
	row->tail.block += direct;
	row->tail.windows += direct * TCV_BLOCK_GROUPS;
	row->tail.count -= direct;
	row->tail_bytes = bytes - row->direct_bytes;
}

void tcv_blocks_plan(struct tcv_block_row *row,
		     const struct tcv_shuffle_kernels *shuffle,
		     const struct tcv_columns *columns, u32 readable)
{
	u32 pixel = columns->channels * columns->size;
	u32 bytes = columns->count * pixel;
	struct tcv_blocks *all = &row->all;

	all->first = 0;
	all->size = columns->size;
	all->sign = columns->sign;

	/* Full groups, or else as many whole pixels as fit. One always does. */
	all->bytes = TCV_GROUP_PAIRS;
	for (u32 pixels = (TCV_GROUP_PAIRS - 1) / pixel;; pixels--) {
		all->count = DIV_ROUND_UP(bytes, all->bytes * TCV_BLOCK_GROUPS);
		if (try_groups(all, columns, shuffle->window, readable) ||
		    !pixels)
			break;
		all->bytes = pixels * pixel;
	}
	shuffle->arrange(all);
	split_tail(row, bytes);
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "blocks.h"
#include "scale.h"

/* The two bytes of a pair, as one little-endian value. */
#define PAIR(first, second) ((first) + ((second) << 8))

void tcv_blocks_carve(struct tcv_block_row *row, u32 count, uintptr_t *arena)
{
	size_t blocks = DIV_ROUND_UP(count, TCV_BLOCK_GROUPS);

	row->all.block = tcv_carve(arena, blocks * sizeof(struct tcv_block));
	row->all.windows =
		tcv_carve(arena, blocks * TCV_BLOCK_GROUPS * sizeof(u32));
}

/* The pixel that holds the first element, @skip of whose elements are done. */
struct place {
	const u32 *position;
	u32 skip;
};

/* Where the first tap of a pixel is. */
static u32 offset_of(u32 position, u32 channels)
{
	return (position >> TCV_WEIGHT_BITS) * channels;
}

/*
 * Fills in a group of @count outputs, and moves past them. Returns its highest
 * tap. Pairs that are left over reach the output for a moment, so they are set.
 */
static u32 plan_group(struct place *at, u32 count, u32 channels, u32 window,
		      u8 *taps, u8 *weights)
{
	u32 highest = 0;

	__builtin_memset(taps, 0, TCV_GROUP_BYTES);
	__builtin_memset(weights, 0, TCV_GROUP_BYTES);

	for (size_t i = 0; i < count;) {
		u32 tap =
			offset_of(*at->position, channels) + at->skip - window;
		u32 weight = *at->position % TCV_WEIGHT_ONE;
		u32 next = tap + (weight ? channels : 0),
		    pair = PAIR(tap, next);
		u32 run = min_t(u32, channels - at->skip, count - i);

		highest = max(highest, next + run - 1);
		for (size_t end = i + run; i < end; i++, pair += PAIR(1, 1)) {
			tcv_store16(taps + 2 * i, pair);
			tcv_store16(weights + 2 * i, tcv_weight_pair(weight));
		}
		at->skip += run;
		if (at->skip == channels)
			*at = (struct place){ at->position + 1, 0 };
	}
	return highest;
}

/* Returns false if a group of @elements does not fit a window. */
static bool plan_groups(struct tcv_blocks *blocks,
			const struct tcv_columns *columns, u32 elements,
			u32 window_bytes, u32 readable)
{
	const u32 channels = columns->channels;
	struct place at = { columns->positions, 0 };
	u32 left = columns->count * channels, window = 0;

	blocks->elements = elements;
	blocks->count = DIV_ROUND_UP(left, elements * TCV_BLOCK_GROUPS);

	for (u32 n = 0; n < blocks->count * TCV_BLOCK_GROUPS; n++) {
		struct tcv_block *block = &blocks->block[n / TCV_BLOCK_GROUPS];
		u32 count = min(elements, left), group = n % TCV_BLOCK_GROUPS;

		if (count)
			window = offset_of(*at.position, channels);
		window = min(window, readable - window_bytes);
		blocks->windows[n] = window;
		if (plan_group(&at, count, channels, window, block->taps[group],
			       block->weights[group]) >= window_bytes)
			return false;
		left -= count;
	}
	return true;
}

static void split_tail(struct tcv_block_row *row, u32 bytes)
{
	u32 each = row->all.elements * TCV_BLOCK_GROUPS;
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
	u32 channels = columns->channels, elements = TCV_GROUP_PAIRS;

	/* Full groups, or else as many whole pixels as fit. One always does. */
	while (!plan_groups(&row->all, columns, elements, shuffle->window,
			    readable))
		elements = (elements - 1) / channels * channels;

	row->all.first = 0;
	row->all.sign = columns->sign;
	shuffle->arrange(&row->all);
	split_tail(row, columns->count * channels);
}

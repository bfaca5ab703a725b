// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "blocks.h"
#include "scale.h"

/* The two bytes of a pair, as one little-endian value. */
#define PAIR(first, second) ((first) | (second) << 8)

void tcv_blocks_carve(struct tcv_block_row *row, u32 count, uintptr_t *arena)
{
	size_t blocks = DIV_ROUND_UP(count, TCV_BLOCK_GROUPS);

	row->all.block = tcv_carve(arena, blocks * sizeof(struct tcv_block));
	row->all.windows =
		tcv_carve(arena, blocks * TCV_BLOCK_GROUPS * sizeof(u32));
}

/* Pairs that are left over reach the output for a moment, so they are set. */
static void plan_group(const u32 *positions, u32 count, u32 channels,
		       u32 window, u8 *taps, u8 *weights)
{
	__builtin_memset(taps, 0, TCV_GROUP_BYTES);
	__builtin_memset(weights, 0, TCV_GROUP_BYTES);

	for (u32 i = 0; i < count; i++) {
		u32 tap = (positions[i] >> TCV_WEIGHT_BITS) * channels - window;
		u32 weight = positions[i] % TCV_WEIGHT_ONE;
		u32 pair = PAIR(tap, tap + (weight ? channels : 0));

		for (u32 c = 0; c < channels; c++, taps += 2, weights += 2) {
			tcv_store16(taps, pair + PAIR(c, c));
			tcv_store16(weights, tcv_weight_pair(weight));
		}
	}
}

static void plan_groups(const struct tcv_blocks *blocks,
			const struct tcv_columns *columns, u32 pixels,
			u32 last_window)
{
	const u32 channels = columns->channels, count = columns->count;

	for (u32 n = 0; n < blocks->count * TCV_BLOCK_GROUPS; n++) {
		struct tcv_block *block = &blocks->block[n / TCV_BLOCK_GROUPS];
		u32 first = min(n * pixels, count - 1);
		const u32 *positions = columns->positions + first;
		u32 window = (*positions >> TCV_WEIGHT_BITS) * channels;

		window = min(window, last_window);
		blocks->windows[n] = window;
		plan_group(positions, min(pixels, count - first), channels,
			   window, block->taps[n % TCV_BLOCK_GROUPS],
			   block->weights[n % TCV_BLOCK_GROUPS]);
	}
}

static void split_tail(struct tcv_block_row *row, u32 bytes)
{
	u32 each = row->all.elements * TCV_BLOCK_GROUPS;
	size_t direct = 0;

	if (bytes >= TCV_BLOCK_BYTES)
		direct = (bytes - TCV_BLOCK_BYTES) / each + 1;

	row->direct = row->all;
	row->direct.count = direct;
	row->direct_bytes = direct * each;

	row->tail = row->all;
	row->tail.block += direct;
	row->tail.windows += direct * TCV_BLOCK_GROUPS;
	row->tail.count -= direct;
	row->tail_bytes = bytes - row->direct_bytes;
}

void tcv_blocks_plan(struct tcv_block_row *row,
		     const struct tcv_shuffle_kernels *shuffle,
		     const struct tcv_columns *columns, u32 readable)
{
	u32 channels = columns->channels;
	u32 pixels = tcv_group_pixels(columns->positions, columns->count,
				      TCV_WEIGHT_BITS,
				      TCV_GROUP_PAIRS / channels,
				      shuffle->window / channels - 2);

	row->all.count = DIV_ROUND_UP(columns->count, pixels * TCV_BLOCK_GROUPS);
	row->all.elements = pixels * channels;
	row->all.sign = columns->sign;
	plan_groups(&row->all, columns, pixels, readable - shuffle->window);
	shuffle->arrange(&row->all);
	split_tail(row, columns->count * channels);
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "blocks.h"

void tcv_blocks_alloc(struct tcv_block_row *row, u32 count, u64 *arena)
{
	size_t blocks = DIV_ROUND_UP(count, TCV_BLOCK_GROUPS);

	row->all.block = tcv_alloc(arena, blocks * sizeof(struct tcv_block));
	row->all.windows =
		tcv_alloc(arena, blocks * TCV_BLOCK_GROUPS * sizeof(u32));
}

/*
 * A walk along the outputs of a row.
 * @position: The position of the pixel that holds the next output.
 * @skip: Bytes of that pixel that are done.
 * @first: The byte offset of its first tap.
 * @gap: Bytes from there to its second tap.
 * @weights: Those of both taps.
 * @pitch: Bytes from one source pixel to the next.
 * @unzipped: The tables are in %TCV_BLOCK_UNZIPPED order.
 */
struct planner {
	const u32 *position;
	u32 skip;
	u32 first;
	u32 gap;
	u32 weights;
	u32 pixel;
	u32 pitch;
	u32 size;
	bool unzipped;
};

/* The byte offset of the current pixel's first tap. */
static __always_inline u32 first_source(const struct planner *at)
{
	return (*at->position >> (at->size * TCV_WEIGHT_BITS)) * at->pitch;
}

/* Sets both table entries of output byte @i. @pair has the first in its low half. */
static __always_inline void set_pair(const struct planner *at, u8 *table,
				     size_t i, u32 pair)
{
	if (at->unzipped) {
		tcv_store_sized(table + i, pair, at->size);
		tcv_store_sized(table + TCV_GROUP_PAIRS + i,
				pair >> 8 * at->size, at->size);
	} else {
		tcv_store_sized(table + 2 * i, pair, 2 * at->size);
	}
}

/* Makes the next pixel the current one. */
static __always_inline void enter_pixel(struct planner *at)
{
	const u32 weight = *at->position % BIT(at->size * TCV_WEIGHT_BITS);

	at->first = first_source(at);
	at->gap = weight ? at->pitch : 0;
	at->weights = at->size == 1 ? tcv_weight_pair(weight) :
				      tcv_weight_pair16(weight);
}

/*
 * Fills in a group, and moves past its outputs. Returns how much of the window
 * it needs.
 */
static __always_inline u32 plan_group(struct planner *at, u32 bytes, u32 window,
				      u8 *taps, u8 *weights)
{
	u32 last = 0;

	for (size_t i = 0; i < bytes; i += at->size) {
		u32 first, second;

		if (!at->skip)
			enter_pixel(at);
		first = at->first + at->skip - window;
		second = first + at->gap;
		last = max(last, second);
		set_pair(at, taps, i,
			 at->size == 1 ?
				 first | second << 8 :
				 (first | second << 16) * 0x101 + 0x01000100);
		set_pair(at, weights, i, at->weights);
		at->skip += at->size;
		if (at->skip == at->pixel) {
			at->position++;
			at->skip = 0;
		}
	}
	return last + at->size;
}

/* Plans the groups and returns their reach. Stops at one that exceeds a window. */
static __always_inline u32 plan_groups(struct tcv_blocks blocks,
				       const struct tcv_columns *columns,
				       u32 window_bytes, u32 pitch,
				       u32 readable, u32 size, bool unzipped)
{
	struct planner at = {
		.position = columns->positions,
		.pixel = columns->channels * size,
		.pitch = pitch,
		.size = size,
		.unzipped = unzipped,
	};
	u32 left = columns->count * at.pixel, window = 0, reach = 0;

	for (u32 n = 0; n < blocks.count * TCV_BLOCK_GROUPS; n++) {
		struct tcv_block *block = &blocks.block[n / TCV_BLOCK_GROUPS];
		u32 start = tcv_group_start(&blocks, n % TCV_BLOCK_GROUPS);
		u32 bytes = min(blocks.bytes, left), own;

		/*
		 * Unused entries are zeroed, since their bytes briefly reach
		 * the output.
		 */
		if (!start)
			__builtin_memset(block, 0, sizeof(*block));
		if (bytes)
			window = first_source(&at);
		window = min(window, readable - window_bytes);
		blocks.windows[n] = window;
		own = plan_group(&at, bytes, window, (u8 *)block->taps + start,
				 (u8 *)block->weights + start);
		reach = max(reach, own);
		if (reach > window_bytes)
			break;
		left -= bytes;
	}
	return reach;
}

static u32 try_groups(const struct tcv_blocks *blocks,
		      const struct tcv_columns *columns, u32 window_bytes,
		      u32 pitch, u32 readable)
{
	bool unzipped = blocks->order == TCV_BLOCK_UNZIPPED;

	/* Constants make the common case quicker to plan. */
	if (columns->size == 2)
		return plan_groups(*blocks, columns, window_bytes, pitch,
				   readable, 2, unzipped);
	if (unzipped)
		return plan_groups(*blocks, columns, window_bytes, pitch,
				   readable, 1, true);
	return plan_groups(*blocks, columns, window_bytes, pitch, readable, 1,
			   false);
}

/* A row of up to @whole bytes is all tail, unless its blocks fit it exactly. */
static void split_tail(struct tcv_block_row *row, u32 bytes, u32 whole)
{
	u32 each = row->all.bytes * TCV_BLOCK_GROUPS;
	size_t direct = 0;

	if (bytes > whole || (each == TCV_BLOCK_BYTES && bytes % each == 0))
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
		     const struct tcv_kernels *kernels,
		     const struct tcv_columns *columns, u32 pitch, u32 readable)
{
	u32 pixel = columns->channels * columns->size;
	u32 bytes = columns->count * pixel;
	struct tcv_blocks *all = &row->all;

	all->first = 0;
	all->size = columns->size;
	all->sign = columns->sign;
	all->order = kernels->block_order;

	/*
	 * Try full groups, then ever fewer whole pixels. A single pixel always
	 * fits.
	 */
	all->bytes = TCV_GROUP_PAIRS;
	for (u32 pixels = (TCV_GROUP_PAIRS - 1) / pixel;; pixels--) {
		all->count = DIV_ROUND_UP(bytes, all->bytes * TCV_BLOCK_GROUPS);
		all->reach = try_groups(all, columns, kernels->window, pitch,
					readable);
		if (all->reach <= kernels->window || !pixels)
			break;
		all->bytes = pixels * pixel;
	}
	split_tail(row, bytes, TCV_SHORT_ROW);
}

void tcv_blocks_shorten_tail(struct tcv_block_row *row)
{
	split_tail(row, row->direct_bytes + row->tail_bytes,
		   TCV_BLOCK_BYTES - 1);
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Bilinear sampling of small 8-bit pixels for NEON. */
#include "blend.h"
#include "order.h"
#include "windows.h"

#define GROUPS TCV_BLOCK_GROUPS

/* What the kernels are compiled for. */
struct form {
	bool full; /* Groups have all their outputs. */
	bool near; /* They take them from the first half of their windows. */
	bool dense; /* Blocks begin no more than a cache line apart. */
	u32 sign;
};

/* The tables of a block. */
struct tables {
	u32 at[GROUPS];
	uint8x16_t taps[GROUPS];
	uint8x16_t weights[GROUPS];
};

static __always_inline void load_tables(struct tables *to,
					const struct tcv_block *block,
					const u32 *windows)
{
	UNROLLED(i, GROUPS)
		to->at[i] = windows[i];
	IN_TURN(i, GROUPS)
		to->taps[i] = tcv_load_alone(block->taps[i]);
	IN_TURN(i, GROUPS)
		to->weights[i] = tcv_load_alone(block->weights[i]);
}

/*
 * Asks for a block of another row. Two groups seldom span more than a cache
 * line. Placed after a store, a prefetch can issue beside it.
 */
static __always_inline void
fetch_block(const u8 *row, const struct tables *tables, struct form form)
{
	tcv_fetch_window(row, tables->at[0]);
	if (!form.dense)
		tcv_fetch_window(row, tables->at[GROUPS / 2]);
}

/* The horizontal pass of @count rows, whose sums are stored one after the other. */
static __always_inline void sum_block(uint16x8_t *sums,
				      const struct tables *tables,
				      const u8 *const *rows, u32 count,
				      struct form form)
{
	const uint8x16_t *taps = tables->taps, *weights = tables->weights;
	const u32 *at = tables->at;
	uint8x16_t pairs[2 * GROUPS];

	if (form.near) {
		IN_TURN(i, count * GROUPS)
			pairs[i] = vld1q_u8(rows[i / GROUPS] + at[i % GROUPS]);
		IN_TURN(i, count * GROUPS)
			pairs[i] = tcv_shuffle(pairs[i], taps[i % GROUPS]);
	} else {
		IN_TURN(r, count)
			tcv_choose_four(pairs + (size_t)r * GROUPS, rows[r], at,
					taps);
	}
	IN_TURN(i, count * GROUPS)
		pairs[i] = pairs[i] ^ vdupq_n_u8(form.sign);
	IN_TURN(i, count * GROUPS)
		sums[i] = vmull_u8(vget_low_u8(pairs[i]),
				   vget_low_u8(weights[i % GROUPS]));
	IN_TURN(i, count * GROUPS)
		sums[i] =
			tcv_mlal_high8(sums[i], pairs[i], weights[i % GROUPS]);
}

static __always_inline void store_group(u8 *out, size_t elements,
					const uint8x8_t *done, u32 group,
					struct form form)
{
	vst1_u8(out + group * elements, done[group] ^ vdup_n_u8(form.sign));
}

static __always_inline void store_block(u8 *out, size_t elements,
					const uint16x8_t *sums,
					const struct blender *by,
					struct form form)
{
	uint8x8_t done[GROUPS];

	blend(done, sums, sums + GROUPS, GROUPS, by);
	IN_TURN(i, GROUPS)
		store_group(out, elements, done, i, form);
}

static __always_inline void sample_with(const struct tcv_blocks *blocks,
					const struct tcv_row_pair *rows,
					u8 *out, struct form form)
{
	const struct blender by = blender_of(rows->weight, form.sign);
	const struct tcv_block *block = blocks->block;
	const struct tcv_block *end = block + blocks->count;
	const u8 *const both[] = { rows->top, rows->bottom };
	const u8 *const next[] = { tcv_row_ahead(rows->top, rows->ahead),
				   tcv_row_ahead(rows->bottom, rows->ahead) };
	const size_t elements = form.full ? TCV_GROUP_PAIRS : blocks->bytes;
	const u32 *windows = blocks->windows;

	do {
		uint16x8_t sums[2 * GROUPS];
		uint8x8_t done[GROUPS];
		struct tables tables;

		load_tables(&tables, block, windows);
		sum_block(sums, &tables, both, 2, form);
		blend(done, sums, sums + GROUPS, GROUPS, &by);
		IN_TURN(r, 2) {
			store_group(out, elements, done, 2 * r, form);
			store_group(out, elements, done, 2 * r + 1, form);
			fetch_block(next[r], &tables, form);
			tcv_in_order();
		}
		out += GROUPS * elements;
		windows += GROUPS;
	} while (++block < end);
}

static __always_inline void sample_rows(const struct tcv_blocks blocks,
					const struct tcv_row_pair *rows,
					u32 count, u8 *out, size_t pitch,
					struct form form)
{
	for (; count; count--, out += pitch)
		sample_with(&blocks, rows++, out, form);
}

static bool are_dense(const struct tcv_blocks *blocks)
{
	const size_t last = blocks->count - 1;

	return blocks->windows[last * GROUPS] - blocks->windows[0] <=
	       last * TCV_CACHE_LINE;
}

void tcv_neon_shuffle8_rows(const struct tcv_blocks *blocks,
			    const struct tcv_row_pair *rows, u32 count, u8 *out,
			    size_t pitch)
{
	if (blocks->sign)
		sample_rows(*blocks, rows, count, out, pitch,
			    (struct form){ .sign = blocks->sign });
	else if (blocks->bytes < TCV_GROUP_PAIRS)
		sample_rows(*blocks, rows, count, out, pitch, (struct form){});
	else if (!are_dense(blocks))
		sample_rows(*blocks, rows, count, out, pitch,
			    (struct form){ .full = true });
	else if (blocks->reach > VECTOR)
		sample_rows(*blocks, rows, count, out, pitch,
			    (struct form){ .full = true, .dense = true });
	else
		sample_rows(*blocks, rows, count, out, pitch,
			    (struct form){ .full = true,
					   .near = true,
					   .dense = true });
}

void tcv_neon_shuffle8(const struct tcv_blocks *blocks,
		       const struct tcv_row_pair *rows, u8 *out)
{
	tcv_neon_shuffle8_rows(blocks, rows, 1, out, 0);
}

static __always_inline void sample_planes(const struct tcv_blocks blocks,
					  const struct tcv_plane_rows rows,
					  struct form form)
{
	const struct blender by = blender_of(rows.weight, 0);
	const struct tcv_block *block = blocks.block,
			       *end = block + blocks.count;
	const size_t elements = form.full ? TCV_GROUP_PAIRS : blocks.bytes;
	const u32 *windows = blocks.windows;
	size_t at = 0;

	do {
		struct tables tables;

		load_tables(&tables, block, windows);
#pragma GCC unroll 3
		for (u32 p = 0; p < TCV_BLOCK_PLANES; p++) {
			const u8 *const both[] = { rows.top[p],
						   rows.bottom[p] };
			uint16x8_t sums[2 * GROUPS];

			sum_block(sums, &tables, both, 2, form);
			store_block(rows.out[p] + at, elements, sums, &by,
				    form);
		}
		at += GROUPS * elements;
		windows += GROUPS;
	} while (++block < end);
}

/* For ARMv7, which has no registers to keep the tables in. */
static void sample_apart(const struct tcv_blocks *blocks,
			 const struct tcv_plane_rows *rows)
{
	for (u32 p = 0; p < TCV_BLOCK_PLANES; p++) {
		const struct tcv_row_pair pair = { rows->top[p],
						   rows->bottom[p],
						   rows->weight, 0 };

		tcv_neon_shuffle8(blocks, &pair, rows->out[p]);
	}
}

void tcv_neon_shuffle8_planes(const struct tcv_blocks *blocks,
			      const struct tcv_plane_rows *rows)
{
	if (!TCV_NEON_MANY_REGISTERS)
		sample_apart(blocks, rows);
	else if (blocks->bytes == TCV_GROUP_PAIRS && blocks->reach <= VECTOR)
		sample_planes(*blocks, *rows,
			      (struct form){ .full = true, .near = true });
	else
		sample_planes(*blocks, *rows, (struct form){});
}

static __always_inline void horizontal_with(const struct tcv_blocks *blocks,
					    const u8 *row, const u8 *next,
					    u8 *out, struct form form)
{
	const struct tcv_block *block = blocks->block;
	const struct tcv_block *end = block + blocks->count;
	const u32 *windows = blocks->windows;

	do {
		uint16x8_t sums[GROUPS];
		struct tables tables;

		load_tables(&tables, block, windows);
		sum_block(sums, &tables, &row, 1, form);
		IN_TURN(i, GROUPS)
			vst1q_u8(out + (size_t)i * VECTOR,
				 vreinterpretq_u8_u16(sums[i]));
		fetch_block(next, &tables, form);
		out += TCV_BLOCK_SUMS_BYTES;
		windows += GROUPS;
	} while (++block < end);
}

void tcv_neon_shuffle_h(const struct tcv_blocks *blocks, const u8 *row,
			ptrdiff_t ahead, u8 *out)
{
	const u8 *next = tcv_row_ahead(row, ahead);

	if (blocks->sign)
		horizontal_with(blocks, row, next, out,
				(struct form){ .sign = blocks->sign });
	else if (!are_dense(blocks))
		horizontal_with(blocks, row, next, out, (struct form){});
	else if (blocks->reach > VECTOR)
		horizontal_with(blocks, row, next, out,
				(struct form){ .dense = true });
	else
		horizontal_with(blocks, row, next, out,
				(struct form){ .near = true, .dense = true });
}

static __always_inline uint16x8_t load_sums(const u8 *block, size_t group)
{
	return vreinterpretq_u16_u8(tcv_load_alone(block + group * VECTOR));
}

static __always_inline void vertical_with(const struct tcv_blocks *blocks,
					  const struct tcv_row_pair *rows,
					  u8 *out, struct form form)
{
	const struct blender by = blender_of(rows->weight, form.sign);
	const size_t skip = blocks->first * TCV_BLOCK_SUMS_BYTES;
	const u8 *top = rows->top + skip, *bottom = rows->bottom + skip;
	const u8 *end = top + blocks->count * TCV_BLOCK_SUMS_BYTES;
	const size_t elements = form.full ? TCV_GROUP_PAIRS : blocks->bytes;

	do {
		uint16x8_t sums[2 * GROUPS];

		IN_TURN(i, 2 * GROUPS)
			sums[i] = load_sums(i < GROUPS ? top : bottom,
					    i % GROUPS);
		store_block(out, elements, sums, &by, form);
		out += GROUPS * elements;
		top += TCV_BLOCK_SUMS_BYTES;
		bottom += TCV_BLOCK_SUMS_BYTES;
	} while (top < end);
}

void tcv_neon_shuffle_v(const struct tcv_blocks *blocks,
			const struct tcv_row_pair *rows, u8 *out)
{
	if (blocks->sign || blocks->bytes < TCV_GROUP_PAIRS)
		vertical_with(blocks, rows, out,
			      (struct form){ .sign = blocks->sign });
	else
		vertical_with(blocks, rows, out, (struct form){ .full = true });
}

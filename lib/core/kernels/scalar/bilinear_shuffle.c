// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The reference kernels of bilinear sampling by shuffles. They read the tables
 * in any back end's order, so they can stand in for an entry that it lacks.
 */
#include "kernels/kernels.h"

/* The weighted sum of the two taps of output byte @i of block @n. */
static u32 sum_horizontal(const struct tcv_blocks *blocks, const u8 *row, u32 n,
			  u32 i)
{
	bool unzipped = blocks->order == TCV_BLOCK_UNZIPPED;
	u32 group = i / blocks->bytes, size = blocks->size, sum = 0;
	const u8 *taps = (const u8 *)blocks->block[n].taps;
	const u8 *weights = (const u8 *)blocks->block[n].weights;
	u32 at = tcv_group_start(blocks, group) +
		 i % blocks->bytes * (unzipped ? 1 : 2);

	row += blocks->windows[n * TCV_BLOCK_GROUPS + group];
	for (u32 tap = 0; tap < 2; tap++) {
		sum += (tcv_load_sized(row + taps[at], size) ^ blocks->sign) *
		       tcv_load_sized(weights + at, size);
		at += unzipped ? TCV_GROUP_PAIRS : size;
	}
	return sum;
}

static void store_blend(const struct tcv_blocks *blocks, u64 top, u64 bottom,
			u32 weight, u8 *out)
{
	u32 bits = blocks->size * TCV_WEIGHT_BITS;
	u64 sum = top * (BIT(bits) - weight) + bottom * weight +
		  BIT_ULL(2 * bits - 1);

	tcv_store_sized(out, sum >> (2 * bits) ^ blocks->sign, blocks->size);
}

void tcv_scalar_shuffle8(const struct tcv_blocks *blocks,
			 const struct tcv_row_pair *rows, u8 *out)
{
	u32 each = blocks->bytes * TCV_BLOCK_GROUPS;

	for (u32 n = 0; n < blocks->count; n++, out += each)
		for (u32 i = 0; i < each; i += blocks->size)
			store_blend(blocks,
				    sum_horizontal(blocks, rows->top, n, i),
				    sum_horizontal(blocks, rows->bottom, n, i),
				    rows->weight, out + i);
}

void tcv_scalar_shuffle8_rows(const struct tcv_blocks *blocks,
			      const struct tcv_row_pair *rows, u32 count,
			      u8 *out, size_t pitch)
{
	for (size_t i = 0; i < count; i++)
		tcv_scalar_shuffle8(blocks, rows + i, out + i * pitch);
}

void tcv_scalar_shuffle8_planes(const struct tcv_blocks *blocks,
				const struct tcv_plane_rows *rows)
{
	for (u32 p = 0; p < TCV_BLOCK_PLANES; p++) {
		const struct tcv_row_pair pair = { rows->top[p],
						   rows->bottom[p],
						   rows->weight, 0 };

		tcv_scalar_shuffle8(blocks, &pair, rows->out[p]);
	}
}

void tcv_scalar_shuffle16(const struct tcv_blocks *blocks,
			  const struct tcv_row_pair *rows, u8 *out)
{
	tcv_scalar_shuffle8(blocks, rows, out);
}

void tcv_scalar_shuffle_h(const struct tcv_blocks *blocks, const u8 *row,
			  ptrdiff_t ahead, u8 *out)
{
	for (u32 n = 0; n < blocks->count; n++, out += TCV_BLOCK_SUMS_BYTES)
		for (u32 i = 0; i < blocks->bytes * TCV_BLOCK_GROUPS; i++)
			tcv_store16(out + i * sizeof(u16),
				    sum_horizontal(blocks, row, n, i));
}

void tcv_scalar_shuffle_v(const struct tcv_blocks *blocks,
			  const struct tcv_row_pair *rows, u8 *out)
{
	for (size_t n = blocks->first; n < blocks->first + blocks->count; n++) {
		for (u32 i = 0; i < blocks->bytes * TCV_BLOCK_GROUPS; i++) {
			size_t at = n * TCV_BLOCK_SUMS_BYTES + i * sizeof(u16);

			store_blend(blocks, tcv_load16(rows->top + at),
				    tcv_load16(rows->bottom + at), rows->weight,
				    out++);
		}
	}
}

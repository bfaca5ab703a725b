// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Bilinear sampling of small 8-bit pixels for NEON. */
#include "blend.h"

#define GROUPS TCV_BLOCK_GROUPS

/* What the kernels are compiled for. */
struct form {
	bool full; /* Groups have all their outputs. */
	bool near; /* They take them from the first half of their windows. */
	u32 sign;
};

/* The horizontal pass of @count rows, whose sums are stored one after the other. */
static __always_inline void sum_block(uint16x8_t *sums,
				      const struct tcv_block *block,
				      const u32 *windows, const u8 *const *rows,
				      u32 count, struct form form)
{
	const u32 at[] = { windows[0], windows[1], windows[2], windows[3] };
	uint8x16_t taps[GROUPS], weights[GROUPS], pairs[2 * GROUPS];

	IN_TURN(i, GROUPS)
		taps[i] = tcv_load_alone(block->taps[i]);
	IN_TURN(i, GROUPS)
		weights[i] = tcv_load_alone(block->weights[i]);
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
		sums[i] = vmlal_u8(sums[i], vget_high_u8(pairs[i]),
				   vget_high_u8(weights[i % GROUPS]));
}

static __always_inline void store_block(u8 *out, size_t elements,
					const uint16x8_t *sums,
					const struct blender *by,
					struct form form)
{
	uint8x8_t done[GROUPS];

	blend(done, sums, sums + GROUPS, GROUPS, by);
	IN_TURN(i, GROUPS)
		vst1_u8(out + i * elements, done[i] ^ vdup_n_u8(form.sign));
}

static __always_inline void sample_with(const struct tcv_blocks *blocks,
					const struct tcv_row_pair *rows,
					u8 *out, struct form form)
{
	const struct blender by = blender_of(rows->weight, form.sign);
	const struct tcv_block *block = blocks->block;
	const struct tcv_block *end = block + blocks->count;
	const u8 *const both[] = { rows->top, rows->bottom };
	const size_t elements = form.full ? TCV_GROUP_PAIRS : blocks->bytes;
	const u32 *windows = blocks->windows;

	do {
		uint16x8_t sums[2 * GROUPS];

		sum_block(sums, block, windows, both, 2, form);
		store_block(out, elements, sums, &by, form);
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

void tcv_neon_shuffle8_rows(const struct tcv_blocks *blocks,
			    const struct tcv_row_pair *rows, u32 count, u8 *out,
			    size_t pitch)
{
	if (blocks->sign)
		sample_rows(*blocks, rows, count, out, pitch,
			    (struct form){ .sign = blocks->sign });
	else if (blocks->bytes < TCV_GROUP_PAIRS)
		sample_rows(*blocks, rows, count, out, pitch, (struct form){});
	else if (blocks->reach > VECTOR)
		sample_rows(*blocks, rows, count, out, pitch,
			    (struct form){ .full = true });
	else
		sample_rows(*blocks, rows, count, out, pitch,
			    (struct form){ .full = true, .near = true });
}

void tcv_neon_shuffle8(const struct tcv_blocks *blocks,
		       const struct tcv_row_pair *rows, u8 *out)
{
	tcv_neon_shuffle8_rows(blocks, rows, 1, out, 0);
}

static __always_inline void horizontal_with(const struct tcv_blocks *blocks,
					    const u8 *row, u8 *out,
					    struct form form)
{
	const struct tcv_block *block = blocks->block;
	const struct tcv_block *end = block + blocks->count;
	const u32 *windows = blocks->windows;

	do {
		uint16x8_t sums[GROUPS];

		sum_block(sums, block, windows, &row, 1, form);
		IN_TURN(i, GROUPS)
			vst1q_u8(out + (size_t)i * VECTOR,
				 vreinterpretq_u8_u16(sums[i]));
		out += TCV_BLOCK_SUMS_BYTES;
		windows += GROUPS;
	} while (++block < end);
}

void tcv_neon_shuffle_h(const struct tcv_blocks *blocks, const u8 *row, u8 *out)
{
	if (blocks->sign)
		horizontal_with(blocks, row, out,
				(struct form){ .sign = blocks->sign });
	else if (blocks->reach > VECTOR)
		horizontal_with(blocks, row, out, (struct form){});
	else
		horizontal_with(blocks, row, out,
				(struct form){ .near = true });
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

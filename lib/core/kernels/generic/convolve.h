/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Chooses among the narrow area and antialias loops. An instruction set's
 * convolve.c ends by including this. Its sweep(), sweep_plain() and
 * sweep_whole() take at least SWEEP elements, and its store_pixels() at least
 * BYTES. Its horizontal_block() makes BLOCK pixels, and its horizontal_deep()
 * one of many channels. With HALVES_BLOCKS, the first is told if the second half
 * of the last block of taps has no weight.
 */

/* Sums in a vector. */
#define LANES (VEC_BYTES / sizeof(u32))

/* Sums all the rows of a line that is too short for a sweep. */
static void sweep_short(const struct tcv_convolve_rows *rows, u16 *line,
			size_t count)
{
	const vec sign = vec_splat(tcv_small_int_sign(rows->type), 4);
	const vec half = vec_splat(tcv_convolve_half(rows->drop), 4);

	for (size_t next = 0; next < count; next += LANES) {
		size_t at = min(next, count - LANES);
		vec sum = half;

#pragma GCC unroll 1
		for (size_t i = 0; i < rows->count; i++)
			sum += (vec_load_wide(rows->row[i] + at, 1, 4) ^ sign) *
			       rows->weight[i];
		vec_store_narrow(line + at, sum >> rows->drop, 2, 4);
	}
}

void TCV_KERNEL(convolve_v)(const struct tcv_convolve_rows *rows, void *carry,
			    void *line, u32 count)
{
	bool carries = rows->resume || !rows->finish;

	if (count < (carries ? SWEEP : LANES))
		tcv_scalar_convolve_v(rows, carry, line, count);
	else if (count < SWEEP)
		sweep_short(rows, line, count);
	else if (rows->plain)
		sweep_plain(rows, line, count);
	else if (tcv_small_int_sign(rows->type))
		sweep(rows, carry, line, count, true, true);
	else if (carries)
		sweep(rows, carry, line, count, false, true);
	else
		sweep_whole(rows, carry, line, count);
}

static __always_inline void
horizontal_blocks(const struct tcv_convolve_columns *columns,
		  const struct tcv_convolve_span *span, const u16 *line,
		  u32 *sums, u32 channels, u32 blocks, bool half)
{
	const u32 *offset = columns->offset + span->x;
	const u32 *end = columns->offset + span->end;
	const u16 *weights = columns->weights;

	weights += tcv_convolve_weight_index(blocks, span->x, 0);
	sums += span->x * channels;
	for (; offset < end; offset += BLOCK) {
		horizontal_block(offset, weights, blocks, half, line, sums,
				 channels);
		weights += blocks * BLOCK * BLOCK;
		sums += BLOCK * channels;
	}
}

/* Mild ratios have one or two blocks of taps, and gain from losing their loop. */
static __always_inline void
horizontal_shallow(const struct tcv_convolve_columns *columns,
		   const struct tcv_convolve_span *span, const u16 *line,
		   u32 *sums, u32 channels)
{
	const bool half = HALVES_BLOCKS && channels > 1 &&
			  (span->tap_end - 1) % BLOCK < BLOCK / 2;
	const u32 blocks = columns->blocks;

	if (blocks == 1)
		horizontal_blocks(columns, span, line, sums, channels, 1,
				  false);
	else if (blocks == 2 && half)
		horizontal_blocks(columns, span, line, sums, channels, 2, true);
	else if (blocks == 2)
		horizontal_blocks(columns, span, line, sums, channels, 2,
				  false);
	else if (half)
		horizontal_blocks(columns, span, line, sums, channels, blocks,
				  true);
	else
		horizontal_blocks(columns, span, line, sums, channels, blocks,
				  false);
}

void TCV_KERNEL(convolve_h)(const struct tcv_convolve_columns *columns,
			    const struct tcv_convolve_span *span,
			    const void *line, void *sums)
{
	u32 channels = columns->channels;

	if (channels == 1)
		horizontal_shallow(columns, span, line, sums, 1);
	else if (channels == 3)
		horizontal_shallow(columns, span, line, sums, 3);
	else if (channels == 2)
		horizontal_shallow(columns, span, line, sums, 2);
	else if (channels == TCV_CONVOLVE_SHALLOW)
		horizontal_shallow(columns, span, line, sums,
				   TCV_CONVOLVE_SHALLOW);
	else
		for (u32 x = span->x; x < span->end; x++)
			horizontal_deep(columns, span, x,
					(const u16 *)line + columns->offset[x],
					(u32 *)sums + x * channels);
}

void TCV_KERNEL(convolve_store)(const struct tcv_convolve_output *output,
				const void *sums, u8 *pixels, u32 count)
{
	if (count < BYTES)
		tcv_scalar_convolve_store(output, sums, pixels, count);
	else if (output->inverse)
		store_pixels(output, sums, pixels, count, true);
	else
		store_pixels(output, sums, pixels, count, false);
}

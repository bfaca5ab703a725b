/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Chooses among the narrow area and antialias loops. An instruction set's
 * convolve.c ends by including this. Its sweep(), sweep_plain() and sweep_whole()
 * take at least SWEEP elements, and its store_pixels() at least BYTES.
 */
#ifndef TCV_GENERIC_CONVOLVE_H
#define TCV_GENERIC_CONVOLVE_H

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

void TCV_KERNEL(convolve_down)(const struct tcv_convolve_rows *rows,
			       void *carry, void *line, u32 count)
{
	bool carries = rows->resume || !rows->finish;

	if (count < (carries ? SWEEP : LANES))
		tcv_scalar_convolve_down(rows, carry, line, count);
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

#endif /* TCV_GENERIC_CONVOLVE_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Chooses among the narrow area and antialias loops. An instruction set's
 * convolve.c ends by including this. Its sweep(), sweep_plain() and sweep_whole()
 * take at least SWEEP elements, and its store_pixels() at least BYTES.
 */
#ifndef TCV_GENERIC_CONVOLVE_H
#define TCV_GENERIC_CONVOLVE_H

void TCV_KERNEL(convolve_down)(const struct tcv_convolve_rows *rows,
			       void *carry, void *line, u32 count)
{
	if (count < SWEEP)
		tcv_scalar_convolve_down(rows, carry, line, count);
	else if (rows->plain)
		sweep_plain(rows, line, count);
	else if (tcv_small_int_sign(rows->type))
		sweep(rows, carry, line, count, true, true);
	else if (rows->resume || !rows->finish)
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

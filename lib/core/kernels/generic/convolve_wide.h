/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Chooses among the wide area and antialias loops. An instruction set's
 * convolve_wide.c ends by including this. Its sweep() and shift_pixels() take at
 * least SWEEP elements.
 */

void TCV_KERNEL(convolve_wide_v)(const struct tcv_convolve_rows *rows,
				 void *carry, void *line, u32 count)
{
	if (count < SWEEP)
		tcv_scalar_convolve_wide_v(rows, carry, line, count);
	else if (tcv_convolve_is_16bit(rows->type))
		sweep(rows, carry, line, count, true);
	else
		sweep(rows, carry, line, count, false);
}

void TCV_KERNEL(convolve_wide_h)(const struct tcv_convolve_columns *columns,
				 const struct tcv_convolve_span *span,
				 const void *line, void *sums)
{
	if (columns->channels == 1)
		tcv_convolve_each_pixel(columns, span, line, sums, sum_gray);
	else
		tcv_convolve_each_pixel(columns, span, line, sums, sum_colour);
}

void TCV_KERNEL(convolve_wide_store)(const struct tcv_convolve_output *output,
				     const void *sums, u8 *pixels, u32 count)
{
	if (tcv_convolve_is_16bit(output->type) && !output->inverse &&
	    count >= SWEEP)
		shift_pixels(output, sums, pixels, count);
	else
		tcv_scalar_convolve_wide_store(output, sums, pixels, count);
}

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Chooses among the wide area and antialias loops. An instruction set's
 * filter_wide.c ends by including this. Its sweep() and shift_pixels() take at
 * least SWEEP elements.
 */
#ifndef TCV_VECTOR_FILTER_WIDE_H
#define TCV_VECTOR_FILTER_WIDE_H

static void wide_down(const struct tcv_filter_rows *rows, void *carry,
		      void *line, u32 count)
{
	if (count < SWEEP)
		tcv_filter_wide_down(rows, carry, line, count);
	else if (tcv_filter_is_16bit(rows->type))
		sweep(rows, carry, line, count, true);
	else
		sweep(rows, carry, line, count, false);
}

static void wide_across(const struct tcv_filter_columns *columns,
			const struct tcv_filter_span *span, const void *line,
			void *sums)
{
	if (columns->channels == 1)
		tcv_filter_each_pixel(columns, span, line, sums, sum_gray);
	else
		tcv_filter_each_pixel(columns, span, line, sums, sum_colour);
}

static void wide_store(const struct tcv_filter_output *output, const void *sums,
		       u8 *pixels, u32 count)
{
	if (tcv_filter_is_16bit(output->type) && !output->inverse &&
	    count >= SWEEP)
		shift_pixels(output, sums, pixels, count);
	else
		tcv_filter_wide_store(output, sums, pixels, count);
}

const struct tcv_filter_passes tcv_simd_filter_wide = {
	.down = wide_down,
	.across = wide_across,
	.blend = tcv_filter_wide_blend,
	.store = wide_store,
};

#endif /* TCV_VECTOR_FILTER_WIDE_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Chooses among the narrow area and antialias loops. An instruction set's
 * filter.c ends by including this. Its sweep() and sweep_plain() take at least
 * SWEEP elements, and its store_pixels() at least BYTES.
 */
#ifndef TCV_VECTOR_FILTER_H
#define TCV_VECTOR_FILTER_H

static void narrow_down(const struct tcv_filter_rows *rows, void *carry,
			void *line, u32 count)
{
	if (count < SWEEP)
		tcv_filter_narrow_down(rows, carry, line, count);
	else if (rows->plain)
		sweep_plain(rows, line, count);
	else if (tcv_small_int_sign(rows->type))
		sweep(rows, carry, line, count, true, true);
	else if (rows->resume || !rows->finish)
		sweep(rows, carry, line, count, false, true);
	else
		sweep(rows, carry, line, count, false, false);
}

static void narrow_store(const struct tcv_filter_output *output,
			 const void *sums, u8 *pixels, u32 count)
{
	if (count < BYTES)
		tcv_filter_narrow_store(output, sums, pixels, count);
	else if (output->inverse)
		store_pixels(output, sums, pixels, count, true);
	else
		store_pixels(output, sums, pixels, count, false);
}

static const struct tcv_filter_passes narrow_passes = {
	.down = narrow_down,
	.across = narrow_across,
	.blend = narrow_blend,
	.store = narrow_store,
};

const struct tcv_filter_kernels tcv_simd_filter_kernels = {
	.narrow = &narrow_passes,
	.wide = &tcv_simd_filter_wide,
};

#endif /* TCV_VECTOR_FILTER_H */

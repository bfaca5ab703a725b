/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* weigh(), for a back end that gives struct sums, add_group() and results(). */

static __always_inline vec weigh(u8 *const *groups, size_t at,
				 const u8 *weights, u32 count)
{
	struct sums sums = {};

	do {
		add_group(&sums, *groups++ + at, weights);
		weights += GROUP * sizeof(s32);
	} while (--count);
	return results(&sums);
}

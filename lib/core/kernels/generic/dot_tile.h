/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Tiles of the resampler for bytes, whose blocks have a row for each byte of a
 * vector. A back end gives GROUP; and the lanes_*() functions that are used, in
 * which each quad of a vector belongs to another row or tier.
 */

#define QUADS (VEC_BYTES / QUAD_BYTES)

/* The groups in a quad. */
#define SIDE (QUAD_BYTES / GROUP)

#define GROUP_BYTES ((size_t)VEC_BYTES * GROUP)

/* Transposes the square of groups that each quad of SIDE vectors makes. */
static __always_inline void transpose(vec *rows)
{
#pragma GCC unroll 3
	for (u32 left = SIDE; left > 1; left /= 2) {
		vec next[SIDE];

#pragma GCC unroll 4
		for (size_t i = 0; i < SIDE / 2; i++)
			lanes_zip(next + 2 * i, rows[i], rows[i + SIDE / 2]);
#pragma GCC unroll 8
		for (u32 i = 0; i < SIDE; i++)
			rows[i] = next[i];
	}
}

/* The shuffle that makes a group from each channel in turn. */
static __always_inline quad grouping(u32 channels)
{
	u8 order[QUAD_BYTES];
	quad all;

#pragma GCC unroll 16
	for (u32 i = 0; i < QUAD_BYTES; i++)
		order[i] =
			(i / GROUP / channels * GROUP + i % GROUP) * channels +
			i / GROUP % channels;
	__builtin_memcpy(&all, order, sizeof(all));
	return all;
}

/* The pixels that are taken from a quad. */
static __always_inline size_t quad_pixels(u32 channels)
{
	return channels == 3 ? 4 : QUAD_BYTES / channels;
}

/* Where group @i of those pixels goes, from the place of the first. */
static __always_inline size_t group_at(size_t i, u32 channels,
				       size_t ring_stride)
{
	return i % channels * ring_stride + i / channels * GROUP_BYTES;
}

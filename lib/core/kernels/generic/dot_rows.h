/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The load_rows() and make_batch() of dot.h, a quad of each row at a time. */

#define FEW_GROUPS 0

static __always_inline void load_rows(const struct tcv_dot_pixels *job,
				      size_t top, size_t count, u32 channels,
				      bool flips)
{
	const size_t pixels = quad_pixels(channels);
	const size_t end = job->offset + count * channels;
	const size_t ring_stride = job->ring_stride;
	const vec flip = vec_splat(job->flip, 1);
	const quad order = grouping(channels);
	u8 *out = job->out + top * GROUP;
	const u8 *rows[QUADS * SIDE];

	__builtin_memcpy(rows, job->rows + top, sizeof(rows));
	for (size_t at = job->offset; at < end; at += pixels * channels) {
		vec tile[SIDE];

#pragma GCC unroll 8
		for (u32 i = 0; i < SIDE; i++)
			tile[i] = lanes_load(rows + i, SIDE, at, QUAD_BYTES);
#pragma GCC unroll 8
		for (u32 i = 0; channels > 1 && i < SIDE; i++)
			tile[i] = lanes_shuffle(tile[i], order);
		transpose(tile);
#pragma GCC unroll 8
		for (size_t i = 0; i < pixels / GROUP * channels; i++)
			vec_store(out + group_at(i, channels, ring_stride),
				  flips ? tile[i] ^ flip : tile[i]);
		out += pixels * VEC_BYTES;
	}
}

static __always_inline void make_batch(const struct tcv_dot_columns *job,
				       size_t first,
				       struct tcv_dot_ahead *ahead)
{
	tcv_dot_prefetch(ahead, job->pace);
	for (size_t x = first; x < first + TCV_DOT_BATCH; x += SIDE) {
		const struct tcv_dot *dot = job->dots + x;
		vec tile[SIDE];

#pragma GCC unroll 8
		for (u32 i = 0; i < SIDE; i++, dot++)
			tile[i] = weigh(job->groups + dot->first,
					job->ring + dot->ring,
					job->weights + dot->weights,
					dot->groups);
		transpose(tile);
#pragma GCC unroll 8
		for (u32 i = 0; i < SIDE; i++)
			lanes_store(job->tiers + i, SIDE,
				    job->offset + x * GROUP, tile[i]);
	}
}

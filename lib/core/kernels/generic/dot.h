/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The loops of the resampler for bytes. A block has a row for each byte of a
 * vector. A back end gives GROUP, and:
 *
 * - lanes_load(), lanes_store(), lanes_shuffle() and lanes_zip(), in which each
 *   quad of a vector belongs to another row or tier;
 * - weigh(), which makes a vector of results. It takes a list of groups, the bytes
 *   from each to the GROUP vectors of its taps, their weights and their number.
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

static __always_inline void load_rows(const struct tcv_dot_pixels *job,
				      size_t top, size_t count, u32 channels,
				      bool flips)
{
	const size_t pixels = channels == 3 ? 4 : QUAD_BYTES / channels;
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
			vec_store(out + i % channels * ring_stride +
					  i / channels * GROUP_BYTES,
				  flips ? tile[i] ^ flip : tile[i]);
		out += pixels * VEC_BYTES;
	}
}

static __always_inline void load_pixels(const struct tcv_dot_pixels *job,
					u32 count, u32 channels)
{
	for (u32 top = 0; top < job->row_count; top += QUADS * SIDE) {
		if (job->flip)
			load_rows(job, top, count, channels, true);
		else
			load_rows(job, top, count, channels, false);
	}
}

void TCV_KERNEL(dot_load)(const struct tcv_dot_pixels *job, u32 count)
{
	if (job->channels == 1)
		load_pixels(job, count, 1);
	else if (job->channels == 2)
		load_pixels(job, count, 2);
	else if (job->channels == 3)
		load_pixels(job, count, 3);
	else
		load_pixels(job, count, 4);
}

static __always_inline vec column(const struct tcv_dot_columns *job,
				  const struct tcv_dot *dot)
{
	return weigh(job->groups + dot->first, job->ring + dot->ring,
		     job->weights + dot->weights, dot->groups);
}

void TCV_KERNEL(dot_h)(const struct tcv_dot_columns *shared, u32 count)
{
	/* Local copies, which the stores cannot alias. */
	const struct tcv_dot_columns job = *shared;
	struct tcv_dot_ahead ahead = *job.ahead;

	for (size_t x = 0; x < count; x += SIDE) {
		vec tile[SIDE];

		if (x % TCV_DOT_BATCH == 0)
			tcv_dot_prefetch(&ahead, job.pace);
#pragma GCC unroll 8
		for (u32 i = 0; i < SIDE; i++)
			tile[i] = column(&job, job.dots + x + i);
		transpose(tile);
#pragma GCC unroll 8
		for (u32 i = 0; i < SIDE; i++)
			lanes_store(job.tiers + i, SIDE, job.offset + x * GROUP,
				    tile[i]);
	}
	*job.ahead = ahead;
}

static __always_inline vec row_part(const struct tcv_dot_rows *job, size_t x)
{
	return weigh(job->tiers, job->offset + x * GROUP, job->weights,
		     job->groups);
}

void TCV_KERNEL(dot_v)(const struct tcv_dot_rows *shared, u8 *out, u32 count)
{
	const struct tcv_dot_rows job = *shared;
	const vec flip = vec_splat(job.flip, 1);

	if (count < VEC_BYTES) {
		const vec all = row_part(&job, 0) ^ flip;

		memcpy(out, &all, count);
		return;
	}
	for (size_t next = 0; next < count; next += VEC_BYTES) {
		size_t at = min_t(size_t, next, count - VEC_BYTES);

		vec_store(out + at, row_part(&job, at) ^ flip);
	}
}

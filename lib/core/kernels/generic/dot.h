/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The loops of the resampler for bytes. Beside dot_tile.h, a back end gives:
 *
 * - load_rows(), which puts QUADS * SIDE rows into the rings;
 * - make_batch(), which makes a batch of the horizontal pass and prefetches;
 * - FEW_GROUPS, up to which weigh() gains by a constant number of groups;
 * - weigh(), which makes a vector of results. It takes a list of groups, the bytes
 *   from each to the GROUP vectors of its taps, their weights and their number.
 */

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

void TCV_KERNEL(dot_h)(const struct tcv_dot_columns *shared, u32 count)
{
	/* Local copies, which the stores cannot alias. */
	const struct tcv_dot_columns job = *shared;
	struct tcv_dot_ahead ahead = *job.ahead;

	for (size_t x = 0; x < count; x += TCV_DOT_BATCH)
		make_batch(&job, x, &ahead);
	*job.ahead = ahead;
}

static __always_inline vec row_part(const struct tcv_dot_rows *job, size_t x)
{
	return weigh(job->tiers, job->offset + x * GROUP, job->weights,
		     job->groups);
}

static __always_inline void make_row(const struct tcv_dot_rows job, u8 *out,
				     size_t count)
{
	const vec flip = vec_splat(job.flip, 1);

	for (size_t next = 0; next < count; next += VEC_BYTES) {
		size_t at = min(next, count - VEC_BYTES);

		vec_store(out + at, row_part(&job, at) ^ flip);
	}
}

/* With copies that the stores cannot alias, all stays in registers. */
static __always_inline void make_row_of(struct tcv_dot_rows job, u32 groups,
					u8 *out, size_t count)
{
	u8 weights[3 * GROUP * sizeof(s32)], *tiers[3];

	__builtin_memcpy(weights, job.weights, groups * sizeof(weights) / 3);
	__builtin_memcpy(tiers, job.tiers, groups * sizeof(*tiers));
	job.weights = weights;
	job.tiers = tiers;
	job.groups = groups;
	make_row(job, out, count);
}

void TCV_KERNEL(dot_v)(const struct tcv_dot_rows *job, u8 *out, u32 count)
{
	if (count < VEC_BYTES) {
		const vec all = row_part(job, 0) ^ vec_splat(job->flip, 1);

		memcpy(out, &all, count);
	} else if (!FEW_GROUPS || job->groups > FEW_GROUPS) {
		make_row(*job, out, count);
	} else if (job->groups == 1) {
		make_row_of(*job, 1, out, count);
	} else if (job->groups == 2) {
		make_row_of(*job, 2, out, count);
	} else {
		make_row_of(*job, 3, out, count);
	}
}

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The horizontal pass that picks its taps from the source, for AVX-512. */
#include "dot_sums.h"

#define MOST_GROUPS TCV_DOT_PICKED_GROUPS

/* What the elements of a batch have, in registers for all its rows. */
struct batch {
	size_t start;
	vec orders[MOST_GROUPS];
	vec digits[MOST_GROUPS * DIGITS];
};

/* For the elements from a pixel's first on: which pixel, and which of its bytes. */
struct lanes {
	u32 pixels[TCV_DOT_BATCH + 4];
	u32 bytes[TCV_DOT_BATCH + 4];
};

static __always_inline vec spread(const u32 *entries, vec pixels)
{
	return (vec)_mm512_permutexvar_epi32((__m512i)pixels,
					     (__m512i)vec_load(entries));
}

static __always_inline struct batch batch_at(const struct tcv_dot_picks *job,
					     const struct lanes *lanes,
					     size_t pixel, size_t channel,
					     size_t groups)
{
	const u32 *entries = job->table + pixel;
	const vec pixels = vec_load(lanes->pixels + channel);
	const quad repeating = { 0, 0x04040404, 0x08080808, 0x0c0c0c0c };
	struct batch batch;
	vec firsts;

	batch.start = min(entries[0], job->readable - job->window);
	firsts = spread(entries, pixels) + vec_load(lanes->bytes + channel) -
		 (u32)batch.start;
	firsts = (vec)
		_mm512_shuffle_epi8((__m512i)firsts,
				    _mm512_broadcast_i32x4((__m128i)repeating));
#pragma GCC unroll 6
	for (u32 g = 0; g < groups; g++)
		batch.orders[g] =
			firsts + job->pitch * (0x03020100 + g * 0x04040404);
#pragma GCC unroll 18
	for (size_t n = 0; n < groups * DIGITS; n++)
		batch.digits[n] =
			spread(entries + (n + 1) * job->table_stride, pixels);
	return batch;
}

static __always_inline vec_s32 row_sums(const struct batch *batch,
					const u8 *row, size_t groups, bool wide)
{
	const u8 *window = row + batch->start;
	const __m512i low = (__m512i)vec_load(window);
	const __m512i high = wide ? (__m512i)vec_load(window + VEC_BYTES) : low;
	vec taps[MOST_GROUPS];

#pragma GCC unroll 6
	for (size_t g = 0; g < groups; g++) {
		const __m512i order = (__m512i)batch->orders[g];

		taps[g] = (vec)(wide ? _mm512_permutex2var_epi8(low, order,
								high) :
				       _mm512_permutexvar_epi8(order, low));
	}
	return chained_sum(taps, batch->digits, groups);
}

static __always_inline vec tier_part(const struct batch *batch,
				     const u8 *const *rows, size_t groups,
				     bool wide)
{
	const quad by_column = { 0x0c080400, 0x0d090501, 0x0e0a0602,
				 0x0f0b0703 };
	vec_s32 sums[GROUP];

#pragma GCC unroll 4
	for (size_t r = 0; r < GROUP; r++)
		sums[r] = row_sums(batch, rows[r], groups, wide);
	return (vec)
		_mm512_shuffle_epi8(_mm512_packus_epi16(rounded(sums),
							rounded(sums + 2)),
				    _mm512_broadcast_i32x4((__m128i)by_column));
}

static __always_inline void pick(const struct tcv_dot_picks *shared,
				 const struct lanes *lanes, size_t count,
				 size_t groups, bool wide)
{
	/* Local copies, which the stores cannot alias. */
	const struct tcv_dot_picks job = *shared;
	struct tcv_dot_ahead ahead = *job.ahead;
	size_t pixel = job.first / job.channels,
	       channel = job.first % job.channels;

	for (size_t x = job.first; x < job.first + count; x += TCV_DOT_BATCH) {
		const struct batch batch =
			batch_at(&job, lanes, pixel, channel, groups);
		const size_t whole = lanes->pixels[channel + TCV_DOT_BATCH];

		tcv_dot_prefetch(&ahead, job.pace);
		for (size_t i = 0; i < TCV_DOT_TILE / GROUP; i++)
			vec_store(job.tiers[i] + job.offset + x * GROUP,
				  tier_part(&batch, job.rows + i * GROUP,
					    groups, wide));
		pixel += whole;
		channel += TCV_DOT_BATCH - whole * job.channels;
	}
	*job.ahead = ahead;
}

static __always_inline void pick_groups(const struct tcv_dot_picks *job,
					const struct lanes *lanes, u32 count,
					bool wide)
{
	if (job->groups == 1)
		pick(job, lanes, count, 1, wide);
	else if (job->groups == 2)
		pick(job, lanes, count, 2, wide);
	else if (job->groups == 3)
		pick(job, lanes, count, 3, wide);
	else if (job->groups == 4)
		pick(job, lanes, count, 4, wide);
	else if (job->groups == 5)
		pick(job, lanes, count, 5, wide);
	else
		pick(job, lanes, count, 6, wide);
}

void tcv_avx512_dot_pick(const struct tcv_dot_picks *job, u32 count)
{
	struct lanes lanes;

	for (u32 i = 0, pixel = 0, c = 0; i < ARRAY_SIZE(lanes.pixels); i++) {
		lanes.pixels[i] = pixel;
		lanes.bytes[i] = job->bytes[c];
		c = c + 1 < job->channels ? c + 1 : 0;
		pixel += !c;
	}
	if (job->window > VEC_BYTES)
		pick_groups(job, &lanes, count, true);
	else
		pick_groups(job, &lanes, count, false);
}

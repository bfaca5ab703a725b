// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The reference kernels of the resampler for bytes, which take any shape. */
#include "kernels/kernels.h"

/* Sums that are made together, so that a weight is put together once for all. */
#define LANES TCV_DOT_TILE

/* Puts @count bytes, @pitch apart, into one row of a ring. */
static void put_row(struct tcv_dot_shape shape, u8 *out, const u8 *in,
		    size_t pitch, u32 count, u8 flip)
{
	const size_t rest = (size_t)(shape.rows - 1) * shape.group;

	for (u32 x = 2; x <= count; x += 2, in += 2 * pitch) {
		*out++ = in[0] ^ flip;
		*out++ = in[pitch] ^ flip;
		out += x & (shape.group - 1) ? 0 : rest;
	}
}

void tcv_scalar_dot_load(const struct tcv_dot_pixels *job, u32 count)
{
	for (size_t r = 0; r < job->row_count; r++)
		for (size_t c = 0; c < job->channels; c++)
			put_row(job->shape,
				job->out + c * job->ring_stride +
					r * job->shape.group,
				job->rows[r] + job->offset + c, job->channels,
				count, job->flip);
}

static void load_yuv_tile(const struct tcv_dot_yuv *job, size_t r, size_t x)
{
	const size_t pair = (job->x + x) / 2;
	const size_t chroma = pair * tcv_chroma_pitch(job->packing);
	const struct tcv_subsampled row = {
		.matrix = job->matrix,
		.packing = job->packing,
		.top = { job->rows[0][r] +
				 2 * pair * tcv_luma_pitch(job->packing),
			 job->rows[1][r] + chroma, job->rows[2][r] + chroma },
	};
	u8 rgb[TCV_YUV_COMPONENTS][TCV_DOT_TILE];

	tcv_scalar_subsampled_to_rgb(&row, (u8 *[]){ rgb[0], rgb[1], rgb[2] },
				     TCV_DOT_TILE / 2);
	for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++)
		put_row(job->shape,
			job->out[c] + x * job->shape.rows +
				r * job->shape.group,
			rgb[c], 1, TCV_DOT_TILE, tcv_dot_centre(job->shape));
}

void tcv_scalar_dot_load_yuv(const struct tcv_dot_yuv *job, u32 count)
{
	for (u32 r = 0; r < job->row_count; r++)
		for (u32 x = 0; x < count; x += TCV_DOT_TILE)
			load_yuv_tile(job, r, x);
}

static __always_inline s32 weight_of(enum tcv_dot_digits digits,
				     const u8 *group, size_t tap)
{
	if (digits == TCV_DOT_PAIR_WORDS)
		return (s16)tcv_load16(group + 2 * tap) +
		       (s16)tcv_load16(group + 4 + 2 * tap) * 65536;
	if (digits == TCV_DOT_PAIR_BYTES)
		return (s16)tcv_load16(group + 2 * tap) +
		       (s8)group[4 + tap] * 65536;
	return (s8)group[tap] + (s8)group[4 + tap] * 256 +
	       (s8)group[8 + tap] * 65536;
}

static void add_group(struct tcv_dot_shape shape, s32 *sums, const u8 *in,
		      const u8 *weights)
{
	const u8 centre = tcv_dot_centre(shape);

	for (size_t tap = 0; tap < shape.group; tap += 2) {
		const s32 first = weight_of(shape.digits, weights, tap);
		const s32 second = weight_of(shape.digits, weights, tap + 1);
		const u8 *pair = in + tap;

#pragma GCC unroll 4
		for (u32 i = 0; i < LANES; i++, pair += shape.group)
			sums[i] += (pair[0] ^ centre) * first +
				   (pair[1] ^ centre) * second;
	}
}

static u8 result(struct tcv_dot_shape shape, s32 sum)
{
	sum = (sum + (1 << (TCV_RESAMPLE_BITS - 1))) >> TCV_RESAMPLE_BITS;
	return clamp(sum, 0, 255) ^ tcv_dot_centre(shape);
}

/* Element @x of %LANES rows from @top. */
static void make_column(const struct tcv_dot_columns *job, size_t x, size_t top)
{
	const struct tcv_dot_shape shape = job->shape;
	const size_t group = shape.group;
	const struct tcv_dot dot = job->dots[x];
	const u32 bits = __builtin_ctz(group);
	s32 sums[LANES] = {};

	for (size_t g = 0; g < dot.groups; g++)
		add_group(shape, sums,
			  job->groups[dot.first + g] + job->ring + dot.ring +
				  top * group,
			  job->weights + dot.weights + g * group * sizeof(s32));
	for (size_t i = 0; i < LANES; i++)
		job->tiers[(top + i) >> bits]
			  [job->offset + x * group + (i & (group - 1))] =
			result(shape, sums[i]);
}

void tcv_scalar_dot_h(const struct tcv_dot_columns *job, u32 count)
{
	for (u32 x = 0; x < count; x++)
		for (u32 top = 0; top < job->row_count; top += LANES)
			make_column(job, x, top);
}

static s32 picked_sum(const struct tcv_dot_picks *job, const u8 *row, size_t x)
{
	const u32 *entry = job->table + x / job->channels;
	size_t at = entry[0] + job->bytes[x % job->channels];
	s32 sum = 0;

	for (size_t i = 0; i < 4 * (size_t)job->groups; i++, at += job->pitch) {
		s32 weight = 0;

		for (size_t digit = 3; digit; digit--)
			weight = 256 * weight + (s8)(entry[(i / 4 * 3 + digit) *
							   job->table_stride] >>
						     i % 4 * 8);
		sum += weight ? weight * row[at] : 0;
	}
	return sum;
}

void tcv_scalar_dot_pick(const struct tcv_dot_picks *job, u32 count)
{
	const struct tcv_dot_shape shape = { .digits = TCV_DOT_QUAD };

	for (size_t r = 0; r < TCV_DOT_TILE; r++)
		for (size_t x = job->first; x < job->first + count; x++)
			job->tiers[r / 4][job->offset + 4 * x + r % 4] =
				result(shape, picked_sum(job, job->rows[r], x));
}

void tcv_scalar_dot_v(const struct tcv_dot_rows *job, u8 *out, u32 count)
{
	const size_t group = job->shape.group, lanes = min(count, LANES);

	for (size_t next = 0; next < count; next += LANES) {
		const size_t at = min(next, count - lanes);
		s32 sums[LANES] = {};

		for (size_t g = 0; g < job->groups; g++)
			add_group(job->shape, sums,
				  job->tiers[g] + job->offset + at * group,
				  job->weights + g * group * sizeof(s32));
		for (size_t i = 0; i < lanes; i++)
			out[at + i] = result(job->shape, sums[i]) ^ job->flip;
	}
}

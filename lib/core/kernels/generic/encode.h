/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Making YUV. An instruction set's encode.c ends by including this. Its
 * encode_step() and unpack_step() take a vector of luma from one or two rows.
 * Its zip() interleaves the bytes of two vectors, and its mean() averages them,
 * rounding half up.
 */
#include "kernels/prefetch.h"

static __always_inline void prefetch_step(const struct tcv_yuv_row *row,
					  size_t at, u32 bytes, u32 rows)
{
#pragma GCC unroll 2
	for (u32 r = 0; r < rows; r++)
#pragma GCC unroll 2
		for (size_t line = 0; line < bytes; line += TCV_CACHE_LINE)
			tcv_prefetch(row->in[r] + row->ahead + at + line);
}

static __always_inline void encode_as(const struct encoder encoder,
				      const struct tcv_yuv_row row, u32 count,
				      u32 x_shift, u32 rows)
{
	for (size_t next = 0; next < count; next += VEC_BYTES) {
		size_t at = min_t(size_t, next, count - VEC_BYTES);

		prefetch_step(&row, at * encoder.pixel, 4 * VEC_BYTES, rows);
		encode_step(&encoder, &row, at, x_shift, rows);
	}
}

static __always_inline void encode_from(const struct tcv_encoding *how,
					const struct tcv_yuv_row *row,
					u32 count, u32 pixel, u32 skip)
{
	const struct encoder encoder = encoder_of(how, pixel, skip);

	if (row->in[1])
		encode_as(encoder, *row, count, 1, 2);
	else if (how->x_shift)
		encode_as(encoder, *row, count, 1, 1);
	else
		encode_as(encoder, *row, count, 0, 1);
}

void TCV_KERNEL(encode)(const struct tcv_encoding *how,
			const struct tcv_yuv_row *row, u32 count)
{
	if (count < VEC_BYTES || (row->in[1] && !how->x_shift))
		tcv_scalar_encode(how, row, count);
	else if (!LOOP_FOR_EACH_LAYOUT)
		encode_from(how, row, count, how->pixel, how->skip);
	else if (how->pixel == 3)
		encode_from(how, row, count, 3, 0);
	else if (how->skip)
		encode_from(how, row, count, 4, 1);
	else
		encode_from(how, row, count, 4, 0);
}

static __always_inline void
unpack_as(const u8 *offsets, const struct tcv_yuv_row row, u32 count, u32 rows)
{
	const u32 chroma = offsets[1] | offsets[2] << 8;
	const u32 luma = offsets[0] * 0x01010101 + 0x06040200;
	const u32 pairs = chroma * 0x00010001 + 0x04040000;
	/* Sorts a quad into eight of luma and four pairs of chroma. */
	const quad order = { luma, luma + 0x08080808, pairs,
			     pairs + 0x08080808 };

	for (size_t next = 0; next < count; next += VEC_BYTES) {
		size_t at = min_t(size_t, next, count - VEC_BYTES);

		prefetch_step(&row, 2 * at, 2 * VEC_BYTES, rows);
		unpack_step(order, &row, at, rows);
	}
}

void TCV_KERNEL(unpack422)(const u8 *offsets, const struct tcv_yuv_row *row,
			   u32 count)
{
	if (2 * count < VEC_BYTES)
		tcv_scalar_unpack422(offsets, row, count);
	else if (row->in[1])
		unpack_as(offsets, *row, 2 * count, 2);
	else
		unpack_as(offsets, *row, 2 * count, 1);
}

/* Weights of three to one are the mean with a mean that is rounded down. */
static __always_inline vec load_chroma(const u8 *in, ptrdiff_t other,
				       u32 quarters)
{
	vec own = vec_load(in);

	vec_prefetch_stream(in);
	if (!quarters)
		return own;
	vec_prefetch_stream(in + other);
	return mean(own, quarters == 1 ? ~mean(~own, ~vec_load(in + other)) :
					 vec_load(in + other));
}

static __always_inline void store_pairs(const struct tcv_chroma_move *how,
					size_t at, vec pairs)
{
	vec packed[2];

	if (!how->luma) {
		vec_store(how->out[0] + at, pairs);
		return;
	}
	vec_prefetch_stream(how->luma + at);
	if (how->luma_offset)
		zip(packed, pairs, vec_load(how->luma + at));
	else
		zip(packed, vec_load(how->luma + at), pairs);
	vec_store(how->out[0] + 2 * at, packed[0]);
	vec_store(how->out[0] + 2 * at + VEC_BYTES, packed[1]);
}

static __always_inline void move_planes(const struct tcv_chroma_move *how,
					size_t at)
{
	vec a = load_chroma(how->in[0] + at, how->other[0], how->quarters);
	vec b = load_chroma(how->in[1] + at, how->other[1], how->quarters);
	vec pairs[2];

	if (how->out[1]) {
		vec_store(how->out[0] + at, a);
		vec_store(how->out[1] + at, b);
		return;
	}
	zip(pairs, a, b);
	store_pairs(how, 2 * at, pairs[0]);
	store_pairs(how, 2 * at + VEC_BYTES, pairs[1]);
}

static __always_inline void move_pairs(const struct tcv_chroma_move *how,
				       size_t at)
{
	const u8 *in = how->in[0] + 2 * at;
	vec_u16 a = (vec_u16)load_chroma(in, how->other[0], how->quarters);
	vec_u16 b = (vec_u16)load_chroma(in + VEC_BYTES, how->other[0],
					 how->quarters);

	if (how->swap) {
		a = a << 8 | a >> 8;
		b = b << 8 | b >> 8;
	}
	if (how->out[1]) {
		vec_store_bytes(how->out[0] + at, (vec)(a & 0xff),
				(vec)(b & 0xff));
		vec_store_bytes(how->out[1] + at, (vec)(a >> 8), (vec)(b >> 8));
		return;
	}
	store_pairs(how, 2 * at, (vec)a);
	store_pairs(how, 2 * at + VEC_BYTES, (vec)b);
}

void TCV_KERNEL(move_chroma)(const struct tcv_chroma_move *move, u32 count)
{
	const struct tcv_chroma_move how = *move;

	if (count < VEC_BYTES) {
		tcv_scalar_move_chroma(move, count);
		return;
	}
	for (size_t next = 0; next < count; next += VEC_BYTES) {
		size_t at = min_t(size_t, next, count - VEC_BYTES);

		if (how.in[1])
			move_planes(&how, at);
		else
			move_pairs(&how, at);
	}
}

#define WORDS (VEC_BYTES / 2)

static __always_inline vec deepened(const struct tcv_deepening *how, vec in,
				    u32 size)
{
	vec_u16 value = (vec_u16)in;

	if (size == 1)
		return (vec)(value << (TCV_DEEP_BITS - 8) << how->up);
	value = ((value >> (TCV_DEEP_SPARE - 1)) + 1) >> 1;
	return (vec)((value - (value >> TCV_DEEP_BITS)) << how->up);
}

/* @count words, which alternate between two planes on a side that is @apart. */
static __always_inline void deepen_as(const struct tcv_deepening how, u32 count,
				      u32 size, bool in_apart, bool out_apart)
{
	for (size_t next = 0; next < count; next += WORDS) {
		size_t at = min_t(size_t, next, count - WORDS);
		size_t half = at / 2 * size;
		vec value;

		if (in_apart)
			value = vec_load_wide(how.in[0] + half, size, 4) |
				vec_load_wide(how.in[1] + half, size, 4) << 16;
		else
			value = vec_load_wide(how.in[0] + at * size, size, 2);
		value = deepened(&how, value, size);
		if (out_apart) {
			vec_store_narrow(how.out[0] + at, value, 2, 4);
			vec_store_narrow(how.out[1] + at, value >> 16, 2, 4);
		} else {
			vec_store(how.out[0] + at * sizeof(u16), value);
		}
	}
}

static __always_inline bool deepen_sized(struct tcv_deepening how, u32 count,
					 u32 size)
{
	const bool in_apart = how.in_pitch == size;
	const bool out_apart = how.out_pitch == sizeof(u16);
	const bool in_pairs = how.in_pitch == 2 * size &&
			      how.in[1] == how.in[0] + size;
	const bool out_pairs = how.in[1] && how.out_pitch == 2 * sizeof(u16) &&
			       how.out[1] == how.out[0] + sizeof(u16);

	if (in_apart && out_apart) {
		for (; how.in[0]; how.in[0] = how.in[1], how.in[1] = NULL) {
			deepen_as(how, count, size, false, false);
			how.out[0] = how.out[1];
		}
	} else if (in_apart && out_pairs) {
		deepen_as(how, 2 * count, size, true, false);
	} else if (in_pairs && out_apart) {
		deepen_as(how, 2 * count, size, false, true);
	} else if (in_pairs && out_pairs) {
		deepen_as(how, 2 * count, size, false, false);
	} else {
		return false;
	}
	return true;
}

void TCV_KERNEL(deepen)(const struct tcv_deepening *how, u32 count)
{
	if (count < WORDS || !(how->size == 1 ? deepen_sized(*how, count, 1) :
						deepen_sized(*how, count, 2)))
		tcv_scalar_deepen(how, count);
}

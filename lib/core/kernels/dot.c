// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Cuts weights into the digits that a back end multiplies by. */
#include "dot.h"

static __always_inline void put_bytes(u8 *to, size_t step, s32 weight)
{
	const u32 bytes = (weight + 0x8080) ^ 0x8080;

	to[0] = bytes;
	to[step] = bytes >> 8;
	to[2 * step] = bytes >> 16;
}

static __always_inline void put(enum tcv_dot_digits digits, u8 *out, size_t tap,
				s32 weight)
{
	const size_t group = digits < TCV_DOT_QUAD ? 2 : 4, i = tap % group;
	u8 *to = out + (tap - i) * sizeof(s32);

	if (group == 4) {
		put_bytes(to + i, 4, weight);
		return;
	}
	tcv_store16(to + 2 * i, weight);
	weight = (weight + 0x8000) >> 16;
	if (digits == TCV_DOT_PAIR_WORDS) {
		tcv_store16(to + 4 + 2 * i, weight);
	} else {
		to[4 + i] = weight;
		to[6 + i] = weight;
	}
}

static __always_inline u32 pack(enum tcv_dot_digits digits, const s32 *weights,
				u32 count, u32 skip, u8 *out)
{
	const size_t group = digits < TCV_DOT_QUAD ? 2 : 4;
	const size_t groups = DIV_ROUND_UP(skip + count, group);
	const size_t bytes = group * sizeof(s32);
	s32 excess = -(1 << TCV_RESAMPLE_BITS);

	__builtin_memset(out, 0, bytes);
	__builtin_memset(out + (groups - 1) * bytes, 0, bytes);
	for (size_t i = 0; i < count; i++) {
		const s32 weight = weights[i];

		put(digits, out, skip + i, weight);
		excess += weight;
	}
	if (digits == TCV_DOT_QUAD_CENTRED)
		tcv_store32(out + 12, 128 * excess);
	return groups;
}

u32 tcv_dot_pack(struct tcv_dot_shape shape, const s32 *weights, u32 count,
		 u32 skip, u8 *out)
{
	switch (shape.digits) {
	case TCV_DOT_PAIR_WORDS:
		return pack(TCV_DOT_PAIR_WORDS, weights, count, skip, out);
	case TCV_DOT_PAIR_BYTES:
		return pack(TCV_DOT_PAIR_BYTES, weights, count, skip, out);
	case TCV_DOT_QUAD:
		return pack(TCV_DOT_QUAD, weights, count, skip, out);
	default:
		return pack(TCV_DOT_QUAD_CENTRED, weights, count, skip, out);
	}
}

void tcv_dot_pack_picked(const s32 *weights, u32 count, u32 *entry,
			 size_t table_stride)
{
	const size_t step = table_stride * sizeof(u32);
	u8 *to = (u8 *)entry + step;

	for (; count >= 4; count -= 4, weights += 4, to += 3 * step)
#pragma GCC unroll 4
		for (size_t i = 0; i < 4; i++)
			put_bytes(to + i, step, weights[i]);
	for (size_t i = 0; i < count; i++)
		put_bytes(to + i, step, weights[i]);
}

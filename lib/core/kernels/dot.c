// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Cuts weights into the digits that a back end multiplies by. */
#include "dot.h"

static __always_inline void pack_pair(const s32 *weights, u8 *out, bool words)
{
	const u32 first = (weights[0] + 0x8000) >> 16;
	const u32 second = (weights[1] + 0x8000) >> 16;

	tcv_store16(out, weights[0]);
	tcv_store16(out + 2, weights[1]);
	tcv_store32(out + 4, words ? (u16)first | second << 16 :
				     ((u8)first | (u8)second << 8) * 0x10001U);
}

static __always_inline void pack_quad(const s32 *weights, u8 *out)
{
#pragma GCC unroll 4
	for (u32 i = 0; i < 4; i++) {
		out[i] = weights[i];
		out[4 + i] = (weights[i] + 0x80) >> 8;
		out[8 + i] = (weights[i] + 0x8080) >> 16;
	}
}

static __always_inline u32 pack(enum tcv_dot_digits digits, const s32 *weights,
				u32 count, u32 skip, u8 *out)
{
	const u32 group = digits < TCV_DOT_QUAD ? 2 : 4;
	const u32 groups = DIV_ROUND_UP(skip + count, group);
	s32 excess = -(1 << TCV_RESAMPLE_BITS);

	for (size_t g = 0; g < groups; g++) {
		u8 *to = out + g * group * sizeof(s32);
		s32 some[TCV_DOT_MAX_GROUP];

#pragma GCC unroll 4
		for (u32 i = 0; i < group; i++) {
			u32 tap = g * group + i - skip;

			some[i] = weights[min(tap, count - 1)] & -(tap < count);
			excess += some[i];
		}
		if (group == 2)
			pack_pair(some, to, digits == TCV_DOT_PAIR_WORDS);
		else
			pack_quad(some, to);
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

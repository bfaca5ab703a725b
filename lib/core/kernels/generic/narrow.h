/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#include "kernels/prefetch.h"

#define LINE_WORDS (TCV_CACHE_LINE / sizeof(u16))

static __always_inline vec samples_at(const u8 *words)
{
	return (vec)((vec_u16)vec_load_alone(words) >> TCV_DEEP_SHIFT & 0xff);
}

static __always_inline void narrow_at(const u8 *words, u8 *out, size_t at)
{
	words += at * sizeof(u16);
	vec_store_bytes(out + at, samples_at(words),
			samples_at(words + VEC_BYTES));
}

void TCV_KERNEL(narrow10)(const u8 *words, ptrdiff_t ahead, u8 *out, u32 count)
{
	size_t at = 0;

	if (count < VEC_BYTES) {
		tcv_scalar_narrow10(words, ahead, out, count);
		return;
	}
	for (; at + LINE_WORDS <= count; at += LINE_WORDS) {
		tcv_prefetch(words + ahead + at * sizeof(u16));
#pragma GCC unroll 2
		for (size_t i = 0; i < LINE_WORDS; i += VEC_BYTES)
			narrow_at(words, out, at + i);
	}
	for (; at < count; at += VEC_BYTES)
		narrow_at(words, out, min_t(size_t, at, count - VEC_BYTES));
}

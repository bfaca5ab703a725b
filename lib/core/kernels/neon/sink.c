// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Laying out results for NEON. */
#include "vec.h"

#define RGB 3

static __always_inline void store_planes(u8 *const *planes, size_t at,
					 const uint8x16_t *colours)
{
	vst1q_u8(planes[0] + at, colours[0]);
	vst1q_u8(planes[1] + at, colours[1]);
	vst1q_u8(planes[2] + at, colours[2]);
}

static __always_inline void split3(const u8 *in, u8 *const *planes, size_t at)
{
	uint8x16x3_t pixels = vld3q_u8(in + at * RGB);

	store_planes(planes, at, pixels.val);
}

static __always_inline void split4(const u8 *in, u8 *const *planes, size_t at,
				   bool alpha)
{
	uint8x16x4_t pixels = vld4q_u8(in + at * 4);

	store_planes(planes, at, pixels.val);
	if (alpha)
		vst1q_u8(planes[RGB] + at, pixels.val[RGB]);
}

static void merge3(u8 *const *planes, u8 *out, u32 count)
{
	const u8 *r = planes[0], *g = planes[1], *b = planes[2];

	for (size_t next = 0; next < count; next += VECTOR) {
		size_t at = min_t(size_t, next, count - VECTOR);
		uint8x16x3_t pixels = { { vld1q_u8(r + at), vld1q_u8(g + at),
					  vld1q_u8(b + at) } };

		vst3q_u8(out + at * RGB, pixels);
	}
}

void tcv_neon_map8(const u8 *restrict table, const u8 *in, u8 *restrict out,
		   u32 count)
{
	if (count < VECTOR) {
		tcv_scalar_map8(table, in, out, count);
		return;
	}
	for (size_t next = 0; next < count; next += VECTOR) {
		size_t at = min_t(size_t, next, count - VECTOR);

		vst1q_u8(out + at, tcv_look_up(table, vld1q_u8(in + at)));
	}
}

/* Indices that one load takes, and those of a step. */
#define INDICES sizeof(unsigned long)
#define WORDS 16U

/* Iterations allowed for a load to arrive. It is even. */
#define LAG 6U

/*
 * An in-order core has one load or store in a cycle, and room for a shift
 * beside it. So each iteration shifts out an index, loads an earlier one's
 * word, and may store a pair that is earlier still.
 */
static __always_inline void look_up_words(const u8 *table, const u8 *in,
					  u8 *out)
{
	unsigned long loaded[WORDS / INDICES], index[WORDS];
	u32 word[WORDS];

	__builtin_memcpy(loaded, in, WORDS);
#pragma GCC unroll 32
	for (size_t i = 0; i < WORDS + 2 * LAG; i++) {
		size_t load = i - LAG, store = load - LAG;

		tcv_in_order();
		if (load < WORDS)
			word[load] =
				tcv_load32(table + index[load] * sizeof(u32));
		if (store < WORDS && store % 2 == 0) {
			tcv_store32(out + store * sizeof(u32), word[store]);
			tcv_store32(out + (store + 1) * sizeof(u32),
				    word[store + 1]);
		}
		if (i < WORDS) {
			index[i] = loaded[i / INDICES] >> i % INDICES * 8 &
				   0xff;
			__asm__ volatile("" : "+r"(index[i]));
		}
	}
}

void tcv_neon_map_wide(const u8 *table, const u8 *in, u8 *out, u32 count,
		       u32 size, u32 pitch)
{
	u8 *end = out + (size_t)count * pitch;
	const u8 *last;

	if (size != sizeof(u32) || pitch != size || count < WORDS) {
		tcv_scalar_map_wide(table, in, out, count, size, pitch);
		return;
	}
	for (last = in + count - WORDS; in < last;
	     in += WORDS, out += WORDS * sizeof(u32))
		look_up_words(table, in, out);
	look_up_words(table, last, end - WORDS * sizeof(u32));
}

void tcv_neon_fill(const u8 *pattern, u8 *out, u32 count)
{
	const uint8x16_t period[] = { vld1q_u8(pattern), vld1q_u8(pattern + 16),
				      vld1q_u8(pattern + 32) };
	u8 *last = out + count - VECTOR;

	if (count < VECTOR) {
		tcv_scalar_fill(pattern, out, count);
		return;
	}
	for (u32 n = count / TCV_FILL_PERIOD; n; n--, out += TCV_FILL_PERIOD) {
#pragma GCC unroll 6
		for (size_t i = 0; i < TCV_FILL_PERIOD / VECTOR; i++)
			vst1q_u8(out + i * VECTOR,
				 period[i % ARRAY_SIZE(period)]);
	}
	for (size_t i = 0; out + i < last; i += VECTOR)
		vst1q_u8(out + i, vld1q_u8(pattern + i));
	vst1q_u8(last, vld1q_u8(pattern + (count - VECTOR) % TCV_FILL_PERIOD));
}

#include "kernels/generic/sink.h"

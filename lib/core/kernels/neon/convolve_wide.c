// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The wide area and antialias kernels for NEON, on arm64 and ARMv7. */
#include "kernels/prefetch.h"
#include "neon.h"

/* Terms and sums in a vector. */
#define TERMS 4U
#define SUMS 2U

/* Elements that a sweep takes at a time. */
#define SWEEP 8U

#define BLOCK TCV_CONVOLVE_BLOCK

/* The kernel's u64 is not the type that the intrinsics point to. */
static __always_inline uint64x2_t load_sums(const u64 *from)
{
	return vreinterpretq_u64_u32(vld1q_u32((const u32 *)from));
}

static __always_inline void store_sums(u64 *to, uint64x2_t sums)
{
	vst1q_u32((u32 *)to, vreinterpretq_u32_u64(sums));
}

static __always_inline void add_terms(uint64x2_t sum[2], uint32x4_t terms,
				      uint32x4_t weights)
{
	sum[0] = vmlal_u32(sum[0], vget_low_u32(terms), vget_low_u32(weights));
	sum[1] =
		vmlal_u32(sum[1], vget_high_u32(terms), vget_high_u32(weights));
}

static __always_inline uint16x8_t load_pixels(const u8 *row, size_t at,
					      bool pairs)
{
	return pairs ? vreinterpretq_u16_u8(vld1q_u8(row + 2 * at)) :
		       vmovl_u8(vld1_u8(row + at));
}

/*
 * Prefetches for the step at byte @at of the
 * rows, once in each cache line.
 */
static __always_inline void prefetch_rows(const struct tcv_convolve_rows *rows,
					  size_t at)
{
	if (at % TCV_CACHE_LINE)
		return;
	for (size_t i = 0; i < rows->count; i++)
		tcv_prefetch(rows->row[i] + rows->ahead + at);
}

/* The last step overlaps the one before it, but has carried sums of its own. */
static __always_inline void sweep(const struct tcv_convolve_rows *rows,
				  u64 *carry, u32 *line, u32 count, bool pairs)
{
	const int64x2_t shift = vdupq_n_s64(-(s32)rows->drop);
	const uint16x8_t sign = vdupq_n_u16(tcv_small_int_sign(rows->type));

	for (u32 i = 0; i < count; i += SWEEP, carry += SWEEP) {
		size_t at = min(i, count - SWEEP);
		uint64x2_t sum[SWEEP / SUMS];

		prefetch_rows(rows, pairs ? 2 * i : i);
#pragma GCC unroll 4
		for (u32 j = 0; j < ARRAY_SIZE(sum); j++)
			sum[j] = rows->resume ? load_sums(carry + j * SUMS) :
						vdupq_n_u64(0);
		for (u32 tap = 0; tap < rows->count; tap++) {
			uint32x4_t weight = vdupq_n_u32(rows->weight[tap]);
			uint16x8_t terms =
				load_pixels(rows->row[tap], at, pairs) ^ sign;

			add_terms(sum, vmovl_u16(vget_low_u16(terms)), weight);
			add_terms(sum + 2, vmovl_u16(vget_high_u16(terms)),
				  weight);
		}
#pragma GCC unroll 4
		for (u32 j = 0; j < ARRAY_SIZE(sum); j++) {
			if (rows->finish)
				vst1_u32(line + at + j * SUMS,
					 vmovn_u64(vrshlq_u64(sum[j], shift)));
			else
				store_sums(carry + j * SUMS, sum[j]);
		}
	}
}

/* One channel, four taps at a time. */
static __always_inline void sum_gray(const struct tcv_convolve_pixel *pixel)
{
	uint64x2_t sum[2] = {};

	for (size_t tap = 0; tap < pixel->taps; tap += BLOCK)
		add_terms(sum, vld1q_u32(pixel->line + tap),
			  vld1q_u32(pixel->weights + tap * BLOCK));
	sum[0] = vaddq_u64(sum[0], sum[1]);
	*pixel->sums = vgetq_lane_u64(sum[0], 0) + vgetq_lane_u64(sum[0], 1) +
		       (pixel->resume ? *pixel->sums : 0);
}

/* More channels, four at a time. */
static __always_inline void sum_colour(const struct tcv_convolve_pixel *pixel)
{
	for (u32 c = 0; c < pixel->channels; c += TERMS) {
		const u32 *from = pixel->line + c;
		u64 *to = pixel->sums + c;
		uint64x2_t sum[2] = {};

		if (pixel->resume) {
			sum[0] = load_sums(to);
			sum[1] = load_sums(to + SUMS);
		}
		for (size_t tap = 0; tap < pixel->taps; tap += BLOCK) {
			const u32 *block = pixel->weights + tap * BLOCK;

#pragma GCC unroll 4
			for (u32 i = 0; i < BLOCK; i++, from += pixel->channels)
				add_terms(sum, vld1q_u32(from),
					  vdupq_n_u32(block[i]));
		}
		store_sums(to, sum[0]);
		store_sums(to + SUMS, sum[1]);
	}
}

static __always_inline uint16x4_t shift_four(const u64 *sums, int64x2_t shift)
{
	uint32x2_t low = vmovn_u64(vrshlq_u64(load_sums(sums), shift));
	uint32x2_t high = vmovn_u64(vrshlq_u64(load_sums(sums + SUMS), shift));

	return vmovn_u32(vcombine_u32(low, high));
}

static void shift_pixels(const struct tcv_convolve_output *output,
			 const void *sums, u8 *pixels, u32 count)
{
	const int64x2_t shift = vdupq_n_s64(-(s32)output->shift);
	const uint16x8_t sign = vdupq_n_u16(tcv_small_int_sign(output->type));

	for (u32 i = 0; i < count; i += SWEEP) {
		size_t at = min(i, count - SWEEP);
		const u64 *from = (const u64 *)sums + at;
		uint16x8_t words =
			vcombine_u16(shift_four(from, shift),
				     shift_four(from + TERMS, shift));

		vst1q_u8(pixels + 2 * at, vreinterpretq_u8_u16(words ^ sign));
	}
}

#include "kernels/generic/convolve_wide.h"

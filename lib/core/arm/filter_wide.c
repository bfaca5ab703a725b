// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The wide area and antialias kernels for NEON, on arm64 and ARMv7. */
#include "../filter.h"
#include "../simd.h"

/* Terms and sums in a vector. */
#define TERMS 4U
#define SUMS 2U

/* Elements that a sweep takes at a time. */
#define SWEEP 8U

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

/* The last step overlaps the one before it, but has carried sums of its own. */
static __always_inline void sweep(const struct tcv_filter_rows *rows,
				  u64 *carry, u32 *line, u32 count, bool pairs)
{
	const int64x2_t shift = vdupq_n_s64(-(s32)rows->drop);
	const uint16x8_t sign = vdupq_n_u16(tcv_filter_sign(rows->type));

	for (u32 i = 0; i < count; i += SWEEP, carry += SWEEP) {
		size_t at = min(i, count - SWEEP);
		uint64x2_t sum[SWEEP / SUMS];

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

static void wide_down(const struct tcv_filter_rows *rows, void *carry,
		      void *line, u32 count)
{
	if (count < SWEEP)
		tcv_filter_wide_down(rows, carry, line, count);
	else if (tcv_filter_is_16bit(rows->type))
		sweep(rows, carry, line, count, true);
	else
		sweep(rows, carry, line, count, false);
}

/* One channel, four taps at a time. */
static __always_inline u64 across_gray(const u32 *weights, u32 taps,
				       const u32 *line)
{
	uint64x2_t sum[2] = {};

	for (size_t tap = 0; tap < taps; tap += TCV_FILTER_BLOCK)
		add_terms(sum, vld1q_u32(line + tap),
			  vld1q_u32(weights + tap * TCV_FILTER_BLOCK));
	sum[0] = vaddq_u64(sum[0], sum[1]);
	return vgetq_lane_u64(sum[0], 0) + vgetq_lane_u64(sum[0], 1);
}

/* Four channels of a pixel, of which some may not be its own. */
static __always_inline void across_colour(const u32 *weights, u32 taps,
					  const u32 *line, u32 channels,
					  u64 *sums, bool resume)
{
	uint64x2_t sum[2] = {};

	if (resume) {
		sum[0] = load_sums(sums);
		sum[1] = load_sums(sums + SUMS);
	}
	for (size_t tap = 0; tap < taps; tap += TCV_FILTER_BLOCK) {
		const u32 *block = weights + tap * TCV_FILTER_BLOCK;

#pragma GCC unroll 4
		for (u32 i = 0; i < TCV_FILTER_BLOCK; i++, line += channels)
			add_terms(sum, vld1q_u32(line), vdupq_n_u32(block[i]));
	}
	store_sums(sums, sum[0]);
	store_sums(sums + SUMS, sum[1]);
}

static void wide_across(const struct tcv_filter_columns *columns,
			const struct tcv_filter_span *span, const void *line,
			void *sums)
{
	const struct tcv_filter_span part = *span;
	u32 taps = part.tap_end - part.tap;
	u32 channels = columns->channels;

	for (u32 x = part.x; x < part.end; x++) {
		const u32 *weights = columns->weights;
		const u32 *from = line;
		u64 *to = (u64 *)sums + x * channels;

		weights +=
			tcv_filter_weight_index(columns->blocks, x, part.tap);
		from += columns->offset[x] + part.tap * channels;
		if (channels == 1) {
			*to = across_gray(weights, taps, from) +
			      (part.tap ? *to : 0);
			continue;
		}
		for (u32 c = 0; c < channels; c += TERMS)
			across_colour(weights, taps, from + c, channels, to + c,
				      part.tap);
	}
}

const struct tcv_filter_passes tcv_simd_filter_wide = {
	.down = wide_down,
	.across = wide_across,
	.blend = tcv_filter_wide_blend,
	.store = tcv_filter_wide_store,
};

// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The reference kernels for avg and l2 of floats. Scales count powers of two
 * from the smallest subnormal, so a float is significand << scale.
 */
#include "kernels/kernels.h"

static u32 scale_of(const struct tcv_reduction *r, u32 magnitude)
{
	return max(magnitude >> r->fraction_bits, 1U) - 1;
}

static u32 peak_of(const struct tcv_reduction *r,
		   const struct tcv_float_lanes *lanes, u32 lane)
{
	return max(lanes->positive[lane], lanes->any[lane] & ~r->sign);
}

/* A lane's sum without its low word. */
static s64 high_of(const struct tcv_float_lanes *lanes, u32 lane)
{
	return (u64)lanes->sum[2][lane] << 32 | lanes->sum[1][lane];
}

static bool is_exact(const struct tcv_reduction *r)
{
	return r->mode == DRM_TINYCV_POOL_AVG && r->size == 2;
}

/* How many bits of a term lie below the last place of the peak. */
static u32 guard_bits(const struct tcv_reduction *r)
{
	return (r->mode == DRM_TINYCV_POOL_AVG ? TCV_AVG_BITS : TCV_L2_BITS) -
	       r->fraction_bits;
}

static u32 load_tap(const struct tcv_reduction *r,
		    const struct tcv_float_block *block, size_t lane,
		    size_t row, size_t column)
{
	const u8 *tap = block->src + row * block->row_step +
			column * block->column_step + lane * r->size;

	return r->size == 2 ? tcv_load16(tap) : tcv_load32(tap);
}

void tcv_scalar_pool_float_peak(const struct tcv_reduction *r,
				struct tcv_float_lanes *lanes,
				const struct tcv_float_block *block)
{
	for (u32 i = 0; i < block->lanes; i++) {
		u32 positive = block->fresh ? 0 : lanes->positive[i];
		u32 any = block->fresh ? 0 : lanes->any[i];

		for (u32 y = 0; y < block->rows; y++) {
			for (u32 x = 0; x < block->columns; x++) {
				u32 bits = load_tap(r, block, i, y, x);
				u32 unless_negative = bits & -(bits < r->sign);

				positive = max(positive, unless_negative);
				any = max(any, bits);
			}
		}
		lanes->positive[i] = positive;
		lanes->any[i] = any;
	}
}

/* Pixels can change after the peak was found: any scale has to be safe. */
static __always_inline u64 term(const struct tcv_reduction *r, u32 bits,
				u32 peak_scale)
{
	u32 magnitude = bits & ~r->sign;
	u32 scale = scale_of(r, magnitude);
	u64 value = magnitude - (scale << r->fraction_bits);
	u64 negative = -(u64)(bits != magnitude);

	if (is_exact(r))
		value <<= scale;
	else
		value = value << guard_bits(r) >> min(peak_scale - scale, 32U);

	if (r->mode == DRM_TINYCV_POOL_L2)
		return value * value;
	return (value ^ negative) - negative;
}

void tcv_scalar_pool_float_add(const struct tcv_reduction *r,
			       struct tcv_float_lanes *lanes,
			       const struct tcv_float_block *block)
{
	for (u32 i = 0; i < block->lanes; i++) {
		u32 peak_scale = scale_of(r, peak_of(r, lanes, i));
		s64 high = block->fresh ? 0 : high_of(lanes, i);
		u64 low = block->fresh ? 0 : lanes->sum[0][i];
		u64 sum = 0;

		for (u32 y = 0; y < block->rows; y++)
			for (u32 x = 0; x < block->columns; x++)
				sum += term(r, load_tap(r, block, i, y, x),
					    peak_scale);

		low += (u32)sum;
		high += r->mode == DRM_TINYCV_POOL_L2 ? (s64)(sum >> 32) :
							(s64)sum >> 32;
		high += low >> 32;
		lanes->sum[0][i] = low;
		lanes->sum[1][i] = high;
		lanes->sum[2][i] = high >> 32;
	}
}

/*
 * The float nearest to @value << @scale, with ties to even. @value is below
 * 2^63 and has two or more bits to lose, and is odd if it is not exact.
 */
static u32 round_to_float(const struct tcv_reduction *r, u64 value, s32 scale)
{
	s32 kept = r->fraction_bits + 1;
	s32 lost = max(fls64(value) - kept, -scale);

	/* Pixels that changed under the job can leave no bits to lose. */
	if (lost < 1 || lost >= 64)
		return 0;
	return ((u32)(scale + lost) << r->fraction_bits) +
	       tcv_shift_to_even(value, lost);
}

/* The mean of a positive sum. */
static u32 mean(const struct tcv_reduction *r, u64 high, u32 low, s32 scale,
		u32 divisor)
{
	/* Only millions of f16 need over 63 bits, and then 8 more will do. */
	u32 dropped = high >> 31 ? 8 : 0;
	u64 sum = high << (32 - dropped) | low >> dropped;
	bool inexact = low & (BIT(dropped) - 1);
	u32 raised = 63 - fls64(sum), rest;
	u64 quotient = div_u64_rem(sum << raised, divisor, &rest);

	return round_to_float(r, quotient | (inexact || rest),
			      scale + dropped - raised);
}

static u32 root_mean(const struct tcv_reduction *r, u64 high, u32 low,
		     s32 scale, u32 divisor)
{
	u32 rest, raised, root;
	u64 square = div_u64_rem(high, divisor, &rest) << 32;

	square += div_u64_rem((u64)rest << 32 | low, divisor, &rest);

	/* Go on dividing until the root has bits to lose. */
	raised = min(62 - fls64(square), 32) / 2;
	square = (square << 2 * raised) +
		 div_u64_rem((u64)rest << 2 * raised, divisor, &rest);
	root = tcv_sqrt(square);

	return round_to_float(r, root | (rest || (u64)root * root != square),
			      scale - raised);
}

static u32 not_finite(const struct tcv_reduction *r, u32 peak, bool above,
		      bool below)
{
	if (peak != tcv_infinity(r))
		return tcv_nan(r);
	if (r->mode == DRM_TINYCV_POOL_L2 || !below)
		return peak;
	return above ? tcv_nan(r) : peak | r->sign;
}

static u32 result(const struct tcv_reduction *r,
		  const struct tcv_float_lanes *lanes, u32 lane, u32 divisor)
{
	u32 peak = peak_of(r, lanes, lane);
	s32 scale = is_exact(r) ? 0 : scale_of(r, peak) - guard_bits(r);
	s64 high = high_of(lanes, lane);
	u32 low = lanes->sum[0][lane];
	s64 negative = high >> 63;

	if (peak >= tcv_infinity(r))
		return not_finite(r, peak, lanes->positive[lane] == peak,
				  lanes->any[lane] == (peak | r->sign));
	if (!high && !low)
		return 0;
	if (r->mode == DRM_TINYCV_POOL_L2)
		return root_mean(r, high, low, scale, divisor);

	/* The sign is too random for a branch. */
	high = (high ^ negative) + (negative & (low == 0));
	low = (low ^ negative) - negative;
	return mean(r, high, low, scale, divisor) | (r->sign & negative);
}

void tcv_scalar_pool_float_finish(const struct tcv_reduction *r, u8 *dst,
				  const struct tcv_float_lanes *lanes,
				  u32 count, u32 divisor)
{
	for (u32 i = 0; i < count; i++, dst += r->size)
		tcv_store_sized(dst, result(r, lanes, i, divisor), r->size);
}

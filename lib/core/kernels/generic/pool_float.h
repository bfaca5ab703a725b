/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The avg and l2 of floats; scalar/pool_float.c explains the arithmetic. */
#include "kernels/kernels.h"
#include "kernels/prefetch.h"

#define LANES (VEC_BYTES / 4)

/* A term is added up twice: its low 32 bits, and all but this many. */
#define COARSE_SHIFT 20

struct sum {
	vec word[3];
};

static __always_inline u32 sign_of(u32 size)
{
	return 1U << (8 * size - 1);
}

static __always_inline u32 fraction_of(u32 size)
{
	return size == 2 ? TCV_F16_FRACTION_BITS : TCV_F32_FRACTION_BITS;
}

static __always_inline vec scale_of(vec magnitude, u32 size)
{
	return vec_max(magnitude >> fraction_of(size), vec_splat(1, 4), 4) - 1;
}

static __always_inline vec peak_of(const struct tcv_float_lanes *lanes,
				   size_t lane, u32 size)
{
	return vec_max(vec_load(&lanes->positive[lane]),
		       vec_load(&lanes->any[lane]) & ~sign_of(size), 4);
}

static __always_inline vec load_tap(const struct tcv_float_block *b,
				    size_t lane, size_t row, size_t column,
				    u32 size)
{
	return vec_load_wide(b->src + lane * size + row * b->row_step +
				     column * b->column_step,
			     size, 4);
}

static __always_inline void peak_as(struct tcv_float_lanes *lanes,
				    const struct tcv_float_block b, u32 size)
{
	const u32 sign = sign_of(size);

	for (u32 next = 0; next < b.lanes; next += LANES) {
		u32 i = min(next, b.lanes - LANES);
		vec none = {};
		vec any = b.fresh ? none : vec_load(&lanes->any[i]);

		/* With the sign flipped, the positive patterns are on top. */
		vec flipped = (b.fresh ? none : vec_load(&lanes->positive[i])) ^
			      sign;

		for (u32 y = 0; y < b.rows; y++) {
			tcv_prefetch_along(b.src + i * size + y * b.row_step);
			for (u32 x = 0; x < b.columns; x++) {
				vec bits = load_tap(&b, i, y, x, size);

				any = vec_max(any, bits, 4);
				flipped = vec_max(flipped, bits ^ sign, 4);
			}
		}
		vec_store(&lanes->any[i], any);
		vec_store(&lanes->positive[i], flipped ^ sign);
	}
}

void TCV_KERNEL(pool_float_peak)(const struct tcv_reduction *r,
				 struct tcv_float_lanes *lanes,
				 const struct tcv_float_block *block)
{
	if (block->lanes < LANES)
		tcv_scalar_pool_float_peak(r, lanes, block);
	else if (r->size == 2)
		peak_as(lanes, *block, 2);
	else
		peak_as(lanes, *block, 4);
}

/* The magnitude in units of 2^-@bits of the peak's power of two. */
static __always_inline vec aligned(vec value, vec peak_scale, u32 bits,
				   u32 size)
{
	vec magnitude = value & ~sign_of(size);
	vec scale = scale_of(magnitude, size);
	vec significand = magnitude - (scale << fraction_of(size));

	return vec_shift_right(significand << (bits - fraction_of(size)),
			       peak_scale - scale);
}

/* The term of the exact mean of f16, which has up to 41 bits. */
static __always_inline vec exact_term(vec value, vec *coarse)
{
	vec magnitude = value & ~sign_of(2);
	vec scale = scale_of(magnitude, 2);
	vec significand = magnitude - (scale << fraction_of(2));

	*coarse = vec_shift_right(significand << COARSE_SHIFT,
				  2 * COARSE_SHIFT - scale);
	return vec_shift_left(significand, scale);
}

static __always_inline struct sum add_values(const struct tcv_float_block *b,
					     size_t lane, vec peak_scale,
					     u32 size)
{
	vec low = {}, coarse = {}, middle;

	for (u32 y = 0; y < b->rows; y++) {
		for (u32 x = 0; x < b->columns; x++) {
			vec bits = load_tap(b, lane, y, x, size);
			vec negative = vec_negative(bits << (32 - 8 * size), 4);
			vec term, top;

			if (size == 2) {
				term = vec_negate_if(exact_term(bits, &top),
						     negative, 4);
				top = vec_negate_if(top, negative, 4);
			} else {
				term = aligned(bits, peak_scale, TCV_AVG_BITS,
					       size);
				term = vec_negate_if(term, negative, 4);
				top = (vec)((vec_s32)term >> COARSE_SHIFT);
			}
			low += term;
			coarse += top;
		}
	}

	/* What the coarse sum missed is small, so the low words tell it. */
	coarse += (vec)((vec_s32)(low - (coarse << COARSE_SHIFT)) >>
			COARSE_SHIFT);
	middle = (vec)((vec_s32)coarse >> (32 - COARSE_SHIFT));
	return (struct sum){ { low, middle, vec_negative(middle, 4) } };
}

static __always_inline struct sum add_squares(const struct tcv_float_block *b,
					      size_t lane, vec peak_scale,
					      u32 size)
{
	const vec low_words = vec_splat(U32_MAX, 8);
	vec_u64 even = {}, odd = {};

	for (u32 y = 0; y < b->rows; y++) {
		for (u32 x = 0; x < b->columns; x++) {
			vec term = aligned(load_tap(b, lane, y, x, size),
					   peak_scale, TCV_L2_BITS, size);

			even += (vec_u64)vec_mul(term, term, 8);
			term = (vec)((vec_u64)term >> 32);
			odd += (vec_u64)vec_mul(term, term, 8);
		}
	}
	return (struct sum){ {
		vec_select(low_words, (vec)even, (vec)(odd << 32)),
		vec_select(low_words, (vec)(even >> 32), (vec)odd),
	} };
}

static __always_inline struct sum next_sum(const struct tcv_float_lanes *lanes,
					   const struct tcv_float_block *b,
					   size_t lane, bool l2, u32 size)
{
	vec peak_scale = scale_of(peak_of(lanes, lane, size), size);
	struct sum sum = l2 ? add_squares(b, lane, peak_scale, size) :
			      add_values(b, lane, peak_scale, size);
	vec carry = {};

	if (b->fresh)
		return sum;

#pragma GCC unroll 16
	for (size_t i = 0; i < ARRAY_SIZE(sum.word); i++) {
		vec both = sum.word[i] + vec_load(&lanes->sum[i][lane]);
		vec out = vec_above(sum.word[i], both, 4);

		/* A carry is all ones, and so is subtracted. */
		sum.word[i] = both - carry;
		carry = out | vec_above(both, sum.word[i], 4);
	}
	return sum;
}

static __always_inline void store_sum(struct tcv_float_lanes *lanes,
				      size_t lane, struct sum sum)
{
#pragma GCC unroll 16
	for (size_t i = 0; i < ARRAY_SIZE(sum.word); i++)
		vec_store(&lanes->sum[i][lane], sum.word[i]);
}

static __always_inline void add_as(struct tcv_float_lanes *lanes,
				   const struct tcv_float_block b, bool l2,
				   u32 size)
{
	/* The last vector overlaps others, and must not see their new sums. */
	u32 last = b.lanes - LANES;
	struct sum end = next_sum(lanes, &b, last, l2, size);

	for (u32 i = 0; i < last; i += LANES)
		store_sum(lanes, i, next_sum(lanes, &b, i, l2, size));
	store_sum(lanes, last, end);
}

void TCV_KERNEL(pool_float_add)(const struct tcv_reduction *r,
				struct tcv_float_lanes *lanes,
				const struct tcv_float_block *block)
{
	bool l2 = r->mode == DRM_TINYCV_POOL_L2;

	if (block->lanes < LANES)
		tcv_scalar_pool_float_add(r, lanes, block);
	else if (l2 && r->size == 2)
		add_as(lanes, *block, true, 2);
	else if (l2)
		add_as(lanes, *block, true, 4);
	else if (r->size == 2)
		add_as(lanes, *block, false, 2);
	else
		add_as(lanes, *block, false, 4);
}

/**
 * struct divisor - A divisor that is ready for quotients of 29 or 30 bits
 * @value: It, times 8 if it was small, so that @shift stays below 32.
 * @reciprocal: Its reciprocal, rounded down to 32 significant bits.
 * @shift: Brings a dividend of 64 bits down to give such a quotient.
 * @scale: The power of two that the quotient has then lost.
 */
struct divisor {
	u32 value;
	u32 reciprocal;
	u32 shift;
	u32 scale;
};

static struct divisor prepare_divisor(u32 count)
{
	u32 raised = count < 8 ? 3 : 0, value = count << raised;
	u32 bits = fls64(value);

	return (struct divisor){
		.value = value,
		.reciprocal = div_u64(BIT_ULL(31 + bits) - 1, value),
		.shift = 35 - bits,
		.scale = 35 - bits + raised,
	};
}

/* Shifts @high and @low left until the top bit is set, and says how far. */
static __always_inline vec normalise(vec *high, vec *low)
{
	vec empty = (vec)(*high == 0), zeros;

	*high |= *low & empty;
	*low &= ~empty;
	zeros = vec_leading_zeros(*high);
	*high = vec_shift_left(*high, zeros) |
		vec_shift_right(*low, 32 - zeros);
	*low = vec_shift_left(*low, zeros);
	return zeros + (empty & 32);
}

/* Odd if it is not exact. The estimate is the quotient, or one less. */
static __always_inline vec divide(vec high, vec low, struct divisor d)
{
	vec quotient = vec_mul_high(high, vec_splat(d.reciprocal, 4), 4) >> 2;
	vec rest =
		(high << (32 - d.shift) | low >> d.shift) - quotient * d.value;
	vec more = (vec)((vec_s32)rest >= (s32)d.value);

	rest = (rest - (more & d.value)) | low << (32 - d.shift);
	return (quotient - more) | ((vec)(rest != 0) & 1);
}

/* As in scalar/pool_float.c, for a value of 29 or 30 bits. */
static __always_inline vec round_to_float(vec value, vec scale, u32 size)
{
	const vec one = vec_splat(1, 4);
	vec lost = (value >> 29) + (28 - fraction_of(size));
	vec exponent = scale + lost;
	vec subnormal = vec_negative(exponent, 4);

	lost -= exponent & subnormal;
	value += vec_shift_left(one, lost - 1) - 1 +
		 (vec_shift_right(value, lost) & 1);
	return ((exponent & ~subnormal) << fraction_of(size)) +
	       vec_shift_right(value, lost);
}

/* False if a window is not finite, or has a sum of over 64 bits. */
static __always_inline bool finish_means(u8 *dst,
					 const struct tcv_float_lanes *lanes,
					 u32 count, struct divisor d, u32 size)
{
	const u32 infinity = sign_of(size) - (1U << fraction_of(size));
	vec unusual = {};

	for (u32 next = 0; next < count; next += LANES) {
		size_t i = min(next, count - LANES);
		vec peak = peak_of(lanes, i, size);
		vec low = vec_load(&lanes->sum[0][i]);
		vec high = vec_load(&lanes->sum[1][i]);
		vec negative = vec_negative(high, 4);
		vec scale = vec_splat(d.scale, 4),
		    zero = (vec)((high | low) == 0);
		vec bits;

		unusual |= vec_load(&lanes->sum[2][i]) ^ negative;
		unusual |= (vec)((peak & infinity) == infinity);
		if (size == 4)
			scale += scale_of(peak, size) -
				 (TCV_AVG_BITS - fraction_of(size));

		high = (high ^ negative) - (negative & (vec)(low == 0));
		low = vec_negate_if(low, negative, 4);
		scale -= normalise(&high, &low);
		bits = round_to_float(divide(high, low, d), scale, size) &
		       ~zero;
		vec_store_narrow(dst + i * size,
				 bits | (negative & sign_of(size)), size, 4);
	}
	return !vec_any(unusual);
}

void TCV_KERNEL(pool_float_finish)(const struct tcv_reduction *r, u8 *dst,
				   const struct tcv_float_lanes *lanes,
				   u32 count, u32 divisor)
{
	if (r->mode == DRM_TINYCV_POOL_AVG && count >= LANES) {
		struct divisor d = prepare_divisor(divisor);

		if (r->size == 2 ? finish_means(dst, lanes, count, d, 2) :
				   finish_means(dst, lanes, count, d, 4))
			return;
	}
	tcv_scalar_pool_float_finish(r, dst, lanes, count, divisor);
}

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The avg and l2 of floats; scalar/pool_float.c explains the arithmetic. */
#include "kernels/kernels.h"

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

		/* A carry is all ones, and so is subtracted. */
#pragma GCC unroll 16
	for (size_t i = 0; i < ARRAY_SIZE(sum.word); i++) {
		vec both = sum.word[i] + vec_load(&lanes->sum[i][lane]);
		vec out = vec_above(sum.word[i], both, 4);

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

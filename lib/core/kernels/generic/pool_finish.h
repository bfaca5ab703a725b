/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Accumulators to results; scalar/pool.c explains the arithmetic. */
#include "kernels/kernels.h"

/* Vectors that are finished together. Small means take twice as many. */
#define FINISH_GROUP 4U

enum result {
	OF_KEY,
	OF_FLOAT_KEY,
	SMALL_MEAN,
	MEAN,
	SIGNED_MEAN,
	ROOT_MEAN
};

static __always_inline vec of_float_key(const struct tcv_reduction *r, vec key,
					u32 width)
{
	u32 mask = tcv_fraction_mask(r);
	vec infinity_key = vec_splat((tcv_infinity(r) | r->sign) - mask, width);
	vec bits = vec_add(key, vec_splat(mask, width), width);

	bits ^= ~vec_negative(bits, width) | vec_splat(r->sign, width);
	return vec_select(vec_above(key, infinity_key, width),
			  vec_splat(tcv_nan(r), width), bits);
}

/* A reciprocal that is rounded down gives the quotient, or one less. */
static __always_inline vec mean(vec sum, u32 divisor, u32 reciprocal, u32 width)
{
	vec value = vec_add(sum, vec_splat(divisor / 2, width), width);
	vec quotient = vec_mul_high(value, vec_splat(reciprocal, width), width);
	vec rest = vec_sub(value,
			   vec_mul(quotient, vec_splat(divisor, width), width),
			   width);
	vec short_by_one = vec_negative(vec_sub(vec_splat(divisor - 1, width),
						rest, width),
					width);

	return vec_sub(quotient, short_by_one, width);
}

/*
 * The Q15 reciprocal that gives the mean of u8 in one rounded product, or 0 if
 * there is none. Rounded up, it adds at most 255 * excess / 2^15 to a mean, and
 * that has to stay below half of 1 / @divisor.
 */
static u32 exact_reciprocal(u32 divisor)
{
	u32 reciprocal = DIV_ROUND_UP(1U << 15, divisor);
	u32 excess = reciprocal * divisor - (1U << 15);

	if (divisor < 2 || divisor > 128 || excess * divisor > 64)
		return 0;
	return reciprocal;
}

/*
 * Finds, bit by bit, the largest r with (r - 1/2)^2 * divisor <= squares.
 * @largest is all ones, and so saturates it.
 */
static __always_inline vec root_mean(vec squares, u32 divisor, u32 largest,
				     u32 width)
{
	vec quarter = vec_splat(DIV_ROUND_UP(divisor, 4), width);
	vec root = {};

	for (u32 bit = largest - largest / 2; bit; bit /= 2) {
		vec next = root | vec_splat(bit, width);
		vec need = next * (next - vec_splat(1, width));
		vec over;

		need = vec_mul(need, vec_splat(divisor, width), width);
		need = vec_add(need, quarter, width);
		over = width == 4 ? vec_above(need, squares, 4) :
				    vec_negative(vec_sub(squares, need, 8), 8);
		root = vec_select(over, root, next);
	}
	return root;
}

static __always_inline vec result(const struct tcv_reduction *r, vec total,
				  u32 divisor, u32 reciprocal, enum result kind,
				  u32 size, u32 width)
{
	vec negative;

	switch (kind) {
	case OF_KEY:
		return total ^ vec_splat(r->sign, width);
	case OF_FLOAT_KEY:
		return of_float_key(r, total, width);
	case SMALL_MEAN:
		return vec_mul_q15(total, vec_splat(reciprocal, 2));
	case MEAN:
		return mean(total, divisor, reciprocal, width);
	case SIGNED_MEAN:
		negative = vec_negative(total, width);
		total = vec_negate_if(total, negative, width);
		total = mean(total, divisor, reciprocal, width);
		return vec_negate_if(total, negative, width);
	default:
		return root_mean(total, divisor, (r->sign ?: BIT(8 * size)) - 1,
				 width);
	}
}

/* Results of one byte are the usual ones, and are made a group at a time. */
static __always_inline void finish_run(const struct tcv_reduction *r, u8 *dst,
				       const u8 *src, size_t length,
				       u32 divisor, u32 reciprocal,
				       enum result kind, u32 size, u32 width)
{
	const size_t lanes = VEC_BYTES / width, last = length - lanes;
	const bool grouped = size == 1 && width <= 2 && kind != SIGNED_MEAN;
	const size_t group = kind == SMALL_MEAN ? 2 * FINISH_GROUP :
						  FINISH_GROUP;
	size_t next = 0;

	for (; grouped && next + group * lanes <= length;
	     next += group * lanes) {
		vec values[2 * FINISH_GROUP];

#pragma GCC unroll 16
		for (size_t i = 0; i < group; i++)
			values[i] = vec_load_alone(src +
						   (next + i * lanes) * width);
		vec_after_loads();
#pragma GCC unroll 16
		for (size_t i = 0; i < group; i++)
			values[i] = result(r, values[i], divisor, reciprocal,
					   kind, size, width);
#pragma GCC unroll 16
		for (size_t i = 0; i < group; i += width) {
			if (width == 1)
				vec_store(dst + next + i * lanes, values[i]);
			else
				vec_store_bytes(dst + next + i * lanes,
						values[i], values[i + 1]);
		}
	}
	for (; next < length; next += lanes) {
		size_t at = min(next, last);
		vec value = result(r, vec_load(src + at * width), divisor,
				   reciprocal, kind, size, width);

		vec_store_narrow(dst + at * size, value, size, width);
	}
}

static __always_inline void finish_as(const struct tcv_reduction *reduction,
				      const struct tcv_pool_pass *pass,
				      enum result kind, u32 size, u32 width)
{
	const struct tcv_reduction r = *reduction;
	const struct tcv_pool_pass p = *pass;

	for (size_t run = 0; run < p.runs; run++) {
		const u8 *src = p.src + run * p.src_pitch;
		u8 *dst = p.dst + run * p.dst_pitch;
		u32 divisor = tcv_run_divisor(&p, run), reciprocal = 0;

		if (kind == MEAN && width == 2)
			reciprocal = exact_reciprocal(divisor);
		if (reciprocal) {
			finish_run(&r, dst, src, p.length, divisor, reciprocal,
				   SMALL_MEAN, size, width);
			continue;
		}
		if (kind == MEAN || kind == SIGNED_MEAN)
			reciprocal = (U32_MAX >> (32 - 8 * min(width, 4U))) /
				     divisor;
		finish_run(&r, dst, src, p.length, divisor, reciprocal, kind,
			   size, width);
	}
}

static void finish_max(const struct tcv_reduction *r,
		       const struct tcv_pool_pass *p)
{
	/* The key of an unsigned element is that element. */
	if (!r->sign && p->runs == 1)
		TCV_KERNEL(copy)(p->dst, p->src, p->length * r->size);
	else if (r->size == 4)
		finish_as(r, p, OF_FLOAT_KEY, 4, 4);
	else if (r->fraction_bits)
		finish_as(r, p, OF_FLOAT_KEY, 2, 2);
	else if (r->size == 2)
		finish_as(r, p, OF_KEY, 2, 2);
	else
		finish_as(r, p, OF_KEY, 1, 1);
}

static __always_inline void finish_mean(const struct tcv_reduction *r,
					const struct tcv_pool_pass *p,
					enum result kind)
{
	if (r->width == 2)
		finish_as(r, p, kind, 1, 2);
	else if (r->size == 1)
		finish_as(r, p, kind, 1, 4);
	else
		finish_as(r, p, kind, 2, 4);
}

/* Only the largest windows need the other widths, and they have few results. */
static bool has_vector_finish(const struct tcv_reduction *r)
{
	return r->width < 8 || (r->mode == DRM_TINYCV_POOL_L2 && r->size == 2);
}

void TCV_KERNEL(pool_finish)(const struct tcv_reduction *r,
			     const struct tcv_pool_pass *p)
{
	if (p->length * r->width < VEC_BYTES || !has_vector_finish(r))
		tcv_scalar_pool_finish(r, p);
	else if (r->mode == DRM_TINYCV_POOL_MAX)
		finish_max(r, p);
	else if (r->mode == DRM_TINYCV_POOL_L2 && r->size == 1)
		finish_as(r, p, ROOT_MEAN, 1, 4);
	else if (r->mode == DRM_TINYCV_POOL_L2)
		finish_as(r, p, ROOT_MEAN, 2, 8);
	else if (r->sign)
		finish_mean(r, p, SIGNED_MEAN);
	else
		finish_mean(r, p, MEAN);
}

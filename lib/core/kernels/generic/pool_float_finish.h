/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The means of floats. It follows pool_float.h, and uses its helpers. */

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

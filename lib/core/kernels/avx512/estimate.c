// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The resampler's weights in doubles, for eight outputs at once. Distances are
 * exact, and a weight is within 2^-20 of its last place, far inside the margin
 * around a tie. That holds in any rounding mode.
 */
#include "avx512.h"

#define LANES 8U
#define PI_SQUARED 9.869604401089358

/* Taylor's series for sinc is within 2^-50 after so many terms, up to 1. */
#define TERMS 13

#define ALL(value) _mm512_set1_pd(value)
#define FLOOR (_MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC)
#define NEAREST (_MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC)

typedef s32 whole_lanes __attribute__((vector_size(LANES * sizeof(s32))));

/* As in lanczos.c, it takes one series and no division. */
static __always_inline __m512d lanczos(__m512d t)
{
	const __m512d square = t * t * (PI_SQUARED / 9);
	double terms[TERMS] = { 1 };
	__m512d sinc = {};

#pragma GCC unroll 13
	for (int i = 1; i < TERMS; i++)
		terms[i] = -terms[i - 1] / (2.0 * i * (2 * i + 1));
#pragma GCC unroll 13
	for (int i = TERMS - 1; i >= 0; i--)
		sinc = _mm512_fmadd_pd(sinc, square, ALL(terms[i]));
	sinc *= sinc;
	return sinc * (3 - 4 * square * sinc);
}

/* K, times any constant. */
static __always_inline __m512d raw_weight(enum tcv_curve curve, __m512d t)
{
	if (curve == TCV_CURVE_TRIANGLE)
		return 1 - t;
	if (curve == TCV_CURVE_LANCZOS)
		return lanczos(t);
	return _mm512_mask_blend_pd(_mm512_cmplt_pd_mask(t, ALL(1)),
				    (1 - t) * (2 - t) * (2 - t),
				    (3 * t - 5) * t * t + 2);
}

/* @dividend is whole, so adding a half keeps the product clear of whole numbers. */
static __always_inline __m512d quotient(__m512d dividend, double inverse)
{
	return _mm512_roundscale_pd((dividend + 0.5) * inverse, FLOOR);
}

static __always_inline __mmask8 positive(__m512d values)
{
	return _mm512_cmplt_pd_mask(ALL(0), values);
}

/*
 * Writes the weights of @lanes outputs, whose first pixels lie at @distance.
 * Returns those with no weight near a tie.
 */
static __always_inline __mmask8 weigh(const struct tcv_estimate *axis,
				      __m512d distance, __m512d count, s32 *out,
				      size_t lanes)
{
	const double step = 2.0 * axis->dst,
		     per_unit = 0.5 / max(axis->src, axis->dst);
	__m512d raw[TCV_ESTIMATED_TAPS], total = {}, worst = {}, scale;
	const size_t taps = axis->taps;

	for (size_t i = 0; i < taps; i++, distance += step, count -= 1) {
		const __m512d t = _mm512_abs_pd(distance) * per_unit;

		raw[i] = _mm512_maskz_mov_pd(positive(count),
					     raw_weight(axis->curve, t));
		total += raw[i];
	}
	/* An output with more taps than can be read may have no sum. */
	scale = _mm512_maskz_div_pd(~positive(count),
				    ALL(BIT(TCV_RESAMPLE_BITS)), total);
	for (size_t i = 0; i < taps; i++) {
		const __m512d real = raw[i] * scale;
		const __m512d whole = _mm512_roundscale_pd(real, NEAREST);
		const whole_lanes weights =
			(whole_lanes)_mm512_cvttpd_epi32(whole);

		worst = _mm512_max_pd(worst, _mm512_abs_pd(real - whole));
#pragma GCC unroll 8
		for (size_t lane = 0; lane < LANES; lane++)
			if (lane < lanes)
				out[lane * taps + i] = weights[lane];
	}
	return positive(0.5 - 1.0 / BIT(TCV_RESAMPLE_TIE_BITS) - worst);
}

/* Takes @lanes outputs from number @n. The other lanes repeat the last. */
static __always_inline void estimate_some(const struct tcv_estimate *axis,
					  size_t n, size_t lanes)
{
	const double src = axis->src, step = 2.0 * axis->dst,
		     per_step = 1 / step;
	const double radius = 2.0 * axis->support * max(axis->src, axis->dst);
	const __m512d numbers = { 0, 1, 2, 3, 4, 5, 6, 7 };
	const __m512d x = _mm512_min_pd(numbers, ALL((double)lanes - 1)) +
			  (double)(s64)(axis->x + n);
	const __m512d centre = (2 * x + 1) * src + step / 2;
	const __m512d first =
		quotient(_mm512_max_pd(centre - radius, ALL(0)), per_step);
	const __m512d end =
		_mm512_min_pd(quotient(centre + radius - 1, per_step),
			      ALL(src));
	const __m512d from = first - (double)axis->origin, count = end - first;
	const whole_lanes firsts = (whole_lanes)_mm512_cvttpd_epi32(from);
	const whole_lanes counts = (whole_lanes)_mm512_cvttpd_epi32(count);
	const u32 firm = weigh(axis, (first + 1) * step - centre, count,
			       axis->weights + n * axis->taps, lanes) &
			 positive(from + 1) &
			 positive(axis->readable + 1.0 - from - count);

#pragma GCC unroll 8
	for (size_t i = 0; i < LANES; i++)
		if (i < lanes)
			axis->reach[n + i] = (struct tcv_resample_reach){
				firsts[i], counts[i], firm >> i & 1
			};
}

static __always_inline void estimate(struct tcv_estimate axis,
				     enum tcv_curve curve)
{
	size_t n = 0;

	axis.curve = curve;
	for (; n + LANES <= axis.count; n += LANES)
		estimate_some(&axis, n, LANES);
	if (n < axis.count)
		estimate_some(&axis, n, axis.count - n);
}

void tcv_avx512_estimate(const struct tcv_estimate *axis)
{
	if (axis->curve == TCV_CURVE_TRIANGLE)
		estimate(*axis, TCV_CURVE_TRIANGLE);
	else if (axis->curve == TCV_CURVE_KEYS)
		estimate(*axis, TCV_CURVE_KEYS);
	else
		estimate(*axis, TCV_CURVE_LANCZOS);
}

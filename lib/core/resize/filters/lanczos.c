// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Pillow's Lanczos filter: K(t) = sinc(t) sinc(t / 3), up to 3.
 *
 * Pillow works in doubles and then rounds each weight to 22 bits, so ours is the
 * same unless it lies nearer to a tie than to Pillow's value. Only one of Pillow's
 * errors is large enough for that to happen in practice: that of an output's
 * centre, which grows with its distance from the edge, to 2^-40. So the centre is
 * rounded here as it is there. The others, sin()'s included, are about 2^-53, and
 * ours are below 2^-56. That leaves about one weight in 2^31 to chance, as it is
 * between two C libraries whose sin() differ in the last bit.
 */
#include "doubles.h"
#include "resample_weigh.h"

#define SUPPORT 3

/* Fractional bits of a distance in source pixels, if the axis does not shrink. */
#define DISTANCE_BITS 60

/* 4 pi^2 / 3 in Q60. */
#define TRIPLE_ANGLE 0xd28d3312983e9918ULL

/*
 * sinc(v) in Q63, for @square = v^2 in Q64. The terms, whose signs alternate, are
 * Taylor's series in v^2, cut to degree 10 with Chebyshev's polynomials on [0, 1].
 * That is within 2^-59.
 */
static __always_inline u64 sinc(u64 square)
{
	static const u64 terms[] = {
		0x0000000054bfdedf, 0x0000000f995baab7, 0x0000021f7547ac47,
		0x00003a847a5788a2, 0x0004dd1c5ab58c38, 0x004ce05aa490b371,
		0x0358d00b9d7218e1, 0x186a8e4720bc72da, 0x67e72d00af0fb5ec,
		0xd28d3312983e8c6c, 0x7ffffffffffffff3,
	};
	u64 sum = terms[0];

#pragma GCC unroll 10
	for (size_t i = 1; i < ARRAY_SIZE(terms); i++)
		sum = terms[i] - tcv_mul_high(sum, square);
	return sum;
}

/*
 * K in Q61, where v = t / 3 is @distance times @factor, in Q125. With
 * s = sin(pi v), sin(3 pi v) is 3 s - 4 s^3. So K is sinc(v)^2 (1 - 4 s^2 / 3), and
 * takes one series and no division.
 */
static s64 lanczos(s64 distance, u64 factor)
{
	u64 v = tcv_mul_high((u64)max(distance, -distance) << 1, factor) << 2;
	u64 square = tcv_mul_high(v, v), once = sinc(square);
	u64 twice = tcv_mul_high(once, once);
	/* (s / pi)^2 is below 1/8, so it fits Q67. */
	u64 dip = tcv_mul_high(tcv_mul_high(twice << 1, square) << 4,
			       TRIPLE_ANGLE);

	return (s64)(twice >> 1) - (s64)tcv_mul_high(twice, dip);
}

/*
 * (@x + 1/2) times @ratio, rounded as a product of doubles is. @ratio is a
 * mantissa, and the result is scaled by 2^@shift, modulo 2^64.
 */
static u64 centre(u32 x, u64 ratio, s32 shift)
{
	const s32 spare = 63 - TCV_MANTISSA_BITS;
	s32 zeros = 63 - tcv_floor_log2(2 * x + 1), dropped;
	u64 a = (2ULL * x + 1) << zeros, b = ratio << spare;
	u64 high = tcv_mul_high(a, b);

	/* The last bit records whether any below it is set. */
	high = high >> 1 | (high & 1) | (a * b != 0);
	dropped = (high & BIT_ULL(62) ? 62 : 61) - TCV_MANTISSA_BITS;
	high = tcv_shift_to_even(high, dropped);
	shift += dropped + 64 - zeros - spare;
	return shift < 0 ? high >> -shift : high << shift;
}

/* S / D as the mantissa of a double, and the fractional bits of a distance. */
struct scale {
	u64 ratio;
	s32 ratio_bits;
	s32 bits;
};

static s64 distance(const struct tcv_resample_axis *axis,
		    const struct tcv_resample_line *line, u32 i, u32 x)
{
	const struct scale *scale = line->own;

	return ((2ULL * i + 1) << (scale->bits - 1)) -
	       centre(x, scale->ratio, scale->bits - scale->ratio_bits);
}

static void weigh(const struct tcv_resample_axis *axis)
{
	const s32 log = tcv_floor_log2_ratio(axis->src, axis->dst);
	const s32 ratio_bits = TCV_MANTISSA_BITS - log, widening = max(log, 0);
	const struct scale scale = {
		.ratio = tcv_divide_rounded(axis->src, axis->dst, ratio_bits),
		.ratio_bits = ratio_bits,
		.bits = DISTANCE_BITS - widening,
	};
	const u64 span = (u64)SUPPORT * max(axis->src, axis->dst);
	const struct tcv_resample_line line = {
		.step = BIT_ULL(scale.bits),
		.unit = tcv_divide_rounded(axis->dst, span, 125 - scale.bits),
		/* The weights add up to about the reduction. */
		.shift = widening + 2,
		.own = &scale,
	};

	tcv_resample_weigh(axis, &line, distance, lanczos);
}

const struct tcv_resample_weights tcv_lanczos_weights = {
	.support = SUPPORT,
	.curve = TCV_CURVE_LANCZOS,
	.weigh = weigh,
};

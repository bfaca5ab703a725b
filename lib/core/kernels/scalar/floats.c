// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The reference kernels that weigh floats, and IEEE 754 in integers for them. */
#include "kernels/kernels.h"

/* The exponents of the smallest subnormals. */
#define F32_LEAST (-149)
#define F16_LEAST (-24)

/* Room below a significand, in which a sum is exact or close enough to round. */
#define GUARD_BITS 32

/* A finite magnitude: @value * 2^@exponent. */
struct parts {
	u64 value;
	s32 exponent;
};

static struct parts unpack(u32 magnitude, u32 fraction_bits, s32 least)
{
	u32 scale = max(magnitude >> fraction_bits, 1U) - 1;

	return (struct parts){ magnitude - (scale << fraction_bits),
			       least + (s32)scale };
}

static struct parts unpack32(u32 bits)
{
	return unpack(bits & ~TCV_F32_SIGN, TCV_F32_FRACTION_BITS, F32_LEAST);
}

/* To nearest, with ties to even. @value is below 2^63. */
static u64 drop_bits(u64 value, s32 bits)
{
	if (bits <= 0)
		return value << min(-bits, 63);
	if (bits >= 64)
		return 0;
	return tcv_shift_to_even(value, bits);
}

/* The leading bit, and any carry out of it, add to the exponent. */
static u32 pack(struct parts x, u32 fraction_bits, s32 least, u32 infinity)
{
	s32 lost = max(fls64(x.value) - (s32)fraction_bits - 1,
		       least - x.exponent);
	u64 scale = x.exponent + lost - least;

	if (!x.value)
		return 0;
	return min_t(u64, (scale << fraction_bits) + drop_bits(x.value, lost),
		     infinity);
}

u32 tcv_f32_from(u64 value, s32 exponent)
{
	return pack((struct parts){ value, exponent }, TCV_F32_FRACTION_BITS,
		    F32_LEAST, TCV_F32_INFINITY);
}

static bool is_nan(u32 bits)
{
	return (bits & ~TCV_F32_SIGN) > TCV_F32_INFINITY;
}

static bool is_finite(u32 bits)
{
	return (bits & ~TCV_F32_SIGN) < TCV_F32_INFINITY;
}

u16 tcv_f16_from_f32(u32 bits)
{
	if (is_nan(bits))
		return TCV_F16_NAN;
	return (bits & TCV_F32_SIGN) >> 16 |
	       pack(unpack32(bits), TCV_F16_FRACTION_BITS, F16_LEAST,
		    TCV_F16_INFINITY);
}

u32 tcv_f32_from_f16(u16 bits)
{
	u32 sign = (u32)bits << 16 & TCV_F32_SIGN, magnitude = bits & 0x7fff;
	struct parts x = unpack(magnitude, TCV_F16_FRACTION_BITS, F16_LEAST);

	if (magnitude > TCV_F16_INFINITY)
		return TCV_F32_NAN;
	if (magnitude == TCV_F16_INFINITY)
		return sign | TCV_F32_INFINITY;
	return sign | tcv_f32_from(x.value, x.exponent);
}

u32 tcv_f32_multiply(u32 bits, u32 weight)
{
	struct parts x = unpack32(bits), y = unpack32(weight);

	if (!is_finite(bits))
		return is_nan(bits) || !weight ? TCV_F32_NAN : bits;
	return (bits & TCV_F32_SIGN) |
	       tcv_f32_from(x.value * y.value, x.exponent + y.exponent);
}

u32 tcv_f32_add(u32 a, u32 b)
{
	u32 large = (a & ~TCV_F32_SIGN) >= (b & ~TCV_F32_SIGN) ? a : b;
	u32 small = a ^ b ^ large;
	struct parts x = unpack32(large), y = unpack32(small);
	bool opposite = (a ^ b) & TCV_F32_SIGN;
	u64 other;

	if (!is_finite(large))
		return is_nan(large) || (a ^ b) == TCV_F32_SIGN ? TCV_F32_NAN :
								  large;
	if ((a ^ b) == TCV_F32_SIGN)
		return 0;

	other = y.value << GUARD_BITS >> min(x.exponent - y.exponent, 63);
	x.value <<= GUARD_BITS;
	return (large & TCV_F32_SIGN) |
	       tcv_f32_from(opposite ? x.value - other : x.value + other,
			    x.exponent - GUARD_BITS);
}

u32 tcv_f32_round(u32 bits)
{
	struct parts x = unpack32(bits);

	return drop_bits(x.value, -x.exponent);
}

static u32 weigh_tap(const u8 *from, u32 size, u32 weight)
{
	if (!weight)
		return 0;
	return tcv_f32_multiply(size == 2 ? tcv_f32_from_f16(tcv_load16(from)) :
					    tcv_load32(from),
				weight);
}

static void scale_row(const struct tcv_float_columns *columns, const u8 *row,
		      u32 *line)
{
	const u32 size = columns->size;

	for (u32 x = 0; x < columns->count; x++) {
		const u8 *tap = row + columns->offsets[x];

		for (u32 c = 0; c < columns->channels; c++, tap += size)
			*line++ =
				tcv_f32_add(weigh_tap(tap, size,
						      columns->weights[0][x]),
					    weigh_tap(tap + columns->next, size,
						      columns->weights[1][x]));
	}
}

void tcv_scalar_floats_h(const struct tcv_float_columns *columns,
			 const struct tcv_float_lines *lines)
{
	for (u32 i = 0; i < lines->count; i++)
		scale_row(columns, lines->rows[i], lines->lines[i]);
}

static u32 weigh_row(const struct tcv_float_rows *rows, u32 n, size_t at)
{
	const u8 *row = rows->rows[n];

	return tcv_f32_multiply(rows->type == DRM_TINYCV_TYPE_U8 ?
					tcv_f32_from(row[at], 0) :
					tcv_load32(row + at * sizeof(u32)),
				rows->weights[n]);
}

void tcv_scalar_floats_weigh(const struct tcv_float_rows *rows, size_t at,
			     u8 *out, u32 count)
{
	for (size_t i = 0; i < count; i++) {
		u32 sum = weigh_row(rows, 0, at + i);

		for (u32 n = 1; n < rows->count; n++)
			sum = tcv_f32_add(sum, weigh_row(rows, n, at + i));

		if (rows->out_type == DRM_TINYCV_TYPE_F32)
			tcv_store32(out + i * sizeof(u32), sum);
		else if (rows->out_type == DRM_TINYCV_TYPE_F16)
			tcv_store16(out + i * sizeof(u16),
				    tcv_f16_from_f32(sum));
		else
			out[i] = tcv_f32_round(sum);
	}
}

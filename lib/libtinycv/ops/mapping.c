// SPDX-License-Identifier: MIT
#include <math.h>

#include "layout.h"
#include "mapping.h"
#include "pixels/mapping.h"

#define F64_FRACTION_BITS 52
#define F64_EXPONENT_MASK 0x7ff
#define F64_BIAS 1023
#define HALF_SIGN 0x8000U

/* A float of 16 bits. */
struct half {
	int fraction_bits;
	int min_exponent;
	u32 infinity;
};

static struct half half_of(u32 type)
{
	if (type == TINYCV_TYPE_BF16)
		return (struct half){ 7, -126, 0x7f80 };
	return (struct half){ TCV_F16_FRACTION_BITS, -14, TCV_F16_INFINITY };
}

/* For f16 or bf16. Going through a float would round twice. */
static __always_inline u16 half_bits(double number, u32 type)
{
	const struct half half = half_of(type);
	u32 sign = signbit(number) ? HALF_SIGN : 0;
	int exponent, kept_exponent, shift;
	u64 bits, mantissa, odd;

	if (isnan(number))
		return half.infinity | BIT(half.fraction_bits - 1);

	memcpy(&bits, &number, sizeof(bits));
	exponent =
		(int)(bits >> F64_FRACTION_BITS & F64_EXPONENT_MASK) - F64_BIAS;
	kept_exponent = max(exponent, half.min_exponent);
	shift = F64_FRACTION_BITS - half.fraction_bits + kept_exponent -
		exponent;
	if (shift > F64_FRACTION_BITS + 1)
		return sign;

	mantissa = (bits & (BIT_ULL(F64_FRACTION_BITS) - 1)) |
		   BIT_ULL(F64_FRACTION_BITS);
	odd = mantissa >> shift & 1;
	mantissa = (mantissa + BIT_ULL(shift - 1) - 1 + odd) >> shift;

	/* The leading bit, and any carry out of it, add to the exponent. */
	mantissa += (u32)(kept_exponent - half.min_exponent)
		    << half.fraction_bits;
	return sign | min_t(u64, mantissa, half.infinity);
}

static u32 f32_bits(double number)
{
	float rounded = number;

	return tcv_load32(&rounded);
}

static bool integer_bits(double number, u32 type, u32 *bits)
{
	bool is_signed = type == TINYCV_TYPE_S8 || type == TINYCV_TYPE_S16 ||
			 type == TINYCV_TYPE_S32;
	s64 values = BIT_ULL(8 * tcv_type_size(type));
	s64 least = is_signed ? -values / 2 : 0;

	if (!(number >= least && number < least + values) ||
	    number != (s64)number)
		return false;
	*bits = (s64)number & (values - 1);
	return true;
}

bool tcvl_element_bits(double number, u32 type, u32 *bits)
{
	switch (type) {
	case TINYCV_TYPE_F16:
	case TINYCV_TYPE_BF16:
		*bits = half_bits(number, type);
		return isinf(number) ||
		       (*bits & ~HALF_SIGN) != half_of(type).infinity;
	case TINYCV_TYPE_F32:
		*bits = f32_bits(number);
		return isinf(number) || !isinf((float)number);
	default:
		return integer_bits(number, type, bits);
	}
}

/* Sets an entry in the table of a tensor. It rounds and saturates. */
static void store_entry(u8 *table, u32 type, size_t index, double number)
{
	switch (type) {
	case TINYCV_TYPE_U8:
		table[index] = (int)rint(clamp(number, 0, UINT8_MAX));
		break;
	case TINYCV_TYPE_S8:
		table[index] = (int)rint(clamp(number, INT8_MIN, INT8_MAX));
		break;
	case TINYCV_TYPE_S16:
		tcv_store16(table + index * sizeof(u16),
			    (int)rint(clamp(number, INT16_MIN, INT16_MAX)));
		break;
	case TINYCV_TYPE_F16:
		tcv_store16(table + index * sizeof(u16),
			    half_bits(number, TINYCV_TYPE_F16));
		break;
	case TINYCV_TYPE_BF16:
		tcv_store16(table + index * sizeof(u16),
			    half_bits(number, TINYCV_TYPE_BF16));
		break;
	default:
		tcv_store32(table + index * sizeof(u32), f32_bits(number));
	}
}

static int check_quantising(const struct tcvl_mapping *mapping, u32 type)
{
	const char *member = mapping->scale ? "opts.scale" : "opts.zero_point";
	struct drm_tinycv_refusal why;

	if (!tcvl_is_quantisable(type))
		return tcvl_refuse(TCVL_FAULT(CONFLICT, .member = member),
				   "needs dst.type u8, s8 or s16");
	if (mapping->scale &&
	    !(isfinite(*mapping->scale) && *mapping->scale > 0))
		return tcvl_refuse_real("opts.scale", *mapping->scale,
					"is $; it has to be above 0");
	return tcvl_explain(tcv_check_zero_point(&why, "opts.zero_point",
						 mapping->zero_point, type),
			    &why);
}

static int check(const struct tcvl_mapping *mapping,
		 const struct tinycv_image *dst)
{
	const double *mean = mapping->mean, *stddev = mapping->stddev;

	if (mapping->table && tcvl_has_formula(mapping))
		return tcvl_refuse(TCVL_FAULT(CONFLICT, .member = "opts.table"),
				   "excludes rescale, mean, stddev and scale");
	if (!(isfinite(mapping->rescale) && mapping->rescale >= 0))
		return tcvl_refuse_real("opts.rescale", mapping->rescale,
					"is $; it has to be above 0");

	for (u32 i = 0; i < tcvl_colours(dst); i++) {
		if (mean && !isfinite(mean[i]))
			return tcvl_refuse_real("opts.mean", mean[i],
						"has $, not finite");
		if (stddev && (!isfinite(stddev[i]) || stddev[i] == 0))
			return tcvl_refuse_real("opts.stddev", stddev[i],
						"has $, no divisor");
	}
	return tcvl_quantises(mapping) ? check_quantising(mapping, dst->type) :
					 0;
}

/* All that a table of 8-bit values follows from. It has no padding. */
struct numbers {
	double mean[3];
	double stddev[3];
	double rescale;
	double scale;
	s64 zero_point;
	u32 type;
	u32 colours;
};

static struct numbers numbers_of(const struct tcvl_mapping *mapping,
				 const struct tinycv_image *dst)
{
	struct numbers numbers = {
		.rescale = mapping->rescale ?: 1,
		.scale = mapping->scale ? *mapping->scale : 1,
		.zero_point = mapping->zero_point,
		.type = dst->type,
		.colours = tcvl_colours(dst),
	};

	for (u32 c = 0; c < numbers.colours; c++) {
		numbers.mean[c] =
			tcvl_mean(mapping, TINYCV_TYPE_U8, dst->type, c);
		numbers.stddev[c] = mapping->stddev ? mapping->stddev[c] : 1;
	}
	return numbers;
}

static void compute_table(u8 *table, struct numbers by)
{
	size_t index = 0;

	for (u32 c = 0; c < by.colours; c++) {
		for (int v = 0; v < DRM_TINYCV_TABLE_ENTRIES; v++) {
			double number =
				(v * by.rescale - by.mean[c]) / by.stddev[c];

			if (by.scale != 1)
				number /= by.scale;
			if (by.zero_point)
				number = rint(number) + by.zero_point;
			store_entry(table, by.type, index++, number);
		}
	}
}

/* Frames and tiles share their mapping, so each thread keeps its last table. */
static void fill_table(u8 *table, const struct tcvl_mapping *mapping,
		       const struct tinycv_image *dst)
{
	static _Thread_local struct {
		struct numbers numbers;
		u8 table[TCV_MAX_TABLE];
	} last;
	const struct numbers numbers = numbers_of(mapping, dst);

	/* By their bits, since the sign of a zero reaches the table. */
	if (memcmp((const u8 *)&numbers, (const u8 *)&last.numbers,
		   sizeof(numbers))) {
		compute_table(last.table, numbers);
		last.numbers = numbers;
	}
	memcpy(table, last.table, sizeof(last.table));
}

/*
 * The centre is the integer nearest to the value that maps to 0. So the rest
 * has no cancellation in it, and f32 keeps its relative precision.
 */
static int fill_formula(u8 *table, const struct tcvl_mapping *mapping, u32 type,
			size_t colour)
{
	const double most = BIT_ULL(DRM_TINYCV_MAPPING_EXPONENT);
	double mean = tcvl_mean(mapping, TINYCV_TYPE_U16, type, colour);
	double rescale = mapping->rescale ?: 1;
	double centre = rint(clamp(mean / rescale, -DRM_TINYCV_MAPPING_REACH,
				   DRM_TINYCV_MAPPING_REACH));
	double offset = (centre * rescale - mean) / rescale;
	double gain = rescale /
		      (mapping->stddev ? mapping->stddev[colour] : 1) /
		      (mapping->scale ? *mapping->scale : 1);
	const char *blamed = mapping->stddev ? "opts.stddev" :
			     mapping->scale  ? "opts.scale" :
					       "opts.rescale";
	const struct drm_tinycv_mapping formula = {
		.centre = (s32)centre,
		.offset = fabs(offset) < 1 / most ? 0 : f32_bits(offset),
		.gain = f32_bits(gain),
		.zero_point = mapping->zero_point,
	};

	if (!(fabs(offset) <= most))
		return tcvl_refuse_real("opts.mean", mean,
					"has $, too far from 16-bit values");
	if (!(fabs(gain) >= 1 / most && fabs(gain) <= most))
		return tcvl_refuse_real(blamed, gain,
					"gives a step of $, not 2^-60 to 2^60");
	memcpy(table + colour * sizeof(formula), &formula, sizeof(formula));
	return 0;
}

static int choose_formulas(const struct tcvl_mapping *mapping,
			   const struct tinycv_image *dst, u8 *room,
			   const void **table)
{
	int err;

	if (mapping->table)
		return tcvl_refuse(TCVL_FAULT(CONFLICT, .member = "opts.table"),
				   "is for 8 bits, but the input has 16");

	err = tcvl_check_sense(mapping, TINYCV_TYPE_U16, dst);
	*table = tcvl_has_formula(mapping) ? room : NULL;
	for (u32 c = 0; *table && !err && c < tcvl_colours(dst); c++)
		err = fill_formula(room, mapping, dst->type, c);
	return err;
}

int tcvl_choose_table(const struct tcvl_mapping *mapping,
		      const struct tinycv_image *src,
		      const struct tinycv_image *dst, u8 *room,
		      const void **table)
{
	int err = check(mapping, dst);

	if (!err && tcvl_is_u16(src))
		return choose_formulas(mapping, dst, room, table);
	if (!err && !mapping->unitless)
		err = tcvl_check_sense(mapping, src->type, dst);

	*table = mapping->table;
	if (err || *table ||
	    (dst->type == TINYCV_TYPE_U8 && !tcvl_has_formula(mapping)))
		return err;

	fill_table(room, mapping, dst);
	*table = room;
	return 0;
}

// SPDX-License-Identifier: MIT
/*
 * Mappings that are valid arithmetic, but far more likely a mistake of units or
 * of the tensor's type. Such a tensor would cost accuracy and give no other sign.
 */
#include <math.h>

#include "mapping.h"

/* Four bits. */
#define FEWEST_STEPS 15

static const char narrow_rescale[] =
	"is $, for 8 bits, but the input has 16: divide it by 257, as in 1/65535";
static const char wide_rescale[] =
	"is $, but the input has 8 bits: for values of 0..1, give 1/255";
static const char narrow_units[] =
	"has $, for 8 bits, but the input has 16: add {rescale} 1/257, or 1 if this is meant";
static const char wide_fractions[] =
	"has $, for values of 0..1: add {rescale} 1/65535, or {rescale} 1 if this is meant";
static const char fractions[] =
	"has $, for values of 0..1: add {rescale} 1/255, or {rescale} 1 if this is meant";
static const char beyond_rescaled[] =
	"has $, far beyond the values that {rescale} leaves; it is in their units";
static const char beyond[] =
	"has $, far beyond the input's values: add {rescale} 1 if this is meant";
static const char flat[] =
	"has $, which leaves an integer tensor almost flat: give {type} f32, or mend {scale}";
static const char clipped[] =
	"has $, which clips much of an integer tensor: give {type} f32, or mend {zero-point}";
static const char plain_halves[] =
	"is f16, which 16-bit values overflow: give {type} f32, or add {rescale} 1/65535";
static const char overflows[] =
	"has $, with which 16-bit values overflow f16: give {type} f32";

/*
 * The numbers of one colour, with their defaults. @top is the source's white, and
 * @far_mean tells that some colour has a mean outside 0 to 1.
 */
struct line {
	bool far_mean;
	double top;
	double rescale;
	double mean;
	double stddev;
};

static bool within(double number, double low, double high)
{
	return number >= low && number <= high;
}

/* The member that is most to blame, among those that were given. */
static int refuse(const struct tcvl_mapping *mapping, struct line line,
		  bool blame_mean, const char *complaint)
{
	if (mapping->mean && (blame_mean || !mapping->stddev))
		return tcvl_refuse_real("opts.mean", line.mean, complaint);
	if (mapping->stddev)
		return tcvl_refuse_real("opts.stddev", line.stddev, complaint);
	if (mapping->scale && *mapping->scale != 1)
		return tcvl_refuse_real("opts.scale", *mapping->scale,
					complaint);
	if (mapping->rescale)
		return tcvl_refuse_real("opts.rescale", line.rescale,
					complaint);
	return tcvl_refuse_real("opts.zero_point", mapping->zero_point,
				complaint);
}

/* What models that take 0..255 use: 255, 127.5, ImageNet's and CLIP's. */
static bool suits_8_bits(struct line line)
{
	if (within(line.mean, 100, 135))
		return line.stddev == 1 || within(line.stddev, 50, 256);
	return !line.mean && within(line.stddev, 255, 256);
}

/* A small divisor of a plain integer tensor stretches contrast. */
static bool suits_unit_range(struct line line, bool plain_integers)
{
	double stddev = fabs(line.stddev);

	if (line.mean > 0 && line.mean < 1)
		return true;
	return !plain_integers &&
	       (stddev < 0.5 || (stddev < 1 && !line.far_mean));
}

static int check_units(const struct tcvl_mapping *mapping, struct line line,
		       bool plain_integers)
{
	bool wide = line.top > UINT8_MAX;
	double span = line.top * line.rescale;

	if (mapping->rescale == 1)
		return 0;
	/* This is how 16 bits are brought to 8. */
	if (wide && plain_integers && !line.mean &&
	    within(line.stddev / line.rescale, 255, 257))
		return 0;

	if (line.rescale == UINT8_MAX || line.rescale == UINT16_MAX)
		return tcvl_refuse_real("opts.rescale", line.rescale,
					"is $, but it multiplies: give 1/$");
	if (wide && within(1 / line.rescale, 127, 256.5))
		return tcvl_refuse_real("opts.rescale", line.rescale,
					narrow_rescale);
	if (!wide && line.rescale * line.top * 16 < 1)
		return tcvl_refuse_real("opts.rescale", line.rescale,
					wide_rescale);
	if (wide && !mapping->rescale && suits_8_bits(line))
		return refuse(mapping, line, line.mean, narrow_units);
	if (line.rescale >= 1 && suits_unit_range(line, plain_integers))
		return refuse(mapping, line, line.mean > 0 && line.mean < 1,
			      wide ? wide_fractions : fractions);
	if (fabs(line.mean) <= 4 * span && fabs(line.stddev) <= 16 * span)
		return 0;
	return refuse(mapping, line, fabs(line.mean) > 4 * span,
		      mapping->rescale ? beyond_rescaled : beyond);
}

/* A window on a small part of 16 bits is usual, so those may clip. */
static int check_levels(const struct tcvl_mapping *mapping, struct line line,
			u32 type)
{
	double step = line.stddev * (mapping->scale ? *mapping->scale : 1);
	double black = -line.mean / step + mapping->zero_point;
	double white = black + line.top * line.rescale / step;
	double span = fabs(white - black);
	double kept = fmin(fmax(black, white), tcv_small_int_most(type)) -
		      fmax(fmin(black, white), tcv_small_int_least(type));

	if (span < FEWEST_STEPS)
		return refuse(mapping, line, false, flat);
	if (kept >= (line.top > UINT8_MAX ? FEWEST_STEPS : span * 2 / 3))
		return 0;
	return refuse(mapping, line, true, clipped);
}

static int refuse_plain_halves(void)
{
	return tcvl_refuse(TCVL_FAULT(CONFLICT, .member = "dst.type"), "%s",
			   plain_halves);
}

static int check_halves(const struct tcvl_mapping *mapping, struct line line)
{
	double farthest = fmax(fabs(line.mean),
			       fabs(line.top * line.rescale - line.mean));
	u32 bits;

	if (tcvl_element_bits(farthest / line.stddev, TINYCV_TYPE_F16, &bits))
		return 0;
	return refuse(mapping, line, false, overflows);
}

int tcvl_check_sense(const struct tcvl_mapping *mapping, u32 src_type,
		     const struct tinycv_image *dst)
{
	bool integers = tcvl_is_quantisable(dst->type);
	bool halves = src_type == TINYCV_TYPE_U16 &&
		      dst->type == TINYCV_TYPE_F16;
	bool far_mean = false;
	int err = 0;

	if (!tcvl_has_formula(mapping))
		return halves ? refuse_plain_halves() : 0;

	for (u32 c = 0; mapping->mean && c < tcvl_colours(dst); c++)
		far_mean |= !within(mapping->mean[c], 0, 1);

	for (u32 c = 0; c < tcvl_colours(dst) && !err; c++) {
		struct line line = {
			.far_mean = far_mean,
			.top = src_type == TINYCV_TYPE_U16 ? UINT16_MAX :
							     UINT8_MAX,
			.rescale = mapping->rescale ?: 1,
			.mean = mapping->mean ? mapping->mean[c] : 0,
			.stddev = mapping->stddev ? mapping->stddev[c] : 1,
		};

		err = check_units(mapping, line,
				  integers && !tcvl_quantises(mapping));
		line.mean = tcvl_mean(mapping, src_type, dst->type, c);
		if (!err && integers)
			err = check_levels(mapping, line, dst->type);
		if (!err && halves)
			err = check_halves(mapping, line);
	}
	return err;
}

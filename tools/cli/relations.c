// SPDX-License-Identifier: MIT
/* What options require of one another. */
#include <math.h>

#include "colours.h"
#include "failure.h"

/* A divisor from here on leaves at most nine of the 256 levels. */
#define COARSE_STD 32

static const enum option needs[][2] = {
	{ OPT_IN_FORMAT, OPT_IN_SIZE },
	{ OPT_IN_SIZE, OPT_IN_FORMAT },
	{ OPT_IN_STRIDE, OPT_IN_FORMAT },
	{ OPT_IN_ROWS, OPT_IN_FORMAT },
};

static const enum option conflicts[][2] = {
	{ OPT_GLOBAL, OPT_KERNEL },  { OPT_GLOBAL, OPT_STRIDE },
	{ OPT_GLOBAL, OPT_PAD },     { OPT_GLOBAL, OPT_DILATION },
	{ OPT_CONTENT, OPT_FIT },    { OPT_CONTENT, OPT_SHORT_SIDE },
	{ OPT_CONTENT, OPT_ALIGN },  { OPT_CONTENT, OPT_MULTIPLE },
	{ OPT_SHORT_SIDE, OPT_FIT }, { OPT_SHORT_SIDE, OPT_MULTIPLE },
	{ OPT_BGR, OPT_OUT_FORMAT },
};

static int check_required(const struct request *request)
{
	const struct value *options = request->options;

	for (int i = 0; i < OPT_COUNT; i++)
		if (option_infos[i].required & 1U << request->command &&
		    !options[i].given)
			return misuse("--%s %s is required",
				      option_infos[i].name,
				      option_form(&option_infos[i]));

	if (request->command == COMMAND_POOL && !options[OPT_KERNEL].given &&
	    !options[OPT_GLOBAL].given)
		return misuse("--kernel WxH or --global is required");
	if (request->command == COMMAND_BLUR &&
	    !options[OPT_BLUR_KERNEL].given &&
	    options[OPT_SIGMA].numbers.at[0] <= 0)
		return misuse("--kernel WxH or a positive --sigma is required");
	return 0;
}

static int check_pairs(const struct value *options)
{
	for (size_t i = 0; i < ARRAY_SIZE(needs); i++)
		if (options[needs[i][0]].given && !options[needs[i][1]].given)
			return misuse("--%s needs --%s",
				      option_infos[needs[i][0]].name,
				      option_infos[needs[i][1]].name);

	for (size_t i = 0; i < ARRAY_SIZE(conflicts); i++)
		if (options[conflicts[i][0]].given &&
		    options[conflicts[i][1]].given)
			return misuse("--%s excludes --%s",
				      option_infos[conflicts[i][0]].name,
				      option_infos[conflicts[i][1]].name);
	return 0;
}

static bool makes_floats(const struct value *options)
{
	return options[OPT_TYPE].number == TINYCV_TYPE_F16 ||
	       options[OPT_TYPE].number == TINYCV_TYPE_F32;
}

/* An option that would have no effect is a mistake. */
static int check_effects(const struct value *options)
{
	if (options[OPT_VALUE].given &&
	    (options[OPT_MODE].number != TINYCV_BORDER_CONSTANT ||
	     options[OPT_WARP_MODE].number != TINYCV_BORDER_CONSTANT))
		return misuse("--value is for --mode constant only");
	if ((options[OPT_MATRIX].given || options[OPT_RANGE].given) &&
	    options[OPT_IN_FORMAT].given &&
	    !is_yuv(options[OPT_IN_FORMAT].number))
		return misuse("--matrix and --range are for YUV frames only");
	if (options[OPT_MULTIPLE].given && options[OPT_FIT].number)
		return misuse("--multiple is for --fit contain only");
	if ((options[OPT_SCALE].given || options[OPT_ZERO_POINT].given) &&
	    makes_floats(options))
		return misuse("--scale and --zero-point need --type u8 or s8");
	return 0;
}

static int check_pixels(const struct request *request)
{
	const struct value *options = request->options;
	uint32_t format = options[OPT_OUT_FORMAT].number;

	if (is_yuv(format) && request->command != COMMAND_RESIZE)
		return misuse("only resize takes --out-format nv12 and i420");
	if (options[OPT_PLANAR].given &&
	    (format == TINYCV_FORMAT_RGBA || format == TINYCV_FORMAT_BGRA))
		return misuse("--planar is for --out-format gray, rgb and bgr");
	if (request->command == COMMAND_WARP)
		return about("--value", check_bytes(&options[OPT_VALUE]));
	return 0;
}

int check_relations(const struct request *request)
{
	if (check_required(request) || check_pairs(request->options) ||
	    check_effects(request->options))
		return MISUSED;
	return check_pixels(request);
}

/* As 0.485,0.456,0.406, which is meant for values from 0 to 1. */
static bool are_fractions(const struct numbers *numbers)
{
	for (unsigned int i = 0; i < numbers->count; i++)
		if (numbers->at[i] <= 0 || numbers->at[i] >= 1)
			return false;
	return numbers->count;
}

void question_request(const struct request *request)
{
	const struct value *options = request->options;
	double std = options[OPT_STD].numbers.at[0];
	double scale = options[OPT_SCALE].numbers.at[0] ?: 1;

	if (are_fractions(&options[OPT_MEAN].numbers))
		caution("--mean and --std are in units of 0..255, not 0..1: multiply by 255");
	if (!makes_floats(options) && fabs(std * scale) >= COARSE_STD)
		caution("--std %g leaves few distinct values in %s; give --type f32, or --scale",
			std, options[OPT_TYPE].number ? "s8" : "u8");
}

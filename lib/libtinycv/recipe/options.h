/* SPDX-License-Identifier: MIT */
/* The one table of options, and their values as text. */
#ifndef TCVL_OPTIONS_H
#define TCVL_OPTIONS_H

#include "../names.h"

/* In the order of --help and of a saved file. */
enum tcvl_option_id {
	OPT_SIZE,
	OPT_FILTER,
	OPT_CROP,
	OPT_PAD_CROP,
	OPT_COORDS,
	OPT_FIT,
	OPT_SHORT_SIDE,
	OPT_CONTENT,
	OPT_ALIGN,
	OPT_MULTIPLE,
	OPT_NO_ENLARGE,
	OPT_LET,
	OPT_SCALE_FIRST,
	OPT_TRANSFORM,
	OPT_INVERSE,
	OPT_MAP,
	OPT_CAMERA,
	OPT_DISTORTION,
	OPT_FISHEYE,
	OPT_CAMERA_SIZE,
	OPT_WARP_FILTER,
	OPT_BLUR_KERNEL,
	OPT_SIGMA,
	OPT_OP,
	OPT_KERNEL,
	OPT_GLOBAL,
	OPT_STRIDE,
	OPT_PAD,
	OPT_DILATION,
	OPT_CEIL,
	OPT_COUNT_PAD,
	OPT_MODE,
	OPT_WARP_MODE,
	OPT_BLUR_MODE,
	OPT_VALUE,
	OPT_WARP_VALUE,
	OPT_IN_PLACE,
	OPT_BACKGROUND,
	OPT_INDICES,
	OPT_FAST_DECODE,
	OPT_FILL,
	OPT_ZERO_FILL,
	OPT_RESIZE_FORMAT,
	OPT_TENSOR_FORMAT,
	OPT_OUT_MATRIX,
	OPT_OUT_RANGE,
	OPT_BGR,
	OPT_PLANAR,
	OPT_TYPE,
	OPT_RESCALE,
	OPT_MEAN,
	OPT_STD,
	OPT_SCALE,
	OPT_ZERO_POINT,
	OPT_PAD_CHANNELS,
	OPT_TILE,
	OPT_OVERVIEW,
	OPT_PATCH,
	OPT_MERGE,
	OPT_REPEAT,
	OPT_PATCH_COUNT,
	OPT_ROTATE,
	OPT_FLIP,
	OPT_TRANSPOSE,
	OPT_BITS,
	/* The rest are the front ends', and no recipe holds them. */
	OPT_RECIPE_COUNT,
	OPT_LAYOUT = OPT_RECIPE_COUNT,
	OPT_IN_FORMAT,
	OPT_IN_SIZE,
	OPT_IN_STRIDE,
	OPT_IN_ROWS,
	OPT_IN_ASPECT,
	OPT_IN_FIELDS,
	OPT_MATRIX,
	OPT_RANGE,
	OPT_ENGINE,
	OPT_THREADS,
	OPT_COUNT,
};

/* It may be "none", which differs from every value. Otherwise it has a default. */
#define TCVL_OPTIONAL BIT(0)
#define TCVL_NOT_ZERO BIT(1)
/* &tinycv_option.most is a limit of the library, so exceeding it is -E2BIG. */
#define TCVL_LIMITED BIT(2)
/* It takes infinities and NaN too. */
#define TCVL_ANY_FLOAT BIT(3)
/* "none" is not its default, but a value: the one number %TCVL_NONE. */
#define TCVL_MAY_BE_OFF BIT(4)
/* A colon or a slash may stand between its numbers. */
#define TCVL_RATIO BIT(5)

#define TCVL_NONE (-1)

/*
 * An option.
 * @form: What its numbers look like, where its kind does not tell.
 * @taken: Bit n is set if it takes word n of @list; 0 for all. For formats, the
 *	TCV_USE_* flags that they need.
 */
struct tcvl_option {
	struct tinycv_option info;
	u32 flags;
	const char *form;
	enum tcvl_list list;
	u32 taken;
};

extern const struct tcvl_option tcvl_options[OPT_COUNT];

static inline const struct tcvl_option *
tcvl_option_of(const struct tinycv_option *info)
{
	return (const struct tcvl_option *)info;
}

static inline bool tcvl_is_off(const struct tcvl_option *option,
			       const struct tinycv_value *value)
{
	return option->flags & TCVL_MAY_BE_OFF && value->count == 1 &&
	       value->at[0] == TCVL_NONE;
}

/* Whether each step of a letterbox has the option for itself. */
static inline bool tcvl_is_per_step(enum tcvl_option_id id)
{
	return (id <= OPT_LET && id != OPT_CROP && id != OPT_PAD_CROP) ||
	       id == OPT_FILL;
}

/* The most steps of a letterbox, the last included. */
#define TCVL_MAX_STEPS 4

/* Passes over a prefix such as "step1.", and returns its number; or 0. */
u32 tcvl_skip_step(const char **name);

/* Reads a number in the C locale. Returns what follows it, or NULL. */
const char *tcvl_scan_real(const char *text, double *number);

/* Compares with a name of ours, ignoring letter case and taking _ for -. */
bool tcvl_same_word(const char *text, const char *name);

/* The name of the choice of @option that has @value, or NULL. */
const char *tcvl_choice_name(const struct tcvl_option *option, double value);

/* Holds any value: its numbers with 17 digits, signs, exponents and commas. */
#define TCVL_VALUE_TEXT (TINYCV_MAX_NUMBERS * 26)

/* Writes @value so that it reads back to the same bits. Returns @text. */
const char *tcvl_value_text(char text[TCVL_VALUE_TEXT],
			    const struct tcvl_option *option,
			    const struct tinycv_value *value);

#endif /* TCVL_OPTIONS_H */

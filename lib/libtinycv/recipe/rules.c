// SPDX-License-Identifier: MIT
/* What options require of one another. One that would have no effect is refused. */
#include "../ops/lens.h"
#include "calls.h"

#define EXCLUDES "excludes {%s}"

/* Pairs of options that may not both be set. The complaint names the second. */
static const struct rule {
	u8 first;
	u8 second;
	const char *complaint;
} exclusions[] = {
	{ OPT_GLOBAL, OPT_KERNEL, EXCLUDES },
	{ OPT_GLOBAL, OPT_STRIDE, EXCLUDES },
	{ OPT_GLOBAL, OPT_PAD, EXCLUDES },
	{ OPT_GLOBAL, OPT_DILATION, EXCLUDES },
	{ OPT_CONTENT, OPT_FIT, EXCLUDES },
	{ OPT_CONTENT, OPT_SHORT_SIDE, EXCLUDES },
	{ OPT_CONTENT, OPT_ALIGN, EXCLUDES },
	{ OPT_CONTENT, OPT_MULTIPLE, EXCLUDES },
	{ OPT_SHORT_SIDE, OPT_FIT, EXCLUDES },
	{ OPT_SHORT_SIDE, OPT_MULTIPLE, EXCLUDES },
	{ OPT_CONTENT, OPT_NO_ENLARGE, EXCLUDES },
	{ OPT_ZERO_FILL, OPT_FILL, EXCLUDES },
	{ OPT_ZERO_FILL, OPT_PAD_CROP, EXCLUDES },
	{ OPT_PAD_CHANNELS, OPT_PLANAR, EXCLUDES },
	{ OPT_PAD_CHANNELS, OPT_PATCH, EXCLUDES },
	{ OPT_INDICES, OPT_RESCALE, EXCLUDES },
	{ OPT_INDICES, OPT_MEAN, EXCLUDES },
	{ OPT_INDICES, OPT_STD, EXCLUDES },
	{ OPT_INDICES, OPT_FAST_DECODE, EXCLUDES },
	{ OPT_CAMERA, OPT_FAST_DECODE, EXCLUDES },
	{ OPT_CAMERA, OPT_SCALE_FIRST, EXCLUDES },
	{ OPT_MULTIPLE, OPT_FIT, "is for {%s} contain only" },
	{ OPT_VALUE, OPT_MODE, "is for {%s} constant only" },
	{ OPT_WARP_VALUE, OPT_WARP_MODE, "is for {%s} constant only" },
};

/* Refuses the rule's first option, if that is set and @broken. */
static int forbid(const struct tinycv_recipe *recipe, bool broken,
		  struct rule rule)
{
	const struct tcvl_option *option = &tcvl_options[rule.first];
	const char *other = tcvl_options[rule.second].info.name;
	char text[TCVL_VALUE_TEXT];

	if (!broken || !tcvl_has(recipe, rule.first))
		return 0;

	tcvl_value_text(text, option, &recipe->values[rule.first]);
	return tcvl_refuse(TCVL_FAULT(CONFLICT, .option = option->info.name,
				      .value = text, .limit = other),
			   rule.complaint, other);
}

#define FORBID(broken, first, second, complaint) \
	forbid(recipe, broken,                   \
	       (struct rule){ OPT_##first, OPT_##second, complaint })

static int check_tensor(const struct tinycv_recipe *recipe)
{
	u32 format = tcvl_number(recipe, OPT_TENSOR_FORMAT, 0);
	u32 type = tcvl_number(recipe, OPT_TYPE, 0);
	bool floats = !tcv_small_int_most(type);
	bool gray = tcv_format(format)->channels == 1;

	if (FORBID(format && format != TINYCV_FORMAT_BGR, BGR, TENSOR_FORMAT,
		   EXCLUDES) ||
	    FORBID(floats, SCALE, TYPE, "needs {%s} u8, s8 or s16") ||
	    FORBID(floats, ZERO_POINT, TYPE, "needs {%s} u8, s8 or s16") ||
	    FORBID(format && !tcvl_planar_format(format), PLANAR, TENSOR_FORMAT,
		   "is for {%s} gray, rgb and bgr") ||
	    FORBID(gray && recipe->values[OPT_MEAN].count > 1, MEAN,
		   TENSOR_FORMAT, "has three numbers, for {%s} gray") ||
	    FORBID(gray && recipe->values[OPT_STD].count > 1, STD,
		   TENSOR_FORMAT, "has three numbers, for {%s} gray"))
		return -EINVAL;
	return 0;
}

/* Each result of formulas goes with another, and takes the place of options. */
static int check_formulas(const struct tinycv_recipe *recipe)
{
	static const struct {
		u8 result;
		u8 partner;
		u32 replaces;
	} results[] = {
		{ TCVL_SIZE_WIDTH, TCVL_SIZE_HEIGHT, BIT(OPT_SIZE) },
		{ TCVL_SIZE_HEIGHT, TCVL_SIZE_WIDTH, 0 },
		{ TCVL_CONTENT_WIDTH, TCVL_CONTENT_HEIGHT,
		  BIT(OPT_CONTENT) | BIT(OPT_FIT) | BIT(OPT_SHORT_SIDE) |
			  BIT(OPT_MULTIPLE) | BIT(OPT_NO_ENLARGE) },
		{ TCVL_CONTENT_HEIGHT, TCVL_CONTENT_WIDTH, 0 },
		{ TCVL_CONTENT_X, TCVL_CONTENT_Y, BIT(OPT_ALIGN) },
		{ TCVL_CONTENT_Y, TCVL_CONTENT_X, 0 },
		{ TCVL_CONTENT_X, TCVL_CONTENT_WIDTH, 0 },
	};
	const struct tcvl_formulas *formulas = recipe->formulas;
	struct tcvl_fault fault = TCVL_FAULT(CONFLICT, .option = "let");
	bool acts = tcvl_defines(formulas, TCVL_OVERVIEW);

	for (size_t i = 0; i < ARRAY_SIZE(results); i++) {
		const char *name = tcvl_result_names[results[i].result];

		if (!tcvl_defines(formulas, results[i].result))
			continue;

		acts = true;
		if (!tcvl_defines(formulas, results[i].partner))
			return tcvl_refuse(fault, "%s needs %s too", name,
					   tcvl_result_names[results[i]
								     .partner]);
		for (u32 id = 0; id < OPT_LET; id++) {
			fault.limit = tcvl_options[id].info.name;
			if (results[i].replaces & BIT(id) &&
			    tcvl_has(recipe, id))
				return tcvl_refuse(fault, "%s excludes {%s}",
						   name, fault.limit);
		}
		fault.limit = NULL;
	}
	if (!acts)
		return tcvl_refuse(fault, "defines no part of size or content");
	return 0;
}

static int check_step(const struct tinycv_recipe *recipe)
{
	for (size_t i = 0; i < ARRAY_SIZE(exclusions); i++)
		if (tcvl_has(recipe, exclusions[i].second) &&
		    forbid(recipe, true, exclusions[i]))
			return -EINVAL;
	return recipe->formulas ? check_formulas(recipe) : 0;
}

int tcvl_check_rules(const struct tinycv_recipe *recipe)
{
	for (u32 i = 0; i < tcvl_earlier_steps(recipe); i++)
		if (recipe->steps[i] && check_step(recipe->steps[i]))
			return tcvl_blame(recipe->steps[i], -EINVAL);
	return check_step(recipe) ?: check_tensor(recipe);
}

static int missing(enum tcvl_option_id id, const char *alternative)
{
	const struct tinycv_option *option = &tcvl_options[id].info;

	return tcvl_refuse(TCVL_FAULT(MISSING, .option = option->name),
			   "%s%s is required", tinycv_option_form(option),
			   alternative);
}

static int check_required(const struct tinycv_recipe *recipe)
{
	for (u32 id = 0; id < OPT_RECIPE_COUNT; id++)
		if (tcvl_options[id].info.required & BIT(recipe->op) &&
		    !tcvl_has(recipe, id) && !tcvl_sizes_itself(recipe))
			return missing(id, "");

	if (recipe->op == TINYCV_OP_POOL && !tcvl_has(recipe, OPT_KERNEL) &&
	    !tcvl_has(recipe, OPT_GLOBAL))
		return missing(OPT_KERNEL, " or {global}");
	if (recipe->op == TINYCV_OP_BLUR &&
	    !tcvl_has(recipe, OPT_BLUR_KERNEL) &&
	    recipe->values[OPT_SIGMA].at[0] <= 0)
		return missing(OPT_BLUR_KERNEL, " or a positive {sigma}");
	return 0;
}

static bool blends(const struct tinycv_recipe *recipe)
{
	enum tcvl_option_id id = tcvl_filter_option(recipe);

	return tcvl_options[id].info.ops & BIT(recipe->op) &&
	       tcvl_number(recipe, id, 0) != TINYCV_FILTER_NEAREST;
}

static int check_no_overview(const struct tinycv_recipe *step)
{
	if (!tcvl_defines(step->formulas, TCVL_OVERVIEW))
		return 0;
	return tcvl_refuse(TCVL_FAULT(CONFLICT, .option = "let"),
			   "overview is for the last step");
}

static int check_earlier_steps(const struct tinycv_recipe *recipe)
{
	for (u32 i = 0; i < tcvl_earlier_steps(recipe); i++) {
		const struct tinycv_recipe *step = recipe->steps[i];

		if (!step)
			return tcvl_refuse(TCVL_FAULT(MISSING),
					   "step%u is missing: %s", i + 1,
					   "number the steps from 1");
		if (FORBID(blends(step), INDICES, FILTER,
			   "needs {%s} nearest in every step"))
			return -EINVAL;
		if (check_required(step) || check_no_overview(step))
			return tcvl_blame(step, -EINVAL);
	}
	return 0;
}

static int check_layout(const struct tinycv_recipe *recipe)
{
	bool whole = !tcvl_has(recipe, OPT_PATCH);
	bool unplaced = tcvl_defines(recipe->formulas, TCVL_OVERVIEW) &&
			!tcvl_has(recipe, OPT_OVERVIEW);

	if (FORBID(!tcvl_has(recipe, OPT_TILE), OVERVIEW, TILE, "needs {%s}") ||
	    FORBID(whole, MERGE, PATCH, "needs {%s}") ||
	    FORBID(whole, REPEAT, PATCH, "needs {%s}") ||
	    FORBID(whole, PATCH_COUNT, PATCH, "needs {%s}") ||
	    FORBID(unplaced, LET, OVERVIEW,
		   "overview needs {%s} first or last"))
		return -EINVAL;
	return 0;
}

/* A lens belongs to the first step, so a later one may still smooth a reduction. */
static int check_lens(const struct tinycv_recipe *recipe)
{
	const struct tinycv_recipe *first = recipe->steps[0] ?: recipe;
	const struct tinycv_value *numbers = &recipe->values[OPT_DISTORTION];
	const struct tinycv_lens lens = tcvl_lens_of(recipe);
	u32 filter = tcvl_number(first, OPT_FILTER, 0);
	bool smooths = filter != TINYCV_FILTER_LINEAR &&
		       filter != TINYCV_FILTER_NEAREST;
	bool absent = !tcvl_has(recipe, OPT_CAMERA), further = false;

	for (u32 i = ARRAY_SIZE(lens.distortion); i < numbers->count; i++)
		further |= numbers->at[i] != 0;

	if (FORBID(absent, DISTORTION, CAMERA, "needs {%s}") ||
	    FORBID(absent, FISHEYE, CAMERA, "needs {%s}") ||
	    FORBID(absent, CAMERA_SIZE, CAMERA, "needs {%s}") ||
	    FORBID(!numbers->count, CAMERA, DISTORTION, "needs {%s}") ||
	    FORBID(lens.model == TINYCV_LENS_FISHEYE && numbers->count != 4,
		   DISTORTION, FISHEYE, "is k1,k2,k3,k4 for {%s}") ||
	    FORBID(tcvl_has(first, OPT_COORDS), CAMERA, COORDS,
		   "needs {%s} half-pixel") ||
	    FORBID(smooths, CAMERA, FILTER,
		   "needs {%s} linear or nearest in the first step"))
		return -EINVAL;
	if (further)
		return tcvl_refuse(TCVL_FAULT(UNSUPPORTED,
					      .option = "distortion"),
				   "has thin-prism or tilt numbers; use remap");
	return absent ? 0 : tcvl_check_lens(&lens);
}

/* YUV is a frame, and takes nothing that only a tensor has. */
static int check_yuv(const struct tinycv_recipe *recipe)
{
	static const u8 for_tensors[] = { OPT_INDICES,	  OPT_ZERO_FILL,
					  OPT_RESCALE,	  OPT_MEAN,
					  OPT_STD,	  OPT_SCALE,
					  OPT_ZERO_POINT, OPT_PAD_CHANNELS,
					  OPT_TILE,	  OPT_PATCH };
	const bool yuv = tcv_format(tcvl_out_format(recipe))->kind ==
			 TCV_KIND_YUV;

	for (size_t i = 0; i < ARRAY_SIZE(for_tensors); i++)
		if (forbid(recipe, yuv,
			   (struct rule){ for_tensors[i], OPT_TENSOR_FORMAT,
					  "excludes a YUV {%s}" }))
			return -EINVAL;
	if (FORBID(yuv && NUMBER(TYPE, 0) != TINYCV_TYPE_U8, TYPE,
		   TENSOR_FORMAT, "excludes a YUV {%s}") ||
	    FORBID(!yuv, OUT_MATRIX, TENSOR_FORMAT, "needs a YUV {%s}") ||
	    FORBID(!yuv, OUT_RANGE, TENSOR_FORMAT, "needs a YUV {%s}"))
		return -EINVAL;
	return 0;
}

/* These may be mended by an option that is given beside a file. */
static int check_complete(const struct tinycv_recipe *recipe)
{
	bool idle = tcvl_has(recipe, OPT_BACKGROUND) &&
		    recipe->values[OPT_BACKGROUND].at[0] != TCVL_NONE &&
		    !(tinycv_describe_recipe(recipe).flags &
		      TINYCV_RECIPE_FLATTENS);

	if (FORBID(blends(recipe), INDICES, FILTER, "needs {%s} nearest") ||
	    FORBID(idle, BACKGROUND, TENSOR_FORMAT,
		   "needs an {%s} without alpha") ||
	    check_earlier_steps(recipe) || check_layout(recipe) ||
	    check_lens(recipe) || check_yuv(recipe))
		return -EINVAL;

	/* With no source yet, refuse a mapping that suits neither depth. */
	if (tcvl_check_mapping(recipe, TINYCV_TYPE_U8) &&
	    tcvl_check_mapping(recipe, TINYCV_TYPE_U16))
		return tcvl_check_mapping(recipe, TINYCV_TYPE_U8);
	return 0;
}

int tinycv_recipe_check(const struct tinycv_recipe *recipe)
{
	int err = tcvl_need(recipe, "recipe");

	if (err)
		return err;

	err = check_required(recipe) ?: tcvl_check_rules(recipe);
	return tcvl_blame(recipe, err ?: check_complete(recipe));
}

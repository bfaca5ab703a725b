/* SPDX-License-Identifier: MIT */
/* A recipe, and the rules between its options. */
#ifndef TCVL_RECIPE_H
#define TCVL_RECIPE_H

#include "../argument.h"
#include "formula.h"
#include "options.h"

/*
 * An operation's options.
 * @loaded: It has been read from a file, to its end.
 * @step: From 1, if it is an earlier step of another recipe.
 * @steps: Those of a letterbox, or NULL. The recipe itself is the last step.
 * @formulas: Those of the option "let", or NULL.
 * @map: That of the option "map", with a reference; or NULL.
 * @path: The end of the name of the file that it was read from, for messages.
 * @lines: The line of that file that gave each option, or 0.
 * @values: An option at its default, unless it is required, is all zero. So the
 *	rules take a default that is stated for one that is left out.
 */
struct tinycv_recipe {
	u32 op;
	bool loaded;
	u32 step;
	struct tinycv_recipe *steps[TCVL_MAX_STEPS - 1];
	struct tcvl_formulas *formulas;
	struct tinycv_map *map;
	char path[160];
	u32 lines[OPT_RECIPE_COUNT];
	struct tinycv_value values[OPT_RECIPE_COUNT];
};

static inline bool tcvl_has(const struct tinycv_recipe *recipe,
			    enum tcvl_option_id id)
{
	return recipe->values[id].count;
}

/* Number @index of an option of whole numbers, or 0; a negative one as its bits. */
static inline u32 tcvl_number(const struct tinycv_recipe *recipe,
			      enum tcvl_option_id id, u32 index)
{
	return (s64)recipe->values[id].at[index];
}

/* How many steps come before the last. A checked recipe has no gap among them. */
static inline u32 tcvl_earlier_steps(const struct tinycv_recipe *recipe)
{
	u32 count = ARRAY_SIZE(recipe->steps);

	while (count && !recipe->steps[count - 1])
		count--;
	return count;
}

/* Whether formulas give the size of the canvas. */
static inline bool tcvl_sizes_itself(const struct tinycv_recipe *recipe)
{
	return tcvl_defines(recipe->formulas, TCVL_SIZE_WIDTH) ||
	       (tcvl_defines(recipe->formulas, TCVL_CONTENT_WIDTH) &&
		!tcvl_has(recipe, OPT_SIZE));
}

static inline bool tcvl_is_warp(const struct tinycv_recipe *recipe)
{
	return recipe->op == TINYCV_OP_WARP || recipe->op == TINYCV_OP_REMAP ||
	       recipe->op == TINYCV_OP_UNDISTORT;
}

/* The option "out-format", in whichever row this operation has it; or 0. */
static inline u32 tcvl_out_format(const struct tinycv_recipe *recipe)
{
	return tcvl_number(recipe, OPT_RESIZE_FORMAT, 0) |
	       tcvl_number(recipe, OPT_TENSOR_FORMAT, 0);
}

/* The row of the table that holds the option "filter" of this operation. */
static inline enum tcvl_option_id
tcvl_filter_option(const struct tinycv_recipe *recipe)
{
	return tcvl_is_warp(recipe) ? OPT_WARP_FILTER : OPT_FILTER;
}

/* The type of a letterbox's result, or of a warp's unless that keeps its pixels. */
static inline u32 tcvl_tensor_type(const struct tinycv_recipe *recipe)
{
	bool normalises = tcvl_has(recipe, OPT_RESCALE) ||
			  tcvl_has(recipe, OPT_MEAN) ||
			  tcvl_has(recipe, OPT_STD);

	if (normalises && !tcvl_has(recipe, OPT_TYPE) &&
	    !tcvl_has(recipe, OPT_SCALE) && !tcvl_has(recipe, OPT_ZERO_POINT))
		return TINYCV_TYPE_F32;
	return tcvl_number(recipe, OPT_TYPE, 0);
}

/* Whether a warp's type follows from its source, because no option decides it. */
static inline bool tcvl_follows_type(const struct tinycv_recipe *recipe)
{
	for (u32 id = OPT_TYPE; id <= OPT_ZERO_POINT; id++)
		if (tcvl_has(recipe, id))
			return false;
	return tcvl_is_warp(recipe);
}

/* What is in force for an option. */
struct tinycv_value tcvl_effective(const struct tinycv_recipe *recipe,
				   enum tcvl_option_id id);

/* Finds an option of the recipe's operation, or returns a negative errno. */
int tcvl_find(const struct tinycv_recipe *recipe, const char *name);

/* Gives the step that the option @name belongs to, which is made if need be. */
int tcvl_step_of(struct tinycv_recipe *recipe, const char *name,
		 struct tinycv_recipe **step);

/* Adds the definitions in @text, which semicolons or line ends separate. */
int tcvl_add_formulas(struct tinycv_recipe *recipe, const char *text, u32 line);

/* The part of tinycv_recipe_check() that does not mind missing options. */
int tcvl_check_rules(const struct tinycv_recipe *recipe);

/* Puts the file's name and @line before the message. Returns @err. */
int tcvl_at_line(const struct tinycv_recipe *recipe, u32 line, int err);

/* Restates a failure, if @err is one, in the terms of the recipe. Returns @err. */
int tcvl_blame(const struct tinycv_recipe *recipe, int err);

#endif /* TCVL_RECIPE_H */

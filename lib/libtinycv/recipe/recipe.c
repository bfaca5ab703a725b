// SPDX-License-Identifier: MIT
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "../ops/map.h"
#include "recipe.h"

int tinycv_recipe_create(enum tinycv_op op, struct tinycv_recipe **recipe)
{
	int err = tcvl_need(recipe, "recipe");

	if (err)
		return err;

	*recipe = NULL;
	if (!tinycv_op_name(op))
		return tcvl_fail(-EINVAL, "op is %d, which has no meaning", op);

	*recipe = calloc(1, sizeof(**recipe));
	if (!*recipe)
		return tcvl_no_memory();
	(*recipe)->op = op;
	return 0;
}

/* Leaves @copy fit to be destroyed, even on failure. */
static int copy_step(const struct tinycv_recipe *step,
		     struct tinycv_recipe **copy)
{
	int err = tinycv_recipe_create(step->op, copy);

	if (err)
		return err;

	**copy = *step;
	(*copy)->map = tcvl_map_get(step->map);
	memset((*copy)->steps, 0, sizeof(step->steps));
	if (!step->formulas)
		return 0;

	(*copy)->formulas = malloc(sizeof(*step->formulas));
	if (!(*copy)->formulas)
		return tcvl_no_memory();
	*(*copy)->formulas = *step->formulas;
	return 0;
}

int tinycv_recipe_copy(const struct tinycv_recipe *recipe,
		       struct tinycv_recipe **copy)
{
	int err = tcvl_need(recipe, "recipe") ?: tcvl_need(copy, "copy");

	if (err)
		return err;

	err = copy_step(recipe, copy);
	for (size_t i = 0; i < ARRAY_SIZE(recipe->steps) && !err; i++)
		if (recipe->steps[i])
			err = copy_step(recipe->steps[i], &(*copy)->steps[i]);
	if (err) {
		tinycv_recipe_destroy(*copy);
		*copy = NULL;
	}
	return err;
}

void tinycv_recipe_destroy(struct tinycv_recipe *recipe)
{
	if (!recipe)
		return;
	for (size_t i = 0; i < ARRAY_SIZE(recipe->steps); i++)
		tinycv_recipe_destroy(recipe->steps[i]);
	tinycv_map_destroy(recipe->map);
	free(recipe->formulas);
	free(recipe);
}

int tcvl_at_line(const struct tinycv_recipe *recipe, u32 line, int err)
{
	struct tcvl_failure *failure = tcvl_last_failure();

	if (failure->placed)
		return err;

	failure->spelling = TINYCV_SPELL_OPTIONS;
	failure->refusal.line = line;
	failure->placed = line || recipe->step;
	if (line)
		tcvl_say_where("line", line);
	else if (recipe->step)
		tcvl_say_where("step", recipe->step);
	if (line && *recipe->path)
		tcvl_say_in(recipe->path);
	return err;
}

static int id_of(const struct tinycv_recipe *recipe, const char *name)
{
	const struct tinycv_option *option =
		tinycv_option_find(recipe->op, name);

	return option ? tcvl_option_of(option) - tcvl_options : -1;
}

int tcvl_blame(const struct tinycv_recipe *recipe, int err)
{
	struct tcvl_failure *failure;
	struct tinycv_refusal *refusal;
	int id, other;

	if (!err || !recipe || tcvl_last_failure()->placed)
		return err;

	failure = tcvl_last_failure();
	refusal = &failure->refusal;
	id = id_of(recipe, refusal->option);
	other = id_of(recipe, refusal->limit);
	if (id < 0)
		return tcvl_at_line(recipe, 0, err);

	/* The member followed from other options, as a kernel does from sigma. */
	if (*refusal->member && !tcvl_has(recipe, id)) {
		snprintf(failure->noun, sizeof(failure->noun), "the %s",
			 refusal->option);
		*refusal->option = '\0';
	}
	return tcvl_at_line(recipe,
			    max(recipe->lines[id],
				other < 0 ? 0 : recipe->lines[other]),
			    err);
}

int tcvl_find(const struct tinycv_recipe *recipe, const char *name)
{
	const struct tinycv_option *other;
	struct tcvl_fault fault = TCVL_FAULT(UNKNOWN, .value = name);
	int id = tcvl_need(recipe, "recipe") ?: tcvl_need(name, "name");

	if (id)
		return id;

	id = id_of(recipe, name);
	if (id >= 0)
		return id;

	other = tinycv_option_find(TINYCV_ANY_OP, name);
	if (!other)
		tcvl_say_fault(fault, "unknown option '$'");
	else if (other->ops)
		tcvl_say_fault(fault, "%s takes no option {%s}",
			       tinycv_op_name(recipe->op), other->name);
	else
		tcvl_say_fault(fault, "{%s} goes with a frame or a call, %s",
			       other->name, "and not in a recipe");
	return tcvl_at_line(recipe, 0, -EINVAL);
}

int tcvl_step_of(struct tinycv_recipe *recipe, const char *name,
		 struct tinycv_recipe **step)
{
	u32 number = tcvl_skip_step(&name);
	int err;

	*step = number ? recipe->steps[number - 1] : recipe;
	if (*step)
		return 0;

	err = tinycv_recipe_create(recipe->op, step);
	if (err)
		return err;

	(*step)->step = number;
	memcpy((*step)->path, recipe->path, sizeof(recipe->path));
	recipe->steps[number - 1] = *step;
	return 0;
}

int tcvl_add_formulas(struct tinycv_recipe *recipe, const char *text, u32 line)
{
	int err = 0;

	while (!err && *(text += strspn(text, "; \t\r\n"))) {
		size_t length = strcspn(text, ";\r\n");

		if (!recipe->formulas)
			recipe->formulas = calloc(1, sizeof(*recipe->formulas));
		if (!recipe->formulas)
			return tcvl_no_memory();

		err = tcvl_define(recipe->formulas, text, length, line);
		recipe->values[OPT_LET] = (struct tinycv_value){
			1, 0, { recipe->formulas->count }
		};
		recipe->lines[OPT_LET] = line;
		text += length;
	}
	return err;
}

static bool is_default(const struct tinycv_recipe *recipe, int id,
		       const struct tinycv_value *value)
{
	const struct tcvl_option *option = &tcvl_options[id];

	if (option->flags & TCVL_OPTIONAL ||
	    option->info.required & BIT(recipe->op))
		return false;

	for (u32 i = 0; i < value->count; i++)
		if (value->at[i] != option->info.initial ||
		    signbit(value->at[i]))
			return false;
	return true;
}

/* An option that is set overrides a file's other ways of saying the same thing. */
static void override_alternatives(struct tinycv_recipe *recipe, int id)
{
	static const u8 overrides[][2] = {
		{ OPT_FIT, OPT_SHORT_SIDE },	{ OPT_FIT, OPT_CONTENT },
		{ OPT_SHORT_SIDE, OPT_FIT },	{ OPT_SHORT_SIDE, OPT_CONTENT },
		{ OPT_CONTENT, OPT_FIT },	{ OPT_CONTENT, OPT_SHORT_SIDE },
		{ OPT_BGR, OPT_TENSOR_FORMAT }, { OPT_TENSOR_FORMAT, OPT_BGR },
		{ OPT_GLOBAL, OPT_KERNEL },	{ OPT_KERNEL, OPT_GLOBAL },
	};

	for (size_t i = 0; i < ARRAY_SIZE(overrides); i++)
		if (overrides[i][0] == id && recipe->lines[overrides[i][1]])
			recipe->values[overrides[i][1]] =
				(struct tinycv_value){};
}

static bool has_size(const struct tinycv_recipe *recipe,
		     const struct tinycv_value *size)
{
	const double *own = recipe->values[OPT_SIZE].at;

	return own[0] == size->at[0] && own[1] == size->at[1];
}

/* A file's formulas were written for its size, and would not follow another. */
static int check_override(const struct tinycv_recipe *recipe, int id,
			  const struct tinycv_value *value)
{
	bool resizes = tcvl_has(recipe, OPT_SIZE) ?
			       !has_size(recipe, value) :
			       tcvl_defines(recipe->formulas, TCVL_CONTENT_X);

	if (!value->count || !recipe->lines[OPT_LET] ||
	    !tcvl_defines(recipe->formulas, TCVL_CONTENT_WIDTH) ||
	    !(id == OPT_FIT || (id == OPT_SIZE && resizes)))
		return 0;

	tcvl_say_fault(TCVL_FAULT(CONFLICT,
				  .option = tcvl_options[id].info.name,
				  .limit = "let"),
		       "cannot change what the file's {let} places; %s",
		       "make the recipe again for that");
	return tcvl_at_line(recipe, recipe->lines[OPT_LET], -EINVAL);
}

static bool is_blue_first(const struct tinycv_recipe *recipe)
{
	const struct drm_tinycv_image image = {
		.format = tcvl_number(recipe, OPT_TENSOR_FORMAT, 0),
	};

	return tcvl_has(recipe, OPT_BGR) || tcv_is_blue_first(&image);
}

/* A file's numbers are in its own order of channels, and stay with their colours. */
static void swap_colours(struct tinycv_recipe *recipe)
{
	static const u8 ordered[] = { OPT_MEAN, OPT_STD, OPT_WARP_VALUE };

	for (size_t i = 0; i < ARRAY_SIZE(ordered); i++) {
		struct tinycv_value *value = &recipe->values[ordered[i]];
		double first = value->at[0];

		if (recipe->lines[ordered[i]] && value->count > 2) {
			value->at[0] = value->at[2];
			value->at[2] = first;
		}
	}
}

static int store(struct tinycv_recipe *whole, const char *name, int id,
		 const struct tinycv_value *value,
		 struct tcvl_formulas *formulas)
{
	bool is_flag = tcvl_options[id].info.kind == TINYCV_OPTION_FLAG;
	struct tinycv_recipe *recipe;
	bool blue_first = is_blue_first(whole);
	int err = tcvl_step_of(whole, name, &recipe);

	if (!err && whole->loaded)
		err = check_override(recipe, id, value);
	if (err)
		return err;

	/* The size that the file has is still the file's. */
	if (id == OPT_SIZE && recipe->formulas && recipe->lines[id] &&
	    value->count && has_size(recipe, value))
		return 0;

	if (whole->loaded && (is_flag ? value->at[0] != 0 : value->count))
		override_alternatives(recipe, id);
	recipe->lines[id] = 0;
	recipe->values[id] = is_default(recipe, id, value) ?
				     (struct tinycv_value){} :
				     *value;
	if (whole->loaded && blue_first != is_blue_first(whole))
		swap_colours(whole);
	if (id == OPT_LET) {
		free(recipe->formulas);
		recipe->formulas = formulas;
	}
	if (id == OPT_MAP) {
		tinycv_map_destroy(recipe->map);
		recipe->map = NULL;
	}
	return 0;
}

static int set_formulas(struct tinycv_recipe *recipe, const char *name,
			const char *text)
{
	struct tinycv_recipe trial = {};
	int err = tcvl_add_formulas(&trial, text, 0);

	if (err)
		tcvl_at_line(&trial, 0, err);
	else
		err = store(recipe, name, OPT_LET, &trial.values[OPT_LET],
			    trial.formulas);
	if (err)
		free(trial.formulas);
	return err;
}

int tinycv_recipe_set(struct tinycv_recipe *recipe, const char *name,
		      const char *text)
{
	struct tinycv_value value;
	int id = tcvl_find(recipe, name);

	if (id < 0)
		return id;
	if (id == OPT_LET && text && !tcvl_same_word(text, "none"))
		return set_formulas(recipe, name, text);

	return tinycv_option_parse(&tcvl_options[id].info, text, &value) ?:
		       store(recipe, name, id, &value, NULL);
}

int tinycv_recipe_set_value(struct tinycv_recipe *recipe, const char *name,
			    const struct tinycv_value *value)
{
	int id = tcvl_need(value, "value") ?: tcvl_find(recipe, name);
	struct tinycv_value checked;

	if (id < 0)
		return id;

	checked = *value;
	return tinycv_option_check(&tcvl_options[id].info, &checked) ?:
		       store(recipe, name, id, &checked, NULL);
}

int tinycv_recipe_set_map(struct tinycv_recipe *recipe,
			  const struct tinycv_map *map)
{
	struct tinycv_map *held = tcvl_map_get(map);
	int err = tinycv_recipe_set(recipe, "map", NULL);

	if (err || !held) {
		tinycv_map_destroy(held);
		return err;
	}

	recipe->map = held;
	recipe->values[OPT_MAP] =
		(struct tinycv_value){ 2, 0, { held->width, held->height } };
	return 0;
}

const struct tinycv_map *
tinycv_recipe_get_map(const struct tinycv_recipe *recipe)
{
	return recipe->map;
}

struct tinycv_value tcvl_effective(const struct tinycv_recipe *recipe,
				   enum tcvl_option_id id)
{
	const struct tcvl_option *option = &tcvl_options[id];
	struct tinycv_value value = { 1, 0, { option->info.initial } };

	if (id == OPT_TENSOR_FORMAT && recipe->op == TINYCV_OP_LETTERBOX &&
	    !tcvl_has(recipe, id) && !tcvl_has(recipe, OPT_BGR) &&
	    !tcvl_has(recipe, OPT_INDICES))
		return (struct tinycv_value){ 1, 0, { TINYCV_FORMAT_RGB } };
	if (id == OPT_TYPE && !tcvl_follows_type(recipe))
		return (struct tinycv_value){ 1,
					      0,
					      { tcvl_tensor_type(recipe) } };
	if (tcvl_has(recipe, id) || option->flags & TCVL_OPTIONAL ||
	    option->info.required & BIT(recipe->op))
		return recipe->values[id];

	tinycv_option_check(&option->info, &value);
	return value;
}

int tinycv_recipe_get(const struct tinycv_recipe *recipe, const char *name,
		      struct tinycv_value *value)
{
	int id = tcvl_need(value, "value") ?: tcvl_find(recipe, name);
	u32 step;

	if (id < 0)
		return id;

	step = tcvl_skip_step(&name);
	if (step)
		recipe = recipe->steps[step - 1];
	*value = recipe ? tcvl_effective(recipe, id) : (struct tinycv_value){};
	return 0;
}

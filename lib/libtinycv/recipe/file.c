// SPDX-License-Identifier: MIT
/* The recipe file. Documentation/recipes.rst defines it. */
#include <stdio.h>
#include <stdlib.h>

#include "recipe.h"

#define FORMAT_VERSION 1
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define BLANKS " \t"
#define LINE_ENDS "\r\n"

struct line {
	u32 number;
	const char *name;
	const char *value;
};

static char *trimmed(char *text)
{
	size_t length = strlen(text);

	while (length && strchr(BLANKS, text[length - 1]))
		text[--length] = '\0';
	return text + strspn(text, BLANKS);
}

/* Cuts the next line that is not blank out of @text. Returns false at the end. */
static bool next_line(char **text, struct line *line)
{
	while (**text) {
		char *start = *text, *end = start + strcspn(start, LINE_ENDS);
		char *equals;

		*text = end + (end[0] == '\r' && end[1] == '\n') + !!*end;
		line->number++;
		start[strcspn(start, "#" LINE_ENDS)] = '\0';

		equals = strchr(start, '=');
		if (equals)
			*equals = '\0';
		line->name = trimmed(start);
		line->value = equals ? trimmed(equals + 1) : NULL;
		if (*line->name || line->value)
			return true;
	}
	return false;
}

/* The number of the line that holds byte @at. */
static u32 line_of(const char *text, size_t at)
{
	u32 line = 1;

	for (size_t i = 0; i < at; i++)
		line += text[i] == '\n' ||
			(text[i] == '\r' && text[i + 1] != '\n');
	return line;
}

static int check_bytes(const struct tinycv_recipe *recipe, const char *text,
		       size_t size)
{
	size_t length =
		strnlen(text, min_t(size_t, size, TINYCV_RECIPE_MAX_BYTES));

	if (length == size)
		return 0;

	if (length < TINYCV_RECIPE_MAX_BYTES)
		tcvl_say_fault(TCVL_FAULT(INVALID),
			       "this is not text in UTF-8; save it as that");
	else
		tcvl_say_fault(TCVL_FAULT(TOO_LARGE),
			       "the file goes on past the limit of %u bytes",
			       TINYCV_RECIPE_MAX_BYTES);
	return tcvl_at_line(recipe, line_of(text, length),
			    length < TINYCV_RECIPE_MAX_BYTES ? -EINVAL :
							       -E2BIG);
}

static int read_version(const char *value)
{
	struct tcvl_fault fault = TCVL_FAULT(INVALID, .value = value);
	unsigned long version = strtoul(value, NULL, 10);

	if (!version || value[strspn(value, "0123456789")])
		return tcvl_refuse(fault, "version '$': expected %u",
				   FORMAT_VERSION);
	if (version <= FORMAT_VERSION)
		return 0;

	fault.reason = TINYCV_REASON_UNSUPPORTED;
	tcvl_say_fault(fault,
		       "version $ needs a newer tinycv; %s reads up to %u",
		       tinycv_version(), FORMAT_VERSION);
	return -EOPNOTSUPP;
}

static int read_operation(struct tinycv_recipe *recipe, int op,
			  const char *value)
{
	struct tcvl_fault fault = TCVL_FAULT(INVALID, .value = value);
	const char *name;

	for (recipe->op = 0; (name = tinycv_op_name(recipe->op)); recipe->op++)
		if (tcvl_same_word(value, name))
			break;
	if (!name)
		return tcvl_refuse(fault, "unknown operation '$'");
	if (op == TINYCV_ANY_OP || (u32)op == recipe->op)
		return 0;

	fault.reason = TINYCV_REASON_MISMATCH;
	fault.limit = tinycv_op_name(op);
	return tcvl_refuse(fault, "the recipe is for %s, not for %s", name,
			   fault.limit);
}

static int given_twice(const char *name, u32 first)
{
	return tcvl_refuse(TCVL_FAULT(CONFLICT, .value = name),
			   "'$' is given twice; see line %u", first);
}

/* Takes the line "let name = formula", perhaps of a step, or returns 1. */
static int read_definition(struct tinycv_recipe *recipe,
			   const struct line *line)
{
	size_t length = strcspn(line->name, BLANKS);
	struct tinycv_recipe *step;
	char option[16], *text;
	int err;

	snprintf(option, sizeof(option), "%.*s", (int)length, line->name);
	if (!line->name[length] || !line->value ||
	    tinycv_option_find(recipe->op, option) !=
		    &tcvl_options[OPT_LET].info)
		return 1;
	if (asprintf(&text, "%s=%s", line->name + length, line->value) < 0)
		return tcvl_no_memory();

	err = tcvl_step_of(recipe, option, &step) ?:
		      tcvl_add_formulas(step, text, line->number);
	free(text);
	return err;
}

static int read_option(struct tinycv_recipe *recipe, const struct line *line)
{
	const struct tinycv_option *known =
		tinycv_option_find(recipe->op, line->name);
	struct tinycv_recipe *step;
	int id, err = read_definition(recipe, line);

	if (err <= 0)
		return err;
	if (*line->name == '{')
		return tcvl_refuse(TCVL_FAULT(INVALID),
				   "this is JSON; see python -m tinycv");
	if (!line->value && (!known || known->kind != TINYCV_OPTION_FLAG))
		return tcvl_refuse(TCVL_FAULT(INVALID, .value = line->name),
				   "'$': expected option = value");

	id = tcvl_find(recipe, line->name);
	err = id < 0 ? id : tcvl_step_of(recipe, line->name, &step);
	if (err)
		return err;
	if (step->lines[id])
		return given_twice(line->name, step->lines[id]);

	err = tinycv_recipe_set(recipe, line->name, line->value ?: "true");
	step->lines[id] = line->number;
	return err;
}

/* The version decides how the rest is read, and the operation what it may hold. */
enum pass {
	VERSION,
	OPERATION,
	OPTIONS
};

static enum pass pass_of(const struct line *line)
{
	if (line->value && tcvl_same_word(line->name, "version"))
		return VERSION;
	if (line->value && tcvl_same_word(line->name, "operation"))
		return OPERATION;
	return OPTIONS;
}

static int read_pass(struct tinycv_recipe *recipe, int op, char *text,
		     enum pass pass)
{
	struct line line = {};
	u32 first = 0;
	int err = 0;

	if (!strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)))
		text += strlen(BYTE_ORDER_MARK);

	while (!err && next_line(&text, &line)) {
		if (pass_of(&line) != pass)
			continue;
		if (pass == OPTIONS)
			err = read_option(recipe, &line);
		else if (first)
			err = given_twice(line.name, first);
		else if (pass == VERSION)
			err = read_version(line.value);
		else
			err = read_operation(recipe, op, line.value);
		first = line.number;
	}
	return err ? tcvl_at_line(recipe, line.number, err) : 0;
}

static int read_text(struct tinycv_recipe *recipe, int op, const char *text,
		     size_t size)
{
	int err = check_bytes(recipe, text, size);

	for (enum pass pass = VERSION; !err && pass <= OPTIONS; pass++) {
		char *copy = strndup(text, size);

		err = copy ? read_pass(recipe, op, copy, pass) :
			     tcvl_no_memory();
		free(copy);
	}
	recipe->loaded = true;
	return err ?: tcvl_blame(recipe, tcvl_check_rules(recipe));
}

static int parse(const char *path, const char *text, size_t size, int op,
		 struct tinycv_recipe **recipe)
{
	size_t length = strlen(path), room = sizeof((*recipe)->path) - 1;
	int err = tinycv_recipe_create(op == TINYCV_ANY_OP ?
					       TINYCV_OP_LETTERBOX :
					       op,
				       recipe);

	if (err)
		return err;

	memcpy((*recipe)->path, path + length - min(length, room),
	       min(length, room));
	err = tcvl_need(text, "text") ?: read_text(*recipe, op, text, size);
	if (err) {
		tinycv_recipe_destroy(*recipe);
		*recipe = NULL;
	}
	return err;
}

int tinycv_recipe_parse(const char *text, size_t size, int op,
			struct tinycv_recipe **recipe)
{
	return parse("", text, size, op, recipe);
}

int tinycv_recipe_load(const char *path, int op, struct tinycv_recipe **recipe)
{
	int err = tcvl_need(recipe, "recipe") ?: tcvl_need(path, "path");
	size_t size;
	FILE *file;
	char *text;

	if (recipe)
		*recipe = NULL;
	if (err)
		return err;

	file = fopen(path, "re");
	if (!file)
		return tcvl_fail_errno(path);

	text = malloc(TINYCV_RECIPE_MAX_BYTES + 1);
	size = text ? fread(text, 1, TINYCV_RECIPE_MAX_BYTES + 1, file) : 0;
	if (!text || ferror(file))
		err = tcvl_fail_errno(path);
	else
		err = parse(path, text, size, op, recipe);
	free(text);
	fclose(file);
	return err;
}

static void write_step(FILE *out, const struct tinycv_recipe *step)
{
	const struct tcvl_formulas *formulas = step->formulas;
	char prefix[24] = "", text[TCVL_VALUE_TEXT];

	if (step->step)
		snprintf(prefix, sizeof(prefix), "step%u.", step->step);

	for (u32 id = 0; id < OPT_RECIPE_COUNT; id++) {
		const struct tcvl_option *option = &tcvl_options[id];
		struct tinycv_value value = tcvl_effective(step, id);

		if (!(option->info.ops & BIT(step->op)) ||
		    (step->step && !tcvl_is_per_step(id)))
			continue;
		if (id == OPT_MAP)
			fprintf(out, "# The %ux%u map is not saved: %s\n",
				tcvl_number(step, id, 0),
				tcvl_number(step, id, 1),
				"give it beside this file.");
		else if (id != OPT_LET || !formulas)
			fprintf(out, "%s%s = %s\n", prefix, option->info.name,
				tcvl_value_text(text, option, &value));
		for (u32 i = 0;
		     id == OPT_LET && formulas && i < formulas->count; i++)
			fprintf(out, "%slet %s = %s\n", prefix,
				tcvl_name_of(formulas, i),
				tcvl_formula_of(formulas, i));
	}
	if (step->step)
		fputc('\n', out);
}

int tinycv_recipe_text(const struct tinycv_recipe *recipe, char **text)
{
	int err = tcvl_need(text, "text") ?: tinycv_recipe_check(recipe);
	size_t size;
	FILE *out;

	if (text)
		*text = NULL;
	if (err)
		return err;

	out = open_memstream(text, &size);
	if (!out)
		return tcvl_no_memory();

	fprintf(out, "# A tinycv recipe\nversion = %u\noperation = %s\n\n",
		FORMAT_VERSION, tinycv_op_name(recipe->op));
	for (u32 i = 0; i < tcvl_earlier_steps(recipe); i++)
		write_step(out, recipe->steps[i]);
	write_step(out, recipe);

	err = ferror(out);
	if (!fclose(out) && !err && *text)
		return 0;
	free(*text);
	*text = NULL;
	return tcvl_no_memory();
}

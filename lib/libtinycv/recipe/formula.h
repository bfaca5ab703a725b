/* SPDX-License-Identifier: MIT */
/*
 * Sizes that follow the frame, as formulas. Models round their sizes in dozens of
 * ways that differ by a pixel on some frames, so a recipe states the arithmetic
 * itself. Documentation/recipes.rst defines the language.
 */
#ifndef TCVL_FORMULA_H
#define TCVL_FORMULA_H

#include "../errors.h"

#define TCVL_MAX_NAMES 64
#define TCVL_MAX_TERMS 1024
#define TCVL_MAX_FORMULA_TEXT 8192

/* The names through which formulas act. */
enum tcvl_result {
	TCVL_SIZE_WIDTH,
	TCVL_SIZE_HEIGHT,
	TCVL_CONTENT_WIDTH,
	TCVL_CONTENT_HEIGHT,
	TCVL_CONTENT_X,
	TCVL_CONTENT_Y,
	TCVL_OVERVIEW,
	TCVL_RESULTS,
};

enum tcvl_term_kind {
	TERM_NUMBER,
	TERM_NAME,
	TERM_WIDTH,
	TERM_HEIGHT,
	TERM_CANDIDATE,
	TERM_IF,
	TERM_OR,
	TERM_AND,
	TERM_LESS,
	TERM_AT_MOST,
	TERM_MORE,
	TERM_AT_LEAST,
	TERM_EQUAL,
	TERM_UNEQUAL,
	TERM_ADD,
	TERM_SUBTRACT,
	TERM_MULTIPLY,
	TERM_DIVIDE,
	TERM_QUOTIENT,
	TERM_REMAINDER,
	TERM_NEGATE,
	TERM_MIN,
	TERM_MAX,
	TERM_ABS,
	TERM_FLOOR,
	TERM_CEIL,
	TERM_ROUND,
	TERM_INT,
	TERM_SQRT,
	TERM_PICK,
	TERM_BEST,
	TERM_BISECT,
};

/*
 * A node of a formula's tree. Term 0 is not used, and ends a list.
 * @first: Its first operand; for %TERM_NAME, the index of the definition.
 * @next: The next operand of its parent.
 */
struct tcvl_term {
	u8 kind;
	u16 first;
	u16 next;
	double number;
};

/*
 * "name = formula".
 * @name: Where its name starts in the text. The formula follows the name's NUL.
 * @line: Of the recipe file, or 0.
 */
struct tcvl_definition {
	u16 name;
	u16 root;
	u32 line;
};

/*
 * Definitions, each of which may use those before it. All zero is none.
 * @results: For each result, 1 + the index of its definition; or 0.
 */
struct tcvl_formulas {
	u32 count;
	u32 terms_used;
	u32 text_used;
	u8 results[TCVL_RESULTS];
	struct tcvl_definition definitions[TCVL_MAX_NAMES];
	struct tcvl_term terms[TCVL_MAX_TERMS];
	char text[TCVL_MAX_FORMULA_TEXT];
};

extern const char *const tcvl_result_names[TCVL_RESULTS];

static inline bool tcvl_defines(const struct tcvl_formulas *formulas,
				enum tcvl_result result)
{
	return formulas && formulas->results[result];
}

static inline const char *tcvl_name_of(const struct tcvl_formulas *formulas,
				       u32 index)
{
	return formulas->text + formulas->definitions[index].name;
}

static inline const char *tcvl_formula_of(const struct tcvl_formulas *formulas,
					  u32 index)
{
	return strchr(tcvl_name_of(formulas, index), '\0') + 1;
}

/* Adds "name = formula", of @length bytes. After a refusal, discard @formulas. */
int tcvl_define(struct tcvl_formulas *formulas, const char *text, size_t length,
		u32 line);

/*
 * Gives each result that is defined for a frame of this size, as a whole number
 * within its option's range. A refusal sets @line to that of the definition.
 */
int tcvl_evaluate(const struct tcvl_formulas *formulas, u32 width, u32 height,
		  s32 results[TCVL_RESULTS], u32 *line);

#endif /* TCVL_FORMULA_H */

// SPDX-License-Identifier: MIT
/* From the text of a definition to its tree. */
#include <math.h>
#include <stdio.h>

#include "formula.h"
#include "options.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyz_"
#define DIGITS "0123456789"
#define MAX_NESTING 32

const char *const tcvl_result_names[TCVL_RESULTS] = {
	[TCVL_SIZE_WIDTH] = "size.width",
	[TCVL_SIZE_HEIGHT] = "size.height",
	[TCVL_CONTENT_WIDTH] = "content.width",
	[TCVL_CONTENT_HEIGHT] = "content.height",
	[TCVL_CONTENT_X] = "content.x",
	[TCVL_CONTENT_Y] = "content.y",
	[TCVL_OVERVIEW] = "overview",
};

/* An operator of a higher level binds more tightly. */
enum level {
	CONDITION,
	EITHER,
	BOTH,
	COMPARISON,
	SUM,
	PRODUCT,
	SIGN
};

/* An operator comes before any other that it starts with. */
static const struct infix {
	const char *text;
	u8 kind;
	u8 level;
} infixes[] = {
	{ "or", TERM_OR, EITHER },
	{ "and", TERM_AND, BOTH },
	{ "<=", TERM_AT_MOST, COMPARISON },
	{ "<", TERM_LESS, COMPARISON },
	{ ">=", TERM_AT_LEAST, COMPARISON },
	{ ">", TERM_MORE, COMPARISON },
	{ "==", TERM_EQUAL, COMPARISON },
	{ "!=", TERM_UNEQUAL, COMPARISON },
	{ "+", TERM_ADD, SUM },
	{ "-", TERM_SUBTRACT, SUM },
	{ "*", TERM_MULTIPLY, PRODUCT },
	{ "//", TERM_QUOTIENT, PRODUCT },
	{ "/", TERM_DIVIDE, PRODUCT },
	{ "%", TERM_REMAINDER, PRODUCT },
};

/* The names that are built in, and how many operands each takes. */
static const struct word {
	const char *text;
	u8 kind;
	u16 least;
	u16 most;
} words[] = {
	{ "width", TERM_WIDTH, 0, 0 },
	{ "height", TERM_HEIGHT, 0, 0 },
	{ "candidate", TERM_CANDIDATE, 0, 0 },
	{ "min", TERM_MIN, 2, TCVL_MAX_TERMS },
	{ "max", TERM_MAX, 2, TCVL_MAX_TERMS },
	{ "abs", TERM_ABS, 1, 1 },
	{ "floor", TERM_FLOOR, 1, 1 },
	{ "ceil", TERM_CEIL, 1, 1 },
	{ "round", TERM_ROUND, 1, 1 },
	{ "int", TERM_INT, 1, 1 },
	{ "sqrt", TERM_SQRT, 1, 1 },
	{ "pick", TERM_PICK, 2, TCVL_MAX_TERMS },
	{ "best", TERM_BEST, 2, 2 },
	{ "bisect", TERM_BISECT, 4, 4 },
};

/* The functions that parse return a term, or 0 once @err is set. */
struct parser {
	struct tcvl_formulas *formulas;
	const char *at;
	u32 nesting;
	int err;
};

static u16 fail(struct parser *parser, const char *complaint)
{
	struct tcvl_fault fault =
		TCVL_FAULT(INVALID, .option = "let", .value = parser->at);

	if (!parser->err)
		parser->err =
			tcvl_refuse(fault, "%s %s", complaint,
				    *parser->at ? "at '$'" : "at its end");
	return 0;
}

static int too_long(const char *what, u32 most)
{
	tcvl_say_fault(TCVL_FAULT(TOO_LARGE, .option = "let"),
		       "has more than %u %s", most, what);
	return -E2BIG;
}

static size_t name_length(const char *text)
{
	return strspn(text, LETTERS) ? strspn(text, LETTERS DIGITS ".") : 0;
}

/* Passes over @text if that comes next, and not as the start of a longer name. */
static bool accept(struct parser *parser, const char *text)
{
	size_t length = strlen(text);

	parser->at += strspn(parser->at, " ");
	if (parser->err || strncmp(parser->at, text, length) ||
	    (name_length(text) && name_length(parser->at) != length))
		return false;
	parser->at += length;
	return true;
}

static u16 new_term(struct parser *parser, u8 kind, u16 first)
{
	struct tcvl_formulas *formulas = parser->formulas;

	if (!parser->err && formulas->terms_used + 1 == TCVL_MAX_TERMS)
		parser->err = too_long("terms", formulas->terms_used);
	if (parser->err)
		return 0;

	formulas->terms[++formulas->terms_used] =
		(struct tcvl_term){ .kind = kind, .first = first };
	return formulas->terms_used;
}

/* Makes @next the operand after @term, and returns it. */
static u16 chain(struct parser *parser, u16 term, u16 next)
{
	parser->formulas->terms[term].next = next;
	return next;
}

static u16 parse(struct parser *parser, enum level level);

static u16 parse_word(struct parser *parser, const struct word *word)
{
	u16 first, last, count = 1;

	if (!word->most)
		return new_term(parser, word->kind, 0);
	if (!accept(parser, "("))
		return fail(parser, "needs (");

	first = parse(parser, CONDITION);
	for (last = first; count < word->most && accept(parser, ","); count++)
		last = chain(parser, last, parse(parser, CONDITION));
	if (count < word->least)
		return fail(parser, "needs a further operand");
	if (!accept(parser, ")"))
		return fail(parser, "needs )");
	return new_term(parser, word->kind, first);
}

static u16 parse_operand(struct parser *parser)
{
	struct tcvl_formulas *formulas = parser->formulas;
	const char *end = NULL;
	double number;
	u16 term;

	if (accept(parser, "-"))
		return new_term(parser, TERM_NEGATE, parse(parser, SIGN));
	if (accept(parser, "(")) {
		term = parse(parser, CONDITION);
		return accept(parser, ")") ? term : fail(parser, "needs )");
	}
	for (size_t i = 0; i < ARRAY_SIZE(words); i++)
		if (accept(parser, words[i].text))
			return parse_word(parser, &words[i]);
	for (u32 i = 0; i < formulas->count; i++)
		if (accept(parser, tcvl_name_of(formulas, i)))
			return new_term(parser, TERM_NAME, i);

	if (name_length(parser->at))
		return fail(parser,
			    "has a name that is not defined before it,");
	if (strspn(parser->at, DIGITS "."))
		end = tcvl_scan_real(parser->at, &number);
	if (!end)
		return fail(parser, "needs a number or a name");

	parser->at = end;
	term = new_term(parser, TERM_NUMBER, 0);
	formulas->terms[term].number = number;
	return term;
}

static const struct infix *accept_infix(struct parser *parser, enum level level)
{
	for (size_t i = 0; i < ARRAY_SIZE(infixes); i++)
		if (infixes[i].level >= level &&
		    accept(parser, infixes[i].text))
			return &infixes[i];
	return NULL;
}

/* Takes operators of @level and above. */
static u16 parse(struct parser *parser, enum level level)
{
	const struct infix *infix;
	bool compared = false;
	u16 left, test;

	if (++parser->nesting > MAX_NESTING)
		return fail(parser, "is nested too deeply");

	left = parse_operand(parser);
	while ((infix = accept_infix(parser, level))) {
		/* Python and C give a < b < c different meanings. */
		if (compared && infix->level == COMPARISON)
			fail(parser, "needs 'and' between two comparisons");
		compared = infix->level == COMPARISON;
		chain(parser, left, parse(parser, infix->level + 1));
		left = new_term(parser, infix->kind, left);
	}

	if (level == CONDITION && accept(parser, "if")) {
		test = chain(parser, left, parse(parser, EITHER));
		if (!accept(parser, "else"))
			fail(parser, "needs else");
		chain(parser, test, parse(parser, CONDITION));
		left = new_term(parser, TERM_IF, left);
	}
	parser->nesting--;
	return left;
}

/* Copies in lower case, with one space for each run of blanks and none at an end. */
static char *copy_tidily(char *to, const char *text, size_t length)
{
	const char *start = to;

	for (; length; length--, text++) {
		if (*text != ' ' && *text != '\t')
			*to++ = *text >= 'A' && *text <= 'Z' ?
					*text - 'A' + 'a' :
					*text;
		else if (to != start && to[-1] != ' ')
			*to++ = ' ';
	}
	to -= to != start && to[-1] == ' ';
	*to = '\0';
	return to + 1;
}

static int check_name(struct tcvl_formulas *formulas, const char *name)
{
	struct tcvl_fault fault =
		TCVL_FAULT(INVALID, .option = "let", .value = name);
	bool taken = false;

	if (!*name || name[name_length(name)])
		return tcvl_refuse(fault, "'$': expected name = formula");
	for (size_t i = 0; i < ARRAY_SIZE(words); i++)
		taken |= !strcmp(name, words[i].text);
	for (u32 i = 0; i < formulas->count; i++)
		taken |= !strcmp(name, tcvl_name_of(formulas, i));
	if (taken)
		return tcvl_refuse(fault, "defines '$', which is in use");

	for (u32 i = 0; i < TCVL_RESULTS; i++) {
		if (!strcmp(name, tcvl_result_names[i])) {
			formulas->results[i] = formulas->count + 1;
			return 0;
		}
	}
	/* A slip in a result's name would otherwise have no effect. */
	if (strchr(name, '.'))
		return tcvl_refuse(fault, "'$' is no part of size or content");
	return 0;
}

int tcvl_define(struct tcvl_formulas *formulas, const char *text, size_t length,
		u32 line)
{
	const char *equals = memchr(text, '=', length) ?: text + length;
	const char *rest = min(equals + 1, text + length);
	char *name = formulas->text + formulas->text_used, *formula, *end;
	struct parser parser = { .formulas = formulas };
	u16 root;

	if (formulas->count == TCVL_MAX_NAMES)
		return too_long("names", TCVL_MAX_NAMES);
	if (length + 2 > TCVL_MAX_FORMULA_TEXT - formulas->text_used)
		return too_long("bytes", TCVL_MAX_FORMULA_TEXT);

	formula = copy_tidily(name, text, equals - text);
	end = copy_tidily(formula, rest, text + length - rest);
	parser.at = formula;
	parser.err = check_name(formulas, name);
	root = parse(&parser, CONDITION);
	if (*parser.at)
		fail(&parser, "needs an operator");
	if (parser.err)
		return parser.err;

	formulas->definitions[formulas->count++] =
		(struct tcvl_definition){ formulas->text_used, root, line };
	formulas->text_used = end - formulas->text;
	return 0;
}

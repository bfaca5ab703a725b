// SPDX-License-Identifier: MIT
/* The value of a formula. Each operation gives the double that Python's does. */
#include <math.h>
#include <stdio.h>

#include "formula.h"

/* Bounds the time that a recipe can take, to about a millisecond. */
#define MAX_VISITS 100000

/*
 * One evaluation.
 * @visits: Terms so far. Past the limit, every term is NaN.
 * @known: Bit n is set if definition n is in @values, for this @candidate.
 * @invalid: A term was not finite.
 */
struct run {
	const struct tcvl_formulas *formulas;
	double width;
	double height;
	double candidate;
	u32 visits;
	bool invalid;
	u64 known;
	double values[TCVL_MAX_NAMES];
};

static double value(struct run *run, u16 term);

static u16 next(const struct run *run, u16 term)
{
	return run->formulas->terms[term].next;
}

static double named(struct run *run, u32 index)
{
	if (!(run->known & BIT_ULL(index))) {
		run->values[index] =
			value(run, run->formulas->definitions[index].root);
		run->known |= BIT_ULL(index);
	}
	return run->values[index];
}

static double value_for(struct run *run, u16 term, double candidate)
{
	double outer = run->candidate, result;

	run->candidate = candidate;
	run->known = 0;
	result = value(run, term);
	run->candidate = outer;
	run->known = 0;
	return result;
}

static double pick(struct run *run, double index, u16 term)
{
	for (u32 i = 0; term; i++, term = next(run, term))
		if (index == i)
			return value(run, term);
	return NAN;
}

static double best(struct run *run, double count, u16 score)
{
	double winner = NAN, highest = -INFINITY;

	for (u32 i = 0; i < count && !run->invalid; i++) {
		double points = value_for(run, score, i);

		if (points > highest) {
			highest = points;
			winner = i;
		}
	}
	return winner;
}

static double bisect(struct run *run, double low, u16 term)
{
	u16 third = next(run, term);
	double high = value(run, term), tolerance = value(run, third);

	while (high - low >= tolerance && !run->invalid) {
		double middle = (low + high) / 2;

		if (value_for(run, next(run, third), middle))
			low = middle;
		else
			high = middle;
	}
	return low;
}

/* The remainder has the divisor's sign. */
static double modulo(double a, double b)
{
	double rest = fmod(a, b);

	return rest && (rest < 0) != (b < 0) ? rest + b : rest;
}

static double combine(enum tcvl_term_kind kind, double a, double b)
{
	switch (kind) {
	case TERM_LESS:
		return a < b;
	case TERM_AT_MOST:
		return a <= b;
	case TERM_MORE:
		return a > b;
	case TERM_AT_LEAST:
		return a >= b;
	case TERM_EQUAL:
		return a == b;
	case TERM_UNEQUAL:
		return a != b;
	case TERM_ADD:
		return a + b;
	case TERM_SUBTRACT:
		return a - b;
	case TERM_MULTIPLY:
		return a * b;
	case TERM_DIVIDE:
		return a / b;
	case TERM_QUOTIENT:
		return rint((a - modulo(a, b)) / b);
	case TERM_REMAINDER:
		return modulo(a, b);
	case TERM_MIN:
		return fmin(a, b);
	default:
		return fmax(a, b);
	}
}

/* @a is the value of the first operand, and @rest the second operand. */
static double apply(struct run *run, enum tcvl_term_kind kind, double a,
		    u16 rest)
{
	switch (kind) {
	case TERM_OR:
		return a ?: value(run, rest);
	case TERM_AND:
		return a ? value(run, rest) : a;
	case TERM_NEGATE:
		return -a;
	case TERM_ABS:
		return fabs(a);
	case TERM_FLOOR:
		return floor(a);
	case TERM_CEIL:
		return ceil(a);
	case TERM_ROUND:
		return rint(a);
	case TERM_INT:
		return trunc(a);
	case TERM_SQRT:
		return sqrt(a);
	case TERM_PICK:
		return pick(run, a, rest);
	case TERM_BEST:
		return best(run, a, rest);
	case TERM_BISECT:
		return bisect(run, a, rest);
	default:
		for (; rest; rest = next(run, rest))
			a = combine(kind, a, value(run, rest));
		return a;
	}
}

static double unchecked_value(struct run *run, const struct tcvl_term *term)
{
	u16 first = term->first;

	switch (term->kind) {
	case TERM_NUMBER:
		return term->number;
	case TERM_NAME:
		return named(run, first);
	case TERM_WIDTH:
		return run->width;
	case TERM_HEIGHT:
		return run->height;
	case TERM_CANDIDATE:
		return run->candidate;
	case TERM_IF:
		return value(run, value(run, next(run, first)) ?
					  first :
					  next(run, next(run, first)));
	default:
		return apply(run, term->kind, value(run, first),
			     next(run, first));
	}
}

static double value(struct run *run, u16 term)
{
	double result = NAN;

	if (!run->invalid && ++run->visits <= MAX_VISITS)
		result = unchecked_value(run, &run->formulas->terms[term]);
	run->invalid |= !isfinite(result);
	return result;
}

static int check_result(const struct run *run, enum tcvl_result result,
			double number)
{
	static const struct {
		s32 least;
		s32 most;
	} ranges[TCVL_RESULTS] = {
		[TCVL_SIZE_WIDTH] = { 1, TCV_MAX_SIZE },
		[TCVL_SIZE_HEIGHT] = { 1, TCV_MAX_SIZE },
		[TCVL_CONTENT_WIDTH] = { 1, TCV_MAX_CONTENT },
		[TCVL_CONTENT_HEIGHT] = { 1, TCV_MAX_CONTENT },
		[TCVL_CONTENT_X] = { -TCV_MAX_OFFSET, TCV_MAX_OFFSET },
		[TCVL_CONTENT_Y] = { -TCV_MAX_OFFSET, TCV_MAX_OFFSET },
		[TCVL_OVERVIEW] = { 0, 1 },
	};
	s32 least = ranges[result].least, most = ranges[result].most;
	const char *name = tcvl_result_names[result];
	char text[32];
	struct tcvl_fault fault =
		TCVL_FAULT(INVALID, .option = "let", .value = text);

	if (!run->invalid && number == rint(number) && number >= least &&
	    number <= most)
		return 0;

	snprintf(text, sizeof(text), "%.10g", number);
	if (run->visits > MAX_VISITS) {
		tcvl_say_fault(TCVL_FAULT(TOO_LARGE, .option = "let"),
			       "%s takes more than %u operations", name,
			       MAX_VISITS);
		return -E2BIG;
	}
	if (run->invalid)
		return tcvl_refuse(fault,
				   "%s has no finite value for %.0fx%.0f", name,
				   run->width, run->height);

	if (number > most)
		fault.reason = TINYCV_REASON_TOO_LARGE;
	tcvl_say_fault(fault,
		       "%s is $ for %.0fx%.0f; it has to be whole, %d to %d",
		       name, run->width, run->height, least, most);
	return number > most ? -E2BIG : -EINVAL;
}

int tcvl_evaluate(const struct tcvl_formulas *formulas, u32 width, u32 height,
		  s32 results[TCVL_RESULTS], u32 *line)
{
	struct run run = { .formulas = formulas,
			   .width = width,
			   .height = height,
			   .candidate = NAN };

	for (u32 i = 0; i < TCVL_RESULTS; i++) {
		u32 index = formulas->results[i];
		double number;
		int err;

		if (!index--)
			continue;

		number = named(&run, index);
		err = check_result(&run, i, number);
		if (err) {
			*line = formulas->definitions[index].line;
			return err;
		}
		results[i] = (s32)number;
	}
	return 0;
}

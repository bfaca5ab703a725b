// SPDX-License-Identifier: MIT
/* The values of options, as text and as numbers. */
#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "../argument.h"
#include "options.h"

#define BLANKS " \t"
#define DIGITS "0123456789"
#define NUMBER_TEXT 26

/*
 * Numbers have a decimal point in every locale. Both glibc and musl keep the C
 * locale as a static object, so this allocates nothing and cannot fail.
 */
static locale_t enter_c_locale(void)
{
	return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static void leave_c_locale(locale_t before)
{
	freelocale(uselocale(before));
}

static const char *number_text(char text[NUMBER_TEXT], double number)
{
	locale_t before = enter_c_locale();

	for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++)
		if (snprintf(text, NUMBER_TEXT, "%.*g", digits, number) &&
		    strtod(text, NULL) == number)
			break;
	leave_c_locale(before);
	return text;
}

const char *tcvl_value_text(char text[TCVL_VALUE_TEXT],
			    const struct tcvl_option *option,
			    const struct tinycv_value *value)
{
	bool rect = option->info.kind == TINYCV_OPTION_RECT &&
		    value->count == 4;
	bool size = option->info.kind == TINYCV_OPTION_SIZE;
	u32 count = size && value->count == 1 ? 2 : value->count;
	const char *name = tcvl_is_off(option, value) ?
				   "none" :
				   tcvl_choice_name(option, value->at[0]);
	char *at = text, number[NUMBER_TEXT];

	if (!count || name)
		stpcpy(text, count ? name : "none");

	for (u32 i = 0; !name && i < min(count, TINYCV_MAX_NUMBERS); i++) {
		u32 index = value->count == 1 ? 0 : rect ? (i + 2) % 4 : i;

		if (rect && i > 1)
			at = stpcpy(at, signbit(value->at[index]) ? "" : "+");
		else if (i)
			*at++ = rect || size ? 'x' : ',';
		at = stpcpy(at, number_text(number, value->at[index]));
	}
	return text;
}

/* The text of a refusal is the user's if there is any, and else made of @value. */
struct subject {
	const struct tcvl_option *option;
	const struct tinycv_value *value;
	const char *text;
};

static int complain(const struct subject *subject, enum tinycv_reason reason,
		    const char *complaint, const char *limit)
{
	char text[TCVL_VALUE_TEXT];
	struct tcvl_fault fault = {
		.reason = reason,
		.option = subject->option->info.name,
		.value = subject->text ?:
					 tcvl_value_text(text, subject->option,
							 subject->value),
		.limit = reason == TINYCV_REASON_INVALID ? NULL : limit,
	};

	tcvl_say_fault(fault, "'$': %s%s", complaint, limit);
	tcvl_last_failure()->spelling = TINYCV_SPELL_OPTIONS;
	return -EINVAL;
}

static int wanted(const struct subject *subject, const char *what)
{
	return complain(subject, TINYCV_REASON_INVALID, "expected ", what);
}

static int malformed(const struct subject *subject)
{
	const struct tinycv_option *info = &subject->option->info;

	if (info->kind == TINYCV_OPTION_SIZE)
		return wanted(subject, "WxH, such as 3x2, or one number");
	if (info->kind == TINYCV_OPTION_RECT)
		return wanted(subject,
			      "WxH+X+Y, such as 64x48+10+0 or 64x48-10+0");
	if (info->kind == TINYCV_OPTION_MAP)
		return wanted(subject,
			      "no text; give the map beside the recipe");
	if (subject->option->list || info->kind == TINYCV_OPTION_TEXT)
		return wanted(subject, tinycv_option_form(info));
	if (subject->option->flags & TCVL_RATIO)
		return wanted(subject, "X:Y, such as 64:45");
	if (info->kind == TINYCV_OPTION_INTEGERS)
		return wanted(subject,
			      info->counts == BIT(1) ?
				      "a whole number" :
				      "whole numbers with commas between");
	return wanted(subject, info->counts == BIT(1) ?
				       "a number, such as 0.5" :
				       "numbers with commas between");
}

static int check_count(const struct subject *subject)
{
	u32 counts = subject->option->info.counts,
	    count = subject->value->count;
	u32 least, most = 31 - __builtin_clz(counts | 1);
	const char *form = subject->option->form;
	char what[64];

	if (count <= most && counts & BIT(count))
		return 0;
	if (most == 1 || subject->option->info.kind >= TINYCV_OPTION_SIZE ||
	    subject->option->flags & TCVL_RATIO)
		return malformed(subject);

	/* Name the first run of counts, or else the only two. */
	least = __builtin_ctz(counts);
	if (counts & BIT(least + 1))
		most = __builtin_ctz(counts + BIT(least)) - 1;
	if (least == most)
		snprintf(what, sizeof(what), "%u numbers: %s", most, form);
	else
		snprintf(what, sizeof(what), "%u %s %u numbers: %s", least,
			 counts & BIT(least + 1) && most > least + 1 ? "to" :
								       "or",
			 most, form);
	return wanted(subject, what);
}

static int check_number(const struct subject *subject, u32 index)
{
	const struct tcvl_option *option = subject->option;
	bool offset = option->info.kind == TINYCV_OPTION_RECT && index < 2;
	double least = offset ? -TCV_MAX_OFFSET : option->info.least;
	double most = offset ? TCV_MAX_OFFSET : option->info.most;
	double number = subject->value->at[index];
	char limit[NUMBER_TEXT];
	int err;

	if (option->flags & TCVL_ANY_FLOAT ||
	    (!subject->text && tcvl_is_off(option, subject->value)))
		return 0;
	if (option->list)
		return tcvl_choice_name(option, number) ? 0 :
							  malformed(subject);
	if (!isfinite(number))
		return wanted(subject, "finite numbers");
	if (option->info.kind != TINYCV_OPTION_REALS && number != floor(number))
		return malformed(subject);
	if (option->flags & TCVL_NOT_ZERO && number == 0)
		return complain(subject, TINYCV_REASON_INVALID,
				"it may not be 0", "");
	if (number >= least && number <= most)
		return 0;

	if (number < least)
		err = complain(subject, TINYCV_REASON_TOO_SMALL,
			       "the least is ", number_text(limit, least));
	else
		err = complain(subject, TINYCV_REASON_TOO_LARGE, "the most is ",
			       number_text(limit, most));
	return option->flags & TCVL_LIMITED && (offset || number > most) ?
		       -E2BIG :
		       err;
}

static int check(const struct tcvl_option *option, struct tinycv_value *value,
		 const char *text)
{
	const struct subject subject = { option, value, text };
	int err = value->count ? check_count(&subject) : 0;

	for (u32 i = 0; !err && i < value->count; i++)
		err = check_number(&subject, i);
	for (u32 i = value->count; !err && i < TINYCV_MAX_NUMBERS; i++)
		value->at[i] = value->count == 1 &&
					       option->info.counts >> (i + 1) ?
				       value->at[0] :
				       0;
	return err;
}

int tinycv_option_check(const struct tinycv_option *option,
			struct tinycv_value *value)
{
	int err = tcvl_need(option, "option") ?: tcvl_need(value, "value");

	if (!err)
		err = tcvl_check_reserved("value", value->reserved);
	return err ?: check(tcvl_option_of(option), value, NULL);
}

static bool scan_choice(const struct tinycv_option *option, const char *text,
			struct tinycv_value *value)
{
	struct tinycv_choice choice;

	for (u32 i = 0; (choice = tinycv_option_choice(option, i)).name; i++) {
		bool found = tcvl_same_word(text, choice.name);

		while (!found && *choice.aliases)
			found = tcvl_same_word(text, *choice.aliases++);
		if (found) {
			*value =
				(struct tinycv_value){ 1, 0, { choice.value } };
			return true;
		}
	}
	return false;
}

/* Returns what follows the number, or NULL. strtod() would take 0x2 as hex. */
static const char *scan_side(const char *text, bool has_sign, double *number)
{
	bool negative = *text == '-';

	if (negative || *text == '+')
		text += 1 + strspn(text + 1, BLANKS);
	else if (has_sign)
		return NULL;
	if (!strspn(text, DIGITS))
		return NULL;

	for (*number = 0; *text >= '0' && *text <= '9'; text++)
		*number = *number * 10 + (negative ? '0' - *text : *text - '0');
	return text;
}

const char *tcvl_scan_real(const char *text, double *number)
{
	locale_t before = enter_c_locale();
	bool overflows;
	char *end;

	errno = 0;
	*number = strtod(text, &end);
	overflows = errno == ERANGE && isinf(*number);
	leave_c_locale(before);
	return end == text || overflows ? NULL : end;
}

static const char *scan_fraction(const char *text, double *number)
{
	double divisor;

	text = tcvl_scan_real(text, number);
	if (!text || text[strspn(text, BLANKS)] != '/')
		return text;

	text = tcvl_scan_real(strchr(text, '/') + 1, &divisor);
	if (!text || divisor == 0)
		return NULL;
	*number /= divisor;
	return text;
}

static bool scan_numbers(const struct tcvl_option *option, const char *text,
			 struct tinycv_value *value)
{
	bool rect = option->info.kind == TINYCV_OPTION_RECT;
	bool sides = rect || option->info.kind == TINYCV_OPTION_SIZE;
	const char *marks = option->flags & TCVL_RATIO ? ":/," : ",";
	/* A model card's list may be pasted with its brackets. */
	const char *end = sides	       ? "" :
			  *text == '[' ? "]" :
			  *text == '(' ? ")" :
					 "";

	text += strlen(end);

	for (u32 i = 0; i < (rect ? 4 : TINYCV_MAX_NUMBERS); i++) {
		double *number = &value->at[rect ? (i + 2) % 4 : i];

		text += strspn(text, BLANKS);
		if (sides)
			text = scan_side(text, rect && i > 1, number);
		else if (option->info.kind == TINYCV_OPTION_REALS)
			text = scan_fraction(text, number);
		else
			text = tcvl_scan_real(text, number);
		if (!text)
			return false;

		value->count++;
		text += strspn(text, BLANKS);
		if (!strcmp(text, end))
			return true;
		if (!*text)
			return false;
		if (!(rect && i) && !strchr(sides ? "xX" : marks, *text++))
			return false;
	}
	return false;
}

int tinycv_option_parse(const struct tinycv_option *option, const char *text,
			struct tinycv_value *value)
{
	const struct tcvl_option *row = tcvl_option_of(option);
	int err = tcvl_need(option, "option") ?: tcvl_need(value, "value");

	if (err)
		return err;

	*value = (struct tinycv_value){};
	if (!text)
		return 0;
	if (tcvl_same_word(text, "none")) {
		if (row->flags & TCVL_MAY_BE_OFF)
			*value = (struct tinycv_value){ 1, 0, { TCVL_NONE } };
		return 0;
	}
	if (row->list ? scan_choice(option, text, value) :
			scan_numbers(row, text, value))
		return check(row, value, text);
	return malformed(&(struct subject){ row, value, text });
}

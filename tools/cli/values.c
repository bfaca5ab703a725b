// SPDX-License-Identifier: MIT
/* The arguments of options. The caller says which option a failure is about. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "failure.h"
#include "request.h"
#include "shape.h"

/* Reads digits, and moves past them. */
static int scan_digits(const char **text, uint32_t *number,
		       const char *expected)
{
	const char *start = *text;
	unsigned long long whole;
	char *end;

	if (*start == '-' && isdigit((unsigned char)start[1]))
		return misuse("a number may not be negative");
	if (!isdigit((unsigned char)*start))
		return misuse("expected %s", expected);

	whole = strtoull(start, &end, 10);
	if (whole > UINT32_MAX)
		return misuse("%.*s is too large", (int)(end - start), start);
	*number = whole;
	*text = end;
	return 0;
}

static int expect(const char **text, char separator, const char *expected)
{
	if (tolower((unsigned char)*(*text)++) != separator)
		return misuse("expected %s", expected);
	return 0;
}

/* Reads @count whole numbers with @separator between, or one for them all. */
static int scan(const char *text, char separator, uint32_t *numbers,
		unsigned int count, const char *expected)
{
	bool single;

	if (scan_digits(&text, numbers, expected))
		return MISUSED;

	single = !*text;
	for (unsigned int i = 1; i < count; i++) {
		numbers[i] = numbers[0];
		if (!single && (expect(&text, separator, expected) ||
				scan_digits(&text, &numbers[i], expected)))
			return MISUSED;
	}
	return expect(&text, '\0', expected);
}

/* Reads a sign, which may be left out unless @signed_only, and digits. */
static int scan_signed(const char **text, bool signed_only, int64_t *number,
		       const char *expected)
{
	bool negative = **text == '-';
	uint32_t digits = 0;
	int err;

	if (negative || **text == '+')
		++*text;
	else if (signed_only)
		return misuse("expected %s", expected);

	err = scan_digits(text, &digits, expected);
	*number = negative ? -(int64_t)digits : digits;
	return err;
}

static int check_area(uint32_t width, uint32_t height)
{
	if (!width || !height)
		return misuse("the width and the height must be at least 1");
	return 0;
}

int parse_text(const char *text, struct value *value)
{
	value->text = text;
	return *text ? 0 : misuse("it is empty");
}

int parse_number(const char *text, struct value *value)
{
	return scan(text, '\0', &value->number, 1, "a whole number");
}

int parse_count(const char *text, struct value *value)
{
	int err = parse_number(text, value);

	return err || value->number ? err : misuse("it must be at least 1");
}

int parse_integer(const char *text, struct value *value)
{
	const char *expected = "a whole number";
	int64_t number;

	if (scan_signed(&text, false, &number, expected) ||
	    expect(&text, '\0', expected))
		return MISUSED;
	value->integer = number;
	return value->integer == number ? 0 : misuse("it is too large");
}

int parse_size(const char *text, struct value *value)
{
	uint32_t at[2] = {};
	int err = scan(text, 'x', at, 2, "WxH, such as 3x2, or one number");

	value->size = (struct size){ .width = at[0], .height = at[1] };
	return err ?: check_area(at[0], at[1]);
}

int parse_rect(const char *text, struct value *value)
{
	const char *expected = "WxH+X+Y, such as 64x48+10+0 or 64x48-10+0";
	struct rect *rect = &value->rect;

	if (scan_digits(&text, &rect->width, expected) ||
	    expect(&text, 'x', expected) ||
	    scan_digits(&text, &rect->height, expected) ||
	    scan_signed(&text, true, &rect->x, expected) ||
	    scan_signed(&text, true, &rect->y, expected) ||
	    expect(&text, '\0', expected))
		return MISUSED;
	return check_area(rect->width, rect->height);
}

int parse_edges(const char *text, struct value *value)
{
	uint32_t at[4] = {};
	int err = scan(text, ',', at, 4,
		       "T,R,B,L, such as 1,2,1,2, or one number");

	value->edges = (struct tinycv_edges){
		.top = at[0],
		.right = at[1],
		.bottom = at[2],
		.left = at[3],
	};
	return err;
}

static int parse_numbers(const char *text, unsigned int most,
			 struct value *value)
{
	struct numbers *numbers = &value->numbers;
	char *end;

	do {
		double number;

		errno = 0;
		number = strtod(text, &end);
		if (end == text || (*end && *end != ','))
			return misuse("expected numbers with commas between");
		if (errno == ERANGE && isinf(number))
			return misuse("a number is too large");
		if (numbers->count == most)
			return misuse("more than %u number%s", most,
				      most > 1 ? "s" : "");
		numbers->at[numbers->count++] = number;
		text = end + 1;
	} while (*end);

	for (unsigned int i = 1; numbers->count == 1 && i < MAX_NUMBERS; i++)
		numbers->at[i] = numbers->at[0];
	return 0;
}

static int parse_finite(const char *text, unsigned int most,
			struct value *value)
{
	int err = parse_numbers(text, most, value);

	for (unsigned int i = 0; !err && i < value->numbers.count; i++)
		if (!isfinite(value->numbers.at[i]))
			return misuse("the numbers must be finite");
	return err;
}

int parse_constants(const char *text, struct value *value)
{
	return parse_numbers(text, RGBA_CHANNELS, value);
}

int parse_scale(const char *text, struct value *value)
{
	int err = parse_finite(text, 1, value);

	if (!err && value->numbers.at[0] <= 0)
		return misuse("it must be more than 0");
	return err;
}

int parse_sigmas(const char *text, struct value *value)
{
	return parse_finite(text, 2, value);
}

int parse_transform(const char *text, struct value *value)
{
	int err = parse_finite(text, MAX_NUMBERS, value);

	if (!err && value->numbers.count != MAX_NUMBERS)
		return misuse("expected six numbers");
	return err;
}

int parse_means(const char *text, struct value *value)
{
	const struct numbers *numbers = &value->numbers;
	int err = parse_finite(text, MAX_NUMBERS, value);

	if (!err && numbers->count != 1 && numbers->count != RGB_CHANNELS)
		return misuse("expected one number or three");
	return err;
}

int parse_divisors(const char *text, struct value *value)
{
	int err = parse_means(text, value);

	for (unsigned int i = 0; !err && i < value->numbers.count; i++)
		if (value->numbers.at[i] == 0)
			return misuse("a divisor may not be 0");
	return err;
}

int check_bytes(const struct value *value)
{
	for (unsigned int i = 0; i < value->numbers.count; i++) {
		double number = value->numbers.at[i];

		if (!(number >= 0 && number <= UINT8_MAX) ||
		    number != (uint8_t)number)
			return misuse("expected whole numbers from 0 to 255");
	}
	return 0;
}

int parse_colour(const char *text, struct value *value)
{
	return parse_means(text, value) ?: check_bytes(value);
}

// SPDX-License-Identifier: MIT
/* The arguments of options. The caller says which option a failure is about. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "failure.h"
#include "request.h"
#include "tensor.h"

/* Reads whole numbers, one more than @separators has characters. */
static int scan(const char *text, const char *separators, uint32_t *numbers,
		const char *expected)
{
	for (;; text++, separators++) {
		unsigned long long number;
		char *end;

		if (*text == '-' && isdigit((unsigned char)text[1]))
			return misuse("a number may not be negative");
		if (!isdigit((unsigned char)*text))
			return misuse("expected %s", expected);

		number = strtoull(text, &end, 10);
		if (number > UINT32_MAX)
			return misuse("%.*s is too large", (int)(end - text),
				      text);
		*numbers++ = number;

		text = end;
		if (tolower((unsigned char)*text) != *separators)
			return misuse("expected %s", expected);
		if (!*text)
			return 0;
	}
}

static int check_area(const uint32_t numbers[2])
{
	if (!numbers[0] || !numbers[1])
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
	return scan(text, "", &value->number, "a whole number");
}

int parse_count(const char *text, struct value *value)
{
	int err = parse_number(text, value);

	return err || value->number ? err : misuse("it must be at least 1");
}

int parse_size(const char *text, struct value *value)
{
	uint32_t at[2] = {};
	int err = scan(text, "x", at, "WxH, such as 3x2");

	value->size = (struct size){ .width = at[0], .height = at[1] };
	return err ?: check_area(at);
}

int parse_rect(const char *text, struct value *value)
{
	uint32_t at[4] = {};
	int err = scan(text, "x++", at, "WxH+X+Y, such as 64x48+10+0");

	value->rect = (struct tinycv_rect){
		.width = at[0],
		.height = at[1],
		.x = at[2],
		.y = at[3],
	};
	return err ?: check_area(at);
}

int parse_edges(const char *text, struct value *value)
{
	uint32_t at[4] = {};
	int err = scan(text, ",,,", at, "T,R,B,L, such as 1,1,1,1");

	value->edges = (struct tinycv_edges){
		.top = at[0],
		.right = at[1],
		.bottom = at[2],
		.left = at[3],
	};
	return err;
}

int parse_numbers(const char *text, struct value *value)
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
		if (numbers->count == MAX_NUMBERS)
			return misuse("more than %u numbers", MAX_NUMBERS);
		numbers->at[numbers->count++] = number;
		text = end + 1;
	} while (*end);

	for (unsigned int i = 1; numbers->count == 1 && i < MAX_NUMBERS; i++)
		numbers->at[i] = numbers->at[0];
	return 0;
}

int parse_means(const char *text, struct value *value)
{
	const struct numbers *numbers = &value->numbers;
	int err = parse_numbers(text, value);

	if (err)
		return err;
	if (numbers->count != 1 && numbers->count != RGB_CHANNELS)
		return misuse("expected one number or three");
	for (unsigned int i = 0; i < numbers->count; i++)
		if (!isfinite(numbers->at[i]))
			return misuse("the numbers must be finite");
	return 0;
}

int parse_divisors(const char *text, struct value *value)
{
	int err = parse_means(text, value);

	for (unsigned int i = 0; !err && i < value->numbers.count; i++)
		if (value->numbers.at[i] == 0)
			return misuse("a divisor may not be 0");
	return err;
}

int parse_colour(const char *text, struct value *value)
{
	int err = parse_means(text, value);

	for (unsigned int i = 0; !err && i < value->numbers.count; i++) {
		double number = value->numbers.at[i];

		if (number < 0 || number > UINT8_MAX ||
		    number != (uint8_t)number)
			return misuse("expected whole numbers from 0 to 255");
	}
	return err;
}

/* SPDX-License-Identifier: MIT */
/* The values of options, as text and as numbers. */
#ifndef TCVL_VALUES_H
#define TCVL_VALUES_H

#include "options.h"

/* Holds any value: its numbers with 17 digits, signs, exponents and commas. */
#define TCVL_VALUE_TEXT (TINYCV_MAX_NUMBERS * 26)

/* Writes @value so that it reads back to the same bits. Returns @text. */
const char *tcvl_value_text(char text[TCVL_VALUE_TEXT],
			    const struct tcvl_option *option,
			    const struct tinycv_value *value);

#endif /* TCVL_VALUES_H */

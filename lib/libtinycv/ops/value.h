/* SPDX-License-Identifier: MIT */
/* From numbers to elements. */
#ifndef TCVL_VALUE_H
#define TCVL_VALUE_H

#include "core.h"

/* The bits of @number in a known @type. False if the type cannot hold it. */
bool tcvl_element_bits(double number, u32 type, u32 *bits);

/*
 * Fills in a letterbox table of u8, s8, f16 or f32. Every @stddev is finite and
 * not zero, and every @mean finite.
 */
void tcvl_fill_table(void *table, u32 type, const double mean[3],
		     const double stddev[3]);

#endif /* TCVL_VALUE_H */

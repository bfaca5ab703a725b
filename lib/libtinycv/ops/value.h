/* SPDX-License-Identifier: MIT */
/* From numbers to elements. */
#ifndef TCVL_VALUE_H
#define TCVL_VALUE_H

#include "core.h"

/* The bits of @number in a known @type. False if the type cannot hold it. */
bool tcvl_element_bits(double number, u32 type, u32 *bits);

/* Sets an entry in a table of u8, s8, f16 or f32. It rounds and saturates. */
void tcvl_store_entry(u8 *table, u32 type, size_t index, double number);

#endif /* TCVL_VALUE_H */

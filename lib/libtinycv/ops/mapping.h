/* SPDX-License-Identifier: MIT */
/* Numbers as elements, and what the values 0 to 255 become in a tensor. */
#ifndef TCVL_MAPPING_H
#define TCVL_MAPPING_H

#include "../argument.h"

/* The members of the same names in those operations' options. */
struct tcvl_mapping {
	const double *mean;
	const double *stddev;
	const double *scale;
	const void *table;
	s32 zero_point;
};

#define TCVL_MAPPING(opts)                                                    \
	(&(struct tcvl_mapping){ (opts)->mean, (opts)->stddev, (opts)->scale, \
				 (opts)->table, (opts)->zero_point })

/*
 * Checks @mapping, and sets @table to the caller's, to NULL if none is needed,
 * or to the %TCV_MAX_TABLE bytes at @room. What is wrong with @dst is left for
 * the task's check to name.
 */
int tcvl_choose_table(const struct tcvl_mapping *mapping,
		      const struct tinycv_image *dst, u8 *room,
		      const void **table);

/* The bits of @number in a known @type. False if the type cannot hold it. */
bool tcvl_element_bits(double number, u32 type, u32 *bits);

#endif /* TCVL_MAPPING_H */

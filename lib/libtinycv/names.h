/* SPDX-License-Identifier: MIT */
/* The words for enumerators, which options and messages share. */
#ifndef TCVL_NAMES_H
#define TCVL_NAMES_H

#include <tinycv_recipe.h>

#include "core.h"

enum tcvl_list {
	TCVL_NO_LIST,
	TCVL_FORMATS,
	TCVL_FILTERS,
	TCVL_OPS,
	TCVL_ENGINES,
	TCVL_TYPES,
	TCVL_COORDS,
	TCVL_MATRICES,
	TCVL_RANGES,
	TCVL_POOL_MODES,
	TCVL_BORDER_MODES,
	TCVL_FITS,
	TCVL_ALIGNMENTS,
	TCVL_ANGLES,
	TCVL_FLIPS,
	TCVL_OVERVIEWS,
	TCVL_LAYOUTS,
	TCVL_FIELD_ORDERS,
	TCVL_TRUTHS,
};

/* The name is NULL past the end. In the list of an enum, @index is the value. */
struct tinycv_choice tcvl_choice(enum tcvl_list list, u64 index);

/* The format with the channels of @format in a plane each, or none. */
u32 tcvl_planar_format(u32 format);

#endif /* TCVL_NAMES_H */

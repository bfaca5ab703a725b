/* SPDX-License-Identifier: MIT */
/* A checked recipe as the options of its operation's call. */
#ifndef TCVL_CALLS_H
#define TCVL_CALLS_H

#include "../ops/batch.h"
#include "recipe.h"

#define QUARTER_TURN 90

/* These read the options of the variable "recipe". */
#define NUMBER(id, index) tcvl_number(recipe, OPT_##id, index)
#define FLAG(id, bit) (tcvl_has(recipe, OPT_##id) ? (bit) : 0)
#define REALS(id) \
	(tcvl_has(recipe, OPT_##id) ? recipe->values[OPT_##id].at : NULL)
#define FOUR(id)                                                           \
	{                                                                  \
		NUMBER(id, 0), NUMBER(id, 1), NUMBER(id, 2), NUMBER(id, 3) \
	}

/* To the calls a zero point of 0 is none, which would leave s8 its mean. */
static inline const double *tcvl_scale_of(const struct tinycv_recipe *recipe)
{
	static const double one = 1;

	return REALS(SCALE) ?: (tcvl_has(recipe, OPT_ZERO_POINT) ? &one : NULL);
}

/* The lens of a recipe that has the option "camera". */
struct tinycv_lens tcvl_lens_of(const struct tinycv_recipe *recipe);

struct tinycv_warp_opts tcvl_warp_opts(const struct tinycv_recipe *recipe);
struct tinycv_pool_opts tcvl_pool_opts(const struct tinycv_recipe *recipe);

/* Makes the call of any operation but letterbox, which has a plan. */
int tcvl_call(const struct tinycv_recipe *recipe, struct tcvl_target target,
	      const struct tinycv_image *src, const struct tinycv_image *dst);

/* Checks the mapping of values, for a source of @src_type. */
int tcvl_check_mapping(const struct tinycv_recipe *recipe, u32 src_type);

#endif /* TCVL_CALLS_H */

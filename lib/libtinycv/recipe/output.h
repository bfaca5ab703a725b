/* SPDX-License-Identifier: MIT */
/* What a recipe makes of a frame. */
#ifndef TCVL_OUTPUT_H
#define TCVL_OUTPUT_H

#include "recipe.h"

/*
 * Checks the recipe, and describes its result in @dst. @frame receives @src,
 * with the format that the recipe takes it to have.
 */
int tcvl_output(const struct tinycv_recipe *recipe,
		const struct tinycv_image *src, struct tinycv_image *frame,
		struct tinycv_image *dst);

#endif /* TCVL_OUTPUT_H */

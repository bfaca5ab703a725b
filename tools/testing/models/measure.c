// SPDX-License-Identifier: MIT
/*
 * measure RECIPE WIDTH HEIGHT...
 *
 * For each size of frame, prints the size of the last step's content and that of
 * its canvas, or zeros if the recipe refuses it. No pixel is touched.
 */
#include <stdio.h>
#include <stdlib.h>
#include <tinycv_recipe.h>

int main(int argc, char **argv)
{
	struct tinycv_recipe *recipe;

	if (argc < 2 || tinycv_recipe_load(argv[1], TINYCV_ANY_OP, &recipe))
		return 1;

	for (int i = 2; i + 1 < argc; i += 2) {
		struct tinycv_image frame = {
			.width = strtoul(argv[i], NULL, 10),
			.height = strtoul(argv[i + 1], NULL, 10),
			.format = TINYCV_FORMAT_RGB,
		};
		struct tinycv_geometry geometry;
		struct tinycv_tensor_info info;

		if (tinycv_recipe_tensor(recipe, &frame, &info) ||
		    tinycv_recipe_geometry(recipe, &frame, TINYCV_ALL_TILES,
					   &geometry))
			puts("0 0 0 0");
		else
			printf("%u %u %u %u\n",
			       geometry.placement.content.width,
			       geometry.placement.content.height, info.width,
			       info.height);
	}
	tinycv_recipe_destroy(recipe);
	return 0;
}

/* SPDX-License-Identifier: MIT */
/* The file of positions that remap takes. */
#ifndef CLI_MAP_H
#define CLI_MAP_H

#include <tinycv_recipe.h>

/* Reads an HxWx2 array of any numbers, and makes it the recipe's map. */
int load_map(const char *path, struct tinycv_recipe *recipe);

#endif /* CLI_MAP_H */

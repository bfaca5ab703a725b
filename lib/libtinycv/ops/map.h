/* SPDX-License-Identifier: MIT */
/* The caller's map for a remap. */
#ifndef TCVL_MAP_H
#define TCVL_MAP_H

#include "positions.h"

/*
 * It keeps the caller's floats, since an interlaced frame needs other positions.
 * @refs: The caller's, and one for each recipe.
 * @at: x and y for each pixel.
 */
struct tinycv_map {
	atomic_uint refs;
	struct tcvl_lease *lease;
	u32 width;
	u32 height;
	float at[];
};

/* Takes a reference to @map, which may be NULL. tinycv_map_destroy() drops it. */
static inline struct tinycv_map *tcvl_map_get(const struct tinycv_map *map)
{
	struct tinycv_map *shared = (struct tinycv_map *)map;

	if (shared)
		shared->refs++;
	return shared;
}

void tcvl_map_positions(struct tcvl_positions *positions,
			const struct tinycv_map *map);

#endif /* TCVL_MAP_H */

/* SPDX-License-Identifier: MIT */
/* The positions of a remap: what they are made from, and getting them to a task. */
#ifndef TCVL_POSITIONS_H
#define TCVL_POSITIONS_H

#include "../memory/map_cache.h"
#include "batch.h"
#include "matrix.h"

/*
 * All that some positions depend on. Its bytes are their key in a context's cache,
 * so start from tcvl_positions_init().
 * @row: Computes row @y, in which NaN lies outside the source. The members from
 *	@map on are for it to use.
 * @lease: That of @map.
 * @fields: Those of the source, whose first alone is read.
 * @fleeting: No later call is likely to ask for the same, so it is not kept.
 */
struct tcvl_positions {
	void (*row)(const struct tcvl_positions *positions, u32 y,
		    struct tcvl_xy *out);
	struct tcvl_lease *lease;
	u32 width;
	u32 height;
	u32 fields;
	bool fleeting;
	const struct tinycv_map *map;
	struct tcvl_xy origin;
	struct tcvl_matrix matrix;
	struct tcvl_area bounds;
	struct tcvl_area shown;
	struct tinycv_lens lens;
	double limit;
};

static inline void tcvl_positions_init(struct tcvl_positions *positions,
				       u32 width, u32 height)
{
	memset(positions, 0, sizeof(*positions));
	positions->width = width;
	positions->height = height;
}

/*
 * Makes a bound warp of @src a remap, and has it hold its positions. The task is
 * checked before any are computed.
 */
int tcvl_bind_positions(struct tcv_task *task, struct tinycv *ctx,
			struct tcvl_positions *positions,
			const struct tinycv_image *src);

/* Runs a warp as a remap, or adds it to a batch. */
int tcvl_send_remap(struct tcvl_target target, struct tcv_task *task,
		    struct tcvl_positions *positions,
		    const struct tinycv_image *src,
		    const struct tinycv_image *dst);

/*
 * Positions through the lens of @view, for the pixels of its tensor that lie in
 * @content.
 */
void tcvl_lens_positions(struct tcvl_positions *positions,
			 const struct tinycv_view *view,
			 struct tinycv_rect content);

#endif /* TCVL_POSITIONS_H */

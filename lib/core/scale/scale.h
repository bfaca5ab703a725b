/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Puts a scaled picture in a destination, with bars around it. */
#ifndef TCV_SCALE_H
#define TCV_SCALE_H

#include "stage.h"

/**
 * struct tcv_placing - A checked job for that
 * @scaling: The picture. Its window is worked out here.
 * @x: The column of the destination at which the picture starts.
 * @y: Likewise the row.
 * @width: Columns of the destination.
 * @height: Its rows.
 */
struct tcv_placing {
	struct tcv_scaling scaling;
	s32 x;
	s32 y;
	u32 width;
	u32 height;
};

/* As the members of &struct tcv_op. */
void tcv_scale_needs(struct tcv_placing *job, struct tcv_needs *needs);
void tcv_scale_plan(struct tcv_placing *job, const struct tcv_kernels *kernels,
		    u64 *arena);
void tcv_scale_open(void *cursor, const void *plan,
		    const struct tcv_band *band);
void tcv_scale_start(void *cursor);
bool tcv_scale_run(void *cursor, s32 *budget);

#endif /* TCV_SCALE_H */

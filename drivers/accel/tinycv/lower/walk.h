/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Which source pixels an output column, or an output row, is made from. */
#ifndef TINYCV_WALK_H
#define TINYCV_WALK_H

#include "pool/window.h"
#include "resize/filters/axis.h"

#define TINYCV_FILL_FIRST 0x1
#define TINYCV_FILL_REST 0x2
#define TINYCV_FILL_ALL (TINYCV_FILL_FIRST | TINYCV_FILL_REST)

/**
 * struct tinycv_taps - The source of one output, along one axis
 * @first: The first pixel. It is -1 if that is the fill and the next is pixel 0.
 * @count: The number of taps, which lie &tinycv_walk.step apart.
 * @weight: The second tap's weight in 256ths, or for a mean a factor of the
 *	divisor.
 * @fill: TINYCV_FILL_* flags, for taps that use the fill value.
 */
struct tinycv_taps {
	s32 first;
	u8 count;
	u8 weight;
	u8 fill;
};

/* A run of pixels, which may leave its image. */
struct tinycv_run {
	s32 start;
	u32 length;
};

/**
 * struct tinycv_walk - One axis of an operation
 * @kind: Which of the members below apply.
 * @size: Pixels of the source.
 * @step: Pixels between taps.
 * @mirror: The source is taken backwards.
 * @content: The outputs that the source covers.
 * @crop: For scaling, the part of the source.
 * @bits: For scaling, the fractional bits of a position.
 * @axis: For scaling, the positions. It is left at the next output.
 * @windows: For pooling.
 * @border: For moving, the &enum drm_tinycv_border_mode outside @content.
 */
struct tinycv_walk {
	enum {
		TINYCV_WALK_SCALE,
		TINYCV_WALK_POOL,
		TINYCV_WALK_MOVE
	} kind;
	u32 size;
	u32 step;
	bool mirror;
	struct tinycv_run content;
	struct tinycv_run crop;
	u32 bits;
	struct tcv_axis axis;
	struct tcv_windows windows;
	u32 border;
};

void tinycv_walk_scale(struct tinycv_walk *walk, u32 size,
		       struct tinycv_run crop, struct tinycv_run content,
		       u32 filter, u32 coords);
void tinycv_walk_pool(struct tinycv_walk *walk, struct tcv_windows windows);
void tinycv_walk_move(struct tinycv_walk *walk, u32 size, u32 before,
		      u32 border);

/* Outputs may be requested in any order, but consecutive ones are fastest. */
struct tinycv_taps tinycv_walk_to(struct tinycv_walk *walk, u32 output);

#endif /* TINYCV_WALK_H */

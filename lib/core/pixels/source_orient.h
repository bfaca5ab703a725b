/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * An orienter mirrors and transposes a source, for the filters whose rounding
 * depends on the direction. It caches two blocks of oriented rows, which the
 * sampler reads as a direct source.
 */
#ifndef TCV_SOURCE_ORIENT_H
#define TCV_SOURCE_ORIENT_H

#include "orientation.h"
#include "source.h"

/* The most rows that one tcv_orienter_prepare() may ask for. */
#define TCV_ORIENTED_ROWS 32U

struct tcv_orienter;
struct tcv_orienter_plan;

/*
 * These two replace @source with the oriented one. They ignore
 * &tcv_orientation.mirror_y, which tcv_frame_flip() does. The first returns the
 * cost of orienting a row.
 */
u32 tcv_orienter_needs(struct tcv_source *source, struct tcv_orientation orient,
		       struct tcv_needs *needs);
const struct tcv_orienter_plan *
tcv_orienter_make_plan(struct tcv_source *source, struct tcv_orientation orient,
		       u64 *arena);

struct tcv_orienter *tcv_orienter_open(const struct tcv_orienter_plan *plan,
				       u64 *arena);

/* Binds to a new image, and binds the sampler's @reader to the oriented rows. */
void tcv_orienter_bind(struct tcv_orienter *orienter, const u8 *const *planes,
		       struct tcv_reader *reader);

/*
 * Does one step towards having @count rows from @y, and returns its cost.
 * Returns 0 once the rows can be read.
 */
s32 tcv_orienter_prepare(struct tcv_orienter *orienter, u32 y, u32 count);

#endif /* TCV_SOURCE_ORIENT_H */

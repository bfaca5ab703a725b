/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Mirroring and transposing a source, for the filters whose rounding depends on
 * the direction. Blocks of turned rows are kept, two at a time, and the sampler
 * takes those for a direct source.
 */
#ifndef TCV_SOURCE_ORIENT_H
#define TCV_SOURCE_ORIENT_H

#include "orientation.h"
#include "source.h"

/* The most rows that can be asked for together. */
#define TCV_ORIENTED_ROWS 32U

struct tcv_orienter;
struct tcv_orienter_plan;

/*
 * Both of these replace @source by the turned one. They leave out
 * &tcv_orientation.mirror_y, which is for the frame. The first returns the work
 * of turning a row.
 */
u32 tcv_orienter_needs(struct tcv_source *source, struct tcv_orientation orient,
		       struct tcv_needs *needs);
const struct tcv_orienter_plan *
tcv_orienter_make_plan(struct tcv_source *source, struct tcv_orientation orient,
		       u64 *arena);

struct tcv_orienter *tcv_orienter_open(const struct tcv_orienter_plan *plan,
				       u64 *arena);

/* Turns to a new image, and binds the sampler's @reader to the turned rows. */
void tcv_orienter_bind(struct tcv_orienter *orienter, const u8 *const *planes,
		       struct tcv_reader *reader);

/*
 * Takes a step towards having @count rows from @y, and returns its work. That
 * is 0 if they can be read.
 */
s32 tcv_orienter_prepare(struct tcv_orienter *orienter, u32 y, u32 count);

#endif /* TCV_SOURCE_ORIENT_H */

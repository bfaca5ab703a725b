/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Mirroring and transposing a source, for the filters whose rounding depends on
 * the direction. Blocks of turned rows are kept, two at a time, and the sampler
 * takes those for a direct source.
 */
#ifndef TCV_TURN_BEFORE_H
#define TCV_TURN_BEFORE_H

#include "orientation.h"
#include "source.h"

/* The most rows that can be asked for together. */
#define TCV_TURNED_ROWS 32U

struct tcv_turner;
struct tcv_turning;

/*
 * Both of these replace @source by the turned one. They leave out
 * &tcv_orientation.mirror_y, which is for the frame. The first returns the work
 * of turning a row.
 */
u32 tcv_turning_needs(struct tcv_source *source, struct tcv_orientation turn,
		      struct tcv_needs *needs);
const struct tcv_turning *tcv_turning_plan(struct tcv_source *source,
					   struct tcv_orientation turn,
					   u64 *arena);

struct tcv_turner *tcv_turner_open(const struct tcv_turning *plan, u64 *arena);

/* Turns to a new image, and binds the sampler's @reader to the turned rows. */
void tcv_turner_bind(struct tcv_turner *turner, const u8 *const *planes,
		     struct tcv_reader *reader);

/*
 * Takes a step towards having @count rows from @y, and returns its work. That
 * is 0 if they can be read.
 */
s32 tcv_turner_prepare(struct tcv_turner *turner, u32 y, u32 count);

#endif /* TCV_TURN_BEFORE_H */

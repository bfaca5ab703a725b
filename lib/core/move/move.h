/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What border, orient and rotl share: they move pixels, whatever their type. */
#ifndef TCV_MOVE_H
#define TCV_MOVE_H

#include "op.h"

/* Elements that one step moves at most. It is at least TCV_MAX_CHANNELS. */
#define TCV_MOVE_STEP (TCV_STEP / 2)

/*
 * The cursor of all three.
 * @x: The next column of the destination; for rotl, the next element.
 */
struct tcv_move_cursor {
	const void *plan;
	const struct tcv_band *band;
	u32 x;
	u32 y;
};

/* Cost of reading and writing @elements that lie in @rows rows. */
static inline u64 tcv_move_work(u64 rows, u64 elements)
{
	return tcv_work(2 * rows, 2 * elements);
}

/* Fills in @needs for a plan of @plan_bytes. */
void tcv_move_needs(struct tcv_needs *needs, size_t plan_bytes, u64 work);

void tcv_move_open(void *cursor, const void *plan, const struct tcv_band *band);
void tcv_move_start(void *cursor);

#endif /* TCV_MOVE_H */

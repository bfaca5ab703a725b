// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "move.h"

void tcv_move_needs(struct tcv_needs *needs, size_t plan_bytes, u64 work)
{
	tcv_alloc(&needs->plan, plan_bytes);
	needs->cursor = sizeof(struct tcv_move_cursor);
	needs->work = work;
}

void tcv_move_open(void *cursor, const void *plan, const struct tcv_band *band)
{
	struct tcv_move_cursor *at = cursor;

	at->plan = plan;
	at->band = band;
}

void tcv_move_start(void *cursor)
{
	struct tcv_move_cursor *at = cursor;

	at->x = 0;
	at->y = at->band->first;
}

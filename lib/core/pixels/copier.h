/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Copies rows unchanged, with as few calls of memmove() as the budget allows. */
#ifndef TCV_COPIER_H
#define TCV_COPIER_H

#include "work.h"

/* A vector moves many bytes in the time of one element. */
#define TCV_COPIED_PER_WORK 2U

/**
 * struct tcv_copier - Rows that are still to be copied
 * @to: The first of them in the destination.
 * @from: The first in the source.
 * @to_stride: Bytes between the destination's rows.
 * @from_stride: Bytes between the source's; negative to mirror.
 * @bytes: The length of a row.
 * @done: Bytes of the first row that have been copied.
 * @rows: How many.
 */
struct tcv_copier {
	u8 *to;
	const u8 *from;
	ptrdiff_t to_stride;
	ptrdiff_t from_stride;
	size_t bytes;
	size_t done;
	u32 rows;
};

static inline bool tcv_rows_abut(const struct tcv_copier *copier)
{
	return copier->from_stride == (ptrdiff_t)copier->bytes &&
	       copier->to_stride == (ptrdiff_t)copier->bytes;
}

/* Cost of all the rows. The addresses are not used. */
static inline u64 tcv_copier_work(struct tcv_copier copier)
{
	return tcv_work(tcv_rows_abut(&copier) ? 2 : 2 * copier.rows,
			(u64)copier.rows * copier.bytes / TCV_COPIED_PER_WORK);
}

/* Returns true once no row is left. */
bool tcv_copier_run(struct tcv_copier *copier, s32 *budget);

#endif /* TCV_COPIER_H */

/* SPDX-License-Identifier: MIT */
/* Memory with a page on each side that faults when it is touched. */
#ifndef GUARDED_H
#define GUARDED_H

#include "base.h"

struct guarded {
	u8 *start;
	size_t size;
};

/* At least @size bytes, in whole pages. Ends the program if there are none. */
struct guarded guarded_map(size_t size);
void guarded_unmap(struct guarded *memory);

/* @size of its bytes, next to the guard after them or the one before. */
static inline u8 *guarded_place(const struct guarded *memory, size_t size,
				bool at_end)
{
	return memory->start + (at_end ? memory->size - size : 0);
}

#endif /* GUARDED_H */

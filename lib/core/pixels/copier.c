// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "copier.h"
#include "kernels/prefetch.h"

/* The hardware's prefetcher takes over within this many bytes of a row. */
#define ROW_HEAD 256U

/* It is memmove() because buffers can alias in ways that no check can see. */
bool tcv_copier_run(struct tcv_copier *copier, s32 *budget)
{
	if (copier->rows > 1 && tcv_rows_abut(copier)) {
		copier->bytes *= copier->rows;
		copier->rows = 1;
	}

	while (*budget > 0 && copier->rows) {
		size_t most = (size_t)max_t(u32, *budget, TCV_JUMP) *
			      TCV_COPIED_PER_WORK;
		size_t bytes = min(copier->bytes - copier->done, most);

		if (copier->rows > 1)
			tcv_prefetch_run(copier->from + copier->from_stride,
					 min_t(size_t, bytes, ROW_HEAD));
		memmove(copier->to + copier->done, copier->from + copier->done,
			bytes);
		*budget -= tcv_work(2, bytes / TCV_COPIED_PER_WORK);

		copier->done += bytes;
		if (copier->done == copier->bytes && --copier->rows) {
			copier->done = 0;
			copier->from += copier->from_stride;
			copier->to += copier->to_stride;
		}
	}
	return !copier->rows;
}

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Asking for a source before it is read. A camera's frame is in no cache, and
 * hardware prefetchers follow only a few streams, within a page, after some
 * misses. An in-order core waits out each of those. So while a kernel works on
 * some rows, it asks for the same part of the rows that come next.
 *
 * These are hints, which never fault: the address may lie outside the image.
 */
#ifndef TCV_KERNELS_PREFETCH_H
#define TCV_KERNELS_PREFETCH_H

#include "base.h"

#define TCV_CACHE_LINE 64U

/*
 * On Arm into the second level, since the rows in use may already fill the first.
 * x86-64 is slower at that than at filling both.
 */
#ifdef __x86_64__
#define TCV_PREFETCH_LOCALITY 3
#else
#define TCV_PREFETCH_LOCALITY 2
#endif

static __always_inline void tcv_prefetch(const void *at)
{
	__builtin_prefetch(at, 0, TCV_PREFETCH_LOCALITY);
}

/*
 * How far a kernel looks ahead if it reads on through an image; past the end of
 * a row is usually the next. It covers 250 cycles of latency at 4 bytes a cycle.
 */
#define TCV_ALONG 1024

/* So little fits the first level. */
static __always_inline void tcv_prefetch_along(const u8 *at)
{
	__builtin_prefetch(at + TCV_ALONG);
}

/* Every line that holds some of @bytes, which is at least 1. */
static __always_inline void tcv_prefetch_run(const u8 *from, size_t bytes)
{
	const u8 *last = from + bytes - 1;

	for (; from < last; from += TCV_CACHE_LINE)
		tcv_prefetch(from);
	tcv_prefetch(last);
}

#endif /* TCV_KERNELS_PREFETCH_H */

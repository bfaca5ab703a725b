/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The rule by which every operation counts its work. A unit costs no more than
 * about a nanosecond, and is charged for:
 *
 * - each element that is read or written, in an image or in scratch memory;
 * - each 32 bytes that are passed over between two elements, up to a KiB;
 * - a quarter of each float product with its sum, which subnormals slow down;
 * - each byte of a sum that is divided, and each bit of a square root.
 *
 * Moving to another row, or calling a kernel for it, is a jump. It may miss
 * the caches and the TLB, so it has a price however short the row is.
 */
#ifndef TCV_WORK_H
#define TCV_WORK_H

#include "base.h"

/* The budget that keeps a piece under 100 us. */
#define TCV_PIECE 65536

/* An operation checks its budget after about this much work. */
#define TCV_STEP (TCV_PIECE / 4U)

#define TCV_JUMP 96U
#define TCV_FLOAT_WORK 4U

static inline u64 tcv_work(u64 jumps, u64 elements)
{
	return jumps * TCV_JUMP + elements;
}

/* Cost of skipping @bytes within a row, where cache misses overlap. */
static inline u32 tcv_gap_work(size_t bytes)
{
	return min_t(size_t, bytes, 1024) / 32;
}

#endif /* TCV_WORK_H */

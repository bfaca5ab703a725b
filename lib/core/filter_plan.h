/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Area and antialias scaling: two passes with the weights of taps.h. The
 * vertical pass comes first unless the height grows, so that what lies between
 * the passes is never larger than both images. It is rounded half up to f
 * fractional bits, and the result is rounded half up.
 *
 *   job                                unit of an axis          f    error
 *   area, both ratios whole            its taps                 0    0
 *   8 bits, up to 128 taps each way    2^14; 2^17 past 16 taps  7    0.26
 *   any other                          2^31                     14   0.5
 *
 * A ratio is whole if S divides D or D divides S, and "taps" is the bound in
 * &struct tcv_filter_axis. The error is that before the last rounding: n
 * weights move a sum by no more than (n - 1) / 2 / unit of the type's range.
 */
#ifndef TCV_FILTER_PLAN_H
#define TCV_FILTER_PLAN_H

#include "filter.h"
#include "scale.h"
#include "taps.h"

/*
 * The work of starting an output row, and of turning to a source row. Each may
 * be in a page of its own, and miss the caches and the TLB.
 */
#define TCV_FILTER_ROW_WORK 192
#define TCV_FILTER_TAP_WORK 128

/**
 * struct tcv_filter_plan - What stays the same while a filter runs
 * @scale: The job.
 * @passes: Its kernels.
 * @x: The horizontal axis.
 * @y: The vertical axis.
 * @across_first: The height grows, so the horizontal pass comes first.
 * @drop: Bits that the sums of the first pass lose.
 * @term_size: Bytes in a weight or an element of @line. A sum has twice that.
 * @columns: The horizontal weights.
 * @output: The last step.
 * @line: What the horizontal pass reads.
 * @carry: Vertical sums, if there are more taps than one sweep takes.
 * @sums: One output row, before the last step.
 * @scaled: If @across_first, the sums of an even and an odd source row.
 * @rgb: For a YUV source, room for the rows of one sweep.
 */
struct tcv_filter_plan {
	const struct tcv_scale *scale;
	const struct tcv_filter_passes *passes;
	struct tcv_filter_axis x;
	struct tcv_filter_axis y;
	bool across_first;
	u32 drop;
	u32 term_size;
	struct tcv_filter_columns columns;
	struct tcv_filter_output output;
	u8 *line;
	u8 *carry;
	u8 *sums;
	u8 *scaled[2];
	u8 *rgb;
};

/* Adds the work, and the bytes of memory that a plan points into. */
void tcv_filter_needs(const struct tcv_shape *shape, bool triangle,
		      struct tcv_needs *needs);

/* @memory is aligned to TCV_ALIGN. */
void tcv_filter_plan(struct tcv_filter_plan *plan,
		     const struct tcv_scale *scale, bool triangle, u8 *memory);

/* Rows that fit in @plan->rgb. */
static inline u32 tcv_filter_rgb_rows(const struct tcv_filter_plan *plan)
{
	return min(plan->y.taps, TCV_FILTER_ROWS);
}

/* The work of one element in the horizontal pass. */
static inline u32 tcv_filter_across_work(u32 taps)
{
	return ALIGN(taps, TCV_FILTER_BLOCK) + 2;
}

/* The work of one element in the last step, with the blend if there is one. */
static inline u32 tcv_filter_store_work(const struct tcv_filter_plan *plan)
{
	return plan->across_first ? 5 : 3;
}

#endif /* TCV_FILTER_PLAN_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Area and antialias scaling: two passes with the weights of
 * convolve_weights.h. The vertical pass comes first unless the height grows, so
 * that what lies between the passes is never larger than both images. It is
 * rounded half up to f fractional bits, and the result is rounded half up.
 *
 *   job                                unit of an axis          f    error
 *   area, both ratios whole            its taps                 0    0
 *   8 bits, up to 128 taps each way    2^14; 2^17 past 16 taps  7    0.26
 *   any other                          2^31                     14   0.5
 *
 * A ratio is whole if S divides D or D divides S, and "taps" is the bound in
 * &struct tcv_weight_axis. The error is that before the last rounding: n
 * weights move a sum by no more than (n - 1) / 2 / unit of the type's range.
 */
#ifndef TCV_CONVOLVE_PLAN_H
#define TCV_CONVOLVE_PLAN_H

#include "convolve_weights.h"
#include "sampler.h"

/*
 * The plan of the area and antialias sampler.
 * @vertical: The kernel of the vertical pass, in this job's precision.
 * @blend: The kernel that blends two rows of sums.
 * @store: The kernel that rounds sums to pixels.
 * @left: The first source column that has weight in the columns to make.
 * @src_width: Source columns from @left on that may have weight.
 * @horizontal_first: The height grows, so the horizontal pass comes first.
 * @drop: Bits that the sums of the first pass lose.
 * @sweep_step: Elements of a source row that one step of a sweep takes.
 * @read_stride: Bytes between the rows of &tcv_convolve_lines.read.
 * @term_size: Bytes in a weight or an element of a line. A sum has twice that.
 * @selection: The source columns, if the source is not direct.
 */
struct tcv_convolve_plan {
	const struct tcv_pass *pass;
	tcv_convolve_v_fn *vertical;
	tcv_convolve_h_fn *horizontal;
	tcv_convolve_blend_fn *blend;
	tcv_convolve_store_fn *store;
	struct tcv_weight_axis x;
	struct tcv_weight_axis y;
	u32 left;
	u32 src_width;
	bool horizontal_first;
	u32 drop;
	u32 element_size;
	u32 sweep_step;
	u32 read_stride;
	u32 term_size;
	struct tcv_convolve_columns columns;
	struct tcv_convolve_output output;
	struct tcv_selection selection;
};

/**
 * struct tcv_convolve_lines - The rows that a cursor works in
 * @line: What the horizontal pass reads.
 * @carry: Vertical sums, if there are more taps than one sweep takes.
 * @sums: One output row, before the last step.
 * @scaled: If the height grows, the sums of an even and an odd source row.
 * @read: If the source is not direct, buffers for the rows of one sweep.
 */
struct tcv_convolve_lines {
	u8 *line;
	u8 *carry;
	u8 *sums;
	u8 *scaled[2];
	u8 *read;
};

/* Adds the plan, the row buffers and the work to @needs. */
void tcv_convolve_needs(const struct tcv_pass *pass, struct tcv_needs *needs);
void tcv_convolve_plan(const struct tcv_pass *pass, u64 *arena);
void tcv_convolve_alloc_lines(struct tcv_convolve_lines *lines,
			      const struct tcv_convolve_plan *plan, u64 *arena);

/* The most source rows in a sweep. */
static inline u32 tcv_convolve_sweep_rows(const struct tcv_convolve_plan *plan)
{
	return min(plan->y.taps, TCV_CONVOLVE_ROWS);
}

/* Cost of one sum in the horizontal pass, which reads whole blocks of taps. */
static inline u32 tcv_convolve_h_work(u32 taps)
{
	return ALIGN(taps, TCV_CONVOLVE_BLOCK) + 1;
}

/* Cost of storing one element, with the blend that may come first. */
static inline u32 tcv_convolve_store_work(const struct tcv_convolve_plan *plan)
{
	return 2 + (plan->horizontal_first ? 3 : 0);
}

#endif /* TCV_CONVOLVE_PLAN_H */

/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Exact source positions of the outputs along one axis. */
#ifndef TCV_AXIS_H
#define TCV_AXIS_H

#include "base.h"

/**
 * struct tcv_axis - A walk along the outputs of one axis
 * @origin: Output x lies at (@origin + x * @pitch) / @divisor - @bias.
 * @pitch: See @origin.
 * @divisor: See @origin.
 * @bias: Keeps the dividend from being negative.
 * @last: The position of the last source pixel.
 * @step: @pitch / @divisor.
 * @step_rest: The remainder of @step.
 * @lead: How many outputs beyond the next one tcv_axis_ahead() looks.
 * @x: The next output.
 * @whole: The quotient of its position.
 * @rest: The remainder of its position.
 * @ties: How a position half-way between two values is rounded.
 * @scale_error: For %TCV_TIES_DOUBLE, how far off the ratio is as a double.
 * @scale_log: For %TCV_TIES_DOUBLE, the exponent of that double.
 */
struct tcv_axis {
	u64 origin;
	u64 pitch;
	u32 divisor;
	u32 bias;
	u32 last;
	u32 step;
	u32 step_rest;
	u32 lead;
	u32 x;
	u32 whole;
	u32 rest;
	enum {
		TCV_TIES_UP,
		TCV_TIES_EVEN,
		TCV_TIES_DOUBLE
	} ties;
	s32 scale_error;
	s32 scale_log;
};

/*
 * Positions have @bits fractional bits: 8 or 16 for the bilinear filter, and 0
 * for the pixel that the nearest filter takes. Seek before the first step.
 */
void tcv_axis_init(struct tcv_axis *axis, u32 src, u32 dst, u32 coords,
		   u32 bits);
void tcv_axis_seek(struct tcv_axis *axis, u32 x);

/* Whether every output lies on a source pixel, so that bilinear equals nearest. */
bool tcv_axis_is_whole(u32 src, u32 dst, u32 coords);

/* Rounds the next output's position, which is a tie that has been rounded up. */
u32 tcv_axis_break_tie(const struct tcv_axis *axis);

/* Returns the position of the next output. */
static inline u32 tcv_axis_next(struct tcv_axis *axis)
{
	u32 whole = axis->whole;
	u32 rest = axis->rest + axis->step_rest;
	bool carry = rest >= axis->divisor;

	if (axis->ties != TCV_TIES_UP && !axis->rest)
		whole = tcv_axis_break_tie(axis);

	axis->x++;
	axis->whole += axis->step + carry;
	axis->rest = carry ? rest - axis->divisor : rest;
	whole = max(whole, axis->bias) - axis->bias;
	return min(whole, axis->last);
}

/* A prefetch hint: about how many pixels after pixel @at a coming output lies. */
static inline u32 tcv_axis_ahead(const struct tcv_axis *axis, u32 bits, u32 at)
{
	u32 next = axis->whole + axis->lead * axis->step - axis->bias;

	return next <= axis->last ? (next >> bits) - at : 0;
}

/* The positions of @count outputs from @x. Seek before any further step. */
void tcv_axis_list(struct tcv_axis *restrict axis, u32 x, u32 count,
		   u32 *restrict positions);

#endif /* TCV_AXIS_H */
